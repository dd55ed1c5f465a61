"""Landing what an attack or a critical inflicts, now or at the round's end."""

from msgspec.structs import replace

from core.basics import dying, options
from core.engine.decision import Decision
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ROUND_ENDS
from core.notation import read_effects
from core.rules.conditions import health, injuries, settling, stun
from core.rules.marks import giving, penalties
from events.combat.attacks import Harm, HarmDeferred, HarmLanded, KnockedBack
from events.conditions.effects import Effect, Effects
from events.conditions.recovery import Injury

RULE = Rule("harm", "The GM's word", topic="Damage and criticals")
OFF_BALANCE = RULE.option(Number("off-balance", 10, "the penalty for being off balance", 1), "Attacks")
LOST_LIMB = RULE.number("lost-limb", 30, "the penalty for a lost limb, unless the critical gives one", 1)

BONUS_FOR_NOBODY = RULE.message(
    "bonus-for-nobody", "Nobody has attacked {name} in this fight, so nobody gets the +{bonus}."
)
RULE.records(KnockedBack)


@RULE.folds(HarmDeferred)
def _deferred(state: State, event: HarmDeferred) -> None:
    state.deferred += (event.harm,)


@RULE.folds(HarmLanded)
def _landed(state: State, event: HarmLanded) -> None:
    state.deferred = state.deferred[1:]


def inflict(decision: Decision, harm: Harm) -> None:
    if not (harm.damage or harm.effects or harm.marks) and harm.partial == "none":
        return
    if decision.state.round and options.INITIATIVE.of(decision.state) == "simultaneous":
        decision.emit(HarmDeferred(harm))
    else:
        land(decision, harm)


@RULE.on(ROUND_ENDS, order=10)
def _land_deferred(decision: Decision) -> None:
    for harm in decision.state.deferred:
        decision.emit(HarmLanded(harm.target, harm.attacker, bool(harm.marks)))
        land(decision, harm)


def land(decision: Decision, harm: Harm) -> None:
    who = decision.state.combatants[harm.target]
    health.hurt(decision, who, harm.damage, "attack", harm.attacker)
    for effects in harm.effects:
        apply_effects(decision, who, effects, harm.attacker)
    if not who.alive:
        return
    for mark in harm.marks:
        giving.give(decision, who, mark)
    if harm.partial == "off-balance":
        penalties.end_all(decision, who, "off balance")
        penalties.impose(decision, who, OFF_BALANCE.of(decision.state), 1, "off balance")
        health.update_levels(decision, who)
    elif harm.partial == "prone":
        stun.set_footing(decision, who, prone=True)
    elif harm.partial == "knocked-back":
        decision.emit(KnockedBack(who.name))


def apply_effects(decision: Decision, who: Combatant, effects: Effects, attacker: str) -> None:
    if effects.bonus and attacker:
        penalties.open_up(decision, decision.state.combatants[attacker], effects.bonus)
    health.hurt(decision, who, effects.hits, "critical", attacker)
    if not who.alive:
        return
    for injury in _injuries(decision.state, effects) if effects.injuries or effects.severed else ():
        injuries.injure(decision, who, injury)
    if effects.dead:
        health.die(decision, who)
        return
    for amount, rounds in effects.penalties:
        penalties.impose(decision, who, amount, rounds, "reeling")
    health.update_levels(decision, who)
    for level, rounds in effects.stuns:
        stun.suffer(decision, who, level, rounds)
    if effects.bleed:
        health.change_bleeding(decision, who, effects.bleed)
    if effects.dies:
        dying.wound_mortally(decision, who, effects.dies)


def _injuries(state: State, effects: Effects) -> list[Injury]:
    placed = [(amount, location or effects.location) for amount, location in effects.injuries]
    placed += [
        (LOST_LIMB.of(state), limb)
        for limb in effects.severed
        if all(limb != location for _, location in placed)
    ]
    return [
        Injury(amount, amount, location, effects.text, severed=location in effects.severed)
        for amount, location in placed
    ]


@RULE.decides(Effect)
def effect(decision: Decision, command: Effect) -> None:
    who = decision.state.living(command.name)
    effects = read_effects(command.effects)
    if effects.bonus and not who.last_attacker:
        decision.advise(BONUS_FOR_NOBODY.say(name=who.name, bonus=effects.bonus))
    apply_effects(decision, who, effects, who.last_attacker)


@RULE.decides(settling.Settle)
def settle(decision: Decision, command: settling.Settle) -> None:
    state, effects = decision.state, read_effects(command.effects)
    critical = settling.close(decision, command, adds=effects != Effects())
    if not critical or effects == Effects():
        return
    who = state.living(command.name)
    effects = replace(effects, location=effects.location or critical.effects.location)
    # Where blows land at the round's end, this lands with its own.
    blows = [each for each in state.deferred if each.target == who.name and critical.effects in each.effects]
    if blows:
        inflict(decision, Harm(blows[-1].attacker, who.name, effects=(effects,)))
    else:
        apply_effects(decision, who, effects, who.last_attacker)
