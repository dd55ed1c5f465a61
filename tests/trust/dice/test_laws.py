"""The laws of fair dice, over random play with every verb."""

import random
from collections import defaultdict
from contextlib import suppress

import pytest

from fightlog import Fight, Refusal
from fightlog.results import Question
from tests.simulation.gm import RandomGM
from tests.support import LONG, play, submit
from tests.trust.dice.scene import listed, table

SEEDS = range(120 if LONG else 4)


def engine_faces(reply):
    return [(roll.slot, roll.engine_faces) for roll in reply.dice if roll.engine_faces]


def unseeded(seed):
    gm = RandomGM(seed, modules=bool(seed % 3), fair=True)
    fight = gm.begin(Fight.in_memory())
    assert not any(each.kind == "seed" for each in fight.audit().doubts)
    return fight, gm


@pytest.mark.parametrize("seed", SEEDS)
def test_any_line_that_is_taken_back_comes_out_the_same_after_other_play_is_taken_back_too(seed):
    fight, gm = unseeded(seed)
    checked = 0
    while checked < 12:
        before, is_history = fight.head().number, gm.random.random() < 0.1
        line = gm.history_line(fight) if is_history else gm.line(fight)
        with suppress(Refusal):
            reply = fight.do(line)
            if is_history or not engine_faces(reply):
                continue
            fight.do(gm.random.choice(["undo", f"rewind {before}"]))
            for _ in range(3):
                with suppress(Refusal):
                    other = gm.line(fight)
                    if "=" not in other:  # a typed die would replace the one that is held
                        fight.do(other)
            fight.do(f"rewind {before}")
            again = fight.do(line)
            assert (engine_faces(again), again.events) == (engine_faces(reply), reply.events), line
            checked += 1
    assert fight.audit().faults == []


@pytest.mark.parametrize("seed", SEEDS)
def test_no_dry_run_or_preview_changes_or_foretells_what_is_rolled(seed):
    fight, gm = unseeded(seed)
    compared = foretold = 0
    while compared < 25:
        with suppress(Refusal):
            head, line = fight.head(), gm.line(fight)
            tried = fight.do(line, dry_run=True)
            assert (fight.head(), bool(engine_faces(tried))) == (head, "ample" in tried.text)
            done = fight.do(line)
            for sample, real in zip(tried.fresh, done.fresh, strict=False):
                compared += sample.sides == 100
                foretold += sample.sides == 100 and sample.face == real.face
    assert foretold < 4


class Model:
    """What the laws say of three combatants' attack and check dice, worked out from the answers alone."""

    def __init__(self):
        self.fight = table("option criticals=tables")
        self.in_force, self.undone = [], []  # each line's purpose and first face
        self.owed = defaultdict(list)
        self.repeats = self.taken_back = 0

    def line(self, name, kind):
        return (
            f"{name}: attack {'Wolf' if name == 'Orc' else 'Orc'}" if kind == "attack" else f"{name}: check 9"
        )

    def roll(self, purpose, typed):
        face = self.fight.do(f"{self.line(*purpose)} mod=-900 force {typed}").dice[0].faces[0]
        if self.owed[purpose]:
            assert self.owed[purpose].pop(0) == face or typed
            self.repeats += not typed
        self.in_force.append((purpose, None if typed else face))
        self.undone.clear()

    def undo(self, count):
        for _ in range(min(count, len(self.in_force))):
            self.fight.do("undo")
            self.undone.append(last := self.in_force.pop())
            if last[1]:
                self.owed[last[0]].insert(0, last[1])
                self.taken_back += 1

    def redo(self):
        if self.undone:
            self.fight.do("redo")
            self.in_force.append(last := self.undone.pop())
            if last[1]:
                self.owed[last[0]].remove(last[1])

    def cancel(self, name):
        """At the question for a critical. A fumble asks for none, and is undone."""
        outcome = submit(self.fight, f"{self.line(name, 'attack')} mod=900 pool=0 force")
        if isinstance(outcome, Question):
            face = int(outcome.so_far[-1].split(": ")[1].replace("+", " ").replace("−", " ").split()[0])
        else:
            face = outcome.dice[0].faces[0]
            play("undo; note cancelled; undo", fight=self.fight)
            self.undone.clear()
        owed = self.owed[name, "attack"]
        assert owed[:1] in ([], [face])
        owed[:1] = [face]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_die_that_was_seen_goes_to_its_owners_next_roll_of_that_kind_and_the_audit_lists_it(seed):
    model, dice = Model(), random.Random(seed)
    for _ in range(120):
        purpose = dice.choice(["Ada", "Orc", "Wolf"]), dice.choice(["attack", "check"])
        dice.choice(
            [
                *[lambda: model.roll(purpose, "")] * 5,  # noqa: B023
                lambda: model.roll(purpose, "roll=50"),  # noqa: B023
                *[lambda: model.undo(dice.randint(1, 3))] * 2,
                model.redo,
                lambda: model.cancel(purpose[0]),  # noqa: B023
            ]
        )()
    assert (model.repeats > 10, model.fight.audit().ok) == (True, True)
    assert len(listed(model.fight)) >= model.taken_back
