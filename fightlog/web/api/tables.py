"""The GM's own tables: loading some, and looking at one."""

from msgspec import Struct

from events.errors import Refusal
from events.setup.equipment import AttackTable, CriticalTable, TableLoaded
from fightlog.fight import Fight


class TableShown(Struct):
    source: str
    taken_for: str
    summary: str
    notes: list[str]
    excerpt: list[list[str]]


class TablesShown(Struct):
    text: str
    tables: list[TableShown]
    ignored: list[str]


class TableInFull(Struct):
    summary: str
    rows: list[list[str]]  # under a row of headings


def in_full(fight: Fight, kind: str = "attack", name: str = "") -> TableInFull:
    return TableInFull(*fight.setup().table(kind, name))


def load(
    fight: Fight,
    source: str | list[str],
    data: bytes | list[bytes],
    weapon: str = "",
    critical: str = "",
    sheet: str = "",
    encoding: str = "",
    seen: int | None = None,  # without it, only a preview
) -> TablesShown:
    names, contents = (
        [source] if isinstance(source, str) else source,
        data if isinstance(data, list) else [data],
    )
    if not names or len(names) != len(contents):
        raise Refusal("Choose a file or a folder.")
    loaded = fight.setup().load_tables(
        list(zip(contents, names, strict=True)),
        weapon=weapon,
        critical=critical,
        sheet=sheet,
        encoding=encoding,
        dry_run=seen is None,
        seen=seen,
    )
    tables = [
        TableShown(one.source, _taken_for(event.table), one.summary, one.notes, one.excerpt)
        for one in loaded.tables
        for event in one.reply.events
        if isinstance(event, TableLoaded)
    ]
    said = " ".join(line for one in loaded.tables for line in one.reply.lines)
    return TablesShown(f"{len(tables)} tables are loaded." if tables[3:] else said, tables, loaded.notes)


def _taken_for(table: AttackTable | CriticalTable) -> str:
    return f"{table.weapon}'s attacks" if isinstance(table, AttackTable) else f"{table.critical} criticals"
