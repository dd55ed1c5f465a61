"""A blast on the four goblins is entries 7 to 10. With a roll of 45, its total is 115."""

import pytest

from tests.groups.scene import hit_points, mob
from tests.support import board, events, play, refused, who

BLAST = "weapon blast attack=spell critical=crush bonus=10"


def blasted(*lines, roll="roll=45"):
    return mob(BLAST, f"attack goblins area with=blast {roll}", *lines)


def test_one_roll_meets_each_targets_own_defence_and_is_paid_for_once():
    fight = mob(
        BLAST, "edit Goblin2 db=10; edit Goblin3 shield=5; attack goblins area with=blast roll=45 shield"
    )
    assert (hit_points(fight)[2:], who(fight, "Ada").activity) == ([5, 15, 10, 5], 25)


def test_the_engine_rolls_once_too_and_each_critical_has_its_own_die():
    reply = mob(BLAST, "option criticals=tables; edit goblins hp=900").do(
        "attack goblins area with=blast mod=+300"
    )
    assert len({event.sum.faces for event in events(reply, "attack-resolved")}) == 1
    assert [roll.slot for roll in reply.dice] == ["roll", *["crit"] * 4]


@pytest.mark.parametrize("entry", [7, 9])
@pytest.mark.parametrize("roll", ["roll=35", "total=35"])
def test_correcting_that_roll_at_any_of_its_entries_corrects_it_for_all(entry, roll):
    assert hit_points(blasted(f"fix {entry} {roll}"))[2:] == [15] * 4


@pytest.mark.parametrize("entry", [7, 9])
def test_a_reroll_is_for_all_too(entry):
    fight = blasted(f"reroll {entry}")
    [roll] = fight._timeline.step(7, 11).dice
    assert (roll.typed, len(set(hit_points(fight)[2:]))) == (0, 1)


def test_the_first_target_alone_is_spared_in_the_way_that_the_conflict_says():
    assert "correct that entry to the next target" in blasted("drop 7").status().conflicts[0].reason
    assert hit_points(blasted("fix 7 Goblin2; drop 8"))[2:] == [20, 5, 5, 5]


def test_any_other_correction_is_of_one_target():
    assert hit_points(blasted("fix 8 cover=10; drop 9"))[2:] == [5, 15, 20, 5]


def test_the_others_are_still_hit_if_a_correction_kills_the_first_beforehand():
    fight = blasted("insert 7 kill Goblin1")
    assert (hit_points(fight)[3:], fight.status().conflicts) == ([5] * 3, [])


def test_the_attacker_and_the_dead_are_left_out():
    assert hit_points(mob(BLAST, "kill Goblin1; attack * area with=blast roll=45")) == [100, 85, 20, 5, 5, 5]


def test_why_traces_a_further_targets_roll_to_the_first():
    assert blasted().history().explain(9).sections[0].rows[0].entries == (7,)


def test_its_script_plays_the_same():
    fight = blasted(roll="")
    assert board(play("".join(fight.export("script")))) == board(fight)


def test_a_further_target_has_no_roll_of_its_own():
    refused(blasted(), "attack Bo also one-roll with=blast roll=10", "no roll of its own")
    refused(mob(), "attack Bo one-roll", "goes with `area`")


READIED = 'ready "when they bunch"; next'
FIRST = "Ada: interrupt attack Goblin1 area with=blast roll=45"


@pytest.mark.parametrize(
    "blast",
    [
        "Ada: interrupt attack Goblin1,Goblin2 area with=blast roll=45",
        f"{FIRST}; Ada: attack Goblin2 also with=blast roll=45",
        f"{FIRST}; Ada: interrupt attack Goblin2 also with=blast roll=45",
    ],
)
def test_a_readied_area_attack_reaches_all_its_targets_with_nothing_irregular(blast):
    fight = mob(BLAST, READIED, blast)
    assert hit_points(fight)[2:] == [5, 5, 20, 20]
    assert [each.kind for each in fight.audit().doubts] == ["seed"]


def test_it_has_no_further_target_once_the_turn_has_passed():
    fight = mob(BLAST, READIED, FIRST, "next")
    refused(fight, "Ada: attack Goblin3 also with=blast", "Goblin2's turn")


def test_haste_counts_against_every_target():
    assert hit_points(blasted(roll="roll=45 cost=65"))[2:] == [15] * 4


def test_a_prepared_attack_counts_against_every_target_and_not_for_a_second_blast():
    waiting = "option gritty=on; edit goblins hp=100; prepare bonus" + "; next" * 6
    blast = "attack goblins area with=blast roll=45 force"
    assert hit_points(mob(BLAST, waiting, blast))[2:] == [100 - 40] * 4
    assert hit_points(mob(BLAST, waiting, blast, blast))[2:] == [60 - 15 - 10] * 4  # they are hurt by then
