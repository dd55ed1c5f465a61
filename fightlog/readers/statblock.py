"""WFRP stat blocks, as they come out of a PDF: a name, a row of headings, a row of figures, and lists."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.profile import Profile, recruit_from
from fightlog.readers.recruits import Roster, check_count, numbered_apart
from fightlog.readers.statlists import LIST_START, is_unfinished, read_lists
from fightlog.readers.values import folded, listed, tidy, whole

_HEADINGS = {name: name for name in "m ws bs s t i ag dex int wp fel w".split()} | {"agi": "ag"}  # noqa: SIM905
_BETWEEN = re.compile(r"[\s|,;]+")
_FIGURE = re.compile(r"-+|[0-9]{1,4}[*%†]{0,2}")
_STATUS = re.compile(r"\s?\((?:brass|silver|gold) \d+\)$", re.IGNORECASE)
_SCORES = ("ws", "bs", "s", "t", "ag", "int")


class _Headings(NamedTuple):
    start: int  # line indexes
    end: int
    names: list[str]


def is_stat_block(text: str) -> bool:
    lines = text.split("\n", limits.STAT_BLOCK_LINES)[: limits.STAT_BLOCK_LINES]
    return next(_headings(lines), None) is not None


def read_stat_blocks(text: str, source: str, weapons: Collection[str]) -> Roster:
    if text.count("\n") > limits.STAT_BLOCK_LINES:
        raise Refusal(f"{source} is past the limit of {limits.STAT_BLOCK_LINES:,} lines. Split it.")
    lines = [tidy(line).replace("**", "") for line in text.split("\n")]
    blocks = list(_headings(lines))
    check_count(len(blocks), source)
    figures = [_figures(lines, block, source) for block in blocks]
    ends = [end for _, end in figures]
    names = [
        _name_line(lines, after, block.start, source)
        for after, block in zip([0, *ends], blocks, strict=False)
    ]
    ignored = [line for line in lines[: names[0]] if line]
    recruits = []
    for block, (scores, end), name, stop in zip(
        blocks, figures, names, [*names[1:], len(lines)], strict=True
    ):
        where = f"{source}, line {name + 1}"
        profile = _profile(lines[name], scores)
        ignored += filter(None, lines[name + 1 : block.start])
        ignored += read_lists(lines[end:stop], profile, where, weapons)
        recruits.append(recruit_from(profile, where))
    notes = (f"ignored the lines {listed(ignored, 5)}",) if ignored else ()
    return Roster(source, "WFRP stat blocks", numbered_apart(recruits), notes)


def _words(line: str) -> list[str]:
    return [word for word in _BETWEEN.split(folded(line[:400])) if word]


def _headings(lines: list[str]) -> Iterator[_Headings]:
    """Runs of characteristic names. Some PDFs give up a table one cell to a line."""
    start, names = 0, list[str]()
    for at, line in enumerate([*lines, "end"]):
        words = _words(line) if line else []
        if all(word in _HEADINGS for word in words):
            start = start if names else at
            names += [_HEADINGS[word] for word in words]
            continue
        if "ws" in names and len(names) >= 5:
            yield _Headings(start, at, names)
        names = []


def _figures(lines: list[str], block: _Headings, source: str) -> tuple[dict[str, int | None], int]:
    """Each characteristic, None for a dash, and the index of the line after them."""
    words: list[str] = []
    at = block.end
    while at < len(lines) and len(words) < len(block.names):
        more = [] if "---" in lines[at] else _words(lines[at])
        if odd := next((word for word in more if not _FIGURE.fullmatch(word)), None):
            if _FIGURE.fullmatch(more[0]):
                raise Refusal(
                    f"{source}, line {at + 1}: {quote_input(odd)} is not a figure. Write a number or a dash."
                )
            break
        words += more
        at += 1
    if len(words) != len(block.names) or len(set(block.names)) < len(words):
        raise Refusal(
            f"{source}, line {block.end + 1}: there are {len(words)} figures for {len(set(block.names))} "
            "characteristics. Give one for each, with a dash for none."
        )
    return {name: whole(word.rstrip("*%†")) for name, word in zip(block.names, words, strict=True)}, at


def _name_line(lines: list[str], after: int, before: int, source: str) -> int:
    """The last line above the headings, or the title of the description that stands there."""
    filled = [at for at in range(after, before) if lines[at]]
    if filled and lines[filled[-1]].endswith((".", "!", "?")) and len(lines[filled[-1]].split()) > 3:
        titles = [at for at in filled[:-1] if (at == after or not lines[at - 1]) and _is_title(lines[at])]
        filled = titles[-1:] or filled
    wrapped = len(filled) > 1 and filled[-2] == filled[-1] - 1 and is_unfinished(lines[filled[-2]])
    if not filled or LIST_START.match(lines[filled[-1]]) or wrapped:
        raise Refusal(
            f"{source}, line {before + 1}: this stat block has no name. Write one on the line above it."
        )
    return filled[-1]


def _is_title(line: str) -> bool:
    return len(line) <= limits.NAME_LETTERS and not line.endswith((".", ",")) and not LIST_START.match(line)


def _profile(title: str, scores: dict[str, int | None]) -> Profile:
    profile = Profile(_STATUS.sub("", title.lstrip("# ")).rstrip(":"), wounds=scores.get("w"))
    profile.characteristics = {name: scores[name] or 0 for name in _SCORES if name in scores}
    if dashes := [name.upper() for name in profile.characteristics if scores[name] is None]:
        profile.notes.append(f"a dash counts as 0: {', '.join(dashes)}")
    return profile
