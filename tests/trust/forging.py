"""Reading a fight's stored rows, and making a fight of rows that were changed, as docs/format.md has it."""

import json
import sqlite3
from contextlib import closing
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from fightlog import Fight


def stored(fight):
    """The header and then each entry, so that entry N is at index N."""
    opening, *lines = map(json.loads, fight.export("jsonl"))
    return [opening["header"], *(line["entry"] for line in lines)]


@cache
def _todays_opening():
    with Fight.in_memory() as fight:
        return json.loads(next(iter(fight.export("jsonl"))))


def sealed(bodies):
    """An export of these rows, with sound hashes whatever they hold."""
    digest, lines = sha256(bodies[0]).digest(), []
    for body in bodies[1:]:
        digest = sha256(digest + body).digest()
        lines.append(b'{"hash":"%s","entry":%s}' % (digest.hex().encode(), body))
    opening = {"entries": len(lines), "head": digest.hex(), "header": msgspec.Raw(bodies[0])}
    return [msgspec.json.encode(_todays_opening() | opening), *lines]


def import_rows(cli, rows):
    """Imports them as `forged.fight`, and gives the program's status, output and errors."""
    Path("forged.jsonl").write_bytes(b"\n".join(sealed([msgspec.json.encode(row) for row in rows])) + b"\n")
    return cli("import", "forged.fight", "forged.jsonl")


def forged(cli, rows):
    """The open fight that these rows make."""
    status, _, errors = import_rows(cli, rows)
    assert status == 0, errors
    return Fight.open("forged.fight")


def tamper(path, *statements):
    """Each is SQL and its values. The triggers are put back afterwards."""
    with closing(sqlite3.connect(path)) as database, database:
        triggers = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for name, _ in triggers:
            database.execute(f"DROP TRIGGER {name}")
        found = [database.execute(*statement).fetchall() for statement in statements][-1]
        for _, statement in triggers:
            database.execute(statement)
        return found
