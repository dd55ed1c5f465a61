"""The moments that a fight turned on, chosen by what an onlooker would remember."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from string import digits
from typing import Literal

from core.engine.state import Combatant
from core.machines.health import LEVELS
from events.combat.turns import FightStarted
from events.conditions.effects import Effects
from events.conditions.health import FateSpent
from events.setup.settings import Noted
from projections.campaign.blows import Hit, Hits, ailment
from projections.campaign.fights import Change, Onlooker, Standing
from projections.passages import Audience, Moment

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
    others: list[str] = field(default_factory=list)  # who fell the same way in that round
    is_cheated: bool = False  # it killed, and Fate undid that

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
            (each for each in quotable if not (each.dead and self.is_cheated)),
            key=lambda each: (_gravity(each), sum(n for n, _ in each.injuries)),
            default=Effects(),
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
    """Of one fight and what followed it. Moments without events only show how things stood before."""

    def __init__(self, audience: Audience, moments: Iterable[Moment]) -> None:
        self.onlooker = Onlooker(audience)
        self.at_the_start: list[Standing] = []
        self.joins_late = False  # the fight had begun before the first moment that is told
        self.heroes_at_the_end: dict[int, Combatant] = {}  # by serial number, those in sight
        self.heroes: dict[int, Combatant] = {}  # the same, as last seen
        self.latest: dict[int, Standing] = {}  # of all who took part, as last seen
        self.scratched: set[int] = set()  # at any time
        self.before: list[News] = []
        self.afterwards: list[News] = []
        self._audience = audience
        self._hits = Hits(audience)
        self._all: list[Harm | News] = []
        self._by_hit: dict[Hit, Harm] = {}
        self._is_under_way = False
        for moment in moments:
            if moment.round:
                self._add(moment)
            else:
                (self.afterwards if self.onlooker.now else self.before).extend(_news_of(moment))
            self._look(moment)

    def _add(self, moment: Moment) -> None:
        events, standings = moment.step.events, self.onlooker.now
        for hit in self._hits.add(moment):
            if was := standings.get(hit.target):
                self._by_hit[hit] = Harm(moment.round, was, was, hit)
                self._all.append(self._by_hit[hit])
        changes = self.onlooker.add(moment)
        self._is_under_way |= bool(events)
        if not self._is_under_way or any(isinstance(event, FightStarted) for event in events):
            self.at_the_start = [each for each in standings.values() if not each.is_gone]
            self.joins_late = not events
            return
        for change in changes:
            self._add_change(moment, change)
        self._all += _news_of(moment)

    def _look(self, moment: Moment) -> None:
        state, took_part = moment.state, self.onlooker.now
        seen = {
            who.serial: who
            for who in state.combatants.values()
            if who.serial in took_part and self._audience.sees(state, who.name)
        }
        for serial, who in seen.items():
            if who.alive and (was := self.latest.get(serial)) and was.health == "dead":
                self._cheat_death(was.name)
            self.latest[serial] = now = Standing.of(state, who)
            if who.alive and who.dying and self._audience.knows(state, who.name):  # of a critical too
                self.latest[serial] = now._replace(is_dying=True)
            if who.hp < who.figures.max_hp:
                self.scratched.add(serial)
        heroes = {serial: copy(who) for serial, who in seen.items() if took_part[serial].is_party}
        if moment.round:
            self.heroes_at_the_end, self.heroes = heroes, dict(heroes)
        else:
            self.heroes |= {serial: who for serial, who in heroes.items() if serial in self.heroes}

    def _cheat_death(self, name: str) -> None:
        for harm in self._all:
            if isinstance(harm, Harm) and harm.kills and harm.now.name == name:
                harm.now, harm.is_cheated = harm.now._replace(health="down", is_dying=False), True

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
        harms = _alike_together([each for each in self._all if isinstance(each, Harm)])
        falls = [each for each in harms if each.fells and not each.now.is_party]
        weights = {each: _weight(each) + 25 * (each in falls[:1] + falls[-1:]) for each in harms}
        ranked = sorted((each for each in harms if weights[each] > 0), key=lambda each: -weights[each])
        always = [each for each in ranked if each.now.is_party and (each.fells or each.kills)]
        kept = {*always, *[each for each in ranked if each not in always][:_MOST_BLOWS]}
        kept = kept or {each for each in harms[:1] if each.hit}
        return [each for each in self._all if isinstance(each, News) or each in kept]


def _news_of(moment: Moment) -> Iterator[News]:
    for event in moment.step.events:
        if isinstance(event, FateSpent):
            yield News(moment.round, "fate", [event.name])
        elif isinstance(event, Noted) and event.public:
            yield News(moment.round, "note", [event.text])


def _alike_together(harms: list[Harm]) -> list[Harm]:
    """Foes who fall to one hand or one cause in one round are one deed, so that none is left out."""
    deeds: dict[object, list[Harm]] = {}
    for harm in harms:
        is_a_fall = (harm.fells or harm.kills) and not harm.now.is_party
        cause = harm.hit.attacker if harm.hit else (harm.ailment, harm.was.is_dying)
        deeds.setdefault((harm.round, cause, harm.kills) if is_a_fall else harm, []).append(harm)
    told_with_another = set[Harm]()
    for first, *rest in deeds.values():
        if len(rest) > 1 or not any(each.prose for each in (first, *rest)):
            first.others = [each.now.name for each in rest]
            told_with_another.update(rest)
    return [each for each in harms if each not in told_with_another]


def _levels_lost(was: Standing, now: Standing) -> int:
    return LEVELS.index(now.health) - LEVELS.index(was.health)


def _weight(harm: Harm) -> int:
    """One of a numbered mob counts for less than a hero or a foe with a name."""
    if harm.was.is_down:
        return harm.kills * (1 + 20 * len(harm.others))
    stands_out = harm.now.name[-1] not in digits
    if not (harm.fells or harm.hit):
        return 0
    weight = (
        40 * harm.fells * (1 + len(harm.others))
        + 8 * _gravity(harm.critical)
        + 5 * _levels_lost(harm.was, harm.now)
    )
    return weight * (3 if harm.now.is_party else 2 if stands_out else 1)
