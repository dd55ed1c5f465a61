"""`Fight`: the one way in, for programs and for every front end.

Most methods import what they need, so that `fightlog status` loads nothing else.
"""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from events.errors import Refusal
from events.storage.store import Store
from fightlog import diagnostics
from fightlog.service.reply import Reply
from fightlog.service.scene import FightScene
from projections.board.status import Status, board
from projections.players import Players, PlayersStatus
from replay.timeline.timeline import Position, Progress, Timeline

if TYPE_CHECKING:
    from core.queries.odds import Odds
    from replay.audit.audit import Audit


class Fight:
    """One fight file. Its methods raise Refusal or FileProblem, and then nothing has been written.

    Several programs may have a file open at once, but threads must take turns with one Fight.
    """

    def __init__(self, store: Store) -> None:
        # For Fightlog's own front ends. It is not part of the promised interface.
        self.timeline = Timeline(store)

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, create: bool = True) -> Self:
        fight = cls(Store.open(os.fspath(path), create=create))
        diagnostics.note("opened", path=os.fspath(path), format=fight.timeline.store.header.format)
        return fight

    @classmethod
    def in_memory(cls) -> Self:
        return cls(Store.in_memory())

    def close(self) -> None:
        self.timeline.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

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
        from fightlog.language.reader import Query, read
        from fightlog.service import entries, questions

        with self._writing(not dry_run and not questions.is_question(line)):
            head = self.timeline.head()
            if request and (reply := entries.done_before(self.timeline, head.number, request, seen)):
                return reply
            if not questions.is_question(line):
                entries.require_seen(head.number, seen)
            meant = read(line, self._scene(head))
            if meant is None or isinstance(meant, Query):
                return Reply(head.number, "", questions.answer(self, meant).splitlines() if meant else [])
            return entries.enter(self.timeline, head, meant, dry_run=dry_run, ask=ask, request=request)

    def _writing(self, writes: bool) -> AbstractContextManager[None]:
        return self.timeline.store.writing() if writes else nullcontext()

    def run(self, script: str, *, dry_run: bool = False, progress: Progress | None = None) -> list[Reply]:
        """Carry out a script, all or nothing. A refusal names the line."""
        lines = script.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
        replies = []
        with self.timeline.store.writing(keep=not dry_run):
            for number, line in enumerate(lines, 1):
                try:
                    replies.append(self.do(line))
                except Refusal as refusal:
                    raise Refusal(f"Nothing was written. Refused at line {number}: {refusal}") from None
                if progress:
                    progress(number, len(lines))
        return [replace(reply, written=False) if dry_run else reply for reply in replies if reply.lines]

    def status(self, at: int | None = None) -> Status:
        """The board now, or as the table saw it right after entry `at`."""
        position = self._position(at)
        return board(position.number, position.state, position.conflicts)

    def players_status(self, at: int | None = None) -> PlayersStatus:
        """The same, with only what the players may know."""
        position = self._position(at)
        return Players(position.state).board(position.number)

    def why(self, question: str | int) -> str:
        """Where an entry's outcome came from, or a figure such as `Aldric.hp`."""
        from fightlog.service import questions

        return str(questions.explain(self, str(question)))

    def odds(self, line: str) -> "Odds":
        """The exact chances of an attack, such as `attack Grub flank`."""
        from fightlog.service import questions

        return questions.odds(self, line)

    def export(self, format: str, *, players: bool = False) -> Iterator[str]:
        """The history as jsonl, script, markdown, html or csv, a piece at a time."""
        from fightlog.exports import export

        return export(self.timeline, format, players=players)

    def audit(self, head: str = "") -> "Audit":
        """Check the whole log, and that a `head` hash noted earlier is still in it."""
        from replay.audit.audit import audit

        return audit(self.timeline.store, head)

    def scene(self) -> FightScene:
        """For Fightlog's own front ends: what a line typed now would be read against."""
        return self._scene(self.timeline.head())

    def _scene(self, position: Position) -> FightScene:
        return FightScene(self.timeline, position.number, position.state)

    def _position(self, at: int | None) -> Position:
        position = self.timeline.head() if at is None else self.timeline.at(self.timeline.require(at))
        diagnostics.note("folded", entry=position.number, entries_walked=position.cost)
        return position
