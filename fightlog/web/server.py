"""Listening, and telling the GM where."""

import asyncio
import errno
import io
import logging
import mimetypes
import os
import secrets
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

import segno
import uvicorn

from events.errors import Refusal
from fightlog.web.admission.links import LOOPBACK, USUAL_PORT, Public, own_addresses
from fightlog.web.app import create_app
from fightlog.web.shared import SharedFight

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Python would ask Windows' registry, where any program may have changed them. A browser refuses a script or a
# style sheet that comes as plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _require_free(host: str, port: int) -> None:
    """It binds and never listens, so no firewall asks about it."""
    with socket.socket() as probe:
        # As `create_server` does, so that a closed connection is no obstacle. Windows would share the port.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((host, port))


def _listen(host: str, port: int | None) -> socket.socket:
    wanted = USUAL_PORT if port is None else port
    try:
        # macOS and Windows let one server have a port on loopback and another have it on every interface.
        # The GM's link would then open the first one's fight.
        if wanted:
            _require_free(_EVERYWHERE if host == _LOOPBACK else _LOOPBACK, wanted)
        listener = socket.create_server((host, wanted))
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        # Not `os.strerror`, which knows none of the numbers of Windows' sockets.
        said = (error.strerror or "").partition(" (")[0].rstrip(".").lower()
        cause = "address already in use" if error.errno == errno.EADDRINUSE else said
        raise Refusal(f"Port {port} can't be used ({cause}). Choose another with --port.") from None
    # asyncio sets TCP_NODELAY only on sockets whose `proto` says TCP, and `create_server` leaves it at 0.
    # Without the option, an answer's body waits 40 ms for the client to acknowledge its headers.
    return socket.socket(listener.family, listener.type, socket.IPPROTO_TCP, listener.detach())


def gm_link(port: int, token: str) -> str:
    return f"http://127.0.0.1:{port}/" + (f"?token={token}" if token else "")


def directions(
    port: int, addresses: list[str], token: str, public: Public | None = None, players_token: str = ""
) -> str:
    links = [f"http://{address}:{port}/players" for address in addresses or ["127.0.0.1"]]
    links = [public.players_link(players_token)] if public else links
    lines = [f"GM screen:     {gm_link(port, token)}", f"Players' view: {'  or  '.join(links)}"]
    if addresses or public:
        code = io.StringIO()
        segno.make_qr(links[0]).terminal(code, compact=True, border=2)
        lines.append(code.getvalue())
    if public:
        lines.append(f"On another device, the GM uses {public.origin}/?token={token}")
        lines.append(f"Point the proxy or tunnel at http://127.0.0.1:{port}")
    elif addresses:
        lines.append(f"On another device, the GM uses {addresses[0]} in place of 127.0.0.1.")
    else:
        lines.append("Add --lan to let the players' phones connect.")
    return "\n".join([*lines, "Ctrl-C stops the server. All is saved as it happens."])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        # After SIGTERM the process ends here, so the requests just cancelled get a moment to answer.
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=0.5)
        if shared := self.config.app.state.shared:  # type: ignore[union-attr]
            await asyncio.to_thread(shared.forecaster.close)


def _is_news(record: logging.LogRecord) -> bool:
    """Cancelling the requests that are left is how the server stops, and no error."""
    return "timeout graceful shutdown exceeded" not in str(record.msg)


def serve(
    path: str | None, port: int | None, *, lan: bool, browser: bool, public: Public | None = None
) -> None:
    addresses = own_addresses() if lan else []
    token = secrets.token_urlsafe(24) if lan or public else ""
    players_token = secrets.token_urlsafe(12) if public else ""  # shorter, as it may be typed on a TV
    if public and port is None:  # on any other, the proxy would lead to whatever has this one
        port = USUAL_PORT
    # A command gives up the GIL at each SQLite query. While another thread works out odds, it would wait
    # the default 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    with _listen(_EVERYWHERE if lan else _LOOPBACK, port) as listener, ExitStack() as cleanup:
        port = listener.getsockname()[1]
        fight = Path.cwd() if path is None else SharedFight(path)
        app = create_app(
            fight, hosts=[*LOOPBACK, *addresses], token=token, public=public, players_token=players_token
        )
        cleanup.callback(lambda: app.state.shared and app.state.shared.close())
        config = uvicorn.Config(  # the guard reads a proxy's headers, and believes nothing that they say
            app, log_level="error", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=3
        )
        logging.getLogger("uvicorn.error").addFilter(_is_news)
        print(directions(port, addresses, token, public, players_token))
        sys.stdout.flush()
        if browser:
            threading.Thread(target=webbrowser.open, args=(gm_link(port, token),), daemon=True).start()
        with suppress(KeyboardInterrupt):
            _Server(config).run([listener])
