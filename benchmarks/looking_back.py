"""Reading one part of a long campaign, against the same in a short one."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.measuring import PROGRAM, Cost, Figure, best_of, call, process
from events.combat.attacks import Attack
from fightlog import Fight

_ROUNDS = 9


def _in_the_middle(path: Path) -> tuple[int, int]:
    """A fight halfway through the file, and an attack in it."""
    with Fight.open(path) as fight:
        timeline, at = fight._timeline, fight.head().number
        starts = timeline.index(at).fights()
        start = starts[(len(starts) - 1) // 2]
        _, steps = timeline.index(at).state_before(start.place + 20)
        return start.fight, next(step.number for step in steps if isinstance(step.command, Attack))


def one_part(short: Path, long: Path, sizes: str) -> Iterator[Figure]:
    works: dict[str, Callable[[int, int], tuple[object, ...]]] = {
        "why N": lambda fight, entry: ("why", entry),
        "replay": lambda fight, entry: ("replay", "--fight", fight, "--round", 2),
        "log --fight": lambda fight, entry: ("log", "--fight", fight),
        "export --fight": lambda fight, entry: ("export", "--format", "html", "--fight", fight),
    }
    middles = {path: _in_the_middle(path) for path in (short, long)}
    for name, work in works.items():
        lines = [(path, work(*middle)) for path, middle in middles.items()]
        few, many = best_of(
            _ROUNDS, *(partial(process, PROGRAM, verb, path, *rest) for path, (verb, *rest) in lines)
        )
        yield Figure(f"`{name}`, on {sizes}", many.seconds / few.seconds, 1.5)


def report(thousand: Path, ten_thousand: Path) -> Iterator[Figure]:
    few, many = best_of(
        3,
        *(partial(process, PROGRAM, "export", path, "--format", "html") for path in (thousand, ten_thousand)),
    )
    yield Figure("The HTML report, on 10,000 entries against 1,000", many.seconds / few.seconds, 12)


def _exported(path: Path, *more: str) -> Cost:
    """With the page's size in place of the memory."""
    page = path.with_suffix(".html")
    seconds, _ = process(PROGRAM, "export", path, "-o", page, "--force", *more)
    return Cost(seconds, page.stat().st_size)


def growth(uncured: tuple[Path, Path], crowds: tuple[Path, Path]) -> Iterator[Figure]:
    for whose, more in (("GM's", ()), ("players'", ("--players",))):
        few, many = best_of(3, *(partial(_exported, path, *more) for path in uncured))
        what = f"The {whose} report with nobody ever cured, on 20,000 entries against 2,000"
        yield Figure(what, many.seconds / few.seconds, 12)
        yield Figure("Its size", many.memory / few.memory, 12)
        few, many = best_of(3, *(partial(_exported, path, *more) for path in crowds))
        what = f"The {whose} report of 10,000 entries, with 300 combatants against 30"
        yield Figure(what, many.seconds / few.seconds, 2)


def ledger(path: Path) -> Iterator[Figure]:
    """The seat's phone has joined, so the server has read the file once."""
    with Fight.open(path) as fight:
        seat = fight.seating().seat(fight.seating().give("Hero1")[1])
        seat.log()
        gms, theirs = best_of(
            3, *(partial(call, partial(each, "Hero1.hp")) for each in (fight.why, seat.explain))
        )
    yield Figure(
        "A seat's `why Hero1.hp` on 20,000 entries, against the GM's", theirs.seconds / gms.seconds, 1
    )
