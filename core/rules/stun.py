"""Stun: taking it, counting it down, offers to resist, and collapse."""

from core.machines import STUN_EFFECTS, stun_after
from core.registry import decides, folds
from core.rules import tasks
from core.ruling import Ruling
from core.state import Combatant, Offer, State
from events.activity import FootingChanged
from events.defence import PoolChanged
from events.effects import STUN_LEVELS, StunLevel
from events.stun import OfferClosed, OfferOpened, Stun, StunApplied, StunChanged, StunCleared, StunTicked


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


def fire(ruling: Ruling, who: Combatant, trigger: str) -> None:
    """Move the machine, and apply what hangs off the state that it reaches."""
    reached = stun_after(who.stun, trigger)
    ruling.emit(StunChanged(who.name, reached, who.stun))
    effects = STUN_EFFECTS[reached]
    if not effects.may_parry:
        set_pool(ruling, who, 0, reached)
    elif effects.parry_halved:
        set_pool(ruling, who, who.pool // 2, reached)
    if effects.falls:
        set_footing(ruling, who, prone=True)


def set_pool(ruling: Ruling, who: Combatant, pool: int, cause: str) -> None:
    if pool != who.pool:
        ruling.emit(PoolChanged(who.name, pool, cause))


def set_footing(ruling: Ruling, who: Combatant, *, prone: bool) -> None:
    if prone != who.prone:
        ruling.emit(FootingChanged(who.name, prone))


def open_offer(ruling: Ruling, who: Combatant) -> None:
    if not who.offer:
        ruling.emit(OfferOpened(who.name, who.pool, who.prone))


def close_offer(ruling: Ruling, who: Combatant) -> None:
    if who.offer:
        ruling.emit(OfferClosed(who.name))
    if not STUN_EFFECTS[who.stun].may_act:
        tasks.cancel(ruling, who)


@decides(Stun)
def stun(ruling: Ruling, command: Stun) -> None:
    suffer(ruling, ruling.state.living(command.name), command.level, command.rounds)


def suffer(ruling: Ruling, who: Combatant, level: StunLevel, rounds: int) -> None:
    held = who.worst_counted
    worse_by = STUN_LEVELS.index(level) - (STUN_LEVELS.index(held) if held else -1)
    ruling.emit(StunApplied(who.name, level, rounds))
    if not who.collapsed and (worse_by > 0 or (worse_by == 0 and who.stun == "resisting")):
        open_offer(ruling, who)
        fire(ruling, who, f"suffer {level}")


def tick(ruling: Ruling, who: Combatant) -> None:
    if level := who.worst_counted:
        ruling.emit(StunTicked(who.name, level))
        _follow_counts(ruling, who)


def clear(ruling: Ruling, who: Combatant) -> None:
    if who.stun_rounds:
        ruling.emit(StunCleared(who.name))
        _follow_counts(ruling, who)


def _follow_counts(ruling: Ruling, who: Combatant) -> None:
    """After rounds have gone. A collapse has no count, so it stays."""
    if who.collapsed:
        return
    if not who.stun_rounds:
        _recover(ruling, who)
    elif who.stun not in ("resisting", who.worst_counted):
        fire(ruling, who, f"ease to {who.worst_counted}")


def _recover(ruling: Ruling, who: Combatant) -> None:
    fire(ruling, who, "recover")
    close_offer(ruling, who)


def take_hold_again(ruling: Ruling, who: Combatant) -> None:
    """As an activation begins, any resistance ends, and what stun remains may be resisted anew."""
    if who.stun == "none":
        return
    open_offer(ruling, who)
    if who.stun == "woken":
        fire(ruling, who, "collapse")
    elif who.stun == "resisting":
        fire(ruling, who, f"suffer {who.worst_counted}")


def collapse(ruling: Ruling, who: Combatant) -> None:
    fire(ruling, who, "collapse")
    close_offer(ruling, who)


def come_round(ruling: Ruling, who: Combatant) -> None:
    """A collapse ends, and any counted stun goes on with no new offer."""
    if not who.stun_rounds:
        _recover(ruling, who)
    else:
        fire(ruling, who, "rally" if who.stun == "woken" else f"ease to {who.worst_counted}")
