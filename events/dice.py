"""Dice as rolled, and sums as worked out."""

from collections.abc import Callable
from operator import attrgetter
from typing import Annotated

from msgspec import Struct

from events.facts import NotAlwaysStored, Wording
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
    die: Annotated[OwnedDie | None, NotAlwaysStored()] = None  # whose it is, if it is somebody's own
    round: int = 0  # that it was rolled for, where its step does not make that plain
    awaits: InjuryOrigin | None = None  # the injury that it is for, while that is not there

    @property
    def engine_faces(self) -> dict[int, int]:
        """The faces that the engine rolled, by their place in the roll."""
        return dict(enumerate(self.faces[self.typed :], self.typed))

    def is_for(self, other: "Roll") -> bool:
        """Whether it serves the other's purpose. Earlier releases stored no owner, so the slot must do."""
        same = self.die == other.die if self.die else self.slot == other.slot
        return same and self.sides == other.sides and not self.awaits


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
