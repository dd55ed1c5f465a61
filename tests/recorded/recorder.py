"""Records seeded random fights, with both modules and corrections, for the tests to play again.

    python -m tests.recorded.recorder

A recording belongs to one version of the rules. It is made again only after that version has been raised.
"""

import json
import lzma
import sys
from pathlib import Path

import msgspec

from core.rulebook import RULES_VERSION
from events.entry import FORMAT_VERSION, Header
from events.storage.store import Store
from fightlog import Fight, Refusal
from tests.simulation.gm import RandomGM

RECORDING = Path(__file__).with_name("fights.json.xz")
FIGHTS, ENTRIES_A_FIGHT = 64, 150


def new_fight():
    """With a fixed secret, since a correction may take `option seed=` away."""
    return Fight(Store.in_memory(msgspec.json.encode(Header(FORMAT_VERSION, "", "recorded"))))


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


def recording():
    return json.loads(lzma.decompress(RECORDING.read_bytes()))


if __name__ == "__main__":
    if RECORDING.exists() and recording()["rules"] == RULES_VERSION:
        sys.exit(f"Rules version {RULES_VERSION} is recorded already. Raise RULES_VERSION first.")
    fights = {"rules": RULES_VERSION, "fights": [_record(seed) for seed in range(FIGHTS)]}
    RECORDING.write_bytes(lzma.compress(json.dumps(fights, separators=(",", ":")).encode()))
