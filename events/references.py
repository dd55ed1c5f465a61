"""Typed references: a field that names a combatant, a zone, an injury or a die says so in its annotation.

    target: Name
    injury: Annotated[int | None, InjuryOf("name")]
    rolls: dict[Slot, Faces]

`rewrite` finds every such field of a command or event, so code that renames or renumbers needs to know
no verb.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from types import UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from events.syntax import Syntax

S = TypeVar("S", bound=Struct)
_Change = Callable[[Any], Any]
_Rewriter = Callable[[Any, _Change], Any]


class RefersTo(Enum):
    COMBATANT = "a combatant"
    DIE = "a die"
    ZONE = "a zone"
    ANYTHING = "a combatant or something else; it is only recorded, and worked out afresh by a correction"
    ELSEWHERE = "things in another file, or not yet in this fight, which are not followed"

    __hash__ = object.__hash__  # Enum's is in Python, and `rewrite` needs it for each value


Name = Annotated[str, RefersTo.COMBATANT]
ZoneName = Annotated[str, RefersTo.ZONE]
# What a die was rolled for: a word such as `crit`, or the slot of an `OwnedDie`.
Slot = Annotated[str, RefersTo.DIE]


class InjuryOf(NamedTuple):
    """Marks the number of the injury that a command treats, or that an event is about."""

    patient: str  # the field that names whose injury it is
    implied: bool = True  # left out, it means the patient's only injury


class RollersInjuries:
    """Marks the numbers of injuries that belong to whoever makes the roll."""


class OwnedDie(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A die that is rolled for one combatant, where a step may roll the like for several."""

    owner: Name
    injury: int = 0
    test: str = ""  # such as `hold`; initiative needs no word
    # Of a die that a mark calls for, where a step may roll the same test for several marks or sources.
    mark: str = ""
    source: Name = ""

    @property
    def slot(self) -> str:
        """How it is typed: `Ann`, `Ann.2`, `Ann.hold` or `Ann.cool.Wight.frightened`."""
        if self.mark:
            return ".".join(filter(None, (self.owner, self.test, self.source, self.mark)))
        return f"{self.owner}.{self.injury or self.test}" if self.injury or self.test else self.owner

    @classmethod
    def in_slot(cls, slot: str, names: Iterable[str], *, bare: bool) -> "OwnedDie | None":
        """The die that a typed slot stands for. A name alone counts only if `bare`, as in `start`."""
        known = {name.casefold(): name for name in names}
        if bare and slot.casefold() in known:
            return cls(known[slot.casefold()])
        typed = slot
        while typed := typed.rpartition(".")[0]:
            if owner := known.get(typed.casefold()):
                rest = slot[len(typed) + 1 :]
                return cls(owner, int(rest)) if rest.isdecimal() else cls(owner, test=rest)
        return None


class InjuryOrigin(Struct, frozen=True, array_like=True, gc=False):
    """An injury known by the entry that caused it. Unlike its number, that outlasts any correction."""

    patient: Name
    entry: int
    locations: tuple[str, ...]  # of each injury that the entry gave the patient
    place: int  # which of those it is, from 0

    def is_same_as(self, other: "InjuryOrigin") -> bool:
        """A location may be corrected, so it counts only if the entry now gives more or fewer."""
        if (self.patient, self.entry) != (other.patient, other.entry):
            return False
        if len(self.locations) == len(other.locations):
            return self.place == other.place
        return self._by_location() == other._by_location()

    def _by_location(self) -> tuple[str, int]:
        location = self.locations[self.place]
        return location, self.locations[: self.place].count(location)


class NamedInjury(NamedTuple):
    field: str
    patient: str
    number: int | None  # None if it was left out


@cache
def annotations(struct: type[Struct]) -> dict[str, tuple[object, ...]]:
    """What each field's `Annotated` says about it, besides its type."""
    return {
        field.name: get_args(field.type)[1:] if get_origin(field.type) is Annotated else ()
        for field in fields(struct)
    }


@cache
def fields_marked(struct: type[Struct], marker: type[Any]) -> dict[str, Any]:
    """The fields that carry a marker of this class, each with its marker."""
    found = annotations(struct).items()
    return {name: note for name, notes in found for note in notes if isinstance(note, marker)}


def first_named(command: Struct) -> str:
    """The combatant that a command's first arguments name, or nobody."""
    notes = annotations(type(command))
    for field, syntax in fields_marked(type(command), Syntax).items():
        if syntax.positional and RefersTo.COMBATANT in notes[field]:
            return str(getattr(command, field))
    return ""


def names_in(value: Struct) -> set[str]:
    """Every combatant that it refers to."""
    found: set[str] = set()
    rewrite(value, RefersTo.COMBATANT, found.add)
    return found


def named_injury(value: Struct) -> NamedInjury | None:
    """The injury that a command treats, if it treats one."""
    for field, marker in fields_marked(type(value), InjuryOf).items():
        if marker.implied or getattr(value, field):
            return NamedInjury(field, getattr(value, marker.patient), getattr(value, field))
    return None


def rollers_injuries(command: Struct) -> dict[str, tuple[int, ...]]:
    """By field, the numbers of the injuries that a command says something of for its roll."""
    return {field: getattr(command, field) for field in fields_marked(type(command), RollersInjuries)}


def rewrite(value: S, kind: RefersTo, change: _Change) -> S:
    """A copy in which each reference of this kind, however deep, has gone through `change`."""
    changes = {}
    for name, rewriter in _field_rewriters(type(value), kind).items():
        if old := getattr(value, name):  # most are empty
            changes[name] = rewriter(old, change)
    return replace(value, **changes) if changes else value


@cache
def _field_rewriters(struct: type[Struct], kind: RefersTo) -> dict[str, _Rewriter]:
    return {field.name: found for field in fields(struct) if (found := _rewriter(field.type, kind))}


def _rewriter(hint: Any, kind: RefersTo) -> _Rewriter | None:
    """None where a value of this type can hold no such reference."""
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        if kind in parts:
            return lambda value, change: value and change(value)
        return None if RefersTo.ELSEWHERE in parts else _rewriter(parts[0], kind)
    if isinstance(origin, TypeVar) or (isinstance(origin, type) and issubclass(origin, Struct)):
        return lambda value, change: rewrite(value, kind, change) if isinstance(value, Struct) else value
    inner = [_rewriter(part, kind) for part in parts] if origin in (tuple, dict, Union, UnionType) else []
    if not any(inner):
        return None
    return _container_rewriter(origin, [each or _unchanged for each in inner], repeats=... in parts)


def _container_rewriter(origin: Any, inner: list[_Rewriter], *, repeats: bool) -> _Rewriter:
    if origin is dict:
        return lambda value, change: {inner[0](k, change): inner[1](v, change) for k, v in value.items()}
    if origin is tuple and repeats:
        return lambda value, change: tuple(inner[0](item, change) for item in value)
    if origin is tuple:
        return lambda value, change: tuple(r(item, change) for r, item in zip(inner, value, strict=True))
    member = next(each for each in inner if each is not _unchanged)  # of a union
    return lambda value, change: None if value is None else member(value, change)


def _unchanged(value: Any, change: _Change) -> Any:
    return value
