"""A shield as armour: a tier more from the front."""

from core.basics.blow import Blow
from core.basics.options import OPTIONS, one_of, option
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision, PartRefused
from core.engine.extension import BLOW
from core.modules.gritty.combat import holds, sneaking  # noqa: F401  (they say first whether armour counts)
from core.modules.gritty.common import A_STAMINA, GRITTY
from core.rules.attack.defence import shield_out_of_use
from events.dice import Term
from events.setup.combatants import ARMOURS

OPTIONS["shield"] = one_of("shield", "bonus armour", "with gritty on, what a shield counts as")
TERMS["shield-armour"] = TermRule("shield", "As armour, a shield over heavy armour takes 3 more off.")


@BLOW.add(GRITTY)
def _count_as_armour(decision: Decision, blow: Blow) -> None:
    command = blow.command
    if option(decision.state, "shield") != "armour":
        return
    if command.shield or command.screen:
        raise PartRefused(
            "At this table a shield counts as armour.", "Leave it out.", shield=False, screen=""
        )
    if command.flank or command.rear or blow.ignores_armour or shield_out_of_use(decision.state, blow.target):
        return
    if ARMOURS[blow.armour] == "heavy":
        blow.damage_terms.append(Term("shield-armour", -A_STAMINA, blow.target.name))
    else:
        blow.armour_shift += 1
