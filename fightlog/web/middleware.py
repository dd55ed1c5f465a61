"""What wraps every request: its log line, the security headers, a last answer, and who may send it."""

import asyncio
import time
from collections.abc import Collection
from itertools import count
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fightlog import diagnostics

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
SEAT_TOKEN = "seat_token"  # its key in a request's scope


class RequestLog:
    """Numbers each request, so that all the diagnostics that it causes can be found together."""

    def __init__(self, app: ASGIApp, file: str) -> None:
        self._app = app
        self._file = file
        self._numbers = count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start":
                # The route's pattern, since the URL may hold the GM's token.
                route = scope["route"].path if "route" in scope else "none"
                elapsed = round(1000 * (time.monotonic() - began))
                diagnostics.log(
                    "served", method=scope["method"], route=route, status=message["status"], ms=elapsed
                )
            await send(message)

        with diagnostics.context(request=next(self._numbers), file=self._file):
            await self._app(scope, receive, send_and_log)


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if message["status"] == 401:
                    headers["WWW-Authenticate"] = 'Bearer realm="Fightlog"'
            await send(message)

        await self._app(scope, receive, send_with_headers)


class Stopping:
    """Answers a request that is cancelled because the server stops, which uvicorn would treat as a crash."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def send_and_note(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except asyncio.CancelledError:
            if not has_begun:
                error = "The server was stopped. Start it again, and look at the timeline before you retry."
                await JSONResponse({"error": error, "code": "stopped"}, 503)(scope, receive, send)


def _credential(request: Request) -> str | None:
    """A browser's event stream can send no header, so a seat's token may also come in the address."""
    if "authorization" not in request.headers:
        return request.query_params.get("seat")
    scheme, _, token = request.headers["authorization"].partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Guard:
    """Refuses other sites' pages, and keeps the GM's side for whoever has the token, if there is one.

    It compares the Origin with the Host, so the Host must have been checked before it. These refusals are
    plain text, as docs/interface.md promises: it is mostly a person who meets them, in a browser's tab.
    """

    def __init__(self, app: ASGIApp, token: str, public: Collection[str]) -> None:
        self._app = app
        self._public = public
        self._token = token
        self._cookie = f"fightlog-{token[:4]}"  # cookies ignore ports, and two fights may be served at once

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (response or self._app)(scope, receive, send)

    def _intercept(self, request: Request) -> Response | None:
        """A refusal or a redirect, or None to let the request through."""
        host, path = request.headers.get("host", "").lower(), request.scope["path"]
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Only Fightlog's own pages may send that.", 403)
        if (offered := _credential(request)) is not None:
            if not (self._token and self._matches(offered)):
                request.scope[SEAT_TOKEN] = offered  # each route then gives a seat's rights, or none
            return None
        if not self._token or path in self._public or path.startswith("/static/"):
            return None
        if path == "/" and self._matches(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)  # to take the token out of the address bar
            response.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
            return response
        if self._matches(request.cookies.get(self._cookie, "")):
            return None
        advice = "This is the GM's side. Open the GM's link that `fightlog serve` printed, or go to /players."
        return PlainTextResponse(advice, 403)

    def _matches(self, offered: str) -> bool:
        return compare_digest(offered.encode(errors="replace"), self._token.encode())
