import pytest

from tests.support import board, duel, lost, play, refused, who


def test_a_fix_adds_changes_or_removes_an_argument_or_replaces_the_command():
    fight = duel("attack Bob roll=80", b="shield=20")
    fixes = ("shield", "roll=90", "-shield", "damage Bob 3")
    assert [lost(play(f"fix 5 {change}", fight=fight)) for change in fixes] == [10, 20, 40, 3]


def test_a_wrong_sheet_is_corrected_with_the_same_dice():
    fight = duel("attack Bob", "next; next; attack Bob")
    faces = [fight._timeline.log.entry(number).dice for number in (5, 8)]
    fight.do("fix 2 ob=150")
    assert [fight._timeline.cut(9, number)[1].dice for number in (5, 8)] == faces
    assert board(fight) == board(duel("attack Bob", "next; next; attack Bob", a="ob=150"))


def test_a_command_made_illegal_is_kept_as_a_conflict_and_returns_when_legal_again():
    fight = duel("damage Bob 5; next; attack Ann roll=70", "fix 5 stun Bob downed 5")
    (conflict,) = fight.status().conflicts
    assert (conflict.entry, lost(fight, "Ann")) == (7, 0)
    assert "downed" in conflict.reason
    fight.do("drop 5")
    assert (fight.status().conflicts, lost(fight, "Ann")) == ([], 20)


def test_an_inserted_step_goes_before_its_entry_and_takes_the_next_number():
    fight = duel("attack Bob roll=90")
    assert fight.do("insert 5 parry 30").number == 6
    assert lost(fight) == 10
    assert lost(play("fix 6 parry 10", fight=fight)) == 30


def test_a_reroll_gives_new_engine_dice_and_the_audit_mentions_it():
    fight = duel("check 0")
    faces = {fight.do("reroll 5") and fight._timeline.cut(fight.status().entry, 5)[1].dice for _ in range(5)}
    assert len(faces) > 1
    assert {doubt.kind for doubt in fight.audit().doubts} >= {"reroll"}


def test_a_dry_run_answers_the_same_and_writes_nothing():
    fight = duel("attack Bob roll=55")
    tried = fight.do("fix 5 roll=20", dry_run=True)
    assert (tried.written, fight.status().entry) == (False, 5)
    assert "hit for 5 → 70, miss" in tried.text
    assert fight.do("fix 5 roll=20").text == tried.text


def test_a_correction_that_is_itself_illegal_is_refused():
    refused(duel("attack Bob roll=55"), "fix 5 shield", "no shield")


def test_those_who_were_killed_by_mistake_stand_again_and_the_turns_keep_their_places():
    fight = duel("add Cat hp=9; kill Bob; next; damage Cat 1; next", "drop 6")
    assert (fight.status().round, fight.status().active, who(fight, "Bob").health) == (2, "Ann", "healthy")


def test_a_misspelt_name_is_corrected_throughout():
    fight = duel("attack Bob roll=60; next; parry 10", "fix 3 add Rob hp=200 ob=50 db=0")
    assert (lost(fight, "Rob"), who(fight, "Rob").pool, fight.status().conflicts) == (10, 10, [])


def test_a_follow_up_to_a_hit_that_now_misses_is_flagged():
    assert "Entry 6" in duel("attack Bob roll=90; stun Bob stunned 2").do("fix 5 roll=10").text.split("!")[1]


def injuries(fight):
    return {each.location: each.penalty for each in who(fight, "Bob").injuries}


def test_first_aid_and_exemptions_follow_their_injury_when_the_list_shifts():
    fight = duel("injure Bob 20 at=arm; end; Bob: check 0 roll=50 exempt=1; Ann: aid Bob injury=1 roll=90")
    fight.do("insert 5 injure Bob 40 at=leg")
    assert injuries(fight) == {"leg": -40, "arm": -10}
    assert fight._timeline.cut(9, 7)[1].events[0].sum.total == 50 - 40
    assert injuries(play("drop 9", fight=fight)) == {"arm": -10}


def test_a_recovery_roll_follows_its_injury():
    fight = play("add Bob hp=99 t=40; injure Bob 20 at=leg; rest days=30 roll.Bob.1=10")
    fight.do("insert 2 injure Bob 400 at=arm")
    assert injuries(fight) == {"arm": -280, "leg": -2}
    assert fight._timeline.cut(4, 3)[1].dice[0].faces == (10,)


def test_first_aid_on_an_injury_that_has_gone_is_a_conflict_until_it_is_back():
    fight = duel(
        "injure Bob 20 at=arm; injure Bob 40 at=leg; end; Ann: aid Bob injury=1 roll=90; drop 5; fix 2 hp=99"
    )
    assert ([each.entry for each in fight.status().conflicts], injuries(fight)) == ([8], {"leg": -40})
    assert injuries(play("fix 5 injure Bob 20 at=arm", fight=fight)) == {"arm": -10, "leg": -40}


@pytest.mark.parametrize(
    ("order", "turns", "now"),
    [("Cat Ann Bob", 3, (2, "Ann")), ("Ann Cat Bob", 1, (1, "Bob")), ("Ann Bob Cat", 2, (2, "Ann"))],
)
def test_when_an_add_is_dropped_its_turn_passes_to_whoever_came_next(order, turns, now):
    fight = play("add Ann hp=9; add Bob hp=9; add Cat hp=9", f"start {order}", *["next"] * turns, "drop 3")
    assert (fight.status().round, fight.status().active) == now
