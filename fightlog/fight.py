"""`Fight`: the way into a fight, for users' programs and for Fightlog's own front ends.

docs/interface.md says which methods are promised. Imports take most of a short command's time, so each method
imports the package that does its work.
"""

from __future__ import annotations

import os
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self

from core.rulebook import STANDARD
from events.storage.keeper import reporting
from events.storage.store import Store
from events.storage.waiting import NOTICE_SECONDS, WAIT_SECONDS, patience
from events.text import encodable
from fightlog.queries import board
from fightlog.queries.board import Head
from projections.forecasts.request import USUAL_MARGIN, ForecastRequest
from replay.timeline.timeline import Progress

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from contextlib import AbstractContextManager

    from core.queries.odds import Odds
    from events.base import Command, Event
    from fightlog.commands.pipeline import Pipeline
    from fightlog.commands.request import Request
    from fightlog.files.copies import Copies
    from fightlog.forecasts.forecaster import Forecaster as Forecaster
    from fightlog.forecasts.forecasts import Forecasts
    from fightlog.queries.history.evenings import Which
    from fightlog.queries.history.reader import History
    from fightlog.queries.players_log import PlayersLog
    from fightlog.results import ActionChoice, FilePath, Outcome, Reply, RoundReplay
    from fightlog.screen.screen import Screen
    from fightlog.seats.seat import Seat as Seat
    from fightlog.seats.seating import Seating
    from fightlog.setup.setup import Setup
    from projections.board.status import PlayersStatus, Status
    from projections.campaign.fights import FightRecord
    from projections.forecasts.chances import Forecast
    from projections.forecasts.review import Review
    from projections.forecasts.whatif import WhatIf
    from projections.passages import Passage
    from replay.audit.audit import Audit

__all__ = ["NOTICE_SECONDS", "WAIT_SECONDS", "Fight", "Head", "Progress", "held", "patience", "reporting"]


class Fight:
    """One fight file. Its methods raise Refusal or FileProblem, and then nothing has been written.

    Several programs may have a file open at once, but threads must take turns with one Fight. Pass the
    same entry as `at` to several methods to get answers that agree, whoever writes meanwhile.
    """

    # A subclass may play by another, to try out a rule: see CONTRIBUTING.md.
    rulebook = STANDARD

    def __init__(self, store: Store) -> None:
        self._timeline = board.open_timeline(store, self.rulebook)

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

    def close(self) -> None:
        """Let go of the file. Everything was saved as it happened."""
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> None:
        if "_copies" in vars(self):
            self._copies.watch.stop()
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
        from fightlog.commands.pipeline import done
        from fightlog.commands.request import Request, Sender

        return done(
            self.execute(Request([line], Sender(dice=ask), seen, encodable(request), dry_run=dry_run))
        )

    def run(self, script: str, *, dry_run: bool = False, progress: Progress | None = None) -> list[Reply]:
        """Carry out a script, all or nothing. A refusal names the line."""
        from fightlog.commands import scripts

        return scripts.run(self._pipeline, script, dry_run=dry_run, progress=progress)

    def seating(self) -> Seating:
        """The players' seats: giving and revoking them, acting through one, and what waits for an answer."""
        from fightlog.seats.seating import Seating

        return Seating(self._pipeline, self._players_log)

    # The board

    def status(self, at: int | None = None, *, everyone: bool = True) -> Status:
        """The board now, or as the table saw it right after entry `at`.

        Unless it is of `everyone`, those who died or left in earlier fights are only counted.
        """
        return board.status(self._timeline, at, everyone=everyone)

    def players_status(
        self, at: int | None = None, *, everyone: bool = True, counted: bool = True
    ) -> PlayersStatus:
        """The same, with only what the players may know. Its `entry` counts their passages.

        The first count reads the whole log. Unless it is `counted`, `entry` is 0.
        """
        count = (lambda entry: len(self._players_log.after(entry))) if counted else None
        return board.players_status(self._timeline, at, everyone=everyone, count=count)

    def actions(self, name: str, *, players: bool = False) -> list[ActionChoice]:
        """What a combatant may do now, at what cost, and why not for the rest; or as its seat is told."""
        from fightlog.queries import answers

        return self.seating().actions(name) if players else answers.actions(self._timeline, name)

    def odds(self, line: str) -> Odds:
        """The exact chances of an attack, such as `attack Grub flank`."""
        from fightlog.queries import odds

        return odds.odds(self._timeline, line)

    def forecast(
        self,
        *,
        encounter: str = "",
        at: int | None = None,
        change: str | Sequence[str] = (),
        runs: int | None = None,
        margin: float | None = None,
        seed: str | int = "",
        tactics: str = "careful",
        foe_tactics: str = "",
        show: str = "",
        output: FilePath = "",
        cores: int = 1,
        progress: Progress | None = None,
        so_far: Callable[[Forecast], None] | None = None,
    ) -> Forecast:
        """The party's chances, now or from entry `at`, and with a `change` such as `fix 28 shield`.

        It has 1,000 `runs`, or stops once it is within a `margin` of so many points, and then gives each
        estimate on the way to `so_far`. `show` writes the `worst` or `median` run to a new file, `output`.
        An exception from `progress` stops the work. With more `cores`, your own script needs the usual
        `if __name__ == "__main__":`.
        """
        lines = (change,) if change and isinstance(change, str) else tuple(change)
        request = ForecastRequest(encounter, at, lines, runs, str(seed), tactics, foe_tactics, margin)
        return self.forecasts().make(request, show, os.fspath(output), cores, progress, so_far)

    # The past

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
        from fightlog.queries.history import log

        if players and since > 0 and not (everything or who) and fight is None:
            return (each.passage for each in self._players_log.latest()[since:])
        return log.log(self._timeline, since, everything=everything, fight=fight, who=who, players=players)

    def follow(
        self, since: int | None = None, *, players: bool = False, timeout: float | None = None
    ) -> Iterator[Passage]:
        """Each entry after `since`, or from now on, as it is written by anyone: undos and corrections too.

        It waits for the next, and ends only once nothing has come for `timeout` seconds.
        """
        from fightlog.queries.history import following

        return following.as_it_happens(self.history().news(since, players=players), timeout)

    def events(self, *, fight: Which = None) -> Iterator[tuple[int, Event]]:
        """What happened, as corrected and in order, each with its entry. `fightlog.events` has the types."""
        from fightlog.queries.history import log

        return log.events_in_force(self._timeline, fight)

    def fights(self) -> list[FightRecord]:
        """Each fight in the file, with who won and who fell."""
        from fightlog.queries.history.fights import all_fights

        return all_fights(self._timeline)

    def why(self, question: str | int, *, players: bool = False, fight: Which = None) -> str:
        """Where an entry's outcome came from, or a figure such as `Aldric.hp`; or a character's story."""
        from fightlog.display import explanation_as_text

        return explanation_as_text(self.history().explain(question, players=players, fight=fight))

    def replay(
        self,
        round_number: int | None = None,
        *,
        fight: Which = None,
        as_played: bool = False,
        players: bool = False,
    ) -> RoundReplay:
        """One round or a whole fight, step by step. By default, of the last fight that had that round."""
        from fightlog.queries.history import rounds

        return rounds.replay(self._timeline, round_number, fight, as_played=as_played, players=players)

    def review(
        self, fight: Which = None, *, players: bool = False, cores: int = 1, progress: Progress | None = None
    ) -> Review:
        """The party's chance to win in each round of a fight, by default the last, and what it turned on."""
        with self.forecasts().forecaster(cores) as forecaster:
            return self.forecasts().reviewing(fight, players=players)(forecaster, progress)

    def whatif(
        self,
        change: str | Sequence[str],
        *,
        fight: int | str | None = None,
        margin: float = USUAL_MARGIN,
        cores: int = 1,
        progress: Progress | None = None,
        so_far: Callable[[WhatIf], None] | None = None,
    ) -> WhatIf:
        """What lines such as `option armour=severity` would have done to each fight, or to some, like `2-3`.

        Nothing is written. The other arguments are as for `forecast`.
        """
        lines = (change,) if isinstance(change, str) else tuple(change)
        with self.forecasts().forecaster(cores) as forecaster:
            return self.forecasts().supposing(lines, fight, margin, progress)(forecaster, progress, so_far)

    def audit(self, head: str = "") -> Audit:
        """Check the whole log, and that a `head` hash noted earlier is still in it."""
        from fightlog.files import recovery

        return recovery.audit_file(self._timeline.store, self.rulebook, head)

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
        from fightlog.exports.export import export

        forecaster = self.forecasts().forecaster() if review is True else review or None
        return export(
            self._timeline, format, players=players, fight=fight, progress=progress, forecaster=forecaster
        )

    # What may still change

    def execute(self, request: Request) -> Outcome:
        """Like `do`, but a sender such as the prompt may get a question, or have to wait for a player."""
        return self._pipeline.execute(request)

    def transaction(self, *, dry_run: bool = False) -> AbstractContextManager[None]:
        """Make a block all or nothing, with no other writer meanwhile.

        Inside it, the fight shows what has been done so far. A dry run takes that back as the block ends.
        """
        from fightlog.commands.transactions import transaction

        return transaction(self._timeline, dry_run=dry_run)

    def head(self) -> Head:
        """The latest entry's number and hash. It is cheap enough to poll for other programs' writes."""
        number, digest = self._timeline.store.head()
        return Head(number, digest.hex())

    def history(self) -> History:
        """The latest steps, statistics, and the frames of a replay."""
        from fightlog.queries.history.reader import History

        return History(self._timeline, self._players_log)

    def screen(self) -> Screen:
        """What the GM screen shows: the turn, the odds, what is in dispute, forms, completion and help."""
        from fightlog.screen.screen import Screen

        return Screen(self._timeline)

    def apply(self, commands: Iterable[Command]) -> list[Reply]:
        """Carry out commands such as those from `settings` and `party`, all or nothing."""
        from fightlog.commands.pipeline import apply

        return apply(self._timeline, commands)

    def settings(self) -> list[Command]:
        """The commands that give another fight these options, weapons and tables, but not the seed."""
        from fightlog.setup import carrying

        return list(carrying.settings(self._timeline))

    def party(self, names: Sequence[str] = ()) -> Sequence[Command]:
        """The commands that add those named, or else the living party, to another fight, wounds and all."""
        from fightlog.setup import carrying

        return carrying.party(self._timeline, names)

    def setup(self) -> Setup:
        """Rosters, tables and encounters."""
        from fightlog.setup.setup import Setup

        return Setup(self._timeline)

    def forecasts(self) -> Forecasts:
        """Forecasts and reviews in another thread, or on shared processes."""
        from fightlog.forecasts.forecasts import Forecasts

        return Forecasts(self._timeline, partial(getattr, type(self), "rulebook"))

    def copies(self) -> Copies:
        """Forking, comparing and merging, and the notices about this fight's file."""
        return self._copies

    @cached_property
    def _copies(self) -> Copies:
        from fightlog.files.copies import Copies

        return Copies(self._timeline)

    @cached_property
    def _pipeline(self) -> Pipeline:
        from fightlog.commands.pipeline import Pipeline

        return Pipeline(self._timeline)

    @cached_property
    def _players_log(self) -> PlayersLog:
        from fightlog.queries.numbering import players_log

        return players_log(self._timeline)


def held(fight: Fight) -> AbstractContextManager[None]:
    """Inside the block its file stays open, which is quicker for many reads in a row."""
    return fight._timeline.store.held()
