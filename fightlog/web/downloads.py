"""An export as a download.

It is made whole before any of it is sent. So a browser that stalls or leaves holds no file open, and a
failure is an error rather than a download that stops short.
"""

import asyncio
import threading
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from fightlog.exports import FORMATS
from fightlog.fight import Fight
from fightlog.web.shared import SharedFight


async def download(shared: SharedFight, request: Request, format: str, *, players: bool) -> Response:
    await shared.use(Fight.head)  # if the file is locked, this is the wait that the GM is told of
    unwanted = threading.Event()
    watcher = asyncio.create_task(_watch(request, unwanted))
    try:
        body = await run_in_threadpool(_export, shared.path, format, players, unwanted)
    finally:
        unwanted.set()
        watcher.cancel()
    suffix, media_type = FORMATS[format]
    name = quote(f"{shared.title}{'-players' if players else ''}.{suffix}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(body, media_type=media_type, headers=headers)


async def _watch(request: Request, unwanted: threading.Event) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    unwanted.set()


def _export(path: str, format: str, players: bool, unwanted: threading.Event) -> bytes:
    def stop_if_unwanted(done: int, total: int) -> None:
        if unwanted.is_set():
            raise ClientDisconnect

    with Fight.open(path, create=False) as fight:  # not the shared one, which a long export would hold up
        return b"".join(map(str.encode, fight.export(format, players=players, progress=stop_if_unwanted)))
