"""The HTML pages. But for the summary sheet, their scripts fetch all that they show."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from events.text import encodable
from fightlog.pages import template
from fightlog.web.api.files import library_has_rules, listing


def _page(name: str, **values: object) -> Response:
    return HTMLResponse(template(f"{name}.html").render(values))


async def gm_screen(request: Request) -> Response:
    if not (state := request.app.state).shared:
        fights = await run_in_threadpool(listing, state.folder)
        has_rules = await run_in_threadpool(library_has_rules)
        return _page("folder", folder=encodable(str(state.folder)), fights=fights, has_rules=has_rules)
    return _page("screen", title=state.shared.title)


async def replay(request: Request) -> Response:
    fight = request.app.state.shared
    return _page("replay", title=fight.title) if fight else RedirectResponse("/", 303)


async def rules(request: Request) -> Response:
    if not (served := request.app.state.shared):
        return RedirectResponse("/", 303)
    sheet = await served.use(lambda fight: fight.setup().rules())
    return _page("rules", title=served.title, sheet=sheet, served=True)


async def players(request: Request) -> Response:
    return _page("players")
