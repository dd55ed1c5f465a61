"""Words and numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable

from events.text import quote_input

_HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("\0\u00ad\u200b\u200e\u200f\u2060")
)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}(?:\.[0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?)")
# 1.000 and 1,000 may be one or a thousand.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_NOTHING = {"", "-", "--", "n/a", "na", "null", "none"}


def plain(text: str) -> str:
    """Composed accents, straight quotes, and nothing invisible."""
    return unicodedata.normalize("NFC", _COLOUR.sub("", text).translate(_PLAIN))


def tidy(text: str) -> str:
    """Plain text on one line, with hyphens for dashes."""
    return " ".join(plain(text).translate(_HYPHENS).split())


def folded(text: str) -> str:
    """A keyword, whatever its letter case and width."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def key(text: str) -> str:
    """A heading or a keyword with only its letters and digits."""
    return "".join(filter(str.isalnum, folded(text[:200]))).replace("armor", "armour")


def is_nothing(text: str) -> bool:
    return folded(text) in _NOTHING


def whole(text: str) -> int | None:
    """The whole number written, or None: 12, +12, 12.0, 12%, 1.2e1, and (12) or 12- for minus twelve."""
    text = folded(text).removeprefix("'").removesuffix("%").strip()
    if _AMBIGUOUS.fullmatch(text):
        return None
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1].removeprefix("-")
    elif text.endswith("-"):
        text = "-" + text[:-1]
    match = _NUMBER.fullmatch(text.replace(",", "."))
    if not match or not (number := float(match[1] + match[2])).is_integer():
        return None
    return int(number)


def cell_text(value: object) -> str:
    """A value from a workbook or a document, as a text file would have it."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value).strip()


def listed(words: Iterable[str], most: int = 12) -> str:
    """A user's words in a note, each once."""
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(map(quote_input, distinct[:most])) + more


def unfenced(text: str) -> str:
    """Text copied from a chat, without its code fence. Line numbers stay as they were."""
    return re.sub(r"(?m)^(?:```|~~~)[\w ]*$", "", text)
