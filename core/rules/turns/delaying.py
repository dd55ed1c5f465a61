"""Putting off the rest of an activation. It neither ends nor begins again, so nothing ticks twice."""

from itertools import takewhile

from core.engine.decision import Decision
from core.engine.messages import refuse
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import TURN_PASSES
from core.rules.actions.acting import HAS_LEFT, NO_ACTOR, OTHERS_TURN, no_fight
from core.rules.turns import rounds
from events.combat.turns import ActivationDelayed, Delay

RULE = Rule("delaying", "Actions")
NOT_STILL_TO_COME = RULE.message(
    "not-still-to-come",
    "{after} does not come after {name} in this round.",
    "Name someone who does, or use `order` for the next round.",
)
NOBODY_TO_WAIT_FOR = RULE.message("nobody-to-wait-for", "{name} is the last in this round.")


@RULE.folds(ActivationDelayed)
def _delayed(state: State, event: ActivationDelayed) -> None:
    state.combatants[event.name].delayed = "with an offer" if event.may_resist else "plainly"
    state.order = event.reordered(state.order)


def _delayer(state: State, command: Delay) -> Combatant:
    refuse(no_fight(state))
    if not state.active:
        raise NO_ACTOR("Pass it with `next`.", verb=command.verb())
    who = state.living(command.actor or state.active)
    if who.name != state.active:
        raise OTHERS_TURN(name=who.name, active=state.active).without_force("Pass the turn with `next`.")
    if who.left:
        raise HAS_LEFT(name=who.name).without_force("Pass the turn with `next`.")
    return who


@RULE.decides(Delay)
def delay(decision: Decision, command: Delay) -> None:
    state, who = decision.state, _delayer(decision.state, command)
    place = state.place
    to_come = list(takewhile(lambda name: name != who.name, state.order[place + 1 :]))
    if command.after and state.named(command.after).name not in to_come:
        raise NOT_STILL_TO_COME(after=command.after, name=who.name)
    if not to_come:
        raise NOBODY_TO_WAIT_FOR(name=who.name)
    decision.emit(ActivationDelayed(who.name, command.after, who.offer is not None, state.nth))
    decision.run_hooks(TURN_PASSES, state.combatants.values())
    following = rounds.first_waiting(state, place)
    rounds.give_turn(decision, state.place if following is None else following)
    decision.remember(actor=who.name, round=state.round, reached=state.active, nth=state.nth)
