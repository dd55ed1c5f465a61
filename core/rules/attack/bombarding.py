"""An area attack on a zone. Its victims are found as it is decided, so that a correction changes them."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.basics import options
from core.basics.blow import Blow
from core.basics.field import ways
from core.basics.field.position import walled_off
from core.basics.weapons import ability_called, attacking_with
from core.engine.decision import Decision, Requirements, Rules, first_obstacle
from core.engine.messages import NOBODY_CALLED
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.notation import read_effects
from core.rules.abilities import knowledge, using
from core.rules.actions.acting import acting, possible
from core.rules.actions.checks import unknown_injury
from core.rules.attack import area, arming, attacks
from core.rules.marks import ends
from events.combat.abilities import Ability
from events.combat.activity import ActivitySpent
from events.combat.attacks import Bombard, ZoneAttacked
from events.references import OwnedDie

RULE = Rule("bombarding", "Actions")
ZONE_OUT_OF_REACH = RULE.message(
    "zone-out-of-reach", "{name} is in {start}, and the {weapon} does not reach {zone}.", forcible=True
)
LEFT_OUT = RULE.message("left-out", "That part is left out. {why}")


@RULE.folds(ZoneAttacked)
def _attacked(state: State, event: ZoneAttacked) -> None:
    who = state.combatants[event.name]
    who.attacked = who.area_attack = True
    area.remember(state, event)


def victims(state: State, attacker: str, zone: str) -> list[Combatant]:
    """The hidden come last, so that nothing which the players see depends on them."""
    there = [who for who in state.survivors() if who.zone == zone and who.name != attacker and not who.left]
    return sorted(there, key=lambda who: bool(who.sheet.hidden))


def _aimed(state: State, who: Combatant, command: Bombard) -> Blow:
    """At nobody, for what does not depend on a target."""
    attack = replace(command.on(who.name), surprised=False)
    return Blow(attack, who, who, attacking_with(state, who, attack), 0, False, False, False)


def _requirements(state: State, blow: Blow, zone: str) -> Requirements:
    who = blow.attacker
    if not state.round:
        yield attacks.ATTACK_OUTSIDE_A_FIGHT()
    yield arming.unusable_weapon(state, blow)
    if who.zone and blow.ranged:
        yield walled_off(state, who, zone)
    elif who.zone not in ("", zone):
        yield ZONE_OUT_OF_REACH(name=who.name, start=who.zone, weapon=blow.weapon.name, zone=zone)
    yield unknown_injury(who, blow.command)
    yield from arming.paying(state, blow)


@RULE.decides(Bombard)
def bombard(decision: Decision, command: Bombard) -> None:
    state, zone = decision.state, ways.zone_called(decision.state.zones, command.zone)
    if command.effect:
        read_effects(command.effect)  # a typing error is refused even if it hits nobody
    _require_defenders(state, command)
    who = acting(decision, command)
    blow = _aimed(state, who, command)
    decision.meet(who, _requirements(state, blow, zone))
    for slot in command.rolls:  # who is there may change
        if OwnedDie.in_slot(slot, state.combatants, bare=False):
            decision.dice.may_go_unused(slot)
    ability = ability_called(state, command.ability)
    if ability and ability.skill:
        check = using.check_before_attacking(decision, who, ability)
        if not using.record_check(decision, who, ability, check):
            return
    _roll(decision, blow, zone)
    caught = victims(state, who.name, zone)
    for victim in caught[: ability.targets if ability and not command.force else None]:
        with decision.dice.against(victim.name):
            _strike(decision, who, victim, command)


def _require_defenders(state: State, command: Bombard) -> None:
    """A correction may have taken one away."""
    for name in (*command.shields, *dict(command.pools)):
        if name not in state.combatants:
            shields = tuple(each for each in command.shields if each != name)
            pools = tuple(each for each in command.pools if each[0] != name)
            raise NOBODY_CALLED(name=name).retry_with(shields=shields, pools=pools)


def _roll(decision: Decision, blow: Blow, zone: str) -> None:
    who, opens = blow.attacker, options.attack_opens(decision.state)
    terms = attacks.own_terms(decision, blow) + blow.terms
    roll = decision.roll(f"{who.name}'s attack", terms, opens=opens, stop_at=blow.weapon.fumble)
    decision.emit(ZoneAttacked(who.name, roll, zone, blow.weapon.name))
    if who.opening:
        ends.end(decision, who, who.opening)
    ends.use_up(decision, roll.terms)


def _strike(decision: Decision, who: Combatant, victim: Combatant, command: Bombard) -> None:
    """With as much of its defence as the rules allow."""
    attack = replace(
        command.on(victim.name),
        area=False,
        also=True,
        one_roll=True,
        roll=(),
        total=None,
        rolls={},
        actor=who.name,
        interrupt=False,
        shield=victim.name in command.shields,
        pool=dict(command.pools).get(victim.name, 0),
    )
    while why_not := attacks.possible_attack(decision.rules, decision.state, who, attack).why_not:
        decision.advise(LEFT_OUT.say(why=why_not))
        if (lessened := replace(attack, **why_not.retry_fields)) == attack:
            return
        attack = lessened
    attacks.attack(decision, attack)


@RULE.enumerates(Bombard)
def _bombarding(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    """With each area attack that it knows."""
    for each in knowledge.known(state, who.sheet) if state.zones and who.sheet.knows else ():
        if not (isinstance(each, Ability) and each.attack and each.area):
            continue
        for zone in state.zones:
            command = Bombard(zone, ability=each.name)
            needs = list(_requirements(state, _aimed(state, who, command), zone))
            cost = sum(one.amount for one in needs if isinstance(one, ActivitySpent))
            yield possible(state, who, command, first_obstacle(command, needs), cost=cost)
