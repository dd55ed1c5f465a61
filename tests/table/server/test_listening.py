import asyncio
import errno
import os
import socket
from unittest.mock import MagicMock

import httpx
import pytest

from events.errors import Refusal
from fightlog.web.server import _listen
from tests.support import ROOT


def test_an_accepted_connection_sends_small_writes_at_once():
    async def option_of_an_accepted_socket():
        accepted = asyncio.Queue()
        listener = _listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, writer: accepted.put_nowait(writer), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted.get()
                option = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
        return option

    assert asyncio.run(option_of_an_accepted_socket())


def test_a_port_in_use_is_refused_as_such():
    with _listen("127.0.0.1", 0) as first, pytest.raises(Refusal, match="already in use"):
        _listen("127.0.0.1", first.getsockname()[1])


@pytest.mark.parametrize(("first", "second"), [("127.0.0.1", "0.0.0.0"), ("0.0.0.0", "127.0.0.1")])
def test_a_plain_server_and_one_for_the_room_never_share_a_port(monkeypatch, first, second):
    class AsOnMacOS(MagicMock):
        """Only the very same address is in use. It opens no socket."""

        def __enter__(self):
            return self

        def __exit__(self, *failure):
            return False

        def bind(self, address):
            if address == (first, 8765):
                raise OSError(errno.EADDRINUSE, "Address already in use")

    bound = []
    monkeypatch.setattr(socket, "socket", lambda *how: AsOnMacOS())
    monkeypatch.setattr(socket, "create_server", lambda address: bound.append(address) or MagicMock())
    with pytest.raises(Refusal, match="already in use"):
        _listen(second, 8765)
    _listen(second, None)
    assert bound == [(second, 0)]


def test_a_forbidden_port_is_refused_in_the_systems_own_words(monkeypatch):
    def as_on_windows(address):
        raise OSError(10013, f"Access is forbidden (while attempting to bind on address {address})")

    monkeypatch.setattr(socket, "socket", MagicMock())
    monkeypatch.setattr(socket, "create_server", as_on_windows)
    with pytest.raises(Refusal, match=r"Port 80 can't be used \(access is forbidden\)\."):
        _listen("127.0.0.1", 80)


def test_each_kind_of_static_file_has_its_type_whatever_the_system_calls_it(bridge, serve, monkeypatch):
    spoilt = "import mimetypes; [mimetypes.add_type('text/plain', each) for each in ('.js', '.css', '.svg')]"
    (bridge.parent / "sitecustomize.py").write_text(spoilt, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(bridge.parent), prepend=os.pathsep)
    url, static = serve(bridge).url, ROOT / "fightlog/pages/static"
    files = {each.suffix: each.relative_to(static).as_posix() for each in static.rglob("*.*")}
    types = {
        suffix: httpx.get(f"{url}/static/{path}").headers["content-type"] for suffix, path in files.items()
    }
    assert {suffix: each.partition(";")[0] for suffix, each in types.items()} == {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }
