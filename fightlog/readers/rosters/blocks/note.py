"""A paste or a note as plain lines and table rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, is_rule
from fightlog.readers.rosters.blocks.front_matter import split_front_matter
from fightlog.readers.rosters.blocks.line import BLOCK_MARK, BREAK, INLINE_MARK, LITERAL_PIPE, Line

_MARK = re.compile(rf"{INLINE_MARK.pattern}|>|[-+.)] ")
_RULED_TITLE = re.compile(r"[-=_\u2500-\u257f]++ ?([^\W\d_].*?) ?(?<![-=_\u2500-\u257f])[-=_\u2500-\u257f]++")
RULED_LEVEL = 7  # of a heading such as ---SKILLS---, below all of Markdown's own


class Note(NamedTuple):
    lines: list[Line]
    properties: dict[str, str]  # the front matter's
    hidden: list[str]  # what is struck out, or in a comment or a footnote


def read_note(text: str, source: str) -> Note:
    properties, text = split_front_matter(text)
    raw = text.split("\n")
    lines = [Line(number, clean_line(line)) for number, line in enumerate(raw, 1)]
    rules = {line.number: line.text for line in lines if is_rule(line.text) and "-->" not in line.text}
    lines = [Line(line.number, "") if line.number in rules else line for line in lines]
    hidden: list[str] = []
    if marked := [text for _, text, *_ in lines if BLOCK_MARK.match(text) or INLINE_MARK.search(text)]:
        from fightlog.readers.rosters.blocks.markdown import without_markdown

        _check_size("\n".join(marked), source)
        lines, hidden = without_markdown(lines, raw)
    rows = _with_cells(lines, {number for number, rule in rules.items() if "|" in rule})
    return Note([_tidied(line) for line in rows], properties, hidden)


def _check_size(marked: str, source: str) -> None:
    most = limits.MARKDOWN_MARKS
    if len(marked) > limits.MARKDOWN_CHARACTERS or _MARK.subn("", marked, count=most + 1)[1] > most:
        raise Refusal(
            f"{source} is past the limit of {most:,} Markdown marks, or of {limits.MARKDOWN_CHARACTERS:,} "
            "characters in the lines that have them. Split it."
        )


def _with_cells(lines: list[Line], table_rules: set[int]) -> Iterator[Line]:
    """A row begins with a pipe, or else has one and stands by a table's rule or under another such row."""
    is_in_table = False
    for line in lines:
        is_by_rule = line.number - 1 in table_rules or line.number + 1 in table_rules
        is_in_table = "|" in line.text and not line.text.startswith("|") and (is_in_table or is_by_rule)
        if (is_in_table or line.text.startswith("|")) and not is_rule(line.text):
            cells = tuple(map(_cell, line.text.removeprefix("|").removesuffix("|").split("|")))
            yield line._replace(text=" ".join(cells), is_item=True, cells=cells)
        elif BREAK in line.text:
            yield from (line._replace(text=part) for part in line.text.split(BREAK))
        else:
            yield line


def _cell(text: str) -> str:
    """The lines of a cell are the items of a list, or else one that wraps."""
    parts = (_plain(part).strip("•, ") for part in text.split(BREAK))
    return ", ".join(filter(None, parts)).replace(":,", ":")


def _plain(text: str) -> str:
    """Without what Markdown would not accept, such as the bold of **Skills:**Dodge."""
    return clean_line(text.replace(LITERAL_PIPE, "|").replace("**", "").removesuffix("\\"))


def _tidied(line: Line) -> Line:
    text = "" if is_rule(line.text) else _plain(line.text)
    if len(text) < 200 and (ruled := _RULED_TITLE.fullmatch(text)):
        return line._replace(text=ruled[1], level=line.level or RULED_LEVEL)
    if text.startswith(("•", "·", "▪")):
        return line._replace(text=text[1:].strip(), is_item=True)
    return line._replace(text=text)
