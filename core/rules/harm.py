"""Landing what an attack or a critical inflicts, now or at the round's end."""

from typing import get_args

from core.notation import read_effects
from core.options import option
from core.registry import decides, folds, only_recorded
from core.rules import health, injuries, penalties, stun
from core.ruling import Ruling
from core.state import Combatant, State
from events.attacks import Harm, HarmDeferred, HarmLanded, KnockedBack, Partial
from events.criticals import BonusChanged
from events.effects import Effect, Effects
from events.recovery import Injury

OFF_BALANCE = 10
LOST_LIMB = 30  # unless the critical gives an injury there
PARTIALS: dict[str, Partial] = {partial: partial for partial in get_args(Partial)}

only_recorded(KnockedBack)


@folds(HarmDeferred)
def _deferred(state: State, event: HarmDeferred) -> None:
    state.deferred += (event.harm,)


@folds(HarmLanded)
def _landed(state: State, event: HarmLanded) -> None:
    state.deferred = state.deferred[1:]


def inflict(ruling: Ruling, harm: Harm) -> None:
    if harm == Harm(harm.attacker, harm.target):
        return
    if ruling.state.round and option(ruling.state, "initiative") == "simultaneous":
        ruling.emit(HarmDeferred(harm))
    else:
        land(ruling, harm)


def land_deferred(ruling: Ruling) -> None:
    for harm in ruling.state.deferred:
        ruling.emit(HarmLanded(harm.target, harm.attacker))
        land(ruling, harm)


def land(ruling: Ruling, harm: Harm) -> None:
    who = ruling.state.combatants[harm.target]
    health.hurt(ruling, who, harm.damage, "attack", harm.attacker)
    for effects in harm.effects:
        apply_effects(ruling, who, effects, harm.attacker)
    if not who.alive:
        return
    if harm.partial == "off-balance":
        penalties.end(ruling, who, [timed for timed in who.timed if timed.cause == "off balance"])
        penalties.impose(ruling, who, OFF_BALANCE, 1, "off balance")
        health.settle(ruling, who)
    elif harm.partial == "prone":
        stun.set_footing(ruling, who, prone=True)
    elif harm.partial == "knocked-back":
        ruling.emit(KnockedBack(who.name))


def apply_effects(ruling: Ruling, who: Combatant, effects: Effects, attacker: str) -> None:
    if effects.bonus and attacker:
        ruling.emit(BonusChanged(attacker, ruling.state.combatants[attacker].bonus + effects.bonus))
    health.hurt(ruling, who, effects.hits, "critical", attacker)
    if not who.alive:
        return
    for injury in _injuries(effects):
        injuries.injure(ruling, who, injury)
    if effects.dead:
        health.die(ruling, who)
        return
    for amount, rounds in effects.penalties:
        penalties.impose(ruling, who, amount, rounds, "reeling")
    health.settle(ruling, who)
    for level, rounds in effects.stuns:
        stun.suffer(ruling, who, level, rounds)
    health.change_bleeding(ruling, who, effects.bleed)
    if effects.dies:
        health.set_dying(ruling, who, min(effects.dies, who.dying or effects.dies))


def _injuries(effects: Effects) -> list[Injury]:
    placed = [(amount, location or effects.location) for amount, location in effects.injuries]
    placed += [
        (LOST_LIMB, limb) for limb in effects.severed if all(limb != location for _, location in placed)
    ]
    return [
        Injury(amount, amount, location, effects.text, severed=location in effects.severed)
        for amount, location in placed
    ]


@decides(Effect)
def effect(ruling: Ruling, command: Effect) -> None:
    who = ruling.state.living(command.name)
    effects = read_effects(command.effects)
    if effects.bonus and not who.last_attacker:
        ruling.advise(f"Nobody has attacked {who.name} in this fight, so nobody gets the +{effects.bonus}.")
    apply_effects(ruling, who, effects, who.last_attacker)
