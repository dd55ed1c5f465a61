"""Choosing one fight of a file, or one combatant of its history, and reading only that."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from events.combat.turns import FightEnded, FightStarted
from events.entry import Step
from events.errors import Refusal
from events.text import counted, quote_input, suggestion
from fightlog.language.naming.names import exactly, matching, resolve
from fightlog.language.tokens import DASHES
from fightlog.queries.board import position_at
from fightlog.queries.entries import the_gm
from fightlog.queries.history.evenings import Evening, Which
from fightlog.queries.players import audience, shown_state
from projections.campaign.fights import FightRecord, records
from projections.campaign.following import bearers
from projections.passages import Audience, Moment
from projections.players.account import numbered
from projections.players.sight import is_unseen_turn
from replay.timeline.in_force import place_of
from replay.timeline.index import Index
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Timeline


class Stretch(NamedTuple):
    """Steps in force, and the state before them. Both are used up by reading."""

    state: State
    steps: Iterator[Step]
    fights: range = range(0)  # unless it is the whole file, those that it has
    title: str = ""  # of the first of them
    place: int = 1  # at which it begins
    resumes: int = 0  # the step at which an evening takes up a fight; those before only lead up to it

    @property
    def fight(self) -> int:
        """0 unless it is of just one."""
        return self.fights[0] if len(self.fights) == 1 else 0


def stretch(
    timeline: Timeline, at: int, which: Which, *, players: bool = False, aftermath: bool = False
) -> Stretch:
    """From a `start` to an `end`, or with the `aftermath` up to the next `start`."""
    if which is None or which == "all":
        return Stretch(timeline.log.beginning(), timeline.steps(at))
    index = timeline.index(at)
    fights = begun(timeline, index, at, players=players)
    if isinstance(which, Evening):
        return _evening(timeline, index, fights, which.follows(timeline, at, players=players) + 1)
    first, last = from_and_to(fights, which)
    return from_the_start(timeline, index, first, last.fight, aftermath=aftermath)


def _evening(timeline: Timeline, index: Index, fights: list[FightStart], place: int) -> Stretch:
    state, steps = index.state_before(place)
    if not (state.round and state.fight <= len(fights) and (first := next(steps, None))):
        return Stretch(state, steps, range(state.fight + 1, len(fights) + 1), place=place)
    whole = from_the_start(timeline, index, fights[state.fight - 1], len(fights), aftermath=True)
    return whole._replace(resumes=first.number)


def from_and_to(fights: list[FightStart], which: int | str) -> tuple[FightStart, FightStart]:
    typed = str(which).strip()
    ends = re.fullmatch("([0-9]{1,9})-([0-9]{1,9}|last)", typed.translate(DASHES).lower())
    if not ends or exactly(typed, [each.title for each in fights]):
        return (one := chosen(fights, which)), one
    first, last = (chosen(fights, end) for end in ends.groups())
    if last.fight < first.fight:
        raise Refusal(f"{quote_input(typed)} runs backwards. Give {last.fight}-{first.fight}.")
    return first, last


def begun(timeline: Timeline, index: Index, at: int, *, players: bool) -> list[FightStart]:
    """A fight that opens with a hidden turn has not yet begun for the players."""
    if not players:
        return index.fights()
    fights = [FightStart(each.fight, "", each.place) if each.secret else each for each in index.fights()]
    if is_unseen_turn(position_at(timeline, at).state):
        return fights[: shown_state(timeline, at).fight]
    return fights


def chosen(fights: list[FightStart], which: int | str) -> FightStart:
    """Of several with one name, the latest."""
    if not fights:
        raise Refusal("No fight has begun in this file.")
    typed = str(which).strip()
    if typed.casefold() == "last":
        return fights[-1]
    by_title = {each.title: each for each in fights if each.title}
    if re.fullmatch("[0-9]{1,9}", typed) and 1 <= int(typed) <= len(fights):
        return fights[int(typed) - 1]
    if title := exactly(typed, reversed([each.title for each in fights if each.title])):
        return by_title[title]
    if re.fullmatch("-?[0-9]+", typed):
        raise Refusal(f"There is no fight {typed[:20]}. This file has {counted(len(fights), 'fight')}.")
    if typed and matching(typed, by_title):
        return by_title[resolve(typed, by_title, "fight")]
    advice = suggestion(typed, by_title, "Give its number, its name or `last`. `fights` lists them.")
    raise Refusal(f"There is no fight {quote_input(typed)}. {advice}")


def from_the_start(
    timeline: Timeline, index: Index, start: FightStart, last: int, *, aftermath: bool = False
) -> Stretch:
    state, steps = index.state_before(start.place)
    for step in steps:  # others may have been inserted before it
        if _starts(step) == start.fight:
            later = _up_to(last, chain([step], steps), aftermath=aftermath)
            return Stretch(state, later, range(start.fight, last + 1), start.title, start.place)
        timeline.log.fold_step(state, step)
    raise Refusal("This file's index is wrong. `fightlog fork` makes a copy with a new one.")


def _starts(step: Step) -> int:
    events = step.events if step.command.fight_role else ()
    return next((event.fight for event in events if isinstance(event, FightStarted)), 0)


def _up_to(last: int, steps: Iterable[Step], *, aftermath: bool) -> Iterator[Step]:
    fight = 0
    for step in steps:
        if (fight := _starts(step) or fight) > last:
            return
        yield step
        if fight == last and not aftermath and step.command.fight_role and FightEnded() in step.events:
            return


def written_during(timeline: Timeline, at: int, part: Stretch) -> tuple[int, int]:
    """The first entry and the last."""
    if not part.fights:
        return part.place, at
    steps = list(part.steps)
    first, last = (place_of(timeline.log, step.number) for step in (steps[0], steps[-1]))
    return first, last if FightEnded() in steps[-1].events else at


def audience_of(timeline: Timeline, *, players: bool) -> Audience:
    return audience(timeline) if players else the_gm(timeline)


def quotable(timeline: Timeline, at: int, part: Stretch, audience: Audience) -> Iterator[Moment]:
    """Its moments under the numbers that they have in the whole file, which for the players takes a count."""
    if not (audience.is_players and part.place > 1 and (first := next(part.steps, None))):
        return told_in(part, audience)
    earlier = takewhile(lambda step: step.number != (part.resumes or first.number), timeline.steps(at))
    count = sum(1 for _ in audience.moments(earlier, timeline.log.beginning()))
    return numbered(told_in(part._replace(steps=chain([first], part.steps)), audience), count + 1)


def told_in(part: Stretch, audience: Audience, *, with_lead: bool = False) -> Iterator[Moment]:
    """The moments that only lead up to an evening are left out, or `with_lead` have no events."""
    steps, lead = part.steps, 0
    if part.resumes:
        steps = iter(every := list(steps))
        earlier = takewhile(lambda step: step.number != part.resumes, every)
        lead = sum(1 for _ in audience.moments(earlier, part.state.copy()))
    found = audience.moments(steps, part.state)
    leading = (each._replace(step=replace(each.step, events=())) for each in islice(found, lead))
    return chain(leading, found) if with_lead else islice(found, lead, None)


def moments_of(timeline: Timeline, at: int, which: Which, audience: Audience) -> Iterator[Moment]:
    return told_in(stretch(timeline, at, which, players=audience.is_players), audience)


def bearer_of(timeline: Timeline, at: int, which: Which, audience: Audience, typed: str) -> int:
    """The serial number of a name's latest bearer in that part of the file. `Bo (1)` is the first."""
    here = position_at(timeline, at).state.combatants
    if which is None and not audience.is_players and (name := exactly(typed, here)):
        return here[name].serial
    known = bearers(audience, moments_of(timeline, at, which, audience))
    nth = re.fullmatch(r"(.+) \(([1-9][0-9]{0,5})\)", typed)
    if nth and not exactly(typed, known) and (name := exactly(nth[1], known)):
        if int(nth[2]) > len(known[name]):
            raise Refusal(f"{name} has been the name of only {counted(len(known[name]), 'combatant')} there.")
        return known[name][int(nth[2]) - 1]
    if not matching(typed, known):
        where = "in this file" if which is None else "in that fight"
        raise Refusal(
            f"Nobody called {quote_input(typed)} has been {where}. {suggestion(typed, known)}".strip()
        )
    return known[resolve(typed, known, "combatant")][-1]


def all_fights(timeline: Timeline) -> list[FightRecord]:
    audience = Audience(timeline.rulebook)
    return list(records(audience, moments_of(timeline, timeline.head().number, None, audience)))
