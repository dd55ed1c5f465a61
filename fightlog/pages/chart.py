"""Hit points over time, drawn as a strip for each combatant, so that thirty read as well as three."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.statistics import Course

WIDTH, HEIGHT = 1000, 40
_MOST_LABELS = 12


class Strip(NamedTuple):
    name: str
    hp: int
    most: int
    line: str  # SVG paths
    area: str


class Chart(NamedTuple):
    strips: list[Strip]
    rounds: list[tuple[float, int]]  # where each labelled round begins


def chart(course: Course, names: Iterable[str]) -> Chart:
    every = 1 + len(course.rounds) // _MOST_LABELS
    rounds = [(_x(course, time), number) for time, number in course.rounds[::every]]
    return Chart([_strip(course, name) for name in names if name in course.changes], rounds)


def _x(course: Course, time: int) -> float:
    return round(WIDTH * time / max(1, course.length), 1)


def _strip(course: Course, name: str) -> Strip:
    changes, most = course.changes[name], course.most[name]
    # Changes that share a place on the page are drawn as the last of them.
    heights = {
        _x(course, time): round(HEIGHT - (HEIGHT - 2) * min(max(hp, 0), most) / most, 1)
        for time, hp in changes
    }
    (left, top), *rest = heights.items()
    line = f"M{left} {top}" + "".join(f"H{x}V{y}" for x, y in rest) + f"H{WIDTH}"
    return Strip(name, changes[-1][1], most, line, f"{line}V{HEIGHT}H{left}Z")
