"""Penalties, injuries and healing are told as they came out."""

import pytest

from fightlog import Fight
from tests.simulation.gm import RandomGM
from tests.support import duel, play, state_of


def camp(*parts):
    return play("add Ann hp=50 medicine=60; add Cat hp=50 medicine=60; add Bob hp=100", *parts)


@pytest.mark.parametrize(("name", "lasts"), [("Bob", "6 turns"), ("Ann", "the rest of this turn and 6 more")])
def test_a_penalty_is_told_with_the_turns_that_were_given_wherever_it_is_read(name, lasts):
    fight, told = duel(), f"{name} is reeling: −15 for {lasts}."
    reply = fight.do(f'effect {name} "penalty:15:6"')
    assert reply.lines == [told]
    for everything in (False, True):
        assert list(fight.log(everything=everything))[-1].lines == [told]
    for text in (fight.why(reply.number), fight.why(f"{name}.penalty"), "".join(fight.export("csv"))):
        assert told in " ".join(text.split())


def test_a_failed_recovery_is_not_said_to_mend():
    reply = camp("injure Bob 40 at=leg").do("rest Bob days=30 roll=10")
    assert reply.lines[-1] == "Bob's leg injury will never fully heal: −4."


@pytest.mark.parametrize(
    ("before", "roll", "told"),
    [
        ("", 90, "is treated: −15"),
        ("", 10, "is no better: −40"),
        ("", 41, "is no better: −40"),
        ("Cat: aid Bob roll=90", 10, "is no better: −15"),
        ("Cat: aid Bob total=200", 90, "is no better: −4"),
    ],
)
def test_an_injury_is_said_to_be_treated_only_if_first_aid_eased_it(before, roll, told):
    assert (
        camp("injure Bob 40 at=leg", before).do(f"Ann: aid Bob roll={roll}").lines[-1]
        == f"Bob's leg injury {told}."
    )


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ('effect Bob "dies:3"', "clear Bob dying", "Bob is no longer dying."),
        ("injure Bob 30 at=arm severed", "ease Bob 30", "Bob's arm injury is eased: no penalty."),
        ("damage Bob 20", "heal Bob 10", "Bob 80 → 90 (healing)."),
        ("", "heal Bob 10", "Bob stays at 100 hit points."),
        ("", "injure Bob 30 severed", "Bob loses a limb: −30."),
        ("stun Bob downed 2", "clear Bob prone", "Bob is in no state to get up, and stays prone."),
        ("damage Bob 100", "clear Bob stun", "Bob stays collapsed for as long as its cause lasts."),
        ("stun Bob unconscious 2", "clear Bob stun", "Bob's stun is cleared. Bob comes round."),
        (
            "injure Bob 40 at=leg; Ann: aid Bob roll=90",
            "injure Bob 5 at=leg",
            "Bob takes a leg injury: −5. Bob's leg injury is aggravated: −40.",
        ),
        (
            "injure Bob 40 at=leg severed; Ann: aid Bob roll=90",
            "rest Bob",
            "Bob rests for 1 day (wilds). Bob's leg injury loses the relief of first aid: −40.",
        ),
    ],
)
def test_the_gms_word_is_answered_with_what_it_did(before, line, told):
    assert camp(before).do(line).lines == [told]


def test_whoever_is_carried_over_arrives_with_all_its_wounds_named():
    old = camp('effect Bob "bleed:2 injury:10:leg"')
    (reply,) = Fight.in_memory().apply(old.party(["Bob"]))
    assert reply.lines[-1] == "Bob arrives bleeding 2 a round and with 1 injury."


def test_all_that_a_rest_does_for_someone_is_told_with_that_rest():
    reply = camp("option gritty=on; grit Ann willpower=9; Ann: cast 3").do("rest")
    assert reply.lines[0] == "Ann rests for 1 day (wilds). Ann's Willpower 7 → 9."


@pytest.mark.parametrize("seed", range(6))
def test_nothing_changes_is_said_only_when_nothing_did(seed):
    gm = RandomGM(seed, modules=bool(seed % 2))
    states, said = [state_of(fight := gm.begin())], []
    for _, reply in gm.play(fight, lines=300):
        states.append(state_of(fight))
        if states[-1] != states[-2]:
            said.append(reply.text)
    assert len(said) > 50
    assert [text for text in said if "nothing changes" in text] == []
