"""Dice, sums and sheets as people read them."""

from collections.abc import Iterable

from msgspec import to_builtins

from core.engine.book import Rulebook
from core.engine.dice import OPENS_LOW
from events.dice import Sum, Term
from events.setup.combatants import Sheet
from events.text import number, signed


def faces(total: Sum) -> str:
    """The dice of a sum: `82`, `97+41`, or `4−(97+3)`."""
    if not total.faces:
        return number(total.roll)
    first, *extra = total.faces
    rest = "+".join(map(str, extra))
    if extra and first <= OPENS_LOW and total.roll < first:
        return f"{first}−({rest})" if len(extra) > 1 else f"{first}−{rest}"
    return f"{first}+{rest}" if extra else str(first)


def terms(rulebook: Rulebook, parts: Iterable[Term]) -> str:
    return " ".join(f"{signed(term.value)} {rulebook.label(term)}" for term in parts)


def arithmetic(rulebook: Rulebook, total: Sum) -> str:
    return " ".join(
        filter(None, (f"{faces(total)} roll", terms(rulebook, total.terms), f"= {number(total.total)}"))
    )


def sheet_keys(sheet: Sheet) -> dict[str, object]:
    """What it gives, under the keys that are typed."""
    given = to_builtins(sheet)
    given |= {f"skill.{skill}": score for skill, score in given.pop("skill", {}).items()}
    return {
        key.replace("_", "-"): ("on" if value else "off") if isinstance(value, bool) else value
        for key, value in given.items()
    }
