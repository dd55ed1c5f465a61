"""Logs whose hashes are sound, but whose entries are not."""

import re
from pathlib import Path

import pytest

from tests.support import duel
from tests.trust.forging import forged, import_rows, stored


def changed(line, path, value):
    """The rows of a fight that ends with this line, entry 7, with one value in that entry replaced."""
    rows = stored(duel("damage Bob 1; damage Bob 2", line))
    holder = rows[7]
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return rows


@pytest.mark.parametrize(
    ("line", "path", "value"),
    [
        ("damage Bob 4", ["last_history"], 7),
        ("damage Bob 4", ["last_history"], 5),
        ("damage Bob 4", ["events", 0, "name"], "Nobody"),
        ("undo", ["events", 0, "to"], 7),
        ("undo", ["events", 0, "to"], -1),
        ("undo", ["events", 0, "tip"], 7),
        ("undo", ["events"], []),
        ("rewind 5", ["events", 0, "to"], 7),
        ("rewind 5", ["events", 0, "to"], -1),
        ("rewind 5", ["command"], {"verb": "undo"}),
        ("drop 5", ["command", "entry"], 7),
        ("drop 5", ["revisions", 0, "number"], 8),
        ("drop 5", ["revisions", 0, "number"], 0),
        ("fix 5 damage Bob 4", ["revisions", 0, "events", 0, "name"], "Nobody"),
        ("insert 5 damage Bob 4", ["revisions"], []),
    ],
)
def test_an_entry_that_refers_to_what_is_not_there_is_named_and_not_imported(cli, line, path, value):
    status, _, errors = import_rows(cli, changed(line, path, value))
    assert (status, Path("forged.fight").exists()) == (1, False)
    assert re.search(r"entry [57]\b" if "revisions" in path else r"entry 7\b", errors)


@pytest.mark.parametrize(
    ("line", "path", "value"),
    [
        ("check 0", ["dice", 0, "faces"], [1]),
        ("check 0", ["draws"], 9),
        ("damage Bob 4", ["command", "name"], "Nobody"),
        ("undo", ["events", 0, "to"], 4),
        ("rewind 5", ["events", 0, "to"], 4),
        ("fix 5 damage Bob 4", ["revisions", 0, "events", 0, "hp"], 200),
    ],
)
def test_an_entry_that_its_command_would_not_have_made_fails_the_audit(cli, line, path, value):
    with forged(cli, changed(line, path, value)) as fight:
        report = fight.audit()
    assert (report.ok, report.first_bad, report.entries) == (False, 7, 6)
