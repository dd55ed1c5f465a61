"""One command being decided, and the points at which other rules may join in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from core.engine.dice import Dice, Opens, opens_at, value_of
from core.engine.messages import RuleRefusal, Statement
from core.engine.options import Option, Rising
from core.engine.state import Combatant, RuleState, State
from events.base import Action, Advised, Command, Event, Overridden
from events.dice import Sum, Term

F = TypeVar("F", bound=Callable[..., object])

# What an action needs before any die is rolled: its obstacles, and the events that come of meeting them.
# A decision enforces and emits each in turn. A query reads them and folds nothing, so none may
# rely on an earlier one having been folded.
Requirements = Iterator[RuleRefusal | Event | None]


class HookPoint(Generic[F]):
    """A moment at which the rulebook calls every function of type F that a rule has hooked there."""

    def __init__(self, name: str) -> None:
        self.name = name


class Hooks(Protocol):
    """Gives the functions at a point, in their stated order, without those of modules that are off."""

    def __call__(self, point: HookPoint[F], /) -> Sequence[F]: ...


class Rules(Protocol):
    """What one rule may ask of the rulebook that it is in."""

    options: Mapping[str, Option[Any]]
    orders: tuple[Rising, ...]
    carried_state: Mapping[str, RuleState[Any]]
    folds: dict[type[Event], Callable[[State, Any], None]]

    def hooks_in(self, state: State) -> Hooks: ...


class Decision(Struct, eq=False):
    """Each event is folded as it is emitted, so that later rules see it. That changes `state`."""

    rules: Rules
    hooks: Hooks
    state: State
    command: Command
    dice: Dice
    played_under: int = 0  # the version of the rules that first decided it, unless it is new
    events: list[Event] = []
    kinds: set[type[Event]] = set()  # of those events

    def emit(self, event: Event) -> None:
        kind = type(event)
        self.rules.folds[kind](self.state, event)
        self.events.append(event)
        self.kinds.add(kind)

    def advise(self, advice: Statement) -> None:
        self.emit(Advised(*advice))

    def remember(self, **fields: Any) -> None:
        """Write what was left unsaid into the command, so that it means the same when decided again."""
        self.command = self.dice.filled_in = replace(self.command, **fields)

    def predates(self, version: int) -> bool:
        """Whether it was first played under earlier rules, and so keeps the meaning that it had then."""
        return 0 < self.played_under < version

    def enforce(self, who: Combatant, refusal: RuleRefusal | None) -> None:
        """Raise the refusal, if there is one. If the GM may force it and has, record that instead."""
        if not refusal or self.predates(refusal.since):
            return
        if not _is_forced(self.command, refusal):
            raise refusal
        self.emit(Overridden(who.name, *refusal.reason))

    def meet(self, who: Combatant, requirements: Iterable[RuleRefusal | Event | None]) -> None:
        for each in requirements:
            if isinstance(each, Event):
                self.emit(each)
            elif each:
                self.enforce(who, each)

    def run_hooks(
        self, point: "HookPoint[Callable[[Decision, Combatant], None]]", combatants: Iterable[Combatant]
    ) -> None:
        """All the hooks for one combatant, and then all for the next."""
        hooks = self.hooks(point)
        for who in combatants:
            for hook in hooks:
                hook(self, who)

    def roll(
        self,
        purpose: str,
        terms: Iterable[Term],
        needed: int | None = None,
        *,
        slot: str = "roll",
        opens: Opens | None = None,
        stop_at: int = 0,
    ) -> Sum:
        """Make an open-ended roll and add up its terms."""
        roll = self.dice.open_ended(slot, purpose, opens or opens_at(self.state), stop_at)
        total = value = value_of(roll)
        counted = []
        for term in terms:
            if term.value:
                counted.append(term)
                total += term.value
        return Sum(value, tuple(counted), total, needed, roll.faces, slot)


def _is_forced(command: Command, refusal: RuleRefusal) -> bool:
    return refusal.forcible and isinstance(command, Action) and command.force


def first_obstacle(
    command: Command, requirements: Iterable[RuleRefusal | Event | None]
) -> RuleRefusal | None:
    """The refusal that a decision would raise."""
    for each in requirements:
        if isinstance(each, RuleRefusal) and not _is_forced(command, each):
            return each
    return None


# The rulebook itself calls these two. The game's own points are in `core/hooks.py`.

# Before an action is decided: each reason why this combatant may not take it.
ACTION_DECLARED: HookPoint[Callable[[State, Combatant, Action], Iterable[RuleRefusal]]] = HookPoint(
    "an action is declared"
)
# After any command is decided: a rule may answer the decision's events with its own.
COMMAND_DECIDED: HookPoint[Callable[[Decision], None]] = HookPoint("a command is decided")
