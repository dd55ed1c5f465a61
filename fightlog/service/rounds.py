"""One round replayed: as it now stands, or as it was played."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from events.combat.turns import FightEnded, FightStarted, Next, RoundBegan
from events.entry import Entry
from events.errors import Refusal
from fightlog.language.writer import write
from fightlog.service.history import told
from fightlog.service.reply import headline
from projections.board.labels import round_name
from projections.board.status import Status, board
from projections.narration.passages import Passage, moments
from projections.narration.story import story
from replay.timeline.timeline import Timeline


class Replay(NamedTuple):
    title: str
    before: Status
    passages: list[Passage]
    after: Status


def replay_round(timeline: Timeline, round_number: int, fight: int | None, *, as_played: bool) -> Replay:
    """Without `fight`, the latest one that has such a round."""
    found = None
    longest: dict[int, int] = {}
    for this_fight, this_round, entries in _rounds(timeline, as_played):
        longest[this_fight] = this_round
        if this_round == round_number and fight in (None, this_fight):
            found = this_fight, entries
    if found is None:
        raise _no_such_round(round_number, fight, longest)
    title = round_name(found[0], round_number) + (", as played" if as_played else "")
    if fight is None and len(longest) > 1:
        title += f" (this file has {len(longest)} fights: choose with --fight)"
    return Replay(title, *(_as_played if as_played else _corrected)(timeline, found[1]))


def _no_such_round(round_number: int, fight: int | None, longest: dict[int, int]) -> Refusal:
    if not longest:
        return Refusal("No fight has begun in this file, so there is no round to replay.")
    if fight is not None and fight not in longest:
        return Refusal(f"There is no fight {fight}. This file has fights 1 to {max(longest)}.")
    most = longest[fight] if fight else max(longest.values())
    return Refusal(f"There is no round {round_number}. Choose one from 1 to {most}.")


def _rounds(timeline: Timeline, as_played: bool) -> Iterator[tuple[int, int, list[int]]]:
    """Each fight and round, with the numbers of its entries."""
    span = timeline.in_force(timeline.head().number, including=1)
    if as_played:
        placed = _placed(span.entries())
    else:
        placed = (((each.fight, each.round), each.step.number) for each in moments(span.steps()))
    for (fight, round_number), entries in groupby(placed, key=lambda pair: pair[0]):
        if round_number:
            yield fight, round_number, [number for _, number in entries]


def _placed(entries: Iterator[Entry]) -> Iterator[tuple[tuple[int, int], int]]:
    fight = round_number = 0
    for entry in entries:
        for event in entry.events:
            if isinstance(event, FightStarted):
                fight = event.fight
            elif isinstance(event, RoundBegan):
                round_number = event.round
        if isinstance(entry.command, Next):  # a correction may have begun its round
            round_number = entry.command.round
        yield (fight, round_number), entry.number
        if FightEnded() in entry.events:
            round_number = 0


def _as_played(timeline: Timeline, numbers: list[int]) -> tuple[Status, list[Passage], Status]:
    entries = [timeline.log.entry(number) for number in numbers]
    while entries[-1].is_history:  # a correction after its last step is not how it was played
        entries.pop()
    passages = [
        Passage(entry.number, story(entry.events, in_full=True) or headline(entry, write(entry.command)))
        for entry in entries
    ]
    before, after = timeline.at(entries[0].number - 1), timeline.at(entries[-1].number)
    return board(before.number, before.state), passages, board(after.number, after.state, after.conflicts)


def _corrected(timeline: Timeline, numbers: list[int]) -> tuple[Status, list[Passage], Status]:
    state, first, rest = timeline.cut(timeline.head().number, numbers[0])
    before = board(numbers[0] - 1, state)
    steps = [first, *(step for _, step in zip(numbers[1:], rest, strict=False))]
    passages = [told(moment, in_full=True) for moment in moments(steps, state)]
    return before, passages, board(numbers[-1], state)
