"""The parry pool, shields, and help from allies."""

from core.basics.blow import Blow
from core.basics.figures import ob, standing_penalty
from core.basics.weapons import in_hand
from core.engine.decision import Decision, PartRefused
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.machines import STUN_EFFECTS
from core.rules.actions.acting import acting
from core.rules.conditions import stun
from core.rules.turns.initiative import require_fight
from events.combat.defence import Charged, Parry, ParryAllocated, PoolChanged, PoolSpent, ShieldUsed
from events.dice import Term
from events.errors import Refusal

_MEETS_NO_DEFENCE = "A counter-attack meets no pool, shield or reaction."


@folds(ParryAllocated)
def _allocated(state: State, event: ParryAllocated) -> None:
    who = state.combatants[event.name]
    who.given_up, who.pool = event.given_up, event.pool


@folds(PoolSpent)
def _spent(state: State, event: PoolSpent) -> None:
    state.combatants[event.name].pool -= event.amount


@folds(PoolChanged)
def _changed(state: State, event: PoolChanged) -> None:
    state.combatants[event.name].pool = event.pool


@folds(ShieldUsed)
def _shield_used(state: State, event: ShieldUsed) -> None:
    who = state.combatants[event.name]
    who.shield_use, who.shield_arc = event.use, event.arc


@folds(Charged)
def _charged(state: State, event: Charged) -> None:
    state.combatants[event.name].charged = True


def _fights_in_melee(state: State, who: Combatant) -> bool:
    weapon = in_hand(state, who)
    return weapon.attack == "melee" and weapon.hands > 0


def parry_limit(state: State, who: Combatant) -> int:
    """The most OB that it could give up."""
    return max(
        0, ob(state, who) if _fights_in_melee(state, who) else who.figures.brawl_ob + standing_penalty(who)
    )


def pool_for(state: State, who: Combatant, given_up: int) -> int:
    two_handed = _fights_in_melee(state, who) and in_hand(state, who).hands == 2
    return given_up // (2 if two_handed else 1) // (2 if STUN_EFFECTS[who.stun].parry_halved else 1)


@decides(Parry)
def parry(decision: Decision, command: Parry) -> None:
    state = decision.state
    require_fight(state)
    who = acting(decision, command, parrying=True)
    if who.given_up:
        raise Refusal(
            f"{who.name} has already parried in this activation. `fix` that entry to change the amount."
        )
    if who.attacked:
        raise Refusal(
            f"A parry comes before attacking, and {who.name} has attacked. `insert` it before that entry."
        )
    if command.amount > (limit := parry_limit(state, who)):
        raise Refusal(f"{who.name} can give up at most {limit} OB to parry, not {command.amount}.")
    decision.emit(ParryAllocated(who.name, command.amount, pool_for(state, who, command.amount)))


def shield_out_of_use(state: State, who: Combatant) -> str:
    """Why it can't raise a shield at all, if it can't."""
    if not who.sheet.shield:
        return f"{who.name} has no shield."
    if in_hand(state, who).hands == 2:
        return f"{who.name}'s {who.weapon} takes both hands."
    if who.sheet.busy:
        return f"{who.name}'s shield arm is busy."
    if not STUN_EFFECTS[who.stun].may_parry:
        return f"{who.name} can't use a shield ({who.stun})."
    return f"{who.name} charged, and has no shield until the next activation." if who.charged else ""


def shield_unusable(state: State, who: Combatant, arc: str | None) -> str:
    """Why its shield can't count against this attack, if it can't. Only a missile on itself has an `arc`."""
    same_arc = who.shield_use == "arc" and arc is not None and who.shield_arc == arc.casefold()
    used = who.shield_use and not same_arc
    return shield_out_of_use(state, who) or (
        f"{who.name}'s shield has had its use this round." if used else ""
    )


def usable_pool(who: Combatant, *, ranged: bool, shield: bool) -> int:
    if not ranged:
        return who.pool
    return min(who.pool, who.sheet.shield or 0) if shield else 0


def defend(decision: Decision, blow: Blow) -> None:
    """Spend what the defender and its allies chose, and add the terms."""
    command = blow.command
    if blow.counter and (command.pool or command.shield or command.guard or command.screen):
        raise PartRefused(_MEETS_NO_DEFENCE, "Leave them out.", pool=0, shield=False, guard=(), screen="")
    if command.pool:
        _spend_pool(decision, blow)
    if command.shield:
        _raise_shield(decision, blow)
    for place in range(len(command.guard)):
        _guard(decision, blow, place)
    if command.screen:
        _screen(decision, blow)
    blow.terms.append(Term("cover", -command.cover))


def _spend_pool(decision: Decision, blow: Blow) -> None:
    target, amount = blow.target, blow.command.pool
    usable = usable_pool(target, ranged=blow.ranged, shield=blow.command.shield)
    if amount > usable:
        cause = f"{target.name} has {target.pool} pool, not {amount}."
        if usable < target.pool:
            cause = f"Against a missile, {target.name}'s pool counts only with the shield, up to its bonus."
        raise PartRefused(cause, f"Give `pool={usable}` or less.", pool=usable)
    decision.emit(PoolSpent(target.name, amount))
    blow.terms.append(Term("pool", -amount, target.name))


def _raise_shield(decision: Decision, blow: Blow) -> None:
    target, arc = blow.target, blow.command.arc.casefold() if blow.ranged else None
    if cause := shield_unusable(decision.state, target, arc):
        raise PartRefused(cause, "Leave out `shield`.", shield=False)
    decision.emit(ShieldUsed(target.name, "melee") if arc is None else ShieldUsed(target.name, "arc", arc))
    blow.terms.append(Term("shield", -(target.sheet.shield or 0), target.name))


def _cannot_help(state: State, blow: Blow, name: str) -> str:
    ally = state.combatants.get(name)
    if ally is None or not ally.alive or ally.left:
        return f"{name} is not there to help."
    return (
        f"{name} is in this attack, and no ally of the target."
        if ally in (blow.attacker, blow.target)
        else ""
    )


def _guard(decision: Decision, blow: Blow, place: int) -> None:
    guards = blow.command.guard
    name, amount = guards[place]
    cause = "An ally's pool helps only in melee." if blow.ranged else _cannot_help(decision.state, blow, name)
    usable = 0 if cause else decision.state.combatants[name].pool
    if cause or amount > usable:
        lessened = ((name, usable),) if usable else ()
        cause = cause or f"{name} has {usable} pool, not {amount}."
        raise PartRefused(cause, "Change `guard=`.", guard=(*guards[:place], *lessened, *guards[place + 1 :]))
    stun.close_offer(decision, decision.state.combatants[name])
    decision.emit(PoolSpent(name, amount))
    blow.terms.append(Term("guard", -(amount // 2), name))


def _screen(decision: Decision, blow: Blow) -> None:
    state, name = decision.state, blow.command.screen
    cause = _cannot_help(state, blow, name) if blow.ranged else "An ally's shield stops only missiles."
    if cause := cause or shield_unusable(state, state.combatants[name], None):
        raise PartRefused(cause, "Leave out `screen=`.", screen="")
    decision.emit(ShieldUsed(name, "screen"))
    blow.terms.append(Term("screen", -((state.combatants[name].sheet.shield or 0) // 2), name))
