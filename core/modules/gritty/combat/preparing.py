"""A prepared attack: a round spent first buys a bonus or more damage."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from core.basics.blow import Blow
from core.engine.decision import Decision, Requirements, Rules
from core.engine.messages import refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ATTACK_DECLARED, CONDITIONS, DAMAGE
from core.modules.gritty.blows import multiplied
from core.rules.actions.acting import acting, no_fight, pay, possible
from events import syntax
from events.base import Action, CombatantEvent, Visibility
from events.dice import Term

Gain = Literal["bonus", "damage"]
_GAINS = {"bonus": "a bonus", "damage": "more damage"}

RULE = Rule("preparing", "Rule modules")
COST = RULE.number("cost-prepare", 100, "the activity for preparing an attack", 0, FULL_ACTIVITY)
BONUS = RULE.number("prepare-bonus", 25, "the bonus that preparing buys")
DAMAGE_BOUGHT = RULE.number(
    "prepare-damage", 200, "the % of its damage that a blow prepared for damage does", 100
)

RULE.term("prepared", "prepared", "A round spent preparing buys a bonus, or more damage.")


class Preparation(Struct, frozen=True):
    gain: Gain | None = None
    fight: int = 0
    round: int = 0
    used: Gain | None = None  # by the attack in that round, whose further targets meet it too


_PREPARATION = RULE.keeps("gritty-preparation", Preparation)


class Prepare(Action, tag="prepare", frozen=True):
    """Gritty: prepare an attack for the next round.

    prepare damage
    """

    gain: Annotated[Gain, syntax.choice("a bonus, or more damage", get_args(Gain), positional=True)]


class Prepared(CombatantEvent, tag="prepared", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    gain: Gain | None  # None once it is used

    def tell(self) -> str:
        return f"{self.name} prepares an attack: {_GAINS[self.gain]}." if self.gain else ""

    def glimpse(self) -> str:
        return f"{self.name} prepares an attack." if self.gain else ""

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.name, rule) for rule in ("prepared", "double", "multiplied")) if self.gain else ()


@RULE.folds(Prepared)
def _prepared(state: State, event: Prepared) -> None:
    who = state.combatants[event.name]
    used = None if event.gain else _gain(state, who)
    _PREPARATION.change(who, gain=event.gain, fight=state.fight, round=state.round, used=used)


@RULE.decides(Prepare)
def prepare(decision: Decision, command: Prepare) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    pay(decision, who, COST.of(decision.state), "prepare")
    decision.emit(Prepared(who.name, command.gain))


@RULE.enumerates(Prepare)
def _preparing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for gain in get_args(Gain):
        yield possible(state, who, Prepare(gain), cost=COST.of(state), needs_fight=True)


def _gain(state: State, who: Combatant) -> Gain | None:
    made = _PREPARATION.of(who)
    return made.gain if made.fight == state.fight and 0 < state.round <= made.round + 1 else None


@RULE.on(ATTACK_DECLARED, order=10)
def _use_the_preparation(state: State, blow: Blow) -> Requirements:
    made, gain = _PREPARATION.of(blow.attacker), _gain(state, blow.attacker)
    used = made.used if (made.fight, made.round) == (state.fight, state.round) else None
    if gain or (used and blow.command.area):  # a second area attack in the round has nothing to share
        yield Prepared(blow.attacker.name, None)
    if gain := gain or (used if blow.command.also else None):
        blow.tags.add(f"prepared {gain}")
        blow.terms.append(Term("prepared", BONUS.of(state) if gain == "bonus" else 0, blow.attacker.name))


@RULE.on(DAMAGE, order=10)
def _double(state: State, blow: Blow, terms: list[Term], mighty: bool) -> list[Term]:
    if "prepared damage" not in blow.tags:
        return terms
    return multiplied(state, terms, DAMAGE_BOUGHT, blow.attacker, "prepared")


@RULE.on(CONDITIONS, order=10)
def _conditions(state: State, who: Combatant) -> list[str]:
    if not (gain := _gain(state, who)):
        return []
    share = DAMAGE_BOUGHT.of(state)
    damage = "double damage" if share == 200 else f"{share}% damage"
    return [f"prepared: {damage if gain == 'damage' else f'+{BONUS.of(state)}'}"]
