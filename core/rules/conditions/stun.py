"""Stun: taking it, counting it down, offers to resist, and collapse."""

from core.engine.decision import Decision
from core.engine.registry import decides, folds
from core.engine.state import Combatant, Offer, State
from core.machines import STUN_EFFECTS, stun_after
from core.rules.conditions import tasks
from events.combat.activity import FootingChanged
from events.combat.defence import PoolChanged
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.conditions.stun import (
    OfferClosed,
    OfferOpened,
    Stun,
    StunApplied,
    StunChanged,
    StunCleared,
    StunTicked,
)


@folds(StunApplied)
def _applied(state: State, event: StunApplied) -> None:
    who = state.combatants[event.name]
    who.stun_rounds = who.stun_rounds | {event.level: who.stun_rounds.get(event.level, 0) + event.rounds}


@folds(StunTicked)
def _ticked(state: State, event: StunTicked) -> None:
    who = state.combatants[event.name]
    counts = who.stun_rounds | {event.level: who.stun_rounds[event.level] - 1}
    who.stun_rounds = {level: rounds for level, rounds in counts.items() if rounds}


@folds(StunCleared)
def _cleared(state: State, event: StunCleared) -> None:
    state.combatants[event.name].stun_rounds = {}


@folds(StunChanged)
def _changed(state: State, event: StunChanged) -> None:
    state.combatants[event.name].stun = event.state


@folds(OfferOpened)
def _offer_opened(state: State, event: OfferOpened) -> None:
    state.combatants[event.name].offer = Offer(event.pool, event.prone)


@folds(OfferClosed)
def _offer_closed(state: State, event: OfferClosed) -> None:
    state.combatants[event.name].offer = None


def is_in_effect(who: Combatant) -> bool:
    """Whether there is anything to resist."""
    return who.stun not in ("none", "resisting", "woken")


def fire(decision: Decision, who: Combatant, trigger: str) -> None:
    """Move the machine, and apply what hangs off the state that it reaches."""
    reached = stun_after(who.stun, trigger)
    decision.emit(StunChanged(who.name, reached, who.stun))
    effects = STUN_EFFECTS[reached]
    if not effects.may_parry:
        set_pool(decision, who, 0, reached)
    elif effects.parry_halved:
        set_pool(decision, who, who.pool // 2, reached)
    if effects.falls:
        set_footing(decision, who, prone=True)


def set_pool(decision: Decision, who: Combatant, pool: int, cause: str) -> None:
    if pool != who.pool:
        decision.emit(PoolChanged(who.name, pool, cause))


def set_footing(decision: Decision, who: Combatant, *, prone: bool) -> None:
    if prone != who.prone:
        decision.emit(FootingChanged(who.name, prone))


def open_offer(decision: Decision, who: Combatant) -> None:
    if not who.offer:
        decision.emit(OfferOpened(who.name, who.pool, who.prone))


def close_offer(decision: Decision, who: Combatant) -> None:
    if who.offer:
        decision.emit(OfferClosed(who.name))
    if not STUN_EFFECTS[who.stun].may_act:
        tasks.cancel(decision, who)


@decides(Stun)
def stun(decision: Decision, command: Stun) -> None:
    suffer(decision, decision.state.living(command.name), command.level, command.rounds)


def suffer(decision: Decision, who: Combatant, level: StunLevel, rounds: int) -> None:
    held = who.worst_counted
    worse_by = STUN_LEVELS.index(level) - (STUN_LEVELS.index(held) if held else -1)
    decision.emit(StunApplied(who.name, level, rounds))
    if not who.collapsed and (worse_by > 0 or (worse_by == 0 and who.stun == "resisting")):
        open_offer(decision, who)
        fire(decision, who, f"suffer {level}")


def tick(decision: Decision, who: Combatant) -> None:
    if level := who.worst_counted:
        decision.emit(StunTicked(who.name, level))
        _follow_counts(decision, who)


def clear(decision: Decision, who: Combatant) -> None:
    if who.stun_rounds:
        decision.emit(StunCleared(who.name))
        _follow_counts(decision, who)


def _follow_counts(decision: Decision, who: Combatant) -> None:
    """After rounds have gone. A collapse has no count, so it stays."""
    if who.collapsed:
        return
    if not who.stun_rounds:
        _recover(decision, who)
    elif who.stun not in ("resisting", who.worst_counted):
        fire(decision, who, f"ease to {who.worst_counted}")


def _recover(decision: Decision, who: Combatant) -> None:
    fire(decision, who, "recover")
    close_offer(decision, who)


def take_hold_again(decision: Decision, who: Combatant) -> None:
    """As an activation begins, any resistance ends, and what stun remains may be resisted anew."""
    if who.stun == "none":
        return
    open_offer(decision, who)
    if who.stun == "woken":
        fire(decision, who, "collapse")
    elif who.stun == "resisting":
        fire(decision, who, f"suffer {who.worst_counted}")


def collapse(decision: Decision, who: Combatant) -> None:
    fire(decision, who, "collapse")
    close_offer(decision, who)


def come_round(decision: Decision, who: Combatant) -> None:
    """A collapse ends, and any counted stun goes on with no new offer."""
    if not who.stun_rounds:
        _recover(decision, who)
    else:
        fire(decision, who, "rally" if who.stun == "woken" else f"ease to {who.worst_counted}")
