"""What a mighty blow may do instead: penetrate, or sunder."""

from typing import Annotated, ClassVar

from core.basics.blow import Blow, Outcome
from core.basics.figures import armour_tier, total
from core.engine.decision import Decision, Requirements
from core.engine.dice import Dice
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ATTACK_DECLARED, DAMAGE, HIT
from core.modules.gritty.blows import add_attack_verb
from core.modules.gritty.luck import is_lucky, out_of_luck
from core.modules.gritty.sheets import natural_tier
from core.modules.gritty.traits import traits_of
from core.rules.setup.editing import edit
from events import syntax
from events.base import CombatantEvent, Visibility
from events.combat.attacks import Attack
from events.dice import Term
from events.references import Name
from events.setup.combatants import ARMOURS, Edit, Sheet

RULE = Rule("mighty blows", "Rule modules")
PENETRATING = RULE.number(
    "penetrate-damage", 150, "the % of its damage that a mighty penetrating blow does", 100
)

LACKS_THE_TRAIT = RULE.message(
    "lacks-the-trait", "A {weapon} can't {verb}.", "Use `attack`, or give it the trait with `traits`."
)
NO_SHIELD_TO_LOSE = RULE.message("no-shield-to-lose", "{name} has no shield to lose.", "Leave out `luck`.")
NO_ARMOUR_TO_SUNDER = RULE.message(
    "no-armour-to-sunder", "{name} wears no armour to sunder.", "Use `attack`."
)
RULE.term("penetrate", "penetrating", "A mighty blow may do more, rounded up, ignoring armour.")


class Penetrate(Attack, tag="penetrate", frozen=True):
    """Gritty: attack at a gap with a weapon that penetrates. A mighty blow does more, and ignores armour.

    penetrate Grub roll=99,80
    """


class Sunder(Attack, tag="sunder", frozen=True):
    """Gritty: attack with a weapon that sunders. A mighty blow lowers worn armour a tier, and does no damage.

    sunder Grub roll=99,80 luck roll.luck=70
    """

    luck: Annotated[bool, syntax.flag("the defender tests Luck, to lose the shield instead")] = False


class Sundered(CombatantEvent, tag="sundered", frozen=True):
    visibility: ClassVar[Visibility] = "everyone"

    target: Name

    def tell(self) -> str:
        return f"{self.name}'s blow sunders {self.target}'s defences."


add_attack_verb(RULE, Penetrate)
add_attack_verb(RULE, Sunder)
RULE.records(Sundered)


def _wears_armour(who: Combatant) -> bool:
    return armour_tier(who) > natural_tier(who)


@RULE.on(ATTACK_DECLARED, order=30)
def _require_the_trait(state: State, blow: Blow) -> Requirements:
    command, target = blow.command, blow.target
    blow.ignores_armour_if_mighty |= isinstance(command, Penetrate)
    if isinstance(command, Penetrate | Sunder) and command.verb() not in traits_of(state, blow.weapon.name):
        yield LACKS_THE_TRAIT(weapon=blow.weapon.name, verb=command.verb())
    if isinstance(command, Sunder) and command.luck:
        yield out_of_luck(target)
        yield None if target.sheet.shield else NO_SHIELD_TO_LOSE(name=target.name)
    elif isinstance(command, Sunder) and not _wears_armour(target):
        yield NO_ARMOUR_TO_SUNDER(name=target.name)


@RULE.on(DAMAGE, order=30)  # after any doubling
def _penetrate(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    if not (mighty and isinstance(blow.command, Penetrate)):
        return terms
    unarmoured = [term for term in terms if term.who != blow.target.name]
    whole = max(0, total(unarmoured))
    return [*unarmoured, Term("penetrate", PENETRATING.share(state, whole, round_up=True) - whole)]


@RULE.on(HIT, order=10)
def _sunder(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if hit.mighty and isinstance(blow.command, Sunder):
        return Outcome("hit", aftermath=(Sundered(blow.attacker.name, blow.target.name),))
    return hit


@RULE.after(Sundered, order=40)
def _break_something(decision: Decision, event: Sundered) -> None:
    command, target = decision.command, decision.state.combatants[event.target]
    if isinstance(command, Sunder) and command.luck and is_lucky(decision, target, "luck"):
        edit(decision, Edit(target.name, Sheet(shield=0)))
    elif _wears_armour(target):
        edit(decision, Edit(target.name, Sheet(armour=ARMOURS[armour_tier(target) - 1])))
