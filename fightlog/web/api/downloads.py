"""An export as a download.

It is made whole before any of it is sent. So a browser that stalls or leaves holds no file open, and a
failure is an error rather than a download that stops short.
"""

from urllib.parse import quote

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from fightlog.exports import FORMATS
from fightlog.fight import Fight
from fightlog.forecasts.forecaster import Forecaster
from fightlog.queries.history.evenings import Evening, Which
from fightlog.web.access import shared
from fightlog.web.slow import Job, while_wanted


class Exported(Struct):
    name: str
    media_type: str
    text: str


async def download(
    request: Request,
    format: str,
    players: bool = False,
    review: bool = False,
    fight: str | None = None,
    tonight: bool = False,
) -> Response:
    part = Evening() if tonight else fight
    made = await while_wanted(request, exported(request, Job(), format, part, players=players, review=review))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(made.name)}"}
    return Response(made.text, media_type=made.media_type, headers=headers)


async def exported(
    request: Request, job: Job, format: str, part: Which, *, players: bool, review: bool
) -> Exported:
    served = shared(request)
    await served.use(Fight.head)  # if the file is locked, this is the wait that the GM is told of

    def export(forecaster: Forecaster | bool = False) -> str:
        pieces = []
        # Not the shared one, which a long export would hold up.
        with Fight.open(served.path, create=False) as fight:
            for piece in fight.export(
                format, players=players, fight=part, progress=job.progress, review=forecaster
            ):
                job.require_wanted()
                pieces.append(piece)
        return "".join(pieces)

    text = await (served.forecaster.run(job, export) if review else job.run(export))
    suffix, media_type = FORMATS[format]
    return Exported(f"{served.title}{'-players' if players else ''}.{suffix}", media_type, text)


def fight_names(fight: Fight) -> list[str]:
    return fight.history().fight_names()
