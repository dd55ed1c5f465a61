"""The HTML pages. Their scripts fetch all that they show."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from events.text import encodable
from fightlog.pages import template
from fightlog.web.api.files import listing


def _page(name: str, **values: object) -> Response:
    return HTMLResponse(template(f"{name}.html").render(values))


async def gm_screen(request: Request) -> Response:
    if not (state := request.app.state).shared:
        fights = await run_in_threadpool(listing, state.folder)
        return _page("folder", folder=encodable(str(state.folder)), fights=fights)
    return _page("screen", title=state.shared.title)


async def replay(request: Request) -> Response:
    fight = request.app.state.shared
    return _page("replay", title=fight.title) if fight else RedirectResponse("/", 303)


async def players(request: Request) -> Response:
    return _page("players")
