"""Fights, rounds and activations: what begins and ends with each."""

from collections.abc import Sequence

from core.basics.options import option
from core.engine.decision import Decision
from core.engine.registry import decides, folds
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.rules.attack import harm
from core.rules.conditions import health, penalties, stun, tasks
from core.rules.turns import initiative
from events.combat.criticals import MovesChanged
from events.combat.defence import CounterEnded
from events.combat.turns import (
    ActivationBegan,
    End,
    FightEnded,
    FightStarted,
    Joined,
    Next,
    RoundBegan,
    Start,
)
from events.errors import Refusal


@folds(FightStarted)
def _fight_started(state: State, event: FightStarted) -> None:
    state.fight = event.fight
    for who in state.combatants.values():
        who.empty = ()
        _forget_activation(who)


@folds(RoundBegan)
def _round_began(state: State, event: RoundBegan) -> None:
    state.round, state.order, state.active, state.order_given = event.round, event.order, "", False
    for who in state.combatants.values():
        _forget_round(who)


@folds(ActivationBegan)
def _activation_began(state: State, event: ActivationBegan) -> None:
    state.active = event.name
    who = state.combatants[event.name]
    who.activated = True
    _forget_activation(who)


@folds(FightEnded)
def _fight_ended(state: State, event: FightEnded) -> None:
    state.round, state.active, state.order, state.next_order, state.order_given = 0, "", (), (), False
    for who in state.combatants.values():
        who.initiative, who.bonus, who.last_attacker = None, 0, ""
        _forget_round(who)
        _forget_activation(who)


def _forget_round(who: Combatant) -> None:
    who.activity = FULL_ACTIVITY
    who.paid = who.initiative_lost = 0
    who.shield_use = who.shield_arc = ""
    who.activated = who.disoriented = False


def _forget_activation(who: Combatant) -> None:
    who.pool = who.given_up = 0
    who.attacked = who.area_attack = who.charged = False
    who.readied = ""


@decides(Start)
def start(decision: Decision, command: Start) -> None:
    state = decision.state
    if state.round:
        raise Refusal("A fight is already under way. `end` it first, or change the order with `order`.")
    initiative.require_known(state, command.names)
    for name in command.names:
        if state.combatants[name].left:
            decision.emit(Joined(name))
    present = [name for name, who in state.combatants.items() if initiative.takes_part(who)]
    if not present:
        raise Refusal("There is nobody to fight. Bring combatants in with `add`.")
    _lapse(decision)
    decision.emit(FightStarted(state.fight + 1))
    if command.names:
        initiative.give_order(decision, command.names, present)
    else:
        initiative.roll_initiative(decision)
    _begin_round(decision)


@decides(Next)
def pass_turn(decision: Decision, command: Next) -> None:
    state = decision.state
    initiative.require_fight(state)
    if not any(initiative.takes_part(who) for who in state.combatants.values()):
        raise Refusal("Nobody is left to take a turn. Type `end`.")
    _lapse(decision)
    if state.active:
        _end_activation(decision, state.combatants[state.active])
    if following := _following(state):
        _begin_activation(decision, following)
    else:
        harm.land_deferred(decision)
        _begin_round(decision, command.order)
    decision.remember(round=state.round, reached=state.active)


@decides(End)
def end(decision: Decision, command: End) -> None:
    state = decision.state
    initiative.require_fight(state)
    harm.land_deferred(decision)
    _lapse(decision)
    for who in state.combatants.values():
        tasks.cancel(decision, who)
        if who.alive:
            health.catch_breath(decision, who)
    decision.emit(FightEnded())
    for who in state.combatants.values():
        if who.alive and (who.bleed or who.dying):
            decision.advise(f"{who.name} is still {'dying' if who.dying else 'bleeding'}.")


def _following(state: State) -> Combatant | None:
    start = state.order.index(state.active) + 1 if state.active else 0
    waiting = (state.combatants[name] for name in state.order[start:])
    return next((who for who in waiting if initiative.takes_part(who) and not who.activated), None)


def _lapse(decision: Decision) -> None:
    """Chances that were not taken go when the turn passes."""
    for who in decision.state.combatants.values():
        if who.offer:
            stun.close_offer(decision, who)
        if who.counter:
            decision.emit(CounterEnded(who.name))
        if who.moves:
            decision.emit(MovesChanged(who.name))


def _begin_round(decision: Decision, kept_order: Sequence[str] = ()) -> None:
    state = decision.state
    decision.emit(RoundBegan(state.round + 1, initiative.order_for_round(decision, kept_order)))
    if state.round > 1:
        for who in state.combatants.values():
            health.bleed_and_fade(decision, who)
    if first := _following(state):
        _begin_activation(decision, first)


def _begin_activation(decision: Decision, who: Combatant) -> None:
    decision.emit(ActivationBegan(who.name))
    if option(decision.state, "stun-tick") == "start":
        stun.tick(decision, who)
    stun.take_hold_again(decision, who)
    tasks.work_on(decision, who)


def _end_activation(decision: Decision, who: Combatant) -> None:
    if not who.alive:
        return
    if option(decision.state, "stun-tick") == "end":
        stun.tick(decision, who)
    if who.timed:
        penalties.tick(decision, who)
        health.update_health(decision, who)
