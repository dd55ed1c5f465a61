"""Seeded random fights on disk, checked after every step.

python -m tests.simulation.simulator STEPS [FIRST_SEED]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from core.engine.state import State
from core.rulebook import STANDARD
from events.errors import Refusal
from fightlog import Fight
from replay.transfer.jsonl import import_lines
from tests.corrections.laws import laws
from tests.corrections.laws.campaigns import Standing, attempt
from tests.simulation.gm import TURNS, WOUNDS, RandomGM
from tests.support import board

STEPS_A_FIGHT = 150


def check_invariants(state):
    assert bool(state.round) or not state.active
    assert len(set(state.order)) == len(state.order)
    for who in state.combatants.values():
        most = who.figures.max_hp
        assert who.hp <= most
        assert 0 <= who.activity <= 100
        assert min(who.pool, who.bleed, who.owed, who.dying) >= 0
        assert all(rounds > 0 for rounds in who.stun_rounds.values())
        assert all(timed.rounds > 0 for timed in who.timed)
        if who.alive:
            assert (who.health == "down") == (who.hp <= 0)
            assert who.collapsed or who.hp > 0
            assert who.collapsed or (who.stun == "none") == (not who.stun_rounds)
        else:
            assert not any((who.pool, who.offer, who.stun_rounds, who.task))


def folded_without_snapshots(fight):
    state = State()
    for step in fight._timeline.steps(fight._timeline.head().number):
        STANDARD.evolve(state, step.events)
    return state


class Simulation:
    def __init__(self, seed, folder):
        self.gm = RandomGM(seed, modules=bool(seed % 2), more=("", WOUNDS, TURNS)[seed % 3])
        self.path = folder / f"{seed}.fight"
        self.fight = self._open()
        self.fight.run(self.gm.opening)
        self.verbs = Counter()
        self.events = Counter()

    def _open(self):
        fight = Fight.open(self.path)
        fight._timeline.store._database.settings.append("PRAGMA synchronous = OFF")  # not what is tested here
        return fight

    def run(self, steps):
        done = 0
        while done < steps:
            done += self._step()
        self._finish()

    def _step(self):
        fight, chance = self.fight, self.gm.random.random()
        if 0.12 <= chance < 0.13:
            return self._correct_and_check_the_laws()
        line = self.gm.history_line(fight) if chance < 0.12 else self.gm.line(fight)
        before = fight._timeline.head()
        try:
            reply = fight.do(line)
        except Refusal:
            assert fight._timeline.store.head() == (before.number, before.hash)
            return False
        except Exception as error:
            error.add_note(f"{self.path.name}, entry {before.number + 1}: {line[:200]}")
            raise
        self.verbs[fight._timeline.log.entry(reply.number).command.verb()] += 1
        self.events.update(event.tag() for event in reply.events)
        self._check(reply)
        if chance > 0.99:
            self._carry_on_from_an_export()
        elif chance > 0.97:
            fight.close()
            self.fight = self._open()
        return True

    def _correct_and_check_the_laws(self):
        steps = list(Standing.of(self.fight).steps.values())[-30:]
        try:
            trial = attempt(self.fight, self.gm, self.gm.random.choice(steps)) if steps else None
        except Refusal:
            return False
        if trial:
            self.verbs[trial.line.split()[0]] += 1
            laws.check_all(self.fight, trial)
            self._check(trial.reply)
        return bool(trial)

    def _check(self, reply):
        fight, head = self.fight, self.fight._timeline.head()
        check_invariants(head.state)
        with Fight.open(self.path, create=False) as twin:
            assert twin._timeline.head().state == head.state
            assert twin._timeline.head().conflicts == head.conflicts
        assert folded_without_snapshots(fight) == head.state
        if self.gm.random.random() < 0.1:
            assert fight.why(reply.number)
            assert fight.players_status().entry == fight.status().entry

    def _carry_on_from_an_export(self):
        head, copy = self.fight._timeline.store.head(), self.path.with_name(f"x{self.path.name}")
        import_lines(STANDARD, map(str.encode, self.fight.export("jsonl")), "the export", str(copy))
        self.fight.close()
        self.path.unlink()
        self.path, self.fight = copy, None
        self.fight = self._open()
        assert self.fight._timeline.store.head() == head

    def _finish(self):
        with self.fight as fight, Fight.in_memory() as again:
            report = fight.audit()
            assert report.ok, report.faults
            again.run("".join(fight.export("script")))
            assert board(again).combatants == board(fight).combatants
            assert again._timeline.head().state == fight._timeline.head().state
            format = self.gm.random.choice(["markdown", "csv", "html"])
            assert "".join(fight.export(format, players=self.gm.random.random() < 0.5))
        self.path.unlink()


def simulate(seeds, folder):
    """Gives the verbs that were accepted, and the events that they caused."""
    verbs, events = Counter(), Counter()
    for seed in seeds:
        simulation = Simulation(seed, folder)
        try:
            simulation.run(STEPS_A_FIGHT)
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        verbs += simulation.verbs
        events += simulation.events
    return verbs, events


if __name__ == "__main__":
    steps, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    with tempfile.TemporaryDirectory() as folder:
        verbs, _ = simulate(range(first, first - (-steps // STEPS_A_FIGHT)), Path(folder))
    print(f"{verbs.total():,} steps with {len(verbs)} verbs, and every check held.")
