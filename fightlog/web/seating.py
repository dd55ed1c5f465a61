"""The GM screen's routes for the seats: how their actions apply, their QR codes, and what waits."""

import segno
from starlette.requests import Request
from starlette.responses import Response

from fightlog.web import views
from fightlog.web.answers import as_json, change
from fightlog.web.requests import Approval, Link, WaitingChosen, body_of


async def approval(request: Request) -> Response:
    sent = await body_of(request, Approval)
    return await change(request, lambda fight: fight.seating().ask_first(sent.asks_first))


async def code(request: Request) -> Response:
    sent = await body_of(request, Link)
    return as_json({"svg": segno.make_qr(sent.link).svg_inline(omitsize=True, light="#fff")})


async def go_on(request: Request) -> Response:
    sent = await body_of(request, WaitingChosen)
    return await change(request, lambda fight: views.outcome_view(fight, fight.seating().go_on(sent.id)))
