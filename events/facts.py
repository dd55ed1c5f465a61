"""Telling what happened from how it was put.

Some stored text is only there to be read, such as a critical's prose. A later release may word it
better, so the audit leaves it out when it compares two outcomes.
"""

from typing import Annotated, NamedTuple

from msgspec import Struct, field

from events.references import RefersTo, fields_marked


class OnlyWording:
    """Marks a field as text that no rule depends on. A value among `keywords` does count as a fact."""

    def __init__(self, *keywords: str) -> None:
        self.keywords = keywords


class NotAlwaysStored:
    """Marks a field that earlier releases did not write. Where one side lacks it, it is not compared."""


Wording = Annotated[str, OnlyWording()]
_WORDING_VALUE = "label"  # of a cause's values, the one by this name is only wording


class Cause(Struct, frozen=True, omit_defaults=True, gc=False):
    """Why something was refused, advised or flagged. The rulebook has the words for each code."""

    code: str
    values: "Annotated[dict[str, str | int | tuple[str, ...] | Cause], RefersTo.ANYTHING]" = field(
        default_factory=dict
    )


def same_facts(one: object, other: object, *, codes_optional: bool = True) -> bool:
    """Whether two stored values are equal but for their wording.

    Format 1 stored a cause's words and no code, so by default a missing code matches any.
    """
    return _Comparison(words_count=False, codes_optional=codes_optional).alike(one, other)


def same_facts_and_words(one: object, other: object) -> bool:
    return _Comparison(words_count=True, codes_optional=True).alike(one, other)


class _Comparison(NamedTuple):
    words_count: bool
    codes_optional: bool

    def alike(self, one: object, other: object) -> bool:
        if one == other:
            return True
        if type(one) is not type(other):
            return self.codes_optional and {type(one), type(other)} == {Cause, type(None)}
        if isinstance(one, tuple) and isinstance(other, tuple):
            return len(one) == len(other) and all(map(self.alike, one, other))
        if isinstance(one, Cause) and isinstance(other, Cause):
            return self.alike(self._parts(one), self._parts(other))
        if isinstance(one, Struct):
            return all(self._same_field(one, other, name) for name in one.__struct_fields__)
        return False

    def _parts(self, cause: Cause) -> tuple[object, ...]:
        values = sorted(cause.values.items())
        return cause.code, *(pair for pair in values if self.words_count or pair[0] != _WORDING_VALUE)

    def _same_field(self, one: Struct, other: object, name: str) -> bool:
        values = getattr(one, name), getattr(other, name)
        if self.codes_optional and not all(values) and name in fields_marked(type(one), NotAlwaysStored):
            return True
        wording = None if self.words_count else fields_marked(type(one), OnlyWording).get(name)
        if wording and all(isinstance(each, str) and each not in wording.keywords for each in values):
            return True
        return self.alike(*values)
