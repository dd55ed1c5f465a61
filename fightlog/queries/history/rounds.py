"""One round or one fight replayed: as it now stands, or as it was played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from events.base import Command, TurnPass
from events.combat.turns import FightEnded, RoundBegan
from events.entry import Entry, Step
from events.errors import Refusal
from events.text import quote_input
from fightlog.display import board_as_text
from fightlog.language.tokens import spelling, split
from fightlog.language.writer import write
from fightlog.queries.entries import describe, passage_of
from fightlog.queries.history.evenings import Evening, Which
from fightlog.queries.history.fights import (
    Stretch,
    audience_of,
    begun,
    from_and_to,
    from_the_start,
    quotable,
    written_during,
)
from fightlog.results import RoundReplay, passage_text
from projections.board.labels import Board, round_name
from projections.board.status import board
from projections.campaign.labels import fight_name
from projections.narration.story import story
from projections.passages import Audience, Moment, Passage
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Timeline

_Replayed = tuple[Board, list[Passage], Board]


def replay(
    timeline: Timeline, round_number: int | None, fight: Which, *, as_played: bool, players: bool
) -> RoundReplay:
    """Without a `fight`, of the last one that had that round."""
    if as_played and players:
        raise Refusal("The players get a fight only as it now stands. Leave out --as-played or --players.")
    at = timeline.head().number
    index = timeline.index(at)
    fights = begun(timeline, index, at, players=players)
    if isinstance(fight, Evening):
        raise Refusal("A replay is of whole fights or rounds. Give a fight's number, its name or `last`.")
    candidates: Sequence[FightStart | None] = fights[::-1]
    through = 0  # the last of several fights that are replayed together
    if fight is not None:
        first, last = from_and_to(fights, fight)
        candidates = [first] if round_number is None else fights[first.fight - 1 : last.fight][::-1]
        through = last.fight if round_number is None and last != first else 0
    audience, most = audience_of(timeline, players=players), 0
    for start in candidates or ([None] if as_played else []):
        part = from_the_start(timeline, index, start, through or start.fight) if start else None
        found, rounds = (
            _as_played(timeline, at, part, round_number)
            if as_played or not part
            else _corrected(timeline, at, audience, part, round_number)
        )
        if found:
            title = f"Fights {start.fight} to {through}" if start and through else _title(start, round_number)
            title += ", as played" if as_played else ""
            if fight is None and len(fights) > 1:
                title += f" (this file has {len(fights)} fights: choose with --fight)"
            return RoundReplay(title, *found)
        most = max(most, rounds)
    if not most:
        raise Refusal("No fight has begun in this file, so there is no round to replay.")
    raise Refusal(f"There is no round {round_number}. Choose one from 1 to {most}.")


def replay_line(timeline: Timeline, rest: str) -> tuple[str, tuple[int, ...]]:
    """`replay` as a line. It also takes the program's spelling, as in `--round 2 --as-played`."""
    given: dict[str, str] = {}
    for token in split(re.sub(r"(?:--)?\b(round|fight) +", r"\1=", rest)):
        key, _, value = token.text.removeprefix("--").partition("=")
        key, value = ("round", key) if key.isdecimal() else (spelling(key), value)
        fits = {
            "round": re.fullmatch("[0-9]{1,9}", value),
            "fight": value,
            "as-played": not value,
            "players": not value,
        }
        if not fits.get(key) or key in given:
            raise Refusal(
                f"replay can't use {quote_input(token.text)}. For example: replay 2 as-played fight=1"
            )
        given[key] = value
    round_number, players = int(given["round"]) if "round" in given else None, "players" in given
    found = replay(
        timeline, round_number, given.get("fight"), as_played="as-played" in given, players=players
    )
    steps = "\n".join(map(passage_text, found.passages))
    parts = (
        found.title.replace("--fight", "fight="),
        f"Before\n{board_as_text(found.before)}",
        steps,
        f"After\n{board_as_text(found.after)}",
    )
    return "\n\n".join(parts), () if players else tuple(each.entry for each in found.passages)


def _title(start: FightStart | None, round_number: int | None) -> str:
    fight, title = (start.fight, start.title) if start else (1, "")
    if round_number is None:
        return fight_name(fight, title)
    return round_name(fight, round_number) + (f" ({title})" if title else "")


def _corrected(
    timeline: Timeline, at: int, audience: Audience, part: Stretch, round_number: int | None
) -> tuple[_Replayed | None, int]:
    """Also the last round that it has read."""
    previous = Moment(Step(0, 0, Command()), part.state.copy(), 0, 0)
    before, passages, rounds = None, [], 0
    for moment in quotable(timeline, at, part, audience):
        if round_number is not None and moment.round > round_number:
            if before:
                break
        elif round_number in (None, moment.round):
            before = before or replace(audience.board(previous), entry=moment.step.number - 1)
            passages.append(
                audience.passage(moment)
                if audience.is_players
                else passage_of(timeline, moment, in_full=True)
            )
        previous, rounds = moment._replace(state=moment.state.copy()), moment.round
    return (before, passages, audience.board(previous)) if before else None, rounds


def _as_played(
    timeline: Timeline, at: int, part: Stretch | None, round_number: int | None
) -> tuple[_Replayed | None, int]:
    """Without a `part`, of a fight whose `start` a correction has taken away."""
    first, last = written_during(timeline, at, part) if part else (1, at)
    written = (entry for entry in timeline.in_force(last, including=first).entries() if entry.number >= first)
    rounds = [
        (number, [entry for _, entry in some])
        for number, some in groupby(_with_rounds(written), lambda pair: pair[0])
        if number
    ]
    wanted = [some for number, some in rounds if round_number in (None, number)]
    entries = [entry for some in (wanted if round_number is None else wanted[-1:]) for entry in some]
    while entries and entries[-1].is_history:  # corrections made after the last step are left out
        entries.pop()
    return _told_as_written(timeline, entries) if entries else None, max(
        (number for number, _ in rounds), default=0
    )


def _with_rounds(entries: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    """Each with the round that it was written in."""
    round_number = 0
    for entry in entries:
        for event in entry.events:
            if isinstance(event, RoundBegan):
                round_number = event.round
        if isinstance(
            entry.command, TurnPass
        ):  # if a correction began this round, no entry has its RoundBegan
            round_number = entry.command.round
        yield round_number, entry
        if FightEnded() in entry.events:
            round_number = 0


def _told_as_written(timeline: Timeline, entries: list[Entry]) -> _Replayed:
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
