"""The command that prices armour."""

from typing import Annotated

import typer

from core.modules.armoury.catalogue import CATALOGUE, outfit
from core.modules.armoury.pricing import INVULNERABLE, NO_SAVE, Kind, Piece, Price, price
from events.errors import Refusal
from fightlog.cli.files import Json
from fightlog.cli.output import say_json
from fightlog.terminal.display import say

_WFRP_FROM = 20  # a Toughness this high is on WFRP's scale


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
    kind: Kind = "field" if field else "worn"
    own = Piece("your own", _save(save, invulnerable), abs(move), limited, always, rare, drawback, kind)
    pieces = outfit((name.lower().replace(" ", "-") for name in names or ()), own, natural)
    if toughness and toughness >= _WFRP_FROM:
        toughness //= 10
    prices = [price(pieces, toughness)] if pieces else [price([piece]) for piece in CATALOGUE.values()]
    if as_json:
        say_json(prices[0] if pieces else prices)
    elif pieces:
        say("\n".join([*prices[0].working, _summary(prices[0])]))
    else:
        say("\n".join(f"{each.name:17}{_summary(each)}" for each in prices))


def _save(typed: str, invulnerable: bool) -> int:
    if not typed:
        return INVULNERABLE if invulnerable else NO_SAVE
    if typed.removesuffix("+") not in (("1",) if invulnerable else tuple("123456")):
        raise Refusal("A save runs from 6 (the worst) to 1 (invulnerable), as in --save 4.")
    return int(typed.removesuffix("+"))


def _summary(whole: Price) -> str:
    parts = {
        f"{whole.points:g} point{'s' * (whole.points != 1)}": True,
        f"save {whole.save}+": whole.save,
        f"movement −{whole.move:g}″": whole.move,
        f"always saves on {NO_SAVE - whole.always}+": whole.always,
        f"needs Intelligence {whole.intelligence} ({whole.intelligence}0 in WFRP)": whole.intelligence,
    }
    return ", ".join(part for part, holds in parts.items() if holds)
