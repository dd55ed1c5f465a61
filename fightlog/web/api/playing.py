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
from fightlog.language.forms.model import Advice, Filled, Form, SheetPreview, VerbChoice
from fightlog.language.guidance.completion import Completion
from fightlog.queries.odds import AttackPreview
from fightlog.results import Defence, Outcome, Question, Reply
from fightlog.screen.abilities import AbilityChoice
from fightlog.web.access import shared
from fightlog.web.api.programs import Id
from fightlog.web.errors import FormRefused
from fightlog.web.routing.decoding import Number
from fightlog.web.streams import Stream, Version
from fightlog.web.views import GMView, Said, gm_view, said

_TIMELINE_PAGE = 60  # entries
_MOST_PAGES = 1000
Parry = Annotated[int, Meta(ge=0, le=MOST)]


class Line(Struct):
    line: str
    meaning: str = ""  # of a definition
    sheet: SheetPreview | None = None


def view(
    fight: Fight, pages: Number = 1, everyone: bool = False, chart: bool = False, actor: str = ""
) -> GMView:
    count = _TIMELINE_PAGE * min(pages, _MOST_PAGES)
    return gm_view(fight, count, everyone=everyone, with_chart=chart, actor=actor)


async def changes(request: Request) -> Stream[Version]:
    return shared(request).gm_stream()


def verbs(fight: Fight, find: str = "") -> list[VerbChoice]:
    return fight.screen().verbs(find)


def form(
    fight: Fight, verb: str, before: Number | None = None, replacing: bool = False, of: tuple[str, ...] = ()
) -> Form:
    return fight.screen().form(verb, before=before, replacing=replacing, of=of)


def as_line(fight: Fight, line: str | Filled) -> Line:
    return Line(line if isinstance(line, str) else fight.screen().line(line))


def explained_line(fight: Fight, line: str | Filled) -> Line:
    """A sheet has its figures even while it stands for no line, as before anything is changed."""
    sheet = None if isinstance(line, str) else fight.screen().sheet_preview(line)
    try:
        written = as_line(fight, line).line
    except Refusal:
        if not sheet:
            raise
        written = ""
    return Line(written, fight.screen().meaning(written), sheet)


def abilities(fight: Fight, name: str) -> list[AbilityChoice]:
    return fight.screen().abilities(name)


def complete(fight: Fight, text: str) -> list[Completion]:
    return fight.screen().complete(text)


def _carried_out(fight: Fight, work: Callable[[], Outcome]) -> Said:
    """If it ends a turn that had stopped for someone to resist, the reply tells that turn from its start."""
    stopped = [each.id for each in fight.seating().waiting() if not (each.line or each.defenders)]
    if isinstance(outcome := work(), Reply) and outcome.written:
        turns = filter(None, map(fight.seating().so_far, stopped))
        outcome = next((each for each in turns if each.number == outcome.number), outcome)
    return said(fight, outcome)


def submit(
    fight: Fight,
    line: str | Filled,
    seen: int,
    request: Id,
    first: tuple[str | Filled, ...] = (),
    typed: bool = False,
) -> Said:
    """What was `typed` in the command bar is refused in the language."""
    try:
        lines = [as_line(fight, each).line for each in (*first, line)]
        return _carried_out(fight, lambda: fight.execute(Lines(lines, SCREEN, seen, request)))
    except Refusal as refusal:
        if isinstance(refusal, Stale):
            raise
        filled = line if isinstance(line, Filled) else None
        advice = Advice(str(refusal), []) if typed else fight.screen().advice(refusal, filled)
        raise FormRefused(refusal.code, advice) from None


def answer(fight: Fight, question: Question, text: str | dict[str, Defence], every_die: bool = True) -> Said:
    """Without `every_die`, the engine rolls those that a line has no key for."""
    again = answered(question, text, SCREEN if every_die else PROMPT)
    return _carried_out(fight, lambda: fight.execute(again)) if again else Said("Nothing was changed.")


def go_on(fight: Fight, id: str) -> Said:
    return _carried_out(fight, lambda: fight.seating().go_on(id))


def so_far(fight: Fight, id: str) -> Said:
    return said(fight, reply) if (reply := fight.seating().so_far(id)) else Said()


async def odds(request: Request, line: str | Filled, parry: Parry = 0) -> AttackPreview:
    work_out = await shared(request).use(
        lambda fight: fight.screen().attack_preview(as_line(fight, line).line, parry=parry)
    )
    return await run_in_threadpool(work_out)  # outside the lock, so that it keeps no command waiting
