"""The finishing blow, which kills an unconscious foe with no roll."""

from collections.abc import Iterator

from core.basics.field.position import not_beside
from core.basics.weapons import in_hand
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.actions.acting import acting, others, pay, possible
from core.rules.attack import harm
from core.rules.attack.attacks import bad_target
from events.combat.attacks import Finish, FinishingBlowStruck, Harm
from events.conditions.effects import Effects

RULE = Rule("finishing", "Actions", topic="Activity")
COST = RULE.number("cost-finish", 100, "the activity for a finishing blow", 0, FULL_ACTIVITY)

RULE.records(FinishingBlowStruck)
FINISH_NEEDS_MELEE = RULE.message(
    "finish-needs-melee", "A finishing blow is struck in melee, and {name} holds a {weapon}.", "Use `wield`."
)
NOT_UNCONSCIOUS = RULE.message(
    "not-unconscious", "{name} is not unconscious.", "Make an `attack`, or use `kill`."
)


def _cannot_finish(state: State, who: Combatant, target: Combatant) -> RuleRefusal | None:
    if in_hand(state, who).attack != "melee":
        return FINISH_NEEDS_MELEE(name=who.name, weapon=who.weapon)
    return None if target.stun in ("unconscious", "collapsed") else NOT_UNCONSCIOUS(name=target.name)


@RULE.decides(Finish)
def finish(decision: Decision, command: Finish) -> None:
    state, who = decision.state, acting(decision, command)
    refuse(bad_target(state, who, command.target) or _cannot_finish(state, who, state.named(command.target)))
    decision.enforce(who, not_beside(who, state.combatants[command.target]))
    pay(decision, who, COST.of(state), "finish")
    decision.emit(FinishingBlowStruck(who.name, command.target))
    harm.inflict(decision, Harm(who.name, command.target, effects=(Effects(dead=True),)))


@RULE.enumerates(Finish)
def _finishing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for target in others(state, who):
        why_not = _cannot_finish(state, who, target) or not_beside(who, target)
        yield possible(state, who, Finish(target.name), why_not, cost=COST.of(state))
