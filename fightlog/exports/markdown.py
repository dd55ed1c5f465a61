"""The fight round by round in Markdown, for a campaign wiki."""

import html
import re
from collections.abc import Callable, Iterable, Iterator

from fightlog.language.writer import write
from projections.board.labels import COLUMNS, Board, cells, folded_away, heading, on_show
from projections.passages import Audience, Moment


def _escaped(text: str) -> str:
    """Escape whatever a Markdown dialect could take for markup, a link or HTML."""
    escaped = re.sub(r"[\\`*_\[\]|~#$]|:(?=//)", r"\\\g<0>", " ".join(text.split()))
    return html.escape(escaped, quote=False)


def write_markdown(
    title: str,
    board: Board | None,
    moments: Iterable[Moment],
    audience: Audience,
    command_of: Callable[[int], str],
) -> Iterator[str]:
    """Without a `board`, it ends on that of the last moment."""
    yield f"# {_escaped(title)}\n"
    chapter = ""
    moment, cited = None, set()
    for moment in moments:
        passage = audience.passage(moment)
        if not (passage.lines or passage.notes):
            continue
        if passage.chapter != chapter:
            chapter = passage.chapter
            yield f"\n## {chapter}\n\n"
        cited.add(audience.corrected_by(moment.step))
        set_aside = [write(moment.step.command)[:200]] if moment.step.dropped or moment.step.conflict else []
        notes = (f"*{_escaped(note)}*" for note in passage.notes)
        text = " ".join([*map(_escaped, passage.lines or set_aside), *notes])
        yield f"- **{audience.numbered(passage.entry)}** {text}\n"
    if corrections := sorted(cited - {0}):
        yield "\n## Corrections\n\n"
        yield from (f"- Entry {number}: {_escaped(command_of(number))}\n" for number in corrections)
    if board:
        yield from _board("As things stand", board)
    elif moment:
        yield from _board(
            "At the end" if not moment.state.round else "As things stand", audience.board(moment)
        )


def _board(title: str, board: Board) -> Iterator[str]:
    if not board.combatants:
        return
    yield f"\n## {title}\n\n{_escaped(heading(board))}\n\n"
    rows = [map(_escaped, cells(who)) for who in on_show(board)]
    for row in (COLUMNS, ["---"] * len(COLUMNS), *rows):
        yield f"| {' | '.join(row)} |\n"
    if folded := folded_away(board):
        yield f"\n{folded}\n"
