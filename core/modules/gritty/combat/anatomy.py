"""Damage types: crush does less to the boneless, and puncture to those without vitals."""

from core.basics.blow import Blow
from core.basics.figures import total
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import DAMAGE
from core.modules.gritty.sheets import GRIT
from events.dice import Term

RULE = Rule("anatomy")
SHARE = RULE.number(
    "anatomy-share", 50, "the % of crush that the boneless take, and of puncture without vitals", 0, 100
)

RULE.term("anatomy", "{note}", "Crush does less to the boneless, and puncture to those without vitals.")


@RULE.on(DAMAGE, order=40)  # after all that raises damage
def _halve(state: State, blow: Blow, terms: list[Term], is_mighty: bool) -> list[Term]:
    grit = GRIT.of(blow.target)
    immunities = {"crush": grit.boneless and "boneless", "puncture": grit.no_vitals and "no vitals"}
    if not (immunity := immunities.get(blow.weapon.critical)):
        return terms
    whole = max(0, total(terms))
    return [*terms, Term("anatomy", SHARE.share(state, whole) - whole, blow.target.name, immunity)]
