"""The fight for the replay viewer: as it now stands, as it was played, and as the players saw it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, groupby

from msgspec import Struct
from msgspec.structs import replace

from core.engine.state import State
from events.combat.turns import FightStarted
from events.entry import Step
from fightlog.language.writer import write
from fightlog.queries.audit.undone import undone_among
from fightlog.queries.corrections import corrections_made
from fightlog.queries.entries import LONGEST_COMMAND, the_gm
from fightlog.queries.history.fights import Stretch, begun
from fightlog.queries.players import audience
from fightlog.queries.players_log import PlayersLog
from projections.board.labels import turn_name
from projections.board.rows import Row
from projections.campaign.for_players import players_track
from projections.campaign.labels import chapter_name, fight_name
from projections.explanations.provenance import Provenance
from projections.explanations.why import explain
from projections.narration.story import story
from projections.narration.topics.challenges import with_its_ruling
from projections.passages import Moment
from projections.playback import (
    AsPlayed,
    BoardChange,
    Boards,
    ChallengeShown,
    Chapters,
    CorrectionMade,
    Frame,
    Playback,
    Track,
    change,
    gms_boards,
    with_zones,
    working_of,
)
from projections.players.turns import happenings
from replay.timeline.in_force import place_of
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Timeline


class ReplayPage(Struct, frozen=True):
    entry: int  # the latest
    head: str  # and its hash
    fights: list[str]
    fights_seen: int  # by the players
    goes_on: bool  # there is a chapter after the latest fight
    playback: Playback | None


def page(timeline: Timeline, theirs: PlayersLog, *, entry: int | None, chapter: int | None) -> ReplayPage:
    """The chapter that has this entry, or this number, or else the latest fight. It reads two at most."""
    head = timeline.head()
    at = head.number
    index = timeline.index(at)
    fights = index.fights()
    if entry is not None:
        place = place_of(timeline.log, timeline.require(entry, lowest=1))
        earliest = sum(each.place <= place for each in fights)
    else:
        earliest = chapter = min(max(len(fights) if chapter is None else chapter, 1), len(fights) + 1)
    # A chapter may begin anywhere after the fight before it.
    state, steps = index.state_before(fights[earliest - 2].place if earliest > 1 else 1)
    found: list[Step] = []
    for number, some in _by_chapter(steps, state.fight):
        if number >= earliest:
            found, chapter = some, number
            if entry is None or any(step.number == entry or _is_past(step, entry) for step in some):
                break
    names = [fight_name(each.fight, each.title) for each in fights]
    seen = len(begun(timeline, index, at, players=True))
    if not found:
        return ReplayPage(at, head.hash.hex(), names, seen, False, None)
    provenance = timeline.look_up(at, found[0].number)[0]
    goes_on = bool(fights) and not head.state.round and _has_newcomers(timeline, at, fights[-1])
    corrections = cache(partial(corrections_made, timeline, at, found[0].number))
    track = _players_track(timeline, theirs, chapter or 1, provenance.state.copy(), found)
    playback = replace(_playback(timeline, at, chapter or 1, provenance, found, corrections), players=track)
    return ReplayPage(at, head.hash.hex(), names, seen, goes_on, playback)


def _players_track(
    timeline: Timeline, theirs: PlayersLog, number: int, before: State, steps: Sequence[Step]
) -> Track:
    """Under the GM's numbers, so that the viewer can change sides and stay at its step."""
    players = audience(timeline)
    seen = (
        moment._replace(step=replace(moment.step, number=each.step.number))
        for each in happenings(timeline.rulebook, steps, before)
        if (moment := players.moment(each))
    )
    track = players_track(players, number, before, seen)
    numbers = {each.entry: each.passage.entry for each in theirs.unless_damaged(timeline.head().number) or ()}
    return replace(track, frames=[replace(each, passage=numbers.get(each.entry, 0)) for each in track.frames])


def _has_newcomers(timeline: Timeline, at: int, latest: FightStart) -> bool:
    state, steps = timeline.index(at).state_before(latest.place)
    return any(number > latest.fight for number in map(Chapters(state.fight), steps))


def _is_past(step: Step, entry: int) -> bool:
    """So that the address of an entry that was undone leads to the next."""
    return step.number > entry and not step.corrected_by


def _by_chapter(steps: Iterable[Step], fights_before: int) -> Iterator[tuple[int, list[Step]]]:
    return ((number, list(some)) for number, some in groupby(steps, Chapters(fights_before)))


def playbacks(timeline: Timeline, at: int, part: Stretch) -> Iterator[Playback]:
    """Each chapter in turn, for the GM's report."""
    if not (first := next(part.steps, None)):
        return
    provenance, corrections = (
        timeline.look_up(at, first.number)[0],
        cache(partial(corrections_made, timeline, at, first.number)),
    )
    for number, steps in _by_chapter(chain([first], part.steps), part.state.fight):
        yield _playback(timeline, at, number, provenance, steps, corrections)


def _playback(
    timeline: Timeline,
    at: int,
    number: int,
    provenance: Provenance,
    steps: Sequence[Step],
    corrections: Callable[[], list[CorrectionMade]],
) -> Playback:
    """`provenance` goes on through the steps."""
    citations = set(map(the_gm(timeline).corrected_by, steps)) - {0}
    made = corrections() if citations else []  # finding them reads the rest of the file
    cited = [each for each in made if not citations.isdisjoint(each.entries + each.clean_ups)]
    own = {step.number for step in steps}
    challenges = [
        ChallengeShown(each.entry, each.against, each.outcome == "open", with_its_ruling(each))
        for each in timeline.after(at).state.challenges
        if each.against in own
    ]
    track = _gm_track(timeline, number, provenance, steps)
    return Playback(number, track, None, cited, challenges, undone_among(timeline, at, steps))


def _title(number: int, steps: Iterable[Step]) -> str:
    starts = (event for step in steps for event in step.events if isinstance(event, FightStarted))
    return chapter_name(number, next((event.title for event in starts), None))


def _of_state(state: State, now: Sequence[Row], former: Sequence[Row] = ()) -> BoardChange:
    return change(turn_name(state.fight, state.round, state.active), state.active, now, former)


def _next(boards: Boards, state: State) -> BoardChange:
    return boards.next(state, turn_name(state.fight, state.round, state.active), state.active)


def _gm_track(timeline: Timeline, number: int, provenance: Provenance, steps: Sequence[Step]) -> Track:
    rulebook, state, gm = timeline.rulebook, provenance.state, the_gm(timeline)
    boards, as_played = gms_boards(rulebook), _AsPlayed(timeline)
    track = Track(_title(number, steps), _next(boards, state), [])
    for step in steps:
        round_before, command = state.round, write(step.command)[:LONGEST_COMMAND]
        explanation = explain(rulebook, provenance, step, command, brief=True)
        moment = Moment(step, state, state.fight, state.round or round_before)
        passage, board = gm.passage(moment), _next(boards, state)
        played = as_played.at(moment, passage.lines, boards)
        working = working_of(explanation)
        track.frames.append(
            Frame(
                step.number,
                moment.chapter,
                moment.round,
                passage.lines,
                board,
                passage.notes,
                command,
                working,
                played,
                gm.gist(moment, passage.lines),
                0 if step.conflict or step.corrected_by == step.number else gm.corrected_by(step),
            )
        )
    return track


class _AsPlayed:
    """Follows the fight as the table saw it, at no cost while that is the fight as it stands."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._boards = gms_boards(timeline.rulebook)
        self._state: State | None = None  # None while the two are the same
        self._last = -1

    def at(self, moment: Moment, lines: list[str], boards: Boards) -> AsPlayed | None:
        timeline, step = self._timeline, moment.step
        follows, self._last = step.number == self._last + 1, step.number
        if follows and not self._state and not step.corrected_by:
            return None
        entry = timeline.log.entry(step.number)
        if entry.is_history:  # it was put in afterwards
            state, told, self._last = timeline.at(place_of(timeline.log, step.number) - 1).state, [], -1
        else:
            earlier = self._state if follows else None
            state = (
                timeline.log.fold_step(earlier, entry.as_step())
                if earlier
                else timeline.at(step.number).state
            )
            told = story(timeline.rulebook, entry.events, state=state) if step.corrected_by else lines
        self._state = None if state == moment.state else state
        if not (self._state or entry.is_history) and told == lines:
            return None
        self._boards.next(state)
        board = with_zones(
            _of_state(state, self._boards.rows, corrected := boards.rows), state.zones, boards.zones
        )
        is_same = board == _of_state(moment.state, corrected, corrected) and told == lines
        return None if is_same and not entry.is_history else AsPlayed(told, board)
