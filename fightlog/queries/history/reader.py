"""`Fight.history()`: ways to read the past, besides those that `Fight` itself has."""

import re

from msgspec import Struct
from msgspec.structs import replace

from events.combat.turns import ActivationBegan
from fightlog.language.naming.selections import entry_named
from fightlog.language.writer import write, write_keys
from fightlog.queries import entries, players
from fightlog.queries.audit.for_players import players_audit
from fightlog.queries.audit.undone import undone_after
from fightlog.queries.board import current_scene, position_at
from fightlog.queries.history import explanations, following, playback
from fightlog.queries.history.evenings import Which
from fightlog.queries.history.fights import bearer_of, moments_of
from fightlog.queries.history.group_lines import group_lines
from fightlog.queries.players_log import PlayersLog, Story, story_of
from projections.audit.doubts import PlayersAudit
from projections.campaign.labels import fight_name
from projections.campaign.totals import Stats, stats
from projections.explanations.explanation import Explanation
from projections.narration.sentences import tell
from projections.passages import Audience, Passage, moments
from projections.playback import UndoneStep
from projections.statistics import HitPointHistory
from replay.timeline.timeline import Timeline

_MODIFIERS = ("mod", "flank", "rear", "surprised", "charge", "pace", "cost", "vs")  # that a seat may claim


class LineShown(Struct, frozen=True):
    """A group's line, which can be corrected as one."""

    entries: list[int]
    title: str


class RecentHistory(Struct, frozen=True):
    """The latest steps, dropped ones included, and how hit points went over them."""

    passages: list[Passage]
    hit_points: HitPointHistory
    is_complete: bool  # it goes back to the first entry
    modifiers: dict[int, str] = {}  # by entry, those that a player gave from a seat
    passes: list[int] = []  # the entries that tell of nothing but whose turn it is
    lines: list[LineShown] = []


class History:
    def __init__(self, timeline: Timeline, players_log: PlayersLog) -> None:
        self._timeline, self._players_log = timeline, players_log

    def news(self, since: int | None = None, *, players: bool = False) -> following.News:
        """A function that gives what `Fight.follow` would have given since its last call, and never waits."""
        if players:
            return following.of_passages(self._players_log, since)
        return following.of_entries(self._timeline, since)

    def tail(self, count: int) -> list[Passage]:
        """The last `count` entries in force. A long log costs no more than a short one."""
        return entries.tail(self._timeline, count)

    def recent(self, count: int, at: int | None = None) -> RecentHistory:
        """The steps and hit points of the last so many entries in force, for a timeline and a chart."""
        timeline = self._timeline
        state, steps, is_complete = entries.last_steps(
            timeline, position_at(timeline, at).number, count, with_dropped=True
        )
        passages, passes, hit_points = [], [], HitPointHistory(state)
        claimed = {step.number: write_keys(step.command, _MODIFIERS) for step in steps if step.seat}
        gm, of_groups = entries.the_gm(timeline), list(group_lines(timeline, steps))
        between_blows = {step.number for each in of_groups for step in each.passes_within()}
        for moment in moments(timeline.rulebook, steps, state):
            passage, whose_turn = (
                gm.passage(moment),
                tell(timeline.rulebook, ActivationBegan(moment.state.active)),
            )
            hit_points.add(moment)
            lines = passage.lines or [write(moment.step.command)[: entries.LONGEST_COMMAND]]
            if passage.entry in between_blows and not passage.notes:
                lines = [rest for line in lines if (rest := line.replace(whose_turn, "").strip())]
            passages += [replace(passage, lines=lines)] if lines else []
            if lines == [whose_turn]:
                passes.append(passage.entry)
        groups = [LineShown([step.number for step in each.steps], each.title) for each in of_groups]
        return RecentHistory(passages, hit_points, is_complete, claimed, passes, groups)

    def entry(self, typed: str) -> int:
        """The entry that `23` or the players' `p12` stands for."""
        if re.fullmatch("-?[0-9]{1,30}", typed):  # which needs no entry read, so that a damaged end is no bar
            return int(typed)
        return entry_named(typed.strip(), current_scene(self._timeline))

    def passage_numbers(self, count: int) -> dict[int, int]:
        """By entry, the numbers of the last so many passages that the players were told."""
        told = self._players_log.latest()
        return {each.entry: each.passage.entry for each in told[max(0, len(told) - count) :]}

    def players_recent(self, count: int, at: int | None = None) -> list[Passage]:
        """The last so many passages that the players were told. In a damaged file their numbers are 0."""
        at = position_at(self._timeline, at).number
        if (told := self._players_log.unless_damaged(at)) is None:
            return [replace(each, entry=0) for each in players.recent(self._timeline, at, count)]
        return [each.passage for each in told[max(0, len(told) - count) :]]

    def players_story(self, count: int, at: int | None = None) -> Story:
        """The same, with each mob's turn as it is told in one passage, and counted as one."""
        if (told := self._players_log.unless_damaged(position_at(self._timeline, at).number)) is None:
            return Story(self.players_recent(count, at), [])
        return story_of(told, count)

    def players_audit(self) -> PlayersAudit:
        """What was taken back or overridden of all that the players saw, and how their dice have run."""
        return players_audit(self._timeline)

    def undone(self, since: int = 0) -> list[UndoneStep]:
        """The entries after that one which are no longer in force."""
        return undone_after(self._timeline, self._timeline.head().number, since)

    def command_of(self, number: int) -> str:
        """Any entry's line, as it was written."""
        return entries.command_of(self._timeline, number)

    def explain(self, question: str | int, *, players: bool = False, fight: Which = None) -> Explanation:
        """The same as `Fight.why`, as sections and rows to lay out yourself."""
        return explanations.explain(
            self._timeline, str(question), self._players_log if players else None, fight
        )

    def playback(self, *, entry: int | None = None, chapter: int | None = None) -> playback.ReplayPage:
        """One fight, frame by frame from each viewpoint: that of an entry, by its number, or the latest."""
        return playback.page(self._timeline, self._players_log, entry=entry, chapter=chapter)

    def fight_names(self) -> list[str]:
        fights = self._timeline.index(self._timeline.head().number).fights()
        return [fight_name(each.fight, each.title) for each in fights]

    def stats(self, *, fight: Which = None, who: str = "") -> Stats:
        """What each combatant did and suffered in each fight, and each hero's totals."""
        at, audience = self._timeline.head().number, Audience(self._timeline.rulebook)
        only = bearer_of(self._timeline, at, fight, audience, who) if who else None
        return stats(audience, moments_of(self._timeline, at, fight, audience), only)
