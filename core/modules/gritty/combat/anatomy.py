"""Damage types: crush does half to the boneless, and puncture half to those without vitals."""

from core.basics.blow import Blow
from core.basics.figures import total
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import DAMAGE
from core.modules.gritty.sheets import GRIT
from events.dice import Term

RULE = Rule("anatomy")
RULE.term("anatomy", "{note}", "Crush does half to the boneless, and puncture to those without vitals.")


@RULE.on(DAMAGE, order=40)  # after all that raises damage
def _halve(state: State, blow: Blow, terms: list[Term], is_mighty: bool) -> list[Term]:
    grit = GRIT.of(blow.target)
    immunities = {"crush": grit.boneless and "boneless", "puncture": grit.no_vitals and "no vitals"}
    if not (immunity := immunities.get(blow.weapon.critical)):
        return terms
    return [*terms, Term("anatomy", -((max(0, total(terms)) + 1) // 2), blow.target.name, immunity)]
