"""The routes that bring things in: rosters, tables and the sample."""

from starlette.requests import Request
from starlette.responses import Response

from events.errors import Refusal
from events.text import listed
from fightlog import bestiary
from fightlog.fight import Fight
from fightlog.readers.rosters.model import Roster
from fightlog.web import views
from fightlog.web.answers import reply
from fightlog.web.requests import UPLOAD_LIMIT, RosterUpload, Seen, TableUpload, body_of

_SAMPLE_FOES = ("Goblin:4", "Orc")
_SAMPLE_ENCOUNTER = "The ford"


async def roster(request: Request) -> Response:
    upload = await body_of(request, RosterUpload, UPLOAD_LIMIT)
    work = _preview_roster if upload.counts is None else _add_from_roster
    return await reply(request, lambda fight: work(fight, upload))


def _read_roster(fight: Fight, upload: RosterUpload) -> Roster:
    if upload.data is None and upload.source not in bestiary.BUILT_IN:
        raise Refusal("Paste a roster, or choose a file.")
    return fight.setup().rosters.read(
        bestiary.source(upload.source) if upload.data is None else upload.data, upload.source
    )


def _preview_roster(fight: Fight, upload: RosterUpload) -> object:
    is_bestiary = upload.data is None and upload.source == "bestiary"
    return views.roster_view(
        fight, _read_roster(fight, upload), pick_none=is_bestiary, talents=upload.talents
    )


def _add_from_roster(fight: Fight, upload: RosterUpload) -> object:
    counts = {name: count for name, count in (upload.counts or {}).items() if count}
    if not counts:
        raise Refusal("Give a number above 0 for at least one of them.")
    read = _read_roster(fight, upload)
    sideless = [each.name for each in read.combatants if each.name in counts and not each.sheet.side]
    if sideless and not upload.side.strip():
        raise Refusal(f"Choose a side for {listed(sideless[:5])}. The players' side is heroes.")
    added = fight.setup().rosters.add(
        [read],
        [f"{name}:{count}" for name, count in counts.items()],
        side=upload.side,
        hidden=upload.hidden,
        talents=upload.talents,
        encounter=upload.encounter.strip(),
        seen=upload.seen,
        as_mobs=True,
    )
    return {"text": "\n".join(each.text for each, _ in added), "written": True}


async def table(request: Request) -> Response:
    """Without `seen`, it is only a preview."""
    upload = await body_of(request, TableUpload, UPLOAD_LIMIT)

    def load(fight: Fight) -> object:
        loaded = fight.setup().load_tables(
            [(upload.data, upload.source)],
            weapon=upload.weapon,
            critical=upload.critical,
            sheet=upload.sheet,
            encoding=upload.encoding,
            dry_run=upload.seen is None,
            seen=upload.seen,
        )
        tables = [
            {"text": " ".join(each.reply.lines), "summary": each.summary}
            | {"notes": each.notes, "excerpt": each.excerpt}
            for each in loaded.tables
        ]
        return {
            "text": " ".join(line for each in loaded.tables for line in each.reply.lines),
            "notes": [*loaded.notes, *(note for each in loaded.tables for note in each.notes)],
            "excerpt": loaded.tables[0].excerpt,
            "tables": tables,
            "ignored": loaded.notes,
        }

    return await reply(request, load)


async def sample(request: Request) -> Response:
    sent = await body_of(request, Seen)

    def add(fight: Fight) -> object:
        party, foes = (fight.setup().rosters.read(bestiary.source(name), name) for name in bestiary.BUILT_IN)
        with fight.transaction():
            fight.setup().rosters.add([party], talents=True, seen=sent.seen)
            fight.setup().rosters.add(
                [foes], _SAMPLE_FOES, talents=True, encounter=_SAMPLE_ENCOUNTER, as_mobs=True
            )
        return {"text": "The sample party is here, and an encounter is prepared. Start it.", "written": True}

    return await reply(request, add)
