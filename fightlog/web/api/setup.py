"""Bringing things in: rosters, the library, tables and the sample."""

from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from events.errors import Refusal
from events.text import counted, listed, number, quote_input
from fightlog import bestiary
from fightlog.fight import Fight
from fightlog.readers import limits
from fightlog.readers.rosters.model import COUNT_FIELD, Roster, RosterCombatant, check_range
from fightlog.setup.equipment import Equipment
from fightlog.setup.rosters import RosterPreview
from fightlog.web.views import Said, said

_LIBRARY = "library"
_MOST_FILES = 200
_SAMPLE_FOES = ("Goblin:4", "Orc")
_SAMPLE_ENCOUNTER = "The ford"


class Upload(Struct, frozen=True):
    source: str
    data: bytes | None


class Candidate(Struct):
    key: str  # under which its count is sent
    name: str
    encounter: str  # if it is from another fight's, for which it will be prepared here too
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
    is_hurt: bool  # someone has lost hit points, or has damaged gear


def equipment(fight: Fight) -> Equipment:
    return fight.setup().equipment()


def _read(fight: Fight, source: str, data: bytes | None, encoding: str = "") -> Roster:
    """The source is a file's name, or the library's or a built-in roster's if there is no data."""
    if data is None and source == _LIBRARY:
        return fight.setup().library.roster(kinds=True)
    if data is None and source not in bestiary.BUILT_IN:
        raise Refusal("Paste a roster, or choose a file.")
    return fight.setup().rosters.read(bestiary.source(source) if data is None else data, source, encoding)


def _read_all(fight: Fight, first: Upload, more: Sequence[Upload], encoding: str) -> list[Roster]:
    if len(more) >= _MOST_FILES:
        raise Refusal(f"That is past the limit of {_MOST_FILES} files. Add them in parts.")
    rosters: list[Roster] = []
    for each in (first, *more):
        rosters.append(_read(fight, each.source, each.data, encoding.strip()))
        found = sum(len(roster.combatants) for roster in rosters)
        limits.check(each.source, found, limits.COMBATANTS, "combatants")
    return rosters


def _by_key(rosters: Sequence[Roster]) -> dict[str, RosterCombatant]:
    """Each under its name. Namesakes are told apart by their encounter or their file."""
    keyed: dict[str, RosterCombatant] = {}
    for roster in rosters:
        for each in roster.combatants:
            key = each.name
            while key in keyed:
                key += f" in {_encounter_of(each) or roster.source}"
            keyed[key] = each
    return keyed


def _encounter_of(combatant: RosterCombatant) -> str:
    return combatant.prepared.encounter if combatant.prepared else ""


def preview_roster(
    fight: Fight,
    source: str,
    data: bytes | None = None,
    more: tuple[Upload, ...] = (),
    encoding: str = "",
    talents: bool = False,
    fresh: bool = False,
) -> RosterShown:
    rosters = _read_all(fight, Upload(source, data), more, encoding)
    keyed, here = _by_key(rosters), {who.name.casefold() for who in fight.status().combatants}
    is_a_stock = data is None and source in ("bestiary", _LIBRARY)
    previews = fight.setup().rosters.preview(keyed.values(), talents=talents, fresh=fresh)
    return RosterShown(
        ["; ".join([f"{each.source}, read as {each.kind}", *each.notes]) + "." for each in rosters],
        [_candidate(key, each, is_a_stock, here) for key, each in zip(keyed, previews, strict=True)],
        [each.name for each in fight.setup().encounters()],
        fight.setup().library.contents().encounters if is_a_stock and source == _LIBRARY else [],
        any(each.lost or each.undamaged for each in keyed.values()),
    )


def _candidate(key: str, preview: RosterPreview, pick_none: bool, here: Container[str]) -> Candidate:
    combatant, who = preview.combatant, preview.figures
    is_here = combatant.name.casefold() in here and not _encounter_of(combatant)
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
        key,
        combatant.name,
        _encounter_of(combatant),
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
    more: tuple[Upload, ...] = (),
    encoding: str = "",
    talents: bool = False,
    fresh: bool = False,
    side: str = "",
    hidden: bool = False,
    encounter: str = "",
) -> Said:
    if not (wanted := {key: count for key, count in counts.items() if count}):
        raise Refusal("Give a number above 0 for at least one of them.")
    keyed = _by_key(_read_all(fight, Upload(source, data), more, encoding))
    chosen = []
    for key, count in wanted.items():
        if key not in keyed:
            raise Refusal(f"Nobody in the roster is called {quote_input(key)}.")
        count = check_range(count, COUNT_FIELD, f"The count of {quote_input(key)}")
        chosen.append(replace(keyed[key], count=count))
    if not side.strip() and (sideless := [each.name for each in chosen if not each.sheet.side]):
        raise Refusal(f"Choose a side for {listed(sideless[:5])}. The players' side is heroes.")
    added = fight.setup().rosters.add(
        [Roster(source, "", tuple(chosen))],
        side=side,
        hidden=hidden,
        fresh=fresh,
        talents=talents,
        encounter=encounter.strip(),
        seen=seen,
        as_mobs=True,
    )
    return Said("\n".join(said(fight, each).text for each, _ in added), written=True)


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


def sample(fight: Fight, seen: int) -> Said:
    rosters = fight.setup().rosters
    party, foes = (_read(fight, name, None) for name in bestiary.BUILT_IN)
    with fight.transaction():
        rosters.add([party], talents=True, seen=seen)
        rosters.add([foes], _SAMPLE_FOES, talents=True, encounter=_SAMPLE_ENCOUNTER, as_mobs=True)
    return Said("The sample party is here, and an encounter is prepared. Start it.", written=True)
