"""Putting armour on, and what it does to a blow: pips, always-saves and fear."""

from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from core.basics import options
from core.basics.blow import Blow, Outcome
from core.basics.weapons import in_hand
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.options import switch
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import CONDITIONS, HIT, TARGET_MEETS_BLOW
from core.machines.stun import STUN_EFFECTS
from core.modules.armoury.catalogue import CATALOGUE, outfit
from core.modules.armoury.pricing import NO_SAVE, Piece, Price, on_armoury_scale, on_wfrp_scale, price
from events import syntax
from events.base import CombatantEvent, Command, Overridden, Visibility
from events.dice import Term
from events.references import Name
from events.syntax import Syntax
from events.text import counted

ARMOURY = switch("armoury", "the armoury: armour by pips, always-saves, fields and fear")

RULE = Rule("wearing armour", "Rule modules")
PER_PIP = RULE.number("armour-pip", 10, "what each pip of armour stops")
FEAR = RULE.number("fear-penalty", 10, "the penalty for attacking armour that frightens")
FRIGHTENS_OVER = RULE.number(
    "fear-over", 2, "armour frightens a foe whose level is lower by more than this", 0, 99
)

NOT_CLEVER_ENOUGH = RULE.message(
    "not-clever-enough",
    "That needs Intelligence {needed}, and {name} has {intelligence}.",
    "Add `manual` to try with one, or `force`.",
)
RULE.term("pips", "armour ({note})", "Each pip of armoury armour comes off the damage.")
RULE.term("pips-db", "armour ({note})", "Where armour counts as DB, each pip adds to DB.")
RULE.term("pips-severity", "armour ({note})", "Where armour lessens criticals, each pip is a step less.")
RULE.term("fear", "fear", "Armour whose level is far over a foe's Intelligence frightens it.")


class Worn(Struct, frozen=True, omit_defaults=True):
    pieces: tuple[str, ...] = ()
    pips: int = 0
    always: int = 0
    level: int = 0  # the Intelligence that it needs
    pips_a_shield: int = 1  # one of rare metal has more


WORN = RULE.keeps("armoury", Worn, is_sheet=True)


class Wear(Command, tag="wear", frozen=True):
    """Armoury: put on armour, in place of the sheet's and of all worn before. With no pieces, take it off.

    wear Aldric full-plate shield
    wear Aldric save=4 slow=1 always=1 manual
    wear Grub natural=1
    """

    name: Annotated[Name, syntax.name("who wears it")]
    pieces: Annotated[
        tuple[str, ...], Syntax("choices", "from the catalogue", True, choices=tuple(CATALOGUE))
    ] = ()
    save: Annotated[int, syntax.number("a piece of your own: its save; 1 is invulnerable", 1, 6)] = NO_SAVE
    slow: Annotated[int, syntax.number("the half inches of movement that it loses", 0, 12)] = 0
    limited: Annotated[bool, syntax.flag("it is limited or harmful")] = False
    always: Annotated[int, syntax.number("the first piece always saves on so many faces", 0, 5)] = 0
    rare: Annotated[bool, syntax.flag("the first piece is of rare metal")] = False
    natural: Annotated[int, syntax.number("pips of natural armour", 0, 6)] = 0
    manual: Annotated[bool, syntax.flag("try it with a manual: under Intelligence on 2d6")] = False
    force: Annotated[bool, syntax.flag("whatever the Intelligence needed")] = False


class ArmourWorn(CombatantEvent, tag="armour-worn", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    worn: Worn

    def tell(self) -> str:
        return (
            f"{self.name} wears {_described(self.worn)}."
            if self.worn.pieces
            else f"{self.name} takes the armour off."
        )

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.name, rule) for rule in ("pips", "pips-db", "pips-severity", "fear"))


class ManualRead(CombatantEvent, tag="manual-read", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    rolled: int
    under: int

    def tell(self) -> str:
        result = "Understood" if self.rolled < self.under else "Not understood, so it is not worn"
        return f"{self.name} reads the manual: {self.rolled} on 2d6, needing under {self.under}. {result}."


class SaveRolled(CombatantEvent, tag="save-rolled", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    face: int
    needed: int

    def tell(self) -> str:
        result = "The hit is cancelled" if self.face >= self.needed else "It fails"
        return f"{self.name}'s always-save: {self.face}, needing {self.needed}. {result}."


RULE.records(ManualRead, SaveRolled)


@RULE.folds(ArmourWorn)
def _worn(state: State, event: ArmourWorn) -> None:
    WORN.change(state.combatants[event.name], **asdict(event.worn))


def _described(worn: Worn) -> str:
    always = f", always saves on {NO_SAVE - worn.always}+" if worn.always else ""
    return f"{' + '.join(worn.pieces)} ({counted(worn.pips, 'pip')}{always})"


def _intelligence(state: State, who: Combatant) -> int:
    return on_armoury_scale(state, who.figures.intelligence)


@RULE.decides(Wear)
def wear(decision: Decision, command: Wear) -> None:
    state, who = decision.state, decision.state.living(command.name)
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
        decision.emit(ArmourWorn(who.name, Worn()))
        return
    priced = price(state, pieces, who.figures.toughness // 10)
    # A stasis field protects only while it is switched on.
    dormant = sum(price(state, [piece]).pips for piece in pieces if piece.name == "stasis-field")
    if _understands(decision, who, priced, command):
        names = tuple(piece.name for piece in pieces)
        shield = min((price(state, [piece]).pips for piece in pieces if piece.name == "shield"), default=1)
        worn = Worn(names, priced.pips - dormant, priced.always, priced.intelligence, shield)
        decision.emit(ArmourWorn(who.name, worn))


def _understands(decision: Decision, who: Combatant, priced: Price, command: Wear) -> bool:
    level = _intelligence(decision.state, who)
    if level >= priced.intelligence:
        return True
    refusal = NOT_CLEVER_ENOUGH(
        name=who.name,
        needed=on_wfrp_scale(decision.state, priced.intelligence),
        intelligence=who.figures.intelligence,
    )
    if command.force:
        decision.emit(Overridden(who.name, *refusal.reason))
        return True
    if not command.manual:
        raise refusal
    rolled = sum(decision.dice.plain("manual", f"{who.name}'s reading", 6, 2))
    decision.emit(ManualRead(who.name, rolled, level))
    return rolled < level


def _pips(state: State, who: Combatant, *, shield_covers: bool) -> int:
    worn = WORN.of(who)
    arm_is_free = in_hand(state, who).hands < 2 and not who.sheet.busy and STUN_EFFECTS[who.stun].may_parry
    idle_shields = 0 if shield_covers and arm_is_free else worn.pieces.count("shield")
    return worn.pips - idle_shields * worn.pips_a_shield


def _are_allied(state: State, one: Combatant, other: Combatant) -> bool:
    if options.is_friend(state, one):
        return options.is_friend(state, other)
    return bool(one.sheet.side) and (one.sheet.side or "").casefold() == (other.sheet.side or "").casefold()


@RULE.on(TARGET_MEETS_BLOW, order=30)  # after all that shifts or ignores armour
def _meet_the_blow(state: State, blow: Blow) -> None:
    attacker, target, worn = blow.attacker, blow.target, WORN.of(blow.target)
    if not worn.pieces:
        return
    pips = _pips(state, target, shield_covers=blow.shield_covers) + blow.armour_shift
    pips = 0 if blow.ignores_armour else max(0, pips)
    blow.own_armour = blow.armour_shift = 0
    worth = PER_PIP.of(state) * pips
    match options.ARMOUR.of(state):
        case "damage":
            blow.damage_terms.append(Term("pips", -worth, target.name, counted(pips, "pip")))
        case "db":
            blow.further_db.append(Term("pips-db", -worth, target.name, counted(pips, "pip")))
        case "severity":
            blow.further_armour_steps.append(Term("pips-severity", -pips, target.name, counted(pips, "pip")))
    allied = _are_allied(state, attacker, target)
    is_near = blow.position.is_beside if blow.position else not blow.ranged
    if is_near and not allied and worn.level - _intelligence(state, attacker) > FRIGHTENS_OVER.of(state):
        blow.terms.append(Term("fear", -FEAR.of(state), target.name))


@RULE.on(HIT, order=40)
def _always_save(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if not (always := WORN.of(blow.target).always):
        return hit
    (face,) = dice.plain("save", f"{blow.target.name}'s always-save", 6)
    save = SaveRolled(blow.target.name, face, NO_SAVE - always)
    if face >= save.needed:
        return Outcome("stopped", aftermath=(save,))
    return replace(hit, aftermath=(save, *hit.aftermath))


@RULE.on(CONDITIONS, order=80)
def _conditions(state: State, who: Combatant) -> list[str]:
    worn = WORN.of(who)
    return [_described(worn)] if worn.pieces else []
