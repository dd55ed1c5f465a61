"""The server's pages and routes, and what wraps them."""

import asyncio
from collections.abc import Collection, Iterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from events.errors import FightlogError, NoSeat, NotAllowed, Refusal, Stale
from events.text import encodable
from fightlog import pages
from fightlog.web import (
    downloads,
    folder,
    forecasts,
    looking_back,
    phones,
    playing,
    recovery,
    seating,
    uploads,
    views,
)
from fightlog.web.access import MOST_ACTIONS, MOST_REQUESTS, Handler, RateLimit, by_sender, is_from_a_seat
from fightlog.web.answers import as_json, shared
from fightlog.web.api import handlers
from fightlog.web.api.endpoints import ENDPOINTS
from fightlog.web.api.wire import Failure
from fightlog.web.middleware import Guard, RequestLog, SecurityHeaders, Stopping
from fightlog.web.shared import SharedFight

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_CODES = {401: NoSeat.code, 403: NotAllowed.code, 404: "not-found", 429: "too-many-requests", 503: "stopped"}


def _page(name: str, **values: object) -> Response:
    return HTMLResponse(pages.template(f"{name}.html").render(values))


async def gm_screen(request: Request) -> Response:
    if not (state := request.app.state).shared:
        fights = await run_in_threadpool(folder.listing, state.folder)
        return _page("folder", folder=encodable(str(state.folder)), fights=fights)
    return _page("screen", title=state.shared.title)


async def replay_page(request: Request) -> Response:
    fight = request.app.state.shared
    return _page("replay", title=fight.title) if fight else RedirectResponse("/", 303)


async def players_page(request: Request) -> Response:
    return _page("players")


async def players_events(request: Request) -> Response:
    return shared(request).stream(views.players_view)


def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = as_json(
            Failure(error.detail, _CODES.get(error.status_code, "bad-request")), error.status_code
        )
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, FightlogError) and (is_from_a_seat(request) or request.url.path.startswith("/api/")):
        status = 401 if isinstance(error, NoSeat) else 422 if isinstance(error, Refusal) else 503
        return as_json(handlers.failure(request, error), status)
    return as_json({"error": str(error)}, 409 if isinstance(error, Stale) else 422)


_GETS = {
    "/": gm_screen,
    "/replay": replay_page,
    "/players": players_page,
    "/players/events": players_events,
    "/view": playing.view,
    "/events": playing.events,
    "/verbs": playing.verbs,
    "/form/{verb}": playing.form,
    "/equipment": playing.equipment,
    "/entry/{number}": looking_back.entry,
    "/entry/{number}/parried": looking_back.parried,
    "/hearing/{number}": looking_back.hearing,
    "/playback": looking_back.playback,
    "/disputes": looking_back.disputes,
    "/export/{format}": downloads.download,
    "/export/{format}/reviewed": forecasts.reviewed_export,
    "/review": forecasts.review,
    "/notices": recovery.notices,
}
_POSTS = {
    "/do": playing.do,
    "/answer": playing.answer,
    "/line": playing.line,
    "/complete": playing.completions,
    "/odds": playing.odds,
    "/forecast": forecasts.forecast,
    "/roster": uploads.roster,
    "/table": uploads.table,
    "/sample": uploads.sample,
    "/open": folder.choose,
    "/notices": recovery.remedy,
    "/seats/approval": seating.approval,
    "/seats/code": seating.code,
    "/waiting/go-on": seating.go_on,
}
_FOR_SEATS: dict[str, Handler] = {
    "GET /players": players_page,
    "GET /players/events": players_events,
    "GET /seat/events": phones.stream,
    "GET /seat/sheet": phones.sheet,
    "GET /verbs": phones.verbs,
    "GET /form/{verb}": phones.form,
    "GET /playback": phones.playback,
    "GET /review": forecasts.review,
    "POST /seat/defend": phones.defend,
    "POST /seat/forgo": phones.forgo,
    "POST /line": phones.line,
    "POST /odds": phones.odds,
    "POST /complete": phones.completions,
}


def _routes() -> Iterator[Route]:
    for_gm: dict[str, Handler] = {
        **{f"GET {path}": handler for path, handler in _GETS.items()},
        **{f"POST {path}": handler for path, handler in _POSTS.items()},
        **{each.route: each.for_gm for each in ENDPOINTS},
    }
    for_seats = _FOR_SEATS | {each.route: each.for_seat for each in ENDPOINTS if each.for_seat}
    for route in for_gm | for_seats:
        method, path = route.split()
        yield Route(path, by_sender(for_gm.get(route), for_seats.get(route)), methods=[method])


def create_app(fight: SharedFight | Path, *, hosts: Collection[str] = LOOPBACK, token: str = "") -> Starlette:
    """Given a folder in place of a fight, its first page offers those in it."""
    opened = fight if isinstance(fight, SharedFight) else None
    app = Starlette(
        routes=[
            *_routes(),
            Mount("/static", StaticFiles(packages=[("fightlog.pages", "static")])),
        ],
        middleware=[  # from the outermost in, so that refusals too are logged and get the headers
            Middleware(RequestLog, file=opened.path if opened else str(fight)),
            Middleware(SecurityHeaders),
            Middleware(Stopping),
            Middleware(TrustedHostMiddleware, allowed_hosts=list(hosts)),
            Middleware(Guard, token=token),
        ],
        exception_handlers=dict.fromkeys((FightlogError, HTTPException, ClientDisconnect), _refused),
    )
    app.state.shared, app.state.folder, app.state.choosing = opened, fight, asyncio.Lock()
    app.state.address = next((host for host in hosts if host not in LOOPBACK), "")  # that the phones reach
    app.state.requests, app.state.actions = RateLimit(MOST_REQUESTS), RateLimit(MOST_ACTIONS)
    return app
