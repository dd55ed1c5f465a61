"""What a field adds to a click on the GM screen, and to a forecast's round."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Cost, Figure, best_of, call
from benchmarks.pages import GMPage, served
from core.forecast.tally import play_runs
from fightlog import Fight
from projections.forecasts.request import ForecastRequest

_SHEET = "wounds=14 melee=55 bs=45 s=38 t=38 dodge=38 endurance=48 armour=light"
_RUNS, _TURNS, _PASSES = 100, 10, 120
# Two rows of four, joined at both ends and in the middle.
_EIGHT_ZONES = """
zone gate
zone yard next=gate
zone hall next=yard holds=8
zone keep next=hall walled
zone ditch next=gate rough
zone lane next=ditch,yard
zone stair next=lane
zone wall next=stair,keep cover=30
place heroes yard
place Shot* gate
place foes hall
place Orc1-8 yard
place Orc9-16 lane
place Archer* wall
"""


def _cast(heroes: int, foes: int) -> str:
    """One in four has a bow."""
    kinds = {"Hero": heroes - heroes // 4, "Shot": heroes // 4, "Orc": foes - foes // 4, "Archer": foes // 4}
    return "\n".join(
        f"add {name} count={count} side={'heroes' if name in ('Hero', 'Shot') else 'foes'} {_SHEET} "
        + ("weapon=bow" if name in ("Shot", "Archer") else "shield=15")
        for name, count in kinds.items()
    )


def _turns(page: GMPage) -> Cost:
    """An attack, and then a pass, which are taken back."""
    page.wake()
    lines = ("attack Orc1 total=20 pool=0", "next", "undo", "undo") * _TURNS
    return call(lambda: [page.click(line) for line in lines])


def _click(folder: Path, size: str, cast: str, field: str) -> Figure:
    plain, placed = (folder / f"{size}-{each}.fight" for each in ("plain", "placed"))
    for path, zones in ((plain, ""), (placed, field)):
        with Fight.open(path) as fight:
            fight.run(f"{cast}\n{zones}\nstart Hero1 Hero2")
            # Whole rounds go by, so that both timelines show the same steps and not one's laying out.
            fight.run("next\n" * _PASSES)
    with served(plain) as one, served(placed) as other, GMPage(one) as without, GMPage(other) as on_it:
        off, on = best_of(9, partial(_turns, without), partial(_turns, on_it))
    return Figure(f"A click with a field against one without, with {size}", on.seconds / off.seconds, 1.2)


def _a_round(fight: Fight) -> Cost:
    plan = fight.forecasts().forecasting(ForecastRequest()).plan
    began = time.process_time()
    rounds = play_runs(fight.rulebook, plan, range(_RUNS)).plain.rounds
    return Cost((time.process_time() - began) / sum(rounds.elements()))


def _forecast(what: str, cast: str, field: str) -> Figure:
    with Fight.in_memory() as plain, Fight.in_memory() as placed:
        plain.run(cast)
        placed.run(f"{cast}\n{field}")
        off, on = best_of(5, partial(_a_round, plain), partial(_a_round, placed))
    return Figure(
        f"A forecast's round with a field against one without: {what}", on.seconds / off.seconds, 1.5
    )


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield _click(
            Path(folder), "4 zones and 12 combatants", _cast(4, 8), "field ambush\nplace Orc1-2 road"
        )
        yield _click(Path(folder), "8 zones and 40 combatants", _cast(8, 32), _EIGHT_ZONES)
    yield _forecast("4 against 4 in an ambush", _cast(4, 4), "field ambush")
    yield _forecast("4 against 12 at a doorway", _cast(4, 12), "field doorway")
    yield _forecast("8 against 32 in 8 zones", _cast(8, 32), _EIGHT_ZONES)
