"""Damage types: crush does half to the boneless, and puncture half to those without vitals."""

from core.basics.blow import Blow
from core.basics.figures import total
from core.basics.terms import TERMS, TermRule
from core.engine.extension import DAMAGE
from core.engine.state import State
from core.modules.gritty.combat import mighty  # noqa: F401  (halving comes after all that raises damage)
from core.modules.gritty.common import GRITTY
from core.modules.gritty.sheets import GRIT
from events.dice import Term

TERMS["anatomy"] = TermRule(
    "{note}", "Crush does half to the boneless, and puncture to those without vitals."
)


@DAMAGE.add(GRITTY)
def _halve(state: State, blow: Blow, terms: list[Term], is_mighty: bool) -> list[Term]:
    grit = GRIT.of(blow.target)
    proofs = {"crush": grit.boneless and "boneless", "puncture": grit.no_vitals and "no vitals"}
    if not (proof := proofs.get(blow.weapon.critical)):
        return terms
    return [*terms, Term("anatomy", -((max(0, total(terms)) + 1) // 2), blow.target.name, proof)]
