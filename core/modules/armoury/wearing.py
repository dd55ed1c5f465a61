"""Putting armour on, and what it does to a blow: pips, always-saves and fear."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from core.blow import Blow, Outcome
from core.dice import Dice
from core.extension import BLOW, CONDITIONS, HIT, Module, Pocket
from core.modules.armoury.catalogue import CATALOGUE, outfit
from core.modules.armoury.pricing import NO_SAVE, Piece, Price, price
from core.numerals import counted
from core.registry import decides, folds, only_recorded
from core.ruling import Ruling
from core.state import Combatant, State
from core.terms import TERMS, TermRule
from events import words
from events.base import Command, Overridden, Personal
from events.dice import Term
from events.errors import Refusal
from events.words import Word

ARMOURY = Module("armoury", "the armoury: armour by pips, always-saves, fields and fear")
A_PIP = 10
FEAR = 10
_FRIGHTENS_OVER = 2

TERMS["pips"] = TermRule("armour ({note})", "Each pip of armoury armour takes 10 off the damage.")
TERMS["fear"] = TermRule("fear", "Armour whose level is more than 2 over a foe's Intelligence frightens it.")


class Worn(Struct, frozen=True, omit_defaults=True):
    pieces: tuple[str, ...] = ()
    pips: int = 0
    always: int = 0
    level: int = 0  # the Intelligence that it needs


WORN = Pocket("armoury", Worn, lasting=True)


class Wear(Command, tag="wear", frozen=True):
    """Armoury: put on armour, in place of the sheet's and of all worn before. With no pieces, take it off.

    wear Aldric full-plate shield
    wear Aldric save=4 slow=1 always=1 manual
    wear Grub natural=1
    """

    name: Annotated[str, words.name("who wears it")]
    pieces: Annotated[
        tuple[str, ...], Word("choices", "from the catalogue", True, choices=tuple(CATALOGUE))
    ] = ()
    save: Annotated[int, words.number("a piece of your own: its save; 1 is invulnerable", 1, 6)] = NO_SAVE
    slow: Annotated[int, words.number("the half inches of movement that it loses", 0, 12)] = 0
    limited: Annotated[bool, words.flag("it is limited or harmful")] = False
    always: Annotated[int, words.number("the first piece always saves on so many faces", 0, 5)] = 0
    rare: Annotated[bool, words.flag("the first piece is of rare metal")] = False
    natural: Annotated[int, words.number("pips of natural armour", 0, 6)] = 0
    manual: Annotated[bool, words.flag("try it with a manual: under Intelligence on 2d6")] = False
    force: Annotated[bool, words.flag("whatever the Intelligence needed")] = False


class ArmourWorn(Personal, tag="armour-worn", frozen=True):
    worn: Worn

    def tell(self) -> str:
        return (
            f"{self.name} wears {_described(self.worn)}."
            if self.worn.pieces
            else f"{self.name} takes the armour off."
        )

    def grounds(self) -> tuple[tuple[str, str], ...]:
        return (self.name, "pips"), (self.name, "fear")


class ManualRead(Personal, tag="manual-read", frozen=True):
    rolled: int
    under: int

    def tell(self) -> str:
        result = "Understood" if self.rolled < self.under else "Not understood, so it is not worn"
        return f"{self.name} reads the manual: {self.rolled} on 2d6, needing under {self.under}. {result}."


class SaveRolled(Personal, tag="save-rolled", frozen=True):
    face: int
    needed: int

    def tell(self) -> str:
        result = "The hit is cancelled" if self.face >= self.needed else "It fails"
        return f"{self.name}'s always-save: {self.face}, needing {self.needed}. {result}."


only_recorded(ManualRead, SaveRolled)


@folds(ArmourWorn)
def _worn(state: State, event: ArmourWorn) -> None:
    WORN.change(state.combatants[event.name], **asdict(event.worn))


def _described(worn: Worn) -> str:
    always = f", always saves on {NO_SAVE - worn.always}+" if worn.always else ""
    return f"{' + '.join(worn.pieces)} ({counted(worn.pips, 'pip')}{always})"


def _intelligence(who: Combatant) -> int:
    return who.figures.intelligence // 10


@decides(Wear)
def wear(ruling: Ruling, command: Wear) -> None:
    ARMOURY.require(ruling.state)
    who = ruling.state.living(command.name)
    own = Piece(
        f"armour of save {command.save}",
        command.save,
        command.slow / 2,
        command.limited,
        command.always,
        command.rare,
    )
    pieces = outfit(command.pieces, own, command.natural)
    if not pieces:
        ruling.emit(ArmourWorn(who.name, Worn()))
        return
    whole = price(pieces, who.figures.toughness // 10)
    # A stasis field protects only while it is switched on.
    dormant = sum(price([piece]).pips for piece in pieces if piece.name == "stasis-field")
    if _understands(ruling, who, whole, command):
        names = tuple(piece.name for piece in pieces)
        ruling.emit(ArmourWorn(who.name, Worn(names, whole.pips - dormant, whole.always, whole.intelligence)))


def _understands(ruling: Ruling, who: Combatant, whole: Price, command: Wear) -> bool:
    if _intelligence(who) >= whole.intelligence:
        return True
    cause = f"That needs Intelligence {whole.intelligence}0, and {who.name} has {who.figures.intelligence}."
    if command.force:
        ruling.emit(Overridden(who.name, cause))
        return True
    if not command.manual:
        raise Refusal(f"{cause} Add `manual` to try with one, or `force`.")
    rolled = sum(ruling.dice.plain("manual", f"{who.name}'s reading", 6, 2))
    ruling.emit(ManualRead(who.name, rolled, _intelligence(who)))
    return rolled < _intelligence(who)


@BLOW.add(ARMOURY)
def _meet_the_blow(ruling: Ruling, blow: Blow) -> None:
    attacker, target, worn = blow.attacker, blow.target, WORN.of(blow.target)
    if not worn.pieces:
        return
    pips = 0 if blow.ignores_armour else max(0, worn.pips + blow.armour_shift)
    blow.own_armour = blow.armour_shift = 0
    blow.damage_terms.append(Term("pips", -A_PIP * pips, target.name, counted(pips, "pip")))
    allied = attacker.sheet.side and attacker.sheet.side.casefold() == (target.sheet.side or "").casefold()
    if not (blow.ranged or allied) and worn.level - _intelligence(attacker) > _FRIGHTENS_OVER:
        blow.terms.append(Term("fear", -FEAR, target.name))


@HIT.add(ARMOURY)
def _always_save(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not (always := WORN.of(blow.target).always):
        return hit
    (face,) = dice.plain("save", f"{blow.target.name}'s always-save", 6)
    save = SaveRolled(blow.target.name, face, NO_SAVE - always)
    if face >= save.needed:
        return Outcome("stopped", aftermath=(save,))
    return hit._replace(aftermath=(save, *hit.aftermath))


@CONDITIONS.add(ARMOURY)
def _conditions(state: State, who: Combatant) -> list[str]:
    worn = WORN.of(who)
    return [_described(worn)] if worn.pieces else []
