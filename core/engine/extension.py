"""What a rule module can add. The base rules call these points, and never name a module.

A module also registers commands and events as the base rules do, and adds to OPTIONS and TERMS. It keeps
its state in a `RuleState`.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from core.basics.options import OPTIONS, one_of
from core.engine.state import Combatant, State
from events.base import Command
from events.dice import Term
from events.errors import Refusal

if TYPE_CHECKING:
    from core.basics.blow import Blow, Critical, Outcome
    from core.engine.decision import Decision
    from core.engine.dice import Dice

F = TypeVar("F")
S = TypeVar("S", bound=msgspec.Struct)


class Module:
    """Off unless the table option of its name is on."""

    def __init__(self, name: str, help: str) -> None:
        self.name = name
        OPTIONS[name] = one_of(name, "off on", help)

    def is_on(self, state: State) -> bool:
        return state.options.get(self.name) == "on"

    def require(self, state: State) -> None:
        if not self.is_on(state):
            raise Refusal(f"That is one of the {self.name} rules. Turn them on with `option {self.name}=on`.")


class HookPoint(Generic[F]):
    def __init__(self) -> None:
        self._hooks: list[tuple[Module, F]] = []

    def add(self, module: Module) -> Callable[[F], F]:
        def register(hook: F) -> F:
            self._hooks.append((module, hook))
            return hook

        return register

    def hooks(self, state: State) -> list[F]:
        return [hook for module, hook in self._hooks if module.is_on(state)]


# Before a command is decided: it may refuse.
BEFORE: HookPoint[Callable[["Decision", Command], None]] = HookPoint()
# After a command is decided: it may answer the decision's events with its own.
AFTER: HookPoint[Callable[["Decision"], None]] = HookPoint()
# Further terms for a combatant's roll.
ROLL_TERMS: HookPoint[Callable[[State, Combatant, Command], list[Term]]] = HookPoint()
# An attack is declared: it may refuse, or change the blow.
BLOW: HookPoint[Callable[["Decision", "Blow"], None]] = HookPoint()
# A hit's damage terms, before they earn a critical. It is told whether the blow is mighty.
DAMAGE: HookPoint[Callable[[State, "Blow", list[Term], bool], list[Term]]] = HookPoint()
# A hit is about to be recorded: it may make something else of it.
HIT: HookPoint[Callable[[State, "Dice", "Blow", "Outcome"], "Outcome"]] = HookPoint()
# Each critical and the face rolled for it, before the tables are read.
CRITICALS: HookPoint[
    Callable[[State, "Dice", "Blow", list[tuple["Critical", int]]], list[tuple["Critical", int]]]
]
CRITICALS = HookPoint()
# Short marks for the board, such as "held by Grub".
CONDITIONS: HookPoint[Callable[[State, Combatant], list[str]]] = HookPoint()


def conditions(state: State, who: Combatant) -> list[str]:
    return [mark for hook in CONDITIONS.hooks(state) for mark in hook(state, who)]


class RuleState(Generic[S]):
    """A frozen struct that a module keeps on each combatant, or on the fight. Only folds may change it."""

    def __init__(self, key: str, kind: type[S], *, lasting: bool = False) -> None:
        """A `lasting` one goes along when a party is carried into a new file."""
        self._key = key
        self._kind = kind
        if lasting:
            LASTING_POCKETS[key] = kind

    def of(self, holder: Combatant | State) -> S:
        kept: S = _opened(holder.pockets.get(self._key, "{}"), self._kind)
        return kept

    def change(self, holder: Combatant | State, **fields: Any) -> None:
        kept = msgspec.json.encode(replace(self.of(holder), **fields)).decode()
        holder.pockets = holder.pockets | {self._key: kept}


LASTING_POCKETS: dict[str, type[msgspec.Struct]] = {}


@lru_cache(maxsize=1024)
def _opened(text: str, kind: type[msgspec.Struct]) -> Any:
    return msgspec.json.decode(text, type=kind)


def require_lasting(pockets: dict[str, str]) -> None:
    for key, text in pockets.items():
        try:
            _opened(text, LASTING_POCKETS[key])
        except (KeyError, msgspec.DecodeError):
            raise Refusal("`carried=` is not as `fightlog carry` writes it. Leave it out.") from None
