"""Hit points, health levels, bleeding and death."""

from msgspec.structs import replace

from core.basics import amounts, dying, options
from core.basics.conversion import WOUND_HP
from core.basics.field.engagement import disengage
from core.basics.figures import (
    DYING_UNDER,
    health_penalties,
    health_thresholds,
    standing_penalty,
    toughness_bonus,
)
from core.engine.decision import Decision
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import (
    FIGHT_ENDS,
    FIGHTING_STOPS,
    HIT_POINTS_LOST,
    OUT_COLD,
    REST,
    ROUND_BEGINS,
    TIME_HAS_PASSED,
    is_skipped,
)
from core.machines import health as machine
from core.machines import stun as stun_machine
from core.rules.conditions import stun, tasks
from events.conditions.health import (
    USUAL_PENALTY,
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
from events.conditions.recovery import Rest
from events.setup.combatants import Carried
from events.setup.settings import OptionSet

RULE = Rule("health", "The GM's word", topic="Health")
COLLAPSE_AT = RULE.number("collapse-at", 100, "the standing penalties that bring a collapse", 1)
LINGER = RULE.number("linger", 6, "the rounds from dying of hits to death", 1)
REST_WOUNDS = RULE.option(
    Number("rest-wounds", 100, "the % of the Toughness Bonus, in Wounds, that a day's rest heals"), "Recovery"
)

STILL_DYING = RULE.message("still-dying", "{name} is still dying.")
STILL_BLEEDING = RULE.message("still-bleeding", "{name} is still bleeding.")
RULE.states.append(dying.LINGERING)
RULE.folds(DyingChanged)(dying.fold)


@RULE.folds(DamageTaken)
def _damage_taken(state: State, event: DamageTaken) -> None:
    state.combatants[event.name].hp = event.hp


@RULE.folds(Healed)
def _healed(state: State, event: Healed) -> None:
    state.combatants[event.name].hp = event.hp


@RULE.folds(HealthChanged)
def _health_changed(state: State, event: HealthChanged) -> None:
    who = state.combatants[event.name]
    who.health = machine.move(who.health, event.health, event.by_fate)
    if event.health == "dead":
        disengage(state, who)


@RULE.folds(BleedingChanged)
def _bleeding_changed(state: State, event: BleedingChanged) -> None:
    state.combatants[event.name].bleed = event.bleed


@RULE.carries
def _wounds(who: Combatant, carried: Carried) -> Carried:
    return replace(carried, lost=who.figures.max_hp - who.hp, bleed=who.bleed, dying=who.dying)


@RULE.on(FIGHTING_STOPS, order=50)
def update_levels(decision: Decision, who: Combatant) -> None:
    """Let both machines answer a change of hit points or penalties."""
    if who.health == "dead":
        return
    state = decision.state
    if who.hp < 0 and options.DEATH.of(state) == "hits" and dying.is_under_the_line(state, who):
        die(decision, who)
        return
    _judge_level(decision, who)
    if who.dying and not _may_linger(state, who):
        dying.set_lingering(decision, who, 0)
    _judge_collapse(decision, who)


def _judge_level(decision: Decision, who: Combatant) -> None:
    level = machine.level_for(who.hp, who.figures.max_hp, health_thresholds(decision.state))
    if level != who.health:
        decision.emit(health_changed(decision.state, who, level))


def health_changed(state: State, who: Combatant, level: Health, *, by_fate: bool = False) -> HealthChanged:
    penalty = health_penalties(state)[level]
    return HealthChanged(who.name, level, by_fate, None if penalty == USUAL_PENALTY[level] else penalty)


def _may_linger(state: State, who: Combatant) -> bool:
    return dying.is_under_the_line(state, who) and options.DEATH.of(state) == "lingering"


def linger_if_under_the_line(decision: Decision, who: Combatant) -> None:
    """After a turn for the worse, and not after any change, so that someone made stable stays so."""
    if _may_linger(decision.state, who) and who.alive and not dying.is_lingering(who):
        stun.fire_without_offer(decision, who, stun_machine.on_strain(who.stun))
        stun.close_offer(decision, who)
        dying.set_lingering(decision, who, LINGER.of(decision.state))


def _judge_collapse(decision: Decision, who: Combatant) -> None:
    state = decision.state
    collapses = who.health == "down" or -standing_penalty(state, who) >= COLLAPSE_AT.of(state)
    for is_out_cold in decision.hooks(OUT_COLD):
        collapses = collapses or is_out_cold(state, who)
    if collapses != who.collapsed:
        trigger = stun_machine.on_wounds_changed(who.stun, who.worst_counted, collapses=collapses)
        stun.fire_without_offer(decision, who, trigger)


@RULE.after(OptionSet, order=15)
def _judge_anew(decision: Decision, event: OptionSet) -> None:
    """A threshold may have moved, and a module that is switched off no longer keeps anyone out cold."""
    state = decision.state
    for who in state.survivors():
        _judge_level(decision, who)
        _judge_collapse(decision, who)
        if event.key not in (options.DEATH.key, DYING_UNDER.key):
            continue
        if dying.is_lingering(who):
            update_levels(decision, who)
        linger_if_under_the_line(decision, who)


def hurt(decision: Decision, who: Combatant, amount: int, cause: str = "", by: str = "") -> None:
    if amount <= 0 or who.health == "dead":
        return
    for hook in decision.hooks(HIT_POINTS_LOST):
        amount = hook(decision, who, amount)
    if not amount:
        return
    decision.emit(DamageTaken(who.name, amount, who.hp - amount, cause, by))
    update_levels(decision, who)
    if trigger := stun_machine.on_strain(who.stun):
        stun.fire_without_offer(decision, who, trigger)
    if who.hp < 0:
        linger_if_under_the_line(decision, who)


def restore(decision: Decision, who: Combatant, amount: int) -> None:
    hp = min(who.hp + amount, who.figures.max_hp)
    decision.emit(Healed(who.name, hp - who.hp, hp))
    update_levels(decision, who)


def change_bleeding(decision: Decision, who: Combatant, change: int) -> None:
    if change < 0 or (change and not is_skipped(decision, who, "bleed")):
        decision.emit(BleedingChanged(who.name, change, who.bleed + change))


def die(decision: Decision, who: Combatant) -> None:
    decision.emit(HealthChanged(who.name, "dead"))
    stun.clear(decision, who)
    stun.fire_without_offer(decision, who, stun_machine.on_collapse_over(who.stun, None))
    stun.set_pool(decision, who, 0, "dead")
    stun.set_footing(decision, who, prone=True)
    tasks.cancel(decision, who)
    dying.stop(decision, who)


@RULE.on(ROUND_BEGINS, order=10)
def _bleed_and_count_down_to_death(decision: Decision, who: Combatant) -> None:
    if not (who.bleed or who.dying):
        return
    if decision.state.round == 1 or who.left:  # no time has passed yet, or none that we count
        return
    was = dying.rounds_left(who)  # whoever bleeds past the line now has all its rounds still to come
    hurt(decision, who, who.bleed, "bleeding")
    if not who.alive:
        return
    if 1 in (was.of_hits, was.of_a_critical):
        die(decision, who)
    else:
        of_hits = was.of_hits - 1 if was.of_hits else dying.rounds_left(who).of_hits
        dying.set_rounds(decision, who, of_hits=of_hits, of_a_critical=max(0, was.of_a_critical - 1))


@RULE.on(TIME_HAS_PASSED, order=10)
def _die_untended(decision: Decision, who: Combatant) -> None:
    if dying.is_left_to_die(decision.state, who):
        die(decision, who)


@RULE.on(FIGHT_ENDS, order=10)
def _warn_of_open_wounds(decision: Decision, who: Combatant) -> None:
    if (who.dying or who.bleed) and not dying.is_left_to_die(decision.state, who):
        decision.advise((STILL_DYING if who.dying else STILL_BLEEDING).say(name=who.name))


@RULE.on(REST, order=5)
def _bind_wounds(decision: Decision, who: Combatant, rest: Rest) -> None:
    change_bleeding(decision, who, -who.bleed)


@RULE.on(REST, order=20)
def _regain_hit_points(decision: Decision, who: Combatant, rest: Rest) -> None:
    if who.hp < who.figures.max_hp:
        whole = WOUND_HP.of(decision.state) * toughness_bonus(who) * rest.days
        restore(decision, who, REST_WOUNDS.share(decision.state, whole))


@RULE.decides(Damage)
def damage(decision: Decision, command: Damage) -> None:
    who = decision.state.living(command.name)
    hurt(decision, who, amounts.rolled(decision, command.amount, who.name, "damage"))


@RULE.decides(Bleed)
def bleed(decision: Decision, command: Bleed) -> None:
    who = decision.state.living(command.name)
    change_bleeding(decision, who, amounts.rolled(decision, command.amount, who.name, "bleeding"))


@RULE.decides(Kill)
def kill(decision: Decision, command: Kill) -> None:
    die(decision, decision.state.living(command.name))
