from contextlib import suppress

import pytest

from core.rulebook import STANDARD
from fightlog import Fight, Refusal
from fightlog.language.grammar import commands
from replay.transfer.jsonl import import_lines
from tests.simulation.gm import RandomGM
from tests.simulation.simulator import simulate
from tests.support import LONG, play

SEEDS = range(60 if LONG else 8)


def legal_lines(fight, gm, count):
    """Plays them, and gives each as it was recorded."""
    fight.run(gm.opening)
    while count:
        with suppress(Refusal):
            yield fight.do(gm.line(fight))
            count -= 1


def state(fight):
    return fight._timeline.head().state


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_gives_the_state_before_and_redo_the_state_after(seed):
    fight = Fight.in_memory()
    for reply in legal_lines(fight, RandomGM(seed, modules=seed % 2), 60):
        after = state(fight)
        assert (
            state(play("undo", fight=fight))
            == fight._timeline.at(min(reply.entries or [reply.number]) - 1).state
        )
        assert state(play("redo", fight=fight)) == after


@pytest.mark.parametrize("seed", SEEDS)
def test_reopening_gives_the_same_state_and_an_import_the_same_log(seed, tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight, fight._timeline.store.writing():
        assert len(list(legal_lines(fight, RandomGM(seed, modules=seed % 2), 120))) == 120
        played, lines, head = state(fight), list(fight.export("jsonl")), fight._timeline.store.head()
    import_lines(STANDARD, map(str.encode, lines), "it", str(tmp_path / "b.fight"))
    for name in ("a.fight", "b.fight"):
        with Fight.open(tmp_path / name) as fight:
            assert (state(fight), list(fight.export("jsonl")), fight._timeline.store.head()) == (
                played,
                lines,
                head,
            )


def test_the_simulator_plays_every_verb_and_every_check_holds(tmp_path):
    verbs, caused = simulate(range(400 if LONG else 40), tmp_path)
    assert set(verbs) == set(commands(STANDARD))
    assert len(set(caused)) > 0.95 * len(STANDARD.folds)
