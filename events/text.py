"""Numbers, lists and users' own words, made fit to read in a sentence."""

import re
from collections.abc import Container, Iterable, Sequence
from difflib import get_close_matches
from itertools import count

LONGEST_NAME = 40  # of a combatant, an encounter or a zone
NAME_ADVICE = f"Use up to {LONGEST_NAME} printable characters."


def number(value: int | str) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def listed(words: Iterable[str]) -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def a_few(words: Sequence[str], most: int = 8) -> str:
    """The first of a long list, and a count of the rest."""
    return listed(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1} more"])


def entries_named(numbers: Iterable[int], most: int = 6) -> str:
    named = [str(each) for each in dict.fromkeys(numbers)]
    return f"{'entries' if len(named) > 1 else 'entry'} {a_few(named, most)}"


def slug(name: str) -> str:
    """The one spelling of a skill's or a mark's name: `Melee (Two-Handed)` is `melee-two-handed`."""
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


def is_a_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and name == name.strip() and name.isprintable()


def numbered_on(name: str, taken: Container[object], longest: int = 99) -> str:
    """The name, or else the first of `Dog 2`, `Dog 3` and so on that is free."""
    numbered = (f"{name[: longest - len(str(n)) - 1]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if each not in taken)


def sentence(text: str) -> str:
    """With one full stop, whatever a GM's text came with."""
    return text if not text or text[-1] in ".!?…”" else f"{text}."


def printable(text: str) -> str:
    """One line that can't steer a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def encodable(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no page or JSON can. Each becomes `?`."""
    return text.encode(errors="replace").decode()


def for_a_shell(path: str) -> str:
    """For advice that is to be pasted. Double quotes serve on Windows too."""
    return path if all(char.isalnum() or char in "./\\:_-" for char in path) else f'"{path}"'


def quote_input(text: str) -> str:
    """Quote a user's word in a message, short and harmless to a terminal."""
    short = text if len(text) <= 60 else text[:57] + "…"
    return f"'{printable(short)}'"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Offer the nearest known word, or else the given advice, or else the first few known words."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    if close := get_close_matches(word.casefold()[:60], by_folded, n=1):
        return f"Did you mean {by_folded[close[0]]}?"
    if otherwise or not by_folded:
        return otherwise
    candidates = list(by_folded.values())
    return f"Choose from {', '.join(candidates[:20])}{'…' if len(candidates) > 20 else '.'}"
