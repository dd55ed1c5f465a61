"""`merge` plays what only the other copy has on top of a fight."""

import random
import shutil
from pathlib import Path

import pytest

from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.corrections.reading import draw, faces, script
from tests.simulation.gm import RandomGM
from tests.support import LONG, board, lost, play, who
from tests.trust.safety.scene import BEGINNING, flip, head_of, notes, parted, played

pytestmark = pytest.mark.usefixtures("cli")
NEXT_WEEK = "add Troll hp=90 encounter=cave; add Rat count=3 hp=1d6 encounter=cave"
TONIGHT = "attack Orc mod=-40; next; attack Ada roll=70; fix 7 shield; reroll 5; insert 7 damage Orc 3d6"


def merged(path="a.fight", other="b.fight"):
    with Fight.open(path) as fight, Fight.open(other) as theirs:
        reply = fight.copies().merge(theirs.copies())
        assert fight.audit().faults == []
    return reply


def test_tonights_play_goes_on_top_of_next_weeks_encounter_with_its_dice_and_corrections():
    parted(NEXT_WEEK, TONIGHT)
    merged()
    with Fight.open("a.fight") as fight, Fight.open("b.fight") as tonight:
        assert (board(fight), fight.setup().encounters()[0].name) == (board(tonight), "cave")
        assert [faces(fight, n + 2) for n in (5, 7, 10)] == [faces(tonight, n) for n in (5, 7, 10)]
        assert "by the engine" in fight.why(7)
        assert [each.kind for each in fight.audit().doubts] == [
            "copied",
            "correction",
            "reroll",
            "correction",
        ]
        assert lost(play("drop 10", fight=fight), "Ada") == 70 + 50 - 100


@pytest.mark.parametrize("ours", ["", NEXT_WEEK])
def test_one_undo_takes_a_merge_back_and_it_can_be_redone_or_made_again(ours):
    parted(ours, f"{TONIGHT}; note a; undo")
    with Fight.open("a.fight") as fight, Fight.open("b.fight") as other:
        before = script(fight)
        fight.copies().merge(other.copies())
        after = board(fight)
        assert script(play("undo", fight=fight)) == before
        assert board(play("redo", fight=fight)) == after == board(other)
        play("undo", fight=fight).copies().merge(other.copies())
        assert (board(fight), fight.audit().faults) == (after, [])


def test_an_older_file_gets_the_very_entries_so_that_noted_hashes_still_hold():
    parted("", TONIGHT)
    merged()
    assert FightFile("a.fight").audit(head_of("b.fight").hash).noted_head == 10


def test_copies_that_are_merged_back_and_forth_get_nothing_twice():
    parted("damage Ada 1", "damage Ada 10")
    for path, other in ("ab", "ba", "ab"):
        merged(f"{path}.fight", f"{other}.fight")
    assert not merged().written
    played("b.fight", "damage Ada 100; fix 5 20")
    merged()
    with Fight.open("a.fight") as one, Fight.open("b.fight") as other:
        assert (lost(one, "Ada"), lost(other, "Ada")) == (121, 121)


def test_what_the_other_has_undone_is_dropped():
    parted("damage Orc 4", "undo 2; damage Ada 8", f"{BEGINNING}; damage Ada 1; damage Ada 2; fix 5 3")
    merged()
    with Fight.open("a.fight") as fight:
        assert (lost(fight, "Ada"), lost(fight, "Orc")) == (1 + 8, 4)


def test_what_is_no_longer_legal_is_named_and_the_rest_is_played():
    parted("kill Orc", "attack Orc roll=90; fix 5 roll=80; damage Ada 3")
    reply = merged()
    assert [line.split(",")[0] for line in reply.lines if line.startswith("!")] == ["! Entry 5", "! Entry 6"]
    with Fight.open("a.fight") as fight:
        assert ("Orc is dead" in reply.text, lost(fight, "Ada"), fight.status().conflicts) == (True, 3, [])
    assert not merged().written


def test_a_line_does_not_fall_on_another_combatant_who_has_the_same_name():
    parted("add Wolf hp=50", "add Wolf hp=9; damage Wolf 5")
    assert merged().text.count("!") == 2
    with Fight.open("a.fight") as fight:
        assert who(fight, "Wolf").hp == 50


def test_the_turns_of_another_fight_do_not_move_this_one():
    parted(
        "start Orc Ada; next; next; bleed Ada 5",
        "start Ada Orc; next; next; next; next; end",
        BEGINNING + "; end",
    )
    merged()
    with Fight.open("a.fight") as fight:
        assert (fight.status().round, fight.status().active, lost(fight, "Ada")) == (2, "Orc", 0)


def test_an_entry_that_comes_out_differently_is_named():
    parted("edit Orc db=30", "attack Orc roll=90")
    assert "differently here in entry 6" in merged().text


def test_a_challenge_follows_the_entry_that_it_disputes():
    parted("note a; note b", "next; attack Ada roll=90; Ada: challenge 6 shield; uphold 7; challenge 6")
    merged()
    with Fight.open("a.fight") as fight:
        assert ([(each.entry, each.against) for each in fight.status().challenges], lost(fight, "Ada")) == (
            [(12, 8)],
            90 + 50 - 20 - 100,
        )


def test_merged_dice_are_neither_held_nor_drawn_again():
    parted("note a", "roll 5d100", f"{BEGINNING}; roll 5d100; undo")
    merged()
    with Fight.open("a.fight") as fight:
        assert faces(fight, 5) == faces(fight, 8) != faces(play("roll 5d100", fight=fight), 10)


def test_a_seeded_sequence_goes_on_after_the_merged_dice():
    parted("note a", "roll 2d100", "option seed=1")
    merged()
    with Fight.open("a.fight") as fight:
        assert fight.do("roll 1d100").dice[0].faces == (draw(3),)


@pytest.mark.parametrize("version", ["1", "2"])
def test_copies_of_a_released_fight_are_merged(version):
    shutil.copy(Path(__file__).parents[2] / "formats" / version / "all.fight", "b.fight")
    with Fight.open("b.fight") as other:
        other.copies().fork("a.fight", 1)
    played("a.fight", "note ours")
    merged()
    with Fight.open("a.fight") as fight, Fight.open("b.fight") as other:
        assert [(e.name, e.hp) for e in fight.status().combatants] == [
            (e.name, e.hp) for e in other.status().combatants
        ]


def spoil(how):
    if how == "unrelated":
        Path("b.fight").unlink()
        played("b.fight", BEGINNING, "note a")
    elif how == "no fight":
        Path("b.fight").write_text("my notes")
    elif how == "missing":
        Path("b.fight").unlink()
    elif how == "cut":
        Path("b.fight").write_bytes(Path("b.fight").read_bytes()[:-4096])
    else:
        flip(f"{how[0]}.fight", b'"noted","text":"number 003', after=20)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("unrelated", "another fight"),
        ("no fight", "not a fight"),
        ("missing", "no file"),
        ("cut", "cut short"),
        ("a flipped", "entry 7"),
        ("b flipped", "entry 7"),
    ],
)
def test_a_damaged_or_unrelated_file_is_a_clear_error_and_changes_nothing(cli, how, cause):
    parted(";".join(notes(120)), ";".join(["note theirs", *notes(120)[1:]]))
    spoil(how)
    before = {each: each.read_bytes() for each in Path().iterdir()}
    status, out, errors = cli("merge", "a.fight", "b.fight")
    assert (status, out, cause in errors) == (1, "", True)
    assert {each: each.read_bytes() for each in Path().iterdir()} == before


def test_a_dry_run_or_a_merge_with_itself_writes_nothing(cli):
    head = head_of(parted(NEXT_WEEK, TONIGHT)[0])
    assert "6 entries" in cli("merge", "a.fight", "b.fight", "--dry-run")[1]
    assert "nothing" in cli("merge", "a.fight", "a.fight")[1]
    assert head_of("a.fight") == head


@pytest.mark.parametrize("seed", range(60 if LONG else 6))
def test_any_play_that_is_merged_onto_a_note_gives_the_board_that_it_gave(seed):
    gm = RandomGM(seed, modules=bool(seed % 2))
    with Fight.creating("b.fight") as other:
        list(gm.play(gm.begin(other), entries=90, history=0.1))
    with Fight.open("b.fight") as other:
        other.copies().fork("a.fight", 6)
        expected = other.status().combatants, other.status().round, other.status().active
    played("a.fight", "note ours")
    reply = merged()
    with Fight.open("a.fight") as fight:
        assert (fight.status().combatants, fight.status().round, fight.status().active) == expected, (
            reply.text
        )


def test_a_merge_that_was_salvaged_is_still_one_line_and_what_it_lost_can_be_merged_again():
    parted("note ours", 'damage Ada 1; note "the last of theirs"')
    merged()
    whole = shutil.copy("a.fight", "whole.fight")
    flip("a.fight", b'"noted","text":"the last of theirs', after=20, bits=0x0F)
    assert FightFile("a.fight").salvage("saved.fight").lost == [7]
    assert merged("saved.fight", whole).entries == (9, 10)
    with Fight.open("saved.fight") as fight:
        assert ("the last of theirs" in fight.why(9), lost(play("undo 2", fight=fight), "Ada")) == (True, 0)


def test_a_die_that_was_taken_back_there_is_held_here():
    parted("note ours", "note theirs; roll 5d100; undo")
    merged()
    with Fight.open("a.fight") as fight, Fight.open("b.fight") as other:
        assert fight.do("roll 5d100").dice == other.do("roll 5d100").dice


def test_what_was_played_in_a_fight_that_is_over_here_does_not_land_in_the_next():
    parted(
        "end; add Wolf side=foes hp=9; start Ada Wolf Orc",
        "attack Orc roll=90; add Imp hp=9 encounter=cave; end",
    )
    assert merged().text.count("is over here") == 2
    with Fight.open("a.fight") as fight:
        assert (fight.status().round, lost(fight, "Orc"), len(fight.setup().encounters())) == (1, 0, 1)


@pytest.mark.parametrize("renaming", ["rename Orc Grom", "fix 3 name=Grom"])
def test_a_line_follows_its_combatant_to_a_new_name_and_not_the_name_to_a_newcomer(renaming):
    parted(f"{renaming}; add Orc side=foes hp=20", "damage Orc 7; fix 5 8; next; attack Ada roll=60; next")
    assert "!" not in merged().text
    with Fight.open("a.fight") as fight:
        assert (lost(fight, "Grom"), lost(fight, "Orc"), lost(fight, "Ada")) == (8, 0, 10)


def test_a_line_does_not_fall_on_whoever_has_taken_a_retired_name():
    parted("end retire; add Orc side=foes hp=20", "damage Orc 7")
    assert "another Orc" in merged().text


@pytest.mark.parametrize("theirs", ["damage Orc 5d20; undo", "damage Orc 5d20"])
def test_a_die_that_was_seen_there_and_does_not_come_with_an_entry_is_held_and_listed(theirs):
    parted("kill Orc", theirs)
    merged()
    assert not merged().written
    with Fight.open("a.fight") as fight, Fight.open("b.fight") as other:
        assert list(play("drop 5", fight=fight).do("damage Orc 5d20").dice[0].faces) == faces(other, 5)
        assert any("seen in a copy" in each.text for each in fight.audit().doubts)


@pytest.mark.parametrize("theirs", ["", "note theirs"])
def test_undoing_a_merge_takes_nothing_from_the_copy_that_it_came_from(theirs):
    parted("damage Ada 5", theirs)
    merged("b.fight", "a.fight")
    merged()
    played("b.fight", "undo")
    merged()
    with Fight.open("a.fight") as fight:
        assert lost(fight, "Ada") == 5


@pytest.mark.parametrize("seed", range(300 if LONG else 10))
def test_copies_that_have_merged_each_other_agree_and_have_all_that_was_not_undone(seed):
    dice, paths, kept = random.Random(seed), parted("", ""), set()
    with Fight.open(paths[0]) as one, Fight.open(paths[1]) as other:
        for number in range(14):
            here, there = dice.sample([one, other], 2)
            if (chance := dice.random()) < 0.6:
                here.do(f"note w{number}")
                kept.add(f"w{number}")
            else:
                is_written = here.copies().merge(there.copies()).written
                if is_written and chance > 0.9:
                    here.do("undo")
            if chance < 0.08:
                there.copies().merge(here.copies())
            if chance < 0.15:
                here.do("undo")
                kept.remove(f"w{number}")
        for here, there in [(one, other), (other, one)] * 2:
            here.copies().merge(there.copies())
        for fight in (one, other):
            words = [event.text for _, event in fight.events() if event.tag() == "noted"]
            assert sorted(each for each in words if each.startswith("w")) == sorted(kept)


def test_what_the_other_undoes_and_redoes_between_merges_goes_and_comes_back():
    parted("note ours", "damage Ada 5")
    losses = []
    for line in ("", "undo", "", "redo", "", "undo"):
        played("b.fight", line)
        merged()
        with Fight.open("a.fight") as fight:
            losses.append(lost(fight, "Ada"))
    assert losses == [5, 0, 0, 5, 5, 0]
