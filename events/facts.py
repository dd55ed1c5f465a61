"""Telling what happened from how it was put.

Some stored text is only there to be read, such as a critical's prose. A later release may word it
better, so the audit leaves it out when it compares two outcomes.
"""

from typing import Annotated

from msgspec import Struct, field

from events.references import RefersTo, fields_marked


class OnlyWording:
    """Marks a field as text that no rule depends on. A value among `keywords` does count as a fact."""

    def __init__(self, *keywords: str) -> None:
        self.keywords = keywords


Wording = Annotated[str, OnlyWording()]
_WORDING_VALUE = "label"  # of a cause's values, the one by this name is only wording


class Cause(Struct, frozen=True, omit_defaults=True, gc=False):
    """Why something was refused, advised or flagged. The rulebook has the words for each code."""

    code: str
    values: "Annotated[dict[str, str | int | tuple[str, ...] | Cause], RefersTo.ANYTHING]" = field(
        default_factory=dict
    )


def same_facts(one: object, other: object, *, words: bool = False) -> bool:
    """Whether two stored values are equal but for their wording, unless the `words` count too."""
    if words or one == other or type(one) is not type(other):
        return one == other
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) == len(other) and all(map(same_facts, one, other))
    if isinstance(one, Cause) and isinstance(other, Cause):
        return same_facts(_parts(one), _parts(other))
    return isinstance(one, Struct) and all(_same_field(one, other, name) for name in one.__struct_fields__)


def _parts(cause: Cause) -> tuple[object, ...]:
    return cause.code, *(pair for pair in sorted(cause.values.items()) if pair[0] != _WORDING_VALUE)


def _same_field(one: Struct, other: object, name: str) -> bool:
    values = getattr(one, name), getattr(other, name)
    wording = fields_marked(type(one), OnlyWording).get(name)
    if wording and all(isinstance(each, str) and each not in wording.keywords for each in values):
        return True
    return same_facts(*values)
