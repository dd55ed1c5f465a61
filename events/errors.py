"""Errors that are the user's to read: each names its cause, and none needs a traceback."""

from collections.abc import Iterable


class FightlogError(Exception):
    """Something could not be done, and nothing was written."""


class Refusal(FightlogError):
    """A command or an input is not acceptable."""


class Stale(Refusal):
    """A command was made for a board that has since changed."""


class FileProblem(FightlogError):
    """A fight file can't be read or written."""


class Damaged(FileProblem):
    """What is stored is not what was written."""

    def __init__(self, entry: int, cause: str) -> None:
        where = f"entry {entry}" if entry else "its header"
        super().__init__(
            f"The fight is damaged at {where}: {cause}.\n"
            "`fightlog audit FILE --salvage NEW` saves the sound part to a new file."
        )
        self.entry = entry
        self.cause = cause


def printable(text: str) -> str:
    """One line that can't steer a terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)


def shown(text: str) -> str:
    """Quote a user's word in a message, short and harmless to a terminal."""
    short = text if len(text) <= 60 else text[:57] + "…"
    return f"'{printable(short)}'"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """Offer the nearest known word, or else the given advice, or else the first few known words."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in known}
    if close := get_close_matches(word.casefold()[:60], by_folded, n=1):
        return f"Did you mean {by_folded[close[0]]}?"
    if otherwise or not by_folded:
        return otherwise
    candidates = list(by_folded.values())
    return f"Choose from {', '.join(candidates[:20])}{'…' if len(candidates) > 20 else '.'}"
