"""Finding the name that a few typed letters stand for, and telling names apart."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from events.errors import Refusal
from events.text import quote_input, suggestion
from fightlog.language.tokens import DASHES

_NUMBERED = re.compile(r"([^0-9]+)([0-9]+)")
# Cyrillic and Greek letters that are drawn as Latin ones are, and marks that pass for an apostrophe.
_DRAWN_ALIKE = str.maketrans(
    "АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧοʼ`´′",
    "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo''''",
)


def fold(name: str) -> str:
    """Names that differ only in case or typography fold to the same."""
    plain = name.translate(DASHES).replace("’", "'").replace("‘", "'")
    return unicodedata.normalize("NFKC", plain).casefold()


def _without_accents(name: str) -> str:
    if name.isascii():
        return name.casefold()
    from anyascii import anyascii

    # A name that has no ASCII spelling is kept, since an empty one would match everybody.
    return fold(anyascii(fold(name)) or name)


def as_it_looks(name: str) -> str:
    """The same for two names that a reader could not tell apart. An accent does tell them apart."""
    return " ".join(fold(name.translate(_DRAWN_ALIKE)).split())


def matching(word: str, known: Iterable[str]) -> list[str]:
    """The names that begin so, or those like Goblin2 for `g2`. Failing both, accents are ignored."""
    names = list(known)
    return _matching(word, names, fold) or _matching(word, names, _without_accents)


def _matching(word: str, names: list[str], simplify: Callable[[str], str]) -> list[str]:
    folded = {name: simplify(name) for name in names}
    wanted = simplify(word)
    found = [name for name, plain in folded.items() if plain.startswith(wanted)]
    if not found and (numbered := _NUMBERED.fullmatch(wanted)):
        shape = re.compile(f"{re.escape(numbered[1])}[^0-9]*{numbered[2]}")
        return [name for name, plain in folded.items() if shape.fullmatch(plain)]
    return found


def like(pattern: str, known: Iterable[str]) -> list[str]:
    """The names that fit, where `*` is any letters. Failing that, accents are ignored."""
    names, literal = list(known), re.sub(r"[?\[]", r"[\g<0>]", pattern)
    found = (
        [n for n in names if fnmatchcase(plain(n), plain(literal))] for plain in (fold, _without_accents)
    )
    return next(filter(None, found), [])


def exactly(word: str, known: Iterable[str]) -> str | None:
    wanted = fold(word)
    return next((name for name in known if fold(name) == wanted), None)


def but_for_accents(word: str, known: Iterable[str]) -> str | None:
    whole = [name for name in known if _without_accents(name) == _without_accents(word)]
    return whole[0] if len(whole) == 1 else None


def resolve(word: str, known: Iterable[str], what: str) -> str:
    """The one known name that the word is, or begins, in any letter case."""
    names = list(known)
    if word in names:
        return word
    found = matching(word, names) if word else []
    if name := found[0] if len(found) == 1 else exactly(word, found):
        return name
    if name := but_for_accents(word, found):
        return name
    if found:
        listed = ", ".join(found[:8]) + ("…" if len(found) > 8 else "")
        raise Refusal(f"{quote_input(word)} could be more than one {what}: {listed}. Type more of it.")
    raise Refusal(f"There is no {what} {quote_input(word)}. {suggestion(word, names) or 'Add one first.'}")
