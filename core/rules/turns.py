"""Fights, rounds and activations: what begins and ends with each."""

from collections.abc import Sequence

from core.options import option
from core.registry import decides, folds
from core.rules import harm, health, initiative, penalties, stun, tasks
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from events.criticals import MovesChanged
from events.defence import CounterEnded
from events.errors import Refusal
from events.turns import ActivationBegan, End, FightEnded, FightStarted, Joined, Next, RoundBegan, Start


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
def start(ruling: Ruling, command: Start) -> None:
    state = ruling.state
    if state.round:
        raise Refusal("A fight is already under way. `end` it first, or change the order with `order`.")
    initiative.require_known(state, command.names)
    for name in command.names:
        if state.combatants[name].left:
            ruling.emit(Joined(name))
    present = [name for name, who in state.combatants.items() if initiative.takes_part(who)]
    if not present:
        raise Refusal("There is nobody to fight. Bring combatants in with `add`.")
    _lapse(ruling)
    ruling.emit(FightStarted(state.fight + 1))
    if command.names:
        initiative.give_order(ruling, command.names, present)
    else:
        initiative.roll_initiative(ruling)
    _begin_round(ruling)


@decides(Next)
def pass_turn(ruling: Ruling, command: Next) -> None:
    state = ruling.state
    initiative.require_fight(state)
    if not any(initiative.takes_part(who) for who in state.combatants.values()):
        raise Refusal("Nobody is left to take a turn. Type `end`.")
    _lapse(ruling)
    if state.active:
        _end_activation(ruling, state.combatants[state.active])
    if following := _following(state):
        _begin_activation(ruling, following)
    else:
        harm.land_deferred(ruling)
        _begin_round(ruling, command.order)
    ruling.remember(round=state.round, reached=state.active)


@decides(End)
def end(ruling: Ruling, command: End) -> None:
    state = ruling.state
    initiative.require_fight(state)
    harm.land_deferred(ruling)
    _lapse(ruling)
    for who in state.combatants.values():
        tasks.cancel(ruling, who)
        if who.alive:
            health.catch_breath(ruling, who)
    ruling.emit(FightEnded())
    for who in state.combatants.values():
        if who.alive and (who.bleed or who.dying):
            ruling.advise(f"{who.name} is still {'dying' if who.dying else 'bleeding'}.")


def _following(state: State) -> Combatant | None:
    start = state.order.index(state.active) + 1 if state.active else 0
    waiting = (state.combatants[name] for name in state.order[start:])
    return next((who for who in waiting if initiative.takes_part(who) and not who.activated), None)


def _lapse(ruling: Ruling) -> None:
    """Chances that were not taken go when the turn passes."""
    for who in ruling.state.combatants.values():
        if who.offer:
            stun.close_offer(ruling, who)
        if who.counter:
            ruling.emit(CounterEnded(who.name))
        if who.moves:
            ruling.emit(MovesChanged(who.name))


def _begin_round(ruling: Ruling, kept_order: Sequence[str] = ()) -> None:
    state = ruling.state
    ruling.emit(RoundBegan(state.round + 1, initiative.order_for_round(ruling, kept_order)))
    if state.round > 1:
        for who in state.combatants.values():
            health.bleed_and_fade(ruling, who)
    if first := _following(state):
        _begin_activation(ruling, first)


def _begin_activation(ruling: Ruling, who: Combatant) -> None:
    ruling.emit(ActivationBegan(who.name))
    if option(ruling.state, "stun-tick") == "start":
        stun.tick(ruling, who)
    stun.take_hold_again(ruling, who)
    tasks.work_on(ruling, who)


def _end_activation(ruling: Ruling, who: Combatant) -> None:
    if not who.alive:
        return
    if option(ruling.state, "stun-tick") == "end":
        stun.tick(ruling, who)
    if who.timed:
        penalties.tick(ruling, who)
        health.settle(ruling, who)
