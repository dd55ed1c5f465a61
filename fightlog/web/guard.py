"""What every request must pass: Host, Origin and the GM's token. And the headers on every response."""

from collections.abc import Collection
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_FOR_EVERYONE = ("/players", "/players/events")


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], token: str) -> None:
        """Without a `token`, whoever can connect is the GM."""
        self._app = app
        self._hosts = hosts
        self._token = token
        self._cookie = f"fightlog-{token[:4]}"  # cookies ignore ports, and two fights may be served at once

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        instead = self._instead(Request(scope)) if scope["type"] == "http" else None
        await (instead or self._app)(scope, receive, send_with_headers)

    def _instead(self, request: Request) -> Response | None:
        host, path = request.headers.get("host", "").lower(), request.scope["path"]
        name, colon, port = host.rpartition(":")
        if (name if colon and port.isdigit() else host) not in self._hosts:
            return PlainTextResponse("Use the address that `fightlog serve` printed.", 400)
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return PlainTextResponse("Only Fightlog's own pages may send that.", 403)
        if not self._token or path in _FOR_EVERYONE or path.startswith("/static/"):
            return None
        if path == "/" and self._matches(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)  # which takes the token off the screen
            response.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
            return response
        if self._matches(request.cookies.get(self._cookie, "")):
            return None
        advice = "This is the GM's side. Open the GM's link that `fightlog serve` printed, or go to /players."
        return PlainTextResponse(advice, 403)

    def _matches(self, offered: str) -> bool:
        return compare_digest(offered.encode(errors="replace"), self._token.encode())
