"""Loading the GM's own tables: one under a given name, or many, each named for its file or sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from core import critical_tables
from core.basics.weapons import weapons
from core.engine.state import State
from core.rules.attack.criticals import table_for
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, AttackTable, CriticalTable, DefineWeapon, LoadTable
from events.text import encodable, listed, printable, quote_input, slug
from fightlog.commands.pipeline import apply
from fightlog.commands.transactions import require_seen, transaction
from fightlog.readers import limits
from fightlog.readers.formats.files import check_total_size
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters.model import check_label
from fightlog.readers.tables import reader
from fightlog.readers.tables.attack import TYPES
from fightlog.readers.tables.critical import split_severity
from fightlog.results import TableReport, TablesLoaded
from fightlog.setup.excerpts import excerpt, summary
from replay.timeline.timeline import Timeline

# What a file's name may say besides the name of its weapon or type of critical.
_GENERAL_WORDS = re.compile(r"\b(?:attacks?|crits?|criticals?|tables?)\b")


class _Found(NamedTuple):
    table: AttackTable | CriticalTable
    file: str
    place: str  # the file, and the sheet if it has several
    notes: tuple[str, ...]


def load(
    timeline: Timeline,
    files: Sequence[tuple[bytes, str]],
    *,
    weapon: str,
    critical: str,
    sheet: str,
    encoding: str,
    dry_run: bool,
    seen: int | None,
) -> TablesLoaded:
    files = [(data, encodable(source)) for data, source in files]  # their names are stored
    weapon, critical = (encodable(name).lower() for name in (weapon, critical))
    check_total_size([data for data, _ in files if files[1:]])
    notes: list[str] = []
    if weapon or critical:
        found = _named(files, weapon, critical, sheet, encoding)
    else:
        found = _all(timeline.head().state, files, sheet, encoding, notes)
    with transaction(timeline, dry_run=dry_run):
        head = timeline.head()
        require_seen(timeline, seen)
        as_read = _joined(found)
        found = [_completed(head.state, each) for each in as_read]
        new = {} if weapon else {each.name: each for each in _missing_weapons(head.state, found)}
        commands = [*new.values(), *(LoadTable(each.table, PurePath(each.file).name) for each in found)]
        replies = apply(timeline, commands, tied=True)[len(new) :]
        state = timeline.head().state
    reports = [
        TableReport(
            replace(reply, written=not dry_run),
            printable(each.place),
            summary(own.table),
            excerpt(own.table),
            [*_of_its_use(state, each.table, new), *each.notes],
        )
        for reply, own, each in zip(replies, as_read, found, strict=True)
    ]
    return TablesLoaded(reports, notes)


def _named(
    files: Sequence[tuple[bytes, str]], weapon: str, critical: str, sheet: str, encoding: str
) -> list[_Found]:
    """Several files may share a name only if each has some of a critical table's severities."""
    refusal = Refusal("A name is for one table. Give no name, and each is named for its file or sheet.")
    if not 0 < len(files) <= (1 if weapon else len(SEVERITIES)) or (weapon and critical):
        raise refusal
    found = []
    for data, source in files:
        kind = reader.ATTACK if weapon else reader.CRITICAL
        table, notes = reader.read_table(kind, data, source, weapon or critical, sheet, encoding)
        if files[1:] and not _is_a_part(table):
            raise refusal
        found.append(_Found(table, source, source, notes))
    return found


def _all(
    state: State, files: Sequence[tuple[bytes, str]], sheet: str, encoding: str, notes: list[str]
) -> list[_Found]:
    found, empty = list[_Found](), list[str]()
    known = {keyword(name): name for name in weapons(state)}
    for data, source in files:
        sheets = list(reader.read_every_table(data, source, sheet, encoding))
        empty += [grid.sheet or source for grid, loaded in sheets if not loaded] if sheets else [source]
        notes += [str(loaded) for _, loaded in sheets if isinstance(loaded, Refusal)]
        tables = [(grid, loaded) for grid, loaded in sheets if isinstance(loaded, reader.LoadedTable)]
        for grid, (table, own_notes) in tables:
            by_sheet = len(tables) > 1 or sheet or keyword(grid.sheet) in (*known, *critical_tables.BUILT_IN)
            name = _name(table, grid.sheet if by_sheet else "", PurePath(source).stem, grid.source)
            if isinstance(table, AttackTable):
                name = known.setdefault(keyword(name), name)
            named = replace(table, **{"weapon" if isinstance(table, AttackTable) else "critical": name})
            found.append(_Found(named, source, grid.source, own_notes))
            if len(found) > limits.TABLES:
                raise Refusal(
                    f"That is past the limit of {limits.TABLES} tables at once. Load them in parts."
                )
    if not found:
        sources = quoted_list(source for _, source in files)
        raise Refusal(notes[0] if notes else f"No table was found in {sources}. {reader.LAYOUTS}")
    notes += [f"No table was found in {quoted_list(empty, 50)}."] if empty else []
    return found


def _name(table: AttackTable | CriticalTable, sheet: str, stem: str, place: str) -> str:
    if _is_a_part(table):
        sheet, stem = (split_severity(each)[0] for each in (sheet, stem))
    name = slug(_GENERAL_WORDS.sub("", slug(sheet) or slug(stem)))
    if not name or re.fullmatch(r"standard-input|sheet-?[0-9]*|rows", name):
        raise Refusal(
            f"{place} does not say what its table is for. Rename it, or name its weapon or critical."
        )
    name = TYPES.get(name, name) if isinstance(table, CriticalTable) else name
    return check_label(name, f"{place}: the name")


def _severities(table: AttackTable | CriticalTable) -> set[str]:
    return {row.severity for row in table.rows} if isinstance(table, CriticalTable) else set(SEVERITIES)


def _is_a_part(table: AttackTable | CriticalTable) -> bool:
    return len(_severities(table)) < len(SEVERITIES)


def _joined(found: Sequence[_Found]) -> list[_Found]:
    """One for each name, with the files for a critical table's severities put together."""
    joined: dict[tuple[type, str], _Found] = {}
    for each in found:
        table = each.table
        name = table.weapon if isinstance(table, AttackTable) else table.critical
        first = joined.setdefault((type(table), name), each)
        if first is not each:
            if _severities(first.table) & _severities(table):
                raise Refusal(f"{first.place} and {each.place} are both for {quote_input(name)}. Keep one.")
            places = ", ".join(dict.fromkeys((first.place, each.place)))
            notes = tuple(dict.fromkeys(first.notes + each.notes))
            joined[type(table), name] = _Found(_with_rows_of(first.table, table), first.file, places, notes)
    return list(joined.values())


def _with_rows_of(table: AttackTable | CriticalTable, other: AttackTable | CriticalTable) -> CriticalTable:
    """At the severities that it lacks."""
    assert isinstance(table, CriticalTable)
    assert isinstance(other, CriticalTable)
    given = _severities(table)
    rows = (*table.rows, *(row for row in other.rows if row.severity not in given))
    return replace(table, rows=tuple(sorted(rows, key=lambda row: row.severity)))


def _completed(state: State, found: _Found) -> _Found:
    """A table that lacks some severities keeps them from the one that it replaces."""
    table = found.table
    if isinstance(table, AttackTable) or not _is_a_part(table):
        return found
    lacking = listed(each for each in SEVERITIES if each not in _severities(table))
    if not (in_force := table_for(state, table.critical)):
        raise Refusal(
            f"{found.place} gives only part of the {table.critical} criticals. "
            f"The files for {lacking} are wanted too: load them all together."
        )
    note = f"no file gives {lacking}, where the {table.critical} table stays as it was"
    return found._replace(table=_with_rows_of(table, in_force), notes=(*found.notes, note))


def _missing_weapons(state: State, found: Sequence[_Found]) -> Iterator[DefineWeapon]:
    """Each takes the type of critical that its table gives most often."""
    for table, *_ in found:
        if isinstance(table, AttackTable) and table.weapon not in weapons(state):
            types = Counter(cell.critical for row in table.rows for cell in row.cells if cell.critical)
            yield DefineWeapon(table.weapon, critical=max(types, key=types.__getitem__, default=None))


def _of_its_use(
    state: State, table: AttackTable | CriticalTable, new: dict[str, DefineWeapon]
) -> Iterator[str]:
    if isinstance(table, CriticalTable):
        used = {
            cell.critical for each in state.attack_tables.values() for row in each.rows for cell in row.cells
        }
        if table.critical not in used | {each.critical for each in weapons(state).values()}:
            yield f"no weapon rolls on it yet: set a weapon's critical to {table.critical}"
    elif table.weapon in new:
        yield (
            f"{table.weapon} is a new weapon, taken for one-handed and melee, with "
            f"{weapons(state)[table.weapon].critical} criticals; change the weapon if it is not"
        )
