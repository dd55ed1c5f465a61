"""Random campaigns, and random corrections of them."""

from collections import Counter
from contextlib import contextmanager, suppress
from typing import NamedTuple

from core.engine.state import State
from core.rulebook import STANDARD
from fightlog import Refusal
from tests.simulation.gm import RandomGM
from tests.simulation.lines import ENCOUNTERS, TURNS, WOUNDS
from tests.support import LONG, steps_of, timeline_of

SEEDS = range(240 if LONG else 6)
VERBS = {command.verb() for command in STANDARD.verbs}
_MOST_CAMPAIGNS = 1000


class Standing(NamedTuple):
    """The fight after an entry."""

    state: State
    steps: dict
    draws: int

    @classmethod
    def of(cls, fight):
        head = timeline_of(fight).head()
        return cls(head.state, {step.number: step for step in steps_of(fight)}, head.draws)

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
                attempt(fight, gm, gm.random.choice(steps_of(fight)[-25:]))
            else:
                fight.do(gm.line(fight))


def campaign(seed, corrections=1.0, wanted=frozenset()):
    """With some corrections made along the way. Half are short, and thick with one kind of line.

    One that is made for some `wanted` verbs is short too, and thick with those.
    """
    only = "" if wanted else {1: WOUNDS, 3: TURNS, 5: ENCOUNTERS}.get(seed % 6, "")
    gm = RandomGM(
        seed, modules=seed % 5 != 4, more=WOUNDS, only=only, wanted=wanted, field=seed % 6 in (2, 4)
    )
    play_on(fight := gm.begin(), gm, 40 if only or wanted else 100, corrections * (0.2 if only else 0.06))
    return fight, gm


def attempt(fight, gm, step):
    """Make some correction at a step. Raises Refusal."""
    number, (line, reverse) = step.number, gm.correction(fight, step)
    before = Standing.of(fight)
    if line == reverse and gm.random.random() < 0.9:
        raise Refusal("That would correct nothing.")
    reply = fight.do(line)
    if reply.entries or (line.startswith(("fix", "reroll")) and reply.events[0].entry != number):
        fight.do("undo")
        raise Refusal("A trial is one correction, of the step that it names.")
    return Trial(line, reverse, reply, before, Standing.of(fight))


def trials(fight, gm, count, verbs=VERBS):
    """Corrections at steps with these verbs, each of the fight as it was."""
    head = fight.head().number
    steps = [step for step in steps_of(fight) if step.command.verb() in verbs]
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
        lacking = set() if seed in SEEDS else VERBS - set(checked)
        fight, gm = make(seed, wanted=lacking)
        for trial in trials(fight, gm, min(count, 2 * len(lacking)) or count, lacking or VERBS):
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
