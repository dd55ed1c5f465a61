"""Clean up text and parse numbers, in the many ways that people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from events.text import quote_input

_HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_STRAIGHT_AND_VISIBLE = str.maketrans(
    dict.fromkeys("‘’‚′", "'")
    | dict.fromkeys("“”„″", '"')
    | dict.fromkeys("\0\u00ad\u200b\u200e\u200f\u2060")
)
_PAST_LATIN_1 = re.compile(r"[^\0-\xff]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,15}(?:\.[0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?)")
# 1.000 and 1,000 may be one or a thousand.
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_RULE = re.compile(r"[-=_*~+:|>\s\u2013\u2014\u2500-\u257f]+")
_RULE_MARK = re.compile(r"[-=_*~\u2013\u2014\u2500-\u257f]{3}|:-|-:|-\s*+\|\s*+-")
_BLANKS = {"", "n/a", "na", "null", "none"}


def clean_text(text: str) -> str:
    """The text with composed accents and straight quotes, and without invisible characters."""
    return unicodedata.normalize("NFC", _TERMINAL_COLOUR.sub("", text).translate(_STRAIGHT_AND_VISIBLE))


def clean_line(text: str) -> str:
    """As `clean_text`, but on one line, with single spaces and with hyphens for dashes."""
    is_plain = text.isprintable() and not _PAST_LATIN_1.search(text)
    return " ".join((text if is_plain else clean_text(text).translate(_HYPHENS)).split())


def normalise(text: str) -> str:
    """As `clean_line`, but for comparing: in lower case, with full-width characters made ordinary."""
    return unicodedata.normalize("NFKC", clean_line(text)).casefold()


@lru_cache(256)
def keyword(text: str) -> str:
    """Only the letters and digits, normalised, so that "Max. HP" and "max_hp" are the same keyword."""
    return "".join(filter(str.isalnum, normalise(text[:200]))).replace("armor", "armour")


def is_blank(text: str) -> bool:
    return normalise(text).strip("-") in _BLANKS


def parse_integer(text: str) -> int | None:
    """The whole number written, or None: 12, +12, 12.0, 12%, 1.2e1, and (12) or 12- for minus twelve."""
    text = normalise(text).removeprefix("'").removesuffix("%").strip()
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


def is_signed(text: str) -> bool:
    """Whether a number has a plus sign, which may follow the apostrophe that keeps it in a spreadsheet."""
    return normalise(text).removeprefix("'").startswith("+")


def is_rule(text: str) -> bool:
    """Whether it is only a ruled line, such as `-----` or a table's `|:-:|:-:|`, and no lone dash."""
    return bool(_RULE.fullmatch(text)) and bool(_RULE_MARK.search(text))


def cell_text(value: object) -> str:
    """A value from a workbook or a document, as a text file would have it."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value).strip()


def list_items(text: str) -> list[str]:
    """Split at commas, semicolons and line ends, but not inside brackets."""
    return [item for match in _ITEM.findall(text) if (item := match.strip(" ."))]


def quoted_list(texts: Iterable[str], limit: int = 12) -> str:
    """A user's texts quoted for a message, without repeats, and cut short after `limit` of them."""
    unique = list(dict.fromkeys(texts))
    more = f" and {len(unique) - limit} more" if len(unique) > limit else ""
    return ", ".join(map(quote_input, unique[:limit])) + more


def strip_code_fences(text: str) -> str:
    """Blank out the ``` lines around text that was copied from a chat, keeping the line numbers.

    A Markdown parser would need them to come in pairs, and a paste often holds only one of a pair.
    """
    return re.sub(r"(?m)^(?:```|~~~)[\w ]*$", "", text)
