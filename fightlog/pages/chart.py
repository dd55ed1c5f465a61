"""Hit points over time, drawn as a separate strip for each combatant, so that lines never overlap."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.statistics import HitPointHistory, told_apart

WIDTH, HEIGHT = 1000, 40
_MOST_LABELS = 12


class Strip(NamedTuple):
    name: str
    hp: int
    max_hp: int
    is_dead: bool
    line: str  # SVG paths
    area: str


class Chart(NamedTuple):
    strips: list[Strip]
    rounds: list[tuple[float, int]]  # where each labelled round begins


def chart(hp_history: HitPointHistory, serials: Iterable[int], figures_at: int | None = None) -> Chart:
    """The figures beside the strips are those at the end, or else at the time given."""
    every = 1 + len(hp_history.rounds) // _MOST_LABELS
    rounds = [(_x(hp_history, time), number) for time, number in hp_history.rounds[::every]]
    names = told_apart({serial: hp_history.names[serial] for serial in serials if serial in hp_history.names})
    return Chart([_strip(hp_history, serial, name, figures_at) for serial, name in names.items()], rounds)


def _x(hp_history: HitPointHistory, time: int) -> float:
    return round(WIDTH * time / max(1, hp_history.length), 1)


def _strip(hp_history: HitPointHistory, serial: int, name: str, figures_at: int | None) -> Strip:
    changes, max_hp = hp_history.changes[serial], hp_history.most[serial]
    died = hp_history.died.get(serial)
    # A critical may kill someone who has hit points left. The line falls, and the figure stays the board's.
    drawn = changes if died is None else [*(each for each in changes if each[0] < died), (died, 0)]
    # Of several changes that round to the same x, only the last is drawn.
    heights = {
        _x(hp_history, time): round(HEIGHT - (HEIGHT - 2) * min(max(hp, 0), max_hp) / max_hp, 1)
        for time, hp in drawn
    }
    (left, top), *rest = heights.items()
    right = WIDTH if serial in hp_history.present else _x(hp_history, hp_history.until[serial] + 1)
    line = f"M{left} {top}" + "".join(f"H{x}V{y}" for x, y in rest) + f"H{right}"
    by_then = [hp for time, hp in changes if figures_at is None or time <= figures_at] or [changes[0][1]]
    is_dead = died is not None and (figures_at is None or died <= figures_at)
    return Strip(name, by_then[-1], max_hp, is_dead, line, f"{line}V{HEIGHT}H{left}Z")
