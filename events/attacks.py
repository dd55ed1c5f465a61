"""Attacks and what they inflict."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from events import words
from events.activity import CostKey, PaceKey
from events.base import Action, Event, ExemptKey, InvokeKey, ModKey, Personal, Reckoned, RollKey, TotalKey
from events.dice import Faces, Term
from events.effects import Effects
from events.words import Word

Partial = Literal["off-balance", "prone", "knocked-back", "none"]
Result = Literal["hit", "partial", "miss", "fumble", "stopped"]


class Attack(Action, tag="attack", frozen=True):
    """Attack with the weapon in hand. The defender's choices go on the same line.

    attack Grub roll=82
    attack Aldric roll=97,41 pool=20 shield
    attack Aldric roll=90 dodge=77 crit=67
    """

    out_of_turn: ClassVar[bool] = False  # for a rule module's own kinds of attack

    target: Annotated[str, words.name("who is attacked")]
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    flank: Annotated[bool, words.flag("from the flank")] = False
    rear: Annotated[bool, words.flag("from the rear")] = False
    surprised: Annotated[bool, words.flag("the target is surprised")] = False
    charge: Annotated[bool, words.flag("charging: no parry, and no shield until the next activation")] = False
    pace: PaceKey = None
    cost: CostKey = None
    area: Annotated[bool, words.flag("an area attack, which can't be dodged")] = False
    also: Annotated[bool, words.flag("a further target of the area attack just made, at no cost")] = False
    counter: Annotated[bool, words.flag("the free counter-attack that a deflection earned")] = False
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()
    pool: Annotated[int, words.number("the defender spends this much pool")] = 0
    shield: Annotated[bool, words.flag("the defender uses the shield")] = False
    arc: Annotated[str, words.label("the arc that a ranged attack comes from")] = ""
    cover: Annotated[int, words.number("the defender's cover")] = 0
    guard: Annotated[tuple[tuple[str, int], ...], Word("guards", "an ally spends pool, for half")] = ()
    screen: Annotated[str, words.name("an ally's shield stops a missile, for half", positional=False)] = ""
    dodge: Annotated[Faces | None, Word("reaction", "the defender dodges")] = None
    block: Annotated[Faces | None, Word("reaction", "the defender blocks with shield or cover")] = None
    deflect: Annotated[Faces | None, Word("reaction", "the defender parries as a reaction")] = None
    react_cost: Annotated[int | None, words.number("haste: the activity to pay for the reaction")] = None
    react_skill: Annotated[int | None, words.number("a skill to react with instead")] = None
    crit: Annotated[Faces, words.faces("the face for each critical")] = ()
    effect: Annotated[str, words.text("effects from a book, in place of the table's", positional=False)] = ""
    partial: Annotated[Partial | None, words.choice("what 76 to 100 does", get_args(Partial))] = None


class Finish(Action, tag="finish", frozen=True):
    """Kill an unconscious foe in melee, for the whole round and with no roll.

    finish Grub
    """

    target: Annotated[str, words.name("who is finished")]


class Harm(Struct, frozen=True, omit_defaults=True, gc=False):
    """All that one attack inflicts."""

    attacker: str
    target: str
    damage: int = 0
    effects: tuple[Effects, ...] = ()
    partial: Partial = "none"


class AttackResolved(Reckoned, tag="attack-resolved", frozen=True):
    target: str
    weapon: str
    result: Result
    damage: int = 0
    damage_terms: tuple[Term, ...] = ()
    area: bool = False


class FinishingBlowStruck(Personal, tag="finishing-blow-struck", frozen=True):
    target: str


class KnockedBack(Personal, tag="knocked-back", frozen=True):
    pass


class HarmDeferred(Event, tag="harm-deferred", frozen=True):
    harm: Harm


class HarmLanded(Personal, tag="harm-landed", frozen=True):
    attacker: str
