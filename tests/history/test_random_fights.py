from itertools import islice
from typing import get_args

import pytest

from core.rulebook import STANDARD
from fightlog import Fight
from fightlog.language.grammar import commands
from fightlog.results import Kind
from replay.transfer.jsonl import import_lines
from tests.simulation.gm import RandomGM
from tests.simulation.simulator import simulate
from tests.support import LONG, play, state_of

SEEDS = range(60 if LONG else 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_gives_the_state_before_and_redo_the_state_after(seed):
    gm = RandomGM(seed, modules=seed % 2)
    before = state_of(fight := gm.begin())
    for _ in islice(gm.play(fight), 60):
        after = state_of(fight)
        assert state_of(play("undo", fight=fight)) == before
        assert state_of(play("redo", fight=fight)) == after
        before = after


@pytest.mark.parametrize("seed", SEEDS)
def test_reopening_gives_the_same_state_and_an_import_the_same_log(seed, tmp_path):
    gm = RandomGM(seed, modules=seed % 2)
    with Fight.open(tmp_path / "a.fight") as fight, fight.transaction():
        assert len(list(islice(gm.play(gm.begin(fight)), 120))) == 120
        played, lines, head = state_of(fight), list(fight.export("jsonl")), fight.head()
    import_lines(STANDARD, map(str.encode, lines), "it", str(tmp_path / "b.fight"))
    for name in ("a.fight", "b.fight"):
        with Fight.open(tmp_path / name) as fight:
            assert (state_of(fight), list(fight.export("jsonl")), fight.head()) == (
                played,
                lines,
                head,
            )


def test_the_simulator_plays_every_verb_and_every_check_holds(tmp_path):
    verbs, caused, questions = simulate(range(400 if LONG else 16), tmp_path)
    assert set(verbs) - {"shown"} == set(commands(STANDARD))  # which Fightlog writes by itself
    assert len(set(caused)) > 0.95 * len(STANDARD.folds)
    assert set(questions) == {*get_args(Kind), "went on"}
    for seed in range(404, 440, 7):  # a mob's line seldom stops, so more fights of mobs are played if need be
        if questions["went on"] < 5:
            questions += simulate([seed], tmp_path)[2]
    assert questions["went on"] >= 5
