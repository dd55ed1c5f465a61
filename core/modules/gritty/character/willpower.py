"""Willpower: rolling it, spells, stress, trauma and getting it back."""

from typing import Annotated, Any

from msgspec import Struct

from core.engine.decision import Decision
from core.engine.extension import AFTER, CONDITIONS, RuleState
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.modules.gritty.character.temperament import MOTIVATIONS, trauma_for
from core.modules.gritty.combat.garotte import is_silenced
from core.modules.gritty.common import A_POINT, GRITTY, make_test
from core.modules.gritty.sheets import GRIT, MOTIVES, SPENT, Grit, GritSet, motives, willpower_of
from core.rules.actions.acting import acting
from core.rules.conditions import health, penalties
from events import syntax
from events.base import Action, CombatantEvent, Command, RollKey, TotalKey
from events.conditions.recovery import Rested
from events.dice import Term
from events.errors import Refusal
from events.text import number

SHAKEN = 15


class Scars(Struct, frozen=True):
    traumas: tuple[str, ...] = ()


_SCARS = RuleState("gritty-scars", Scars, lasting=True)


class Temper(Command, tag="temper", frozen=True):
    """Gritty: roll what a character lacks of Willpower (1d6+7) and two motivations.

    temper Aldric roll.d6=4 roll.motives=1,2,6
    """

    name: Annotated[str, syntax.name("whose")]


class Cast(Action, tag="cast", frozen=True):
    """Gritty: pay for a spell, with its Stamina price less one in Willpower. `spend` pays for its time.

    cast 4
    """

    price: Annotated[int, syntax.number("the spell's price in Stamina", 1, 99, positional=True)]


class Stress(Command, tag="stress", frozen=True):
    """Gritty: a stress test. `roll.d6=` is what a failure costs, and `roll.trauma=` the 2d6 for a trauma.

    stress Aldric roll=35 roll.d6=4
    """

    name: Annotated[str, syntax.name("who is tested")]
    roll: RollKey = ()
    total: TotalKey = None


class Breather(Command, tag="breather", frozen=True):
    """Gritty: a short rest, which returns half the Willpower lost. `rest` returns it all.

    breather
    """

    names: Annotated[tuple[str, ...], syntax.names("who; everyone unless named")] = ()


class WillpowerChanged(CombatantEvent, tag="willpower-changed", frozen=True):
    change: int
    willpower: int

    def tell(self) -> str:
        return f"{self.name}'s Willpower {number(self.willpower - self.change)} → {number(self.willpower)}."


class Traumatised(CombatantEvent, tag="traumatised", frozen=True):
    rolled: int
    deficit: int
    trauma: str

    def tell(self) -> str:
        return f"{self.name} suffers a trauma ({self.rolled} on 2d6 + {self.deficit}): {self.trauma}."


@folds(WillpowerChanged)
def _changed(state: State, event: WillpowerChanged) -> None:
    who = state.combatants[event.name]
    SPENT.change(who, willpower=SPENT.of(who).willpower - event.change)


@folds(Traumatised)
def _traumatised(state: State, event: Traumatised) -> None:
    who = state.combatants[event.name]
    _SCARS.change(who, traumas=tuple(dict.fromkeys((*_SCARS.of(who).traumas, event.trauma))))


def _require_willpower(who: Combatant) -> None:
    if not GRIT.of(who).willpower:
        raise Refusal(f"{who.name} has no Willpower yet. Roll it with `temper NAME`, or give it with `grit`.")


def _change(decision: Decision, who: Combatant, change: int) -> None:
    decision.emit(WillpowerChanged(who.name, change, willpower_of(who) + change))
    if change < 0 and willpower_of(who) <= 0:
        rolled, deficit = sum(decision.dice.plain("trauma", f"{who.name}'s trauma", 6, 2)), -willpower_of(who)
        decision.emit(Traumatised(who.name, rolled, deficit, trauma_for(rolled + deficit)))


@decides(Temper)
def temper(decision: Decision, command: Temper) -> None:
    GRITTY.require(decision.state)
    who = decision.state.living(command.name)
    rolled: dict[str, Any] = {}
    if not GRIT.of(who).willpower:
        rolled["willpower"] = decision.dice.plain("d6", f"{who.name}'s Willpower", 6)[0] + 7
    if not motives(who):
        lacking, *faces = decision.dice.plain("motives", f"{who.name}'s motivations", 6, 3)
        kinds = [kind for kind in MOTIVES if kind != MOTIVES[(lacking - 1) // 2]]
        rolled |= {kind: MOTIVATIONS[kind][face - 1] for kind, face in zip(kinds, faces, strict=True)}
    if not rolled:
        raise Refusal(f"{who.name} has Willpower and motivations already. Change them with `grit`.")
    decision.emit(GritSet(who.name, Grit(**rolled)))


@decides(Cast)
def cast(decision: Decision, command: Cast) -> None:
    GRITTY.require(decision.state)
    who = acting(decision, command)
    _require_willpower(who)
    if is_silenced(decision.state, who):
        decision.forbid(who, f"{who.name} is silenced by a garotte.")
    _change(decision, who, 1 - command.price)


@decides(Stress)
def stress(decision: Decision, command: Stress) -> None:
    GRITTY.require(decision.state)
    who = decision.state.living(command.name)
    _require_willpower(who)
    score = Term("score", A_POINT * willpower_of(who), who.name, "Willpower")
    if make_test(decision, who, "Stress test", [score]).succeeded:
        _change(decision, who, -1)
        return
    (lost,) = decision.dice.plain("d6", f"what the stress costs {who.name}", 6)
    _change(decision, who, -lost)
    penalties.impose(decision, who, SHAKEN, lost, "shaken")
    health.update_health(decision, who)


@decides(Breather)
def breather(decision: Decision, command: Breather) -> None:
    state = decision.state
    GRITTY.require(state)
    if state.round:
        raise Refusal("There is no time for a breather in a fight. `end` it first.")
    for who in [state.living(name) for name in dict.fromkeys(command.names)] or state.combatants.values():
        if who.alive and (lost := SPENT.of(who).willpower):
            _change(decision, who, (lost + 1) // 2)


@AFTER.add(GRITTY)
def _sleep(decision: Decision) -> None:
    for event in tuple(decision.events):
        if isinstance(event, Rested) and (
            lost := SPENT.of(who := decision.state.combatants[event.name]).willpower
        ):
            _change(decision, who, lost)


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"trauma: {trauma}" for trauma in _SCARS.of(who).traumas]
