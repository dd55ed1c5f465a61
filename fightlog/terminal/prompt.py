"""`fightlog play`: the prompt."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from shutil import get_terminal_size
from textwrap import fill

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory

from events.combat.turns import FightEnded, RoundBegan
from events.conditions.stun import OfferOpened
from events.errors import Busy, FightlogError
from events.text import counted, number
from fightlog.display import sanitised
from fightlog.fight import Fight, held, patience, reporting
from fightlog.results import Notice, Reply
from fightlog.terminal.dialogue import GLANCE_SECONDS, QUIT, Dialogue
from fightlog.terminal.output import say, show_board
from projections.board.labels import condition_labels, heading
from projections.board.status import Status

_GREETING = "`help` lists the verbs, Tab completes, Enter alone shows the board, `quit` leaves. All is saved."
_FIRST_STEPS = "Begin with `add NAME hp=40 ob=50 db=10` for each combatant, and then `start`."
_SETTLE = "`waiting` settles it."
_HISTORY_LENGTH = 100


class _Completer(Completer):
    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        with suppress(FightlogError), patience(GLANCE_SECONDS):
            for each in self._fight.screen().complete(document.text_before_cursor):
                yield Completion(each.text, -each.replaces, display_meta=each.hint)


def status_line(board: Status) -> str:
    parts = [heading(board)]
    for who in board.combatants:
        if who.name == board.active:
            parts += [f"{number(who.hp)}/{who.max_hp} hp", f"activity {who.activity}", f"OB {number(who.ob)}"]
            parts += [f"pool {who.pool}", *(text for _, text in condition_labels(who))]
            parts += [mark.remind for mark in who.marks if mark.remind]
    if board.conflicts:
        parts.insert(1, counted(len(board.conflicts), "conflict"))
    return sanitised("\n".join([*(f"{each.text} {_SETTLE}" for each in board.waiting), " · ".join(parts)]))


class Prompt:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._told: set[Notice] = set()
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty():
            earlier = [passage.command for passage in fight.history().tail(_HISTORY_LENGTH)]
            self._session = PromptSession(
                history=InMemoryHistory([line for line in earlier if len(line) < 200]),
                completer=_Completer(fight),
                complete_while_typing=False,
                bottom_toolbar=self._toolbar,
                refresh_interval=1,  # the GM screen may be writing too
                reserve_space_for_menu=4,
            )
        self._dialogue = Dialogue(fight, self._toolbar if self._session else None)

    def run(self) -> None:
        watch = self._fight.copies().watch
        self._told = set(watch.notices())  # as the file was opened
        watch.begin_check(audits=bool(self._session))  # piped lines would have to wait for it
        with reporting(None):
            self._read_lines()
            if not self._session:  # nobody is waiting, and there was no bottom line to show it
                watch.wait()
            self._tell_notices()

    def _notices(self) -> list[Notice]:
        with suppress(FightlogError), patience(GLANCE_SECONDS):
            return self._fight.copies().watch.notices()
        return []

    def _tell_notices(self) -> None:
        before, self._told = self._told, set(notices := self._notices())
        for notice in notices:
            if notice not in before:
                say(f"! {notice}")

    def _read_lines(self) -> None:
        board = self._fight.status()
        show_board(board)
        say(_GREETING if board.combatants else f"{_FIRST_STEPS}\n{_GREETING}")
        with suppress(EOFError):
            while True:
                try:
                    self._tell_notices()
                    ahead, self._dialogue.typed_ahead = self._dialogue.typed_ahead, ""
                    line = self._session.prompt("> ", default=ahead) if self._session else input("> ")
                    if line.strip().lower() in QUIT:
                        return
                    self._handle_input(line)
                except KeyboardInterrupt:
                    continue
                except FightlogError as error:
                    say(str(error))

    def _toolbar(self) -> str:
        width = get_terminal_size().columns - 1
        notices = [fill(sanitised(f"! {each.what}"), width) for each in self._notices()]
        *waiting, standing = self._standing().split("\n")
        return "\n".join([*notices, *(fill(each, width) for each in waiting), standing])

    def _standing(self) -> str:
        try:
            with patience(GLANCE_SECONDS), held(self._fight):
                return status_line(self._fight.status(everyone=False))
        except Busy:
            return "The file is locked by another program."
        except FightlogError as error:
            return sanitised(str(error).partition("\n")[0])

    def _handle_input(self, text: str) -> None:
        if not text.strip():
            show_board(self._fight.status())
        for line in text.splitlines():  # several, if they were pasted
            if line.strip().lower() == "waiting":
                for reply in self._dialogue.settle_what_waits():
                    self._follow_up(reply)
            else:
                self._follow_up(self._dialogue.send(line))

    def _follow_up(self, reply: Reply | None) -> None:
        if not reply:
            return
        if any(isinstance(event, RoundBegan | FightEnded) for event in reply.events):
            show_board(self._fight.status())
        offered = {event.name for event in reply.events if isinstance(event, OfferOpened)}
        for who in self._fight.status().combatants if offered else ():
            if who.name in offered and who.stun.may_resist:
                self._dialogue.offer_to_resist(who.name)
