"""Taking an offer to resist stun, or to wake from a collapse."""

from core.registry import decides, only_recorded
from core.rules import stun, tasks
from core.rules.checks import CHECK_AGAINST, hindrances
from core.ruling import Ruling
from core.state import Combatant, State
from events.dice import Term
from events.errors import Refusal
from events.stun import Resist, ResistanceChecked

only_recorded(ResistanceChecked)


@decides(Resist)
def resist(ruling: Ruling, command: Resist) -> None:
    who = _resister(ruling.state, command.name or command.actor)
    ruling.remember(name=who.name, actor="")
    if not stun.is_in_effect(who):
        raise Refusal(f"{who.name} has no stun in effect, so there is nothing to resist.")
    offer = who.offer
    if not offer:
        ruling.forbid(who, f"{who.name} has no open offer to resist.", "Wait for their next activation")
    terms = [Term("skill", who.figures.endurance, who.name, "Endurance"), *hindrances(ruling, who, command)]
    check = ruling.reckon(f"{who.name}'s resistance", terms, CHECK_AGAINST)
    ruling.emit(ResistanceChecked(who.name, check))
    if check.succeeded:
        stun.fire(ruling, who, "resist")
        if offer and not who.collapsed:
            stun.set_pool(ruling, who, offer.pool, "resisted")
            stun.set_footing(ruling, who, prone=offer.prone)
    stun.close_offer(ruling, who)
    tasks.work_on(ruling, who)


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
