import pytest

from tests.support import board, duel, lost, play, refused, who


def names(fight):
    return [each.name for each in fight.status().combatants]


def test_a_new_name_holds_from_now_on_and_the_past_keeps_the_old():
    fight = duel("attack Bob roll=60; rename Bob Rob; next")
    assert (names(fight), fight.status().order, fight.status().active) == (
        ["Ann", "Rob"],
        ["Ann", "Rob"],
        "Rob",
    )
    assert (lost(fight, "Rob"), fight.status(5).combatants[1].name) == (10, "Bob")
    refused(fight, "damage Bob 1", "no combatant 'Bob'")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("bleed Bob 2; staunch Bob", "next; next"),
        ("option initiative=simultaneous; attack Bob roll=90", "next; next"),
        ("option gritty=on; grapple Bob total=150", "next"),
        ("option criticals=choice; attack Bob total=130", "choose damage"),
    ],
)
def test_all_that_refers_to_someone_follows_the_new_name(before, after):
    from_the_start = play("fix 3 name=Rob", after, fight=duel(before))
    assert board(duel(before, "rename Bob Rob", after)) == board(from_the_start)


def test_why_follows_a_combatant_through_a_new_name_and_not_whoever_took_the_old():
    fight = duel(
        "damage Bob 7; mark Bob Keen ob=+5; rename Bob Rob; add Bob hp=9; damage Bob 1; damage Rob 2"
    )
    assert [row.entries for row in fight.history().explain("Rob.hp").sections[0].rows] == [(3,), (5,), (10,)]
    assert [row.entries for row in fight.history().explain("Rob.ob").sections[0].rows] == [(3,), (6,)]


def test_the_statistics_are_of_one_combatant_under_its_last_name():
    report = "".join(duel("attack Bob roll=60; rename Bob Rob; damage Rob 5").export("html"))
    assert "Bob" not in report.rpartition("<table")[2].partition("</table>")[0]


@pytest.mark.parametrize(
    ("correction", "called"),
    [
        ("fix 5 new=Hob", "Hob"),
        ("drop 5", "Bob"),
        ("fix 3 name=Cob", "Rob"),
        ("insert 6 rename Rob Job", "Job"),
    ],
)
def test_later_commands_follow_a_corrected_dropped_or_inserted_rename(correction, called):
    fight = duel("rename Bob Rob; injure Rob 20 at=leg; next; parry 10; ease Rob 5", correction)
    assert (names(fight), fight.status().conflicts, fight.status().active) == (["Ann", called], [], called)
    assert (who(fight, called).pool, who(fight, called).penalty) == (10, -15)


def test_a_corrected_name_does_not_reach_someone_who_took_it_after_a_rename():
    fight = duel("rename Bob Rob; add Bob hp=50; damage Bob 3; damage Rob 4; fix 3 name=Cob")
    assert (lost(fight, "Bob"), lost(fight, "Rob")) == (3, 4)
    refused(play("undo", fight=fight), "drop 5", "adds another Bob")


def test_a_round_keeps_its_order_when_a_correction_moves_its_beginning_past_a_rename():
    fight = duel("next; next; rename Bob Rob; order Rob Ann; next; drop 6")
    assert (fight.status().round, fight.status().order, fight.status().active) == (2, ["Ann", "Rob"], "Rob")


def test_an_injury_is_followed_across_a_rename():
    fight = duel("injure Bob 20 at=leg; rename Bob Rob; ease Rob 5 injury=1; insert 5 injure Bob 30 at=arm")
    assert [injury.penalty for injury in who(fight, "Rob").injuries] == [-30, -15]


def test_undo_says_only_that_the_name_is_back():
    assert duel("rename Bob Rob").do("undo").changes.combatants == ()


@pytest.mark.parametrize(("new", "cause"), [("ann", "already a combatant"), ("Аnn", "looks just like")])
def test_a_name_that_is_taken_is_refused(new, cause):
    refused(duel(), f"rename Bob {new}", cause)


def test_someone_called_after_a_verb_is_named_in_quotes():
    fight = duel(
        'add "Mark Smith" hp=50 db=0; attack Bob roll=60; fix 6 "Mark" roll=70; "Mark Smith": check 10'
    )
    assert lost(fight, "Mark Smith") == 20
    assert lost(play('damage Bob 1; fix 9 "mark" 5', fight=fight), "Mark Smith") == 25
