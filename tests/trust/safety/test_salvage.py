"""A salvage keeps every entry that can be read, and needs no safety copy."""

import random
import shutil
from pathlib import Path

import pytest

from fightlog import Fight, Refusal
from fightlog.fight_file import FightFile
from tests.corrections.reading import conflicts, script
from tests.support import LONG, board, lost, play
from tests.trust.forging import forged, stored
from tests.trust.safety.scene import BEGINNING, flip, head_of, notes, on_another_computer, played

pytestmark = pytest.mark.usefixtures("cli")
THIRD = b'"noted","text":"number 003'


def made_elsewhere(*parts):
    with on_another_computer():
        return played("a.fight", *parts)


def salvaged():
    report = FightFile("a.fight").salvage("saved.fight")
    assert FightFile("saved.fight").audit().faults == []
    return report


def test_a_cut_off_tail_costs_only_the_entries_that_were_in_it_even_after_a_correction(cli):
    path = made_elsewhere("add Ada hp=70; damage Ada 5; fix 2 6", *notes(200))
    path.write_bytes(cut := path.read_bytes()[:-4096])
    there = 3 + sum(f'"noted","text":"number {n:03}'.encode() in cut for n in range(1, 201))
    assert f"Saved {there} entries" in cli("audit", path, "--salvage", "saved.fight")[1]
    with Fight.open("saved.fight") as fight:
        assert (there > 180, lost(fight, "Ada"), fight.audit().ok) == (True, 6, True)


@pytest.mark.parametrize(("text", "named"), [(THIRD, "entry 3"), (b'"seed":"', "the header")])
def test_one_flipped_bit_is_mended_so_that_the_head_hash_still_holds(cli, text, named):
    head = head_of(made_elsewhere(*notes(300)))
    flip("a.fight", text, after=20)
    assert f"mended exactly by the hashes: {named}" in cli("audit", "a.fight", "--salvage", "saved.fight")[1]
    assert head_of("saved.fight") == head


def test_an_entry_that_is_past_mending_is_named_and_all_the_others_keep_their_numbers(cli):
    flip(made_elsewhere(*notes(300)), THIRD, after=20, bits=0x0F)
    out = cli("audit", "a.fight", "--salvage", "saved.fight")[1]
    assert ("Saved 299 entries" in out, "Lost: entry 3." in out) == (True, True)
    with Fight.open("saved.fight") as fight:
        assert [each.entry for each in fight.log() if f"{each.entry:03}" not in each.lines[0]] == [3]
        assert [(each.entry, each.kind) for each in fight.audit().doubts] == [(3, "copied")]


def test_a_header_that_is_past_mending_costs_no_entry():
    with Fight.open(made_elsewhere(BEGINNING, "attack Orc; undo; attack Orc; reroll 7")) as fight:
        before = script(fight)
    flip("a.fight", b'"created"', bits=0x0F)
    assert salvaged().lost == [0]
    with Fight.open("saved.fight") as fight:
        assert script(fight) == before


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_released_fight_that_has_lost_its_header_keeps_its_board_and_its_defaults(version):
    shutil.copy(Path(__file__).parents[2] / "formats" / version / "all.fight", "a.fight")
    with Fight.open("a.fight") as fight:
        before = [(each.name, each.hp) for each in fight.status().combatants]
    flip("a.fight", b'"created"', bits=0x0F)
    salvaged()
    with Fight.open("saved.fight") as fight:
        assert [(each.name, each.hp) for each in fight.status().combatants] == before
        assert "death=hits" in script(fight)


def test_what_depended_on_a_lost_entry_is_a_conflict_until_its_line_is_given_again():
    playing = "attack Orc; next; attack Ada roll=70; note a; undo; fix 7 shield; next; damage Orc 2d6"
    with Fight.open(made_elsewhere(BEGINNING, playing, *notes(60))) as fight:
        before = board(fight)
    flip("a.fight", b'"verb":"add","name":"Orc"', after=2, bits=0x0F)
    report = salvaged()
    with Fight.open("saved.fight") as fight:
        assert (report.lost[0], conflicts(fight)) == (3, report.conflicts)
        assert {5, 7, 12} <= set(report.conflicts)
        assert board(play("fix 3 add Orc side=foes hp=200 ob=50 db=0", fight=fight)) == before
        assert fight.audit().ok


def test_the_turns_after_a_lost_pass_are_still_those_that_were_played():
    made_elsewhere(BEGINNING, "next; next; attack Orc roll=70; next; attack Ada roll=80")
    flip("a.fight", b'"verb":"next","round":1', after=2, bits=0x0F)
    assert salvaged().conflicts == []
    with Fight.open("saved.fight") as fight:
        assert (lost(fight, "Orc"), lost(fight, "Ada"), fight.status().round) == (20, 30, 2)


def test_an_undo_still_leads_where_it_led_when_the_undo_before_it_is_lost():
    made_elsewhere("add Ada hp=99; damage Ada 1; damage Ada 2; damage Ada 4; undo; undo; damage Ada 8")
    flip("a.fight", b'"to":3', after=1, bits=0x0F)
    assert salvaged().lost == [5]
    with Fight.open("saved.fight") as fight:
        assert lost(fight, "Ada") == 1 + 8


def test_a_forged_entry_is_decided_again(cli):
    rows = stored(play(BEGINNING, "attack Orc roll=55; damage Orc 1"))
    next(event for event in rows[5]["events"] if event["event"] == "damage-taken").update(amount=99, hp=101)
    forged(cli, rows).close()
    Path("forged.fight").rename("a.fight")
    assert salvaged().changed == [5]
    with Fight.open("saved.fight") as fight:
        assert lost(fight, "Orc") == 6


def test_entries_that_are_longer_than_a_page_are_found():
    path = made_elsewhere("add Rat count=99 hp=9; start", *notes(9))
    head = head_of(path)
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    assert (salvaged().lost, head_of("saved.fight")) == ([], head)


def test_no_flipped_bit_anywhere_in_the_file_costs_more_than_one_entry():
    whole, places = made_elsewhere(BEGINNING, *notes(60)).read_bytes(), random.Random(1)
    for place in places.sample([n for n, byte in enumerate(whole) if byte], 2000 if LONG else 40):
        Path("a.fight").write_bytes(
            whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :]
        )
        assert salvaged().entries >= 63, place
        Path("saved.fight").unlink()


def test_a_page_of_zeros_costs_only_the_entries_on_it():
    whole = made_elsewhere(*notes(200)).read_bytes()
    start = whole.rindex(b"number 100") // 4096 * 4096
    Path("a.fight").write_bytes(left := whole[:start] + bytes(4096) + whole[start + 4096 :])
    gone = [n for n in range(1, 201) if f'"noted","text":"number {n:03}'.encode() not in left]
    assert (salvaged().lost, 100 in gone) == (gone, True)


@pytest.mark.parametrize("data", [b"", b"my notes" * 999, random.Random(1).randbytes(200_000)], ids=len)
def test_a_file_with_no_entry_in_it_gives_no_salvage(data):
    Path("a.fight").write_bytes(data)
    with pytest.raises(Refusal, match="No entry"):
        FightFile("a.fight").salvage("saved.fight")
    assert not Path("saved.fight").exists()
