"""The server's routes. They hold no rules: each hands a line to the fight, or draws a view of it."""

import re
from collections.abc import Callable, Collection

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from events.errors import FightlogError, Refusal, Stale
from events.text import quote_input
from fightlog import bestiary, pages
from fightlog.exports import GM_ONLY_FORMATS
from fightlog.fight import Fight
from fightlog.readers.rosters.model import SHEET_FIELDS, Roster
from fightlog.results import Question, Reply
from fightlog.web import views
from fightlog.web.downloads import download
from fightlog.web.middleware import Guard, RequestLog, SecurityHeaders, Stopping
from fightlog.web.requests import UPLOAD_LIMIT, Answer, LineRequest, RosterUpload, Submission, body_of
from fightlog.web.shared import SharedFight

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_TIMELINE_PAGE = 60  # entries
_PARRY_STEP = 5
_MOST_DIGITS = 20  # of an entry's number; Python refuses to read thousands


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _shared(request: Request) -> SharedFight:
    shared: SharedFight = request.app.state.shared
    return shared


async def _reply(request: Request, work: Callable[[Fight], object]) -> Response:
    return _json(await _shared(request).use(work))


def _outcome(outcome: Reply | Question | None) -> dict[str, object]:
    if isinstance(outcome, Question):
        return {"question": outcome}
    return {"text": outcome.text, "written": outcome.written} if outcome else {"text": "Nothing was changed."}


async def gm_screen(request: Request) -> Response:
    return HTMLResponse(
        pages.template("gm/screen.html").render(
            title=_shared(request).title, sheet=SHEET_FIELDS, gm_only_formats=GM_ONLY_FORMATS
        )
    )


async def gm_view(request: Request) -> Response:
    asked = request.query_params.get("pages", "")
    count = _TIMELINE_PAGE * (int(asked) if asked.isdecimal() and len(asked) < 4 else 1)
    everyone = "everyone" in request.query_params
    return await _reply(request, lambda fight: views.gm_view(fight, count, everyone=everyone))


async def gm_events(request: Request) -> Response:
    return _shared(request).stream(lambda fight: {"head": fight.head().hash}, for_gm=True)


async def entry(request: Request) -> Response:
    number = request.path_params["number"]
    if not re.fullmatch("[0-9]+", number):
        raise HTTPException(404)
    if len(number) > _MOST_DIGITS:
        raise Refusal(f"There is no entry {quote_input(number)}.")
    return await _reply(request, lambda fight: views.entry_view(fight, int(number)))


async def do(request: Request) -> Response:
    sent = await body_of(request, Submission)
    return await _reply(
        request,
        lambda fight: _outcome(fight.submit(sent.text, seen=sent.seen, request=sent.request[:64])),
    )


async def answer(request: Request) -> Response:
    sent = await body_of(request, Answer)
    return await _reply(
        request,
        lambda fight: _outcome(fight.answer(sent.question, sent.text, request=sent.request[:64])),
    )


async def completions(request: Request) -> Response:
    sent = await body_of(request, LineRequest)
    return await _reply(request, lambda fight: [each._asdict() for each in fight.complete(sent.text)])


async def odds(request: Request) -> Response:
    sent = await body_of(request, LineRequest)
    preview = await _shared(request).use(
        lambda fight: fight.attack_preview(sent.text, parry_step=_PARRY_STEP)
    )
    # The slow part runs outside the lock, so that it keeps no command waiting.
    return _json(await run_in_threadpool(lambda: views.odds_view(preview())))


async def roster(request: Request) -> Response:
    upload = await body_of(request, RosterUpload, UPLOAD_LIMIT)
    work = _preview_roster if upload.counts is None else _add_from_roster
    return await _reply(request, lambda fight: work(fight, upload))


def _read_roster(fight: Fight, upload: RosterUpload) -> Roster:
    if upload.data is None and upload.source not in bestiary.BUILT_IN:
        raise Refusal("Paste a roster, or choose a file.")
    return fight.read_roster(
        bestiary.source(upload.source) if upload.data is None else upload.data, upload.source
    )


def _preview_roster(fight: Fight, upload: RosterUpload) -> dict[str, str]:
    is_bestiary = upload.data is None and upload.source == "bestiary"
    return views.roster_view(
        fight, _read_roster(fight, upload), pick_none=is_bestiary, talents=upload.talents
    )


def _add_from_roster(fight: Fight, upload: RosterUpload) -> dict[str, str]:
    picks = [f"{name}:{count}" for name, count in (upload.counts or {}).items() if count]
    if not picks:
        raise Refusal("Give a number above 0 for at least one of them.")
    rosters = [_read_roster(fight, upload)]
    added = fight.add_from_rosters(
        rosters, picks, side=upload.side, hidden=upload.hidden, talents=upload.talents, seen=upload.seen
    )
    return {"text": f"Added {', '.join(preview.combatant.name for _, preview in added)}."}


async def export(request: Request) -> Response:
    players = "players" in request.query_params
    return await download(_shared(request), request, request.path_params["format"], players=players)


async def players_page(request: Request) -> Response:
    return HTMLResponse(pages.template("players.html").render())


async def players_events(request: Request) -> Response:
    return _shared(request).stream(views.players_view)


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": error.detail}, error.status_code)
    return _json({"error": str(error)}, 409 if isinstance(error, Stale) else 422)


def create_app(shared: SharedFight, *, hosts: Collection[str] = LOOPBACK, token: str = "") -> Starlette:
    posts = {"/do": do, "/answer": answer, "/complete": completions, "/odds": odds, "/roster": roster}
    app = Starlette(
        routes=[
            Route("/", gm_screen),
            Route("/view", gm_view),
            Route("/events", gm_events),
            Route("/entry/{number}", entry),
            Route("/export/{format}", export),
            *(Route(path, handler, methods=["POST"]) for path, handler in posts.items()),
            Route("/players", players_page),
            Route("/players/events", players_events),
            Mount("/static", StaticFiles(packages=[("fightlog.pages", "static")])),
        ],
        middleware=[  # from the outermost in, so that refusals too are logged and get the headers
            Middleware(RequestLog, file=shared.path),
            Middleware(SecurityHeaders),
            Middleware(Stopping),
            Middleware(TrustedHostMiddleware, allowed_hosts=list(hosts)),
            Middleware(Guard, token=token),
        ],
        exception_handlers=dict.fromkeys((FightlogError, HTTPException, ClientDisconnect), _refused),
    )
    app.state.shared = shared
    return app
