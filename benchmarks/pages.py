"""A real server on loopback, and stand-ins for the pages that a browser would keep open on it."""

import json
import re
import selectors
import socket
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Self
from uuid import uuid4

from benchmarks.measuring import PROGRAM

_HOST = "127.0.0.1"
_PATIENCE_SECONDS = 120
_VIEW = re.compile(rb"data: \{[^\n]*\n\n")


@contextmanager
def served(path: Path) -> Iterator[int]:
    """Run `fightlog serve`, and give its port."""
    command = [str(PROGRAM), "serve", str(path), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = server.stdout and re.search(r":(\d+)/", server.stdout.readline())
            if not link:
                raise RuntimeError("The server did not start.")
            yield int(link[1])
        finally:
            server.terminate()


class GMPage:
    """It keeps its connection, as a browser does."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._connection = HTTPConnection(_HOST, port, timeout=_PATIENCE_SECONDS)
        self._seen = 0

    def __enter__(self) -> Self:
        self._refresh()
        return self

    def __exit__(self, *failure: object) -> None:
        self.hang_up()

    def hang_up(self) -> None:
        self._connection.close()

    def wake(self) -> None:
        """Have a connection that is in use, since the server closes one that has been idle."""
        self.hang_up()
        self.get("/players")

    def get(self, address: str) -> bytes:
        return self._ask("GET", address)

    def click(self, line: str) -> int:
        """Carry out a line, fetch the view, and count the bytes of the two answers' bodies."""
        reply = self._ask("POST", "/api/submit", {"line": line, "seen": self._seen, "request": uuid4().hex})
        if not json.loads(reply).get("written"):
            raise RuntimeError(f"`{line}` wrote nothing: {reply.decode()}")
        return len(reply) + self._refresh()

    def give_seat(self, name: str) -> str:
        """The address of its phone's stream."""
        return f"/api/seat/events?seat={json.loads(self._ask('POST', '/api/seats', {'name': name}))['token']}"

    def _refresh(self) -> int:
        view = self.get("/api/view")
        self._seen = json.loads(view)["entry"]
        return len(view)

    def _ask(self, method: str, address: str, sent: object = None) -> bytes:
        body = json.dumps(sent).encode() if sent else None
        self._connection.request(method, address, body, {"Content-Type": "application/json"})
        response = self._connection.getresponse()
        answer = response.read()
        if response.status != 200:
            raise RuntimeError(f"{address} gave {response.status}: {answer.decode()}")
        return answer


class Streams:
    """Event streams that have had their first view. One thread reads them all, to disturb timings least."""

    def __init__(self, port: int, addresses: Sequence[str]) -> None:
        self._selector = selectors.DefaultSelector()
        self._sizes: list[list[int]] = [[] for _ in addresses]  # of each stream's views
        self._arrival = threading.Condition()
        self._is_over = False
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._sockets = [socket.create_connection((_HOST, port)) for _ in addresses]
        for stream, address, sizes in zip(self._sockets, addresses, self._sizes, strict=True):
            stream.sendall(f"GET {address} HTTP/1.1\r\nHost: {_HOST}:{port}\r\n\r\n".encode())
            self._selector.register(stream, selectors.EVENT_READ, (bytearray(), sizes))

    def __enter__(self) -> Self:
        self._reader.start()
        self.sizes_of(0)
        return self

    def __exit__(self, *failure: object) -> None:
        self._is_over = True
        self._reader.join()
        self._selector.close()
        for stream in self._sockets:
            stream.close()

    def sizes_of(self, index: int) -> list[int]:
        """The bytes of each stream's view with this index, once they have all come."""
        with self._arrival:
            if not self._arrival.wait_for(
                lambda: all(len(s) > index for s in self._sizes), _PATIENCE_SECONDS
            ):
                raise TimeoutError("A stream sent no view.")
            return [sizes[index] for sizes in self._sizes]

    def _read(self) -> None:
        while not self._is_over:
            for key, _ in self._selector.select(0.1):
                unread, sizes = key.data
                assert isinstance(key.fileobj, socket.socket)
                if not (received := key.fileobj.recv(1 << 16)):
                    self._selector.unregister(key.fileobj)
                unread += received
                with self._arrival:
                    while view := _VIEW.search(unread):
                        sizes.append(view.end() - view.start())
                        del unread[: view.end()]
                    self._arrival.notify()
