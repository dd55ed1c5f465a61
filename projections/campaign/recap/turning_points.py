"""The moments that a fight turned on, chosen by what an onlooker would remember."""

from collections.abc import Iterable
from dataclasses import dataclass
from string import digits
from typing import Literal

from core.engine.state import State
from core.machines.health import LEVELS
from events.combat.turns import FightStarted
from events.conditions.effects import Effects
from events.conditions.health import FateSpent
from events.setup.settings import Noted
from projections.campaign.blows import Hit, Hits, ailment
from projections.campaign.fights import Change, Onlooker, Standing
from projections.passages import Audience, Moment, without_bygones

_MOST_BLOWS = 6  # besides those that fell one of the party
Movement = Literal["comes", "goes", "vanishes", "rises"]


@dataclass(eq=False)
class Harm:
    """What one hit did to one combatant; or without a hit, what bleeding, poison or the GM's word did."""

    round: int
    was: Standing
    now: Standing
    hit: Hit | None = None
    ailment: str = ""

    @property
    def fells(self) -> bool:
        return self.now.is_down and not self.was.is_down

    @property
    def kills(self) -> bool:
        return self.now.health == "dead" != self.was.health

    @property
    def critical(self) -> Effects:
        """Its worst that can be quoted. A GM's own table may have figures in its prose."""
        every = (each.effects for each in (self.hit.criticals if self.hit else ()) if each.effects)
        quotable = (each for each in every if each.text and set(each.text).isdisjoint(digits))
        return max(
            quotable, key=lambda each: (_gravity(each), sum(n for n, _ in each.injuries)), default=Effects()
        )

    @property
    def prose(self) -> str:
        """A scratch is not worth quoting."""
        return self.critical.text if _gravity(self.critical) else ""


def _gravity(effects: Effects) -> int:
    is_stunning = any(level != "must-parry" for level, _ in effects.stuns)
    return 3 * bool(effects.dead or effects.dies or effects.severed) + bool(effects.injuries) + is_stunning


@dataclass
class News:
    round: int
    kind: Literal["fate", "note", "renamed"] | Movement
    words: list[str]  # the names, or the note


class TurningPoints:
    """Of one fight."""

    def __init__(self, audience: Audience, moments: Iterable[Moment]) -> None:
        self.onlooker = Onlooker(audience)
        self.at_the_start: list[Standing] = []
        self.state = State()  # at the end
        self.in_sight: list[int] = []  # then, by serial number
        self._hits = Hits(audience)
        self._all: list[Harm | News] = []
        self._by_hit: dict[Hit, Harm] = {}
        for moment in moments:
            self._add(moment)
            self.state = without_bygones(moment.state).copy()
        self.in_sight = [
            who.serial for who in self.state.combatants.values() if audience.sees(self.state, who.name)
        ]

    def _add(self, moment: Moment) -> None:
        events, standings = moment.step.events, self.onlooker.now
        for hit in self._hits.add(moment):
            if was := standings.get(hit.target):
                self._by_hit[hit] = Harm(moment.round, was, was, hit)
                self._all.append(self._by_hit[hit])
        changes = self.onlooker.add(moment)
        if any(isinstance(event, FightStarted) for event in events):
            self.at_the_start = [each for each in standings.values() if not each.is_gone]
            return
        for change in changes:
            self._add_change(moment, change)
        for event in events:
            if isinstance(event, FateSpent):
                self._all.append(News(moment.round, "fate", [event.name]))
            elif isinstance(event, Noted) and event.public:
                self._all.append(News(moment.round, "note", [event.text]))

    def _add_change(self, moment: Moment, change: Change) -> None:
        (serial, was, now), round_number = change, moment.round
        if was and was.name != now.name and not was.is_unseen:
            self._all.append(News(round_number, "renamed", [was.name, now.name]))
        if not was or (was.is_gone, was.is_unseen) != (now.is_gone, now.is_unseen):
            if not now.is_down and (was or now.stands):
                self._add_news(
                    round_number,
                    "goes" if now.is_gone else "vanishes" if now.is_unseen else "comes",
                    now.name,
                )
        elif was.is_down and not now.is_down:
            self._add_news(round_number, "rises", now.name)
        elif now.is_down > was.is_down or _levels_lost(was, now) > 0:
            if (hit := self._hits.latest_on(serial)) and hit in self._by_hit:
                self._by_hit[hit].now = now
            else:
                self._all.append(Harm(round_number, was, now, ailment=ailment(moment.step.events, now.name)))

    def _add_news(self, round_number: int, kind: Movement, name: str) -> None:
        last = self._all[-1] if self._all else None
        if isinstance(last, News) and (last.round, last.kind) == (round_number, kind):
            last.words.append(name)
        else:
            self._all.append(News(round_number, kind, [name]))

    def chosen(self) -> list[Harm | News]:
        """In the order in which they happened."""
        harms = [each for each in self._all if isinstance(each, Harm)]
        falls = [each for each in harms if each.fells and not each.now.is_party]
        weights = {each: _weight(each) + 25 * (each in falls[:1] + falls[-1:]) for each in harms}
        ranked = sorted((each for each in harms if weights[each] > 0), key=lambda each: -weights[each])
        always = [each for each in ranked if each.now.is_party and (each.fells or each.kills)]
        kept = {*always, *[each for each in ranked if each not in always][:_MOST_BLOWS]}
        kept = kept or {each for each in harms[:1] if each.hit}
        return [each for each in self._all if isinstance(each, News) or each in kept]


def _levels_lost(was: Standing, now: Standing) -> int:
    return LEVELS.index(now.health) - LEVELS.index(was.health)


def _weight(harm: Harm) -> int:
    """One of a numbered mob counts for less than a hero or a foe with a name."""
    if harm.was.is_down:
        return int(harm.kills)
    stands_out = harm.now.name[-1] not in digits
    if not (harm.fells or harm.hit):
        return 0
    weight = 40 * harm.fells + 8 * _gravity(harm.critical) + 5 * _levels_lost(harm.was, harm.now)
    return weight * (3 if harm.now.is_party else 2 if stands_out else 1)
