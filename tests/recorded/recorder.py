"""Records seeded random fights, with both modules and corrections, for the tests to play again.

    python -m tests.recorded.recorder

The fights belong to one RULES_VERSION, and the digest of their states to one FOLD_VERSION. Each is
recorded again only after its version has been raised.
"""

import json
import lzma
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec

from core.engine.state import Combatant, State
from core.rulebook import FOLD_VERSION, RULES_VERSION, STANDARD
from events.entry import FORMAT_VERSION, Header
from events.storage.store import Store
from fightlog import Fight, Refusal
from replay.timeline.log import codec_for
from tests.simulation.gm import RandomGM

RECORDING = Path(__file__).with_name("fights.json.xz")
FOLDS = Path(__file__).with_name("folds.json")
FIGHTS, ENTRIES_A_FIGHT = 64, 150


def new_fight(kind=Fight):
    """With a fixed secret, since a correction may take `option seed=` away."""
    return kind(Store.in_memory(msgspec.json.encode(Header(FORMAT_VERSION, "", "recorded"))))


def _reference_correction(gm, fight):
    """Corrections that later names and injury numbers must follow, which random ones seldom are."""
    status = fight.status()
    entry = gm.random.randint(2, max(2, status.entry))
    name = gm.random.choice([who.name for who in status.combatants] or ["nobody"])
    return gm.random.choice(
        [
            f"fix {gm.random.randint(2, 5)} name=R{status.entry}x",
            f"insert {entry} injure {name} 15 at=hand",
            f"{name}: check dodge exempt=1 invoke=2",
        ]
    )


def random_lines(seed, fight):
    gm = RandomGM(seed, modules=bool(seed % 3))
    yield from gm.opening.splitlines()
    while fight.status().entry < ENTRIES_A_FIGHT:
        chance = gm.random.random()
        if chance < 0.03:
            yield _reference_correction(gm, fight)
        else:
            yield gm.history_line(fight) if chance < 0.15 else gm.line(fight)


def accepts(fight, line):
    try:
        return fight.do(line).written
    except Refusal:
        return False


def _record(seed):
    fight = new_fight()
    lines = [(line, accepts(fight, line)) for line in random_lines(seed, fight)]
    entries = [json.loads(line)["entry"] | {"time": ""} for line in list(fight.export("jsonl"))[1:]]
    return {"lines": lines, "entries": entries}


@cache
def recording():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))


def decoded(entry):
    return codec_for(STANDARD).decode(entry["number"], json.dumps(entry).encode())


def _fields(struct):
    return [
        (field.name, field.default)
        for field in msgspec.structs.fields(struct)
        if field.default is not msgspec.NODEFAULT
    ]


def fold_digest(recorded):
    """Of the state after each recorded entry, and the defaults that a snapshot leaves out."""
    digest = sha256(repr([_fields(State), _fields(Combatant)]).encode())
    for each in recorded["fights"]:
        timeline = new_fight()._timeline
        for entry in each["entries"]:
            digest.update(msgspec.json.encode(timeline.append(timeline.head(), decoded(entry)).state))
    return digest.hexdigest()


if __name__ == "__main__":
    if recording()["rules"] != RULES_VERSION:
        fights = {"rules": RULES_VERSION, "fights": [_record(seed) for seed in range(FIGHTS)]}
        RECORDING.write_bytes(lzma.compress(json.dumps(fights, separators=(",", ":")).encode()))
        recording.cache_clear()
    elif json.loads(FOLDS.read_text("utf-8"))["version"] == FOLD_VERSION:
        sys.exit("Both versions are recorded already. Raise RULES_VERSION or FOLD_VERSION first.")
    FOLDS.write_text(
        json.dumps({"version": FOLD_VERSION, "digest": fold_digest(recording())}) + "\n", "utf-8"
    )
