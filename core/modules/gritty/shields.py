"""A shield as armour: a tier more from the front."""

from core.blow import Blow
from core.extension import BLOW
from core.modules.gritty import holds, sneaking  # noqa: F401  (they say first whether armour counts)
from core.modules.gritty.common import A_STAMINA, GRITTY
from core.options import OPTIONS, one_of, option
from core.rules.defence import shield_out_of_use
from core.ruling import Adjustable, Ruling
from core.terms import TERMS, TermRule
from events.combatants import ARMOURS
from events.dice import Term

OPTIONS["shield"] = one_of("shield", "bonus armour", "with gritty on, what a shield counts as")
TERMS["shield-armour"] = TermRule("shield", "As armour, a shield over heavy armour takes 3 more off.")


@BLOW.add(GRITTY)
def _count_as_armour(ruling: Ruling, blow: Blow) -> None:
    command = blow.command
    if option(ruling.state, "shield") != "armour":
        return
    if command.shield or command.screen:
        raise Adjustable("At this table a shield counts as armour.", "Leave it out.", shield=False, screen="")
    if command.flank or command.rear or blow.ignores_armour or shield_out_of_use(ruling.state, blow.target):
        return
    if ARMOURS[blow.armour] == "heavy":
        blow.damage_terms.append(Term("shield-armour", -A_STAMINA, blow.target.name))
    else:
        blow.armour_shift += 1
