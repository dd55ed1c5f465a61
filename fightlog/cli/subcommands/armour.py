"""The command that prices armour."""

from typing import Annotated

import typer

from events.errors import Refusal
from fightlog.cli.files import Json
from fightlog.cli.output import say_json
from fightlog.display import columns
from fightlog.standalone import INVULNERABLE, NO_SAVE, Price, armour_catalogue, on_wfrp_scale, price_armour
from fightlog.terminal.output import say


def armour(
    names: Annotated[list[str] | None, typer.Argument(metavar="[PIECE…]", help="From the catalogue.")] = None,
    save: Annotated[str, typer.Option(help="A piece of your own: its save, from 6 to 1.")] = "",
    move: Annotated[float, typer.Option(help="The inches of movement that it loses.")] = 0,
    limited: Annotated[bool, typer.Option("--limited", help="It is limited or harmful.")] = False,
    field: Annotated[bool, typer.Option("--field", help="It is a field.")] = False,
    invulnerable: Annotated[bool, typer.Option("--invulnerable", help="The same as --save 1.")] = False,
    drawback: Annotated[bool, typer.Option("--drawback", help="Invulnerable, but crippling.")] = False,
    always: Annotated[int, typer.Option(help="The first piece always saves on so many faces.")] = 0,
    rare: Annotated[bool, typer.Option("--rare", help="The first piece is of rare metal.")] = False,
    natural: Annotated[int, typer.Option(min=0, max=6, help="Pips of natural armour.")] = 0,
    toughness: Annotated[int | None, typer.Option(min=0, help="Check natural armour against it.")] = None,
    as_json: Json = False,
) -> None:
    """Price armour and show the working. With nothing to price, list the catalogue."""
    if not 0 <= always <= 5:
        raise Refusal("An always-save fails on a 1, so --always runs from 1 to 5.")
    if not abs(move) <= 6:
        raise Refusal("--move is the inches lost, from 0 to 6.")
    price = price_armour(
        names or (),
        save=_save(save, invulnerable),
        move=abs(move),
        limited=limited,
        field=field,
        drawback=drawback,
        always=always,
        rare=rare,
        natural=natural,
        toughness=toughness,
    )
    if as_json:
        say_json(price or armour_catalogue())
    elif price:
        say("\n".join([*price.working, _summary(price)]))
    else:
        say("\n".join(columns(((each.name, _summary(each)) for each in armour_catalogue()), gap=1)))


def _save(text: str, invulnerable: bool) -> int:
    if not text:
        return INVULNERABLE if invulnerable else NO_SAVE
    if text.removesuffix("+") not in (("1",) if invulnerable else tuple("123456")):
        raise Refusal("A save runs from 6 (the worst) to 1 (invulnerable), as in --save 4.")
    return int(text.removesuffix("+"))


def _summary(price: Price) -> str:
    needed = price.intelligence
    parts = {
        f"{price.points:g} point{'s' if price.points != 1 else ''}": True,
        f"save {price.save}+": price.save,
        f"movement −{price.move:g}″": price.move,
        f"always saves on {NO_SAVE - price.always}+": price.always,
        f"needs Intelligence {needed} ({on_wfrp_scale(needed)} in WFRP)": needed,
    }
    return ", ".join(part for part, holds in parts.items() if holds)
