"""What a combatant may do now, and what it may defend itself with.

Each answer comes from the same functions that a decision enforces. Nothing is decided, rolled or changed.
"""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.basics.blow import Blow
from core.basics.field.position import Position
from core.basics.field.remembering import unchanging
from core.basics.figures import armour_tier, ob_terms, standing_terms, total
from core.basics.weapons import attacking_with, in_hand
from core.engine.book import Rulebook
from core.engine.decision import ACTION_DECLARED, HookPoint, first_obstacle
from core.engine.rule import PossibleAction
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ATTACK_DECLARED, DEFENCES_CHOSEN, ROLL_TERMS, TARGET_MEETS_BLOW
from core.rules.actions.acting import COSTS, least_cost, unable
from core.rules.attack.arming import usual_cost
from core.rules.attack.attacks import possible_attack
from core.rules.attack.defence import (
    has_used_shield,
    parry_limit,
    shield_out_of_use,
    shield_unusable,
    usable_pool,
)
from core.rules.attack.placement import position_for, set_on_the_field
from core.rules.attack.reactions import NO_REACTION
from events.base import Action
from events.combat.attacks import Attack
from events.combat.defence import REACTIONS, Parry, Reaction
from events.dice import Term
from events.setup.equipment import Weapon

_MOST_HELPERS = 6
# The points at which a rule can stand in the way of an attack.
_OBJECTING: tuple[HookPoint[Any], ...] = (ACTION_DECLARED, ATTACK_DECLARED, DEFENCES_CHOSEN)
_PLAIN_WEAPON = Weapon("")  # which has no table and no traits


class Defences(Struct, frozen=True):
    """What the target of one attack could meet it with."""

    pool: int = 0
    shield: int = 0
    pool_needs_shield: bool = False  # as against a missile
    reactions: tuple[Reaction, ...] = ()  # hastened, if need be
    is_raised: bool = False  # `shield` is up and faces the attack, so it counts unless it is declined


class Help(Struct, frozen=True):
    """What the target's allies could do about one attack."""

    guards: dict[str, int] = {}  # the pool that each could spend
    screens: tuple[str, ...] = ()


def possible_actions(
    rulebook: Rulebook, state: State, name: str, *, in_play: bool = False
) -> list[PossibleAction]:
    """Every action open to a combatant, and every one that is not, with the reason.

    With `in_play`, those of modules that are off are left out.
    """
    who = state.named(name)
    verbs = (verb for verb in rulebook.verbs.values() if not in_play or verb.is_in_play(state))
    enumerators = (verb.enumerator for verb in verbs if verb.enumerator)
    with unchanging(state):
        return [
            _with_objections(rulebook, state, who, action)
            for enumerator in enumerators
            for action in enumerator(rulebook, state, who)
        ]


def is_possible(rulebook: Rulebook, state: State, who: Combatant, verb: type[Action]) -> bool:
    """Whether the first of a verb's possible actions would be accepted. Most verbs have only one."""
    enumerator = rulebook.verbs[verb].enumerator
    for action in enumerator(rulebook, state, who) if enumerator else ():
        objections = rulebook.objections(state, who, action.command)
        return who.alive and not (action.why_not or first_obstacle(action.command, objections))
    return False


def _with_objections(
    rulebook: Rulebook, state: State, who: Combatant, action: PossibleAction
) -> PossibleAction:
    objection = first_obstacle(action.command, rulebook.objections(state, who, action.command))
    return action._replace(why_not=state.not_living(who.name) or objection or action.why_not)


def shield_left(rulebook: Rulebook, state: State, who: Combatant) -> int:
    """Its bonus, while the shield can still be used this round, whoever's turn it is."""
    # Against missiles from one arc, a shield serves all round.
    usable = who.sheet.shield and not shield_unusable(state, who, who.shield_arc)
    if usable and (barring := rulebook.hooks(DEFENCES_CHOSEN, state)):
        usable = not any(barred(state, _plain_blow(who, shield=True)) for barred in barring)
    return (who.sheet.shield or 0) if usable else 0


def most_to_parry(rulebook: Rulebook, state: State, who: Combatant) -> int:
    """The most OB that it could still give up in this activation, whoever's turn it is."""
    if who.left or unable(who, parrying=True):
        return 0
    return 0 if any(rulebook.objections(state, who, Parry(1, actor=who.name))) else parry_limit(state, who)


def _plain_blow(who: Combatant, *, shield: bool = False) -> Blow:
    """From the front, by a stranger who brings nothing to it."""
    stranger = Combatant("", who.sheet, who.figures, "", who.hp)
    command = Attack(who.name, shield=shield)
    return Blow(command, stranger, who, _PLAIN_WEAPON, armour_tier(who), not shield, False, False)


def plain_blow_met(rulebook: Rulebook, state: State, who: Combatant) -> Blow:
    """What its armour and condition make of a plain blow, so that what is shown is what attacks use."""
    blow = _plain_blow(who)
    for meet in rulebook.hooks(TARGET_MEETS_BLOW, state):
        meet(state, blow)
    return blow


def standing_db_terms(rulebook: Rulebook, state: State, who: Combatant) -> list[Term]:
    """Its DB against a plain attack from the front, as an attacker adds it."""
    return plain_blow_met(rulebook, state, who).db_terms(state)


def standing_db(rulebook: Rulebook, state: State, who: Combatant) -> int:
    return -total(standing_db_terms(rulebook, state, who))


def standing_ob_terms(
    rulebook: Rulebook, state: State, who: Combatant, weapon: Weapon | None = None
) -> list[Term]:
    """What it brings to a plain attack on anyone, with what a module adds, as for being held."""
    terms = ob_terms(state, who, weapon) + standing_terms(state, who)
    for hook in rulebook.hooks(ROLL_TERMS, state):
        terms += hook(state, who, Attack("", actor=who.name))
    return terms


def standing_ob(rulebook: Rulebook, state: State, who: Combatant) -> int:
    return total(standing_ob_terms(rulebook, state, who))


def attacks_left(state: State, who: Combatant) -> int:
    """Of those that it has begun to make in this turn, without haste."""
    weapon = in_hand(state, who)
    if not who.attacked or who.name != state.active or unable(who) or weapon.name in who.empty:
        return 0
    return who.activity // max(1, usual_cost(state, who, weapon))


def attack_possible(rulebook: Rulebook, state: State, attack: Attack) -> PossibleAction:
    """Of this very attack, which must name its attacker."""
    who = state.named(attack.actor)
    return _with_objections(rulebook, state, who, possible_attack(rulebook, state, who, attack))


def _once_loaded(who: Combatant, weapon: Weapon) -> int:
    """The activity that it would have left."""
    return who.activity - weapon.load if weapon.name in who.empty else who.activity


def can_afford_an_attack(state: State, who: Combatant, weapon: Weapon, after: int = 0) -> bool:
    """`after` is activity that it spends first."""
    left = _once_loaded(who, weapon) - after
    return left >= FULL_ACTIVITY or left >= least_cost(state, usual_cost(state, who, weapon))


def readiest_attack(
    rulebook: Rulebook,
    state: State,
    who: Combatant,
    weapon: Weapon,
    target: Combatant,
    *,
    defended: bool,
    closing: Mapping[str, Any] | None = None,
) -> Attack | None:
    """The plain attack that the active combatant, being able to act and to afford it, may make on another.

    It is hastened if need be. If it is `defended`, it meets all the pool and shield that count against it.
    The target must be in reach, unless `closing` has the pace or the charge that gets it there.
    """
    left = _once_loaded(who, weapon)
    is_short = left < FULL_ACTIVITY and left < usual_cost(state, who, weapon)
    defends = defended and who.counter != target.name and (target.pool or target.sheet.shield)
    pool, shield = whole_defence(state, who, target, weapon) if defends else (0, False)
    command = Attack(target.name, actor=who.name, pool=pool, shield=shield)
    if is_short or weapon.name != who.weapon:
        named = "" if weapon.name == who.weapon else weapon.name
        command = replace(command, cost=left if is_short else None, weapon=named)
    if closing:
        return accepted(rulebook, state, replace(command, **closing))
    if not (who.counter or weapon.attack == "spell" or any(map(rulebook.hooks_in(state), _OBJECTING))):
        return command  # no other rule has a say
    return accepted(rulebook, state, command)


def whole_defence(state: State, who: Combatant, target: Combatant, weapon: Weapon) -> tuple[int, bool]:
    """All of its pool that counts against the weapon, and whether its shield does, by the base rules."""
    ranged, shield = weapon.attack != "melee", False
    arc = (who.zone.casefold() if target.zone else "") if ranged else None
    if target.sheet.shield and not has_used_shield(target, arc):
        shield = not shield_out_of_use(state, target)
    return target.pool and usable_pool(target, ranged=ranged, shield=shield), shield


def accepted(rulebook: Rulebook, state: State, attack: Attack) -> Attack | None:
    """The attack without any defence that the rules refuse, or None if they refuse it all."""
    while why_not := attack_possible(rulebook, state, attack).why_not:
        if (lessened := replace(attack, **why_not.retry_fields)) == attack:
            return None
        attack = lessened
    return attack


def may_attack(rulebook: Rulebook, state: State, attack: Attack) -> bool:
    """Whether this very attack would get as far as its dice."""
    who = state.actor_of(attack)
    if who is None:
        return False
    return not _with_objections(rulebook, state, who, possible_attack(rulebook, state, who, attack)).why_not


def as_placed(rulebook: Rulebook, state: State, attack: Attack) -> Attack:
    """With the flank, the cover and the shield that the field gives it unasked."""
    who, target = state.actor_of(attack), state.combatants[attack.target]
    if not (who and who.zone and target.zone):
        return attack
    if not (target.engaged or target.facing or state.zones[target.zone].cover):  # as with most of a crowd
        return attack
    blow = Blow(attack, who, target, attacking_with(state, who, attack), 0, False, False, False)
    set_on_the_field(rulebook.hooks_in(state), state, blow)
    return blow.command


def position_of(rulebook: Rulebook, state: State, attack: Attack) -> Position:
    """What the field has against an attack, even if that is forced."""
    who, target = state.actor_of(attack), state.combatants.get(attack.target)
    if not (who and target and who.zone and target.zone):
        return Position()
    return position_for(
        rulebook.hooks_in(state), state, who, target, attacking_with(state, who, attack), attack
    )


def defences(rulebook: Rulebook, state: State, attack: Attack) -> Defences:
    """None at all if the attack itself would be refused."""
    attacker, target = state.actor_of(attack), state.combatants.get(attack.target)
    if not (attacker and target):
        return Defences()

    def allowed(**defence: Any) -> bool:
        return may_attack(rulebook, state, replace(attack, **{"pool": 0, "shield": False} | defence))

    ranged = attacking_with(state, attacker, attack).attack != "melee"
    is_up = bool(target.facing) and as_placed(rulebook, state, replace(attack, shield=False)).shield
    shield = bool(target.sheet.shield) and allowed(shield=True)
    pool = usable_pool(target, ranged=ranged, shield=shield)
    haste = {"react_cost": min(target.activity, COSTS["reaction"].of(state))}
    return Defences(
        pool if pool and allowed(pool=pool, shield=shield) else 0,
        (target.sheet.shield or 0) if shield and not is_up else 0,
        ranged and not is_up,
        tuple(reaction for reaction in REACTIONS if allowed(**NO_REACTION | haste | {reaction: ()})),
        shield and not is_up and target.shield_use == "arc" and not attack.rear,
    )


def helpers(rulebook: Rulebook, state: State, attack: Attack, allies: Iterable[Combatant]) -> Help:
    """Which of these could help the target of one attack. Of a whole shield wall, only the first few."""
    is_melee = attacking_with(state, state.named(attack.actor), attack).attack == "melee"
    able = list(
        islice((who for who in allies if (who.pool if is_melee else who.sheet.shield)), _MOST_HELPERS)
    )

    def allowed(**help: Any) -> bool:
        return may_attack(rulebook, state, replace(attack, **help))

    return Help(
        {who.name: who.pool for who in able if is_melee and allowed(guard=((who.name, who.pool),))},
        tuple(who.name for who in able if not is_melee and allowed(screen=who.name)),
    )
