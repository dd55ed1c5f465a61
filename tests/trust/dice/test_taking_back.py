"""A die that was shown is in the log, and taking it back does not change it."""

from pathlib import Path

import pytest

from fightlog import Fight, Refusal
from tests.corrections.reading import faces
from tests.support import play, respond, submit, timeline_of
from tests.trust.dice.scene import SURE, listed, rolled, table
from tests.trust.forging import forged, stored

BLOW = "damage Orc 8d100"  # eight faces, which never agree by chance


@pytest.mark.parametrize("back", ["undo", "rewind 5", "note a; undo 2", "undo; redo; undo", "rewind 5 keep"])
@pytest.mark.parametrize(
    "between",
    ["", "roll 8d100", "damage Wolf 8d100", "heal Orc 8d100", "end; start Ada Orc; end; start; undo 4"],
)
def test_the_next_roll_of_that_kind_gets_the_die_again_whatever_is_rolled_between(back, between):
    fight = table()
    seen = rolled(fight.do(BLOW))
    others = [rolled(reply) for reply in play(back, fight=fight).run(between.replace(";", "\n"))]
    assert (rolled(fight.do(BLOW)), seen in others) == (seen, False)
    assert rolled(fight.do(BLOW)) != seen
    assert fight.audit().ok


def test_a_foe_does_not_get_the_attack_die_that_was_seen():
    fight, same = table(), 0
    for _ in range(20):
        seen = rolled(fight.do("Ada: attack Orc force"))
        same += rolled(play("undo", fight=fight).do("Orc: attack Ada force")) == seen
        assert rolled(fight.do("Ada: attack Wolf flank force")) == seen
    assert same < 4


def test_a_defenders_die_is_the_defenders_whoever_attacks():
    fight = table()
    for _ in range(5):
        seen = rolled(fight.do("Ada: attack Orc roll=50 dodge force"))[0]
        assert rolled(play("undo", fight=fight).do("Wolf: attack Orc roll=50 dodge force"))[0] == seen
        play("next; next; next", fight=fight)


def test_dice_come_back_in_the_order_that_they_were_rolled():
    fight = table()
    seen = [rolled(fight.do("roll 3d100")) for _ in range(120)]
    play("undo 20; undo; rewind 5", fight=fight)
    assert [rolled(Fight(timeline_of(fight).store).do("roll 3d100")) for _ in seen] == seen
    assert (fight.audit().ok, "last_held" in stored(fight)[-1]) == (True, False)


def test_initiative_stays_with_each_combatant():
    fight = table("end")
    seen = {roll.slot: roll.faces for roll in fight.do("start").dice}
    play("undo; add Imp hp=9", fight=fight)
    assert seen.items() < {roll.slot: roll.faces for roll in fight.do("start").dice}.items()


def test_a_die_is_not_held_for_another_fight():
    fight = table()
    seen = rolled(fight.do(BLOW))
    assert seen not in [rolled(play(each, fight=fight).do(BLOW)) for each in ("undo; end", "start Ada Orc")]


@pytest.mark.parametrize("renaming", ["rename Orc Ugluk", "fix 3 name=Ugluk"])
def test_a_held_die_follows_its_owner_to_a_new_name(renaming):
    fight = table()
    seen = rolled(fight.do(BLOW))
    play("undo", renaming, "add Orc hp=9000", fight=fight)
    assert (rolled(fight.do(BLOW)) == seen, rolled(fight.do("damage Ugluk 8d100"))) == (False, seen)


def test_someone_who_takes_the_owners_place_does_not_get_the_die():
    fight = table("add Imp hp=9000")
    seen = rolled(fight.do("damage Imp 8d100"))
    assert rolled(play("undo 2; add Rat hp=9000", fight=fight).do("damage Rat 8d100")) != seen
    assert rolled(play("add Imp hp=9000", fight=fight).do("damage Imp 8d100")) == seen


def test_a_die_that_is_brought_back_is_not_also_held():
    fight = table()
    seen = rolled(fight.do(BLOW))
    for back in ("undo; redo", "rewind 5; undo", f"undo; {BLOW}; rewind 6"):
        assert rolled(play(back, fight=fight).do(BLOW, dry_run=True)) != seen


def test_a_dropped_entry_keeps_its_own_dice():
    fight = table()
    seen = rolled(fight.do(BLOW))
    assert rolled(play("drop 6", fight=fight).do(BLOW)) != seen
    assert [tuple(faces(play("drop 7", fight=fight), 6))] == seen


def test_an_inserted_roll_gets_the_held_die_too():
    fight = table()
    seen = rolled(fight.do(BLOW))
    assert [tuple(faces(play("undo; note a", f"insert 8 {BLOW}", fight=fight), 9))] == seen


def test_a_reroll_gives_new_dice_and_undoing_it_does_not_change_those():
    fight = table(BLOW, BLOW)
    first, second = faces(fight, 6), faces(fight, 7)
    again = faces(play("undo; reroll 6", fight=fight), 6)
    assert again not in (first, second)
    assert faces(play("undo; reroll 6", fight=fight), 6) == again
    assert rolled(fight.do(BLOW)) == [tuple(second)]
    assert [each.kind for each in fight.audit().doubts].count("reroll") == 2


def test_a_typed_die_replaces_the_held_one_and_the_audit_lists_both():
    fight = table()
    ((seen, *_),) = rolled(fight.do("attack Orc"))
    play("undo; attack Orc roll=77", fight=fight)
    (text,) = listed(fight)
    assert (f"Ada's attack roll {seen}" in text, "typed 77 in entry 8" in text) == (True, True)
    assert "last_held" not in stored(fight)[-1]


def test_the_audit_says_what_each_die_that_was_taken_back_was_used_for_next():
    fight = table("attack Orc; Wolf: check 50; undo 2; attack Wolf")
    used, unused = listed(fight)
    assert ("entry 6" in used, "entry 9" in used, "attack Wolf" in used) == (True, True, True)
    assert ("Wolf's check" in unused, "not been used" in unused) == (True, True)


def test_an_entry_that_passes_over_a_held_die_fails_the_audit(cli):
    rows = stored(table(BLOW, "undo"))
    rows.append(stored(table("note a; undo", BLOW))[8])
    with forged(cli, rows) as fight:
        assert fight.audit().first_bad == 8


def test_a_released_fight_keeps_the_die_that_is_undone_and_rolls_fairly_from_then_on(cli):
    """Its last entry is Ada's attack, with a die from the file's own seed."""
    rolls = []
    for name in ("a.fight", "b.fight"):
        cli("import", name, Path(__file__).parents[2] / "formats/2/unseeded.jsonl")
        with Fight.open(name) as fight:
            seen = faces(fight, fight.head().number)
            rolls.append(rolled(play("undo", fight=fight).do("roll 8d100")))
            assert (rolled(fight.do("attack Orc"))[0], fight.audit().ok) == (tuple(seen), True)
    assert rolls[0] != rolls[1]


def asked_for_a_critical(*parts):
    fight = table("option criticals=tables", *parts)
    question = submit(fight, SURE)
    assert (question.kind, question.slot) == ("die", "crit")
    return fight, question


def test_the_die_behind_a_question_is_in_the_log_before_it_is_asked():
    fight, question = asked_for_a_critical()
    (shown,) = list(fight.log(6, everything=True))
    face = stored(fight)[7]["command"]["faces"][0][7]
    assert (f"Ada's attack roll {face}" in shown.lines[0], f": {face}" in question.so_far[0]) == (True, True)
    assert (list(fight.log(6)), str(face) in fight.why(7)) == ([], True)


def test_answering_uses_the_die_that_was_shown_and_is_nothing_to_ask_about():
    fight, question = asked_for_a_critical()
    assert question.so_far[0].partition(". ")[0] in respond(fight, question, "1,?").text
    assert (fight.audit().ok, listed(fight)) == (True, [])


def test_cancelling_keeps_the_die_for_that_combatants_next_attack_and_the_audit_lists_it():
    fight, _ = asked_for_a_critical()
    face = stored(fight)[7]["command"]["faces"][0][7]
    assert (
        play("next; attack Ada mod=-900", fight=fight).do("Ada: attack Wolf force").dice[0].faces[0] == face
    )
    (text,) = listed(fight)
    assert ("not finished" in text, "entry 10" in text) == (True, True)


def test_asking_again_shows_the_same_die_and_writes_nothing_more():
    fight, question = asked_for_a_critical()
    assert (submit(fight, SURE, seen=6, request=question.id), fight.head().number) == (question, 7)


def test_undo_and_redo_pass_over_dice_that_were_only_shown():
    fight, _ = asked_for_a_critical("note a; note b; undo")
    assert (fight.do("redo").events[0].entries, fight.do("undo 2").events[0].entries) == ((8,), (8, 7))
    fight, _ = asked_for_a_critical("note a")
    for line, cause in (("redo", "nothing to redo"), ("fix 8 flank", "not a step"), ("drop 8", "not a step")):
        with pytest.raises(Refusal, match=cause):
            fight.do(line)
    assert fight.do("undo").events[0].entries == (7,)


def test_a_question_about_typed_dice_writes_nothing():
    fight = table("option criticals=tables")
    assert (submit(fight, "attack Orc roll=90").kind, fight.head().number) == ("die", 6)


def test_an_answer_that_is_sent_twice_counts_once():
    fight, question = asked_for_a_critical()
    first, second = (respond(fight, question, "1,?") for _ in range(2))
    assert (first.number, second.number, fight.head().number) == (8, 8, 8)
