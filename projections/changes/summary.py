"""A long answer in short: what flipped, the conflicts by cause, and who ends differently."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from events.text import a_few, counted, entries_named
from projections.changes.report import Changes
from projections.passages import SET_ASIDE

MOST_LINES = 20  # of changes that are told in full
_MOST_LETTERS = 2_000
_MOST_SHOWN = 4  # of each kind
_LONGEST = 160  # line of a summary


class Preview(Struct, frozen=True):
    """What a correction would do, in the order that the table wants to hear it."""

    flips: list[str]  # rolls that come out another way, and who falls or does not
    warnings: list[str]
    endings: list[str]  # who ends differently
    rest: list[str]
    sample: str = ""  # which dice are only samples, and what hangs on them
    headlines: list[str] = []  # how much goes, and who wins instead


def preview(changes: Changes) -> Preview:
    rest = changes.by_entry(*(each for each in changes.outcomes if not each.flips), *changes.figures)
    return Preview(
        changes.by_entry(*(each for each in changes.outcomes if each.flips), *changes.falls),
        [line.removeprefix("! ").strip() for line in _warnings(changes)],
        [*changes.new_names(), *map(str, changes.combatants)],
        rest + changes.by_newer_rules(),
        changes.sample,
        changes.headlines(),
    )


def is_long(changes: Changes) -> bool:
    lines = changes.lines()
    return len(lines) > MOST_LINES or sum(map(len, lines)) > _MOST_LETTERS


def summary(changes: Changes) -> list[str]:
    lines = [*_first_few(changes.headlines()), *_first_few(changes.new_names())]
    lines += [*_flips(changes), *_warnings(changes)]
    if changes.combatants:
        rest = [each.subject for each in changes.combatants[_MOST_SHOWN:]]
        lines += ["Ending differently:", *(f"  {each}" for each in changes.combatants[:_MOST_SHOWN])]
        lines += [f"  And {a_few(rest)}."] if rest else []
    return [line if len(line) <= _LONGEST else f"{line[: _LONGEST - 1]}…" for line in lines]


def _first_few(lines: Sequence[str], indent: str = "") -> list[str]:
    rest = [f"And {len(lines) - _MOST_SHOWN} more."] if len(lines) > _MOST_SHOWN + 1 else lines[_MOST_SHOWN:]
    return [indent + line for line in (*lines[:_MOST_SHOWN], *rest)]


def _flips(changes: Changes) -> Iterator[str]:
    if changed := len(changes.outcomes) + len(changes.figures):
        yield f"{counted(changed, 'entry comes', 'entries come')} out differently."
    flips = {
        "Rolls that flip": [each for each in changes.outcomes if each.flips],
        "Falls": list(changes.falls),
    }
    for title, some in flips.items():
        if some:
            yield f"{title}:"
            yield from _first_few(changes.by_entry(*some), "  ")
    if changes.by_rules:
        named = entries_named(each.entry for each in changes.by_rules)
        yield f"By newer rules, not this correction: {named}."


def _warnings(changes: Changes) -> Iterator[str]:
    """Conflicts go together by their cause, and other warnings by their words."""
    conflicts: dict[str, list[tuple[int, str]]] = {}
    others: dict[str, list[tuple[int, str]]] = {}
    for entry, text in changes.flags:
        if text.startswith(SET_ASIDE):
            reason = text.removeprefix(SET_ASIDE).strip()
            conflicts.setdefault(changes.causes.get(entry, reason), []).append((entry, reason))
        else:
            others.setdefault(" ".join(re.findall(r"\b[a-z]+\b", text.partition("(")[0])), []).append(
                (entry, text)
            )
    if conflicts:
        count = sum(map(len, conflicts.values()))
        yield f"! {counted(count, 'entry is set aside as a conflict', 'entries are set aside as conflicts')}:"
        yield from _first_few(_by_kind(conflicts), "  ")
    yield from _first_few(_by_kind(others), "! ")


def _by_kind(kinds: dict[str, list[tuple[int, str]]]) -> list[str]:
    """The earliest first, since it may be the cause of the rest. Each is in the words of its first."""
    lines = []
    for alike in kinds.values():
        texts, named = {text for _, text in alike}, entries_named([entry for entry, _ in alike])
        differs = len(texts) > 1 and len(dict(alike)) > 1
        lines.append(f"{named.capitalize()}{', such as' if differs else ''}: {alike[0][1]}")
    return lines
