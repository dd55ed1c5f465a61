import pytest

from fightlog import Refusal
from tests.corrections.reading import draw, faces, steps
from tests.support import board, duel, lost, play, refused, who


def test_a_fix_adds_changes_or_removes_an_argument_or_replaces_the_command():
    fight = duel("attack Bob roll=80", b="shield=20")
    fixes = ("shield", "roll=90", "-shield", "damage Bob 3")
    assert [lost(play(f"fix 5 {change}", fight=fight)) for change in fixes] == [10, 20, 40, 3]


def test_a_wrong_sheet_is_corrected_with_the_same_dice():
    fight = duel("attack Bob", "next; next; attack Bob")
    rolled = [faces(fight, number) for number in (5, 8)]
    fight.do("fix 2 ob=150")
    assert [faces(fight, number) for number in (5, 8)] == rolled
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
    rolled = [faces(play("reroll 5", fight=fight), 5) for _ in range(2)]
    assert rolled == [[draw(2), draw(3)], [draw(4), draw(5)]]  # 98 and 97 are open-ended
    assert {doubt.kind for doubt in fight.audit().doubts} >= {"reroll"}


def test_a_dry_run_answers_the_same_and_writes_nothing():
    fight = duel("attack Bob roll=55")
    tried = fight.do("fix 5 roll=20", dry_run=True)
    assert (tried.written, fight.status().entry) == (False, 5)
    assert "hit for 5 → 70, miss" in tried.text
    assert fight.do("fix 5 roll=20").text == tried.text


def test_a_correction_that_is_itself_illegal_is_refused():
    refused(duel("attack Bob roll=55"), "fix 5 shield", "no-shield")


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
    assert steps(fight)[7]["events"][0]["sum"]["total"] == 50 - 40
    assert injuries(play("drop 9", fight=fight)) == {"arm": -10}


def test_a_recovery_roll_follows_its_injury():
    fight = play("add Bob hp=99 t=40; injure Bob 20 at=leg; rest days=30 roll.Bob.1=10")
    fight.do("insert 2 injure Bob 400 at=arm")
    assert injuries(fight) == {"arm": -280, "leg": -2}
    assert faces(fight, 3) == [10]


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


def test_the_first_entry_can_be_corrected():
    assert lost(duel("attack Bob roll=60 flank; fix 1 option criticals=manual flank=30")) == 40


@pytest.mark.parametrize(
    ("before", "correction", "cause"),
    [
        ("damage Bob 1; undo", "drop 5", "undone"),
        ("damage Bob 1; undo", "drop 6", "undo"),
        ("damage Bob 1; drop 5", "drop 5", "dropped"),
        ("damage Bob 1", "drop 6", "no entry 6"),
        ("damage Bob 1", "insert 5 undo", "undo"),
    ],
)
def test_only_a_step_in_the_fight_can_be_corrected_and_only_into_a_step(before, correction, cause):
    refused(duel(before), correction, cause)


@pytest.mark.parametrize(("roll", "cause"), [("97", "open-ended"), ("50,50", "(?i)too many")])
def test_the_dice_of_a_correction_must_be_as_complete_as_those_of_any_command(roll, cause):
    refused(duel("attack Bob roll=50"), f"fix 5 roll={roll}", cause)


def test_a_later_entrys_typed_dice_are_fitted_to_the_corrected_rules():
    fight = duel("attack Bob roll=3,40 mod=60; insert 5 option attack-low=off")
    assert (lost(fight), fight.status().conflicts) == (3 + 50 + 60 - 100, [])
    fight = duel("option attack-low=off; attack Bob roll=3 mod=150; drop 5")
    assert (lost(fight), fight.status().conflicts) == (3 - draw(1) + 50 + 150 - 100, [])


def test_a_reroll_replaces_typed_dice_with_the_engines_next():
    assert lost(duel("attack Bob roll=50 mod=50; reroll 5")) == draw(1)


def test_without_a_seed_option_a_correction_gets_the_dice_that_were_taken_back():
    fight = play("add Bob hp=9; add Ann hp=9; add Cat hp=9")
    expected = [face for roll in fight.do("start").dice for face in roll.faces]
    assert faces(play("undo; start Bob; fix 6 start", fight=fight), 6) == expected


def test_an_inserted_attack_stays_its_attackers_when_the_turn_is_later_anothers():
    fight = duel("add Cat hp=200 db=0; next; damage Cat 1; insert 7 attack Cat roll=70; drop 6")
    assert ([each.entry for each in fight.status().conflicts], lost(fight, "Cat")) == ([8], 1)


def test_only_an_inserted_step_asks_the_table_for_a_criticals_face():
    fight = duel("option criticals=tables; attack Bob roll=10")
    assert fight.do("fix 6 roll=90", ask=True, dry_run=True).number == 7
    with pytest.raises(Refusal, match="d100"):
        fight.do("insert 6 attack Bob roll=90", ask=True)
    assert fight.do("insert 6 edit Ann ob=130", ask=True).written


def test_a_correction_reaches_each_of_a_thousand_later_entries_once():
    fight = play("add Bob hp=5000", *["damage Bob 1"] * 1100, "fix 2 damage Bob 2")
    assert lost(fight) == 1101
    assert len(list(fight.export("jsonl"))) == 1 + 1102
