"""How a fight went: who took part, who fell and who won. It uses only what an onlooker could tell."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from core.basics.dying import is_lingering
from core.basics.options import in_party, is_friend
from core.engine.state import Combatant, State
from events.base import Removal
from events.conditions.health import Health
from events.text import listed
from projections.board.changed import Changed
from projections.passages import Audience, Moment
from projections.players.board import apparent_stun
from projections.statistics import told_apart


class Standing(NamedTuple):
    name: str
    side: str  # its name, if it has none
    is_party: bool
    is_friend: bool  # of the party, or an ally
    health: Health
    is_down: bool  # dead or unconscious
    is_gone: bool
    is_dying: bool  # of hits, which anyone can tell
    is_unseen: bool = False  # any longer, so it is taken to be as it was

    @classmethod
    def of(cls, state: State, who: Combatant) -> "Standing":
        is_down = who.health in ("down", "dead") or apparent_stun(who.stun) == "unconscious"
        side = who.sheet.side or who.name
        return cls(
            who.name,
            side,
            in_party(state, who),
            is_friend(state, who),
            who.health,
            is_down,
            who.left,
            is_lingering(who),
        )

    @property
    def stands(self) -> bool:
        return not (self.is_down or self.is_gone)

    @property
    def depth(self) -> int:
        """How far it has fallen."""
        return 3 if self.health == "dead" else self.is_down + self.is_dying


class Change(NamedTuple):
    serial: int
    was: Standing | None  # None if it has just come
    now: Standing


class FightRecord(Struct, frozen=True):
    """Its fields are the keys of `fights --json`."""

    fight: int
    name: str
    rounds: int
    first: int
    last: int
    ended: bool
    won: str | None  # the side that was left standing
    fell: list[str]  # in this fight, and did not get up
    died: list[str]  # those of them who are dead
    dying: list[str]  # and those who lie dying of their hits


def each_fight(moments: Iterable[Moment]) -> Iterator[Iterator[Moment]]:
    """The moments of each, from its `start` to its `end`."""
    return (some for fight, some in groupby(moments, lambda each: each.round and each.fight) if fight)


class Onlooker:
    """Give it each moment of one fight."""

    def __init__(self, audience: Audience) -> None:
        self.at_first: dict[int, Standing] = {}  # by serial number
        self.now: dict[int, Standing] = {}
        self._audience, self._changed, self.options = audience, Changed(), dict[str, str]()
        self._record = FightRecord(0, "", 0, 0, 0, False, None, [], [], [])

    def add(self, moment: Moment) -> list[Change]:
        state, number = moment.state, moment.step.number
        first = self._record.first or number
        self._record = FightRecord(
            moment.fight, state.title, moment.round, first, number, not state.round, None, [], [], []
        )
        # An option, or the end, may change how anyone stands.
        here = self._changed.since(state, everyone=state.options != self.options or not state.round)
        self.options = state.options
        seen = {who.serial: Standing.of(state, who) for who in here if self._audience.sees(state, who.name)}
        retired = {event.name for event in moment.step.events if isinstance(event, Removal)}
        gone = {
            serial: was._replace(is_gone=True) if was.name in retired else was._replace(is_unseen=True)
            for serial, was in (self.now.items() if self._changed.is_everyone else ())
            if serial not in seen and not (was.is_gone or was.is_unseen)
        }
        changes = []
        for serial, now in (seen | gone).items():
            was = self.now.get(serial)
            if was and was.is_down and not state.round:  # the end clears stun, but they lost all the same
                now = now._replace(is_down=True)
            if now != was:
                changes.append(Change(serial, was, now))
                self.at_first.setdefault(serial, now)
                self.now[serial] = now
        return changes

    def winners(self) -> list[Standing]:
        """Those left standing, if their enemies are not. Without a party, each side is against the rest."""
        has_party = any(each.is_party for each in self.now.values())

        def camps(some: Iterable[Standing]) -> set[object]:
            return {each.is_friend if has_party else each.side.casefold() for each in some}

        standing = [each for each in self.now.values() if each.stands]
        is_decided = self._record.ended and len(camps(standing)) == 1 < len(camps(self.now.values()))
        return standing if is_decided else []

    def fallen(self) -> dict[int, Standing]:
        return {serial: now for serial, now in self.now.items() if now.depth > self.at_first[serial].depth}

    def record(self) -> FightRecord:
        names, fallen = told_apart({serial: each.name for serial, each in self.now.items()}), self.fallen()
        return replace(
            self._record,
            won=listed(dict.fromkeys(each.side for each in self.winners())) or None,
            fell=[names[serial] for serial in fallen],
            died=[names[serial] for serial, each in fallen.items() if each.health == "dead"],
            dying=[names[serial] for serial, each in fallen.items() if each.is_dying],
        )


def records(audience: Audience, moments: Iterable[Moment]) -> Iterator[FightRecord]:
    for some in each_fight(moments):
        onlooker = Onlooker(audience)
        for moment in some:
            onlooker.add(moment)
        yield onlooker.record()
