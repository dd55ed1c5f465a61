"""The routes and what wraps them, as one application."""

import asyncio
from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from events.errors import FightlogError
from fightlog.web.access import MOST_ACTIONS, MOST_REQUESTS, RateLimit, is_for_players
from fightlog.web.admission.guard import Guard
from fightlog.web.admission.links import LOOPBACK, Public
from fightlog.web.errors import failure
from fightlog.web.middleware import RequestLog, SecurityHeaders, Stopping
from fightlog.web.routes import ROUTES
from fightlog.web.routing.route import as_json
from fightlog.web.shared import SharedFight


def _failed(request: Request, error: Exception) -> Response:
    return as_json(*failure(error, for_players=is_for_players(request)), getattr(error, "headers", None))


def create_app(
    fight: SharedFight | Path,
    *,
    hosts: Collection[str] = LOOPBACK,
    token: str = "",
    public: Public | None = None,
    players_token: str = "",
) -> Starlette:
    """Given a folder in place of a fight, its first page offers those in it."""
    opened = fight if isinstance(fight, SharedFight) else None
    app = Starlette(
        routes=[
            *(Route(each.path, each.serve, methods=[each.method]) for each in ROUTES),
            Mount("/static", StaticFiles(packages=[("fightlog.pages", "static")])),
        ],
        middleware=[  # from the outermost in, so that refusals too are logged and get the headers
            Middleware(RequestLog, file=opened.path if opened else str(fight)),
            Middleware(SecurityHeaders),
            Middleware(Stopping),
            Middleware(TrustedHostMiddleware, allowed_hosts=[*hosts, *([public.host] if public else [])]),
            Middleware(Guard, token, players_token, public, {each.path for each in ROUTES if each.is_public}),
        ],
        # Starlette logs only what is left to `Exception`.
        exception_handlers=dict.fromkeys(
            (FightlogError, HTTPException, ClientDisconnect, Exception), _failed
        ),
    )
    app.state.shared, app.state.folder, app.state.choosing = opened, fight, asyncio.Lock()
    app.state.address = next((host for host in hosts if host not in LOOPBACK), "")  # that the phones reach
    app.state.public, app.state.players_token = public, players_token
    app.state.requests, app.state.actions = RateLimit(MOST_REQUESTS), RateLimit(MOST_ACTIONS)
    return app
