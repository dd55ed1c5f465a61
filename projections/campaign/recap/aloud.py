"""Numbers and crowds, in words that read well aloud."""

import re
from collections.abc import Iterable
from string import digits

from events.text import listed

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
_PLURALS = (
    ("(?<=[Uu]ndead)$|(?<=[Ss]kaven)$|(?<=[^su]s)$", ""),
    ("(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
    ("(?<=l)f$|(?<=[Tt]hie)f$", "ves"),
    ("(?<![aeiou])y$", "ies"),
    ("(?<=[sxz])$|(?<=[cs]h)$", "es"),
    ("$", "s"),
)
_MOST_BY_NAME = 3


def in_words(amount: int, noun: str = "") -> str:
    said = _NUMBERS[amount] if amount < len(_NUMBERS) else str(amount)
    return f"{said} {noun if amount == 1 else plural(noun)}" if noun else said


def nth_round(number: int) -> str:
    return f"the {_ORDINALS[number - 1]} round" if number <= len(_ORDINALS) else f"round {in_words(number)}"


def plural(noun: str) -> str:
    head, *rest = re.split(r"(?=[ -](?:of|at|in|with)[ -]| \()", noun, maxsplit=1)  # as in Knight of the Lake
    pattern, ending = next(rule for rule in _PLURALS if re.search(rule[0], head))
    return re.sub(pattern, ending, head, count=1) + "".join(rest)


def crowd(names: Iterable[str], most_by_name: int = _MOST_BY_NAME) -> str:
    """Goblin1 to Goblin4 are "four Goblins"."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(name.rstrip(digits).strip() or name, []).append(name)
    return listed(
        part
        for kind, some in kinds.items()
        for part in ([in_words(len(some), kind)] if len(some) > most_by_name else some)
    )


def run_on(text: str) -> str:
    """A sentence made to follow a colon. A word in capitals keeps them."""
    return re.sub(r"^[^\W\d](?=[a-z])|^A(?= )", lambda first: first[0].lower(), text)
