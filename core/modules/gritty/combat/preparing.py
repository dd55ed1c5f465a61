"""A prepared attack: a round spent first buys +25 or double damage."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from core.basics.blow import Blow
from core.basics.terms import TERMS, TermRule
from core.engine.decision import Decision
from core.engine.extension import BLOW, CONDITIONS, DAMAGE, RuleState
from core.engine.registry import decides, folds
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.modules.gritty.common import GRITTY, doubled
from core.rules.actions.acting import acting, pay
from core.rules.turns.initiative import require_fight
from events import syntax
from events.base import Action, CombatantEvent
from events.dice import Term

Gain = Literal["bonus", "damage"]
BONUS = 25
_GAINS = {"bonus": f"+{BONUS}", "damage": "double damage"}

TERMS["prepared"] = TermRule("prepared", "A round spent preparing buys +25, or double damage.")


class Preparation(Struct, frozen=True):
    gain: Gain | None = None
    fight: int = 0
    round: int = 0


_PREPARATION = RuleState("gritty-preparation", Preparation)


class Prepare(Action, tag="prepare", frozen=True):
    """Gritty: spend the round preparing an attack for the next one.

    prepare damage
    """

    gain: Annotated[Gain, syntax.choice("+25, or double damage", get_args(Gain), positional=True)]


class Prepared(CombatantEvent, tag="prepared", frozen=True):
    gain: Gain | None  # None once it is used

    def tell(self) -> str:
        return f"{self.name} prepares an attack: {_GAINS[self.gain]}." if self.gain else ""

    def tell_players(self) -> str:
        return f"{self.name} prepares an attack." if self.gain else ""

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "prepared"), (self.name, "double")) if self.gain else ()


@folds(Prepared)
def _prepared(state: State, event: Prepared) -> None:
    _PREPARATION.change(state.combatants[event.name], gain=event.gain, fight=state.fight, round=state.round)


@decides(Prepare)
def prepare(decision: Decision, command: Prepare) -> None:
    GRITTY.require(decision.state)
    require_fight(decision.state)
    who = acting(decision, command)
    pay(decision, who, FULL_ACTIVITY, "prepare")
    decision.emit(Prepared(who.name, command.gain))


def _gain(state: State, who: Combatant) -> Gain | None:
    made = _PREPARATION.of(who)
    return made.gain if made.fight == state.fight and 0 < state.round <= made.round + 1 else None


@BLOW.add(GRITTY)
def _use(decision: Decision, blow: Blow) -> None:
    if gain := _gain(decision.state, blow.attacker):
        decision.emit(Prepared(blow.attacker.name, None))
        blow.marks.add(f"prepared {gain}")
        blow.terms.append(Term("prepared", BONUS * (gain == "bonus"), blow.attacker.name))


@DAMAGE.add(GRITTY)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    return doubled(terms, blow.attacker, "prepared") if "prepared damage" in blow.marks else terms


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"prepared: {_GAINS[gain]}"] if (gain := _gain(state, who)) else []
