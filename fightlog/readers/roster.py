"""Read a roster, telling its format from its content."""

from collections.abc import Collection

from events.errors import Refusal
from events.text import printable
from fightlog.readers import documents, foundry, roster_sheet, statblock
from fightlog.readers.delimited import read_delimited
from fightlog.readers.files import check_size
from fightlog.readers.gear import WEAPONS
from fightlog.readers.recruits import Recruit, Roster
from fightlog.readers.roster_document import read_document
from fightlog.readers.text import decode
from fightlog.readers.values import unfenced
from fightlog.readers.workbook import is_workbook, read_workbook

__all__ = ["Recruit", "Roster", "read_roster"]


def read_roster(data: bytes, source: str, weapons: Collection[str] = WEAPONS) -> Roster:
    """`source` names the file in messages, and `weapons` are those that the fight knows."""
    source = printable(source)
    check_size(data, source)
    if is_workbook(data, source):
        roster = roster_sheet.read_sheets(read_workbook(data, source), source, weapons)
    else:
        roster = _read_text(unfenced(decode(data, source)), source, weapons)
    if not roster.recruits:
        raise Refusal(f"{source} has no combatants in it. Each needs a name, and Wounds or hit points.")
    return roster


def _read_text(text: str, source: str, weapons: Collection[str]) -> Roster:
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if documents.is_json(text):
        document = documents.read_json(text, source)
        if actors := foundry.actors_in(document):
            return foundry.read_actors(actors, source, weapons)
        return read_document(document, source, "JSON", weapons)
    if documents.is_toml(text):
        return read_document(documents.read_toml(text, source), source, "TOML", weapons)
    if statblock.is_stat_block(text):
        return statblock.read_stat_blocks(text, source, weapons)
    return roster_sheet.read_sheets([read_delimited(text, source, roster_sheet.is_header)], source, weapons)
