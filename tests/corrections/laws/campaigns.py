"""Random campaigns, and random corrections of them."""

from collections import Counter
from contextlib import contextmanager, suppress
from typing import NamedTuple

from core.engine.state import State
from core.rulebook import STANDARD
from fightlog import Refusal
from fightlog.language.writer import write
from tests.corrections.laws.mistakes import mistyped
from tests.recorded.recorder import new_fight
from tests.simulation.gm import ENCOUNTERS, TURNS, WOUNDS, RandomGM
from tests.support import LONG

SEEDS = range(240 if LONG else 18)
VERBS = {command.verb() for command in STANDARD.verbs}
_MOST_CAMPAIGNS = 1000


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
    def verb(self):
        return (self.before.steps.get(self.number) or self.after.steps[self.number]).command.verb()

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


def campaign(seed, corrections=1.0):
    """With some corrections made along the way. Half are short, and thick with one kind of line."""
    only = {1: WOUNDS, 3: TURNS, 5: ENCOUNTERS}.get(seed % 6, "")
    gm, fight = RandomGM(seed, modules=seed % 5 != 4, more=WOUNDS, only=only), new_fight()
    fight.run(gm.opening)
    play_on(fight, gm, 40 if only else 100, corrections * (0.2 if only else 0.06))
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
    if reply.entries or (line.startswith(("fix", "reroll")) and reply.events[0].entry != number):
        fight.do("undo")
        raise Refusal("A trial is one correction, of the step that it names.")
    return Trial(line, reverse, reply, before, Standing.of(fight))


def trials(fight, gm, count, verbs=VERBS):
    """Corrections at steps with these verbs, each of the fight as it was."""
    head = fight.head().number
    steps = [step for step in Standing.of(fight).steps.values() if step.command.verb() in verbs]
    for _ in range(count if steps else 0):
        for step in gm.random.choices(steps, k=10):
            with suppress(Refusal):
                trial = attempt(fight, gm, step)
                break
        else:
            continue
        yield trial
        fight.do(f"rewind {head}")


def over_every_verb(check, count, make=campaign):
    """Check corrections of the campaigns of SEEDS, and then of further ones until every verb has had one.

    `check` takes the fight and the trial, and gives False if the trial could show nothing.
    """
    checked = Counter()
    for seed in range(_MOST_CAMPAIGNS):
        if seed not in SEEDS and set(checked) >= VERBS:
            return checked
        fight, gm = make(seed)
        wanted = (count, VERBS) if seed in SEEDS else (4, VERBS - set(checked))
        for trial in trials(fight, gm, *wanted):
            with noting(seed, trial):
                checked.update([trial.verb] if check(fight, trial) is not False else [])
    raise AssertionError(f"No correction could be checked of: {sorted(VERBS - set(checked))}")


@contextmanager
def noting(seed, trial):
    try:
        yield
    except Exception as error:
        error.add_note(f"The seed was {seed}, and the correction `{trial.line[:200]}`.")
        raise
