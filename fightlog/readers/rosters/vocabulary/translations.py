"""Put translated names into English, from `translations.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from anyascii import anyascii

from fightlog.readers.formats.values import keyword, normalise
from fightlog.readers.limits import NAME_CHARACTERS

_NAME = re.compile(r"[^\W\d_](?:[^\d(),;:=+]*[^\W\d_])?")
LANGUAGES = tomllib.loads(files(__package__).joinpath("translations.toml").read_text("utf-8"))
_PROSE_WORDS = {word for each in LANGUAGES.values() for word in each.get("prose", ())}


@cache
def names(section: str, language: str = "") -> dict[str, str]:
    """The English for each name of a section, by its keyword, in one language or in all."""
    return {_key(name): ours for name, ours in _pairs(section, language)}


def lookup(name: str, section: str) -> str:
    """The English for a whole name, or nothing if it is not listed."""
    return names(section).get(_key(name), "") if len(name) <= NAME_CHARACTERS else ""


def english(text: str, section: str) -> str:
    """With each listed name replaced, between brackets too: `Taille (Grande)` is `Size (Large)`."""
    return _NAME.sub(lambda name: lookup(name[0], section) or name[0], text)


def trait_name(text: str) -> str:
    """A talent's or a trait's, as an English keyword, without its brackets or its rating."""
    return keyword(english(re.split(r"[(+:×0-9]|\bx ?\d", text[:200])[0], "traits"))


def english_gear(name: str) -> str:
    """With each listed word replaced, wherever it stands: `Épée rouillée` is `sword rouillee`."""
    return _gear_words().sub(lambda word: lookup(word[1], "gear"), unaccented(name[:200]))


def is_clause(text: str) -> bool:
    """Whether it has a word that only sentences have, such as `she` or `was`."""
    words = re.sub(r"\([^()]*\)", "", text[:400]).casefold().split()
    return len(words) > 2 and not _PROSE_WORDS.isdisjoint(words)


@cache
def _gear_words() -> re.Pattern[str]:
    longest_first = sorted((unaccented(name) for name, _ in _pairs("gear")), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})(?:s|e|en|n)?(?!\w)")


def _pairs(section: str, language: str = "") -> list[tuple[str, str]]:
    tables = [words.get(section, {}) for code, words in LANGUAGES.items() if language in ("", code)]
    return [(name, ours) for table in tables for ours, theirs in table.items() for name in theirs]


@lru_cache(1000)
def _key(name: str) -> str:
    return keyword(unaccented(name))


def unaccented(text: str) -> str:
    """Normalised too. A text that has no ASCII spelling is kept, since an empty one would match anything."""
    return normalise(anyascii(text) or text)
