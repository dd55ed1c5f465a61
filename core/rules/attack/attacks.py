"""An attack, from declaring and paying for it to what it inflicts."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import replace

from core.basics import marks, options, skills
from core.basics.blow import Blow
from core.basics.field.engagement import engage
from core.basics.field.position import are_apart
from core.basics.figures import armour_tier, ob_terms
from core.basics.weapons import ability_called, attacking_with, for_melee, in_hand
from core.engine.decision import Decision, Hooks, Requirements, Rules, first_obstacle
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import Enumerator, PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ATTACK_DECLARED, ATTACK_NOTED, DEFENCES_CHOSEN, TARGET_MEETS_BLOW
from core.notation import read_effects
from core.rules.abilities import knowledge, using
from core.rules.actions.acting import (
    HAS_LEFT,
    acting,
    actor_of,
    bad_pace,
    cannot_move,
    may_interrupt,
    others,
    out_of_turn,
    pace_terms,
    unable,
)
from core.rules.actions.checks import roll_modifiers, unknown_injury
from core.rules.attack import area, arming, criticals, damage, defence, harm, placement, reactions
from core.rules.conditions import stun
from core.rules.marks import ends, inflicting
from events.base import Overridden
from events.combat.abilities import Ability
from events.combat.activity import ActivitySpent, Pace
from events.combat.attacks import Attack, AttackResolved, Harm
from events.combat.defence import Charged, CounterEarned, CounterEnded
from events.combat.turns import ActivationBegan, FightEnded, FightStarted, LaterTurnBegan
from events.dice import Term
from events.setup.field import Moved

RULE = Rule("attacks", "Actions", topic="Attacks")
FLANK = RULE.number("flank", 15, "the bonus from the flank", -999)
REAR = RULE.number("rear", 35, "the bonus from the rear", -999)
SURPRISED = RULE.number("surprised", 20, "the bonus against a surprised target", -999)
PRONE = RULE.number("prone-bonus", 0, "what foes add against the prone, besides any bonus for stun", -999)
PRONE_RANGED = RULE.number("prone-ranged", PRONE, "what missiles and spells add against the prone", -999)
CHARGE = RULE.number("charge-bonus", 0, "the bonus for a charge", -999)
OPPORTUNITY = RULE.number("opportunity-penalty", 20, "the penalty for an attack of opportunity")

OWN_TARGET = RULE.message(
    "own-target",
    "{name} is the attacker here.",
    "Name another target, or another attacker: `NAME: attack …`.",
)
ATTACK_OUTSIDE_A_FIGHT = RULE.message(
    "attack-outside-a-fight", "No fight is under way.", "Begin one with `start`", forcible=True
)
NO_COUNTER_EARNED = RULE.message("no-counter-earned", "{name} has earned no counter-attack on {target}.")
CHARGE_AFTER_PARRY = RULE.message(
    "charge-after-parry", "{name} has parried in this round, and so can't charge."
)
FLANK_AND_REAR = RULE.message(
    "flank-and-rear", "An attack comes from the flank or from the rear.", "Choose one."
)
OPPORTUNITY_IN_OWN_TURN = RULE.message(
    "opportunity-in-own-turn",
    "An attack of opportunity is made out of turn, and this is {name}'s own turn.",
    "Leave out `opportunity`, or name another attacker: `NAME: attack …`.",
)
GIVING_UP_IS_A_LINE = RULE.message(
    "giving-up-is-a-line",
    "Only a group gives up OB as part of its attack.",
    "One attacker has a `parry` before the attack.",
)
SPARED = RULE.message("spared", "{name} is spared, since {ability} has failed.")
DAMAGE_SET = RULE.message("damage-set", "The GM sets the damage of a hit at {damage}.")


@RULE.folds(AttackResolved)
def _resolved(state: State, event: AttackResolved) -> None:
    attacker = state.combatants[event.name]
    attacker.attacked, attacker.area_attack = True, event.area
    if event.area:
        area.remember(state, event)
    target = state.combatants[event.target]
    target.last_attacker = event.name
    if event.target not in attacker.engaged:
        engage(state, attacker, target, event.weapon)


@RULE.clears(FightStarted, ActivationBegan, LaterTurnBegan, FightEnded)
def _attacks_made(who: Combatant) -> None:
    if who.attacked:
        who.attacked = who.area_attack = False
        who.area_spent, who.area_roll = (), (0, ())


@RULE.clears(FightEnded)
def _attacks_suffered(who: Combatant) -> None:
    who.last_attacker = ""


@RULE.decides(Attack)
def attack(decision: Decision, command: Attack) -> None:
    if command.give_up:
        raise GIVING_UP_IS_A_LINE()
    blow = _with_an_ability(decision, command) if command.ability else declare_attack(decision, command)
    if not blow:
        return
    _strike(decision, blow)
    if (
        blow.earns_counter
        and blow.target.alive
        and not (unable(blow.target) or are_apart(blow.target, blow.attacker))
    ):
        decision.emit(CounterEarned(blow.target.name, blow.attacker.name))


def _with_an_ability(decision: Decision, command: Attack) -> Blow | None:
    """If its check fails, there is no blow, and the target spends nothing on a defence."""
    state, ability = decision.state, ability_called(decision.state, command.ability)
    if not (ability and ability.skill):
        return declare_attack(decision, command)
    who = actor_of(decision, command)
    if command.also:  # the check was made for the first target, though it may be typed for them all
        own = {f"{who.name}.{test}".casefold() for test in skills.spellings(ability.skill)}
        for slot in command.rolls:
            if using.has_just_failed(who) or slot.casefold() in own:
                decision.dice.may_go_unused(slot)
        if not using.has_just_failed(who):
            return declare_attack(decision, command)
        decision.advise(SPARED.say(name=state.named(command.target).name, ability=ability.name))
        return None
    # A bad defence is refused before the check, or the line could be tried until that was passed.
    refuse(possible_attack(decision.rules, state, who, command).why_not)
    blow = _paid_for(decision, command)
    if using.record_check(decision, who, ability, using.check_before_attacking(decision, who, ability)):
        return _defended(decision, blow)
    inflicting.of_a_blow(decision, blow)
    return None


def declare_attack(decision: Decision, command: Attack) -> Blow:
    """All that comes before the attacker's roll, but for an ability's check."""
    return _defended(decision, _paid_for(decision, command))


def _paid_for(decision: Decision, command: Attack) -> Blow:
    state = decision.state
    if command.effect:
        read_effects(command.effect)  # a typing error is refused even if the attack misses
    counter = _is_counter(state, command)
    if command.interrupt and area.goes_on(state, command):  # its first target has used the interrupt up
        decision.remember(interrupt=False)
        command = replace(command, interrupt=False)
    attacker = acting(decision, command, any_turn=counter or _is_for_any_turn(state, command))
    if refusal := _bad_aim(state, attacker, command):
        raise refusal
    if counter:
        decision.remember(counter=True)
    blow = _blow(decision.hooks, state, attacker, command, counter)
    decision.meet(attacker, _requirements(decision.hooks, state, blow))
    return blow


def _defended(decision: Decision, blow: Blow) -> Blow:
    if blow.target.offer or blow.target.task:
        decision.meet(blow.attacker, stun.offer_closing(blow.target))
    blow.terms += _target_terms(decision.state, blow)
    if defence.is_defended(blow.command):
        decision.meet(blow.attacker, defence.defending(decision.state, blow))
    blow.terms[:0] = _offence(decision, blow)
    if reactions.is_asked_for(blow.command):
        reactions.react(decision, blow)
    return blow


def _is_for_any_turn(state: State, command: Attack) -> bool:
    return command.out_of_turn or command.opportunity or (command.also and area.goes_on(state, command))


def _is_counter(state: State, command: Attack) -> bool:
    """An attack on whoever was just deflected is the counter-attack, with or without the flag."""
    attacker = state.actor_of(command)
    earned = attacker is not None and attacker.counter == command.target
    return command.counter or (
        earned and not (command.interrupt or command.opportunity or command.ability or command.also)
    )


def bad_target(state: State, attacker: Combatant, name: str) -> RuleRefusal | None:
    return OWN_TARGET(name=name) if name == attacker.name else state.not_living(name)


def _bad_aim(state: State, attacker: Combatant, command: Attack) -> RuleRefusal | None:
    if command.one_roll and area.may_centre_on_the_dead(state, command) and command.target != attacker.name:
        return None
    return bad_target(state, attacker, command.target)


def _blow(hooks: Hooks, state: State, attacker: Combatant, command: Attack, counter: bool) -> Blow:
    target, weapon = state.combatants[command.target], attacking_with(state, attacker, command)
    if counter and weapon.attack != "melee":
        weapon = for_melee(state, attacker)
    shield_covers = not (command.flank or command.rear or command.shield)
    blow = Blow(command, attacker, target, weapon, armour_tier(target), shield_covers, counter, counter)
    if attacker.zone and target.zone:
        placement.set_on_the_field(hooks, state, blow)
    return blow


def _requirements(hooks: Hooks, state: State, blow: Blow) -> Requirements:
    """Declaring the attack and paying for it. Each stage adds its terms to the blow."""
    command, attacker = blow.command, blow.attacker
    yield from _declaration(state, blow)
    for declared in hooks(ATTACK_DECLARED):
        yield from declared(state, blow)
    for noted in hooks(ATTACK_NOTED):
        yield from noted(state, blow)
    for barred in hooks(DEFENCES_CHOSEN):
        yield barred(state, blow)
    for meet in hooks(TARGET_MEETS_BLOW):
        meet(state, blow)
    if command.flank and command.rear:
        yield FLANK_AND_REAR()
    if command.exempt or command.invoke or command.pace:
        yield from (unknown_injury(attacker, command), bad_pace(attacker, command.pace))
    yield from arming.paying(state, blow)


def _declaration(state: State, blow: Blow) -> Requirements:
    who = blow.attacker
    if not state.round:
        yield ATTACK_OUTSIDE_A_FIGHT()
    if refusal := arming.unusable_weapon(state, blow):
        yield refusal
    if blow.command.opportunity:
        yield OPPORTUNITY_IN_OWN_TURN(name=who.name) if who.name == state.active else None
        yield HAS_LEFT(name=who.name) if who.left else None
        blow.terms.append(Term("opportunity", -OPPORTUNITY.of(state)))
    if blow.command.damage is not None:
        yield Overridden(who.name, *DAMAGE_SET.say(damage=blow.command.damage))
    if blow.counter:
        if who.counter != blow.target.name:
            yield NO_COUNTER_EARNED(name=who.name, target=blow.target.name)
        yield CounterEnded(who.name)
    if blow.command.charge:
        yield cannot_move(who)
        yield CHARGE_AFTER_PARRY(name=who.name) if who.given_up else None
        yield Charged(who.name)
        blow.terms.append(Term("charge", CHARGE.of(state)))
    if blow.position:
        yield blow.position.why_not
        yield Moved(who.name, blow.position.way) if blow.position.way else None


def own_terms(decision: Decision, blow: Blow) -> list[Term]:
    """What the attacker brings, whoever its target is."""
    who, command = blow.attacker, blow.command
    terms = ob_terms(decision.state, who, blow.weapon, command.charge) + roll_modifiers(
        decision, who, command
    )
    if who.given_up:
        terms.append(Term("given-up", -who.given_up, who.name))
    if command.also:
        terms += area.spent_terms(blow)
    elif who.opening:
        terms += marks.on_ob(who.name, [who.opening], blow.weapon)
    return terms


def _offence(decision: Decision, blow: Blow) -> list[Term]:
    state, who, command, terms = decision.state, blow.attacker, blow.command, own_terms(decision, blow)
    if command.flank or command.rear or command.surprised:
        terms += _position_terms(state, blow)
    if blow.target.marks and not command.surprised and (mark := marks.making(blow.target, "surprised")):
        terms.append(marks.term(blow.target.name, mark, SURPRISED.of(state)))
    return terms + pace_terms(state, who, command.pace) if command.pace else terms


def _position_terms(state: State, blow: Blow) -> Iterator[Term]:
    if blow.command.flank:
        yield Term("flank", FLANK.of(state), blow.position.flanker if blow.position else "")
    if blow.command.rear:
        yield Term("rear", REAR.of(state))
    if blow.command.surprised:
        yield Term("surprised", SURPRISED.of(state))


def _target_terms(state: State, blow: Blow) -> list[Term]:
    target, terms = blow.target, blow.db_terms(state)
    if target.prone:
        terms.insert(0, Term("prone", (PRONE_RANGED if blow.ranged else PRONE).of(state), target.name))
    if bonuses := stun.FOES_BONUS.get(target.stun):
        terms.insert(0, Term("stun", bonuses[blow.ranged].of(state), target.name, target.stun))
    return terms


def _strike(decision: Decision, blow: Blow) -> None:
    state, attacker, target, weapon = decision.state, blow.attacker, blow.target, blow.weapon
    needed = None if weapon.name in state.attack_tables else damage.HIT_AT.of(state)
    opens = options.attack_opens(state)
    roll = (blow.command.also and area.shared_roll(blow, needed)) or decision.roll(
        f"{attacker.name}'s attack", blow.terms, needed, opens=opens, stop_at=weapon.fumble
    )
    outcome = damage.assess(decision.hooks, state, decision.dice, blow, roll)
    decision.emit(
        AttackResolved(
            attacker.name,
            roll,
            target.name,
            weapon.name,
            outcome.result,
            outcome.damage,
            outcome.terms,
            blow.area,
            outcome.cancelled,
        )
    )
    for event in outcome.aftermath:
        decision.emit(event)
    inflictions = inflicting.of_a_blow(decision, blow) if weapon.inflicts or attacker.marks else ()
    if attacker.opening and not blow.command.also:  # what one victim of a blast gave is for the next attack
        ends.end(decision, attacker, attacker.opening)
    if state.has_triggers:
        ends.use_up(decision, (*roll.terms, *outcome.terms))
    if outcome.result == "hit":
        effects = criticals.score(decision, blow, outcome.criticals)
        harm.inflict(decision, Harm(attacker.name, target.name, outcome.damage, effects))
        if inflictions and target.alive and outcome.damage + sum(each.hits for each in effects) > blow.ward:
            harm.inflict(
                decision,
                Harm(attacker.name, target.name, marks=inflicting.unresisted(decision, blow, inflictions)),
            )
    elif outcome.result == "partial":
        partial = blow.command.partial or options.PARTIAL.of(state)
        harm.inflict(decision, Harm(attacker.name, target.name, partial=partial))


def possible_attack(rules: Rules, state: State, who: Combatant, command: Attack) -> PossibleAction:
    """Whether this very attack may be made, defences and all, and what it costs the attacker."""
    counter = _is_counter(state, command)
    any_turn = counter or _is_for_any_turn(state, command)
    declared = (
        out_of_turn(state, who, command, any_turn=any_turn),
        unable(who),
        _bad_aim(state, who, command),
    )
    if why_not := first_obstacle(command, declared):
        return PossibleAction(command, why_not)
    hooks = rules.hooks_in(state)
    blow, cost = _blow(hooks, state, who, command, counter), 0
    defences = defence.defending(state, blow), reactions.reacting(state, blow)
    for each in chain(_requirements(hooks, state, blow), *defences):
        if isinstance(each, RuleRefusal) and first_obstacle(command, [each]):
            return PossibleAction(command, each)
        if isinstance(each, ActivitySpent) and each.name == who.name:
            cost += each.amount
    return PossibleAction(command, None, cost)


def _on_the_move(
    rules: Rules, state: State, who: Combatant, command: Attack, paces: dict[str, Pace | None]
) -> Attack:
    """At the pace that gets the attacker there, if it is not there yet. `paces` keeps that by zone."""
    if not are_apart(who, target := state.combatants[command.target]) or _is_counter(state, command):
        return command
    if target.zone not in paces:
        hooks, weapon = rules.hooks_in(state), attacking_with(state, who, command)
        paces[target.zone] = placement.position_for(hooks, state, who, target, weapon, command).pace_needed
    return replace(command, pace=paces[target.zone]) if paces[target.zone] else command


def possible_attacks(kind: type[Attack]) -> Enumerator:
    """An attack of this kind on each of the others, on the move or hastened where only that would do."""

    def on_each_target(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
        paces: dict[str, Pace | None] = {}
        loading = in_hand(state, who).load if who.weapon in who.empty else 0
        for target in others(state, who):
            interrupt = may_interrupt(state, who) and not (kind.out_of_turn or who.counter == target.name)
            command = kind(target.name, actor=who.name, interrupt=interrupt)
            command = _on_the_move(rules, state, who, command, paces)
            plain = possible_attack(rules, state, who, command)
            is_short = plain.why_not and 0 < who.activity - loading < FULL_ACTIVITY
            hasty = is_short and possible_attack(
                rules, state, who, replace(command, cost=who.activity - loading)
            )
            yield hasty if hasty and not hasty.why_not else plain

    return on_each_target


@RULE.enumerates(Attack)
def _attacks(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    """With the weapon in hand, and then with each spell or attack that it knows."""
    yield from possible_attacks(Attack)(rules, state, who)
    for known in knowledge.known(state, who.sheet):
        if known.name == who.weapon or not known.attack:
            continue
        means: dict[str, Any] = {"ability" if isinstance(known, Ability) else "weapon": known.name}
        paces: dict[str, Pace | None] = {}
        for target in others(state, who):
            command = Attack(target.name, actor=who.name, interrupt=may_interrupt(state, who), **means)
            yield possible_attack(rules, state, who, _on_the_move(rules, state, who, command, paces))
