"""The server's routes. They hold no rules: each hands a line to the fight, or draws a view of it."""

from collections.abc import Callable, Collection, Iterator
from pathlib import PurePath
from urllib.parse import quote

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from events.errors import FightlogError, Stale
from fightlog import pages
from fightlog.exports import COMPLETE, FORMATS
from fightlog.fight import Fight
from fightlog.language.completion import complete
from fightlog.readers.recruits import SHEET_WORDS
from fightlog.service import dialogue
from fightlog.service.dialogue import Question
from fightlog.service.questions import attack_in
from fightlog.service.reply import Reply
from fightlog.web import rosters, views
from fightlog.web.guard import LOOPBACK, Guard
from fightlog.web.requests import MOST_FOR_A_FILE, Answer, RosterUpload, Submission, Typed, body_of
from fightlog.web.table import Table

_TIMELINE_PAGE = 60


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _table(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


async def _reply(request: Request, work: Callable[[Fight], object]) -> Response:
    return _json(await _table(request).use(work))


def _outcome(outcome: Reply | Question | None) -> dict[str, object]:
    if isinstance(outcome, Question):
        return {"question": outcome}
    return {"text": outcome.text, "written": outcome.written} if outcome else {"text": "Nothing was changed."}


async def gm_screen(request: Request) -> Response:
    title = PurePath(_table(request).path).stem
    return HTMLResponse(pages.template("gm.html").render(title=title, sheet=SHEET_WORDS, complete=COMPLETE))


async def gm_view(request: Request) -> Response:
    asked = request.query_params.get("pages", "")
    count = _TIMELINE_PAGE * (int(asked) if asked.isdecimal() and len(asked) < 4 else 1)
    return await _reply(request, lambda fight: views.gm_view(fight, count))


async def gm_events(request: Request) -> Response:
    return _table(request).stream(lambda fight: {"head": fight.timeline.store.head()[1].hex()})


async def entry(request: Request) -> Response:
    return await _reply(request, lambda fight: views.entry_view(fight, request.path_params["number"]))


async def do(request: Request) -> Response:
    sent = await body_of(request, Submission)
    return await _reply(
        request,
        lambda fight: _outcome(dialogue.submit(fight, sent.text, seen=sent.seen, request=sent.request[:64])),
    )


async def answer(request: Request) -> Response:
    sent = await body_of(request, Answer)
    return await _reply(
        request,
        lambda fight: _outcome(dialogue.answer(fight, sent.question, sent.text, request=sent.request[:64])),
    )


async def completions(request: Request) -> Response:
    typed = await body_of(request, Typed)
    return await _reply(
        request, lambda fight: [each._asdict() for each in complete(typed.text, fight.scene())]
    )


async def odds(request: Request) -> Response:
    typed = await body_of(request, Typed)
    state, attack = await _table(request).use(
        lambda fight: (fight.scene().state, attack_in(fight, typed.text))
    )
    return _json(await run_in_threadpool(views.odds_view, state, attack))  # with no command kept waiting


async def roster(request: Request) -> Response:
    upload = await body_of(request, RosterUpload, MOST_FOR_A_FILE)
    work = rosters.preview if upload.counts is None else rosters.add
    return await _reply(request, lambda fight: work(fight, upload))


def download(request: Request) -> Response:
    path, format, players = (
        _table(request).path,
        request.path_params["format"],
        "players" in request.query_params,
    )
    fight = Fight.open(path, create=False)  # its own, so that a long export holds nobody up
    try:
        pieces = fight.export(format, players=players)
    except FightlogError:
        fight.close()
        raise

    def content() -> Iterator[str]:
        with fight:
            yield from pieces

    suffix, media_type = FORMATS[format]
    name = quote(f"{PurePath(path).stem}{'-players' * players}.{suffix}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return StreamingResponse(content(), media_type=media_type, headers=headers)


async def players_page(request: Request) -> Response:
    return HTMLResponse(pages.template("players.html").render())


async def players_events(request: Request) -> Response:
    return _table(request).stream(views.players_view)


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 409 if isinstance(error, Stale) else 422)


def create_app(table: Table, *, hosts: Collection[str] = LOOPBACK, token: str = "") -> Starlette:
    posts = {"/do": do, "/answer": answer, "/complete": completions, "/odds": odds, "/roster": roster}
    app = Starlette(
        routes=[
            Route("/", gm_screen),
            Route("/view", gm_view),
            Route("/events", gm_events),
            Route("/entry/{number:int}", entry),
            Route("/export/{format}", download),
            *(Route(path, handler, methods=["POST"]) for path, handler in posts.items()),
            Route("/players", players_page),
            Route("/players/events", players_events),
            Mount("/static", StaticFiles(packages=[("fightlog.pages", "static")])),
        ],
        middleware=[Middleware(Guard, hosts=hosts, token=token)],
        exception_handlers=dict.fromkeys((FightlogError, HTTPException, ClientDisconnect), _refused),
    )
    app.state.table = table
    return app
