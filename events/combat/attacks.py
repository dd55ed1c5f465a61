"""Attacks and what they inflict."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from events import syntax
from events.base import (
    Action,
    AttackRole,
    CombatantEvent,
    Event,
    ExemptKey,
    InvokeKey,
    ModKey,
    RollEvent,
    RollKey,
    TotalKey,
)
from events.combat.activity import CostKey, PaceKey
from events.conditions.effects import Effects
from events.conditions.marks import Mark
from events.dice import Faces, Term
from events.references import Name, ZoneName
from events.syntax import Syntax

Partial = Literal["off-balance", "prone", "knocked-back", "none"]
Result = Literal["hit", "partial", "miss", "fumble", "stopped"]
CoverKey = Annotated[int | None, syntax.number("the defender's cover, in place of the zone's")]
EffectKey = Annotated[str, syntax.text("effects from a book, in place of the table's", positional=False)]
PartialKey = Annotated[Partial | None, syntax.choice("what a near miss does", get_args(Partial))]
WeaponKey = Annotated[str, Syntax("weapon", "a weapon or spell that needs no hands")]
DamageKey = Annotated[int | None, syntax.number("the damage of a hit, in place of the rules'")]
AbilityKey = Annotated[str, Syntax("ability", "the ability that it is made with")]


class Attack(Action, tag="attack", frozen=True):
    """Attack with the weapon in hand. The defender's choices go on the same line.

    attack Grub roll=82
    attack Aldric roll=97,41 pool=20 shield
    attack Aldric roll=90 dodge=77 crit=67
    attack Goblin* area roll=45
    goblins: attack heroes
    """

    attack_role: ClassVar[AttackRole] = "attack"
    # For a rule module's own kinds of attack.
    out_of_turn: ClassVar[bool] = False
    is_bare_handed: ClassVar[bool] = False  # whatever is in hand
    meets_a_rush: ClassVar[bool] = False  # its target is the one who closes the distance

    opposing_dice: ClassVar[tuple[str, ...]] = ("dodge", "block", "deflect", "save", "spot")

    target: Annotated[Name, syntax.name("who is attacked")]
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    flank: Annotated[bool | None, syntax.flag("from the flank, whatever the field says")] = None
    rear: Annotated[bool, syntax.flag("from the rear")] = False
    surprised: Annotated[bool, syntax.flag("the target is surprised")] = False
    charge: Annotated[bool, syntax.flag("charging: no parry, and no shield until the next activation")] = (
        False
    )
    pace: PaceKey = None
    cost: CostKey = None
    area: Annotated[bool, syntax.flag("an area attack, which can't be dodged")] = False
    also: Annotated[bool, syntax.flag("a further target of the area attack just made, at no cost")] = False
    counter: Annotated[bool, syntax.flag("the free counter-attack that a deflection earned")] = False
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()
    pool: Annotated[int, syntax.number("the defender spends this much pool")] = 0
    shield: Annotated[bool, syntax.flag("the defender uses the shield")] = False
    arc: Annotated[str, syntax.label("the arc that a ranged attack comes from")] = ""
    cover: CoverKey = None
    guard: Annotated[
        tuple[tuple[Name, int], ...], Syntax("guards", "an ally spends pool, of which a share counts")
    ] = ()
    screen: Annotated[Name, syntax.name("an ally's shield helps against a missile", positional=False)] = ""
    dodge: Annotated[Faces | None, Syntax("reaction", "the defender dodges")] = None
    block: Annotated[Faces | None, Syntax("reaction", "the defender blocks with shield or cover")] = None
    deflect: Annotated[Faces | None, Syntax("reaction", "the defender parries as a reaction")] = None
    react_cost: Annotated[int | None, syntax.number("haste: the activity to pay for the reaction")] = None
    react_skill: Annotated[int | None, syntax.number("a skill to react with instead")] = None
    crit: Annotated[Faces, syntax.faces("the face for each critical")] = ()
    effect: EffectKey = ""
    partial: PartialKey = None
    weapon: WeaponKey = field(default="", name="with")
    damage: DamageKey = None
    opportunity: Annotated[bool, syntax.flag("out of turn, from the round's activity, at a penalty")] = False
    one_roll: Annotated[bool, syntax.flag("all targets of this area attack meet the first one's roll")] = (
        False
    )
    covered: Annotated[
        Literal["yes", "no"] | None, syntax.choice("the branch of an either/or critical", ("yes", "no"))
    ] = None
    ability: AbilityKey = ""
    give_up: Annotated[
        int, syntax.line_only(syntax.number("each of a group first gives up this much OB to parry"))
    ] = 0

    def needs_the_turn(self) -> bool:
        return not (self.out_of_turn or self.interrupt or self.opportunity or self.counter)

    def unanswered(self) -> Self:
        return replace(self, covered=None)


class Bombard(Action, tag="bombard", frozen=True):
    """Make an area attack on whoever is in a zone, friends included. `attack zone=wall area` does the same.

    They all meet one roll. A victim's own dice are typed as in `roll.Grub.crit=67`.

    bombard wall ability=fireball roll=45
    bombard wall ability=fireball shields=Brynn
    """

    attack_role: ClassVar[AttackRole] = "attack"

    zone: Annotated[ZoneName, syntax.zone("the zone that is attacked", positional=True)]
    weapon: WeaponKey = field(default="", name="with")
    ability: AbilityKey = ""
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    surprised: Annotated[bool, syntax.flag("they are surprised")] = False
    cost: CostKey = None
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()
    cover: CoverKey = None
    shields: Annotated[tuple[Name, ...], Syntax("names", "those who use their shields")] = ()
    pools: Annotated[tuple[tuple[Name, int], ...], Syntax("guards", "those who spend pool")] = ()
    crit: Annotated[Faces, syntax.faces("the face for each critical, unless a victim has its own")] = ()
    effect: EffectKey = ""
    partial: PartialKey = None
    damage: DamageKey = None

    def on(self, target: str) -> Attack:
        """The area attack that it is, on one victim and before any defence."""
        shared = {
            key: getattr(self, key) for key in self.__struct_fields__ if key in Attack.__struct_fields__
        }
        return Attack(target, area=True, **shared)


class Finish(Action, tag="finish", frozen=True):
    """Kill an unconscious foe in melee, with no roll.

    finish Grub
    """

    target: Annotated[Name, syntax.name("who is finished")]


class Harm(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that one attack inflicts."""

    attacker: Name
    target: Name
    damage: int = 0
    effects: tuple[Effects, ...] = ()
    partial: Partial = "none"
    marks: tuple[Mark, ...] = ()  # that its target has failed to resist


class AttackResolved(RollEvent, tag="attack-resolved", frozen=True):
    target: Name
    weapon: str
    result: Result
    damage: int = 0
    damage_terms: tuple[Term, ...] = ()
    area: bool = False
    # The severity of a critical that it would have scored, and then what kept it from that.
    cancelled: tuple[Term, ...] = ()


class ZoneAttacked(RollEvent, tag="zone-attacked", frozen=True):
    """The one roll of an attack on a zone. An `AttackResolved` follows for each who is there."""

    zone: ZoneName
    weapon: str


class FinishingBlowStruck(CombatantEvent, tag="finishing-blow-struck", frozen=True):
    target: Name


class KnockedBack(CombatantEvent, tag="knocked-back", frozen=True):
    pass


class HarmDeferred(Event, tag="harm-deferred", frozen=True):
    harm: Harm

    def is_secret(self) -> bool:
        return bool(self.harm.marks) and all(mark.secret for mark in self.harm.marks)


class HarmLanded(CombatantEvent, tag="harm-landed", frozen=True):
    attacker: Name
    only_marks: bool = False  # which tell of themselves, unless they are secret

    def is_secret(self) -> bool:
        return self.only_marks
