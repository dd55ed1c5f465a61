"""The armour that has a name, and putting an outfit together. Points always come from the formulas."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.engine.rule import Rule
from core.modules.armoury.pricing import INVULNERABLE, NO_SAVE, Piece
from events.text import suggestion

RULE = Rule("armour catalogue")
OWN_PIECE_NEEDS_A_SAVE = RULE.message(
    "own-piece-needs-a-save",
    "Movement, limited, field and drawback describe a piece of your own.",
    "Give its save too.",
)
DRAWBACK_NOT_INVULNERABLE = RULE.message(
    "drawback-not-invulnerable",
    "A crippling drawback goes with invulnerable armour.",
    "Otherwise, call it limited.",
)
NO_SUCH_ARMOUR = RULE.message("no-such-armour", "There is no armour called {name:quoted}.")
NO_PIECE_NAMED = RULE.message(
    "no-piece-named", "Name the armour that is of rare metal or always saves, or give its save."
)

CATALOGUE = {
    piece.name: piece
    for piece in (
        Piece("shield", 6, limited=True),
        Piece("flak", 6),
        Piece("leather", 6),
        Piece("breastplate", 6),
        Piece("light-mail", 6),
        Piece("heavy-mail", 6, 0.5),
        Piece("plate", 5, 1),
        Piece("mesh", 5, 0.5),
        Piece("full-plate", 5, 0.5),
        Piece("carapace", 4, 1, alone=True),
        Piece("powered", 4),
        Piece("torquemada", 2),
        Piece("refractor-field", 5, kind="field"),
        Piece("conversion-field", 4, limited=True, kind="field"),
        Piece("stasis-field", INVULNERABLE, drawback=True, kind="field"),
        Piece("visor", kind="extra", fee=0.5),
        Piece("mount", 6, kind="extra"),
        Piece("armoured-mount", 5, kind="extra"),
    )
}


def outfit(names: Iterable[str], own: Piece, natural: int = 0) -> list[Piece]:
    """`own` is a piece of the GM's design if it has a save. Its `always` and `rare` go to the first piece."""
    pieces = [own] if own.save != NO_SAVE else []
    if not pieces and (own.move or own.limited or own.drawback or own.kind == "field"):
        raise OWN_PIECE_NEEDS_A_SAVE()
    if own.drawback and own.save != INVULNERABLE:
        raise DRAWBACK_NOT_INVULNERABLE()
    for name in names:
        if name not in CATALOGUE:
            raise NO_SUCH_ARMOUR(suggestion(name, CATALOGUE), name=name)
        pieces.append(CATALOGUE[name])
    if natural:
        pieces.append(Piece("natural armour", NO_SAVE - natural, kind="natural"))
    if own.always or own.rare:
        if not pieces:
            raise NO_PIECE_NAMED()
        pieces[0] = replace(pieces[0], always=own.always, rare=own.rare)
    return pieces
