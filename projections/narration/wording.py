"""Dice, sums and sheets as people read them."""

from collections.abc import Iterable, Sequence

from msgspec import to_builtins

from core.engine.book import Rulebook
from events.combat.abilities import NOTHING
from events.dice import Sum, Term, term_value
from events.setup.combatants import Sheet
from events.text import number, signed

MOST_INJURIES = 8  # that are told one by one

_INITIALS = ("ob", "db", "ws", "bs", "s", "t", "i", "wp")
_PHRASES = {
    "hp": "{} hit points",
    "wounds": "{} Wounds",
    "ranged-ob": "ranged OB {}",
    "brawl-ob": "brawling OB {}",
    "weapon": "{}",
    "at": "armour type {}",
    "side": "side {}",
}


def faces(total: Sum) -> str:
    """The dice of a sum: `82`, `97+41`, or `4−(97+3)`."""
    if not total.faces:
        return number(total.roll)
    first, *extra = total.faces
    rest = "+".join(map(str, extra))
    if extra and total.roll < first:
        return f"{first}−({rest})" if len(extra) > 1 else f"{first}−{rest}"
    return f"{first}+{rest}" if extra else str(first)


def with_injuries_summed(parts: Sequence[Term]) -> Sequence[Term]:
    """Someone who is never cured may have hundreds, and `why` lists each."""
    if len(parts) <= MOST_INJURIES:
        return parts
    injuries = [each for each in parts if each.rule == "injury"]
    if len(injuries) <= MOST_INJURIES:
        return parts
    place, others = parts.index(injuries[0]), [each for each in parts if each.rule != "injury"]
    value = sum(map(term_value, injuries))
    return [
        *others[:place],
        Term("injury", value, injuries[0].who, f"for {len(injuries)} injuries"),
        *others[place:],
    ]


def terms(rulebook: Rulebook, parts: Iterable[Term]) -> str:
    return " ".join(
        f"{signed(term.value)} {rulebook.label(term)}" for term in with_injuries_summed(tuple(parts))
    )


def arithmetic(rulebook: Rulebook, total: Sum) -> str:
    return " ".join(
        filter(None, (f"{faces(total)} roll", terms(rulebook, total.terms), f"= {number(total.total)}"))
    )


def sheet_keys(sheet: Sheet) -> dict[str, object]:
    """What it gives, under the keys that are typed."""
    given = to_builtins(sheet)
    given |= {f"skill.{skill}": score for skill, score in given.pop("skill", {}).items()}
    given |= {"knows": ",".join(sheet.knows) or NOTHING} if sheet.knows is not None else {}
    return {
        key.replace("_", "-"): ("on" if value else "off") if isinstance(value, bool) else value
        for key, value in given.items()
    }


def sheet_in_words(sheet: Sheet) -> list[str]:
    """What it gives, as a GM would say it."""
    return [_in_words(key, value) for key, value in sheet_keys(sheet).items()]


def _in_words(key: str, value: object) -> str:
    if value in ("on", "off") and key not in _PHRASES:
        return key if value == "on" else f"not {key}"
    label = key.upper() if key in _INITIALS else key.removeprefix("skill.").replace("-", " ")
    return _PHRASES[key].format(value) if key in _PHRASES else f"{label} {value}"
