"""The fight round by round in Markdown, for a campaign wiki."""

import re
from collections.abc import Iterable, Iterator

from events.entry import Step
from projections.board.labels import COLUMNS, Board, BoardRow, cells, heading, in_turn_order
from projections.passages import Audience

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def _escaped(text: str) -> str:
    """Escape whatever a Markdown dialect could take for markup, a link or HTML."""
    escaped = re.sub(r"[\\`*_\[\]|~#$]|:(?=//)", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"[&<>]", lambda found: _ENTITIES[found[0]], escaped)


def write_markdown(title: str, board: Board, steps: Iterable[Step], audience: Audience) -> Iterator[str]:
    yield f"# {_escaped(title)}\n"
    chapter = ""
    for moment in audience.moments(steps):
        passage = audience.passage(moment)
        if not (passage.lines or passage.notes):
            continue
        if passage.chapter != chapter:
            chapter = passage.chapter
            yield f"\n## {chapter}\n\n"
        notes = (f"*{_escaped(note)}*" for note in passage.notes)
        yield f"- **{passage.entry}** {' '.join([*map(_escaped, passage.lines), *notes])}\n"
    yield from _board(board)


def _board(board: Board) -> Iterator[str]:
    combatants: list[BoardRow] = list(board.combatants)
    if not combatants:
        return
    yield f"\n## As things stand\n\n{_escaped(heading(board))}\n\n"
    rows = [map(_escaped, cells(who)) for who in in_turn_order(combatants, board.order)]
    for row in (COLUMNS, ["---"] * len(COLUMNS), *rows):
        yield f"| {' | '.join(row)} |\n"
