"""A toy rule, written outside the package: a verb, events, an effect each round, a term and sentences."""

from typing import Annotated

from msgspec import Struct

from core.engine.rule import Rule
from core.hooks import CONDITIONS, REST, ROLL_TERMS, ROUND_BEGINS
from core.rules.conditions import health
from events import syntax
from events.base import CombatantEvent, Command
from events.dice import Term
from events.references import Name
from fightlog import Fight


class Dose(Struct, frozen=True):
    strength: int = 0


RULE = Rule("poison", "The GM's word")
DOSE = RULE.keeps("poison", Dose, carried=True)
ALREADY_POISONED = RULE.message("already-poisoned", "{name} is poisoned already.", "Let them `rest`.")
RULE.term("nausea", "nausea", "Poison takes its strength off every roll.")


class Poison(Command, tag="poison", frozen=True):
    """Poison someone, who loses hit points as each round begins.

    poison Grub 3
    """

    name: Annotated[Name, syntax.name("who is poisoned")]
    strength: Annotated[int, syntax.number("hit points a round", 1, positional=True)]


class Poisoned(CombatantEvent, tag="poisoned", frozen=True):
    visibility = "party"

    strength: int

    def tell(self):
        return f"{self.name} has poison of strength {self.strength}."

    def glimpse(self):
        return f"{self.name} looks ill."

    def term_sources(self):
        return ((self.name, "nausea"),)


@RULE.decides(Poison)
def poison(decision, command):
    who = decision.state.living(command.name)
    if DOSE.of(who).strength:
        raise ALREADY_POISONED(name=who.name)
    decision.emit(Poisoned(who.name, command.strength))


@RULE.folds(Poisoned)
def _poisoned(state, event):
    DOSE.change(state.combatants[event.name], strength=event.strength)


@RULE.on(ROUND_BEGINS, order=15)
def _burn(decision, who):
    health.hurt(decision, who, DOSE.of(who).strength, "poison")


@RULE.on(REST, order=15)
def _wear_off(decision, who, rest):
    if DOSE.of(who).strength:
        decision.emit(Poisoned(who.name, 0))


@RULE.on(ROLL_TERMS, order=15)
def _nausea(state, who, command):
    return [Term("nausea", -DOSE.of(who).strength, who.name)]


@RULE.on(CONDITIONS, order=15)
def _label(state, who):
    return ["poisoned"] if DOSE.of(who).strength else []


class PoisonFight(Fight):
    rulebook = Fight.rulebook.with_rules(RULE)
