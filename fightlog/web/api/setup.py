"""Bringing things in: rosters, the library, tables and the sample."""

from msgspec import Struct

from events.errors import Refusal
from events.text import counted, listed, number
from fightlog import bestiary
from fightlog.fight import Fight
from fightlog.readers.rosters.model import Roster
from fightlog.setup.equipment import Equipment
from fightlog.setup.rosters import RosterPreview
from fightlog.web.views import Said

_LIBRARY = "library"
_SAMPLE_FOES = ("Goblin:4", "Orc")
_SAMPLE_ENCOUNTER = "The ford"


class Candidate(Struct):
    name: str
    side: str
    count: int
    hp: str
    ob: int
    db: int
    gear: list[str]
    notes: list[str]


class RosterShown(Struct):
    notes: list[str]
    combatants: list[Candidate]
    encounters: list[str]
    saved: list[str]  # the library's encounters, if that is the source


class TableShown(Struct):
    text: str
    summary: str
    notes: list[str]
    excerpt: list[list[str]]


class TablesShown(Struct):
    text: str
    tables: list[TableShown]
    ignored: list[str]


def equipment(fight: Fight) -> Equipment:
    return fight.setup().equipment()


def _read(fight: Fight, source: str, data: bytes | None) -> Roster:
    """The source is a file's name, or the library's or a built-in roster's if there is no data."""
    if data is None and source == _LIBRARY:
        return fight.setup().library.roster(kinds=True)
    if data is None and source not in bestiary.BUILT_IN:
        raise Refusal("Paste a roster, or choose a file.")
    return fight.setup().rosters.read(bestiary.source(source) if data is None else data, source)


def preview_roster(
    fight: Fight, source: str, data: bytes | None = None, talents: bool = False
) -> RosterShown:
    roster, here = _read(fight, source, data), {who.name.casefold() for who in fight.status().combatants}
    is_a_stock = data is None and source in ("bestiary", _LIBRARY)
    previews = fight.setup().rosters.preview(roster.combatants, talents=talents)
    return RosterShown(
        [f"{roster.source}, read as {roster.kind}.", *roster.notes],
        [_candidate(each, is_a_stock, each.combatant.name.casefold() in here) for each in previews],
        [each.name for each in fight.setup().encounters()],
        fight.setup().library.contents().encounters if is_a_stock and source == _LIBRARY else [],
    )


def _candidate(preview: RosterPreview, pick_none: bool, is_here: bool) -> Candidate:
    combatant, who = preview.combatant, preview.figures
    attacks = combatant.sheet.attacks or 1
    gear = {
        who.weapon: True,
        f"{who.armour} armour": who.armour != "none",
        f"shield {who.shield}": who.shield,
        counted(attacks, "attack"): attacks > 1,
        counted(who.ammo or 0, "shot"): who.ammo is not None,
        "hidden": who.hidden,
    }
    marks = (f"{each.name} ({', '.join(each.effects)})" if each.effects else each.name for each in who.marks)
    return Candidate(
        combatant.name,
        who.side,
        0 if pick_none or is_here else combatant.count,
        combatant.hit_dice or f"{number(who.hp)}/{who.max_hp}",
        who.ob,
        who.db,
        [*filter(gear.get, gear), *(f"the spell {name}" for name in combatant.sheet.knows or ()), *marks],
        [*(["here already, so more would be numbered on"] if is_here else []), *combatant.notes],
    )


def add_from_roster(
    fight: Fight,
    source: str,
    counts: dict[str, int],
    seen: int,
    data: bytes | None = None,
    talents: bool = False,
    side: str = "",
    hidden: bool = False,
    encounter: str = "",
) -> Said:
    if not (picks := [f"{name}:{count}" for name, count in counts.items() if count]):
        raise Refusal("Give a number above 0 for at least one of them.")
    read = _read(fight, source, data)
    sideless = [each.name for each in read.combatants if counts.get(each.name) and not each.sheet.side]
    if sideless and not side.strip():
        raise Refusal(f"Choose a side for {listed(sideless[:5])}. The players' side is heroes.")
    added = fight.setup().rosters.add(
        [read],
        picks,
        side=side,
        hidden=hidden,
        talents=talents,
        encounter=encounter.strip(),
        seen=seen,
        as_mobs=True,
    )
    return Said("\n".join(each.text for each, _ in added), written=True)


def save_to_library(fight: Fight, combatant: str = "", encounter: str = "", rules: bool = False) -> Said:
    library = fight.setup().library
    lines = library.add(
        combatants=[combatant] if combatant else [], encounters=[encounter] if encounter else [], rules=rules
    )
    return Said(" ".join(lines))


def prepare_from_library(fight: Fight, name: str, seen: int) -> Said:
    setup = fight.setup()
    added = setup.rosters.add([setup.library.roster(name)], seen=seen)
    notes = (f"{each.combatant.name}: {note}." for _, each in added for note in each.combatant.notes)
    return Said("\n".join([*(each.text for each, _ in added), *notes]), written=True)


def table(
    fight: Fight,
    source: str,
    data: bytes,
    weapon: str = "",
    critical: str = "",
    sheet: str = "",
    encoding: str = "",
    seen: int | None = None,  # without it, only a preview
) -> TablesShown:
    loaded = fight.setup().load_tables(
        [(data, source)],
        weapon=weapon,
        critical=critical,
        sheet=sheet,
        encoding=encoding,
        dry_run=seen is None,
        seen=seen,
    )
    tables = [
        TableShown(" ".join(one.reply.lines), one.summary, one.notes, one.excerpt) for one in loaded.tables
    ]
    return TablesShown(" ".join(each.text for each in tables), tables, loaded.notes)


def sample(fight: Fight, seen: int) -> Said:
    rosters = fight.setup().rosters
    party, foes = (_read(fight, name, None) for name in bestiary.BUILT_IN)
    with fight.transaction():
        rosters.add([party], talents=True, seen=seen)
        rosters.add([foes], _SAMPLE_FOES, talents=True, encounter=_SAMPLE_ENCOUNTER, as_mobs=True)
    return Said("The sample party is here, and an encounter is prepared. Start it.", written=True)
