"""The routes that play: the view, forms, lines and their questions. None holds a rule."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from events.errors import Refusal, Stale
from fightlog.commands.request import PROMPT, SCREEN, answered
from fightlog.commands.request import Request as Lines
from fightlog.fight import Fight
from fightlog.language.forms.model import Filled
from fightlog.web import views
from fightlog.web.answers import as_json, change, number_asked, reply, shared
from fightlog.web.requests import Answer, LineRequest, OddsRequest, Submission, body_of

_TIMELINE_PAGE = 60  # entries
_LONGEST_REQUEST_ID = 64


async def view(request: Request) -> Response:
    asked = request.query_params
    pages = asked.get("pages", "")
    count = _TIMELINE_PAGE * (int(pages) if pages.isdecimal() and len(pages) < 4 else 1)
    everyone, with_chart, actor = "everyone" in asked, "chart" in asked, asked.get("actor", "")
    return await reply(
        request,
        lambda fight: views.gm_view(fight, count, everyone=everyone, with_chart=with_chart, actor=actor),
    )


async def events(request: Request) -> Response:
    return shared(request).stream(_head, for_gm=True)


def _head(fight: Fight) -> dict[str, object]:
    return {
        "head": fight.head().hash,
        "seats": fight.seating().stamp(),
        "notices": len(fight.copies().watch.notices()),
    }


async def verbs(request: Request) -> Response:
    return await reply(request, lambda fight: fight.forms().verbs())


async def form(request: Request) -> Response:
    verb, before = request.path_params["verb"], number_asked(request, "before")
    of, replacing = request.query_params.getlist("of"), "replacing" in request.query_params
    return await reply(
        request, lambda fight: fight.forms().form(verb, before=before, replacing=replacing, of=of)
    )


async def equipment(request: Request) -> Response:
    return await reply(request, lambda fight: fight.setup().equipment())


def _text(fight: Fight, line: str | Filled) -> str:
    return line if isinstance(line, str) else fight.forms().line(line)


async def line(request: Request) -> Response:
    sent = await body_of(request, LineRequest)
    return await reply(request, lambda fight: {"line": _text(fight, sent.line)})


async def do(request: Request) -> Response:
    sent = await body_of(request, Submission)

    def submit(fight: Fight) -> Response:
        try:
            lines = [_text(fight, each) for each in (*sent.first, sent.line)]
            outcome = fight.execute(Lines(lines, SCREEN, sent.seen, sent.request[:_LONGEST_REQUEST_ID]))
        except Refusal as refusal:
            if isinstance(refusal, Stale) or isinstance(sent.line, str):
                raise
            advice = fight.forms().advice(refusal, sent.line)
            return as_json({"error": advice.reason, "remedies": advice.remedies}, 422)
        return as_json(views.outcome_view(fight, outcome))

    response = await shared(request).use(submit)
    shared(request).note_change()
    return response


async def answer(request: Request) -> Response:
    sent = await body_of(request, Answer)
    again = answered(sent.question, sent.text, SCREEN if sent.every_die else PROMPT)
    return await change(request, lambda fight: views.outcome_view(fight, again and fight.execute(again)))


async def completions(request: Request) -> Response:
    sent = await body_of(request, LineRequest)
    return await reply(
        request, lambda fight: [each._asdict() for each in fight.forms().complete(_text(fight, sent.line))]
    )


async def odds(request: Request) -> Response:
    sent = await body_of(request, OddsRequest)
    work_out = await shared(request).use(
        lambda fight: fight.screen().attack_preview(_text(fight, sent.line), parry=sent.parry)
    )
    # The slow part runs outside the lock, so that it keeps no command waiting.
    return as_json(await run_in_threadpool(work_out))
