"""Dice as rolled, and sums as worked out."""

from msgspec import Struct

from events.facts import Wording
from events.references import Name, Slot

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
    late: bool = False  # rolled for a correction


class Term(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One number in a sum: the rule that gives it, and whose figure it is."""

    rule: str
    value: int
    who: Name = ""
    note: Wording = ""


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
