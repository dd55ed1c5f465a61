"""The way into the rules: every command and event, `decide` and `evolve`."""

from collections.abc import Iterable

from core import modules  # noqa: F401  (importing a module registers it)
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import AFTER, BEFORE
from core.engine.registry import DECIDERS, FOLDS
from core.engine.state import State
from core.rules.actions import activity, checks  # noqa: F401  (importing a rule registers it)
from core.rules.attack import attacks  # noqa: F401  (importing a rule registers it)
from core.rules.recovery import clearing, healing, resistance  # noqa: F401  (importing a rule registers it)
from core.rules.setup import combatants, options, weapons  # noqa: F401  (importing a rule registers it)
from core.rules.turns import rounds  # noqa: F401  (importing a rule registers it)
from events.base import Command, Event

# Raise it when any command could be decided differently, the built-in tables included.
RULES_VERSION = 1
# Raise it when `State` or any fold changes, so that older snapshots are passed over.
FOLD_VERSION = 1

COMMANDS: tuple[type[Command], ...] = tuple(DECIDERS)
EVENTS: tuple[type[Event], ...] = tuple(FOLDS)


def decide(state: State, command: Command, dice: Dice) -> Decision:
    """The decision holds the events, the state after them, and the command with nothing left unsaid.

    Raises Refusal, and never changes `state`.
    """
    decision = Decision(state, command, dice)
    for hook in BEFORE.hooks(state):
        hook(decision, command)
    DECIDERS[type(command)](decision, command)
    for answer in AFTER.hooks(decision.state):
        answer(decision)
    dice.refuse_unused()
    return decision


def evolve(state: State, events: Iterable[Event]) -> State:
    """Fold events into `state`, in place."""
    for event in events:
        FOLDS[type(event)](state, event)
    return state
