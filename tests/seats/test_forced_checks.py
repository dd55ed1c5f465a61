"""A seated player rolls the checks that marks force on their character."""

import pytest

from events.errors import Refusal, Stale
from fightlog.results import Reply, Waiting
from tests.seats.scene import gm_sends, own, seated
from tests.support import entries_of, events, lost, respond, who

BITE = "Bob: attack Ann roll=55 pool=0 force"


def marks(fight, name="Ann"):
    return [mark.name for mark in who(fight, name).marks]


@pytest.mark.parametrize(("roll", "borne"), [("69", ["Poisoned"]), ("70", [])])
def test_the_line_waits_for_the_players_roll_and_is_then_one_entry(roll, borne):
    fight, ann = seated("mark Bob Venom")
    before = fight.head().number
    assert isinstance(gm_sends(fight, BITE), Waiting)
    assert lost(fight, "Ann") == 0
    [check] = own(fight, ann).checks
    assert (check.what, check.needed) == ("Endurance to resist Poisoned", 100)
    assert check.about == "It needs a roll of 70 or more, to reach 100 with +30 Endurance."
    ann.roll_check(check.id, roll)
    assert (lost(fight, "Ann"), marks(fight), fight.status().waiting) == (5, borne, [])
    assert fight.head().number == before + 1
    with pytest.raises(Stale):
        ann.roll_check(check.id, "95")


@pytest.mark.parametrize(
    "line", [f"{BITE} roll.Ann.endurance=10", f"{BITE} roll.Ann.endurance=?", "Bob: attack Cy roll=55 force"]
)
def test_nobody_is_asked_for_a_die_that_is_typed_or_is_not_a_seated_players(line):
    assert len(events(gm_sends(seated("mark Bob Venom")[0], line), "check-forced")) == 1


def test_everyone_is_asked_at_once_and_the_gm_may_roll_in_their_place():
    fight, ann, cy = seated(names=("Ann", "Cy"))
    waiting = gm_sends(fight, "mark Bob Fear")
    assert fight.status().waiting[0].checking == ["Ann", "Cy"]
    cy.roll_check(own(fight, cy).checks[0].id, "10")
    assert isinstance(respond(fight, waiting.question, "90"), Reply)
    assert (marks(fight), marks(fight, "Cy"), own(fight, ann).checks) == ([], ["Frightened"], [])


def test_a_player_cannot_roll_anothers_check_or_half_a_roll():
    fight, ann, cy = seated("mark Bob Venom", names=("Ann", "Cy"))
    gm_sends(fight, BITE)
    check = own(fight, ann).checks[0].id
    with pytest.raises(Stale):
        cy.roll_check(check, "95")
    with pytest.raises(Refusal, match="open-ended"):
        ann.roll_check(check, "97")


def test_each_of_a_mobs_bites_has_its_own_roll_and_the_engines_blows_do_not_change_meanwhile():
    fight, ann = seated("drop 1", "add Asp count=2 side=asps hp=9 ob=50")
    fight.run("option criticals=manual\nedit Ann hp=9000\nmark asps Venom\nnext Asp1")
    gm_sends(fight, "asps: attack Ann mod=300 pool=0")
    for roll in ("11", "12"):
        ann.roll_check(own(fight, ann).checks[0].id, roll)
    reply = fight.seating().so_far("click")
    assert [each.sum.roll for each in events(reply, "check-forced")] == [11, 12]
    held = [
        face.face
        for entry in entries_of(fight, 1)
        if entry.command.verb() == "shown"
        for face in entry.command.faces
    ]
    assert held == [face for each in events(reply, "attack-resolved") for face in each.sum.faces]


def test_a_player_who_ends_their_turn_is_asked_for_their_save():
    fight, ann = seated("mark Ann Broken")
    reply = ann.do("next")
    assert (reply.waiting, reply.text, own(fight, ann).waiting) == (
        True,
        "That is waiting for your roll.",
        "",
    )
    ann.roll_check(own(fight, ann).checks[0].id, "95")
    assert (marks(fight), fight.status().active) == ([], "Bob")


def test_the_save_against_a_secret_mark_is_rolled_by_the_engine_unseen():
    _, ann = seated("mark Ann Hex secret save=cool")
    assert ann.do("next").text == "Bob's turn."


def test_undo_cancels_the_line_that_waits_and_a_second_cannot_wait_beside_it():
    fight, ann = seated("mark Bob Venom")
    gm_sends(fight, BITE)
    with pytest.raises(Refusal, match="waiting for a player's check"):
        gm_sends(fight, BITE, "again")
    gm_sends(fight, "undo", "undo")
    assert (own(fight, ann).checks, marks(fight, "Bob")) == ([], ["Venom"])


def test_a_seat_has_its_own_abilities_with_their_uses_and_no_others():
    fight, ann = seated("edit Ann knows=bless; edit Cy knows=mend; ability doom gives=Broken")
    assert [(each.name, each.uses) for each in own(fight, ann).abilities] == [("bless", 1)]
    for line in ("use mend Ann", "use doom Bob", "use dart Bob", "attack Bob area"):
        with pytest.raises(Refusal):
            ann.do(line)
    assert ann.do("cast bless heroes").written
    assert marks(fight, "Cy") == ["Blessed"]


def test_a_seats_blast_takes_only_those_whom_it_can_see_and_waits_if_it_would_burn_a_friend():
    fight, ann = seated("ability boom attack=crush area cost=25; edit Ann knows=boom int=50")
    fight.run("add Imp side=foes hp=99 db=0 alias=Shape\nadd Spy side=foes hp=99 db=0 hidden")
    assert ann.do("use boom foes roll=55").written
    assert [lost(fight, name) for name in ("Bob", "Imp", "Spy")] == [5, 5, 0]
    assert ann.do("use boom Shape Cy roll=55").waiting
