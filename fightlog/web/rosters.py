"""A pasted or uploaded roster: its preview, and adding from it."""

from events.errors import Refusal
from fightlog import bestiary, pages
from fightlog.fight import Fight
from fightlog.readers.picking import pick
from fightlog.readers.recruits import Roster
from fightlog.readers.roster import read_roster
from fightlog.service import entries, setup
from fightlog.web.requests import RosterUpload


def _read(fight: Fight, upload: RosterUpload) -> Roster:
    if upload.data is None and upload.source not in bestiary.BUILT_IN:
        raise Refusal("Paste a roster, or choose a file.")
    data = bestiary.source(upload.source) if upload.data is None else upload.data
    return read_roster(data, upload.source, fight.scene().weapons())


def preview(fight: Fight, upload: RosterUpload) -> dict[str, str]:
    roster = _read(fight, upload)
    converted = setup.preview(fight.scene().state, roster.recruits)
    pick_none = upload.data is None and upload.source == "bestiary"
    return {
        "html": pages.template("gm_roster.html").render(
            roster=roster, converted=converted, pick_none=pick_none
        )
    }


def add(fight: Fight, upload: RosterUpload) -> dict[str, str]:
    picks = [f"{name}:{count}" for name, count in (upload.counts or {}).items() if count]
    if not picks:
        raise Refusal("Give a number above 0 for at least one of them.")
    recruits = pick([_read(fight, upload)], picks, side=upload.side, hidden=upload.hidden)
    with fight.timeline.store.writing():
        entries.require_seen(fight.timeline.head().number, upload.seen)
        entries.enter_all(fight.timeline, setup.additions(fight.scene().state, recruits))
    return {"text": f"Added {', '.join(recruit.name for recruit in recruits)}."}
