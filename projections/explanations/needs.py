"""What a roll that someone is offered needs, said before they roll."""

from collections.abc import Sequence

from core.basics.figures import standing_terms, total
from core.basics.options import DODGE_PRONE
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.engine.state import Combatant, State
from core.rules.actions.acting import COSTS
from core.rules.actions.checks import SUCCESS_AT
from core.rules.attack.reactions import roll_terms
from core.rules.marks.saves import check_terms
from events.combat.defence import Reaction
from events.conditions.stun import Resist, ResistanceChecked
from events.dice import Term
from events.text import number
from projections.narration.wording import terms


def to_resist(rulebook: Rulebook, state: State, name: str) -> str:
    """It is tried, so that every rule has its say. It is empty if the rules would refuse it."""
    trial = Resist(name, total=0)
    try:
        events = rulebook.decide(state, trial, Dice(trial, seed="")).events
    except RuleRefusal:
        return ""
    check = next(event.sum for event in events if isinstance(event, ResistanceChecked))
    return _to_reach(rulebook, check.needed or 0, check.terms)


def to_pass(rulebook: Rulebook, state: State, who: Combatant, skill: str, needed: int) -> str:
    """A check that a mark forces."""
    return _to_reach(rulebook, needed, check_terms(who, skill, standing_terms(state, who)))


def _to_reach(rulebook: Rulebook, needed: int, added: Sequence[Term]) -> str:
    working = _working(rulebook, added)
    return f"It needs a roll of {number(needed - total(added))} or more, to reach {needed} with {working}."


def _working(rulebook: Rulebook, added: Sequence[Term]) -> str:
    return terms(rulebook, (each for each in added if each.value)) or "no bonus"


def price_of_reacting(state: State, who: Combatant, haste: int | None) -> str:
    cost = haste or COSTS["reaction"].of(state)
    price = f"all your {cost} activity" if cost >= who.activity else f"{cost} of your {who.activity} activity"
    return f"A reaction costs {price} for this round."


def to_react(rulebook: Rulebook, state: State, who: Combatant, reaction: Reaction, haste: int | None) -> str:
    added = roll_terms(state, who, reaction, haste)
    working = _working(rulebook, added)
    fall = " It leaves you prone." if reaction == "dodge" and DODGE_PRONE.of(state) else ""
    return f"helps from a roll of {number(SUCCESS_AT.of(state) - total(added))} up ({working}).{fall}"
