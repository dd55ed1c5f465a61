"""The server's pages and routes, and what wraps them."""

import asyncio
from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from events.errors import FightlogError, Stale
from events.text import encodable
from fightlog import pages
from fightlog.web import folder, looking_back, playing, uploads, views
from fightlog.web.answers import as_json, shared
from fightlog.web.middleware import Guard, RequestLog, SecurityHeaders, Stopping
from fightlog.web.shared import SharedFight

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def _page(name: str, **values: object) -> Response:
    return HTMLResponse(pages.template(f"{name}.html").render(values))


def gm_screen(request: Request) -> Response:
    if not (state := request.app.state).shared:
        return _page("folder", folder=encodable(str(state.folder)), fights=folder.listing(state.folder))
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
        return as_json({"error": error.detail}, error.status_code)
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
    "/why": looking_back.why,
    "/playback": looking_back.playback,
    "/disputes": looking_back.disputes,
    "/export/{format}": looking_back.export,
}
_POSTS = {
    "/do": playing.do,
    "/answer": playing.answer,
    "/line": playing.line,
    "/complete": playing.completions,
    "/odds": playing.odds,
    "/roster": uploads.roster,
    "/table": uploads.table,
    "/sample": uploads.sample,
    "/open": folder.choose,
}


def create_app(fight: SharedFight | Path, *, hosts: Collection[str] = LOOPBACK, token: str = "") -> Starlette:
    """Given a folder in place of a fight, its first page offers those in it."""
    opened = fight if isinstance(fight, SharedFight) else None
    app = Starlette(
        routes=[
            *(Route(path, handler) for path, handler in _GETS.items()),
            *(Route(path, handler, methods=["POST"]) for path, handler in _POSTS.items()),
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
    return app
