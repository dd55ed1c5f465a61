"""Taking an offer to resist stun, or to wake from a collapse."""

from collections.abc import Iterator

from core.basics import marks
from core.basics.dying import is_lingering
from core.basics.options import CHECK_VS
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.machines import stun as machine
from core.rules.actions.checks import roll_modifiers
from core.rules.conditions import stun, tasks
from events.conditions.marks import RESISTING_STUN
from events.conditions.stun import Resist, ResistanceChecked
from events.dice import Term

RULE = Rule("resistance", "Actions", topic="Stun")
RESIST_VS = RULE.number("resist-vs", CHECK_VS, "the total that resists stun, or wakes from a collapse")

NOTHING_TO_RESIST = RULE.message(
    "nothing-to-resist", "{name} has no stun in effect, so there is nothing to resist."
)
NO_OFFER = RULE.message(
    "no-offer", "{name} has no open offer to resist.", "Wait for their next activation", forcible=True
)
NO_OFFERS = RULE.message(
    "no-offers",
    "Nobody has an open offer to resist.",
    "One opens with new stun, and as an activation begins.",
)
TOO_FAR_GONE = RULE.message("too-far-gone", "{name} is dying, and can't wake.", "`heal` them first.")
SEVERAL_OFFERS = RULE.message(
    "several-offers", "{names: and } may each resist.", "Say who, as in `resist NAME`."
)
RULE.records(ResistanceChecked)


def _cannot_resist(who: Combatant) -> RuleRefusal | None:
    if not stun.is_in_effect(who):
        return NOTHING_TO_RESIST(name=who.name)
    if is_lingering(who):
        return TOO_FAR_GONE(name=who.name)
    return None if who.offer else NO_OFFER(name=who.name)


@RULE.decides(Resist)
def resist(decision: Decision, command: Resist) -> None:
    who = _resister(decision.state, command.name or command.actor)
    decision.remember(name=who.name, actor="")
    decision.enforce(who, _cannot_resist(who))
    offer = who.offer
    terms = [
        Term("skill", who.figures.endurance, who.name, "Endurance"),
        *roll_modifiers(decision, who, command),
        *marks.on_checks(who, RESISTING_STUN, "endurance"),
    ]
    check = decision.roll(f"{who.name}'s resistance", terms, RESIST_VS.of(decision.state))
    decision.emit(ResistanceChecked(who.name, check))
    if check.succeeded:
        stun.fire(decision, who, machine.on_resisted(who.stun))
        if offer and not who.collapsed:
            stun.set_pool(decision, who, offer.pool, "resisted")
            stun.set_footing(decision, who, prone=offer.prone)
    stun.close_offer(decision, who)
    tasks.work_on(decision, who)


@RULE.enumerates(Resist)
def _resisting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(Resist(who.name), _cannot_resist(who))


def _resister(state: State, name: str) -> Combatant:
    if name:
        return state.living(name)
    offered = [who for who in state.combatants.values() if who.offer]
    if not offered:
        raise NO_OFFERS()
    if len(offered) > 1:
        raise SEVERAL_OFFERS(names=tuple(who.name for who in offered))
    return offered[0]
