"""How fast a forecast plays, how it scales, and what it costs the GM's clicks."""

import socket
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import PROGRAM, Cost, Figure, best_of, call, cpu, process
from benchmarks.pages import GMPage, served
from core.engine.decision import Decision
from core.engine.dice import spelled_out
from fightlog import Fight
from fightlog.language.writer import write
from projections.forecasts.request import MOST_RUNS, ForecastRequest

_FOUR_AGAINST_FOUR = (
    "add Hero count=4 side=heroes wounds=14 melee=55 s=38 t=38 dodge=38 endurance=48 shield=15 armour=light",
    "add Orc count=4 side=foes wounds=15 melee=51 s=43 t=43 dodge=29 endurance=52 shield=10 armour=light",
)
_FIGHTS = 40
_SETTLING_SECONDS = 1.5  # for the server's worker to start, or to stop


def _ready(fight: Fight) -> Fight:
    fight.run("\n".join(_FOUR_AGAINST_FOUR))
    return fight


def _as_lines(fight: Fight, tactics: str) -> list[list[str]]:
    """The very fights that the forecast plays, so that the loop has just as much to decide."""
    plan, fights = fight.forecasts().forecasting(ForecastRequest(tactics=tactics)).plan, list[list[str]]()

    def record(decision: Decision) -> None:
        fights[-1].append(write(spelled_out(decision.command, decision.dice.used)))

    for number in range(_FIGHTS):
        fights.append(list(_FOUR_AGAINST_FOUR))
        plan.run(fight.rulebook, plan.situation, number, record).play()
    return fights


def _loop(fights: list[list[str]]) -> None:
    for lines in fights:
        with Fight.in_memory() as fight:
            for line in lines:
                fight.do(line)


def _one_core() -> Iterator[Figure]:
    fight = _ready(Fight.in_memory())
    for tactics in ("careful", "simple"):
        fights = _as_lines(fight, tactics)
        looping, playing = partial(_loop, fights), partial(fight.forecast, runs=_FIGHTS, tactics=tactics)
        loop, forecast = best_of(9, partial(cpu, looping), partial(cpu, playing))
        rates = f"{_FIGHTS / forecast.seconds:.0f} a CPU-second against {_FIGHTS / loop.seconds:.0f}"
        length = f"{sum(map(len, fights)) // _FIGHTS} commands each"
        work = f"Speed of a {tactics} forecast against a loop over `Fight.do` ({rates}; {length})"
        yield Figure(work, loop.seconds / forecast.seconds, at_least=10)


def _forecast(path: Path, runs: int, cores: int) -> Cost:
    return process(PROGRAM, "forecast", path, "--runs", runs, "--cores", cores)


def _scaling(path: Path) -> Iterator[Figure]:
    few, few_shared, many, many_shared = best_of(
        3, *(partial(_forecast, path, runs, cores) for runs in (1000, 10_000) for cores in (1, 2))
    )
    work = "Speed of `forecast` on two cores against one"
    yield Figure(f"{work}, with 10,000 runs", many.seconds / many_shared.seconds, at_least=1.7)
    yield Figure(f"{work}, with the usual 1,000", few.seconds / few_shared.seconds)
    yield Figure("Memory for 10,000 runs against 1,000", many_shared.memory / few_shared.memory, 1.2)


def _clicks(page: GMPage, *, forecasting: bool) -> Cost:
    with socket.create_connection(("127.0.0.1", page.port)) as waiting:
        if forecasting:
            request = f"GET /api/forecast?runs={MOST_RUNS} HTTP/1.1\r\nHost: 127.0.0.1:{page.port}\r\n\r\n"
            waiting.sendall(request.encode())
        time.sleep(_SETTLING_SECONDS)
        page.wake()
        return call(lambda: [page.click(line) for line in ("damage Hero1 1", "heal Hero1 1") * 30])


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        _ready(Fight.open(path := Path(folder, "forecast.fight"))).close()
        yield from _figures(path)


def _figures(path: Path) -> Iterator[Figure]:
    yield from _one_core()
    yield from _scaling(path)
    with served(path) as port, GMPage(port) as page:
        idle, busy = best_of(9, *(partial(_clicks, page, forecasting=each) for each in (False, True)))
    yield Figure("A click while the server forecasts, against none", busy.seconds / idle.seconds, 1.2)
