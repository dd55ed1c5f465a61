"""`Fight`: the only way in, for users' programs and for Fightlog's own front ends.

Each method hands its work to a module of `fightlog.service`, which is imported on first use.
docs/interface.md says which methods are promised, and which may still change.
"""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, TypeVar

from core.rulebook import STANDARD
from events.storage.keeper import reporting
from events.storage.store import Store
from events.storage.waiting import NOTICE_SECONDS, WAIT_SECONDS, patience
from events.text import encodable
from fightlog import service

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
    from contextlib import AbstractContextManager

    from core.queries.odds import Odds
    from events.base import Command, Event
    from events.errors import Refusal
    from events.setup.combatants import Add
    from events.setup.encounters import Encounter
    from events.setup.equipment import LoadTable
    from fightlog.language.forms.model import Advice, Filled, Form, VerbChoice
    from fightlog.language.guidance.completion import Completion
    from fightlog.readers.rosters.model import Roster, RosterCombatant
    from fightlog.results import (
        ActionChoice,
        AttackPreview,
        Audit,
        Choices,
        Defence,
        EntryDetail,
        Head,
        Progress,
        Question,
        RecentHistory,
        Reply,
        RosterPreview,
        RoundReplay,
        TablesLoaded,
    )
    from fightlog.service.forecasts.forecast import Forecasting
    from fightlog.service.forecasts.forecaster import Forecaster as Forecaster
    from fightlog.service.forecasts.reviewing import Reviewing
    from fightlog.service.looking_back.fights import Which
    from fightlog.service.looking_back.playback import ReplayPage
    from fightlog.service.looking_back.players_log import PlayersLog
    from fightlog.service.recovery import Recovery
    from fightlog.service.seats.seat import Seat as Seat
    from fightlog.service.seats.seating import Seating
    from fightlog.service.table.disputes import Correctable, Disputes, Hearing
    from fightlog.service.table.equipment import Equipment
    from fightlog.service.table.screen import Screen
    from fightlog.service.watch import Watch
    from projections.board.status import PlayersStatus, Status
    from projections.campaign.fights import FightRecord
    from projections.campaign.totals import Stats
    from projections.explanations.explanation import Explanation
    from projections.forecasts.chances import Forecast
    from projections.forecasts.request import ForecastRequest
    from projections.forecasts.review import Review
    from projections.passages import Passage
    from replay.transfer.salvage import Salvaged

__all__ = ["NOTICE_SECONDS", "WAIT_SECONDS", "Fight"]

T = TypeVar("T")
FilePath = str | os.PathLike[str]


class Fight:
    """One fight file. Its methods raise Refusal or FileProblem, and then nothing has been written.

    Several programs may have a file open at once, but threads must take turns with one Fight. Pass the
    same entry as `at` to several methods to get answers that agree, whoever writes meanwhile.
    """

    # A subclass may play by another, to try out a rule: see CONTRIBUTING.md.
    rulebook = STANDARD

    def __init__(self, store: Store) -> None:
        self._timeline = service.board.open_timeline(store, self.rulebook)

    # Opening and closing

    @classmethod
    def open(cls, path: FilePath, *, create: bool = True) -> Self:
        """Open a fight file. One that is missing is begun empty, unless `create` is false."""
        return cls(Store.open(os.fspath(path), create=create))

    @classmethod
    def in_memory(cls) -> Self:
        """An empty fight that is saved nowhere."""
        return cls(Store.in_memory())

    @classmethod
    @contextmanager
    def creating(cls, path: FilePath) -> Iterator[Self]:
        """A new fight, whose file appears only if the block succeeds. It never replaces a file."""
        with Store.building(os.fspath(path)) as store:
            yield cls(store)

    @classmethod
    def with_file(cls, path: FilePath, work: Callable[[Self], T], *, dry_run: bool = False) -> T:
        """Call `work` with the fight at `path`. A missing file is created only if `work` writes an entry.

        If another program creates the file first, `work` is called again on that one. With `dry_run`,
        no file is created, but `work` must make its own changes as a dry run.
        """
        return service.files.with_store(os.fspath(path), lambda store: work(cls(store)), dry_run=dry_run)

    @staticmethod
    def waiting(
        seconds: float = WAIT_SECONDS, *, notify: Callable[[str], None] | None = None
    ) -> AbstractContextManager[None]:
        """Inside the block, wait so long for any fight that another program has locked.

        `notify` is given a sentence to show, once a wait has lasted a second.
        """
        return patience(seconds, notify)

    @staticmethod
    def reporting(listener: Callable[[str], None] | None) -> AbstractContextManager[None]:
        """Inside the block, `listener` is given each notice about a file that is opened, or fails."""
        return reporting(listener)

    def held(self) -> AbstractContextManager[None]:
        """Inside the block the file stays open, which is quicker for many reads in a row."""
        return self._timeline.store.held()

    def close(self) -> None:
        """Let go of the file. Everything was saved as it happened."""
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> None:
        if "_watch" in vars(self):
            self._watch.stop()
        self._timeline.store.close(failure)

    # Playing

    def do(
        self,
        line: str,
        *,
        dry_run: bool = False,
        seen: int | None = None,
        request: str = "",
        ask: bool = False,
    ) -> Reply:
        """Carry out one line of the command language.

        It is refused if the latest entry is no longer `seen`. A `request` id counts once, however often
        it is sent. With `ask`, a critical's face that the line does not give is refused rather than rolled.
        """
        return service.commands.do(self._timeline, line, dry_run=dry_run, seen=seen, request=request, ask=ask)

    def run(self, script: str, *, dry_run: bool = False, progress: Progress | None = None) -> list[Reply]:
        """Carry out a script, all or nothing. A refusal names the line."""
        return service.commands.run(self._timeline, script, dry_run=dry_run, progress=progress)

    def apply(self, commands: Iterable[Command], *, dry_run: bool = False) -> list[Reply]:
        """Carry out commands such as those from `settings`, `party` and `read_table`, all or nothing."""
        return service.commands.apply(self._timeline, commands, dry_run=dry_run)

    def transaction(self, *, dry_run: bool = False) -> AbstractContextManager[None]:
        """Make a block all or nothing, with no other writer meanwhile.

        Inside it, the fight shows what has been done so far. A dry run takes that back as the block ends.
        """
        return service.commands.transaction(self._timeline, dry_run=dry_run)

    def submit(
        self,
        line: str,
        *,
        seen: int | None = None,
        request: str = "",
        first: Sequence[str] = (),
        every_die: bool = False,
    ) -> Reply | Question:
        """Like `do`, but it first asks for a defence, a missing die or a correction's confirmation.

        The `first` lines come before it, all or nothing, and one `undo` takes them back with it. With
        `every_die`, it also asks for the dice that the line has no key for, such as a foe's Spot test.
        """
        return service.dialogue.submit(
            self._timeline, line, seen=seen, request=request, first=first, every_die=every_die
        )

    def answer(
        self, question: Question, text: str | Mapping[str, Defence], *, request: str = ""
    ) -> Reply | Question | None:
        """Answer a question from `submit`, which may lead to another. None if a correction is declined.

        Defences may be given by name, for all at once. After a Refusal, a question can be answered again.
        """
        return service.dialogue.answer(self._timeline, question, text, request=request)

    def complete(self, text: str) -> list[Completion]:
        """What could follow the text typed so far, the likeliest first."""
        return service.queries.completions(self._timeline, text)

    def help(self, topic: str = "") -> str:
        """Help on the command language: every verb, or one verb or option, or `options`."""
        return service.queries.help_on(self.rulebook, topic)

    # The board

    def head(self) -> Head:
        """The latest entry's number and hash. It is cheap enough to poll for other programs' writes."""
        return service.history.head(self._timeline)

    def status(self, at: int | None = None, *, everyone: bool = True) -> Status:
        """The board now, or as the table saw it right after entry `at`.

        Unless it is of `everyone`, those who died or left in earlier fights are only counted.
        """
        return service.board.status(self._timeline, at, everyone=everyone)

    def players_status(
        self, at: int | None = None, *, everyone: bool = True, counted: bool = True
    ) -> PlayersStatus:
        """The same, with only what the players may know. Its `entry` counts their passages.

        The first count reads the whole log. Unless it is `counted`, `entry` is 0.
        """
        count = self._players_log.count if counted else None
        return service.board.players_status(self._timeline, at, everyone=everyone, count=count)

    def encounters(self) -> list[Encounter]:
        """Those that are prepared."""
        return service.campaign.encounters(self._timeline)

    def choices(self, at: int | None = None) -> Choices:
        """The targets, weapons and sheets that a form can offer."""
        return service.queries.choices(self._timeline, at)

    def actions(self, name: str, *, players: bool = False) -> list[ActionChoice]:
        """What a combatant may do now, at what cost, and why not for the rest; or as its seat is told."""
        if players:
            return self._seating.actions(name)
        return service.queries.actions(self._timeline, name)

    def odds(self, line: str) -> Odds:
        """The exact chances of an attack, such as `attack Grub flank`."""
        return service.queries.odds(self._timeline, line)

    def attack_preview(
        self, line: str, *, parry_step: int = 10, parry: int | None = None
    ) -> Callable[[], AttackPreview]:
        """Read an attack, and return a function that works out its defences, odds and parry splits.

        That function is the slow part. It doesn't use this Fight, so it can run in another thread.
        With `parry`, the odds are those after giving up so much OB, and that is the only split.
        """
        return service.queries.attack_preview(self._timeline, line, parry_step, parry)

    # Forecasts

    def forecast(
        self,
        *,
        encounter: str = "",
        at: int | None = None,
        change: str | Sequence[str] = (),
        runs: int = 1000,
        seed: str | int = "",
        tactics: str = "careful",
        foe_tactics: str = "",
        show: str = "",
        output: FilePath = "",
        cores: int = 1,
        progress: Progress | None = None,
    ) -> Forecast:
        """The party's chances, now or from entry `at`, and with a `change` such as `fix 28 shield`.

        `show` writes the `worst` or `median` run to a new file, `output`. An exception from `progress` stops
        the work. With more `cores`, your own script needs the usual `if __name__ == "__main__":`.
        """
        from projections.forecasts.request import ForecastRequest

        lines, path = (change,) if change and isinstance(change, str) else tuple(change), os.fspath(output)
        work = self.forecasting(ForecastRequest(encounter, at, lines, runs, str(seed), tactics, foe_tactics))
        if show or path:
            service.showing.require_showable(work, show, path)
        with self.forecaster(cores) as forecaster:
            found = work(forecaster, progress)
            if show:
                service.showing.write_run(self._timeline, work, forecaster, show, path)
        return found

    def review(
        self, fight: Which = None, *, players: bool = False, cores: int = 1, progress: Progress | None = None
    ) -> Review:
        """The party's chance to win in each round of a fight, by default the last, and what it turned on."""
        with self.forecaster(cores) as forecaster:
            return self.reviewing(fight, players=players)(forecaster, progress)

    def forecasting(self, request: ForecastRequest) -> Forecasting:
        """Read the fight, and return a function that makes the forecast, given a `forecaster`.

        That function is the slow part. It doesn't use this Fight, so it can run in another thread.
        """
        return service.forecast.Forecasting(self._timeline, request)

    def reviewing(self, fight: Which = None, *, players: bool = False) -> Reviewing:
        """The same for a review."""
        return service.reviewing.Reviewing(self._timeline, self.head().number, fight, players=players)

    @classmethod
    def forecaster(cls, cores: int = 1, *, background: bool = False) -> Forecaster:
        """What plays the runs, until it is closed. In the `background`, this process plays none of them."""
        return service.forecaster.Forecaster(partial(getattr, cls, "rulebook"), cores, background=background)

    # Screens and forms

    def screen(self, at: int | None = None, *, everyone: bool = False, actor: str = "") -> Screen:
        """The board, the camp, and what the active combatant may do; or `actor`, out of turn."""
        return service.screen.screen(self._timeline, at, everyone=everyone, actor=actor)

    def verbs(self) -> list[VerbChoice]:
        """Those that have a form, and are in play."""
        return service.forms.verbs(self._timeline)

    def form(
        self, verb: str, *, before: int | None = None, replacing: bool = False, of: Sequence[str] = ()
    ) -> Form:
        """A verb's form, now or `before` an entry, which it may be `replacing`.

        `of` names what `edit` or `revise` is filled with.
        """
        return service.forms.form(self._timeline, verb, before=before, replacing=replacing, of=of)

    def line(self, filled: Filled) -> str:
        """The line that a filled-in form stands for."""
        return service.forms.line(self._timeline, filled)

    def advice(self, refusal: Refusal, filled: Filled) -> Advice:
        """Why that line was refused, and what the form can offer to do about it."""
        return service.forms.advice(self._timeline, refusal, filled)

    def equipment(self) -> Equipment:
        """The weapons, presets and loaded tables."""
        return service.equipment.equipment(self._timeline)

    @staticmethod
    def excerpt(command: LoadTable) -> list[list[str]]:
        """Some rows of a table from `read_table`, as they were understood."""
        return service.excerpts.excerpt(command.table) if command.table else []

    def seating(self) -> Seating:
        """The players' seats: giving and revoking them, acting through one, and what waits for an answer."""
        return self._seating

    @cached_property
    def _seating(self) -> Seating:
        return service.seating.Seating(self._timeline, self._players_log)

    # History and disputes

    def log(
        self,
        since: int = 0,
        *,
        everything: bool = False,
        fight: Which = None,
        who: str = "",
        players: bool = False,
    ) -> Iterator[Passage]:
        """The entries in force, in the order of the fight; or else every entry as it was written.

        Only those numbered after `since` are given. The players' passages have numbers of their own.
        Here and below, `fight` is a number, a name or `last`, and `who` the latest there to have had a name.
        """
        if players and since > 0 and not (everything or who) and fight is None:
            return (each.passage for each in self._players_log.latest()[since:])
        return service.log.log(
            self._timeline, since, everything=everything, fight=fight, who=who, players=players
        )

    def follow(
        self, since: int | None = None, *, players: bool = False, timeout: float | None = None
    ) -> Iterator[Passage]:
        """Each entry after `since`, or from now on, as it is written by anyone: undos and corrections too.

        It waits for the next, and ends only once nothing has come for `timeout` seconds.
        """
        return service.following.as_it_happens(self.news(since, players=players), timeout)

    def news(self, since: int | None = None, *, players: bool = False) -> Callable[[], list[Passage]]:
        """A function that gives what `follow` would have given since its last call, and never waits."""
        if players:
            return service.following.of_passages(self._players_log, since)
        return service.following.of_entries(self._timeline, since)

    @cached_property
    def _players_log(self) -> PlayersLog:
        return service.players_log.PlayersLog(self._timeline)

    def events(self, *, fight: Which = None) -> Iterator[tuple[int, Event]]:
        """What happened, as corrected and in order, each with its entry. `fightlog.events` has the types."""
        return service.log.events_in_force(self._timeline, fight)

    def fights(self) -> list[FightRecord]:
        """Each fight in the file, with who won and who fell."""
        return service.campaign.fights(self._timeline)

    def stats(self, *, fight: Which = None, who: str = "") -> Stats:
        """What each combatant did and suffered in each fight, and each hero's totals."""
        return service.campaign.stats(self._timeline, fight, who)

    def log_tail(self, count: int) -> list[Passage]:
        """The last `count` entries in force. A long log costs no more than a short one."""
        return service.history.tail(self._timeline, count)

    def recent(self, entries: int, at: int | None = None) -> RecentHistory:
        """The steps and hit points of the last so many entries in force, for a timeline and a chart."""
        return service.history.recent(self._timeline, entries, at)

    def players_recent(self, count: int, at: int | None = None) -> list[Passage]:
        """The last so many passages that the players were told, numbered from 1."""
        number = service.board.position_at(self._timeline, at).number
        return service.players.recent(self._timeline, number, count)

    def entry(self, number: int) -> EntryDetail:
        """An entry's command after any corrections, its `why`, and the board right after it."""
        return service.explanations.entry_detail(self._timeline, number)

    def command_of(self, number: int) -> str:
        """Any entry's line, as it was written."""
        return service.history.command_of(self._timeline, number)

    def correctable(self, number: int) -> Correctable:
        """A step's own form, filled in as it now stands, and what else could be done to it."""
        return service.disputes.correctable(self._timeline, number)

    def disputes(self) -> Disputes:
        """The corrections in force, and the conflicts and left-over effects, by cause."""
        return service.disputes.disputes(self._timeline)

    def hearing(self, challenge: int) -> Hearing:
        """An open challenge, by its own entry's number, with a preview of the change that it asks for."""
        return service.disputes.hearing(self._timeline, challenge)

    def parry_limit(self, attack: int) -> int:
        """The most OB that the defender in this entry could have given up in their last turn."""
        return service.parried.limit(self._timeline, attack)

    def had_parried(self, attack: int, amount: int) -> list[str]:
        """The corrections that put that parry into that turn, and its pool onto the attack."""
        return service.parried.lines(self._timeline, attack, amount)

    def playback(self, *, entry: int | None = None, chapter: int | None = None) -> ReplayPage:
        """One fight, frame by frame from each viewpoint: that of an entry, by its number, or the latest."""
        return service.playback.page(self._timeline, entry=entry, chapter=chapter)

    def why(self, question: str | int, *, players: bool = False, fight: Which = None) -> str:
        """Where an entry's outcome came from, or a figure such as `Aldric.hp`; or a character's story."""
        from fightlog.display import explanation_as_text

        return explanation_as_text(self.explain(question, players=players, fight=fight))

    def explain(self, question: str | int, *, players: bool = False, fight: Which = None) -> Explanation:
        """The same as `why`, as sections and rows to lay out yourself."""
        return service.explanations.explain(self._timeline, str(question), players=players, fight=fight)

    def replay(
        self,
        round_number: int | None = None,
        *,
        fight: Which = None,
        as_played: bool = False,
        players: bool = False,
    ) -> RoundReplay:
        """One round or a whole fight, step by step. By default, of the last fight that had that round."""
        return service.rounds.replay(
            self._timeline, round_number, fight, as_played=as_played, players=players
        )

    def diff(self, other: Fight) -> str:
        """Where this fight and another part, and how their outcomes differ."""
        return "\n".join(service.comparison.compare(self._timeline, other._timeline))

    def audit(self, head: str = "") -> Audit:
        """Check the whole log, and that a `head` hash noted earlier is still in it."""
        return service.files.audit(self._timeline.store, self.rulebook, head)

    @classmethod
    def audit_file(cls, path: FilePath, head: str = "", *, progress: Progress | None = None) -> Audit:
        """Audit a file that may be too damaged to open. Damage is reported, not raised."""
        return service.files.audit_file(os.fspath(path), cls.rulebook, head, progress)

    # Copying

    def export(
        self,
        format: str,
        *,
        players: bool = False,
        fight: Which = None,
        progress: Progress | None = None,
        review: Forecaster | bool = False,
    ) -> Iterator[str]:
        """The history as jsonl, script, markdown, html, csv or recap, a piece at a time.

        With `review`, each fight of an html or a recap has its review, made at once by that forecaster if
        it is one.
        """
        forecaster = self.forecaster() if review is True else review or None
        return service.files.export(
            self._timeline, format, players=players, fight=fight, progress=progress, forecaster=forecaster
        )

    @classmethod
    def import_jsonl(
        cls,
        path: FilePath,
        lines: Iterable[bytes],
        *,
        source: str = "The export",
        progress: Progress | None = None,
    ) -> int:
        """Make a fight file from a jsonl export, and count its entries. Messages call the export `source`."""
        return service.files.import_jsonl(os.fspath(path), cls.rulebook, lines, source, progress)

    def fork(self, path: FilePath, at: int | None = None, *, progress: Progress | None = None) -> int:
        """Copy the fight to a new file, up to entry `at` if given, and count the entries copied."""
        return service.files.fork(self._timeline, os.fspath(path), at, progress)

    # Getting a fight back

    def watch(self) -> Watch:
        """The notices about this fight's file, such as that it lacks what its safety copy has."""
        return self._watch

    @cached_property
    def _watch(self) -> Watch:
        return service.watch.Watch(self._timeline)

    @classmethod
    def recovery(cls, path: FilePath) -> Recovery:
        """This computer's safety copy of the fight at `path`, even if the file is gone."""
        return service.recovery.Recovery(os.fspath(path), cls.rulebook)

    def merge(self, other: Fight, *, dry_run: bool = False) -> Reply:
        """Play what only another copy of this fight has on top of it, as one line for `undo`."""
        theirs = other._timeline.store
        return service.recovery.merge(self._timeline, theirs, theirs.name, dry_run=dry_run)

    @classmethod
    def salvage(cls, path: FilePath, new_path: FilePath) -> Salvaged:
        """Save all that can be read of a damaged file to a new one."""
        return service.recovery.salvage(os.fspath(path), cls.rulebook, os.fspath(new_path))

    # Setting up from other files

    def read_roster(self, data: bytes, source: str) -> Roster:
        """Read a roster in any format, and add nobody yet. Messages call the file `source`."""
        return service.setup.read_roster(self._timeline, data, encodable(source))

    def as_roster(self, encounter: str = "") -> Roster:
        """One of this file's encounters, or else all of them, for another's `add_from_rosters`."""
        return service.setup.encounters_as_roster(self._timeline, encounter)

    def preview_roster(
        self, combatants: Iterable[RosterCombatant], *, talents: bool = False
    ) -> list[RosterPreview]:
        """The figures that a roster's combatants would have in this fight. Hit dice get a sample roll."""
        return service.setup.preview(self._timeline, combatants, talents=talents)

    def add_from_rosters(
        self,
        rosters: Sequence[Roster],
        picks: Sequence[str] = (),
        *,
        side: str = "",
        hidden: bool = False,
        fresh: bool = False,
        talents: bool = False,
        encounter: str = "",
        dry_run: bool = False,
        seen: int | None = None,
        as_mobs: bool = False,
    ) -> list[tuple[Reply, RosterPreview]]:
        """Add everyone in the rosters, or those picked as NAME or NAME:COUNT, all or nothing.

        `side` and `hidden` override the rosters, and `fresh` leaves out the wounds that they record.
        With `talents`, talents and traits take their presets' figures. Spells that the fight lacks are
        defined in further entries. With `encounter`, they are only prepared. With `as_mobs`, those of
        a kind share their initiative, and one more of a kind that is there already is numbered on.
        """
        combatants = service.setup.select_combatants(rosters, picks, side=side, hidden=hidden, fresh=fresh)
        return service.setup.add_from_rosters(
            self._timeline,
            combatants,
            talents=talents,
            encounter=encounter,
            dry_run=dry_run,
            seen=seen,
            as_mobs=as_mobs,
        )

    @classmethod
    def read_table(
        cls, data: bytes, source: str, *, weapon: str = "", critical: str = "", sheet: str = ""
    ) -> tuple[LoadTable, list[str]]:
        """Read a `weapon`'s attack table or a `critical` table: a command for `apply`, and any warnings."""
        source, weapon, critical = map(encodable, (source, weapon, critical))  # they are stored
        return service.setup.read_table(data, source, weapon=weapon, critical=critical, sheet=sheet)

    def load_tables(
        self,
        files: Sequence[tuple[bytes, str]],
        *,
        weapon: str = "",
        critical: str = "",
        sheet: str = "",
        encoding: str = "",
        dry_run: bool = False,
        seen: int | None = None,
    ) -> TablesLoaded:
        """Load the tables in these files, each given as its bytes and name, all or nothing.

        Without `weapon` or `critical`, each is named for its file or sheet, and unknown weapons are defined.
        """
        names = {"weapon": weapon, "critical": critical, "sheet": sheet, "encoding": encoding}
        return service.own_tables.load(self._timeline, files, **names, dry_run=dry_run, seen=seen)

    def settings(self) -> list[Command]:
        """The commands that give another fight these options, weapons and tables, but not the seed."""
        return list(service.setup.settings(self._timeline))

    def party(self, names: Sequence[str] = ()) -> list[Add]:
        """The commands that add those named, or else the living party, to another fight, wounds and all."""
        return service.setup.party(self._timeline, names)
