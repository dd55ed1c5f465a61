"""The figures that a Warhammer sheet works out from others: totals, and Wounds."""

import re
from collections.abc import Iterable, Mapping, Sequence

from events.text import quote_input
from fightlog.readers.formats.values import is_blank, keyword, parse_integer
from fightlog.readers.rosters.vocabulary.translations import trait_name

CHARACTERISTICS = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")

# What a sheet calls the parts of one figure. Of several totals, the one that comes first here counts.
_TOTAL = ("total", "totalbonus", "current", "final", "skill", "value", "score", "rating")
_INITIAL = ("initial", "init", "base", "start", "starting")
_ADVANCES = ("advances", "advance", "adv", "aug", "modifier")
PARTS = {*_TOTAL, *_INITIAL, *_ADVANCES} - {"skill"}  # which is a total only as the heading of a column

# By size: how many times the bonuses of S, T and WP count, and what multiplies their sum.
_SIZES = {
    "tiny": (0, 0, 0, 1),
    "little": (0, 1, 0, 1),
    "small": (0, 2, 1, 1),
    "average": (1, 2, 1, 1),
    "large": (1, 2, 1, 2),
    "enormous": (1, 2, 1, 4),
    "monstrous": (1, 2, 1, 8),
}
_SWARM = 5  # times the Wounds of one of its creatures


def total_of(parts: Mapping[str, str]) -> str:
    """The total, or else the initial figure plus its advances, or else the advances, written as +10."""
    given = {keyword(name): text for name, text in parts.items() if not is_blank(text)}
    total, initial = (next(filter(None, map(given.get, names)), "") for names in (_TOTAL, _INITIAL))
    texts = [text for text in (initial, *map(given.get, _ADVANCES)) if text]
    if not texts or total not in ("", "0"):
        return total
    if unread := [text for text in texts if parse_integer(text) is None]:
        return unread[0]  # for the caller to refuse
    number = sum(parse_integer(text) or 0 for text in texts)
    return str(number) if initial else f"{number:+}"


def wounds_of(bonuses: Sequence[int], talents: Iterable[str], size: str) -> tuple[int, str]:
    """From the bonuses of S, T and WP; and a doubt, if any. A trait overrules the size or species given."""
    strength, toughness, will = bonuses
    named = [(trait_name(talent), talent) for talent in talents]
    traits = dict(named)
    written = re.findall(r"[(:] ?([^()]+)", traits.get("size", ""))
    size = written[-1] if written else "small" if "small" in traits else size or "average"
    s, t, wp, times = _SIZES.get(known := trait_name(size), _SIZES["average"])
    t += sum(int(re.findall(r"\d{1,3}", f"1 {talent}")[-1]) for name, talent in named if name == "hardy")
    total = s * strength + t * toughness + wp * (strength if "construct" in traits else will)
    doubt = "" if known in _SIZES else f"its size {quote_input(size)} is unknown"
    return max(1, ((known == "tiny") + total) * times * (_SWARM if "swarm" in traits else 1)), doubt
