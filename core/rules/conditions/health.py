"""Hit points, health levels, bleeding and death."""

from core.basics.figures import standing_penalty
from core.basics.options import option
from core.engine.decision import Decision
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.machines import HEALTH_LEVELS, health_after
from core.rules.conditions import penalties, stun, tasks
from events.conditions.health import (
    Bleed,
    BleedingChanged,
    Damage,
    DamageTaken,
    DyingChanged,
    Healed,
    Health,
    HealthChanged,
    Kill,
)

COLLAPSING_PENALTY = -100


@folds(DamageTaken)
def _damage_taken(state: State, event: DamageTaken) -> None:
    state.combatants[event.name].hp = event.hp


@folds(Healed)
def _healed(state: State, event: Healed) -> None:
    state.combatants[event.name].hp = event.hp


@folds(HealthChanged)
def _health_changed(state: State, event: HealthChanged) -> None:
    state.combatants[event.name].health = event.health


@folds(BleedingChanged)
def _bleeding_changed(state: State, event: BleedingChanged) -> None:
    state.combatants[event.name].bleed = event.bleed


@folds(DyingChanged)
def _dying_changed(state: State, event: DyingChanged) -> None:
    state.combatants[event.name].dying = event.rounds


def level_for(hp: int, max_hp: int) -> Health:
    """Compared in quarters, so that nothing is rounded."""
    if hp <= 0:
        return "down"
    if 4 * hp <= max_hp:
        return "grave"
    if 4 * hp <= 2 * max_hp:
        return "wounded"
    return "hurt" if 4 * hp <= 3 * max_hp else "healthy"


def update_health(decision: Decision, who: Combatant) -> None:
    """Bring health and collapse into line, after any change of hit points or penalties."""
    if not who.alive:
        return
    if who.hp < -who.figures.max_hp and option(decision.state, "death") == "hits":
        die(decision, who)
        return
    level, due = who.health, level_for(who.hp, who.figures.max_hp)
    while level != due:
        level = health_after(
            level, "worsen" if HEALTH_LEVELS.index(due) > HEALTH_LEVELS.index(level) else "improve"
        )
    if level != who.health:
        decision.emit(HealthChanged(who.name, level))
    overcome = who.hp <= 0 or standing_penalty(who) <= COLLAPSING_PENALTY
    if overcome and not who.collapsed:
        stun.collapse(decision, who)
    elif who.collapsed and not overcome:
        stun.come_round(decision, who)


def hurt(decision: Decision, who: Combatant, amount: int, cause: str = "", by: str = "") -> None:
    if amount <= 0 or not who.alive:
        return
    decision.emit(DamageTaken(who.name, amount, who.hp - amount, cause, by))
    update_health(decision, who)
    if who.stun == "woken":
        stun.collapse(decision, who)


def restore(decision: Decision, who: Combatant, amount: int) -> None:
    hp = min(who.hp + amount, who.figures.max_hp)
    decision.emit(Healed(who.name, hp - who.hp, hp))
    update_health(decision, who)


def change_bleeding(decision: Decision, who: Combatant, change: int) -> None:
    if change:
        decision.emit(BleedingChanged(who.name, change, who.bleed + change))


def set_dying(decision: Decision, who: Combatant, rounds: int) -> None:
    if rounds != who.dying:
        decision.emit(DyingChanged(who.name, rounds))


def die(decision: Decision, who: Combatant) -> None:
    decision.emit(HealthChanged(who.name, health_after(who.health, "die")))
    stun.clear(decision, who)
    if who.collapsed:
        stun.come_round(decision, who)
    stun.set_pool(decision, who, 0, "dead")
    stun.set_footing(decision, who, prone=True)
    tasks.cancel(decision, who)
    set_dying(decision, who, 0)


def bleed_and_fade(decision: Decision, who: Combatant) -> None:
    """What the start of a round costs the bleeding and the dying."""
    hurt(decision, who, who.bleed, "bleeding")
    if who.dying == 1:
        die(decision, who)
    elif who.dying:
        set_dying(decision, who, who.dying - 1)


def catch_breath(decision: Decision, who: Combatant) -> None:
    """What passes once the fighting stops. Whoever can, gets up."""
    stun.clear(decision, who)
    stun.set_pool(decision, who, 0, "the fight is over")
    penalties.end(decision, who, who.timed)
    update_health(decision, who)
    if who.stun == "woken":
        stun.collapse(decision, who)
    stun.set_footing(decision, who, prone=who.collapsed)


@decides(Damage)
def damage(decision: Decision, command: Damage) -> None:
    hurt(decision, decision.state.living(command.name), command.amount)


@decides(Bleed)
def bleed(decision: Decision, command: Bleed) -> None:
    change_bleeding(decision, decision.state.living(command.name), command.amount)


@decides(Kill)
def kill(decision: Decision, command: Kill) -> None:
    die(decision, decision.state.living(command.name))
