"""The same work on a small fight and a large one."""

import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.fights.fixed import generate
from benchmarks.measuring import PROGRAM, Cost, Figure, best_of, call, process
from events.combat.attacks import Attack
from fightlog import Fight
from fightlog.fight_file import FightFile

_ROUNDS = 9


def _last(path: Path) -> int:
    with Fight.open(path) as fight:
        return fight.status().entry


def _attack_50_back(path: Path) -> int:
    with Fight.open(path) as fight:
        last = fight.status().entry
        steps = fight._timeline.in_force(last, including=last - 60).steps()
        attacks = [step.number for step in steps if isinstance(step.command, Attack)]
    return min(attacks, key=lambda number: abs(last - 50 - number))


def _on_a_copy(path: Path, line: str) -> Cost:
    copy = shutil.copy(path, path.with_name("copy.fight"))
    FightFile(copy).recovery().forget()  # or it would have to tell of the last copy's entries
    with Fight.open(copy) as fight:
        fight.run("note flushed\nundo")  # so that writing the copy out is not what is timed
    return process(PROGRAM, "do", copy, line)


def commands(small: Path, large: Path) -> Iterator[Figure]:
    works: dict[str, Callable[[Path], Cost]] = {
        "`status`": lambda path: process(PROGRAM, "status", path),
        "`status --at`": lambda path: process(PROGRAM, "status", path, "--at", _last(path) // 2 + 7),
        "A command": lambda path: _on_a_copy(path, "Hero1: attack Foe1 force"),
        "`undo`": lambda path: _on_a_copy(path, "undo"),
    }
    for name, work in works.items():
        few, many = best_of(_ROUNDS, partial(work, small), partial(work, large))
        yield Figure(f"{name} on 100,000 entries against 100: time", many.seconds / few.seconds, 1.5)
        yield Figure(f"{name} on 100,000 entries against 100: memory", many.memory / few.memory, 1.5)


def start_up(small: Path) -> Iterator[Figure]:
    bare, board, as_json = best_of(
        3 * _ROUNDS,
        partial(process, sys.executable, "-c", "pass"),
        partial(process, PROGRAM, "status", small),
        partial(process, PROGRAM, "status", small, "--json"),
    )
    yield Figure("`status` on a small fight against `python -c pass`", board.seconds / bare.seconds, 14)
    yield Figure("`status --json` against `python -c pass`", as_json.seconds / bare.seconds, 14)


def _in_process(path: Path, *lines: str) -> Cost:
    """Without Python's start-up or the disk's, which would hide any difference."""
    with Fight.open(path) as fight, fight._timeline.store.writing(keep=False):
        return call(lambda: [fight.do(line) for line in lines])


def correction(small: Path, large: Path) -> Iterator[Figure]:
    few, many = best_of(
        _ROUNDS,
        *(partial(_in_process, path, f"fix {_attack_50_back(path)} mod=+20") for path in (small, large)),
    )
    yield Figure(
        "A correction 50 entries back, on 100,000 entries against 100", many.seconds / few.seconds, 1.5
    )


def crowds(small: Path) -> Iterator[Figure]:
    generate(crowd := small.with_name("crowd.fight"), 100, combatants=200)
    line = "Hero1: attack Foe1 force"
    few, many = best_of(_ROUNDS, partial(_on_a_copy, small, line), partial(_on_a_copy, crowd, line))
    yield Figure("A command with 200 combatants against 8, as a process", many.seconds / few.seconds, 3)
    few, many = best_of(
        _ROUNDS, *(partial(_in_process, path, *[line, "heal Foe1 999"] * 5) for path in (small, crowd))
    )
    yield Figure("The same in a running program", many.seconds / few.seconds, 3)


def mob(small: Path) -> Iterator[Figure]:
    with Fight.open(path := small.with_name("mob.fight")) as fight:
        fight.run("option seed=1\nadd Hero count=4 side=heroes hp=900 db=10")
        fight.run("add Goblin count=12 side=goblins hp=40 ob=60\nstart goblins heroes")
    one, twelve = best_of(
        3 * _ROUNDS, *(partial(_on_a_copy, path, line) for line in ("attack Hero1", "goblins: attack heroes"))
    )
    yield Figure("The turn of a mob of 12 against one attack, as a process", twelve.seconds / one.seconds, 2)


def _bulk(work: str, path: Path) -> Cost:
    (new := path.with_name("new.fight")).unlink(missing_ok=True)
    FightFile(new).recovery().forget()
    if work == "run":
        return process(PROGRAM, "run", new, path.with_suffix(".txt"))
    if work == "import":
        return process(PROGRAM, "import", new, path.with_suffix(".jsonl"))
    verb, *options = work.split()
    return process(PROGRAM, verb, path, *options)


def bulk(tenth: Path, large: Path) -> Iterator[Figure]:
    for path in (tenth, large):
        process(PROGRAM, "export", path, "-o", path.with_suffix(".jsonl"))
    exports = [f"export --format {format}" for format in ("jsonl", "csv", "script", "markdown", "html")]
    for work in ("run", "audit", "import", *exports):
        few, many = best_of(2, partial(_bulk, work, tenth), partial(_bulk, work, large))
        yield Figure(f"`{work}` on 100,000 entries against 10,000: time", many.seconds / few.seconds, 12)
        if work in exports[:2]:
            yield Figure(f"`{work}` on 100,000 entries against 10,000: memory", many.memory / few.memory, 1.2)
