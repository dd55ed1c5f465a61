"""Put translated names into English, from `translations.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from fightlog.readers.formats.values import keyword, normalise
from fightlog.readers.limits import NAME_CHARACTERS

_NAME = re.compile(r"[^\W\d_](?:[^\d(),;:=+]*[^\W\d_])?")
LANGUAGES = tomllib.loads(files(__package__).joinpath("translations.toml").read_text("utf-8"))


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


def english_gear(name: str) -> str:
    """With each listed word replaced, wherever it stands: `Épée rouillée` is `sword rouillee`."""
    return _gear_words().sub(lambda word: lookup(word[1], "gear"), _unaccented(name[:200]))


def has_foreign_gear(name: str) -> bool:
    return bool(_gear_words().search(_unaccented(name[:200])))


@cache
def _gear_words() -> re.Pattern[str]:
    longest_first = sorted((_unaccented(name) for name, _ in _pairs("gear")), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first))})(?:s|e|en|n)?(?!\w)")


def _pairs(section: str, language: str = "") -> list[tuple[str, str]]:
    tables = [words.get(section, {}) for code, words in LANGUAGES.items() if language in ("", code)]
    return [(name, ours) for table in tables for ours, theirs in table.items() for name in theirs]


@lru_cache(1000)
def _key(name: str) -> str:
    return keyword(_unaccented(name))


def _unaccented(text: str) -> str:
    if text.isascii():
        return normalise(text)
    letters = unicodedata.normalize("NFD", normalise(text).replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
