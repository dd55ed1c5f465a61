"""A fight as a page of prose, to read aloud or paste into a chat. It has no arithmetic and no empty turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from core.engine.state import Combatant, State
from events.conditions.recovery import Injury
from events.text import listed, sentence, with_article
from projections.board.status import days_to_heal
from projections.campaign.blows import Hit
from projections.campaign.fights import Standing
from projections.campaign.labels import fight_name
from projections.campaign.recap.aloud import crowd, in_words, nth_round, run_on
from projections.campaign.recap.turning_points import Harm, News, TurningPoints
from projections.passages import Audience, Moment
from projections.players.sight import UNSEEN

_STRIKES = {
    "slash": ("slashes {}", "cuts into {}", "hacks into {}"),
    "puncture": ("stabs {}", "drives the point into {}"),
    "crush": ("batters {}", "smashes into {}", "hammers {}"),
    "ranged": ("shoots {}", "puts a shot into {}"),
    "spell": ("blasts {}", "turns a spell on {}"),
    "other": ("strikes {}", "catches {}"),
}
_FELLS = {
    "slash": ("cuts {} down", "hews {} to the ground"),
    "puncture": ("runs {} through", "drops {} with a thrust"),
    "crush": ("beats {} to the ground", "lays {} out"),
    "ranged": ("shoots {} down", "drops {} with a shot"),
    "spell": ("blasts {} down", "fells {} with a spell"),
    "other": ("strikes {} down", "fells {}"),
}
_HEALTH = {"hurt": "hurt", "wounded": "wounded", "grave": "gravely wounded", "down": "unconscious"}
_LEFT_SO = {
    "hurt": " and draws blood",
    "wounded": ", and the wound is a bad one",
    "grave": ", who can barely stand",
}
_NEWS = {
    "comes": ("appears", "appear"),
    "goes": ("quits the field", "quit the field"),
    "vanishes": ("slips out of sight", "slip out of sight"),
    "rises": ("is back in the fight", "are back in the fight"),
    "fate": ("cheats death, at the price of a Fate point", ""),
}
_MOST_DAYS = 20


def recap(audience: Audience, moments: Iterable[Moment]) -> list[str]:
    """Its title and its paragraphs, given the moments of one fight and those around it."""
    points = TurningPoints(audience, moments)
    record, narrator = points.onlooker.record(), _Narrator()
    rounds = [
        narrator.round(number, list(some))
        for number, some in groupby(points.chosen(), lambda each: each.round)
    ]
    paragraphs = (
        _as_sentences(map(_news, points.before)),
        _as_sentences(_opening(points.at_the_start, goes_on=points.joins_late)),
        *rounds,
        _as_sentences(_ending(points)),
        _as_sentences(map(_news, points.afterwards)),
        _as_sentences(_party(points)),
    )
    return [fight_name(record.fight, record.name), *filter(None, paragraphs)]


def _as_sentences(parts: Iterable[str]) -> str:
    return " ".join(sentence(part[:1].upper() + part[1:]) for part in parts)


def _are(names: Sequence[object], one: str = "is", several: str = "are") -> str:
    return several if len(names) > 1 else one


def _opening(everyone: list[Standing], *, goes_on: bool) -> Iterator[str]:
    if goes_on:
        yield "The fight goes on from where it was left"
    friends, others = (
        [each.name for each in everyone if each.stands and each.is_friend == ours] for ours in (True, False)
    )
    if friends and others:
        yield f"{crowd(friends, 6)} {_are(friends, 'faces', 'face')} {crowd(others, 1)}"
    elif ready := friends or others:
        yield f"{crowd(ready)} {_are(ready, 'stands', 'stand')} ready"
    if down := [each.name for each in everyone if each.is_down and each.is_friend]:
        yield f"{crowd(down)} {_are(down)} already down"


class _Narrator:
    """It goes round its ways of saying a thing, so that no two in a row are alike."""

    def __init__(self) -> None:
        self._uses: Counter[tuple[str, ...]] = Counter()
        self._quoted: set[str] = set()
        self._round = 0
        self._last_hurt: Standing | None = None  # in this round
        self._last_attacker = ""

    def _one_of(self, *ways: str) -> str:
        self._uses[ways] += 1
        return ways[(self._uses[ways] - 1) % len(ways)]

    def round(self, number: int, points: list[Harm | News]) -> str:
        when = f"in {nth_round(number)}"
        if self._round and number == self._round + 1:
            when = self._one_of("a round later", "", "moments later", "") or when
        self._round, self._last_hurt = number, None
        first, *rest = self._told(points)
        is_a_note = isinstance(points[0], News) and points[0].kind == "note"  # in the GM's words, as they are
        return _as_sentences([f"{when}{':' if is_a_note else ','} {first}", *rest])

    def _told(self, points: list[Harm | News]) -> Iterator[str]:
        for each in points:
            yield from self._harm(each) if isinstance(each, Harm) else [_news(each)]

    def _harm(self, harm: Harm) -> Iterator[str]:
        name, hit = harm.now.name, harm.hit
        names = [name, *harm.others]
        if not hit:
            yield f"{crowd(names)} {_unaided(harm, '' if harm.others else 's')}"
            return
        if harm.others:
            yield f"{hit.attacker} {'kills' if harm.kills else 'fells'} {crowd(names)}"
            return
        who = f"{self._link(harm.now, hit.attacker)}{hit.attacker}"
        if harm.was.is_down:
            yield f"{who} finishes {name} off" if harm.kills else f"{who} strikes the fallen {name}"
        elif harm.prose and harm.prose not in self._quoted:
            self._quoted.add(prose := harm.prose)
            yield f"{who} {self._verb(_STRIKES, hit, name)}: {run_on(prose)}"
            if harm.fells or harm.now.health == "grave" != harm.was.health:
                yield f"{name} {self._ends_up(harm)}"
        elif harm.kills:
            yield f"{who} {self._one_of('kills {}', 'makes an end of {}', 'strikes {} dead').format(name)}"
        elif harm.fells:
            yield f"{who} {self._verb(_FELLS, hit, name)}"
        else:
            worse = _LEFT_SO.get(harm.now.health, "") if harm.now.health != harm.was.health else ""
            yield f"{who} {self._verb(_STRIKES, hit, name)}{worse}"

    def _link(self, hurt: Standing, attacker: str) -> str:
        last, self._last_hurt = self._last_hurt, hurt
        is_the_same, self._last_attacker = attacker == self._last_attacker, attacker
        if not last:
            return ""
        if last.is_friend != hurt.is_friend and not is_the_same:  # a blast may catch friend and foe
            return self._one_of("in answer, ", "but ")
        return self._one_of("then ", "") if last.name == hurt.name else self._one_of("", "meanwhile, ")

    def _verb(self, verbs: Mapping[str, tuple[str, ...]], hit: Hit, name: str) -> str:
        weapon, kind = hit.weapon, "other"
        if weapon and hit.attacker != UNSEEN and (weapon.hands or weapon.attack == "spell"):
            kind = {"melee": weapon.critical, "spell": "spell"}.get(weapon.attack, "ranged")
        return self._one_of(*verbs.get(kind, verbs["other"])).format(name)

    def _ends_up(self, harm: Harm) -> str:
        if harm.kills:
            return self._one_of("falls dead", "dies on the spot", "will not rise again")
        if harm.now.is_dying:
            return self._one_of("falls, dying", "is left for dead")
        if harm.fells:
            return self._one_of("is out of the fight", "lies senseless", "drops and lies still")
        return self._one_of("can barely stand", "is left reeling")


def _unaided(harm: Harm, s: str) -> str:
    if harm.kills and harm.was.is_dying:
        return f"die{s} before help comes"
    if harm.ailment == "bleeding":
        return f"bleed{s} to death" if harm.kills else f"faint{s} from loss of blood"
    return ("die" if harm.kills else "collapse") + s + (f", still {harm.ailment}" if harm.ailment else "")


def _news(news: News) -> str:
    if news.kind == "note":
        return news.words[0]
    if news.kind == "renamed":
        return "{} comes to be known as {}".format(*news.words)
    return f"{crowd(news.words, 1 if news.kind == 'comes' else 3)} {_are(news.words, *_NEWS[news.kind])}"


def _ending(points: TurningPoints) -> Iterator[str]:
    onlooker = points.onlooker
    record, winners = onlooker.record(), onlooker.winners()
    after = f"After {in_words(record.rounds, 'round')}"
    if not record.ended:
        yield f"The fight is still on, in {nth_round(record.rounds)}"
    elif not winners:
        yield f"{after} the fighting stops"
    elif winners[0].is_friend:
        yield f"{after} the party holds the field"
    else:
        yield f"{after} the field belongs to {crowd(each.name for each in winners)}"
    at_the_end, at_first = onlooker.fallen(), onlooker.at_first
    fallen = [now for serial, now in points.latest.items() if now.depth > at_first[serial].depth]
    if dead := [each.name for each in fallen if each.health == "dead"]:
        yield f"{crowd(dead, 6)} {_are(dead)} dead"
    if dying := [each.name for each in fallen if each.is_dying and each.is_down]:
        yield f"{crowd(dying, 6)} {_are(dying, 'lies', 'lie')} dying"
    if doomed := [each.name for each in fallen if each.is_dying and not (each.is_down or each.is_party)]:
        yield f"{crowd(doomed, 6)} {_are(doomed)} dying"
    if down := [each.name for each in fallen if each.health != "dead" and not each.is_dying]:
        yield f"{crowd(down, 6)} {_are(down, 'lies', 'lie')} senseless"
    if up := [now.name for serial, now in points.latest.items() if serial in at_the_end and not now.is_down]:
        yield f"{crowd(up, 6)} {_are(up, 'was', 'were')} knocked out"
    if gone := [each.name for each in onlooker.now.values() if each.is_gone and not each.is_down]:
        yield f"{crowd(gone, 6)} {_are(gone, 'has', 'have')} left the field"


def _party(points: TurningPoints) -> Iterator[str]:
    state = State(options=points.onlooker.options)
    alive = {serial: who for serial, who in points.heroes.items() if who.alive}
    then = {who.name: points.heroes_at_the_end[serial] for serial, who in alive.items()}
    wounds = {who.name: _wounds(state, who) for who in alive.values()}
    yield from (f"{name} {words}" for name, words in wounds.items() if words)
    if mended := [name for name, words in wounds.items() if not words and _wounds(state, then[name])]:
        yield f"{listed(mended)} {_are(mended, 'has', 'have')} recovered since"
    if unhurt := [name for name, words in wounds.items() if not words and name not in mended]:
        scratched = any(then[name].serial in points.scratched for name in unhurt)
        how_much = "with no more than scratches" if scratched else "without a scratch"
        so_far = "" if points.onlooker.record().ended else ", so far"
        yield f"{listed(unhurt)} {_are(unhurt, 'comes', 'come')} through {how_much}{so_far}"


def _wounds(state: State, who: Combatant) -> str:
    marks = (
        mark for mark in who.marks if not mark.secret and (mark.days or mark.rounds or str(mark.hp)[0] == "-")
    )
    states = [_HEALTH.get(who.health), who.dying and "dying", who.bleed and "still bleeding"]
    states += [f"still {mark.name}" for mark in marks]
    parts = [f"is {listed(each for each in states if isinstance(each, str) and each)}"] if any(states) else []
    if who.injuries:
        alike = Counter(map(_injury, who.injuries))
        named = listed(
            words if count == 1 else f"{words} ({in_words(count, 'wound')})" for words, count in alike.items()
        )
        parts.append(f"{'with' if parts else 'has'} {named}")
        if days := max(days_to_heal(state, who, each) or 0 for each in who.injuries):
            parts.append(f"and needs {in_words(days, 'day') if days <= _MOST_DAYS else 'weeks'} of rest")
    return ", ".join(parts)


def _injury(injury: Injury) -> str:
    """A critical's description is a whole sentence, which the GM's own seldom is."""
    own = (
        f" ({injury.description})"
        if injury.description and injury.description != sentence(injury.description)
        else ""
    )
    if injury.severed:
        return f"a lost {injury.location or 'limb'}{own}"
    how = "scarred" if injury.permanent else "festering" if injury.infected else "injured"
    return with_article(f"{how} {injury.location}" if injury.location else "injury") + own
