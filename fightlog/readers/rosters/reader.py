"""Read a roster, telling its format from its content."""

from collections.abc import Collection

from core.basics.conversion import WOUND_HP
from core.basics.weapons import BUILT_IN
from events.errors import Refusal
from events.text import printable
from fightlog.readers.formats import documents
from fightlog.readers.formats.delimited import read_delimited
from fightlog.readers.formats.files import check_size
from fightlog.readers.formats.text import decode
from fightlog.readers.formats.values import strip_code_fences
from fightlog.readers.formats.workbook import is_workbook, read_workbook
from fightlog.readers.rosters.blocks import reader as stat_blocks
from fightlog.readers.rosters.foundry import reader as foundry
from fightlog.readers.rosters.model import Roster, pack_refusal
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
    if is_workbook(data, source):
        roster = spreadsheet.read_sheets(read_workbook(data, source), source, weapons, wound_hp)
    else:
        roster = _read_text(strip_code_fences(decode(data, source)), source, weapons, wound_hp)
    if not roster.combatants:
        raise Refusal(f"{source} has no combatants in it. Each needs a name, and Wounds or hit points.")
    return roster


def _read_text(text: str, source: str, weapons: Collection[str], wound_hp: int) -> Roster:
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if documents.is_json(text):
        document = documents.read_json(text, source)
        if actors := foundry.actors_in(document):
            return foundry.read_actors(actors, source, weapons, wound_hp)
        return read_document(document, source, "JSON", weapons, wound_hp)
    if documents.is_toml(text):
        return read_document(documents.read_toml(text, source), source, "TOML", weapons, wound_hp)
    if stat_blocks.is_stat_block(text):
        return stat_blocks.read_stat_blocks(text, source, weapons)
    return spreadsheet.read_sheets(
        [read_delimited(text, source, spreadsheet.is_header)], source, weapons, wound_hp
    )
