"""Everything that a seat can ask for. `ASKS` has each public method of a seat that changes nothing."""

import msgspec
from msgspec.structs import replace

from fightlog import Refusal
from fightlog.language.forms.model import Filled
from fightlog.seats.rights import SEATS_VERBS
from tests.secrecy.laws.results import SECRET_LABEL

_BEGUN = (
    "",
    "attack ",
    "wield ",
    "offhand ",
    "check ",
    "use ",
    "mark {foe} ",
    "unmark {foe} ",
    "why ",
    "help ",
    "attack {foe} with=",
    "delay after=",
)


def or_refusal(ask, *arguments, **keys):
    try:
        return msgspec.json.encode(ask(*arguments, **keys)).decode()
    except Refusal as refusal:
        return f"{refusal.code}: {refusal}"


def _each(ask, *questions):
    return [or_refusal(ask, each) for each in questions]


# Each is given the seat, its character's name, someone else's, and a line.
ASKS = {
    "status": lambda seat, *_: seat.status(),
    "seen": lambda seat, *_: seat.seen(),
    "log": lambda seat, *_: seat.log(),
    "sheet": lambda seat, *_: seat.sheet(),
    "audit": lambda seat, *_: seat.audit(),
    "check_receipts": lambda seat, *_: seat.check_receipts(["0" * 64]).missing,
    "verbs": lambda seat, *_: _each(seat.verbs, "", "b"),
    "playback": lambda seat, *_: seat.playback(),
    "actions": lambda seat, name, foe, line: _each(seat.actions, name, foe),
    "explain": lambda seat, name, foe, line: _each(seat.explain, "", "2", "999", f"{name}.hp", foe),
    "odds": lambda seat, name, foe, line: _each(seat.odds, line),
    "form": lambda seat, *_: _each(seat.form, *SEATS_VERBS, "option", "bring", "edit"),
    "line": lambda seat, name, foe, line: seat.line(Filled("attack", {"target": foe})),
    "complete": lambda seat, name, foe, line: _each(
        seat.complete, line, line[:-2], *(each.format(foe=f'"{foe}"') for each in _BEGUN)
    ),
    "do": lambda seat, *_: _each(
        seat.do, "help", "help wield", "help b", "help presets", "encounters", "fights"
    ),
}
ACTS = {"do", "defend", "roll_check", "forgo_resisting", "withdraw"}


def phone(fight, seat):
    """A receipt is a hash of the log, and a check's id of the token, so they are left out."""
    table, own = fight.seating().phones()
    table = replace(table, receipts=[each.round for each in table.receipts])
    checks = [replace(each, id="") for each in own[seat.id].checks]
    mine = replace(own[seat.id], checks=checks)
    return {"phone": msgspec.json.encode([table, mine]).decode().replace("},", "},\n")}


def all_that_it_can_ask(fight, seat, name, foe, line):
    answers = {key: or_refusal(ask, seat, name, foe, line) for key, ask in ASKS.items()}
    for which in (None, SECRET_LABEL, SECRET_LABEL[:-1]):  # its routes for these go straight to the fight
        answers[f"replay of {which}"] = or_refusal(fight.replay, fight=which, players=True)
    return phone(fight, seat) | {key: text.replace("},", "},\n") for key, text in answers.items()}
