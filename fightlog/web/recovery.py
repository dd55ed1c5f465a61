"""The notices about the fight's file, and the GM's answers to them."""

from typing import Literal

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from fightlog.fight import Fight
from fightlog.web.answers import change, reply
from fightlog.web.requests import body_of


class Remedy(Struct):
    action: Literal["recover", "merge", "dismiss"]
    copy: int


async def notices(request: Request) -> Response:
    return await reply(request, lambda fight: fight.copies().watch.notices())


async def remedy(request: Request) -> Response:
    sent = await body_of(request, Remedy)

    def carry_out(fight: Fight) -> dict[str, str] | None:
        if sent.action == "recover":
            name = fight.copies().watch.recover(sent.copy)
            return {"text": f"What could be got back is now in {name}, in this fight's folder."}
        if sent.action == "merge":
            return {"text": fight.copies().watch.merge(sent.copy).text}
        fight.copies().watch.dismiss(sent.copy)
        return None

    return await change(request, carry_out)
