"""Random campaigns, and random corrections of them."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from core.engine.state import State
from core.rulebook import STANDARD
from fightlog import Fight, Refusal
from fightlog.language.writer import write
from tests.corrections.laws.mistakes import mistyped
from tests.simulation.gm import RandomGM


class Standing(NamedTuple):
    """The fight after an entry."""

    state: State
    steps: dict
    draws: int

    @classmethod
    def of(cls, fight):
        head = fight._timeline.head()
        return cls(head.state, {step.number: step for step in fight._timeline.steps(head.number)}, head.draws)

    def moments(self):
        """Each step, with the state just before it. That is good only until the next."""
        state = State()
        for step in self.steps.values():
            yield step, state
            STANDARD.evolve(state, step.events)


class Trial(NamedTuple):
    line: str
    reverse: str  # as a GM would type it; empty for a reroll, which only `drop` reverses
    reply: object
    before: Standing
    after: Standing

    @property
    def number(self):
        """Of the step that was corrected or put in."""
        return self.reply.number if self.line.startswith("insert") else int(self.line.split()[1])

    @property
    def names(self):
        return self.reply.changes.renamed


def play_on(fight, gm, entries, corrections=0.0):
    last = fight.head().number + entries
    while fight.head().number < last:
        with suppress(Refusal):
            if gm.random.random() < corrections:
                attempt(fight, gm, gm.random.choice(list(Standing.of(fight).steps.values())[-25:]))
            else:
                fight.do(gm.line(fight))


def campaign(seed, entries=110, corrections=0.06):
    """Both modules in two of three, and some corrections made along the way."""
    gm, fight = RandomGM(seed, modules=bool(seed % 3), campaign=True), Fight.in_memory()
    fight.run(gm.opening)
    play_on(fight, gm, entries, corrections)
    return fight, gm


def attempt(fight, gm, step):
    """Make some correction at a step. Raises Refusal."""
    before, random, number = Standing.of(fight), gm.random, step.number
    restore = f"fix {number} {write(step.command)}"
    names = list(fight._timeline.cut(fight.head().number, number)[0].combatants)
    line, reverse = random.choice(
        [
            *[(f"fix {number} {mistyped(random, step.command, names)}", restore)] * 6,
            (f"fix {number} {gm.line(fight)}", restore),
            (f"drop {number}", restore),
            *[(f"insert {number} {gm.line(fight)}", f"drop {fight.head().number + 1}")] * 2,
            (
                f"insert {number} injure {random.choice(names or [''])} 30 at=hand",
                f"drop {fight.head().number + 1}",
            ),
            (f"insert {number} kill {random.choice(names or [''])}", f"drop {fight.head().number + 1}"),
            (f"reroll {number}", ""),
        ]
    )
    if line == restore and random.random() < 0.9:
        raise Refusal("That would correct nothing.")
    reply = fight.do(line)
    return Trial(line, reverse, reply, before, Standing.of(fight))


def trials(fight, gm, count, tried: Counter):
    """Corrections, each of the fight as it was. The verbs least tried go first. The caller may add entries."""
    head, steps = fight.head().number, list(Standing.of(fight).steps.values())
    while count:
        rare = gm.random.random() < 0.4
        step = min(gm.random.sample(steps, len(steps) if rare else 1), key=lambda s: tried[s.command.verb()])
        try:
            trial = attempt(fight, gm, step)
        except Refusal:
            continue
        tried[step.command.verb()] += 1
        count -= 1
        yield trial
        fight.do(f"rewind {head}")
