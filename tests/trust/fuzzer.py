"""Feeds one parser mangled input, in a process of its own with capped memory and processor time.

python -m tests.trust.fuzzer PARSER ROUNDS
"""

import os
import random
import resource
import sys
import tempfile
from pathlib import Path

from core import critical_tables
from core.notation import read_effects
from core.rulebook import STANDARD
from fightlog import Fight, FightlogError, bestiary
from fightlog.language.grammar import commands, grammar_of
from fightlog.language.guidance.completion import complete
from fightlog.readers.rosters.reader import read_roster
from fightlog.readers.tables.reader import ATTACK, CRITICAL, read_table
from replay.transfer.jsonl import import_lines
from tests.support import BRIDGE, scene, timeline_of
from tests.trust.forging import sealed

MOST_MEMORY = 1_000_000_000
SECONDS_AN_INPUT = 5
_SPLICES = [
    *(bytes([char]) for char in b"\"'=,:;-+?#\\\n\0{}[]0 9"),
    b"9" * 40,
    b"[" * 3000,
    "∑−é".encode(),
    b"null",
    b"\xff",
]
_STAT_BLOCK = b"""Ditch Troll
M WS BS S T I Ag Dex Int WP Fel W
6 30 15 55 45 10 15 15 10 20 5 30
Traits: Armour 2, Weapon+9
"""


def mangled(data, dice):
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(data) + 1)
        end = start + dice.choice([0, 0, 1, 1, 3, 20])
        data = (
            data[:start] + dice.choice([*_SPLICES, b"", b"", data[start:end] * 30, b"1", b"7"]) + data[end:]
        )
    return data


def command(dice):
    with Fight.in_memory() as fight:
        fight.run(f"{BRIDGE}option gritty=on armoury=on")
        examples = [line for each in commands(STANDARD).values() for line in grammar_of(each).examples()]
        while True:
            line = mangled(dice.choice(examples).encode(), dice).decode(errors="surrogateescape")
            yield lambda line=line: (
                complete(line, scene(fight)),
                fight.do(line, dry_run=True).text.encode(),
            )


def notation(dice):
    while True:
        text = mangled(dice.choice(["+5H 2∑ 2∫ (-10)", "+5H stunned:2 injury:20:leg dies:3"]).encode(), dice)
        yield lambda text=text: read_effects(text.decode(errors="replace"))


def roster(dice):
    while True:
        yield lambda: read_roster(mangled(dice.choice([_STAT_BLOCK, bestiary.source("party")]), dice), "it")


def table(dice):
    attacks = b"Roll,at1,at2,at3,at4,at5,at6,at7,at8,at9,at10\n1-75" + b",0" * 10 + b"\n76-175" + b",9AS" * 10
    while True:
        yield lambda: read_table(ATTACK, mangled(attacks, dice), "it", "sword")
        yield lambda: read_table(
            CRITICAL, mangled(critical_tables.source("slash").encode(), dice), "it", "slash"
        )


def jsonl(dice):
    with Fight.in_memory() as fight:
        fight.run(f"{BRIDGE}fix 28 shield\nundo")
        lines = [line.encode() for line in fight.export("jsonl")]
        bodies = timeline_of(fight).store.bodies(0, len(lines) - 1)
    while True:
        place = dice.randrange(len(lines))
        yield lambda place=place: _import([*lines[:place], mangled(lines[place], dice), *lines[place + 1 :]])
        yield lambda place=place: _import(
            sealed([*bodies[:place], mangled(bodies[place], dice), *bodies[place + 1 :]])
        )


def _import(lines):
    with tempfile.TemporaryDirectory() as folder:
        path, os.environ["FIGHTLOG_HOME"] = Path(folder, "it.fight"), folder
        import_lines(STANDARD, lines, "it", str(path))
        with Fight.open(path) as fight:
            fight.status()
            fight.audit()


PARSERS = {parser.__name__: parser for parser in (command, notation, roster, table, jsonl)}

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    refusals = 0
    for _, attempt in zip(range(int(sys.argv[2])), PARSERS[sys.argv[1]](random.Random(1)), strict=False):
        used = int(
            resource.getrusage(resource.RUSAGE_SELF).ru_utime
            + resource.getrusage(resource.RUSAGE_SELF).ru_stime
        )
        resource.setrlimit(
            resource.RLIMIT_CPU, (used + SECONDS_AN_INPUT, resource.getrlimit(resource.RLIMIT_CPU)[1])
        )
        try:
            attempt()
        except FightlogError:
            refusals += 1
    print(refusals)
