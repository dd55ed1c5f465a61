"""The GM screen in play: its view, forms, lines and their questions. None of it holds a rule."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from events.errors import Refusal, Stale
from events.syntax import MOST
from fightlog.commands.request import PROMPT, SCREEN, answered
from fightlog.commands.request import Request as Lines
from fightlog.fight import Fight
from fightlog.language.forms.model import Filled, Form, VerbChoice
from fightlog.results import Defence, Outcome, Question, Reply
from fightlog.web.access import shared
from fightlog.web.api.decoding import Number
from fightlog.web.errors import FormRefused
from fightlog.web.streams import Stream, Version
from fightlog.web.views import GMView, Said, gm_view, said

_TIMELINE_PAGE = 60  # entries
_MOST_PAGES = 1000
_LONGEST_REQUEST_ID = 64


class ViewWanted(Struct):
    pages: Number = 1  # of the timeline
    everyone: bool = False
    chart: bool = False
    actor: str = ""  # who acts out of turn


class FormWanted(Struct):
    verb: str
    before: Number | None = None
    replacing: bool = False
    of: tuple[str, ...] = ()


class Line(Struct):
    line: str


class LineOrForm(Struct):
    line: str | Filled


class Submission(LineOrForm):
    seen: int
    request: str
    first: list[str | Filled] = []  # lines that go before it, all or nothing


class Answer(Struct):
    question: Question
    text: str | dict[str, Defence]
    every_die: bool = True  # or else the engine rolls those that a line has no key for


class WaitingChosen(Struct):
    id: str


class Suggestion(Struct):
    text: str
    replaces: int  # how many characters before the cursor
    hint: str


class OddsWanted(LineOrForm):
    parry: Annotated[int, Meta(ge=0, le=MOST)] = 0


def view(fight: Fight, asked: ViewWanted) -> GMView:
    count = _TIMELINE_PAGE * min(asked.pages, _MOST_PAGES)
    return gm_view(fight, count, everyone=asked.everyone, with_chart=asked.chart, actor=asked.actor)


async def changes(request: Request) -> Stream[Version]:
    return shared(request).gm_stream()


def verbs(fight: Fight) -> list[VerbChoice]:
    return fight.screen().verbs()


def form(fight: Fight, asked: FormWanted) -> Form:
    return fight.screen().form(asked.verb, before=asked.before, replacing=asked.replacing, of=asked.of)


def _text(fight: Fight, line: str | Filled) -> str:
    return line if isinstance(line, str) else fight.screen().line(line)


def line(fight: Fight, sent: LineOrForm) -> Line:
    return Line(_text(fight, sent.line))


def completions(fight: Fight, sent: Line) -> list[Suggestion]:
    return [Suggestion(*each) for each in fight.screen().complete(sent.line)]


def _carried_out(fight: Fight, work: Callable[[], Outcome]) -> Said:
    """If it ends a turn that had stopped for someone to resist, the reply tells that turn from its start."""
    stopped = [each.id for each in fight.seating().waiting() if not (each.line or each.defenders)]
    if isinstance(outcome := work(), Reply) and outcome.written:
        turns = filter(None, map(fight.seating().so_far, stopped))
        outcome = next((each for each in turns if each.number == outcome.number), outcome)
    return said(fight, outcome)


def submit(fight: Fight, sent: Submission) -> Said:
    try:
        lines = [_text(fight, each) for each in (*sent.first, sent.line)]
        request = Lines(lines, SCREEN, sent.seen, sent.request[:_LONGEST_REQUEST_ID])
        return _carried_out(fight, lambda: fight.execute(request))
    except Refusal as refusal:
        if isinstance(refusal, Stale) or isinstance(sent.line, str):
            raise
        raise FormRefused(refusal.code, fight.forms().advice(refusal, sent.line)) from None


def answer(fight: Fight, sent: Answer) -> Said:
    again = answered(sent.question, sent.text, SCREEN if sent.every_die else PROMPT)
    return _carried_out(fight, lambda: fight.execute(again)) if again else Said("Nothing was changed.")


def go_on(fight: Fight, sent: WaitingChosen) -> Said:
    return _carried_out(fight, lambda: fight.seating().go_on(sent.id))


def so_far(fight: Fight, asked: WaitingChosen) -> Said:
    reply = fight.seating().so_far(asked.id)
    return said(fight, reply) if reply else Said()


async def odds(request: Request, sent: OddsWanted) -> AttackPreview:
    work_out = await shared(request).use(
        lambda fight: fight.screen().attack_preview(_text(fight, sent.line), parry=sent.parry)
    )
    return await run_in_threadpool(work_out)  # outside the lock, so that it keeps no command waiting
