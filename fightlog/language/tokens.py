"""A line into tokens: quotes, keys, comments, and what word processors do to them."""

import re
from itertools import groupby
from typing import NamedTuple

from events.errors import Refusal
from events.text import quote_input

LONGEST_LINE = 10_000
MOST_OWN_DICE = 1000  # that don't count towards it: a script spells out each combatant's, as in `start`
LONGEST_DATA_LINE = 4_000_000

# Control codes, lone surrogates, line separators and the marks that reverse a line's direction.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
DASHES = str.maketrans("‐‑–—−", "-----")

_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_MASK = "\0"
_KEY = re.compile(r"(?:(?i:roll|skill)\.[^=]+|[A-Za-z][\w.-]*)=")
_DATA = re.compile(r'(?<=\w=)"[\[{](?:[^"\\]++|\\.)*+"')
_OWN_DIE = re.compile(r" roll\.[^=]{1,100}=[0-9,]{1,400}")
_ESCAPE = re.compile(r"""\\(["'\\“”’])""")
_UNQUOTED = re.compile(r'[^ "“”„=]++=?|=')

_STRAIGHT = re.compile(r'.((?:[^"\\]++|\\.)*+)"')
_CURLY = re.compile(r".((?:[^“”\\]++|\\.)*+)[“”]")
# A single quote closes only where a word ends, so that 'O'Brien the Bold' is one name.
_SINGLE = re.compile(r".((?:[^'’\\]++|\\.|['’](?![ :,]|$))*+)['’]")


class Token(NamedTuple):
    """One word. `bare` is `text` with whatever was in quotes masked, so that syntax is never found there."""

    text: str
    bare: str
    quoted: bool
    start: int
    end: int

    def part(self, start: int, end: int | None = None) -> "Token":
        return self._replace(text=self.text[start:end], bare=self.bare[start:end])

    @property
    def word(self) -> str:
        """As a verb or flag, which a quoted token never is."""
        return "" if self.quoted else spelling(self.text)

    @property
    def retyped(self) -> str:
        """Text that is read as this token again."""
        runs = groupby(zip(self.text, self.bare, strict=True), lambda pair: pair[1] == _MASK)
        parts = ((is_quoted, "".join(letter for letter, _ in run)) for is_quoted, run in runs)
        return "".join(in_quotes(part) if is_quoted else part for is_quoted, part in parts)

    def pair(self) -> "tuple[str, Token] | None":
        """The key as typed and the value, if this is `key=value`."""
        found = _KEY.match(self.bare.translate(DASHES))
        return (self.text[: found.end() - 1], self.part(found.end())) if found else None


def in_quotes(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def spelling(word: str) -> str:
    """The one way to spell a verb, key or choice."""
    return word.lower().translate(DASHES).replace("_", "-").replace("armor", "armour")


def tidy(line: str) -> str:
    """The line with plain spaces, once it is known to be of a sane length and free of control codes."""
    if len(line) > LONGEST_DATA_LINE:
        raise _too_long()
    line = _INVISIBLE.sub("", _SPACE.sub(" ", line.rstrip("\r\n")))
    if len(line) > LONGEST_LINE:
        data = _DATA.search(line) if _opens_data(line) else None
        rest = line.replace(data[0], "", 1) if data else line
        if len(_OWN_DIE.sub("", rest, MOST_OWN_DICE)) > LONGEST_LINE:
            raise _too_long()
    if found := CONTROL.search(line):
        if found[0] in "\r\n":
            raise Refusal("That is more than one line. Give one command at a time, or run them as a script.")
        raise Refusal(f"The line holds a control character (U+{ord(found[0]):04X}). Type it again without.")
    return line


def split(line: str) -> list[Token]:
    """The tokens of a tidy line, up to its comment."""
    tokens = []
    position = 0
    while position < len(line) and line[position] != "#":
        if line[position] == " ":
            position += 1
        else:
            tokens.append(_token(line, position))
            position = tokens[-1].end
    return tokens


def _token(line: str, start: int) -> Token:
    text = bare = ""
    quoted = False
    position = start
    while position < len(line) and line[position] != " ":
        if found := _quotation(line, position, may_be_single=position == start or line[position - 1] == "="):
            inside = _ESCAPE.sub(r"\1", found[1])
            text, bare, quoted = text + inside, bare + _MASK * len(inside), True
        elif found := _UNQUOTED.match(line, position):
            text, bare = text + found[0], bare + found[0]
        else:
            raise Refusal(f'The quote in {quote_input(line[start:])} is never closed. End it with ".')
        position = found.end()
    return Token(text, bare, quoted, start, position)


def _quotation(line: str, position: int, may_be_single: bool) -> re.Match[str] | None:
    mark = line[position]
    near = position + LONGEST_LINE
    if mark == '"':
        return _STRAIGHT.match(line, position) or _CURLY.match(line, position, near)
    if mark in "“”„":
        return _CURLY.match(line, position, near) or _STRAIGHT.match(line, position, near)
    return _SINGLE.match(line, position, near) if may_be_single and mark in "'‘" else None


def _opens_data(line: str) -> bool:
    return line.find('="{', 0, LONGEST_LINE) > 0 or line.find('="[', 0, LONGEST_LINE) > 0


def _too_long() -> Refusal:
    return Refusal(f"The line is too long: at most {LONGEST_LINE:,} characters, or 4 MB with a table's data.")
