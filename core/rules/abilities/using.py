"""Using an ability: its price, its check, and what it gives or heals. One that attacks is an `Attack`."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from core.basics import amounts, skills
from core.basics.weapons import ability_called
from core.engine.decision import Decision, Requirements, Rules, first_obstacle
from core.engine.dice import MAIN_ROLL
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.rules.abilities import knowledge
from core.rules.actions.acting import ATTACK_COSTS, acting, pay, possible
from core.rules.actions.checks import roll_modifiers
from core.rules.conditions import health
from core.rules.marks import ends, giving, inflicting, saves
from events.combat.abilities import Ability, AbilityFailed, AbilityUsed, Use
from events.combat.checks import SkillChecked
from events.combat.turns import FightEnded, FightStarted
from events.conditions.recovery import Rested
from events.dice import Sum
from events.references import OwnedDie

RULE = Rule("abilities", "Actions")
NO_USES_LEFT = RULE.message(
    "no-uses-left", "{name} has no use of {ability} left until the next {per}.", forcible=True
)
TOO_MANY_TARGETS = RULE.message(
    "too-many-targets", "{ability} is for {most:target} at most.", "Name fewer", forcible=True
)
IS_AN_ATTACK = RULE.message(
    "is-an-attack", "{ability} is an attack.", "Enter it anew with `use {ability} NAME`."
)
IS_NO_ATTACK = RULE.message("is-no-attack", "{ability} is no attack.", "Enter it anew with `use {ability}`.")


class Spent(Struct, frozen=True, omit_defaults=True):
    """By ability, the uses since the last rest, and in this fight."""

    rest: dict[str, int] = {}
    fight: dict[str, int] = {}


class Latest(Struct, frozen=True):
    has_failed: bool = False  # so an area attack's further targets are spared too


_SPENT = RULE.keeps("ability-uses", Spent, carried=True)
_LATEST = RULE.keeps("latest-ability", Latest)


@RULE.folds(AbilityUsed)
def _used(state: State, event: AbilityUsed) -> None:
    who = state.combatants[event.name]
    if has_just_failed(who):
        _LATEST.change(who, has_failed=False)
    if event.left is not None:
        spent = _SPENT.of(who).rest if event.per == "rest" else _SPENT.of(who).fight
        _SPENT.change(who, **{event.per: spent | {event.ability: spent.get(event.ability, 0) + 1}})


@RULE.folds(AbilityFailed)
def _failed(state: State, event: AbilityFailed) -> None:
    _LATEST.change(state.combatants[event.name], has_failed=True)


@RULE.clears(FightStarted, FightEnded)
def _uses_of_a_fight(who: Combatant) -> None:
    if _SPENT.key in who.rule_state:
        _SPENT.change(who, fight={})


@RULE.clears(Rested)
def _all_uses(who: Combatant) -> None:
    if _SPENT.key in who.rule_state:
        _SPENT.change(who, rest={}, fight={})


def has_just_failed(who: Combatant) -> bool:
    return _LATEST.of(who).has_failed


def uses_left(who: Combatant, ability: Ability) -> int | None:
    if ability.uses is None:
        return None
    spent = _SPENT.of(who)
    return max(0, ability.uses - spent.rest.get(ability.name, 0) - spent.fight.get(ability.name, 0))


def cost_of(state: State, ability: Ability) -> int:
    return ATTACK_COSTS["spell"].of(state) if ability.cost is None else ability.cost


def of_the_wrong_kind(state: State, name: str, *, attack: bool) -> RuleRefusal | None:
    """A correction may have taken its definition away, or changed it."""
    if not (ability := ability_called(state, name)):
        return knowledge.no_such_ability(state, name)
    if bool(ability.attack) != attack:
        return (IS_NO_ATTACK if attack else IS_AN_ATTACK)(ability=name)
    return None


def spending(who: Combatant, ability: Ability, targets: tuple[str, ...] = ()) -> Requirements:
    if (left := uses_left(who, ability)) == 0:
        yield NO_USES_LEFT(name=who.name, ability=ability.name, per=ability.per)
    if ability.targets and len(targets) > ability.targets:
        yield TOO_MANY_TARGETS(ability=ability.name, most=ability.targets)
    yield AbilityUsed(who.name, ability.name, targets, left and left - 1, ability.per)


def record_check(decision: Decision, who: Combatant, ability: Ability, check: Sum) -> bool:
    decision.emit(SkillChecked(who.name, check, skills.title(ability.skill)))
    ends.use_up(decision, check.terms)
    if not check.succeeded:
        decision.emit(AbilityFailed(who.name, ability.name))
    return check.succeeded


def check_before_attacking(decision: Decision, who: Combatant, ability: Ability) -> Sum:
    """`roll=` is the attack's, so this check has a die of its own. Nothing is recorded yet."""
    return saves.force(
        decision, who, ability.skill, ability.vs, OwnedDie(who.name, 0, ability.skill, ability.name)
    )


def _passes(decision: Decision, who: Combatant, ability: Ability, command: Use) -> bool:
    modifiers = roll_modifiers(decision, who, command)
    check = saves.attempt(decision, who, ability.skill, ability.vs, modifiers, MAIN_ROLL)
    return record_check(decision, who, ability, check)


def _targets(state: State, names: Sequence[str]) -> list[Combatant]:
    for name in names:
        if refusal := state.not_living(name):
            others = tuple(other for other in names if other != name)
            raise refusal.retry_with(names=others) if others else refusal
    return [state.combatants[name] for name in dict.fromkeys(names)]


@RULE.decides(Use)
def use(decision: Decision, command: Use) -> None:
    state = decision.state
    refuse(of_the_wrong_kind(state, command.ability, attack=False))
    who, ability = acting(decision, command), knowledge.abilities(state)[command.ability]
    targets = _targets(state, command.names) or [who]
    decision.meet(who, spending(who, ability, tuple(each.name for each in targets)))
    pay(decision, who, cost_of(decision.state, ability), ability.name)
    if ability.skill and not _passes(decision, who, ability, command):
        for slot in command.rolls:
            decision.dice.may_go_unused(slot)
        return
    if ability.heal:
        _heal(decision, who, ability, targets)
    if ability.gives:
        _give(decision, who, ability, targets)


def _heal(decision: Decision, who: Combatant, ability: Ability, targets: Sequence[Combatant]) -> None:
    """One roll serves them all. It is `roll=` unless a check has that."""
    slot = "heal" if ability.skill else MAIN_ROLL
    amount = amounts.rolled(decision, ability.heal, who.name, "healing", slot)
    for target in targets:
        health.restore(decision, target, amount)


def _give(decision: Decision, who: Combatant, ability: Ability, targets: Sequence[Combatant]) -> None:
    """Its length is rolled once, so that it ends for them all together."""
    what = inflicting.Infliction(ability.gives, ability.resist or "", ability.vs)
    if bearers := [each for each in targets if not inflicting.resists(decision, each, who, what)]:
        mark = giving.made(decision, ability.gives, who, who.name)
        for bearer in bearers:
            giving.give(decision, bearer, mark)


def possible_use(state: State, who: Combatant, ability: Ability, cost: int) -> PossibleAction:
    command = Use(ability.name)
    return possible(state, who, command, first_obstacle(command, spending(who, ability)), cost=cost)


@RULE.enumerates(Use)
def _uses(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for each in knowledge.known(state, who.sheet) if who.sheet.knows else ():
        if isinstance(each, Ability) and not each.attack:
            yield possible_use(state, who, each, cost_of(state, each))
