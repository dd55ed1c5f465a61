"""Records seeded random fights, with both modules and corrections, for the tests to play again.

    python -m tests.recorded.recorder

The fights, criticals and presets belong to one RULES_VERSION, and the fights' states to one FOLD_VERSION.
Nothing is recorded again while a change is unaccounted for by its version.
"""

import json
import lzma
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from core import critical_tables, presets
from core.engine.state import Combatant, State
from core.rulebook import FOLD_VERSION, RULES_VERSION, STANDARD
from events.facts import same_facts
from fightlog import Refusal
from replay.timeline.log import codec_for
from tests.simulation.gm import RandomGM
from tests.simulation.lines import REFERENCES
from tests.support import new_fight, submit, timeline_of

RECORDING = Path(__file__).with_name("fights.json.xz")
FOLDS = Path(__file__).with_name("folds.json")
TABLES = Path(__file__).with_name("tables.json")
CANCELLED = "?"  # before a line whose question, if it has one, is not answered
FIGHTS, ENTRIES_A_FIGHT = 64, 150


def random_lines(seed, fight):
    gm = RandomGM(seed, modules=bool(seed % 3), fair=(is_fair := seed % 4 == 3), field=seed % 5 > 2)
    yield from gm.opening.splitlines()
    while fight.status().entry < ENTRIES_A_FIGHT:
        chance = gm.random.random()
        if chance < 0.03:
            yield from gm.row(fight, REFERENCES)
        elif is_fair and chance > 0.95:
            yield from gm.row(fight, f"1 {CANCELLED}attack {{name}} mod=150 pool=0 force")
        else:
            yield gm.line(fight, history=0.12)


def accepts(fight, line):
    try:
        if line.startswith(CANCELLED):
            return bool(submit(fight, line.removeprefix(CANCELLED), request=""))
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


def first_difference(recorded):
    """What today's rules make of a recorded fight, and what was recorded, where those first differ."""
    fight = new_fight()
    for line, accepted in recorded["lines"]:
        if accepts(fight, line) != accepted:
            return f"{'refused' if accepted else 'accepted'}: {line}", line
    for then in map(decoded, recorded["entries"]):
        now = replace(timeline_of(fight).log.entry(then.number), time=then.time, format=then.format)
        if not same_facts(now, then):
            return now, then
    return None, None


def tables_digest():
    """Of all our own criticals, presets and abilities, since the fights reach only some."""
    rows = [row for name in critical_tables.BUILT_IN for row in critical_tables.built_in(name).rows]
    facts = [replace(row, effects=replace(row.effects, text="")) for row in rows]
    keys = [
        {name: replace(preset.keys, remind=None) for name, preset in presets.built_in(automatic=each).items()}
        for each in (True, False)
    ]
    return sha256(msgspec.json.encode([facts, keys, dict(presets.abilities())])).hexdigest()


def read_digest(path):
    return json.loads(path.read_text("utf-8"))


def write_digest(path, version, digest):
    path.write_text(json.dumps({"version": version, "digest": digest}) + "\n", "utf-8")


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
        timeline = timeline_of(new_fight())
        for entry in each["entries"]:
            digest.update(msgspec.json.encode(timeline.append(timeline.head(), decoded(entry)).state))
    return digest.hexdigest()


if __name__ == "__main__":
    folds, tables = read_digest(FOLDS), read_digest(TABLES)
    if tables["version"] == RULES_VERSION and tables["digest"] != tables_digest():
        sys.exit("A built-in critical, preset or ability now has other effects. Raise RULES_VERSION first.")
    if recording()["rules"] == RULES_VERSION and any(
        first_difference(each)[0] for each in recording()["fights"]
    ):
        sys.exit("A recorded fight is now decided differently. Raise RULES_VERSION first.")
    if folds["version"] == FOLD_VERSION and folds["digest"] != fold_digest(recording()):
        sys.exit("A recorded fight now folds differently. Raise FOLD_VERSION first.")
    fights = {"rules": RULES_VERSION, "fights": [_record(seed) for seed in range(FIGHTS)]}
    RECORDING.write_bytes(lzma.compress(json.dumps(fights, separators=(",", ":")).encode()))
    recording.cache_clear()
    write_digest(FOLDS, FOLD_VERSION, fold_digest(recording()))
    write_digest(TABLES, RULES_VERSION, tables_digest())
