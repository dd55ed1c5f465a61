"""Checking the log: the GM's whole audit, the players' own, and a phone's receipts."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from fightlog import audit_text
from fightlog.fight import Fight
from fightlog.fight_file import FightFile
from fightlog.seats.seat import Seat
from fightlog.seats.views import ReceiptsChecked
from fightlog.web.access import shared
from fightlog.web.api.progress import Progress, with_progress
from fightlog.web.routing.decoding import Number
from fightlog.web.slow import Job
from fightlog.web.streams import Stream
from projections.audit.doubts import LEFT_OUT
from projections.playback import UndoneStep

Hashes = Annotated[list[Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]], Meta(max_length=500)]


class Asked(Struct):
    entry: int
    step: int  # that it is about
    text: str


class AuditShown(Struct):
    verdict: list[str]
    failure: str
    head: str
    remarks: list[str]
    doubts: list[Asked]


class DoubtShown(Struct):
    passage: int
    lines: list[str]


class PlayersAuditShown(Struct):
    doubts: list[DoubtShown]
    dice: list[str]
    left_out: str = LEFT_OUT


async def whole(request: Request) -> Stream[Progress[AuditShown]]:
    async def work(job: Job) -> AuditShown:
        # Not through the shared fight, which a long audit would hold up.
        report = await job.run(lambda: FightFile(shared(request).path).audit(progress=job.progress))
        doubts = [Asked(each.entry, each.step or each.entry, each.text) for each in report.doubts]
        return AuditShown(
            audit_text.verdict(report),
            audit_text.failure(report),
            report.head,
            audit_text.remarks(report),
            doubts,
        )

    return with_progress(request, work)


def undone(fight: Fight, since: Number = 0) -> list[UndoneStep]:
    return fight.history().undone(since)


def for_a_seat(seat: Seat) -> PlayersAuditShown:
    report = seat.audit()
    return PlayersAuditShown(
        [DoubtShown(each.passage, each.lines()) for each in report.doubts], report.of_the_dice()
    )


def receipts(seat: Seat, hashes: Hashes) -> ReceiptsChecked:
    return seat.check_receipts(hashes)
