"""What each combatant did and suffered, and its hit points over time."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from core.engine.state import State
from events.base import Event, Renaming, RollEvent
from events.combat.attacks import AttackResolved
from events.combat.turns import InitiativeRolled
from events.conditions.health import DamageTaken
from projections.passages import Moment

FAIR_FACE = 50.5


class Tally(Struct):
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    rounds_stunned: int = 0  # its rounds in a fight in which a stun was in effect on it
    rolls: int = 0
    faces: int = 0  # the sum of its d100s' first faces
    last_stunned: tuple[int, int] = (0, 0)

    @property
    def hit_rate(self) -> float | None:
        return self.hits / self.attacks if self.attacks else None

    @property
    def luck(self) -> float | None:
        """How far its mean first face is above a fair die's."""
        return self.faces / self.rolls - FAIR_FACE if self.rolls else None


def _rename(by_name: dict[str, Any], event: Renaming) -> None:
    """In place, and in the same order."""
    pairs = [(event.new if name == event.name else name, value) for name, value in by_name.items()]
    by_name.clear()
    by_name.update(pairs)


class Statistics:
    """Give it each moment in turn."""

    def __init__(self) -> None:
        self.tallies: dict[str, Tally] = defaultdict(Tally)

    def add(self, moment: Moment) -> None:
        for event in moment.step.events:
            self._count(event)
        now = moment.fight, moment.round
        for who in moment.state.combatants.values():
            tally = self.tallies[who.name]
            in_the_fight = moment.round and who.alive and not who.left
            stunned = in_the_fight and who.stun not in ("none", "resisting")
            if stunned and tally.last_stunned != now:
                tally.rounds_stunned += 1
                tally.last_stunned = now

    def _count(self, event: Event) -> None:
        if isinstance(event, Renaming):
            _rename(self.tallies, event)
        elif isinstance(event, DamageTaken):
            self.tallies[event.name].taken += event.amount
            if event.by:
                self.tallies[event.by].dealt += event.amount
        elif isinstance(event, RollEvent) and not isinstance(event, InitiativeRolled):
            tally = self.tallies[event.name]
            if isinstance(event, AttackResolved):
                tally.attacks += 1
                tally.hits += event.result == "hit"
            if event.sum.faces:
                tally.rolls += 1
                tally.faces += event.sum.faces[0]


class HitPointHistory:
    """Hit points over time, where time counts the moments given."""

    def __init__(self, state: State | None = None) -> None:
        self.length = 0
        self.changes: dict[str, list[tuple[int, int]]] = {}  # the time and the hit points from then on
        self.most: dict[str, int] = {}
        self.rounds: list[tuple[int, int]] = []  # when each began, and its number
        self._round = (0, 0)
        self._note(state or State())

    def add(self, moment: Moment) -> None:
        if moment.round and (moment.fight, moment.round) != self._round:
            self._round = moment.fight, moment.round
            self.rounds.append((self.length, moment.round))
        for event in moment.step.events:
            if isinstance(event, Renaming):
                _rename(self.changes, event)
                _rename(self.most, event)
        self._note(moment.state)
        self.length += 1

    def _note(self, state: State) -> None:
        for who in state.combatants.values():
            changes = self.changes.setdefault(who.name, [])
            self.most[who.name] = who.figures.max_hp
            hp = who.hp if who.alive else min(who.hp, 0)
            if not changes or changes[-1][1] != hp:
                changes.append((self.length, hp))
