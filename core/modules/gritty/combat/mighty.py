"""What a mighty blow may do instead: penetrate, or sunder."""

from typing import Annotated

from core.basics.blow import Blow, Outcome
from core.basics.figures import armour_tier, total
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import AFTER, BLOW, DAMAGE, HIT
from core.engine.registry import only_recorded
from core.engine.state import Combatant, State
from core.modules.gritty.combat import preparing, sneaking  # noqa: F401
from core.modules.gritty.common import GRITTY, decided_as_an_attack
from core.modules.gritty.luck import is_lucky, require_luck
from core.modules.gritty.sheets import natural_tier
from core.modules.gritty.traits import traits_of
from core.rules.setup.combatants import edit
from events import syntax
from events.base import CombatantEvent
from events.combat.attacks import Attack
from events.dice import Term
from events.errors import Refusal
from events.setup.combatants import ARMOURS, Edit, Sheet

TERMS["penetrate"] = TermRule("penetrating", "A mighty blow may do 150%, rounded up, ignoring armour.")


class Penetrate(Attack, tag="penetrate", frozen=True):
    """Gritty: attack at a gap with a weapon that penetrates. A mighty blow does 150% and ignores armour.

    penetrate Grub roll=99,80
    """


class Sunder(Attack, tag="sunder", frozen=True):
    """Gritty: attack with a weapon that sunders. A mighty blow lowers worn armour a tier, and does no damage.

    sunder Grub roll=99,80 luck roll.luck=70
    """

    luck: Annotated[bool, syntax.flag("the defender tests Luck, to lose the shield instead")] = False


class Sundered(CombatantEvent, tag="sundered", frozen=True):
    target: str

    def tell(self) -> str:
        return f"{self.name}'s blow sunders {self.target}'s defences."

    def tell_players(self) -> str:
        return self.tell()


decided_as_an_attack(Penetrate)
decided_as_an_attack(Sunder)
only_recorded(Sundered)


def _wears_armour(who: Combatant) -> bool:
    return armour_tier(who) > natural_tier(who)


@BLOW.add(GRITTY)
def _require_the_trait(decision: Decision, blow: Blow) -> None:
    command, target = blow.command, blow.target
    if isinstance(command, Penetrate | Sunder) and command.verb() not in traits_of(
        decision.state, blow.weapon.name
    ):
        raise Refusal(
            f"A {blow.weapon.name} can't {command.verb()}. Use `attack`, or give it the trait with `traits`."
        )
    if isinstance(command, Sunder) and command.luck:
        require_luck(target)
        if not target.sheet.shield:
            raise Refusal(f"{target.name} has no shield to lose. Leave out `luck`.")
    elif isinstance(command, Sunder) and not _wears_armour(target):
        raise Refusal(f"{target.name} wears no armour to sunder. Use `attack`.")


@DAMAGE.add(GRITTY)
def _penetrate(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    if not (mighty and isinstance(blow.command, Penetrate)):
        return terms
    unarmoured = [term for term in terms if term.who != blow.target.name]
    return [*unarmoured, Term("penetrate", (max(0, total(unarmoured)) + 1) // 2)]


@HIT.add(GRITTY)
def _sunder(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    if hit.mighty and isinstance(blow.command, Sunder):
        return Outcome("hit", aftermath=(Sundered(blow.attacker.name, blow.target.name),))
    return hit


@AFTER.add(GRITTY)
def _break_something(decision: Decision) -> None:
    command = decision.command
    if not (isinstance(command, Sunder) and Sundered(command.actor, command.target) in decision.events):
        return
    target = decision.state.combatants[command.target]
    if command.luck and is_lucky(decision, target, "luck"):
        edit(decision, Edit(target.name, Sheet(shield=0)))
    elif _wears_armour(target):
        edit(decision, Edit(target.name, Sheet(armour=ARMOURS[armour_tier(target) - 1])))
