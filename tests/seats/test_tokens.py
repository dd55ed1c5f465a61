"""Giving, keeping and revoking a seat."""

import sqlite3
from contextlib import closing

import pytest

from fightlog import Fight, Refusal
from fightlog.exports import FORMATS
from tests.seats.scene import closed, own, seated
from tests.support import BRIDGE, play


def test_a_seat_outlasts_the_program_and_its_token_is_in_no_file_export_or_fork(tmp_path):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        token = play(BRIDGE, fight=fight).seating().give("brynn")[1]
    with Fight.open(path) as fight:
        assert fight.seating().seat(token).do("challenge 3").written
        assert not [format for format in FORMATS if token in "".join(fight.export(format))]
        fight.copies().fork(tmp_path / "copy.fight")
    assert token.encode() not in path.read_bytes()
    with Fight.open(tmp_path / "copy.fight") as copy, pytest.raises(Refusal, match="no seat's token"):
        copy.seating().seat(token)


@pytest.mark.parametrize("ending", ["revoke", "give"])
def test_a_token_stops_working_once_it_is_revoked_or_replaced(ending):
    fight, ann, cy = seated(names=("Ann", "Cy"))
    getattr(fight.seating(), ending)("ann")
    closed(fight, ann, "parry 5", "no seat's token")
    assert cy.do("challenge 1").written


@pytest.mark.parametrize("name", ["Bob", "Spy"])
def test_only_one_of_the_party_in_sight_gets_a_seat(name):
    with pytest.raises(Refusal, match="one of the party"):
        seated("add Spy side=heroes hp=9 hidden", names=[name])


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("rename Cy Cyril; add Cy side=heroes hp=9", "Cyril"),
        ("insert 2 add Early count=2 side=heroes hp=9", "Cy"),
        ("fix 5 name=Si", "Si"),
        ("undo; add Other side=heroes hp=9", ""),
        ("undo; redo", "Cy"),
        ("edit Cy side=foes", ""),
        ("edit Cy hidden", ""),
        ("retire Cy; add Cy side=heroes hp=9", ""),
    ],
)
def test_a_seat_follows_its_character_and_never_passes_to_another(lines, name):
    fight, cy = seated(names=["Cy"])
    assert own(fight, cy).name == "Cy"
    assert own(play(lines, fight=fight), cy).name == name
    if not name:
        closed(fight, cy, "challenge 1", "not with the party")


def test_a_damaged_record_of_the_seats_only_means_that_they_must_be_given_again(tmp_path):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        play(BRIDGE, fight=fight).seating().give("Brynn")
        with closing(sqlite3.connect(path)) as other, other:
            other.execute("UPDATE seating SET body = x'ff00'")
        assert fight.seating().overview().seated == []
        assert fight.seating().seat(fight.seating().give("Brynn")[1]).sheet().heading.startswith("Brynn")


def test_each_rounds_end_gives_a_receipt_that_the_audit_knows():
    fight, _ = seated("next; next; next; note secret; next; end")
    receipts = fight.seating().phones()[0].receipts
    assert [(each.round, fight.audit(each.hash).noted_head) for each in receipts] == [
        ("Round 1", 8),
        ("Round 2", 11),
    ]
