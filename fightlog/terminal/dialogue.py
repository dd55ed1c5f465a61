"""Sending a line from the prompt, and putting the questions that come back to the GM."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from shutil import get_terminal_size
from textwrap import fill

from prompt_toolkit import PromptSession

from events.errors import FightlogError, Refusal, Stale
from events.text import quote_input
from fightlog.commands.request import PROMPT, Request, answered
from fightlog.display import sanitised
from fightlog.fight import Fight, patience
from fightlog.results import Outcome, Question, Reply, Waiting, passage_text
from fightlog.terminal.chances import chances_meanwhile
from fightlog.terminal.output import say
from projections.board.status import WaitingShown

QUIT = ("quit", "exit", "q")
GLANCE_SECONDS = 0.1  # no key is taken while the bottom line or a completion waits for a locked file


class _AnsweredElsewhere(Exception):
    pass


class Dialogue:
    def __init__(self, fight: Fight, toolbar: Callable[[], str] | None) -> None:
        """Without a `toolbar` there is no terminal, and answers are plain lines of input."""
        self._fight, self._toolbar = fight, toolbar
        self.typed_ahead = ""  # a command that was typed at a question, for the next prompt to begin with

    def send(self, line: str) -> Reply | None:
        return self._see_through(self._fight.execute(Request([line], PROMPT, id=secrets.token_hex(8))))

    def offer_to_resist(self, name: str) -> None:
        self._see_through(self._ask(self._fight.seating().offer_to_resist(name)))

    def settle_what_waits(self) -> Iterator[Reply | None]:
        seating = self._fight.seating()
        if not (waiting := seating.waiting()):
            say("Nothing is waiting.")
        for each in filter(None, (self._waiting(each.id) for each in waiting)):  # one may end another
            say(each.text)
            can_go_on = not (each.has_lapsed or each.why_not)
            go_on = "" if not can_go_on else "y allows it, " if each.line else "y goes on, "
            typed = self._read(f"({go_on}n dismisses it, Enter leaves it): ").strip().lower()
            if typed in ("n", "no"):
                seating.dismiss(each.id)
                say("It is dismissed.")
            elif typed in ("y", "yes"):
                yield self._see_through(seating.go_on(each.id, PROMPT))

    def _see_through(self, outcome: Outcome | None) -> Reply | None:
        while question := outcome.question if isinstance(outcome, Waiting) else outcome:
            if not isinstance(question, Question):
                break
            outcome = self._ask(question)
        if isinstance(outcome, Waiting):
            say("\n".join([*outcome.so_far, outcome.text]))
        if not isinstance(outcome, Reply):
            return None
        was_previewed = outcome.changes and outcome.command.split()[0] not in ("undo", "redo")
        if was_previewed and not outcome.fresh:
            say(f"Done, as entry {outcome.number}. `undo` takes it back.")
        elif outcome.lines:
            say(outcome.text)
        return outcome

    def _ask(self, question: Question) -> Outcome | None:
        prompt, head = f"{question.text} ({question.hint}): ", self._fight.head().number
        if question.so_far:
            say("\n".join(question.so_far))
        if question.needs:
            say(question.needs)
        if question.kind == "confirm":
            say(question.text)
            prompt = f"{question.hint} [Y/n] "
        while True:
            try:
                return self._answer(question, self._read(prompt, question))
            except _AnsweredElsewhere:
                return self._catch_up(question, head)
            except KeyboardInterrupt:
                if (
                    (question.held or question.checks)
                    and (waiting := self._waiting(question.id))
                    and not waiting.line
                ):
                    # An attack that is abandoned must not come later.
                    self._fight.seating().dismiss(question.id)
                raise
            except Stale:
                raise
            except Refusal as refusal:
                say(f"{refusal}\n(Ctrl-C abandons the line.)")

    def _answer(self, question: Question, text: str) -> Outcome | None:
        try:
            request = answered(question, text, PROMPT)
        except Refusal:
            self._take_as_a_line(text)
            raise
        if request:
            return self._fight.execute(request)
        if question.kind in ("confirm", "wait"):
            say("Nothing was changed.")
        return None

    def _take_as_a_line(self, text: str) -> None:
        """A GM who is typing fast may not have seen the question. The line is neither lost nor guessed at."""
        kind = self._fight.screen().kind_of(text)
        if kind == "query":
            say(self._fight.do(text).text)
            raise Refusal("This still needs an answer.")
        if kind and self._toolbar:
            self.typed_ahead = text.strip()
            raise Refusal(
                f"{quote_input(self.typed_ahead)} is a command. It is kept for you until this is answered."
            )
        if kind or text.strip().lower() in QUIT:
            raise Refusal(f"{quote_input(text.strip())} is a command, and this needs an answer first.")

    def _catch_up(self, question: Question, head: int) -> Outcome | None:
        say("That has been answered elsewhere.")
        for passage in self._fight.history().news(head)():
            say(passage_text(passage))
        return self._fight.seating().go_on(question.id, PROMPT) if self._waiting(question.id) else None

    def _waiting(self, request: str) -> WaitingShown | None:
        return next((each for each in self._fight.seating().waiting() if each.id == request), None)

    def _read(self, prompt: str, question: Question | None = None) -> str:
        if not (usual := self._toolbar):
            return input(sanitised(prompt))
        session = PromptSession[str](sanitised(prompt), bottom_toolbar=usual)
        if question and question.preview:
            return self._read_with_chances(session, question, usual())
        if question and question.is_waiting:
            before = self._waiting(question.id)

            def watching() -> str:
                """A phone may answer first."""
                with suppress(FightlogError), patience(GLANCE_SECONDS):
                    if self._waiting(question.id) != before and not session.app.is_done:
                        session.app.exit(exception=_AnsweredElsewhere())
                return usual()

            session.bottom_toolbar, session.refresh_interval = watching, 0.5
        return session.prompt()

    def _read_with_chances(self, session: PromptSession[str], correction: Question, usual: str) -> str:
        """The bottom line comes to show the chances with and without it."""

        def show(text: str) -> None:
            session.bottom_toolbar = fill(sanitised(text), get_terminal_size().columns - 1) or usual
            session.app.invalidate()

        session.bottom_toolbar = usual
        with chances_meanwhile(self._fight, correction.lines, show):
            return session.prompt()
