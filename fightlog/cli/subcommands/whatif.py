"""The command that tries a change on past fights."""

from collections.abc import Iterator
from typing import Annotated

import typer

from events.text import counted
from fightlog.cli.files import File, Json, WhichFight, open_existing
from fightlog.cli.output import progress_bar, say_result
from fightlog.cli.subcommands.forecasting import Cores, cores_to_use
from fightlog.display import columns
from projections.campaign.labels import fight_name
from projections.forecasts.margins import percent, points
from projections.forecasts.request import USUAL_MARGIN
from projections.forecasts.whatif import FightTried, WhatIf

_STAR = "* A roll goes the other way, or a fall comes or goes."
_MOST_BLOWS = 5  # of each fight, where there are several


def whatif(
    file: File,
    lines: Annotated[
        list[str],
        typer.Argument(metavar="LINE…", help='Such as "option armour=severity".', show_default=False),
    ],
    which: WhichFight = None,
    margin: Annotated[float, typer.Option(metavar="POINTS", help="Of the chances.")] = USUAL_MARGIN,
    cores: Cores = None,
    as_json: Json = False,
) -> None:
    """Show what a change of the rules would have done to each fight. Nothing is written."""
    with open_existing(file) as fight, progress_bar("Playing the fights again") as progress:
        found = fight.whatif(
            lines,
            fight=which,
            margin=margin,
            cores=cores_to_use(cores),
            progress=progress,
            so_far=(lambda each: progress.say(_in_short(each))) if progress else None,
        )
    say_result(found, _as_text, as_json=as_json)


def _in_short(found: WhatIf) -> str:
    known = [each for each in found.fights if each.runs]
    if not known:
        return "Forecasting"
    was = sum(each.party_wins or 0 for each in known) / len(known)
    now = sum(each.party_wins_changed or 0 for each in known) / len(known)
    over = f" over {len(known)} fights" if known[1:] else ""
    return f"To win{over}: {percent(was)} → {percent(now)}, each ±{points(max(e.margin or 0 for e in known))}"


def _as_text(found: WhatIf) -> str:
    rows = [
        ("Fight", "To win", "If changed", "Difference", "Flipped", "Record holds"),
        *map(_row, found.fights),
    ]
    is_one = len(found.fights) == 1
    parts = [
        [found.summary],
        columns(rows, indent=2) if found.fights else [],
        *(list(_details(each, in_full=is_one)) for each in found.fights),
        [_STAR] if any(blow.decisive for each in found.fights for blow in each.blows) else [],
        found.notes,
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _chance(chance: float | None, margin: float | None) -> str:
    return "–" if chance is None else f"{percent(chance)} ±{points(margin or 0)}"


def _row(fight: FightTried) -> tuple[str, ...]:
    name, plain = f"{fight.fight} {fight.name}".strip(), _chance(fight.party_wins, fight.margin)
    if not fight.applies:
        return name, plain, "–", "–", "–", "does not fit"
    difference = "–"
    if (move := fight.difference) is not None:
        sign = "+" if move > 0 else "−" if move else ""
        difference = f"{sign}{points(abs(move))} ±{points(fight.difference_margin or 0)}"
    holds = f"until entry {fight.holds_until}" if fight.holds_until else "throughout"
    changed = _chance(fight.party_wins_changed, fight.margin_changed)
    return name, plain, changed, difference, str(len(fight.flipped)), holds


def _details(fight: FightTried, *, in_full: bool) -> Iterator[str]:
    yield f"{fight_name(fight.fight, fight.name)}. {fight.summary}"
    gravest = sorted(fight.blows, key=lambda each: not each.decisive)[: None if in_full else _MOST_BLOWS]
    for each in (each for each in fight.blows if each in gravest):
        star = "*" if each.decisive else " "
        yield f"  {star} Entry {each.entry}, {each.what}: {each.before} → {each.after}"
    if rest := len(fight.blows) - len(gravest):
        yield f"    And {counted(rest, 'other')}, which `--fight {fight.fight}` lists."
    yield from (f"  `{each.line}` does not fit: {each.reason}".replace("\n", " ") for each in fight.unfit)
    yield from (f"  {note}" for note in fight.notes)
    if fight.no_forecast:
        yield f"  No forecast: {fight.no_forecast}"
