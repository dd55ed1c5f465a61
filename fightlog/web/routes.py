"""Every route of the server. The OpenAPI description is made from the same table."""

from functools import cache
from typing import Any

from starlette.requests import Request

from fightlog.seats.seat import Seat
from fightlog.web import pages
from fightlog.web.api import (
    audit,
    disputes,
    downloads,
    files,
    playing,
    programs,
    progress,
    seats,
    setup,
    tables,
)
from fightlog.web.routing import description
from fightlog.web.routing.route import Route


@cache
def openapi() -> dict[str, Any]:
    return description.description(PROMISED, FOR_THE_PAGES)


async def _schema(request: Request) -> dict[str, Any]:
    return openapi()


# By docs/interface.md. They may be added to, but never changed.
PROMISED = (
    Route("GET /api/status", "The board", programs.status, programs.seat_status),
    Route("GET /api/log", "The entries in force", programs.log, programs.seat_log, "long"),
    Route("GET /api/events", "Each entry as it is written", programs.follow, programs.follow),
    Route("POST /api/do", "Carry out a line", programs.do, programs.seat_do, "write"),
    Route("GET /api/actions/{name:path}", "What someone may do now", programs.actions, programs.seat_actions),
    Route("GET /api/why/{question:path}", "Where it came from", programs.why, programs.seat_why, "long"),
    Route("GET /api/replay", "A whole fight", programs.replay, programs.replay),
    Route("GET /api/replay/{round}", "One round", programs.replay, programs.replay),
    Route("GET /api/fights", "The fights in the file", programs.fights, work="long"),
    Route("GET /api/forecast", "The party's chances", programs.forecast),
    Route("GET /api/review", "A fight's chances, round by round", programs.review, programs.review),
    Route("GET /api/whatif", "What a change would have done to each fight", programs.whatif),
    Route("POST /api/seats", "Give a seat", programs.give_seat, work="write"),
    Route("DELETE /api/seats/{name:path}", "Revoke a seat", programs.revoke_seat, work="write"),
    Route("GET /api/waiting", "What waits for an answer", programs.waiting),
    Route("POST /api/waiting", "Allow or dismiss it", programs.settle, work="write"),
    Route("GET /api/schema", "This description", _schema, _schema),
)
# These may change in any release.
FOR_THE_PAGES = (
    Route("GET /api/view", "All that the GM screen shows", playing.view),
    Route("GET /api/view/events", "Each change of the file", playing.changes),
    Route("POST /api/submit", "Carry out lines or forms, which may ask", playing.submit, work="write"),
    Route("POST /api/answer", "Answer a question", playing.answer, work="write"),
    Route("POST /api/waiting/go-on", "Go on with what waits", playing.go_on, work="write"),
    Route("GET /api/said/{id}", "What a line that waited has come to", playing.so_far, work="long"),
    Route("GET /api/verbs", "The verbs that have a form", playing.verbs, Seat.verbs),
    Route("GET /api/form/{verb}", "A verb's form", playing.form, Seat.form),
    Route("POST /api/line", "The line that a form stands for", playing.explained_line, seats.as_line),
    Route("GET /api/abilities/{name:path}", "What someone knows, and may use", playing.abilities),
    Route("POST /api/complete", "What could follow in a line", playing.complete, Seat.complete),
    Route("POST /api/odds", "An attack's odds", playing.odds, seats.odds),
    Route("GET /api/entry/{number}", "An entry laid open", disputes.entry),
    Route("GET /api/entry/{number}/line", "The group's line that it is part of", disputes.whole_line),
    Route("GET /api/passages", "The players' numbers for the last entries", disputes.passages, work="long"),
    Route("GET /api/entry/{number}/parried", "How its defender could have parried", disputes.parried),
    Route("GET /api/hearing/{number}", "What a challenge would change", disputes.hearing, work="long"),
    Route("GET /api/disputes", "The corrections and their conflicts", disputes.in_force, work="long"),
    Route("GET /api/playback", "A fight, frame by frame", disputes.playback, seats.playback, "long"),
    Route("GET /api/undone", "The entries that are no longer in force", audit.undone, work="long"),
    Route("GET /api/progress/audit", "The audit, with progress", audit.whole),
    Route("POST /api/progress/forecast", "A forecast, with progress", progress.forecast),
    Route("POST /api/progress/whatif", "What a change would have done, with progress", progress.whatif),
    Route("GET /api/progress/review", "A review's chart, with progress", progress.review, progress.review),
    Route("GET /api/fight-names", "The fights that can be exported", downloads.fight_names),
    Route("GET /api/progress/export/{format}", "An export, with progress", progress.export),
    Route("GET /api/equipment", "The options, weapons, presets and tables", setup.equipment),
    Route("POST /api/roster/preview", "How a roster is read", setup.preview_roster),
    Route("POST /api/roster", "Add from a roster", setup.add_from_roster, work="write"),
    Route("POST /api/library", "Save to the library", setup.save_to_library),
    Route("POST /api/library/encounter", "Prepare a saved one", setup.prepare_from_library, work="write"),
    Route("GET /api/table", "A loaded table in full", tables.in_full),
    Route("POST /api/table", "Preview or load tables", tables.load, work="write"),
    Route("POST /api/sample", "Add the sample party and encounter", setup.sample, work="write"),
    Route("POST /api/open", "Choose the fight to serve", files.choose),
    Route("GET /api/notices", "What is wrong with the file", files.notices),
    Route("POST /api/notices", "Act on a notice", files.act_on_notice, work="write"),
    Route("POST /api/seating/approval", "Whether seats wait for the GM", seats.approval, work="write"),
    Route("POST /api/seating/code", "A link's QR code", seats.code),
    Route("GET /api/players/events", "The players' view", seats.table, seats.table, is_public=True),
    Route("GET /api/seat/events", "All that a seat's phone shows", None, seats.stream, is_public=True),
    Route("GET /api/seat/sheet", "The character's sheet", None, Seat.sheet),
    Route("GET /api/seat/audit", "The players' own audit", None, audit.for_a_seat, "long"),
    Route("POST /api/seat/receipts", "Which of these hashes are not in the log", None, audit.receipts),
    Route("POST /api/seat/defend", "Choose a defence", None, Seat.defend, "write"),
    Route("POST /api/seat/check", "Roll a check that was forced", None, Seat.roll_check, "write"),
    Route("POST /api/seat/forgo", "Do not resist", None, Seat.forgo_resisting, "write"),
)
ROUTES = (
    *PROMISED,
    *FOR_THE_PAGES,
    Route("GET /", "The GM screen", pages.gm_screen),
    Route("GET /replay", "The replay", pages.replay),
    Route("GET /rules", "The summary sheet", pages.rules),
    Route("GET /players", "The players' page", pages.players, pages.players, is_public=True),
    Route("GET /export/{format}", "A download", downloads.download),
)
