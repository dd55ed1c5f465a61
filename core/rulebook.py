"""The way into the rules: every command and event, `decide` and `evolve`."""

from collections.abc import Iterable

from core import modules  # noqa: F401  (importing a module registers it)
from core.dice import Dice
from core.extension import AFTER, BEFORE
from core.registry import DECIDERS, FOLDS
from core.rules import (  # noqa: F401  (importing a rule registers it)
    activity,
    attacks,
    checks,
    clearing,
    combatants,
    options,
    recovery,
    resistance,
    tables,
    turns,
)
from core.ruling import Ruling
from core.state import State
from events.base import Command, Event

# Raise it when any command could be decided differently, the built-in tables included.
RULES_VERSION = 1
# Raise it when `State` or any fold changes, so that older snapshots are passed over.
FOLD_VERSION = 1

COMMANDS: tuple[type[Command], ...] = tuple(DECIDERS)
EVENTS: tuple[type[Event], ...] = tuple(FOLDS)


def decide(state: State, command: Command, dice: Dice) -> Ruling:
    """The ruling holds the events, the state after them, and the command with nothing left unsaid.

    Raises Refusal, and never changes `state`.
    """
    ruling = Ruling(state, command, dice)
    for hook in BEFORE.hooks(state):
        hook(ruling, command)
    DECIDERS[type(command)](ruling, command)
    for answer in AFTER.hooks(ruling.state):
        answer(ruling)
    dice.refuse_unused()
    return ruling


def evolve(state: State, events: Iterable[Event]) -> State:
    """Fold events into `state`, in place."""
    for event in events:
        FOLDS[type(event)](state, event)
    return state
