"""Another fight's prepared combatants, as the rows of a roster."""

from collections.abc import Iterable, Iterator

from msgspec import to_builtins

from core.engine.state import State
from events.setup.combatants import Add, Carried
from events.setup.encounters import Encounter, Prepared
from events.setup.equipment import DefineWeapon
from events.setup.field import LayZone
from fightlog.readers.rosters.model import RosterCombatant
from fightlog.setup import definitions


def as_rows(state: State, encounters: Iterable[Encounter]) -> tuple[RosterCombatant, ...]:
    """Each brings what it uses, and its encounter's field. Those of a nameless one are for the board."""
    known = definitions.own(state)
    return tuple(
        _row(each, member, definitions.used_by(state, member, known))
        for each in encounters
        for member in each.members
    )


def _row(encounter: Encounter, member: Prepared, used: list[definitions.Definition]) -> RosterCombatant:
    carried = member.carried or Carried()
    return RosterCombatant(
        member.name,
        member.sheet,
        member.count or 1,
        carried.lost,
        marks=carried.marks,
        spells=tuple(each for each in used if isinstance(each, DefineWeapon)),
        definitions=(*(each for each in used if not isinstance(each, DefineWeapon)), *laying(encounter)),
        prepared=addition(encounter, member),
    )


def addition(encounter: Encounter, member: Prepared) -> Add:
    """A zone that is not the encounter's own stays behind."""
    return Add(
        member.name,
        member.sheet,
        member.count,
        carried=member.carried,
        together=member.together,
        encounter=encounter.name,
        zone=member.zone if any(each.name == member.zone for each in encounter.zones) else "",
    )


def laying(encounter: Encounter) -> Iterator[LayZone]:
    """Each zone is linked to those before it."""
    names = [zone.name for zone in encounter.zones]
    for place, zone in enumerate(encounter.zones):
        given = {key: value for key, value in to_builtins(zone).items() if key not in ("next", "encounter")}
        earlier = tuple(each for each in zone.next if each in names[:place])
        yield LayZone(next=earlier, encounter=encounter.name, **given)
