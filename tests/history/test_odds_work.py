"""The short cuts that the odds take, and that they change no answer."""

import subprocess
import sys

import pytest

from core.queries import odds
from core.queries.searching import first_where
from core.rules.attack import harm
from tests.support import duel


def test_a_search_finds_the_same_place_whatever_the_guess():
    for length in range(7):
        for place in range(length + 1):
            found = {first_where(place.__le__, range(length), guess) for guess in range(length + 1)}
            assert found == {place}


@pytest.mark.parametrize(
    "wounds", ["damage Bob 1", "damage Bob 70", "injure Bob 60 at=leg", "mark Bob Shielded ward=30"]
)
def test_the_chance_to_drop_is_as_if_every_damage_were_tried(wounds, monkeypatch):
    fight = duel(wounds, b="hp=90", options="criticals=tables")
    searched = fight.odds("attack Bob")

    def try_each(holds, values, guess):
        return next((index for index, value in enumerate(values) if holds(value)), len(values))

    monkeypatch.setattr(odds, "first_where", try_each)
    assert 0 < searched.drop == fight.odds("attack Bob").drop < searched.hit


def test_each_way_that_the_criticals_can_fall_is_landed_about_twice(monkeypatch):
    fight, landed, land = duel(b="hp=120", options="criticals=tables"), [], harm.land
    monkeypatch.setattr(harm, "land", lambda decision, it: landed.append(it.effects) or land(decision, it))
    fight.odds("attack Bob")
    assert 100 < len(landed) < 2.5 * len(set(landed))


def test_plain_odds_do_without_typer(bridge):
    program = "import sys; from fightlog.cli import main; main(); print('typer' in sys.modules)"
    command = [sys.executable, "-c", program, "odds", bridge, "Aldric: attack Grub"]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert ("to hit" in printed, printed.split()[-1]) == (True, "False")


@pytest.mark.parametrize(
    "words",
    [
        ["Aldric: attack Grub flank"],
        ["Aldric:", "attack", "Grub", "--json"],
        ["Aldric:", "attack", "Grub", "effect=+5H bleed:1"],
        ["attack Nobody"],
        ["attack Grub", "--players"],
        [""],
    ],
)
def test_odds_answer_the_same_with_typer_as_without(cli, bridge, words):
    # After `--`, the command is no longer the first word, so Typer reads it.
    assert cli("odds", bridge, *words) == cli("--", "odds", bridge, *words)


def test_a_blow_that_breaks_a_ward_lifts_its_penalty_and_so_may_drop_less_than_a_lighter_one():
    fight = duel("injure Bob 24 at=leg; mark Bob Shell ward=30 rolls=-70", options="criticals=tables")
    line = 'attack Bob effect="injury:20:arm"'
    light, heavy = (fight.odds(f"{line} damage={amount}") for amount in (29, 30))
    assert (light.drop, heavy.drop) == (light.hit, 0)
