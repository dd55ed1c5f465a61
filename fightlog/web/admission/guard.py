"""Whether a request is let in, and as whose.

|                | The GM's side                           | The players' page                    |
|----------------|-----------------------------------------|--------------------------------------|
| plain          | anyone, but never through a proxy       | anyone                               |
| `--lan`        | the GM's token, never through a proxy   | anyone                               |
| `--public URL` | the GM's token                          | the GM's, a seat's or the players'   |

A token in a link is moved into a cookie, so that it leaves the address bar and goes with the page's scripts.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from secrets import compare_digest

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from events.errors import FightlogError, NoSeat
from fightlog.fight import Fight
from fightlog.web.admission.links import Public

# Keys of a request's scope: the token that it acts with, and a seat's token that only lets it watch.
SEAT_TOKEN, WATCHING_SEAT = "seat_token", "watching_seat"
_COOKIE = "fightlog-"
_SEAT_SECONDS = 400 * 24 * 3600  # a seat outlasts the server, and browsers keep no cookie for longer
_SEATS_STREAM = "/api/seat/events"  # it tells a revoked seat so itself, and nothing else

_GMS_SIDE = "This is the GM's side. Open the GM's link that `fightlog serve` printed, or go to /players."
_PROXIED = "The GM's side is closed to a proxy or a tunnel, unless the server is started with --public URL."
_PRIVATE = "This table is private, and needs a link that still works. Ask the GM for a new one."


def _credential(request: Request) -> str | None:
    """A browser's event stream can send no header, so a seat's token may also come in the address."""
    if "authorization" not in request.headers:
        return request.query_params.get("seat")
    scheme, _, token = request.headers["authorization"].partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _is_proxied(request: Request) -> bool:
    """By default nginx adds no header and rewrites the Host. But it speaks HTTP/1.0, as no browser does."""
    return request.scope["http_version"] == "1.0" or any(
        name in ("forwarded", "via", "x-real-ip") or name.startswith("x-forwarded-")
        for name in request.headers
    )


def _is_among(token: str, offered: Sequence[str]) -> bool:
    return bool(token) and any(
        compare_digest(each.encode(errors="replace"), token.encode()) for each in offered
    )


async def _seat_among(request: Request, offered: Sequence[str]) -> str | None:
    def first(fight: Fight) -> str | None:
        for token in offered:
            with suppress(NoSeat):
                fight.seating().seat(token)
                return token
        return None

    found: str | None = None
    if offered and (served := request.app.state.shared):
        with suppress(FightlogError):
            found = await served.for_players(first)
    return found


class Guard:
    """It compares the Origin with the Host, so the Host must have been checked before it.

    Its refusals are plain text, as docs/interface.md promises: it is mostly a person who meets them.
    """

    def __init__(
        self,
        app: ASGIApp,
        token: str,
        players_token: str,
        public: Public | None,
        for_players: Collection[str],
    ) -> None:
        self._app, self._public, self._for_players = app, public, for_players
        self._token, self._players_token = token, players_token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (response or self._app)(scope, receive, send)

    async def _intercept(self, request: Request) -> Response | None:
        """A refusal or a redirect, or None to let the request through."""
        if not self._is_from_our_pages(request):
            return PlainTextResponse("Only Fightlog's own pages may send that.", 403)
        if arrival := await self._follow_link(request):
            return arrival
        path, given = request.scope["path"], _credential(request)
        kept = [value for name, value in request.cookies.items() if name.startswith(_COOKIE)]
        offered = kept if given is None else [given]
        if self._is_the_gm(request, offered) and (self._token or given is None):
            return None
        if given is not None:
            request.scope[SEAT_TOKEN] = given  # each route then gives a seat's rights, or none
        if path in self._for_players or path.startswith("/static/"):
            is_let_in = (given and path == _SEATS_STREAM) or await self._may_watch(request, offered)
            return None if is_let_in else PlainTextResponse(_PRIVATE, 403)
        if given is not None:
            return None
        return PlainTextResponse(
            _PRIVATE if self._public else _PROXIED if _is_proxied(request) else _GMS_SIDE, 403
        )

    def _is_from_our_pages(self, request: Request) -> bool:
        """A proxy may pass the public Host on, or put the server's own in its place."""
        ours = [self._public.origin] if self._public else []
        if not self._has_the_public_host(request):
            ours.append(f"http://{request.headers.get('host', '').lower()}")
        return request.headers.get("origin", ours[0]).lower() in ours

    def _has_the_public_host(self, request: Request) -> bool:
        if not self._public:
            return False
        # nginx's `$host` has no port. A port that is not the public one is the server's own.
        names = (self._public.host, f"{self._public.host}:{self._public.port}")
        return request.headers.get("host", "").lower() in names

    def _is_the_gm(self, request: Request, offered: Sequence[str]) -> bool:
        if _is_proxied(request) and not self._public:
            return False
        return _is_among(self._token, offered) or not (self._token or self._public)

    async def _may_watch(self, request: Request, offered: Sequence[str]) -> bool:
        if not self._public or _is_among(self._players_token, offered):
            return True
        if seat := await _seat_among(request, offered):
            request.scope[WATCHING_SEAT] = seat
        return bool(seat)

    async def _follow_link(self, request: Request) -> Response | None:
        path, query = request.scope["path"], request.query_params
        token, seat = query.get("token", ""), query.get("seat", "")
        if path == "/" and self._token and self._is_the_gm(request, [token]):
            return self._keeping(request, token, "/")
        if path == "/players" and _is_among(self._players_token, [token]):
            return self._keeping(request, token, "/players")
        if path == "/players" and self._public and seat and await _seat_among(request, [seat]):
            return self._keeping(request, seat, f"/players#seat={seat}", _SEAT_SECONDS)
        return None

    def _keeping(self, request: Request, token: str, address: str, seconds: int | None = None) -> Response:
        is_https = bool(self._public) and (self._has_the_public_host(request) or _is_proxied(request))
        response = RedirectResponse(address, 303)
        # One for each token: cookies ignore ports, two fights may be served, and a device may hold two seats.
        response.set_cookie(
            _COOKIE + token[:4], token, seconds, secure=is_https, httponly=True, samesite="lax"
        )
        return response
