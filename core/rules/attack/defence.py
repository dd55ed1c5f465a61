"""The parry pool, shields, and help from allies."""

from collections.abc import Iterator

from core.basics.blow import Blow
from core.basics.field.position import not_beside
from core.basics.figures import ob
from core.basics.weapons import BUILT_IN, in_hand
from core.engine.decision import Decision, Requirements, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import FIGHTING_STOPS
from core.machines.stun import STUN_EFFECTS
from core.rules.actions.acting import acting, no_fight, possible
from core.rules.conditions import stun
from events.combat.attacks import Attack
from events.combat.defence import Charged, Parry, ParryAllocated, PoolChanged, PoolSpent, ShieldUsed
from events.combat.turns import ActivationBegan, FightEnded, FightStarted, RoundBegan
from events.dice import Term

RULE = Rule("defence", "Actions", topic="Defence")
PARRY_POOL = RULE.number("parry-pool", 100, "the % of the OB given up that becomes pool", 1)
TWO_HANDED_PARRY = RULE.number("two-handed-parry", 50, "the % of that pool with a two-handed weapon", 1)
GUARD = RULE.number("guard-share", 50, "the % of pool that counts when it is spent for an ally")
SCREEN = RULE.number("screen-share", 50, "the % of a shield that counts when it screens an ally")

ALREADY_PARRIED = RULE.message(
    "already-parried",
    "{name} has already parried in this round.",
    "`fix` that entry to change the amount.",
)
PARRY_TOO_LATE = RULE.message(
    "parry-too-late",
    "A parry comes before attacking, and {name} has attacked.",
    "`insert` it before that entry.",
)
PARRY_TOO_HIGH = RULE.message(
    "parry-too-high", "{name} can give up at most {limit} OB to parry, not {amount}."
)
COUNTER_UNDEFENDED = RULE.message(
    "counter-undefended", "A counter-attack meets no pool, shield or reaction.", "Leave them out."
)
SHORT_OF_POOL = RULE.message("short-of-pool", "{name} has {pool} pool, not {amount}.")
POOL_AGAINST_MISSILE = RULE.message(
    "pool-against-missile", "Against a missile, {name}'s pool counts only with the shield, up to its bonus."
)
NO_SHIELD = RULE.message("no-shield", "{name} has no shield.")
BOTH_HANDS_FULL = RULE.message("both-hands-full", "{name}'s {weapon} takes both hands.")
SHIELD_ARM_BUSY = RULE.message("shield-arm-busy", "{name}'s shield arm is busy.")
TOO_STUNNED_FOR_SHIELD = RULE.message("too-stunned-for-shield", "{name} can't use a shield ({stun}).")
NO_SHIELD_AFTER_CHARGE = RULE.message(
    "no-shield-after-charge", "{name} charged, and has no shield until the next activation."
)
SHIELD_ALREADY_USED = RULE.message("shield-already-used", "{name}'s shield has had its use this round.")
SHIELD_FACES = RULE.message("shield-faces", "{name}'s shield faces missiles from {zone} for this round.")
ALLY_ABSENT = RULE.message("ally-absent", "{name} is not there to help.")
ALLY_IN_THE_ATTACK = RULE.message(
    "ally-in-the-attack", "{name} is in this attack, and no ally of the target."
)
GUARD_ONLY_IN_MELEE = RULE.message("guard-only-in-melee", "An ally's pool helps only in melee.")
SCREEN_ONLY_MISSILES = RULE.message("screen-only-missiles", "An ally's shield stops only missiles.")


@RULE.folds(ParryAllocated)
def _allocated(state: State, event: ParryAllocated) -> None:
    who = state.combatants[event.name]
    who.given_up, who.pool = event.given_up, event.pool


@RULE.folds(PoolSpent)
def _spent(state: State, event: PoolSpent) -> None:
    state.combatants[event.name].pool -= event.amount


@RULE.folds(PoolChanged)
def _changed(state: State, event: PoolChanged) -> None:
    state.combatants[event.name].pool = event.pool


@RULE.folds(ShieldUsed)
def _shield_used(state: State, event: ShieldUsed) -> None:
    who = state.combatants[event.name]
    who.shield_use, who.shield_arc = event.use, event.arc
    if event.facing:
        who.facing, who.faces_the_unseen = state.zones[event.facing].name, event.at_the_unseen


@RULE.folds(Charged)
def _charged(state: State, event: Charged) -> None:
    state.combatants[event.name].charged = True


@RULE.clears(RoundBegan, FightEnded)
def _shield_use(who: Combatant) -> None:
    if who.shield_use:
        who.shield_use = who.shield_arc = who.facing = ""
        who.faces_the_unseen = False


@RULE.clears(FightStarted, ActivationBegan, FightEnded)
def _parry_and_charge(who: Combatant) -> None:
    who.pool = who.given_up = 0
    who.charged = False


@RULE.on(FIGHTING_STOPS, order=30)
def _drop_the_pool(decision: Decision, who: Combatant) -> None:
    stun.set_pool(decision, who, 0, "the fight is over")


def _fights_in_melee(state: State, who: Combatant) -> bool:
    weapon = in_hand(state, who)
    return weapon.attack == "melee" and weapon.hands > 0


def too_late_to_parry(who: Combatant) -> bool:
    return bool(who.given_up or who.attacked)


def parry_limit(state: State, who: Combatant) -> int:
    """The most OB that it could still give up in this activation."""
    if too_late_to_parry(who):
        return 0
    bare_hands = None if _fights_in_melee(state, who) else BUILT_IN["unarmed"]
    return max(0, ob(state, who, bare_hands))


def pool_for(state: State, who: Combatant, given_up: int) -> int:
    pool = PARRY_POOL.share(state, given_up)
    if _fights_in_melee(state, who) and in_hand(state, who).hands == 2:
        pool = TWO_HANDED_PARRY.share(state, pool)
    return stun.lessened(state, who, pool)


def _cannot_parry(state: State, who: Combatant, amount: int) -> RuleRefusal | None:
    if amount <= (limit := parry_limit(state, who)):
        return None
    if who.given_up:
        return ALREADY_PARRIED(name=who.name)
    return (
        PARRY_TOO_LATE(name=who.name)
        if who.attacked
        else PARRY_TOO_HIGH(name=who.name, limit=limit, amount=amount)
    )


@RULE.decides(Parry)
def parry(decision: Decision, command: Parry) -> None:
    state = decision.state
    refuse(no_fight(state))
    who = acting(decision, command, parrying=True)
    refuse(_cannot_parry(state, who, command.amount))
    decision.emit(ParryAllocated(who.name, command.amount, pool_for(state, who, command.amount)))


@RULE.enumerates(Parry)
def _parrying(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    limit = parry_limit(state, who)
    command = Parry(limit or 1)
    why_not = _cannot_parry(state, who, command.amount)
    yield possible(state, who, command, why_not, needs_fight=True, parrying=True)._replace(limit=limit)


def shield_out_of_use(state: State, who: Combatant) -> RuleRefusal | None:
    """Why it can't raise a shield at all."""
    if not who.sheet.shield:
        return NO_SHIELD(name=who.name)
    if in_hand(state, who).hands == 2:
        return BOTH_HANDS_FULL(name=who.name, weapon=who.weapon)
    if who.sheet.busy:
        return SHIELD_ARM_BUSY(name=who.name)
    if not STUN_EFFECTS[who.stun].may_parry:
        return TOO_STUNNED_FOR_SHIELD(name=who.name, stun=who.stun)
    return NO_SHIELD_AFTER_CHARGE(name=who.name) if who.charged else None


def shield_unusable(state: State, who: Combatant, arc: str | None) -> RuleRefusal | None:
    """Why its shield can't count against one attack. Only a missile at its bearer has an `arc`."""
    if (refusal := shield_out_of_use(state, who)) or not has_used_shield(who, arc):
        return refusal
    return SHIELD_FACES(name=who.name, zone=who.facing) if who.facing else SHIELD_ALREADY_USED(name=who.name)


def has_used_shield(who: Combatant, arc: str | None) -> bool:
    """Against missiles from one arc, it serves all round."""
    if who.shield_use == "arc" and arc is not None:
        return who.shield_arc != arc.casefold()
    return bool(who.shield_use)


def usable_pool(who: Combatant, *, ranged: bool, shield: bool) -> int:
    if not ranged:
        return who.pool
    return min(who.pool, who.sheet.shield or 0) if shield else 0


def is_defended(command: Attack) -> bool:
    return bool(command.pool or command.shield or command.guard or command.screen or command.cover)


def defending(state: State, blow: Blow) -> Requirements:
    """What the defender and its allies chose to spend. Each part adds its term to the blow."""
    command = blow.command
    if blow.counter and (command.pool or command.shield or command.guard or command.screen):
        yield COUNTER_UNDEFENDED().retry_with(pool=0, shield=False, guard=(), screen="")
    if command.pool:
        yield from _spend_pool(blow)
    if command.shield:
        yield from _raise_shield(state, blow)
    if command.guard:
        yield from _guards(state, blow)
    if command.screen:
        yield from _screen(state, blow)
    if command.cover:
        is_the_zones = blow.position and blow.position.cover
        blow.terms.append(Term("cover", -command.cover, blow.target.name if is_the_zones else ""))


def _spend_pool(blow: Blow) -> Requirements:
    target, amount = blow.target, blow.command.pool
    usable = usable_pool(target, ranged=blow.ranged, shield=blow.command.shield)
    if amount > usable:
        message = POOL_AGAINST_MISSILE if usable < target.pool else SHORT_OF_POOL
        refusal = message(f"Give `pool={usable}` or less.", name=target.name, pool=target.pool, amount=amount)
        if (behind_shield := usable_pool(target, ranged=blow.ranged, shield=True)) > usable:
            refusal.offering("Use the shield", shield=True, pool=min(amount, behind_shield))
        yield refusal.retry_with(pool=usable)
    yield PoolSpent(target.name, amount)
    blow.terms.append(Term("pool", -amount, target.name))


def _raise_shield(state: State, blow: Blow) -> Requirements:
    target, arc = blow.target, blow.arc
    if refusal := shield_unusable(state, target, arc):
        yield refusal.advising("Leave out `shield`.").retry_with(shield=False)
    if arc is None:
        yield ShieldUsed(target.name, "melee")
    elif blow.position and arc == blow.position.arc.casefold():
        is_unseen = bool(blow.attacker.sheet.hidden) and (target.faces_the_unseen or not target.facing)
        yield ShieldUsed(target.name, "arc", arc, blow.position.arc, is_unseen)
    else:
        yield ShieldUsed(target.name, "arc", arc)
    blow.terms.append(Term("shield", -(target.sheet.shield or 0), target.name))


def _cannot_help(state: State, blow: Blow, name: str) -> RuleRefusal | None:
    ally = state.combatants.get(name)
    if ally is None or not ally.alive or ally.left:
        return ALLY_ABSENT(name=name)
    if ally in (blow.attacker, blow.target):
        return ALLY_IN_THE_ATTACK(name=name)
    return None if blow.command.force else not_beside(ally, blow.target)


def _guards(state: State, blow: Blow) -> Requirements:
    guards = blow.command.guard
    pools = {name: state.combatants[name].pool for name, _ in guards if name in state.combatants}
    for place in range(len(guards)):
        yield from _guard(state, blow, place, pools)


def _guard(state: State, blow: Blow, place: int, pools: dict[str, int]) -> Requirements:
    """`pools` has what each ally has left, since one may be named twice."""
    guards = blow.command.guard
    name, amount = guards[place]
    refusal = GUARD_ONLY_IN_MELEE() if blow.ranged else _cannot_help(state, blow, name)
    usable = 0 if refusal else pools[name]
    if refusal or amount > usable:
        lessened = (*guards[:place], *([(name, usable)] if usable else []), *guards[place + 1 :])
        refusal = refusal or SHORT_OF_POOL(name=name, pool=usable, amount=amount)
        yield refusal.without_force("Change `guard=`.").retry_with(guard=lessened)
    yield from stun.offer_closing(state.combatants[name])
    pools[name] -= amount
    yield PoolSpent(name, amount)
    blow.terms.append(Term("guard", -GUARD.share(state, amount), name))


def _screen(state: State, blow: Blow) -> Requirements:
    name = blow.command.screen
    refusal = _cannot_help(state, blow, name) if blow.ranged else SCREEN_ONLY_MISSILES()
    if refusal := refusal or shield_unusable(state, state.combatants[name], None):
        yield refusal.without_force("Leave out `screen=`.").retry_with(screen="")
    yield ShieldUsed(name, "screen")
    blow.terms.append(Term("screen", -SCREEN.share(state, state.combatants[name].sheet.shield or 0), name))
