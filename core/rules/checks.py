"""Checks, maneuvers and orientation."""

from typing import Protocol

from core.conversion import AVERAGE
from core.extension import ROLL_TERMS
from core.figures import standing_terms
from core.registry import decides, folds, only_recorded
from core.rules.acting import COSTS, acting, actor_of, haste_advice, hastened, pace_terms, pay
from core.rules.initiative import require_fight
from core.ruling import Adjustable, Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from events.checks import Check, Degree, Disoriented, InitiativeLost, Orient, Skill, SkillChecked
from events.dice import Term
from events.errors import Refusal

CHECK_AGAINST = 100
PARTIAL_FROM, SUCCESS_FROM, ABSOLUTE_FROM = 76, 101, 176
# What each skill is called, and where a sheet gives it: the skill, or else its characteristic.
_SKILLS: dict[Skill, tuple[str, ...]] = {
    "endurance": ("Endurance", "endurance", "t"),
    "dodge": ("Dodge", "dodge", "ag"),
    "medicine": ("Medicine", "medicine", "intelligence"),
    "melee": ("Melee", "melee", "ws"),
    "ranged": ("Ranged", "ranged", "bs"),
    "brawling": ("Brawling", "brawling", "ws"),
    "ws": ("Weapon Skill", "ws"),
    "bs": ("Ballistic Skill", "bs"),
    "s": ("Strength", "s"),
    "t": ("Toughness", "t"),
    "ag": ("Agility", "ag"),
    "int": ("Intelligence", "intelligence"),
}

only_recorded(SkillChecked)


@folds(Disoriented)
def _disoriented(state: State, event: Disoriented) -> None:
    state.combatants[event.name].disoriented = True


@folds(InitiativeLost)
def _initiative_lost(state: State, event: InitiativeLost) -> None:
    state.combatants[event.name].initiative_lost = event.amount


class Rolled(Protocol):
    """What every command with a roll can say about it."""

    @property
    def mod(self) -> int: ...
    @property
    def exempt(self) -> tuple[int, ...]: ...
    @property
    def invoke(self) -> tuple[int, ...]: ...


def hindrances(ruling: Ruling, who: Combatant, command: Rolled) -> list[Term]:
    """The standing penalties that apply to this roll, and the GM's modifier."""
    for key, numbers in (("exempt", command.exempt), ("invoke", command.invoke)):
        if missing := [number for number in numbers if number > len(who.injuries)]:
            held = {key: tuple(number for number in numbers if number not in missing)}
            raise Adjustable(f"{who.name} has no injury {missing[0]}.", "The board numbers them.", **held)
    state = ruling.state
    further = [term for hook in ROLL_TERMS.hooks(state) for term in hook(state, who, ruling.command)]
    return [*standing_terms(who, command.exempt, command.invoke), *further, Term("mod", command.mod)]


def degree(total: int) -> Degree:
    if total >= SUCCESS_FROM:
        return "absolute success" if total >= ABSOLUTE_FROM else "success"
    if total >= PARTIAL_FROM:
        return "partial success"
    return "failure" if total > 0 else "absolute failure"


def skill_term(who: Combatant, skill: Skill | int) -> Term:
    if isinstance(skill, int):
        return Term("skill", skill, note="skill")
    title, *keys = _SKILLS[skill]
    scores = (getattr(who.sheet, key) for key in keys)
    return Term("skill", next((score for score in scores if score is not None), AVERAGE), who.name, title)


@decides(Check)
def check(ruling: Ruling, command: Check) -> None:
    who = acting(ruling, command) if command.action or command.interrupt else actor_of(ruling, command)
    skill = skill_term(who, command.skill)
    terms = [
        skill,
        *hindrances(ruling, who, command),
        *pace_terms(who, command.pace),
        _pay_for(ruling, who, command),
    ]
    needed = SUCCESS_FROM if command.vs is None else command.vs
    result = ruling.reckon(f"{who.name}'s {skill.note} check", terms, needed)
    ruling.emit(
        SkillChecked(who.name, result, skill.note, degree(result.total) if command.vs is None else None)
    )


def _pay_for(ruling: Ruling, who: Combatant, command: Check) -> Term:
    if not command.action:
        if command.cost is not None:
            raise Refusal("`cost=` hastens an action. Say which, as in `action=perception`.")
        return Term("haste", 0)
    normal = COSTS[command.action]
    if normal > FULL_ACTIVITY and ruling.state.round:
        raise Refusal(f"That takes rounds. Begin with `spend {command.action}`, and `check` once it is paid.")
    cost = hastened(normal, command.cost)
    pay(ruling, who, cost, command.action, haste_advice(who, normal))
    return Term("haste", cost - normal)


@decides(Orient)
def orient(ruling: Ruling, command: Orient) -> None:
    require_fight(ruling.state)
    who = actor_of(ruling, command)
    terms = [skill_term(who, command.skill), *hindrances(ruling, who, command)]
    result = ruling.reckon(f"{who.name}'s orientation", terms, SUCCESS_FROM)
    ruling.emit(SkillChecked(who.name, result, "orientation", degree(result.total)))
    if result.total < PARTIAL_FROM:
        ruling.emit(Disoriented(who.name))
    elif result.total < SUCCESS_FROM:
        ruling.emit(InitiativeLost(who.name, 20 if result.total <= 90 else 10))
