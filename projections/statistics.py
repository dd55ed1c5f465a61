"""What each combatant did and suffered, and its hit points over time.

Both go by serial numbers, since a name may change, and may pass to someone else.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec import Struct

from core.engine.state import State
from events.base import Event, RollEvent
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.health import DamageTaken
from projections.board.changed import Changed
from projections.passages import Moment

FAIR_FACE = 50.5


class Tally(Struct):
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    rounds_stunned: int = 0  # its rounds in a fight in which a stun was in effect on it
    rolls: int = 0
    faces: int = 0  # the sum of its d100s' first faces

    @property
    def luck(self) -> float | None:
        """How far its mean first face is above a fair die's."""
        return self.faces / self.rolls - FAIR_FACE if self.rolls else None


def told_apart(names: Mapping[int, str]) -> dict[int, str]:
    """By serial number, in the order added. A second Goblin1 is "Goblin1 (2)"."""
    seen: Counter[str] = Counter()
    labels = {}
    for serial, name in sorted(names.items()):
        seen[name] += 1
        labels[serial] = f"{name} ({seen[name]})" if seen[name] > 1 else name
    return labels


class Statistics:
    """Give it each moment in turn."""

    def __init__(self) -> None:
        self.by_serial: dict[int, Tally] = defaultdict(Tally)
        self.names: dict[int, str] = {}  # the latest of each who was there
        self._last_stunned: dict[int, tuple[int, int]] = {}
        self._changed, self._round = Changed(), (0, 0)

    def add(self, moment: Moment) -> None:
        is_one_roll = ZoneAttacked in map(type, moment.step.events)
        for event in moment.step.events:
            self._count(moment.state, event, is_one_roll=is_one_roll)
        now = moment.fight, moment.round
        is_a_new_round, self._round = now != self._round, now
        for who in self._changed.since(moment.state, everyone=is_a_new_round):
            self.names[who.serial] = who.name
            stunned = moment.round and who.alive and not who.left and who.stun not in ("none", "resisting")
            if stunned and self._last_stunned.get(who.serial) != now:
                self.by_serial[who.serial].rounds_stunned += 1
                self._last_stunned[who.serial] = now

    def _of(self, state: State, name: str) -> Tally:
        """One that counts for nobody, if nobody has that name."""
        if not (who := state.combatants.get(name)):
            return Tally()
        self.names[who.serial] = name
        return self.by_serial[who.serial]

    def _count(self, state: State, event: Event, *, is_one_roll: bool) -> None:
        if isinstance(event, DamageTaken):
            self._of(state, event.name).taken += event.amount
            self._of(state, event.by).dealt += event.amount
        elif isinstance(event, CriticalScored):
            self._of(state, event.name).criticals += 1
        elif isinstance(event, RollEvent) and not isinstance(event, InitiativeRolled):
            tally = self._of(state, event.name)
            if isinstance(event, AttackResolved):
                tally.attacks += 1
                tally.hits += event.result == "hit"
            if event.sum.faces and not (is_one_roll and isinstance(event, AttackResolved)):
                tally.rolls += 1
                tally.faces += event.sum.faces[0]


class HitPointHistory:
    """Hit points over time, where time counts the moments given."""

    def __init__(self, state: State | None = None) -> None:
        self.length = 0
        self.changes: dict[int, list[tuple[int, int]]] = {}  # the time and the hit points from then on
        self.died: dict[int, int] = {}  # when, of those who are dead at the end
        self.most: dict[int, int] = {}
        self.names: dict[int, str] = {}
        self.present: list[int] = []  # at the end
        self._left: dict[int, int] = {}  # when each was last there, of those who are not now
        self._changed, self._noted = Changed(), 0
        self.rounds: list[tuple[int, int]] = []  # when each began, and its number
        self._round = (0, 0)
        self._note(state or State())

    def add(self, moment: Moment) -> None:
        if moment.round and (moment.fight, moment.round) != self._round:
            self._round = moment.fight, moment.round
            self.rounds.append((self.length, moment.round))
        self._note(moment.state)
        self.length += 1

    @property
    def until(self) -> dict[int, int]:
        """When each was last there."""
        return self._left | dict.fromkeys(self.present, self._noted)

    def _note(self, state: State) -> None:
        changed = self._changed.since(state)
        if self._changed.is_everyone:
            self._left |= dict.fromkeys(self.present, self._noted)
            self.present = [who.serial for who in changed]
        self._noted = self.length
        for who in changed:
            serial, hp = who.serial, who.hp
            if who.alive:
                self.died.pop(serial, None)
            else:
                self.died.setdefault(serial, self.length)
            self.most[serial], self.names[serial] = who.figures.max_hp, who.name
            changes = self.changes.setdefault(serial, [])
            if not changes or changes[-1][1] != hp:
                changes.append((self.length, hp))
