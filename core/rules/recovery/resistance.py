"""Taking an offer to resist stun, or to wake from a collapse."""

from core.engine.decision import Decision
from core.engine.registry import decides, only_recorded
from core.engine.state import Combatant, State
from core.rules.actions.checks import CHECK_AGAINST, roll_modifiers
from core.rules.conditions import stun, tasks
from events.conditions.stun import Resist, ResistanceChecked
from events.dice import Term
from events.errors import Refusal

only_recorded(ResistanceChecked)


@decides(Resist)
def resist(decision: Decision, command: Resist) -> None:
    who = _resister(decision.state, command.name or command.actor)
    decision.remember(name=who.name, actor="")
    if not stun.is_in_effect(who):
        raise Refusal(f"{who.name} has no stun in effect, so there is nothing to resist.")
    offer = who.offer
    if not offer:
        decision.forbid(who, f"{who.name} has no open offer to resist.", "Wait for their next activation")
    terms = [
        Term("skill", who.figures.endurance, who.name, "Endurance"),
        *roll_modifiers(decision, who, command),
    ]
    check = decision.roll(f"{who.name}'s resistance", terms, CHECK_AGAINST)
    decision.emit(ResistanceChecked(who.name, check))
    if check.succeeded:
        stun.fire(decision, who, "resist")
        if offer and not who.collapsed:
            stun.set_pool(decision, who, offer.pool, "resisted")
            stun.set_footing(decision, who, prone=offer.prone)
    stun.close_offer(decision, who)
    tasks.work_on(decision, who)


def _resister(state: State, name: str) -> Combatant:
    if name:
        return state.living(name)
    offered = [who for who in state.combatants.values() if who.offer]
    if not offered:
        raise Refusal(
            "Nobody has an open offer to resist. One opens with new stun, and as an activation begins."
        )
    if len(offered) > 1:
        raise Refusal(f"{' and '.join(who.name for who in offered)} may each resist. Say who: `resist NAME`.")
    return offered[0]
