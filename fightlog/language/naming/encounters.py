"""Which encounter a few letters stand for, and the names under which its members come on."""

from collections.abc import Mapping

from msgspec.structs import replace

from core.rules.setup.combatants import first_free
from core.rules.setup.encounters import NO_ENCOUNTER
from events.setup.encounters import Bring, Encounter, Prepared
from fightlog.language.grammar import Scene
from fightlog.language.naming.names import as_it_looks, resolve


def encounter_called(typed: str, known: Mapping[str, Encounter]) -> Encounter:
    if not known:
        raise NO_ENCOUNTER(encounter=typed)
    return known[resolve(typed, known, "encounter")]


def member_called(typed: str, encounter: Encounter) -> Prepared:
    members = {each.name: each for each in encounter.members}
    return members[resolve(typed, members, f"member of {encounter.name}")]


def arrivals(line: Bring, scene: Scene) -> list[Bring]:
    """A settled command for each kind that the line brings on. Names that are taken number on."""
    encounter = encounter_called(line.encounter, scene.encounters())
    members = [member_called(line.name, encounter)] if line.name else encounter.members
    known, settled = list(scene.names()), list[Bring]()
    for member in members:
        command = replace(line, name=member.name, count=line.count or member.count or 1)
        if line.first is None:
            command = _numbered(
                replace(command, first=1) if member.count and not line.count else command, known
            )
        if settled and line.after:
            command = replace(command, after=known[-1])
        settled.append(command)
        known += command.newcomers()
    return settled


def _numbered(command: Bring, known: list[str]) -> Bring:
    if set(map(as_it_looks, known)).isdisjoint(map(as_it_looks, command.newcomers())):
        return replace(command, first=None) if command.count != 1 else command
    stem = as_it_looks(command.called or command.name)
    return replace(command, first=max(2, first_free(map(as_it_looks, known), stem)))
