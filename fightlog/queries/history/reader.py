"""`Fight.history()`: ways to read the past, besides those that `Fight` itself has."""

from fightlog.queries import entries, players
from fightlog.queries.board import position_at
from fightlog.queries.history import campaign, explanations, following, playback
from fightlog.queries.history.fights import Which
from fightlog.queries.players_log import PlayersLog
from fightlog.results import EntryDetail, RecentHistory
from projections.campaign.totals import Stats
from projections.explanations.explanation import Explanation
from projections.passages import Passage
from replay.timeline.timeline import Timeline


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
        return entries.recent(self._timeline, count, at)

    def players_recent(self, count: int, at: int | None = None) -> list[Passage]:
        """The last so many passages that the players were told, numbered from 1."""
        return players.recent(self._timeline, position_at(self._timeline, at).number, count)

    def entry(self, number: int) -> EntryDetail:
        """An entry's command after any corrections, its `why`, and the board right after it."""
        return explanations.entry_detail(self._timeline, number)

    def command_of(self, number: int) -> str:
        """Any entry's line, as it was written."""
        return entries.command_of(self._timeline, number)

    def explain(self, question: str | int, *, players: bool = False, fight: Which = None) -> Explanation:
        """The same as `Fight.why`, as sections and rows to lay out yourself."""
        return explanations.explain(self._timeline, str(question), players=players, fight=fight)

    def playback(self, *, entry: int | None = None, chapter: int | None = None) -> playback.ReplayPage:
        """One fight, frame by frame from each viewpoint: that of an entry, by its number, or the latest."""
        return playback.page(self._timeline, entry=entry, chapter=chapter)

    def stats(self, *, fight: Which = None, who: str = "") -> Stats:
        """What each combatant did and suffered in each fight, and each hero's totals."""
        return campaign.stats(self._timeline, fight, who)
