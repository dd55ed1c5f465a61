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
from events.errors import Busy, FightlogError, Refusal, Stale
from events.text import counted, number
from fightlog.display import sanitised
from fightlog.fight import Fight
from fightlog.language.values import read_faces, with_commas
from fightlog.language.writer import quote
from fightlog.results import Notice, Question, Reply
from fightlog.terminal.chances import chances_meanwhile
from fightlog.terminal.output import say, show_board
from projections.board.labels import condition_labels, heading
from projections.board.status import Status

_GREETING = "`help` lists the verbs, Tab completes, Enter alone shows the board, `quit` leaves. All is saved."
_FIRST_STEPS = "Begin with `add NAME hp=40 ob=50 db=10` for each combatant, and then `start`."
_QUIT = ("quit", "exit", "q")
_HISTORY_LENGTH = 100
_GLANCE_SECONDS = 0.1  # no key is taken while the bottom line or a completion waits for a locked file


class _Completer(Completer):
    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        with suppress(FightlogError), Fight.waiting(_GLANCE_SECONDS):
            for each in self._fight.complete(document.text_before_cursor):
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
    return sanitised(" · ".join(parts))


def _was_previewed(reply: Reply) -> bool:
    return bool(reply.changes) and reply.command.split()[0] not in ("undo", "redo")


class Prompt:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._told: set[Notice] = set()
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty():
            earlier = [passage.command for passage in fight.log_tail(_HISTORY_LENGTH)]
            self._session = PromptSession(
                history=InMemoryHistory([line for line in earlier if len(line) < 200]),
                completer=_Completer(fight),
                complete_while_typing=False,
                bottom_toolbar=self._toolbar,
                refresh_interval=1,  # the GM screen may be writing too
                reserve_space_for_menu=4,
            )

    def run(self) -> None:
        watch = self._fight.watch()
        self._told = set(watch.notices())  # as the file was opened
        watch.begin_check()
        with Fight.reporting(None):
            self._read_lines()
            if not self._session:  # nobody is waiting, and there was no bottom line to show it
                watch.wait()
            self._tell_notices()

    def _notices(self) -> list[Notice]:
        with suppress(FightlogError), Fight.waiting(_GLANCE_SECONDS):
            return self._fight.watch().notices()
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
                    line = self._session.prompt("> ") if self._session else input("> ")
                    if line.strip().lower() in _QUIT:
                        return
                    self._handle_input(line)
                except KeyboardInterrupt:
                    continue
                except FightlogError as error:
                    say(str(error))

    def _toolbar(self) -> str:
        width = get_terminal_size().columns - 1
        notices = [fill(sanitised(f"! {each.what}"), width) for each in self._notices()]
        return "\n".join([*notices, self._standing()])

    def _standing(self) -> str:
        try:
            with Fight.waiting(_GLANCE_SECONDS), self._fight.held():
                return status_line(self._fight.status(everyone=False))
        except Busy:
            return "The file is locked by another program."
        except FightlogError as error:
            return sanitised(str(error).partition("\n")[0])

    def _handle_input(self, text: str) -> None:
        if not text.strip():
            show_board(self._fight.status())
        for line in text.splitlines():  # several, if they were pasted
            if reply := self._carry_out(line):
                self._follow_up(reply)

    def _carry_out(self, line: str) -> Reply | None:
        outcome: Reply | Question | None = self._fight.submit(line)
        while isinstance(outcome, Question):
            outcome = self._ask_question(outcome)
        if outcome is None:
            say("Nothing was changed.")
        elif outcome.lines and (outcome.fresh or not _was_previewed(outcome)):
            say(outcome.text)
        elif outcome.lines:
            say(f"Done, as entry {outcome.number}. `undo` takes it back.")
        return outcome

    def _ask_question(self, question: Question) -> Reply | Question | None:
        prompt = f"{question.text} ({question.hint}): "
        if question.so_far:
            say("\n".join(question.so_far))
        if question.kind == "confirm":
            say(question.text)
            prompt = f"{question.hint} [Y/n] "
        while True:
            try:
                is_correction = question.preview and self._session
                answer = self._confirm(question, prompt) if is_correction else self._read_answer(prompt)
                return self._fight.answer(question, answer)
            except Stale:
                raise
            except Refusal as refusal:
                say(f"{refusal}\n(Ctrl-C abandons the line.)")

    def _read_answer(self, prompt: str) -> str:
        if not self._session:
            return input(sanitised(prompt))
        return PromptSession[str](bottom_toolbar=self._toolbar).prompt(sanitised(prompt))

    def _confirm(self, correction: Question, prompt: str) -> str:
        """The bottom line comes to show the chances with and without it."""
        usual = self._toolbar()
        session = PromptSession[str](bottom_toolbar=usual)

        def show(text: str) -> None:
            session.bottom_toolbar = fill(sanitised(text), get_terminal_size().columns - 1) or usual
            session.app.invalidate()

        with chances_meanwhile(self._fight, (*correction.first, correction.line), show):
            return session.prompt(sanitised(prompt))

    def _follow_up(self, reply: Reply) -> None:
        if any(isinstance(event, RoundBegan | FightEnded) for event in reply.events):
            show_board(self._fight.status())
        offered = {event.name for event in reply.events if isinstance(event, OfferOpened)}
        for who in self._fight.status().combatants if offered else ():
            if who.name in offered and who.stun.may_resist:
                self._offer_to_resist(who.name)

    def _offer_to_resist(self, name: str) -> None:
        while True:
            roll = self._read_answer(
                f"Roll for {name} to resist (Enter lets the engine roll, n for not now): "
            ).strip()
            if roll.lower() in ("n", "no"):
                return
            try:
                read_faces((roll := with_commas(roll)) or "?")
            except Refusal as refusal:
                say(str(refusal))
                continue
            self._carry_out(f"resist {quote(name)}" + (f" roll={roll}" if roll else ""))
            return
