"""A prepared attack: a round spent first buys +25 or double damage."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from core.blow import Blow
from core.extension import BLOW, CONDITIONS, DAMAGE, Pocket
from core.modules.gritty.common import GRITTY, doubled
from core.registry import decides, folds
from core.rules.acting import acting, pay
from core.rules.initiative import require_fight
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from core.terms import TERMS, TermRule
from events import words
from events.base import Action, Personal
from events.dice import Term

Gain = Literal["bonus", "damage"]
BONUS = 25
_GAINS = {"bonus": f"+{BONUS}", "damage": "double damage"}

TERMS["prepared"] = TermRule("prepared", "A round spent preparing buys +25, or double damage.")


class Preparation(Struct, frozen=True):
    gain: Gain | None = None
    fight: int = 0
    round: int = 0


_PREPARATION = Pocket("gritty-preparation", Preparation)


class Prepare(Action, tag="prepare", frozen=True):
    """Gritty: spend the round preparing an attack for the next one.

    prepare damage
    """

    gain: Annotated[Gain, words.choice("+25, or double damage", get_args(Gain), positional=True)]


class Prepared(Personal, tag="prepared", frozen=True):
    gain: Gain | None  # None once it is used

    def tell(self) -> str:
        return f"{self.name} prepares an attack: {_GAINS[self.gain]}." if self.gain else ""

    def tell_players(self) -> str:
        return f"{self.name} prepares an attack." if self.gain else ""

    def grounds(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "prepared"), (self.name, "double")) if self.gain else ()


@folds(Prepared)
def _prepared(state: State, event: Prepared) -> None:
    _PREPARATION.change(state.combatants[event.name], gain=event.gain, fight=state.fight, round=state.round)


@decides(Prepare)
def prepare(ruling: Ruling, command: Prepare) -> None:
    GRITTY.require(ruling.state)
    require_fight(ruling.state)
    who = acting(ruling, command)
    pay(ruling, who, FULL_ACTIVITY, "prepare")
    ruling.emit(Prepared(who.name, command.gain))


def _gain(state: State, who: Combatant) -> Gain | None:
    made = _PREPARATION.of(who)
    return made.gain if made.fight == state.fight and 0 < state.round <= made.round + 1 else None


@BLOW.add(GRITTY)
def _use(ruling: Ruling, blow: Blow) -> None:
    if gain := _gain(ruling.state, blow.attacker):
        ruling.emit(Prepared(blow.attacker.name, None))
        blow.marks.add(f"prepared {gain}")
        blow.terms.append(Term("prepared", BONUS * (gain == "bonus"), blow.attacker.name))


@DAMAGE.add(GRITTY)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    return doubled(terms, blow.attacker, "prepared") if "prepared damage" in blow.marks else terms


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"prepared: {_GAINS[gain]}"] if (gain := _gain(state, who)) else []
