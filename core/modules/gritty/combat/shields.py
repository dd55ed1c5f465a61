"""A shield as armour: a tier more from the front."""

from typing import Literal, get_args

from core.basics.blow import Blow
from core.engine.messages import RuleRefusal
from core.engine.options import Option, one_of
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import DEFENCES_CHOSEN, TARGET_MEETS_BLOW
from core.modules.gritty.module import HP_PER_STAMINA
from core.rules.attack.defence import shield_out_of_use
from events.dice import Term
from events.setup.combatants import ARMOURS

CountsAs = Literal["bonus", "armour"]

RULE = Rule("shields as armour")
SHIELD_IS_ARMOUR = RULE.message(
    "shield-is-armour", "At this table a shield counts as armour.", "Leave it out."
)
SHIELD: Option[CountsAs] = RULE.option(one_of("shield", get_args(CountsAs), "what a shield counts as"))
RULE.term(
    "shield-armour", "shield", "As armour, a shield over heavy armour takes a point of Stamina more off."
)


@RULE.on(DEFENCES_CHOSEN, order=30)
def _give_no_bonus(state: State, blow: Blow) -> RuleRefusal | None:
    if SHIELD.of(state) == "armour" and (blow.command.shield or blow.command.screen):
        return SHIELD_IS_ARMOUR().retry_with(shield=False, screen="")
    return None


@RULE.on(TARGET_MEETS_BLOW, order=20)
def _count_as_armour(state: State, blow: Blow) -> None:
    if SHIELD.of(state) != "armour":
        return
    if not blow.shield_covers or blow.ignores_armour or shield_out_of_use(state, blow.target):
        return
    blow.shield_covers = False
    if ARMOURS[blow.armour] == "heavy":
        blow.damage_terms.append(Term("shield-armour", -HP_PER_STAMINA.of(state), blow.target.name))
    else:
        blow.armour_shift += 1
