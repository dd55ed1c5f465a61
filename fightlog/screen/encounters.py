"""The prepared encounters and the foes on the board, for starting a fight and bringing on reinforcements."""

from weakref import WeakKeyDictionary

from msgspec import Struct

from core.basics.options import is_friend
from core.rules.turns.initiative import DICE
from events.combat.turns import FightEnded
from events.entry import Step
from events.setup.combatants import CombatantAdded
from events.setup.encounters import Bring, CombatantPrepared, Encounter, EncounterRenamed
from fightlog.language.naming.encounters import arrivals
from fightlog.queries.board import FightScene
from projections.narration.topics.encounters import how_many, particulars
from projections.zones import ZoneStatus, zone_statuses
from replay.timeline.timeline import Position, Timeline


class Kind(Struct, frozen=True):
    name: str
    how_many: str
    particulars: str
    zone: str
    names: list[str]  # that they would come on with
    hidden: bool
    has_come: bool  # it has been brought on, and not changed since


class EncounterShown(Struct, frozen=True):
    name: str
    kinds: list[Kind]
    zones: list[ZoneStatus]
    has_come: bool  # all of it


class Muster(Struct, frozen=True):
    encounters: list[EncounterShown]  # those that are still to come first
    old_foes: list[str]  # between fights, those who are left from the last
    initiative_dice: int
    has_scores: bool  # initiative was rolled, so a latecomer can roll for a place


class _Lately(Struct):
    """Who has come on since the fight before the latest began."""

    brought: set[tuple[str, str]] = set()  # encounters and kinds, in lower case
    newcomers: int = 0  # since a fight ended
    labels: set[str] = set()  # of earlier fights, each of which is named after its encounter

    def follow(self, step: Step) -> None:
        for event in step.events:
            if isinstance(event, FightEnded):
                self.newcomers = 0
            elif isinstance(event, CombatantAdded):
                self.newcomers += 1
                if isinstance(command := step.command, Bring):
                    self.brought.add((command.encounter.casefold(), command.name.casefold()))
            elif isinstance(event, CombatantPrepared):
                self.brought.discard((event.encounter.casefold(), event.prepared.name.casefold()))
                self.labels.discard(event.encounter.casefold())
            elif isinstance(event, EncounterRenamed):
                old, new = event.encounter.casefold(), event.new.casefold()
                self.brought = {(new if each == old else each, kind) for each, kind in self.brought}
                self.labels = {new if each == old else each for each in self.labels}


# A click seldom changes it, and a long fight takes a while to read.
_LATEST = WeakKeyDictionary[Timeline, tuple[object, _Lately]]()


def muster(timeline: Timeline, position: Position) -> Muster:
    state = position.state
    foes = [] if state.round or not state.fight else [w for w in state.survivors() if not is_friend(state, w)]
    lately = _lately(timeline, position) if foes or state.encounters else _Lately()
    scene = FightScene(timeline, position.number, state)
    shown = (_shown(each, scene, lately) for each in state.encounters.values())
    return Muster(
        sorted(shown, key=lambda each: each.has_come),
        [who.name for who in foes if who.serial < state.added - lately.newcomers],
        DICE.of(state),
        any(state.combatants[name].initiative is not None for name in state.order),
    )


def _shown(encounter: Encounter, scene: FightScene, lately: _Lately) -> EncounterShown:
    key = encounter.name.casefold()
    kinds = [
        Kind(
            member.name,
            how_many(member),
            ", ".join(particulars(member)),
            member.zone,
            arrival.newcomers(),
            bool(member.sheet.hidden),
            (key, member.name.casefold()) in lately.brought or key in lately.labels,
        )
        for member, arrival in zip(encounter.members, arrivals(Bring(encounter.name), scene), strict=True)
    ]
    has_come = bool(kinds) and all(kind.has_come for kind in kinds)
    return EncounterShown(encounter.name, kinds, zone_statuses(encounter.zones), has_come)


def _lately(timeline: Timeline, position: Position) -> _Lately:
    state = position.state
    version = position.last_history, state.added, state.fight, bool(state.round), state.encounters
    if timeline not in _LATEST or _LATEST[timeline][0] != version:
        fights = timeline.index(position.number).fights() if state.fight else []
        _, steps = timeline.state_before(position.number, fights[-2].place if fights[1:] else 1)
        lately = _Lately(labels={each.title.casefold() for each in fights[:-1]})
        for step in steps:
            lately.follow(step)
        _LATEST[timeline] = version, lately
    return _LATEST[timeline][1]
