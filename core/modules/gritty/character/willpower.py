"""Willpower: rolling it, spells, stress, trauma and getting it back."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from msgspec import Struct

from core.basics.weapons import ability_called
from core.engine.decision import ACTION_DECLARED, Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import CONDITIONS
from core.modules.gritty.character.temperament import MOTIVATIONS, trauma_for
from core.modules.gritty.combat.garotte import is_silenced
from core.modules.gritty.module import PER_D20_POINT
from core.modules.gritty.rolls import make_test
from core.modules.gritty.sheets import GRIT, MOTIVES, SPENT, Grit, GritSet, motives, willpower_of
from core.rules.actions.acting import acting, possible, senseless
from core.rules.conditions import health
from core.rules.marks import penalties
from events import syntax
from events.base import Action, CombatantEvent, Command, Overridden, RollKey, TotalKey, Visibility
from events.combat.abilities import AbilityUsed, Use
from events.combat.attacks import Attack, Bombard
from events.conditions.recovery import Rested
from events.dice import Term
from events.facts import Wording
from events.references import Name
from events.text import number

RULE = Rule("willpower", "Rule modules")
BASE = RULE.number("willpower-base", 7, "what is added to a d6, for a character's Willpower", 0, 93)
SPELL_DISCOUNT = RULE.number("spell-discount", 1, "how much less than its Stamina a spell costs", 0, 99)
STRESS_COST = RULE.number("stress-cost", 1, "the Willpower that a passed stress test costs", 0, 99)
SHAKEN = RULE.number("shaken-penalty", 15, "the penalty for being shaken by a failed stress test", 1)
BREATHER = RULE.number("breather-share", 50, "the % of lost Willpower that a breather returns", 1, 100)

NO_WILLPOWER = RULE.message(
    "no-willpower", "{name} has no Willpower yet.", "Roll it with `temper NAME`, or give it with `grit`."
)
ALREADY_TEMPERED = RULE.message(
    "already-tempered", "{name} has Willpower and motivations already.", "Change them with `grit`."
)
MOTIVES_OFFERED = RULE.message(
    "motives-offered", "{name} may take two, of different kinds: {label}.", "Give them with `grit NAME`."
)
SILENCED = RULE.message("silenced", "{name} is silenced by a garotte.", forcible=True)
BREATHER_IN_A_FIGHT = RULE.message(
    "breather-in-a-fight", "There is no time for a breather in a fight.", "`end` it first."
)


class Traumas(Struct, frozen=True):
    traumas: tuple[str, ...] = ()


_TRAUMAS = RULE.keeps("gritty-scars", Traumas, carried=True)


class Temper(Command, tag="temper", frozen=True):
    """Gritty: roll what a character lacks of Willpower and two motivations.

    temper Aldric roll.d6=4 roll.motives=1,2,6
    temper Aldric four
    """

    name: Annotated[Name, syntax.name("whose")]
    four: Annotated[bool, syntax.flag("roll four motivations, for the player to choose two")] = False


class Cast(Action, tag="cast", frozen=True):
    """Gritty: pay for a spell, in Willpower, by its Stamina price. `spend` pays for its time.

    cast 4
    """

    price: Annotated[int, syntax.number("the spell's price in Stamina", 1, 99, positional=True)]


class Stress(Command, tag="stress", frozen=True):
    """Gritty: a stress test. `roll.d6=` is what a failure costs, and `roll.trauma=` the 2d6 for a trauma.

    stress Aldric roll=35 roll.d6=4
    """

    name: Annotated[Name, syntax.name("who is tested")]
    roll: RollKey = ()
    total: TotalKey = None
    force: Annotated[bool, syntax.flag("even for someone unconscious")] = False


class Breather(Command, tag="breather", frozen=True):
    """Gritty: a short rest, which returns some of the Willpower lost since the last. `rest` returns it all.

    breather
    """

    names: Annotated[tuple[Name, ...], syntax.names("who; everyone unless named")] = ()


class WillpowerChanged(CombatantEvent, tag="willpower-changed", frozen=True):
    visibility: ClassVar[Visibility] = "party"
    adjusts_terms: ClassVar[bool] = True

    change: int
    willpower: int

    def tell(self) -> str:
        return f"{self.name}'s Willpower {number(self.willpower - self.change)} → {number(self.willpower)}."

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        return ((self.name, "score Willpower"),)


class Traumatised(CombatantEvent, tag="traumatised", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    rolled: int
    deficit: int
    trauma: Wording

    def tell(self) -> str:
        return f"{self.name} suffers a trauma ({self.rolled} on 2d6 + {self.deficit}): {self.trauma}."


@RULE.folds(WillpowerChanged)
def _changed(state: State, event: WillpowerChanged) -> None:
    who = state.combatants[event.name]
    SPENT.change(who, willpower=SPENT.of(who).willpower - event.change)
    if event.change > 0:  # only a breather or a night gives any back
        SPENT.change(who, until_night=SPENT.of(who).willpower)


@RULE.folds(Traumatised)
def _traumatised(state: State, event: Traumatised) -> None:
    who = state.combatants[event.name]
    _TRAUMAS.change(who, traumas=tuple(dict.fromkeys((*_TRAUMAS.of(who).traumas, event.trauma))))


def _no_willpower(who: Combatant) -> RuleRefusal | None:
    return None if GRIT.of(who).willpower else NO_WILLPOWER(name=who.name)


def _cannot_cast(state: State, who: Combatant) -> RuleRefusal | None:
    return _no_willpower(who) or (SILENCED(name=who.name) if is_silenced(state, who) else None)


def _change(decision: Decision, who: Combatant, change: int) -> None:
    decision.emit(WillpowerChanged(who.name, change, willpower_of(who) + change))
    if change < 0 and willpower_of(who) <= 0:
        rolled, deficit = sum(decision.dice.plain("trauma", f"{who.name}'s trauma", 6, 2)), -willpower_of(who)
        decision.emit(Traumatised(who.name, rolled, deficit, trauma_for(rolled + deficit)))


@RULE.decides(Temper)
def temper(decision: Decision, command: Temper) -> None:
    who = decision.state.living(command.name)
    rolled: dict[str, Any] = {}
    if not GRIT.of(who).willpower:
        rolled["willpower"] = decision.dice.plain("d6", f"{who.name}'s Willpower", 6)[0] + BASE.of(
            decision.state
        )
    if not (motives(who) or command.four):
        lacking, *faces = decision.dice.plain("motives", f"{who.name}'s motivations", 6, 3)
        kinds = [kind for kind in MOTIVES if kind != MOTIVES[(lacking - 1) // 2]]
        rolled |= {kind: MOTIVATIONS[kind][face - 1] for kind, face in zip(kinds, faces, strict=True)}
    if rolled:
        decision.emit(GritSet(who.name, Grit(**rolled)))
    if command.four and not motives(who):
        _offer_four_motives(decision, who)
    elif not rolled:
        raise ALREADY_TEMPERED(name=who.name)


def _offer_four_motives(decision: Decision, who: Combatant) -> None:
    """One of each kind, so that there are always two to take, and a fourth whose kind is rolled."""
    extra, *faces = decision.dice.plain("motives", f"{who.name}'s motivations", 6, 5)
    kinds = (*MOTIVES, MOTIVES[(extra - 1) // 2])
    offered = (f'{kind}="{MOTIVATIONS[kind][face - 1]}"' for kind, face in zip(kinds, faces, strict=True))
    decision.advise(MOTIVES_OFFERED.say(name=who.name, label=", ".join(offered)))


@RULE.decides(Cast)
def cast(decision: Decision, command: Cast) -> None:
    who = acting(decision, command)
    decision.enforce(who, _cannot_cast(decision.state, who))
    _change(decision, who, min(0, SPELL_DISCOUNT.of(decision.state) - command.price))


@RULE.enumerates(Cast)
def _casting(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(state, who, Cast(1), _cannot_cast(state, who))


def _price(state: State, name: str) -> int:
    ability = ability_called(state, name)
    return ability.willpower if ability else 0


@RULE.on(ACTION_DECLARED, order=45)
def _need_willpower(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    is_priced = (
        isinstance(command, Use | Attack | Bombard) and command.ability and _price(state, command.ability)
    )
    if is_priced and (refusal := _cannot_cast(state, who)):
        yield refusal


@RULE.after(AbilityUsed, order=35)
def _pay_for_an_ability(decision: Decision, event: AbilityUsed) -> None:
    if price := _price(decision.state, event.ability):
        _change(decision, decision.state.combatants[event.name], -price)


@RULE.decides(Stress)
def stress(decision: Decision, command: Stress) -> None:
    who = decision.state.living(command.name)
    refuse(_no_willpower(who))
    if (refusal := senseless(who)) and command.force:
        decision.emit(Overridden(who.name, *refusal.reason))
    else:
        decision.enforce(who, refusal)
    score = Term("score", PER_D20_POINT.of(decision.state) * willpower_of(who), who.name, "Willpower")
    if make_test(decision, who, "Stress test", [score]).succeeded:
        _change(decision, who, -STRESS_COST.of(decision.state))
        return
    (lost,) = decision.dice.plain("d6", f"what the stress costs {who.name}", 6)
    _change(decision, who, -lost)
    penalties.impose(decision, who, SHAKEN.of(decision.state), lost, "shaken")
    health.update_levels(decision, who)


@RULE.decides(Breather)
def breather(decision: Decision, command: Breather) -> None:
    state = decision.state
    if state.round:
        raise BREATHER_IN_A_FIGHT()
    for who in [state.living(name) for name in dict.fromkeys(command.names)] or state.combatants.values():
        if who.alive and (lost := SPENT.of(who).willpower - SPENT.of(who).until_night):
            _change(decision, who, BREATHER.share(state, lost, round_up=True))


@RULE.after(Rested, order=90)
def _sleep(decision: Decision, event: Rested) -> None:
    who = decision.state.combatants[event.name]
    if lost := SPENT.of(who).willpower:
        _change(decision, who, lost)


@RULE.on(CONDITIONS, order=70)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"trauma: {trauma}" for trauma in _TRAUMAS.of(who).traumas]
