"""What a roll that someone is offered needs, said before they roll."""

from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.engine.state import State
from events.conditions.stun import Resist, ResistanceChecked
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
    needed, added = check.needed or 0, terms(rulebook, check.terms)
    return f"It needs a roll of {number(needed - check.total)} or more, to reach {needed} with {added}."
