"""Checks, maneuvers and orientation."""

from collections.abc import Iterator
from typing import Protocol

from core.basics import marks, skills
from core.basics.figures import standing_terms
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.options import Number
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ROLL_TERMS
from core.rules.actions.acting import (
    COSTS,
    acting,
    conscious_actor,
    haste_term,
    hastened,
    no_fight,
    pace_terms,
    pay,
    senseless,
)
from events.combat.checks import (
    ORIENTATION,
    Check,
    Degree,
    Disoriented,
    InitiativeLost,
    Orient,
    SkillChecked,
)
from events.combat.turns import FightEnded, RoundBegan
from events.dice import Term

RULE = Rule("checks", "Actions", topic="Dice and checks")
DEGREES: dict[Degree, Number] = {
    "failure": RULE.number("maneuver-failure", 1, "the least total that is no absolute failure", -999),
    "partial success": RULE.number("maneuver-partial", 76, "the least total for a partial success"),
    "success": RULE.number("maneuver-success", 101, "the least total for a success, a reaction's too", 1),
    "absolute success": RULE.number("maneuver-absolute", 176, "the least total for an absolute success"),
}
RULE.rising("a better total is a better result", *DEGREES.values())
_, PARTIAL_AT, SUCCESS_AT, ABSOLUTE_AT = DEGREES.values()
SLOW_LOSS = RULE.number("orient-slow", 20, "the initiative lost by a poor partial success to orient")
QUICK_LOSS = RULE.number("orient-quick", 10, "the initiative lost by a good partial success to orient")
QUICK_AT = RULE.number("orient-quick-at", 91, "the least total for a good partial success to orient")
RULE.rising("a better total loses no more", QUICK_LOSS, SLOW_LOSS, may_tie=True)

NO_SUCH_INJURY = RULE.message("no-such-injury", "{name} has no injury {injury}.", "The board numbers them.")
HASTE_WITHOUT_ACTION = RULE.message(
    "haste-without-action",
    "Only an action can be hastened.",
    "Say which, with `action=perception` or another.",
)
TAKES_ROUNDS = RULE.message(
    "takes-rounds", "That takes rounds.", "Begin with `spend {action}`, and `check` once it is paid."
)
NO_SUCH_SKILL = RULE.message(
    "no-such-skill",
    "{name} has no skill {skill:quoted}, and it is not one that anyone may try.",
    "Give a value in its place, or add it with `edit NAME skill.{skill}=N`.",
)
RULE.records(SkillChecked)


@RULE.folds(Disoriented)
def _disoriented(state: State, event: Disoriented) -> None:
    state.combatants[event.name].disoriented = True


@RULE.folds(InitiativeLost)
def _initiative_lost(state: State, event: InitiativeLost) -> None:
    state.combatants[event.name].initiative_lost = event.amount


@RULE.clears(RoundBegan, FightEnded)
def _bearings(who: Combatant) -> None:
    who.disoriented, who.initiative_lost = False, 0


class RollingCommand(Protocol):
    """What every command with a roll can say about it."""

    @property
    def mod(self) -> int: ...
    @property
    def exempt(self) -> tuple[int, ...]: ...
    @property
    def invoke(self) -> tuple[int, ...]: ...


def unknown_injury(who: Combatant, command: RollingCommand) -> RuleRefusal | None:
    for key, numbers in (("exempt", command.exempt), ("invoke", command.invoke)):
        if missing := [number for number in numbers if number > len(who.injuries)]:
            held = {key: tuple(number for number in numbers if number not in missing)}
            return NO_SUCH_INJURY(name=who.name, injury=missing[0]).retry_with(**held)
    return None


def roll_modifiers(decision: Decision, who: Combatant, command: RollingCommand) -> list[Term]:
    """The standing penalties that apply to this roll, and the GM's modifier."""
    if command.exempt or command.invoke:
        refuse(unknown_injury(who, command))
    terms = standing_terms(decision.state, who, command.exempt, command.invoke)
    for hook in decision.hooks(ROLL_TERMS):
        terms += hook(decision.state, who, decision.command)
    return [*terms, Term("mod", command.mod)] if command.mod else terms


def degree(state: State, total: int) -> Degree:
    reached = (each for each, least in reversed(DEGREES.items()) if total >= least.of(state))
    return next(reached, "absolute failure")


def lacks_skill(who: Combatant, skill: str) -> RuleRefusal | None:
    return NO_SUCH_SKILL(name=who.name, skill=skill) if skills.score(who.sheet, skill) is None else None


def skill_term(who: Combatant, skill: str | int) -> Term:
    if isinstance(skill, int):
        return Term("skill", skill, note="skill")
    refuse(lacks_skill(who, skill))
    return Term("skill", skills.score(who.sheet, skill) or 0, who.name, skills.title(skill))


@RULE.decides(Check)
def check(decision: Decision, command: Check) -> None:
    who = (
        acting(decision, command)
        if command.action or command.interrupt
        else conscious_actor(decision, command)
    )
    skill = skill_term(who, command.skill)
    terms = [
        skill,
        *roll_modifiers(decision, who, command),
        *marks.on_checks(who, command.skill),
        *pace_terms(decision.state, who, command.pace),
        _pay_for(decision, who, command),
    ]
    needed = SUCCESS_AT.of(decision.state) if command.vs is None else command.vs
    result = decision.roll(f"{who.name}'s {skill.note} check", terms, needed)
    decision.emit(
        SkillChecked(
            who.name, result, skill.note, degree(decision.state, result.total) if command.vs is None else None
        )
    )


@RULE.enumerates(Check)
def _checking(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    known = (*skills.COMBAT_SKILLS, *skills.CHARACTERISTICS, *(who.sheet.skills or ()))
    return (PossibleAction(Check(skill, actor=who.name), senseless(who)) for skill in known)


def _pay_for(decision: Decision, who: Combatant, command: Check) -> Term:
    if not command.action:
        if command.cost is not None:
            raise HASTE_WITHOUT_ACTION()
        return Term("haste", 0)
    normal = COSTS[command.action].of(decision.state)
    if normal > FULL_ACTIVITY and decision.state.round:
        raise TAKES_ROUNDS(action=command.action)
    cost = hastened(decision.state, normal, command.cost)
    pay(decision, who, cost, command.action, normal)
    return haste_term(decision.state, normal, cost)


@RULE.decides(Orient)
def orient(decision: Decision, command: Orient) -> None:
    refuse(no_fight(decision.state))
    who = conscious_actor(decision, command)
    terms = [skill_term(who, command.skill), *roll_modifiers(decision, who, command)]
    result = decision.roll(f"{who.name}'s orientation", terms, SUCCESS_AT.of(decision.state))
    decision.emit(SkillChecked(who.name, result, ORIENTATION, degree(decision.state, result.total)))
    if result.total < PARTIAL_AT.of(decision.state):
        decision.emit(Disoriented(who.name))
    elif result.total < SUCCESS_AT.of(decision.state):
        lost = (QUICK_LOSS if result.total >= QUICK_AT.of(decision.state) else SLOW_LOSS).of(decision.state)
        if lost > who.initiative_lost:  # the roll is free, so a second try must not better the first
            decision.emit(InitiativeLost(who.name, lost))


@RULE.enumerates(Orient)
def _orienting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(Orient(actor=who.name), no_fight(state) or senseless(who))
