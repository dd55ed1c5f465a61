"""The formulas: a piece's points, what pieces come to together, and the Intelligence that they need."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from msgspec import Struct

from core.engine.rule import Rule
from core.engine.state import State
from events.text import counted

Kind = Literal["worn", "field", "natural", "extra"]

NO_SAVE = 7
INVULNERABLE = 1

RULE = Rule("pricing armour")
MOST_FIELDS = RULE.number("most-fields", 2, "how many fields can be worn together", 0, 9)
LEVEL_STEP = RULE.number(
    "level-step", 5, "the Intelligence for each level of armour that one understands", 1, 99
)
ALWAYS_LEVEL = RULE.number("always-level", 6, "the least level of armour that always saves", 0, 99)
RARE_PIPS = RULE.number("rare-pips", 1, "the pips that rare metal adds", 0, 6)

TOO_MANY_FIELDS = RULE.message(
    "too-many-fields", "At most {most} fields can be worn together.", "Leave one out."
)
WORN_ALONE = RULE.message("worn-alone", "{piece} allows no shield or other armour.", "Wear it alone.")
TOO_MUCH_HIDE = RULE.message(
    "too-much-hide", "Toughness {toughness} allows {most} pips of natural armour (Toughness ÷ 2 − 1)."
)
TOO_SLOW = RULE.message(
    "too-slow", "Losing {inches} inches would put the points below 0.", "Lose less movement."
)
FIELD_WITH_MOVEMENT = RULE.message(
    "field-with-movement", "A field costs no movement.", "Leave the movement out."
)
NOT_MADE = RULE.message(
    "not-made", "Only armour that is made can be of rare metal or always save, not {piece}."
)


class Piece(Struct, frozen=True):
    name: str
    save: int = NO_SAVE
    move: float = 0  # inches lost
    limited: bool = False
    always: int = 0  # the top faces on which it always saves
    rare: bool = False
    drawback: bool = False  # of invulnerable armour
    kind: Kind = "worn"
    alone: bool = False  # it allows no shield or other armour
    fee: float = 0  # for an extra, which the formulas don't price


class Price(Struct, frozen=True):
    name: str
    points: float
    pips: int
    save: int | None
    move: float
    always: int
    intelligence: int  # on the armoury's own scale; 0 where none is needed
    working: list[str]


def price(state: State, pieces: Sequence[Piece], toughness: int | None = None) -> Price:
    """`toughness` is a tenth of WFRP's. Without it, natural armour is taken on trust."""
    _require_fit(state, pieces, toughness)
    priced = [_price_of(state, piece) for piece in pieces]
    working = [line for each in priced for line in each.working]
    points, pips = sum(each.points for each in priced), sum(each.pips for each in priced)
    further = max(0, sum(piece.kind == "worn" for piece in pieces) - 1)
    move = sum(each.move for each in priced) + further / 2
    if len(pieces) > 1:
        working.append(f"Stacked: {' + '.join(f'{each.points:g}' for each in priced)} = {points:g}")
    if further:
        working.append(f"Each further piece worn costs half an inch: {further / 2:g} more")
    always = max(piece.always for piece in pieces)
    made = sum(each.points for each, piece in zip(priced, pieces, strict=True) if piece.kind != "natural")
    needed = max(intelligence_for(made), ALWAYS_LEVEL.of(state) if always else 0)
    name = " + ".join(piece.name for piece in pieces)
    return Price(
        name, points, pips, max(INVULNERABLE, NO_SAVE - pips) if pips else None, move, always, needed, working
    )


def intelligence_for(points: float) -> int:
    return next((level for most, level in ((0, 0), (0.5, 4), (2, 5), (3, 6)) if points <= most), 7)


def on_armoury_scale(state: State, wfrp_intelligence: int) -> int:
    return wfrp_intelligence // LEVEL_STEP.of(state) + 1


def on_wfrp_scale(state: State, intelligence: int) -> int:
    """The least that reaches this level."""
    return LEVEL_STEP.of(state) * (intelligence - 1)


def _require_fit(state: State, pieces: Sequence[Piece], toughness: int | None) -> None:
    made = [piece for piece in pieces if piece.kind in ("worn", "field")]
    if sum(piece.kind == "field" for piece in pieces) > MOST_FIELDS.of(state):
        raise TOO_MANY_FIELDS(most=MOST_FIELDS.of(state))
    if len(made) > 1 and (lone := next((piece for piece in made if piece.alone), None)):
        raise WORN_ALONE(piece=lone.name.capitalize())
    natural = sum(NO_SAVE - piece.save for piece in pieces if piece.kind == "natural")
    if toughness is not None and natural > (most := max(0, toughness // 2 - 1)):
        raise TOO_MUCH_HIDE(toughness=toughness, most=most)
    for piece in pieces:
        if piece.move > NO_SAVE - piece.save:
            raise TOO_SLOW(inches=f"{piece.move:g}")
        if piece.kind == "field" and piece.move:
            raise FIELD_WITH_MOVEMENT()
        if piece.kind in ("natural", "extra") and (piece.rare or piece.always):
            raise NOT_MADE(piece=piece.name)


def _price_of(state: State, piece: Piece) -> Price:
    pips, move = NO_SAVE - piece.save, piece.move
    points, steps = _base_price(piece, pips)
    if piece.always:
        steps.append(f"always saves: 3.5 × {piece.always} × {points:g}, rounded up")
        points = ceil(3.5 * piece.always * points)
    if piece.rare:
        more = RARE_PIPS.of(state)
        steps.append(f"rare metal: 50 × {points:g}, with {counted(more, 'pip')} more and no movement lost")
        points, pips, move = 50 * points, pips + more, 0
    return Price(
        piece.name,
        points,
        pips,
        piece.save,
        move,
        piece.always,
        0,
        [f"{piece.name}: {'; '.join(steps)} = {points:g}"],
    )


def _base_price(piece: Piece, pips: int) -> tuple[float, list[str]]:
    worth = counted(pips, "pip")
    if piece.kind == "extra":
        return piece.fee, [f"{worth}, at a set price"]
    if piece.kind == "natural":
        return pips, [f"{worth} at a point each"]
    if piece.save == INVULNERABLE:
        return (25, ["invulnerable, with a crippling drawback"]) if piece.drawback else (50, ["invulnerable"])
    if piece.move:
        points, steps = pips - piece.move, [f"{worth} − {piece.move:g} inches"]
    else:
        factor = 3.5 if piece.save <= 2 else 2 if piece.save <= 4 else 1
        points, steps = pips * factor, [f"{worth} × {factor:g} with no movement lost"]
    return (points / 2, [*steps, "limited, so half"]) if piece.limited else (points, steps)
