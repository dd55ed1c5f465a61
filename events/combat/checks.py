"""Checks, maneuvers and orientation."""

from typing import Annotated, ClassVar, Literal

from events import syntax
from events.base import Action, CombatantEvent, ExemptKey, InvokeKey, ModKey, RollEvent, RollKey, TotalKey
from events.combat.activity import DEEDS, CostKey, Deed, PaceKey
from events.facts import Wording
from events.references import Name
from events.syntax import Syntax

Degree = Literal["absolute failure", "failure", "partial success", "success", "absolute success"]
ORIENTATION = "orientation"  # the `what` of that roll
LEAVE = "leave"  # what `fail=` takes besides a mark
_SKILL = Syntax("skill", "a skill or a characteristic, or its value", high=999)


class Check(Action, tag="check", frozen=True):
    """Roll a skill: a check against a total needed, or else a maneuver.

    It is free and out of turn, unless an action.

    check endurance vs=75 roll=40
    goblins: check cool vs=75 fail=leave
    check 55 action=perception cost=25
    """

    skill: Annotated[str | int, _SKILL._replace(positional=True)]
    vs: Annotated[int | None, syntax.modifier("the total needed")] = None
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    action: Annotated[Deed | None, syntax.choice("the action to pay for", DEEDS)] = None
    cost: CostKey = None
    pace: PaceKey = None
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()
    fail: Annotated[str, Syntax("preset", "the mark that a failure gives, or leave", choices=(LEAVE,))] = ""

    def needs_the_turn(self) -> bool:
        return bool(self.action) and not self.interrupt


class Orient(Action, tag="orient", frozen=True):
    """Get one's bearings. Failure costs this round's actions; a partial success, initiative in the next.

    orient roll=64
    """

    in_any_turn: ClassVar[bool] = True

    skill: Annotated[str | int, _SKILL] = "ag"
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class SkillChecked(RollEvent, tag="skill-checked", frozen=True):
    what: Wording
    degree: Degree | None = None  # only a maneuver has one


class CheckForced(RollEvent, tag="check-forced", frozen=True):
    """To resist a mark, or as a save, to end one."""

    what: Wording
    mark: str
    source: Name = ""
    is_save: bool = False
    secret_mark: bool = False
    secret_source: bool = False

    def is_secret(self) -> bool:
        return self.is_save and self.secret_mark


class Disoriented(CombatantEvent, tag="disoriented", frozen=True):
    pass


class InitiativeLost(CombatantEvent, tag="initiative-lost", frozen=True):
    amount: int
