"""How soon a forecast has something to show, what a margin saves, and how `whatif` grows."""

import json
import time
from collections.abc import Iterator
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.fights.campaign import generate_campaign
from benchmarks.measuring import Cost, Figure, best_of, call, cpu
from benchmarks.pages import GMPage, served
from fightlog import Fight

_SETTLING_SECONDS = 1  # for a new server to finish checking its file
_HEROES = (
    "add Hero count=4 side=heroes wounds=14 melee=55 s=38 t=38 dodge=38 endurance=48 shield=15 armour=light"
)
_ORCS = "add Orc side=foes wounds=15 melee=51 s=43 t=43 dodge=29 endurance=52 shield=10 armour=light"


def _first_estimate(path: Path) -> Cost:
    """From a page's request to the first figures in its stream, on a server that has no workers yet."""
    with served(path) as port, GMPage(port):
        time.sleep(_SETTLING_SECONDS)
        connection, began = HTTPConnection("127.0.0.1", port), time.perf_counter()
        connection.request("POST", "/api/progress/forecast", "{}", {"Content-Type": "application/json"})
        for line in connection.getresponse():
            if line.startswith(b"data: {") and "so_far" in json.loads(line.removeprefix(b"data: ")):
                cost = Cost(time.perf_counter() - began)
                connection.close()
                return cost
    raise RuntimeError("The forecast gave no estimate before its answer.")


def _margins(folder: str) -> Iterator[Figure]:
    with Fight.open(path := Path(folder, "even.fight")) as even, Fight.in_memory() as easy:
        even.run(f"{_HEROES}\n{_ORCS} count=4")
        easy.run(f"{_HEROES}\n{_ORCS} count=2")
        first, whole = best_of(5, partial(_first_estimate, path), partial(call, even.forecast))
        work = "A page's first estimate, from a new server, against 1,000 runs"
        yield Figure(work, first.seconds / whole.seconds, 0.1)
        for name, fight, most in (("a one-sided", easy, 0.25), ("a close", even, None)):
            by_margin = partial(fight.forecast, margin=3)
            stopped, whole = best_of(5, partial(cpu, by_margin), partial(cpu, fight.forecast))
            found = by_margin()
            work = (
                f"±3 points for {name} fight ({found.party_wins:.1%}, {found.runs} runs), against 1,000 runs"
            )
            yield Figure(work, stopped.seconds / whole.seconds, most)


def _whatif(folder: str) -> Figure:
    generate_campaign(long := Path(folder, "campaign.fight"), 2_500, retiring=True)
    with Fight.open(long) as campaign:
        for count in (2, 20):
            campaign.copies().fork(Path(folder, f"first-{count}.fight"), at=campaign.fights()[count - 1].last)
    with (
        Fight.open(Path(folder, "first-2.fight")) as two,
        Fight.open(Path(folder, "first-20.fight")) as twenty,
    ):
        few, many = best_of(
            3, *(partial(cpu, partial(each.whatif, "option armour=db")) for each in (two, twenty))
        )
    return Figure("`whatif` on a campaign of 20 fights, against its first 2", many.seconds / few.seconds, 12)


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield from _margins(folder)
        yield _whatif(folder)
