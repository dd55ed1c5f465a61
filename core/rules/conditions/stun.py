"""Stun: taking it, counting it down, offers to resist, and collapse."""

from core.basics import amounts, dying, options
from core.basics.field.engagement import disengage
from core.engine.decision import Decision
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, Offer, State
from core.hooks import ACTIVATION_BEGINS, ACTIVATION_ENDS, FIGHTING_STOPS, TURN_PASSES, is_skipped
from core.machines import stun as machine
from core.machines.machine import IllegalTransition
from core.machines.stun import STUN_EFFECTS
from core.rules.conditions import tasks
from events.base import Event
from events.combat.activity import FootingChanged
from events.combat.defence import PoolChanged
from events.conditions.effects import StunLevel
from events.conditions.stun import (
    OfferClosed,
    OfferOpened,
    Stun,
    StunApplied,
    StunChanged,
    StunCleared,
    StunState,
    StunTicked,
)

RULE = Rule("stun", "The GM's word", topic="Stun")
_STUNNED = RULE.number("stunned-bonus", 20, "what foes add against the stunned", -999)
_MUST_PARRY = RULE.number("must-parry-bonus", 0, "what foes add against someone who must parry", -999)
_NO_PARRY = RULE.number("no-parry-bonus", _STUNNED, "what foes add against someone at no-parry", -999)
_DOWNED = RULE.number("downed-bonus", 50, "what foes add in melee against the downed", -999)
_UNCONSCIOUS = RULE.number("unconscious-bonus", 100, "what foes add in melee against the unconscious", -999)


def _ranged(level: StunLevel, default: int | Number) -> Number:
    return RULE.number(f"{level}-ranged", default, f"what missiles and spells add at {level}", -999)


_AT_THE_STUNNED = _ranged("stunned", _STUNNED)
# In melee, and from afar.
FOES_BONUS: dict[StunState, tuple[Number, Number]] = {
    "must-parry": (_MUST_PARRY, _ranged("must-parry", _MUST_PARRY)),
    "stunned": (_STUNNED, _AT_THE_STUNNED),
    "no-parry": (_NO_PARRY, _ranged("no-parry", _NO_PARRY)),
    "downed": (_DOWNED, _ranged("downed", _AT_THE_STUNNED)),
    "unconscious": (_UNCONSCIOUS, _ranged("unconscious", 50)),
}
FOES_BONUS |= {"woken": FOES_BONUS["downed"], "collapsed": FOES_BONUS["unconscious"]}
STUNNED_PARRY = RULE.number(
    "stunned-parry", 50, "the % of a pool or a deflection that the stunned keep", 0, 100
)


@RULE.folds(StunApplied)
def _applied(state: State, event: StunApplied) -> None:
    who = state.combatants[event.name]
    who.stun_rounds = who.stun_rounds | {event.level: who.stun_rounds.get(event.level, 0) + event.rounds}


@RULE.folds(StunTicked)
def _ticked(state: State, event: StunTicked) -> None:
    who = state.combatants[event.name]
    counts = who.stun_rounds | {event.level: who.stun_rounds[event.level] - 1}
    who.stun_rounds = {level: rounds for level, rounds in counts.items() if rounds}


@RULE.folds(StunCleared)
def _cleared(state: State, event: StunCleared) -> None:
    state.combatants[event.name].stun_rounds = {}


@RULE.folds(StunChanged)
def _changed(state: State, event: StunChanged) -> None:
    who = state.combatants[event.name]
    if event.was != who.stun:
        raise IllegalTransition(f"{who.name} is {who.stun}, not {event.was}.")
    who.stun = machine.move(who.stun, event.state)
    if who.engaged and who.has_fallen:
        disengage(state, who)


@RULE.folds(OfferOpened)
def _offer_opened(state: State, event: OfferOpened) -> None:
    state.combatants[event.name].offer = Offer(event.pool, event.prone)


@RULE.folds(OfferClosed)
def _offer_closed(state: State, event: OfferClosed) -> None:
    state.combatants[event.name].offer = None


def lessened(state: State, who: Combatant, parry: int) -> int:
    """What stun leaves of a pool or a deflection."""
    return STUNNED_PARRY.share(state, parry) if STUN_EFFECTS[who.stun].parries_worse else parry


def is_in_effect(who: Combatant) -> bool:
    """Whether there is anything to resist."""
    return machine.on_resisted(who.stun) is not None


def fire(decision: Decision, who: Combatant, trigger: str | None) -> None:
    """Move the machine, if it chose a trigger, and apply the effects of the state that it reaches."""
    if not trigger:
        return
    reached = machine.MACHINE.after(who.stun, trigger)
    decision.emit(StunChanged(who.name, reached, who.stun))
    effects = STUN_EFFECTS[reached]
    if not effects.may_parry:
        set_pool(decision, who, 0, reached)
    elif effects.parries_worse:
        set_pool(decision, who, STUNNED_PARRY.share(decision.state, who.pool), reached)
    if effects.falls:
        set_footing(decision, who, prone=True)


def set_pool(decision: Decision, who: Combatant, pool: int, cause: str) -> None:
    if pool != who.pool:
        decision.emit(PoolChanged(who.name, pool, cause))


def set_footing(decision: Decision, who: Combatant, *, prone: bool) -> None:
    if prone != who.prone:
        decision.emit(FootingChanged(who.name, prone))


def open_offer(decision: Decision, who: Combatant) -> None:
    if not (who.offer or dying.is_lingering(who)):
        decision.emit(OfferOpened(who.name, who.pool, who.prone))


def offer_closing(who: Combatant) -> tuple[Event, ...]:
    """With no chance left to resist, someone who can't act also loses any task under way."""
    closing = (OfferClosed(who.name),) if who.offer else ()
    return (
        (*closing, *tasks.cancellation(who)) if who.task and not STUN_EFFECTS[who.stun].may_act else closing
    )


def close_offer(decision: Decision, who: Combatant) -> None:
    for event in offer_closing(who):
        decision.emit(event)


@RULE.decides(Stun)
def stun(decision: Decision, command: Stun) -> None:
    who = decision.state.living(command.name)
    if rounds := amounts.rolled(decision, command.rounds, who.name, "rounds of stun"):
        suffer(decision, who, command.level, rounds)


def suffer(decision: Decision, who: Combatant, level: StunLevel, rounds: int) -> None:
    if is_skipped(decision, who, "stun"):
        return
    trigger = machine.on_new_stun(who.stun, who.worst_counted, level)
    decision.emit(StunApplied(who.name, level, rounds))
    if trigger:
        open_offer(decision, who)
        fire(decision, who, trigger)


def fire_without_offer(decision: Decision, who: Combatant, trigger: str | None) -> None:
    """For a change that nobody may resist. A collapse or a recovery also ends an offer that was open."""
    fire(decision, who, trigger)
    if trigger in ("collapse", "recover"):
        close_offer(decision, who)


def _count_down(decision: Decision, who: Combatant) -> None:
    if level := who.worst_counted:
        decision.emit(StunTicked(who.name, level))
        fire_without_offer(decision, who, machine.on_rounds_gone(who.stun, who.worst_counted))


@RULE.on(FIGHTING_STOPS, order=20)
def clear(decision: Decision, who: Combatant) -> None:
    if who.stun_rounds:
        decision.emit(StunCleared(who.name))
        fire_without_offer(decision, who, machine.on_rounds_gone(who.stun, None))


@RULE.on(ACTIVATION_BEGINS, order=10)
def _take_hold_again(decision: Decision, who: Combatant) -> None:
    """Any resistance ends, and what stun remains may be resisted anew."""
    if who.stun_rounds and options.STUN_TICK.of(decision.state) == "start":
        _count_down(decision, who)
    if who.stun != "none":
        open_offer(decision, who)
        fire(decision, who, machine.on_activation(who.stun, who.worst_counted))


@RULE.on(ACTIVATION_ENDS, order=10)
def _count_down_at_the_end(decision: Decision, who: Combatant) -> None:
    if who.stun_rounds and options.STUN_TICK.of(decision.state) == "end":
        _count_down(decision, who)


@RULE.on(TURN_PASSES, order=10)
def _lose_the_offer(decision: Decision, who: Combatant) -> None:
    if who.offer:
        close_offer(decision, who)


@RULE.on(FIGHTING_STOPS, order=60)
def _get_up_or_lie(decision: Decision, who: Combatant) -> None:
    fire_without_offer(decision, who, machine.on_strain(who.stun))
    set_footing(decision, who, prone=who.collapsed)
