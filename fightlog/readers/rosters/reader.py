"""Read a roster, telling its format from its content."""

from collections.abc import Collection

from core.basics.conversion import WOUND_HP
from core.basics.weapons import BUILT_IN
from events.errors import Refusal
from events.text import printable
from fightlog.readers.formats import documents
from fightlog.readers.formats.delimited import read_delimited, tops
from fightlog.readers.formats.files import check_size
from fightlog.readers.formats.text import decode
from fightlog.readers.formats.values import strip_code_fences
from fightlog.readers.formats.workbook import is_workbook, read_workbook
from fightlog.readers.rosters.blocks.reader import read_stat_blocks
from fightlog.readers.rosters.blocks.scores import WEAPON_SKILL
from fightlog.readers.rosters.foundry import reader as foundry
from fightlog.readers.rosters.model import Reading, Roster, pack_refusal
from fightlog.readers.rosters.sheets import spreadsheet
from fightlog.readers.rosters.sheets.document import read_document


def read_roster(
    data: bytes, source: str, weapons: Collection[str] = BUILT_IN, wound_hp: int = int(WOUND_HP.default)
) -> Roster:
    """`source` names the file in messages. The weapons, and the hit points for a Wound, are the fight's."""
    source = printable(source)
    check_size(data, source)
    if foundry.is_pack(data, source):
        raise pack_refusal(source)
    reading = Reading(source, weapons, wound_hp)
    if is_workbook(data, source):
        roster = spreadsheet.read_sheets(read_workbook(data, source), reading)
    else:
        roster = _read_text(strip_code_fences(decode(data, source)), reading)
    if not roster.combatants:
        raise Refusal(f"{source} has no combatants in it. Each needs a name, and Wounds or hit points.")
    return roster


def _read_text(text: str, reading: Reading) -> Roster:
    source = reading.source
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if documents.is_json(text):
        document = documents.read_json(text, source)
        return foundry.read_actors(document, reading) or read_document(document, "JSON", reading)
    if documents.is_toml(text):
        return read_document(documents.read_toml(text, source), "TOML", reading)
    may_be_blocks = WEAPON_SKILL.search(text) and not any(map(spreadsheet.is_sheet, tops(text).values()))
    if may_be_blocks and (roster := read_stat_blocks(text, reading)):
        return roster
    return spreadsheet.read_sheets([read_delimited(text, source, spreadsheet.is_header)], reading)
