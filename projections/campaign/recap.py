"""A fight as a page of prose, to read aloud or paste into a chat. It has no arithmetic and no empty turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from core.engine.state import Combatant
from events.conditions.recovery import Injury
from events.text import listed, sentence
from projections.board.status import days_to_heal
from projections.campaign.aloud import crowd, in_words, nth_round, with_article
from projections.campaign.blows import Hit
from projections.campaign.fights import Standing
from projections.campaign.labels import fight_name
from projections.campaign.turning_points import Harm, News, TurningPoints
from projections.passages import Audience, Moment
from projections.players.sight import UNSEEN

_STRIKES = {
    "slash": ("slashes", "cuts into", "hacks at"),
    "puncture": ("stabs", "drives the point into", "lunges at"),
    "crush": ("smashes into", "batters", "hammers"),
    "ranged": ("shoots", "puts a shot into"),
    "spell": ("blasts", "turns a spell on"),
    "other": ("strikes", "catches"),
}
_HEALTH = {"hurt": "hurt", "wounded": "wounded", "grave": "gravely wounded", "down": "unconscious"}
_LEFT_SO = {
    "hurt": "and draws blood",
    "wounded": "and the wound is a bad one",
    "grave": "who can barely stand",
}
_NEWS = {
    "comes": ("joins the fight", "join the fight"),
    "goes": ("quits the field", "quit the field"),
    "rises": ("is back in the fight", "are back in the fight"),
    "fate": ("cheats death, at the price of a Fate point", ""),
}
_MOST_DAYS = 20


def recap(audience: Audience, moments: Iterable[Moment]) -> list[str]:
    """Its title and its paragraphs, given the moments of one fight."""
    points = TurningPoints(audience, moments)
    record, narrator = points.onlooker.record(), _Narrator()
    rounds = [
        f"In {nth_round(number)}, {_as_sentences(narrator.tell(list(some)), first_as_it_is=True)}"
        for number, some in groupby(points.chosen(), lambda each: each.round)
    ]
    paragraphs = (
        _opening(points.at_the_start),
        *rounds,
        _as_sentences(_ending(points)),
        _as_sentences(_party(points)),
    )
    return [fight_name(record.fight, record.name), *filter(None, paragraphs)]


def _as_sentences(parts: Iterable[str], *, first_as_it_is: bool = False) -> str:
    said = [sentence(part) for part in parts]
    return " ".join(
        each if first_as_it_is and not place else _capital(each) for place, each in enumerate(said)
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _are(names: Sequence[object], one: str = "is", several: str = "are") -> str:
    return several if len(names) > 1 else one


def _opening(standing: list[Standing]) -> str:
    party, others = ([each.name for each in standing if each.is_party == ours] for ours in (True, False))
    if party and others:
        return _as_sentences([f"{crowd(party, 6)} {_are(party, 'faces', 'face')} {crowd(others, 1)}"])
    everyone = party or others
    return _as_sentences([f"{crowd(everyone)} {_are(everyone, 'stands', 'stand')} ready"] if everyone else [])


class _Narrator:
    """It goes round its ways of saying a thing, so that no two in a row are alike."""

    def __init__(self) -> None:
        self._uses: Counter[tuple[str, ...]] = Counter()

    def _one_of(self, *ways: str) -> str:
        self._uses[ways] += 1
        return ways[(self._uses[ways] - 1) % len(ways)]

    def tell(self, points: list[Harm | News]) -> Iterator[str]:
        for attacker, run in groupby(points, _plain_killer):
            some = list(run)
            if attacker and len(some) > 1:
                yield f"{attacker} kills {crowd(each.now.name for each in some if isinstance(each, Harm))}"
                continue
            for each in some:
                yield from self._harm(each) if isinstance(each, Harm) else [_news(each)]

    def _harm(self, harm: Harm) -> Iterator[str]:
        name, hit = harm.now.name, harm.hit
        if not hit:
            yield f"{name} {_unaided(harm)}"
        elif harm.was.is_down:
            yield (
                f"{hit.attacker} finishes {name} off"
                if harm.kills
                else f"{hit.attacker} strikes the fallen {name}"
            )
        elif harm.prose:
            yield f"{hit.attacker} {self._strikes(hit)} {name}"
            yield harm.prose
            if harm.fells or harm.now.health == "grave" != harm.was.health:
                yield f"{name} {self._ends_up(harm)}"
        elif harm.fells:
            yield f"{hit.attacker} {self._strikes(hit)} {name}, who {self._ends_up(harm)}"
        else:
            worse = _LEFT_SO.get(harm.now.health, "") if harm.now.health != harm.was.health else ""
            yield f"{hit.attacker} {self._strikes(hit)} {name}" + (f", {worse}" if worse else "")

    def _strikes(self, hit: Hit) -> str:
        weapon = hit.weapon
        if not weapon or hit.attacker == UNSEEN:
            return self._one_of(*_STRIKES["other"])
        kind = (
            weapon.critical if weapon.attack == "melee" else "spell" if weapon.attack == "spell" else "ranged"
        )
        return self._one_of(*_STRIKES.get(kind, _STRIKES["other"]))

    def _ends_up(self, harm: Harm) -> str:
        if harm.kills:
            return self._one_of("falls dead", "dies on the spot", "will not rise again")
        if harm.fells:
            return self._one_of("goes down", "crumples, senseless", "drops and lies still")
        return self._one_of("can barely stand", "is left reeling")


def _plain_killer(point: Harm | News) -> str:
    is_plain = isinstance(point, Harm) and point.kills and not (point.prose or point.now.is_party)
    return point.hit.attacker if is_plain and isinstance(point, Harm) and point.hit else ""


def _unaided(harm: Harm) -> str:
    if harm.was.is_bleeding:
        return "bleeds to death" if harm.kills else "collapses, still bleeding"
    return "dies" if harm.kills else "collapses"


def _news(news: News) -> str:
    if news.kind == "note":
        return f"this is worth the telling: {news.words[0]}"
    return f"{crowd(news.words, 1 if news.kind == 'comes' else 3)} {_are(news.words, *_NEWS[news.kind])}"


def _ending(points: TurningPoints) -> Iterator[str]:
    onlooker = points.onlooker
    record, winners = onlooker.record(), onlooker.winners()
    after = f"After {in_words(record.rounds, 'round')}"
    if not record.ended:
        yield f"The fight is still on, in {nth_round(record.rounds)}"
    elif not winners:
        yield f"{after} the fighting stops"
    elif winners[0].is_party:
        yield f"{after} the party holds the field"
    else:
        yield f"{after} the field belongs to {crowd(each.name for each in winners)}"
    fallen = onlooker.fallen().values()
    if dead := [each.name for each in fallen if each.health == "dead"]:
        yield f"{crowd(dead, 6)} {_are(dead)} dead"
    if down := [each.name for each in fallen if each.health != "dead"]:
        yield f"{crowd(down, 6)} {_are(down, 'lies', 'lie')} senseless"
    if gone := [each.name for each in onlooker.now.values() if each.is_gone and not each.is_down]:
        yield f"{crowd(gone, 6)} {_are(gone, 'has', 'have')} left the field"


def _party(points: TurningPoints) -> Iterator[str]:
    there = {who.serial: who for who in points.state.combatants.values()}
    heroes = [there[serial] for serial in points.in_sight if points.onlooker.now[serial].is_party]
    wounds = {who.name: _wounds(who) for who in heroes if who.alive}
    yield from (f"{name} {words}" for name, words in wounds.items() if words)
    if unhurt := [name for name, words in wounds.items() if not words]:
        scratched = any(who.hp < who.figures.max_hp for who in heroes if who.name in unhurt)
        how_much = "no more than scratches" if scratched else "not a scratch"
        yield f"{listed(unhurt)} {_are(unhurt, 'has', 'have')} {how_much}"


def _wounds(who: Combatant) -> str:
    marks = (mark for mark in who.marks if not mark.secret and (mark.days or mark.rounds or mark.hp))
    states = [_HEALTH.get(who.health), who.dying and "dying", who.bleed and "still bleeding"]
    states += [f"still {mark.name}" for mark in marks if not str(mark.hp or "-").lstrip("+")[0].isdigit()]
    parts = [f"is {listed(each for each in states if isinstance(each, str) and each)}"] if any(states) else []
    if who.injuries:
        alike = Counter(map(_injury, who.injuries))
        named = listed(
            words if count == 1 else f"{words} ({in_words(count, 'wound')})" for words, count in alike.items()
        )
        days = max(days_to_heal(who, each) or 0 for each in who.injuries)
        rest = in_words(days, "day") if days <= _MOST_DAYS else "weeks"
        parts.append(
            f"{'with' if parts else 'has'} {named}"
            + (f" that will take {rest} of rest to mend" if days else "")
        )
    return ", ".join(parts)


def _injury(injury: Injury) -> str:
    if injury.severed:
        return f"a lost {injury.location or 'limb'}"
    how = "maimed" if injury.permanent else "festering" if injury.infected else "injured"
    return with_article(f"{how} {injury.location}" if injury.location else "injury")
