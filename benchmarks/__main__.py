"""Prints the figures of docs/performance.md. To run only some groups: `python -m benchmarks replay`."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from benchmarks import forecasting, looking_back, replaying, safety, scaling, serving
from benchmarks.costs import earlier, field, margins
from benchmarks.fights.campaign import generate_campaign
from benchmarks.fights.fixed import generate
from benchmarks.measuring import Figure


@cache
def _fixed(entries: int) -> Path:
    """The same eight combatants throughout."""
    path = Path(folder, f"{entries}.fight")
    path.with_suffix(".txt").write_text(generate(path, entries), encoding="utf-8")
    return path


@cache
def _campaign(entries: int, *, retiring: bool) -> Path:
    generate_campaign(
        path := Path(folder, f"campaign-{entries}-{retiring}.fight"), entries, retiring=retiring
    )
    return path


def _of_the_report() -> Iterator[Figure]:
    def made(entries: int, combatants: int, *, cures: bool) -> Path:
        generate(
            path := Path(folder, f"report-{entries}-{combatants}.fight"), entries, combatants, cures=cures
        )
        return path

    uncured = made(2_000, 8, cures=False), made(20_000, 8, cures=False)
    yield from looking_back.growth(uncured, (made(10_000, 30, cures=True), made(10_000, 300, cures=True)))
    yield from looking_back.ledger(uncured[1])


def _of_a_campaign(*, retiring: bool) -> Iterator[Figure]:
    """Without retiring, the limit on combatants is reached long before 100,000 entries."""
    short, thousand, usual = (_campaign(entries, retiring=retiring) for entries in (300, 1_000, 10_000))
    long, sizes = (
        (_campaign(100_000, retiring=True), "100,000 entries") if retiring else (usual, "10,000 entries")
    )
    figures = (
        looking_back.report(thousand, usual),
        looking_back.one_part(short, long, f"{sizes} against 300"),
        serving.timeline(short, long, f"{sizes} against 300"),
        serving.after_a_correction(usual),
        serving.traffic(short, usual),
        serving.players(usual),
        serving.odds(usual),
    )
    for figure in (each for some in figures for each in some):
        yield figure if retiring else figure._replace(work=f"{figure.work}, with nobody retired")


groups: dict[str, Callable[[], Iterable[Figure]]] = {
    "replay": lambda: replaying.figures(_fixed(100_000)),
    "commands": lambda: scaling.commands(_fixed(100), _fixed(100_000)),
    "safety": lambda: safety.figures(_fixed(100), _fixed(100_000)),
    "start-up": lambda: scaling.start_up(_fixed(100)),
    "correction": lambda: scaling.correction(_fixed(100), _fixed(100_000)),
    "bulk": lambda: scaling.bulk(_fixed(10_000), _fixed(100_000)),
    "crowds": lambda: scaling.crowds(_fixed(100)),
    "mob": lambda: scaling.mob(_fixed(100)),
    "unused": lambda: earlier.figures(_fixed(3_000)),
    "field": field.figures,
    "report": _of_the_report,
    "forecast": forecasting.figures,
    "margins": margins.figures,
    "connections": lambda: serving.connections(_campaign(300, retiring=True)),
    "phones": lambda: serving.phones(_campaign(10_000, retiring=True)),
    "campaign": lambda: _of_a_campaign(retiring=True),
    "unretired": lambda: _of_a_campaign(retiring=False),
}
if unknown := set(sys.argv[1:]) - set(groups):
    sys.exit(f"There is no group {min(unknown)}. Choose from {', '.join(groups)}.")
with tempfile.TemporaryDirectory() as folder:
    # Safety copies go into the folder too, and commands find the way there as they do for a user.
    os.environ["HOME"] = folder
    for name in ("FIGHTLOG_HOME", "XDG_DATA_HOME"):
        os.environ.pop(name, None)
    print("| Work | Ratio | Target |\n|---|---|---|")
    for name in sys.argv[1:] or groups:
        for figure in groups[name]():
            print(figure, flush=True)
