"""One round replayed: as it now stands, or as it was played."""

from collections.abc import Iterator
from itertools import groupby

from events.combat.turns import FightEnded, FightStarted, Next, RoundBegan
from events.entry import Entry
from events.errors import Refusal
from fightlog.language.writer import write
from fightlog.results import RoundReplay
from fightlog.service.history import describe, passage_of
from projections.board.labels import round_name
from projections.board.status import Status, board
from projections.narration.story import story
from projections.passages import Passage, moments
from replay.timeline.timeline import Timeline


def replay_round(timeline: Timeline, round_number: int, fight: int | None, *, as_played: bool) -> RoundReplay:
    found = None
    last_rounds: dict[int, int] = {}  # of each fight
    for this_fight, this_round, entries in _rounds(timeline, as_played):
        last_rounds[this_fight] = this_round
        if this_round == round_number and fight in (None, this_fight):
            found = this_fight, entries
    if found is None:
        raise _no_such_round(round_number, fight, last_rounds)
    title = round_name(found[0], round_number) + (", as played" if as_played else "")
    if fight is None and len(last_rounds) > 1:
        title += f" (this file has {len(last_rounds)} fights: choose with --fight)"
    return RoundReplay(title, *(_as_played if as_played else _corrected)(timeline, found[1]))


def _no_such_round(round_number: int, fight: int | None, last_rounds: dict[int, int]) -> Refusal:
    if not last_rounds:
        return Refusal("No fight has begun in this file, so there is no round to replay.")
    if fight is not None and fight not in last_rounds:
        return Refusal(f"There is no fight {fight}. This file has fights 1 to {max(last_rounds)}.")
    most = last_rounds[fight] if fight else max(last_rounds.values())
    return Refusal(f"There is no round {round_number}. Choose one from 1 to {most}.")


def _rounds(timeline: Timeline, as_played: bool) -> Iterator[tuple[int, int, list[int]]]:
    """Each fight and round, with the numbers of its entries."""
    steps = timeline.in_force(timeline.head().number, including=1)
    if as_played:
        placed = _rounds_as_played(steps.entries())
    else:
        placed = (
            ((each.fight, each.round), each.step.number) for each in moments(timeline.rulebook, steps.steps())
        )
    for (fight, round_number), entries in groupby(placed, key=lambda pair: pair[0]):
        if round_number:
            yield fight, round_number, [number for _, number in entries]


def _rounds_as_played(entries: Iterator[Entry]) -> Iterator[tuple[tuple[int, int], int]]:
    """The fight and round that each entry was written in, with the entry's number."""
    fight = round_number = 0
    for entry in entries:
        for event in entry.events:
            if isinstance(event, FightStarted):
                fight = event.fight
            elif isinstance(event, RoundBegan):
                round_number = event.round
        if isinstance(entry.command, Next):  # if a correction began this round, no entry has its RoundBegan
            round_number = entry.command.round
        yield (fight, round_number), entry.number
        if FightEnded() in entry.events:
            round_number = 0


def _as_played(timeline: Timeline, numbers: list[int]) -> tuple[Status, list[Passage], Status]:
    entries = [timeline.log.entry(number) for number in numbers]
    while entries[-1].is_history:  # corrections made after the round's last step are left out
        entries.pop()
    passages = [
        Passage(
            entry.number,
            story(timeline.rulebook, entry.events, state=timeline.at(entry.number).state, in_full=True)
            or describe(timeline.rulebook, entry, write(entry.command)),
        )
        for entry in entries
    ]
    before, after = timeline.at(entries[0].number - 1), timeline.at(entries[-1].number)
    return (
        board(timeline.rulebook, before.number, before.state),
        passages,
        board(timeline.rulebook, after.number, after.state, after.conflicts),
    )


def _corrected(timeline: Timeline, numbers: list[int]) -> tuple[Status, list[Passage], Status]:
    state, first, rest = timeline.cut(timeline.head().number, numbers[0])
    before = board(timeline.rulebook, numbers[0] - 1, state)
    steps = [first, *(step for _, step in zip(numbers[1:], rest, strict=False))]
    passages = [
        passage_of(timeline.rulebook, moment, in_full=True)
        for moment in moments(timeline.rulebook, steps, state)
    ]
    return before, passages, board(timeline.rulebook, numbers[-1], state)
