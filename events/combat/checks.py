"""Checks, maneuvers and orientation."""

from typing import Annotated, Literal, get_args

from events import syntax
from events.base import Action, CombatantEvent, ExemptKey, InvokeKey, ModKey, RollEvent, RollKey, TotalKey
from events.combat.activity import DEEDS, CostKey, Deed, PaceKey
from events.facts import Wording

Skill = Literal[
    "endurance", "dodge", "medicine", "melee", "ranged", "brawling", "ws", "bs", "s", "t", "ag", "int"
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
Degree = Literal["absolute failure", "failure", "partial success", "success", "absolute success"]
ORIENTATION = "orientation"  # the `what` of that roll


class Check(Action, tag="check", frozen=True):
    """Roll a skill: a check against `vs=`, or else a maneuver. It is free and out of turn, unless an action.

    check endurance vs=75 roll=40
    check 55 action=perception cost=25
    """

    skill: Annotated[
        Skill | int, syntax.choice("a skill, or its value", SKILLS, positional=True, or_up_to=999)
    ]
    vs: Annotated[int | None, syntax.modifier("the total needed")] = None
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    action: Annotated[Deed | None, syntax.choice("the action to pay for", DEEDS)] = None
    cost: CostKey = None
    pace: PaceKey = None
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class Orient(Action, tag="orient", frozen=True):
    """Get one's bearings. Failure costs this round's actions; a partial success, initiative in the next.

    orient roll=64
    """

    skill: Annotated[Skill | int, syntax.choice("a skill, or its value", SKILLS, or_up_to=999)] = "ag"
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class SkillChecked(RollEvent, tag="skill-checked", frozen=True):
    what: Wording
    degree: Degree | None = None  # only a maneuver has one


class Disoriented(CombatantEvent, tag="disoriented", frozen=True):
    pass


class InitiativeLost(CombatantEvent, tag="initiative-lost", frozen=True):
    amount: int
