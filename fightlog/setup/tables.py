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
from events.errors import Refusal
from events.setup.equipment import AttackTable, CriticalTable, DefineWeapon, LoadTable
from events.text import encodable, printable, quote_input, slug
from fightlog.commands.pipeline import apply
from fightlog.commands.transactions import require_seen, transaction
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters.model import check_label
from fightlog.readers.tables import reader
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
    ignored: list[str] = []
    if weapon or critical:
        found = [_the_one(files, weapon, critical, sheet, encoding)]
    else:
        found = _all(timeline.head().state, files, sheet, encoding, ignored)
    with transaction(timeline, dry_run=dry_run):
        head = timeline.head()
        require_seen(timeline, seen)
        new = {} if weapon else {each.name: each for each in _missing_weapons(head.state, found)}
        commands = [*new.values(), *(LoadTable(each.table, PurePath(each.file).name) for each in found)]
        replies = apply(timeline, commands, tied=True)[len(new) :]
        state = timeline.head().state
    reports = [
        TableReport(
            replace(reply, written=not dry_run),
            printable(each.place),
            summary(each.table),
            excerpt(each.table),
            [*_of_its_use(state, each.table, new), *each.notes],
        )
        for reply, each in zip(replies, found, strict=True)
    ]
    return TablesLoaded(reports, [f"No table was found in {quoted_list(ignored, 50)}."] if ignored else [])


def _the_one(
    files: Sequence[tuple[bytes, str]], weapon: str, critical: str, sheet: str, encoding: str
) -> _Found:
    if len(files) != 1 or (weapon and critical):
        raise Refusal("A name is for one table. Give no name, and each is named for its file or sheet.")
    ((data, source),) = files
    kind = reader.ATTACK if weapon else reader.CRITICAL
    table, notes = reader.read_table(kind, data, source, weapon or critical, sheet, encoding)
    return _Found(table, source, source, notes)


def _all(
    state: State, files: Sequence[tuple[bytes, str]], sheet: str, encoding: str, ignored: list[str]
) -> list[_Found]:
    found: dict[tuple[type, str], _Found] = {}
    known = {keyword(name): name for name in weapons(state)}
    for data, source in files:
        sheets = list(reader.read_every_table(data, source, sheet, encoding))
        ignored += [grid.sheet or source for grid, loaded in sheets if not loaded] if sheets else [source]
        tables = [(grid, loaded) for grid, loaded in sheets if loaded]
        for grid, (table, notes) in tables:
            by_sheet = len(tables) > 1 or sheet or keyword(grid.sheet) in (*known, *critical_tables.BUILT_IN)
            name = _name(grid.sheet if by_sheet else PurePath(source).stem, grid.source)
            if isinstance(table, AttackTable):
                name = known.setdefault(keyword(name), name)
            if other := found.get((type(table), name)):
                raise Refusal(f"{other.place} and {grid.source} are both for {quote_input(name)}. Keep one.")
            named = replace(table, **{"weapon" if isinstance(table, AttackTable) else "critical": name})
            found[type(table), name] = _Found(named, source, grid.source, notes)
            if len(found) > limits.TABLES:
                raise Refusal(
                    f"That is past the limit of {limits.TABLES} tables at once. Load them in parts."
                )
    if not found:
        raise Refusal(f"No table was found in {quoted_list(source for _, source in files)}. {reader.LAYOUTS}")
    return list(found.values())


def _name(title: str, place: str) -> str:
    name = slug(_GENERAL_WORDS.sub("", slug(title)))
    if not name or re.fullmatch(r"standard-input|sheet-?[0-9]*|rows", name):
        raise Refusal(
            f"{place} does not say what its table is for. Rename it, or give --weapon or --critical."
        )
    return check_label(name, f"{place}: the name")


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
            yield f"no weapon rolls on it yet: `weapon NAME critical={table.critical}` makes one do so"
    elif table.weapon in new:
        yield (
            f"{table.weapon} is a new weapon, taken for one-handed and melee, with "
            f"{weapons(state)[table.weapon].critical} criticals: `weapon {table.weapon} …` changes that"
        )
