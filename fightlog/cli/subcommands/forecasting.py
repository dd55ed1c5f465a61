"""The command that forecasts a fight."""

import os
import sys
from typing import Annotated

import typer

from fightlog.cli.files import File, Json, an_entry, open_existing
from fightlog.cli.output import progress_bar, say_result
from fightlog.display import columns
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved
from projections.forecasts.chances import Chances, Forecast
from projections.forecasts.margins import percent, points
from projections.forecasts.request import USUAL_RUNS

_USUAL_MOST_CORES = 8  # more take longer to start than a usual forecast lasts

Cores = Annotated[int | None, typer.Option(metavar="N", help="How many cores to use; otherwise up to 8.")]


def cores_to_use(asked: int | None) -> int:
    return min(os.cpu_count() or 1, _USUAL_MOST_CORES) if asked is None else asked


def forecast(
    file: File,
    encounter: Annotated[str, typer.Option(metavar="NAME", help="A prepared one, against the party.")] = "",
    at: Annotated[
        str | None, typer.Option(metavar="N|pN", parser=an_entry, help="From right after this entry.")
    ] = None,
    change: Annotated[
        list[str] | None,
        typer.Option("--if", metavar="LINE", help='Compare with a correction, such as "fix 28 shield".'),
    ] = None,
    runs: Annotated[
        int | None, typer.Option(metavar="N", help=f"How many times to play it; otherwise {USUAL_RUNS:,}.")
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(metavar="POINTS", help="Stop as soon as the answer is within this, such as 3."),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="S", help="For other dice. It is never the fight's own.")] = "",
    tactics: Annotated[str, typer.Option(metavar="simple|careful", help="How everyone fights.")] = "careful",
    foe_tactics: Annotated[str, typer.Option(metavar="simple|careful", help="If the foes' differ.")] = "",
    show: Annotated[str, typer.Option(metavar="worst|median", help="Write that run as a fight.")] = "",
    output: Annotated[str, typer.Option("-o", "--output", metavar="NEW", help="The file for it.")] = "",
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Play the fight out many times, and give the party's chances. The fight is not changed."""
    if bool(show) != bool(output):
        raise typer.BadParameter("--show and -o go together, as in `--show worst -o worst.fight`.")
    with open_existing(file) as fight, progress_bar("Playing") as progress:
        found = fight.forecast(
            encounter=encounter,
            at=fight.history().entry(at) if at else None,
            change=change or (),
            runs=runs,
            margin=margin,
            seed=seed,
            tactics=tactics,
            foe_tactics=foe_tactics,
            show=show.lower(),
            output=output,
            cores=cores_to_use(cores),
            progress=progress,
            so_far=(lambda each: progress.say(_in_short(each))) if progress else None,
        )
    if output:
        mark_saved()
    say_result(found, _as_text, as_json=as_json)
    if output:
        say(
            f"\nWrote the {show.lower()} run to {output}. `fightlog replay` steps through it.",
            sys.stderr if as_json else None,
        )


def _in_short(forecast: Forecast) -> str:
    both = (each for each in (forecast, forecast.changed) if each)
    return "To win: " + " → ".join(f"{percent(each.party_wins)} ±{points(each.margin)}" for each in both)


def _as_text(forecast: Forecast) -> str:
    """Foes are many, and their own risks are left to the JSON."""
    parts = [[forecast.about], [forecast.summary], _risks(forecast, forecast.changed)]
    if forecast.changed and forecast.difference:
        verdict = forecast.changed.verdict
        parts.append(
            [forecast.difference.summary + (f" It is then {verdict}." if verdict != forecast.verdict else "")]
        )
    return "\n\n".join(map("\n".join, [*parts, forecast.notes]))


def _risks(plain: Chances, changed: Chances | None) -> list[str]:
    sides = [
        {each.name: each for each in one.combatants if each.team != "foe"} for one in (plain, changed) if one
    ]
    rows = [("", "Falls", "Dies", *(("Falls if changed", "Dies if changed") if changed else ()))]
    for name in dict.fromkeys(name for side in sides for name in side):
        risks = (side.get(name) for side in sides)
        cells = [(percent(risk.dropped), percent(risk.dead)) if risk else ("", "") for risk in risks]
        rows.append((name, *(cell for pair in cells for cell in pair)))
    return columns(rows, indent=2)
