"""The command that forecasts a fight."""

import os
import sys
from typing import Annotated

import typer

from fightlog.cli.files import File, Json, open_existing
from fightlog.cli.output import progress_bar, say_json
from fightlog.terminal.output import say
from fightlog.terminal.streams import mark_saved
from projections.forecasts.request import USUAL_RUNS

_USUAL_MOST_CORES = 8  # more take longer to start than a usual forecast lasts

Cores = Annotated[int | None, typer.Option(metavar="N", help="How many cores to use; otherwise up to 8.")]


def cores_to_use(asked: int | None) -> int:
    return min(os.cpu_count() or 1, _USUAL_MOST_CORES) if asked is None else asked


def forecast(
    file: File,
    encounter: Annotated[str, typer.Option(metavar="NAME", help="A prepared one, against the party.")] = "",
    at: Annotated[int | None, typer.Option(metavar="N", help="From right after this entry.")] = None,
    change: Annotated[
        list[str] | None,
        typer.Option("--if", metavar="LINE", help='Compare with a correction, such as "fix 28 shield".'),
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", help="How many times to play it.")] = USUAL_RUNS,
    seed: Annotated[str, typer.Option(metavar="S", help="For other dice. It is never the fight's own.")] = "",
    tactics: Annotated[str, typer.Option(metavar="simple|careful", help="How everyone fights.")] = "careful",
    foe_tactics: Annotated[str, typer.Option(metavar="simple|careful", help="If the foes' differ.")] = "",
    show: Annotated[str, typer.Option(metavar="worst|median", help="Write that run as a fight.")] = "",
    output: Annotated[str, typer.Option("-o", "--output", metavar="NEW", help="The file for it.")] = "",
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Play the fight out many times, and give the party's chances. The fight is not changed."""
    from fightlog.forecast_text import forecast_as_text  # slow to import, and no other command needs it

    if bool(show) != bool(output):
        raise typer.BadParameter("--show and -o go together, as in `--show worst -o worst.fight`.")
    with open_existing(file) as fight, progress_bar("Playing") as progress:
        found = fight.forecast(
            encounter=encounter,
            at=at,
            change=change or (),
            runs=runs,
            seed=seed,
            tactics=tactics,
            foe_tactics=foe_tactics,
            show=show.lower(),
            output=output,
            cores=cores_to_use(cores),
            progress=progress,
        )
    if output:
        mark_saved()
    if as_json:
        say_json(found)
    else:
        say(forecast_as_text(found))
    if output:
        say(
            f"\nWrote the {show.lower()} run to {output}. `fightlog replay` steps through it.",
            sys.stderr if as_json else None,
        )
