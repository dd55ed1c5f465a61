"""Choosing one fight of a file, or one combatant of its history, and reading only that."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.engine.state import State
from events.combat.turns import FightEnded, FightStarted
from events.entry import Step
from events.errors import Refusal
from events.text import counted, quote_input, suggestion
from fightlog.language.naming.names import exactly, matching, resolve
from fightlog.queries.board import position_at
from fightlog.queries.players import audience, shown_state
from projections.campaign.fights import FightRecord, records
from projections.campaign.following import bearers
from projections.passages import Audience, Moment
from projections.players.sight import is_unseen_turn
from replay.timeline.in_force import place_of
from replay.timeline.index import Index
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Timeline

Which = int | str | None  # a fight's number, its name or `last`; None or `all` is the whole file


class Stretch(NamedTuple):
    """Steps in force, and the state before them. Both are used up by reading."""

    state: State
    steps: Iterator[Step]
    fight: int = 0  # if it is one fight, from its `start` to its `end`
    title: str = ""  # that fight's own


def stretch(timeline: Timeline, at: int, which: Which, *, players: bool = False) -> Stretch:
    if which is None or which == "all":
        return Stretch(timeline.log.beginning(), timeline.steps(at))
    index = timeline.index(at)
    return one_fight(timeline, index, chosen(begun(timeline, index, at, players=players), which))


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


def one_fight(timeline: Timeline, index: Index, start: FightStart) -> Stretch:
    state, steps = index.state_before(start.place)
    for step in steps:  # others may have been inserted before it
        if any(isinstance(event, FightStarted) and event.fight == start.fight for event in step.events):
            return Stretch(state, _to_the_end(step, steps), start.fight, start.title)
        timeline.log.fold_step(state, step)
    raise Refusal("This file's index is wrong. `fightlog fork` makes a copy with a new one.")


def _to_the_end(first: Step, later: Iterable[Step]) -> Iterator[Step]:
    yield first
    for step in later:
        yield step
        if step.command.fight_role and FightEnded() in step.events:
            return


def written_during(timeline: Timeline, at: int, part: Stretch) -> tuple[int, int]:
    """The first entry and the last."""
    if not part.fight:
        return 1, at
    steps = list(part.steps)
    first, last = (place_of(timeline.log, step.number) for step in (steps[0], steps[-1]))
    return first, last if FightEnded() in steps[-1].events else at


def audience_of(timeline: Timeline, *, players: bool) -> Audience:
    if not players:
        return Audience(timeline.rulebook)
    return audience(timeline)


def moments_of(timeline: Timeline, at: int, which: Which, audience: Audience) -> Iterator[Moment]:
    part = stretch(timeline, at, which, players=audience.is_players)
    return audience.moments(part.steps, part.state)


def bearer_of(timeline: Timeline, at: int, which: Which, audience: Audience, typed: str) -> int:
    """The serial number of a name's latest bearer in that part of the file. `Bo (1)` is the first."""
    here = position_at(timeline, at).state.combatants
    if which is None and not audience.is_players and (name := exactly(typed, here)):
        return here[name].serial
    known = bearers(audience, moments_of(timeline, at, which, audience))
    numbered = re.fullmatch(r"(.+) \(([1-9][0-9]{0,5})\)", typed)
    if numbered and not exactly(typed, known) and (name := exactly(numbered[1], known)):
        if int(numbered[2]) > len(known[name]):
            raise Refusal(f"{name} has been the name of only {counted(len(known[name]), 'combatant')} there.")
        return known[name][int(numbered[2]) - 1]
    if not matching(typed, known):
        where = "in this file" if which is None else "in that fight"
        raise Refusal(
            f"Nobody called {quote_input(typed)} has been {where}. {suggestion(typed, known)}".strip()
        )
    return known[resolve(typed, known, "combatant")][-1]


def all_fights(timeline: Timeline) -> list[FightRecord]:
    audience = Audience(timeline.rulebook)
    return list(records(audience, moments_of(timeline, timeline.head().number, None, audience)))
