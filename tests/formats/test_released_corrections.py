"""Fights from earlier formats are corrected under the same laws, though they stored less.

Each `random.json.xz` holds 64 random fights as that release wrote them, corrections and conflicts included.
"""

import json
import lzma
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from core.upcaster.comparing import same_outcome
from tests.corrections.laws import laws
from tests.corrections.laws.campaigns import Standing, noting, trials
from tests.corrections.reading import faces, lines_about
from tests.recorded.recorder import decoded
from tests.simulation.gm import RandomGM
from tests.support import LONG, new_fight, play, timeline_of
from tests.trust.forging import forged, stored


@cache
def released(format):
    return json.loads(lzma.decompress((Path(__file__).parent / f"{format}/random.json.xz").read_bytes()))[
        "fights"
    ]


def opened(seed, format):
    fight = new_fight(format=format)
    timeline = timeline_of(fight)
    for entry in map(decoded, released(format)[seed]["entries"]):
        timeline.append(timeline.head(), entry)
    return fight


@pytest.mark.parametrize("seed", range(0, 64, 1 if LONG else 16))
@pytest.mark.parametrize("format", [1, 2])
def test_a_released_fight_passes_the_audit_and_is_corrected_by_the_laws(seed, format):
    fight = opened(seed, format)
    fight.do("insert 1 note first")  # which brings every step under today's rules
    for trial in trials(fight, RandomGM(seed, modules=bool(seed % 3)), 4):
        with noting(seed, trial):
            laws.commands_keep_their_meaning(trial)
            laws.rounds_stay(trial)
            if not laws.refusal_of(fight, f"drop {trial.reply.number}"):
                now = Standing.of(fight)
                for number, was in trial.before.steps.items():
                    again = now.steps[number]
                    assert same_outcome(was, replace(was, dice=again.dice, events=again.events))
                assert now.state == trial.before.state
    assert fight.audit().faults == []


def as_released(fight):
    """Its entries with no owner on any die."""
    rows = stored(fight)
    for row in rows[1:]:
        row["rules"] = 1
        for roll in row.get("dice", []):
            roll.pop("die", None)
    return rows


def test_a_released_rests_plain_roll_stays_with_its_injury(cli):
    rested = play("add Dag hp=150 t=40; injure Dag 40 at=leg; rest Dag days=10 roll=70")
    with forged(cli, as_released(rested)) as fight:
        assert faces(play("insert 2 injure Dag 10 at=arm", fight=fight), 3)[-1] == 70


def test_a_released_fights_dice_follow_a_corrected_name_and_no_other_correction_touches_them(cli):
    played = play("add Dag hp=150; add Eda hp=9; start; end; injure Dag 9; rest days=10")
    with forged(cli, as_released(played)) as fight:
        assert fight.audit().other_rules == []
        assert [step["number"] for step in stored(play("insert 3 note a", fight=fight))[-1]["revisions"]] == [
            7
        ]
        reply = fight.do("fix 1 name=Doug")
        assert (faces(fight, 3), faces(fight, 6)) == (faces(played, 3), faces(played, 6))
        assert lines_about(reply, 3) == lines_about(reply, 6) == []
