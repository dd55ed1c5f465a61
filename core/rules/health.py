"""Hit points, health levels, bleeding and death."""

from core.figures import standing_penalty
from core.machines import HEALTH_LEVELS, health_after
from core.options import option
from core.registry import decides, folds
from core.rules import penalties, stun, tasks
from core.ruling import Ruling
from core.state import Combatant, State
from events.health import (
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


def settle(ruling: Ruling, who: Combatant) -> None:
    """Bring health and collapse into line, after any change of hit points or penalties."""
    if not who.alive:
        return
    if who.hp < -who.figures.max_hp and option(ruling.state, "death") == "hits":
        die(ruling, who)
        return
    level, due = who.health, level_for(who.hp, who.figures.max_hp)
    while level != due:
        level = health_after(
            level, "worsen" if HEALTH_LEVELS.index(due) > HEALTH_LEVELS.index(level) else "improve"
        )
    if level != who.health:
        ruling.emit(HealthChanged(who.name, level))
    overcome = who.hp <= 0 or standing_penalty(who) <= COLLAPSING_PENALTY
    if overcome and not who.collapsed:
        stun.collapse(ruling, who)
    elif who.collapsed and not overcome:
        stun.come_round(ruling, who)


def hurt(ruling: Ruling, who: Combatant, amount: int, cause: str = "", by: str = "") -> None:
    if amount <= 0 or not who.alive:
        return
    ruling.emit(DamageTaken(who.name, amount, who.hp - amount, cause, by))
    settle(ruling, who)
    if who.stun == "woken":
        stun.collapse(ruling, who)


def restore(ruling: Ruling, who: Combatant, amount: int) -> None:
    hp = min(who.hp + amount, who.figures.max_hp)
    ruling.emit(Healed(who.name, hp - who.hp, hp))
    settle(ruling, who)


def change_bleeding(ruling: Ruling, who: Combatant, change: int) -> None:
    if change:
        ruling.emit(BleedingChanged(who.name, change, who.bleed + change))


def set_dying(ruling: Ruling, who: Combatant, rounds: int) -> None:
    if rounds != who.dying:
        ruling.emit(DyingChanged(who.name, rounds))


def die(ruling: Ruling, who: Combatant) -> None:
    ruling.emit(HealthChanged(who.name, health_after(who.health, "die")))
    stun.clear(ruling, who)
    if who.collapsed:
        stun.come_round(ruling, who)
    stun.set_pool(ruling, who, 0, "dead")
    stun.set_footing(ruling, who, prone=True)
    tasks.cancel(ruling, who)
    set_dying(ruling, who, 0)


def bleed_and_fade(ruling: Ruling, who: Combatant) -> None:
    """What the start of a round costs the bleeding and the dying."""
    hurt(ruling, who, who.bleed, "bleeding")
    if who.dying == 1:
        die(ruling, who)
    elif who.dying:
        set_dying(ruling, who, who.dying - 1)


def catch_breath(ruling: Ruling, who: Combatant) -> None:
    """What passes once the fighting stops. Whoever can, gets up."""
    stun.clear(ruling, who)
    stun.set_pool(ruling, who, 0, "the fight is over")
    penalties.end(ruling, who, who.timed)
    settle(ruling, who)
    if who.stun == "woken":
        stun.collapse(ruling, who)
    stun.set_footing(ruling, who, prone=who.collapsed)


@decides(Damage)
def damage(ruling: Ruling, command: Damage) -> None:
    hurt(ruling, ruling.state.living(command.name), command.amount)


@decides(Bleed)
def bleed(ruling: Ruling, command: Bleed) -> None:
    change_bleeding(ruling, ruling.state.living(command.name), command.amount)


@decides(Kill)
def kill(ruling: Ruling, command: Kill) -> None:
    die(ruling, ruling.state.living(command.name))
