"""A paste or a note as plain lines and table rows."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import yaml

from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, is_rule
from fightlog.readers.rosters.blocks.line import BLOCK_MARK, BREAK, INLINE_MARK, LITERAL_PIPE, Line

_MARK = re.compile(rf"{INLINE_MARK.pattern}|>|[-+.)#] ")
_RULED_TITLE = re.compile(r"[-=_\u2500-\u257f]++ ?([^\W\d_].*?) ?(?<![-=_\u2500-\u257f])[-=_\u2500-\u257f]++")
# Each line must look like YAML, since a paste may have its stat blocks between rules of dashes.
_FRONT_MATTER = re.compile(
    r"\s*+---[ ]*\n(\n*+(?:[\w\"'][^:\n]*+:.*\n(?:(?:[ \t#-](?!--).*)?\n)*+)++)(?:---|\.\.\.)[ ]*$",
    re.MULTILINE,
)
_WIKI_LINK = re.compile(r"\[\[(?:.*[|/#])?(.*)\]\]")
RULED_LEVEL = 7  # of a heading such as ---SKILLS---, below all of Markdown's own


class Note(NamedTuple):
    lines: list[Line]
    properties: dict[str, str]  # the front matter's
    hidden: list[str]  # what is struck out, or in a comment or a footnote


def read_note(text: str, source: str) -> Note:
    front = _FRONT_MATTER.match(text)
    raw = ("\n" * front[0].count("\n") + text[front.end() :] if front else text).split("\n")
    lines = [Line(number, clean_line(line)) for number, line in enumerate(raw, 1)]
    rules = {line.number: line.text for line in lines if is_rule(line.text) and "-->" not in line.text}
    lines = [Line(line.number, "") if line.number in rules else line for line in lines]
    hidden: list[str] = []
    if marked := [text for _, text, *_ in lines if BLOCK_MARK.match(text) or INLINE_MARK.search(text)]:
        from fightlog.readers.rosters.blocks.markdown import without_markdown

        marks = _MARK.subn("", "\n".join(marked), count=limits.MARKDOWN_MARKS + 1)[1]
        limits.check(source, marks, limits.MARKDOWN_MARKS, "Markdown marks")
        limits.check(source, sum(map(len, marked)), limits.MARKDOWN_CHARACTERS, "characters of Markdown")
        lines, hidden = without_markdown(lines, raw)
    rows = _with_cells(lines, {number for number, rule in rules.items() if "|" in rule})
    return Note([_tidied(line) for line in rows], _properties(front[1]) if front else {}, hidden)


def _properties(front_matter: str) -> dict[str, str]:
    """Each with its value, if that is text. Where it is no YAML, its lines are only listed."""
    with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):  # the last two for a bad escape
        is_short = len(front_matter) <= limits.FRONT_MATTER_CHARACTERS
        # Nodes, so that a name such as No stays a word.
        if isinstance(root := is_short and yaml.compose(front_matter, yaml.SafeLoader), yaml.MappingNode):
            return {_scalar(key): _scalar(value) for key, value in root.value}
    return dict.fromkeys(filter(None, map(clean_line, front_matter.split("\n"))), "")


def _scalar(node: yaml.Node) -> str:
    text = node.value if isinstance(node, yaml.ScalarNode) and not node.tag.endswith(":null") else ""
    link = _WIKI_LINK.fullmatch(text) if len(text) < 400 else None
    return clean_line(link[1] if link else text)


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
