"""Dice as rolled, and sums as worked out."""

from collections.abc import Callable
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from events.facts import Wording
from events.references import InjuryOrigin, Name, OwnedDie, Slot

Faces = tuple[int, ...]

# In typed faces, written `?`: the engine rolls from here on.
ENGINE_ROLLS = 0


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """The dice thrown for one purpose, its slot. The first `typed` faces came from the table."""

    slot: Slot
    faces: Faces = ()
    typed: int = 0
    sides: int = 100
    total: int | None = None  # given with `total=`, so that the faces are unknown
    late: bool = False  # some of it was rolled for a correction
    die: OwnedDie | None = None  # whose it is, if it is somebody's own
    round: int = 0  # that it was rolled for, where its step does not make that plain
    awaits: InjuryOrigin | None = None  # the injury that it is for, while that is not there

    @property
    def engine_faces(self) -> dict[int, int]:
        """The faces that the engine rolled, by their place in the roll."""
        return dict(enumerate(self.faces[self.typed :], self.typed))

    @property
    def is_a_save(self) -> bool:
        """Of a die that a pass has rolled: whether that was as the turn ended, and not as the next began."""
        return bool(self.die and self.die.mark and not self.die.source)

    def given_to(self, die: OwnedDie) -> "Roll":
        """The roll as another die. A shorthand slot stays, since the command has it typed that way."""
        return replace(self, die=die, slot=die.slot if self.die and self.slot == self.die.slot else self.slot)

    def is_for(self, other: "Roll") -> bool:
        """Whether it serves the other's purpose. A die that is nobody's own is known by its slot."""
        same = self.die == other.die if self.die else self.slot == other.slot
        return same and self.sides == other.sides and not self.awaits


class Face(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One face that the engine has rolled, with whose it is and what for."""

    entry: int  # the step that it was rolled in
    fight: int  # negative in the time after that fight
    name: str  # whose it is, if anybody's
    serial: int  # that combatant's, by which it is followed to a new name; or -1
    kind: str  # such as `attack`, `crit` or `initiative`
    sides: int
    place: int  # in its roll, from 0
    face: int
    # Of one that is held: the entry that showed it or took it back, and its place among that entry's.
    since: int = 0
    order: int = 0

    @property
    def purpose(self) -> tuple[int, str, str, int]:
        return self.fight, self.name, self.kind, self.sides

    @property
    def identity(self) -> tuple[int, int]:
        return self.since, self.order


class HeldChange(Struct, frozen=True, omit_defaults=True, gc=False):
    """How an entry changes the held dice: those that were seen, and are not in the fight."""

    added: tuple[Face, ...] = ()
    removed: tuple[tuple[int, int], ...] = ()  # each by its identity
    previous: int = 0  # the entry with the change before it; with none, `added` is all that is held


class Term(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One number in a sum: the rule that gives it, and whose figure it is."""

    rule: str
    value: int
    who: Name = ""
    note: Wording = ""


# For `filter`, which drops the terms of 0 faster than a comprehension does.
term_value: Callable[[Term], int] = attrgetter("value")


class Sum(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll plus its terms, and the total that it needed."""

    roll: int
    terms: tuple[Term, ...]
    total: int
    needed: int | None = None
    faces: Faces = ()
    slot: Slot = "roll"

    @property
    def succeeded(self) -> bool:
        return self.needed is not None and self.total >= self.needed
