"""Checks, maneuvers and orientation."""

from collections.abc import Iterator
from typing import Protocol

from core.basics import marks, skills
from core.basics.figures import standing_terms
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ROLL_TERMS
from core.rules.actions.acting import (
    COSTS,
    acting,
    conscious_actor,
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

CHECK_AGAINST = 100
PARTIAL_FROM, SUCCESS_FROM, ABSOLUTE_FROM = 76, 101, 176
RULE = Rule("checks", "Actions")
NO_SUCH_INJURY = RULE.message("no-such-injury", "{name} has no injury {injury}.", "The board numbers them.")
HASTE_WITHOUT_ACTION = RULE.message(
    "haste-without-action", "`cost=` hastens an action.", "Say which, as in `action=perception`."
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
    terms = standing_terms(who, command.exempt, command.invoke)
    for hook in decision.hooks(ROLL_TERMS):
        terms += hook(decision.state, who, decision.command)
    return [*terms, Term("mod", command.mod)] if command.mod else terms


def degree(total: int) -> Degree:
    if total >= SUCCESS_FROM:
        return "absolute success" if total >= ABSOLUTE_FROM else "success"
    if total >= PARTIAL_FROM:
        return "partial success"
    return "failure" if total > 0 else "absolute failure"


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
        *pace_terms(who, command.pace),
        _pay_for(decision, who, command),
    ]
    needed = SUCCESS_FROM if command.vs is None else command.vs
    result = decision.roll(f"{who.name}'s {skill.note} check", terms, needed)
    decision.emit(
        SkillChecked(who.name, result, skill.note, degree(result.total) if command.vs is None else None)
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
    normal = COSTS[command.action]
    if normal > FULL_ACTIVITY and decision.state.round:
        raise TAKES_ROUNDS(action=command.action)
    cost = hastened(normal, command.cost)
    pay(decision, who, cost, command.action, normal)
    return Term("haste", cost - normal)


@RULE.decides(Orient)
def orient(decision: Decision, command: Orient) -> None:
    refuse(no_fight(decision.state))
    who = conscious_actor(decision, command)
    terms = [skill_term(who, command.skill), *roll_modifiers(decision, who, command)]
    result = decision.roll(f"{who.name}'s orientation", terms, SUCCESS_FROM)
    decision.emit(SkillChecked(who.name, result, ORIENTATION, degree(result.total)))
    if result.total < PARTIAL_FROM:
        decision.emit(Disoriented(who.name))
    elif result.total < SUCCESS_FROM:
        lost = 20 if result.total <= 90 else 10
        if lost > who.initiative_lost:  # the roll is free, so a second try must not better the first
            decision.emit(InitiativeLost(who.name, lost))


@RULE.enumerates(Orient)
def _orienting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield PossibleAction(Orient(actor=who.name), no_fight(state) or senseless(who))
