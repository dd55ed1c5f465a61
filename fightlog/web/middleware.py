"""What wraps every request: its log line, the security headers and a last answer."""

import asyncio
import time
from itertools import count

from starlette.datastructures import MutableHeaders
from starlette.responses import JSONResponse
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
