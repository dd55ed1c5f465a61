"""Telling what happened from how it was put.

Some stored text is only there to be read, such as a critical's prose. A later release may word it
better, so the audit leaves it out when it compares two outcomes.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated

from msgspec import Struct, field

from events.references import fields_marked


class OnlyWording:
    """Marks text that no rule depends on."""


Wording = Annotated[str, OnlyWording()]


class Cause(Struct, frozen=True, omit_defaults=True, gc=False):
    """Why something was refused, advised or flagged. The rulebook has the words for each code."""

    code: str
    values: "dict[str, str | int | tuple[str, ...] | Cause]" = field(default_factory=dict)


def same_facts(one: object, other: object) -> bool:
    """Whether two stored values are equal but for their wording."""
    return _alike(one, other, _fact_fields)


def same_facts_and_words(one: object, other: object) -> bool:
    return _alike(one, other, lambda struct: struct.__struct_fields__)


def _alike(one: object, other: object, compared: Callable[[type[Struct]], Sequence[str]]) -> bool:
    if one == other:
        return True
    if {type(one), type(other)} == {Cause, type(None)}:  # format 1 stored a cause's words, and no code
        return True
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(_alike(a, b, compared) for a, b in zip(one, other, strict=True))
    if isinstance(one, Struct) and type(one) is type(other):
        return all(_alike(getattr(one, name), getattr(other, name), compared) for name in compared(type(one)))
    return False


@cache
def _fact_fields(struct: type[Struct]) -> list[str]:
    return [name for name in struct.__struct_fields__ if name not in fields_marked(struct, OnlyWording)]
