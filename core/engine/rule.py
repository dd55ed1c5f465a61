"""A rule: everything that one subject adds to the game, gathered in one object.

A rule's file makes a `Rule` and declares its parts on it. That changes nothing else. The rule takes effect
only in a rulebook that lists it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from core.engine.decision import COMMAND_DECIDED, Decision, F, HookPoint, Rules
from core.engine.messages import Message, RuleRefusal
from core.engine.options import Number, Option, Rising, Topic
from core.engine.state import Combatant, RuleState, State
from events.base import Action, Command, Event
from events.setup.combatants import Carried

C = TypeVar("C", bound=Command)
E = TypeVar("E", bound=Event)
S = TypeVar("S", bound=Struct)
T = TypeVar("T")
Opt = TypeVar("Opt", bound=Option[Any])

HelpGroup = Literal["Set-up and turns", "Actions", "The GM's word", "Rule modules"]


class PossibleAction(NamedTuple):
    """Something that a combatant might do now. Unless there is a `why_not`, the command would be accepted."""

    command: Action
    why_not: RuleRefusal | None
    cost: int = 0  # in activity; an attack that is not possible has none
    limit: int = 0  # the most that its amount may be, where it has one


class TermRule(NamedTuple):
    label: str  # `{who}` and `{note}` are filled in from the term
    rule: str
    usual_note: str = ""  # for a term that has none


class Hook(NamedTuple):
    point: HookPoint[Any]
    order: int
    function: Any  # of the type that its point states
    # If any, it is called only after such an event, with those that are new to it.
    awaits: tuple[type[Event], ...] = ()
    is_trigger: bool = False  # so it is passed over until `State.has_triggers`


Decider = Callable[[Decision, C], None]
Fold = Callable[[State, E], None]
Enumerator = Callable[[Rules, State, Combatant], Iterable[PossibleAction]]
Trigger = Callable[[Decision, Sequence[Event]], None]
Clear = Callable[[Combatant], None]
Carry = Callable[[Combatant, Carried], Carried]


class Rule:
    def __init__(self, name: str, help_group: HelpGroup | None = None, topic: Topic = "The table") -> None:
        """`help` lists the rule's verbs under `help_group`, and its options under `topic`."""
        self.name = name
        self._topic = topic
        self._help_group = help_group
        self.deciders: dict[type[Command], Decider[Any]] = {}
        self.help_groups: dict[type[Command], HelpGroup | None] = {}
        self.enumerators: dict[type[Command], Enumerator] = {}
        self.event_folds: dict[type[Event], Fold[Any]] = {}
        self.clearers: list[tuple[type[Event], Clear]] = []
        self.carriers: list[Carry] = []
        self.hooks: list[Hook] = []
        self.options: list[Option[Any]] = []
        self.orders: list[Rising] = []
        self.messages: list[Message] = []
        self.terms: dict[str, TermRule] = {}
        self.states: list[RuleState[Any]] = []

    def decides(
        self, command: type[C], help_group: HelpGroup | None = None
    ) -> Callable[[Decider[C]], Decider[C]]:
        """A decider may refuse and roll, and changes the state only by emitting events."""
        self.help_groups[command] = help_group or self._help_group
        return _declaring(lambda decider: self.deciders.update({command: decider}))

    def enumerates(self, action: type[Action]) -> Callable[[Enumerator], Enumerator]:
        """The function lists the ways in which a combatant might take this action now."""
        return _declaring(lambda enumerator: self.enumerators.update({action: enumerator}))

    def folds(self, event: type[E]) -> Callable[[Fold[E]], Fold[E]]:
        """A fold changes the state as the event says. It never refuses or rolls."""
        return _declaring(lambda fold: self.event_folds.update({event: fold}))

    def records(self, *events: type[Event]) -> None:
        """These events tell what happened, and leave the state as it is."""
        self.event_folds.update(dict.fromkeys(events, _change_nothing))

    def clears(self, *events: type[Event]) -> Callable[[Clear], Clear]:
        """The function resets this rule's fields as any of these events is folded, with no event of its own.

        It is given the event's combatant, or each one in turn if the event is about nobody.
        """
        return _declaring(lambda clear: self.clearers.extend((event, clear) for event in events))

    def carries(self, carry: Carry) -> Carry:
        """The function adds this rule's part to what a combatant takes into a new file."""
        self.carriers.append(carry)
        return carry

    def on(self, point: HookPoint[F], order: int) -> Callable[[F], F]:
        """The hooks at a point run from the lowest `order` up, and no two may have the same."""
        return _declaring(lambda function: self.hooks.append(Hook(point, order, function)))

    def after(
        self, event: type[E], order: int
    ) -> Callable[[Callable[[Decision, E], None]], Callable[[Decision, E], None]]:
        """A hook at COMMAND_DECIDED, called once for each such event, those of other such hooks included."""

        def declare(answer: Callable[[Decision, E], None]) -> None:
            def answer_each(decision: Decision, events: Iterable[Event]) -> None:
                for each in events:
                    if isinstance(each, event):
                        answer(decision, each)

            answer_each.__name__ = answer.__name__
            self.hooks.append(Hook(COMMAND_DECIDED, order, answer_each, (event,)))

        return _declaring(declare)

    def trigger(self, *events: type[Event], order: int) -> Callable[[Trigger], Trigger]:
        """The same for marks that set things off. It is called once for all the events that are new to it."""
        return _declaring(
            lambda answer: self.hooks.append(Hook(COMMAND_DECIDED, order, answer, events, True))
        )

    def option(self, option: Opt, topic: Topic | None = None) -> Opt:
        option.topic = topic or self._topic
        self.options.append(option)
        return option

    def number(self, key: str, default: int | Number, help: str, low: int = 0, high: int = 999) -> Number:
        """A number of this rule, which the GM may change."""
        return self.option(Number(key, default, help, low, high))

    def rising(self, reason: str, *options: Number, may_tie: bool = False) -> None:
        """A change that would put these out of order is refused, "since" the reason."""
        self.orders.append(Rising(reason, options, may_tie))

    def message(
        self, code: str, text: str, advice: str = "", *, forcible: bool = False, since: int = 0
    ) -> Message:
        """The code and the names of the values are stored, so they never change. The words may.

        A forcible refusal `since` a version of the rules does not stop what was played under an earlier one.
        """
        self.messages.append(Message(code, text, advice, forcible, since))
        return self.messages[-1]

    def term(self, key: str, label: str, rule: str) -> None:
        """What a term of a sum is called, and the sentence that `why` gives for it."""
        self.terms[key] = TermRule(label, rule)

    def keeps(
        self, key: str, kind: type[S], *, carried: bool = False, is_sheet: bool = False
    ) -> RuleState[S]:
        """State of the rule's own. If it is `carried`, it goes with its combatant into a new file.

        If it `is_sheet`, and no passing wound, it goes into the library as well.
        """
        self.states.append(state := RuleState(key, kind, carried=carried, is_sheet=is_sheet))
        return state


class Module(NamedTuple):
    """Optional rules. Their verbs are refused, and their hooks passed over, while the switch is off."""

    switch: Option[bool]
    rules: tuple[Rule, ...]
    topic: Topic  # of all their options


def _declaring(declare: Callable[[T], object]) -> Callable[[T], T]:
    def decorate(function: T) -> T:
        declare(function)
        return function

    return decorate


def _change_nothing(state: State, event: Event) -> None:
    pass
