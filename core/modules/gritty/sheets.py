"""What the gritty rules add to a sheet."""

from typing import Annotated, ClassVar

from msgspec import Struct, to_builtins

from core.basics.skills import AVERAGE
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import CONDITIONS
from events import syntax
from events.base import CombatantEvent, Command, Visibility, given_fields
from events.dice import Term
from events.facts import OnlyWording
from events.references import Name
from events.setup.combatants import ARMOURS, Armour

MOTIVES = ("goal", "relationship", "vice")

RULE = Rule("gritty sheets", "Rule modules")
MOST_MOTIVES = RULE.number("most-motives", 2, "how many motivations a character may have", 2, 3)

NO_GRIT_GIVEN = RULE.message("no-grit-given", "Say what to set.", "For example: `grit NAME luck=11`")
TOO_MANY_MOTIVES = RULE.message(
    "too-many-motives", "A character has {most} motivations.", "Take one away first, as in `vice=none`."
)


class Grit(Struct, frozen=True, omit_defaults=True):
    """None is "not given"."""

    spot: Annotated[int | None, syntax.number("the Spot skill; 30 unless given", 0, 999)] = None
    sneak: Annotated[int | None, syntax.number("the Sneak skill; 30 unless given", 0, 999)] = None
    luck: Annotated[int | None, syntax.number("Luck, which this also refills", 0, 99)] = None
    willpower: Annotated[int | None, syntax.number("Willpower, which this also refills", 1, 99)] = None
    kits: Annotated[int | None, syntax.number("medical kits carried", 0, 99)] = None
    natural: Annotated[Armour | None, syntax.choice("how much of its armour is its own hide", ARMOURS)] = None
    boneless: Annotated[bool | None, syntax.flag("crush does less")] = None
    no_vitals: Annotated[bool | None, syntax.flag("puncture does less")] = None
    bloodless: Annotated[bool | None, syntax.flag("a garotte is useless")] = None
    many_headed: Annotated[bool | None, syntax.flag("a garotte is useless")] = None
    goal: Annotated[
        str | None, syntax.label("a motivation, or none to take it away"), OnlyWording("none", "")
    ] = None
    relationship: Annotated[str | None, syntax.label("a motivation"), OnlyWording("none", "")] = None
    vice: Annotated[str | None, syntax.label("a motivation"), OnlyWording("none", "")] = None


class Spent(Struct, frozen=True, omit_defaults=True):
    luck: int = 0
    willpower: int = 0
    until_night: int = 0  # the part of that Willpower which a breather has already failed to return


GRIT = RULE.keeps("grit", Grit, is_sheet=True)
SPENT = RULE.keeps("grit-spent", Spent, carried=True)


class SetGrit(Command, tag="grit", frozen=True):
    """Gritty: give or change what these rules need to know of a combatant.

    grit Aldric spot=45 luck=11 willpower=10 kits=2 goal="clear his name"
    grit Grub boneless natural=light
    """

    name: Annotated[Name, syntax.name("whose sheet")]
    grit: Annotated[Grit, syntax.Syntax("group", "the sheet")] = Grit()


class GritSet(CombatantEvent, tag="grit-set", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    changes: Grit

    def tell(self) -> str:
        given = to_builtins(self.changes).items()
        parts = (f"{key.replace('_', '-')} {_SWITCH_STATES.get(str(value), value)}" for key, value in given)
        return f"{self.name}: {', '.join(parts)}."

    def term_sources(self) -> tuple[tuple[str, str], ...]:
        terms = {
            "score Luck": self.changes.luck,
            "score Willpower": self.changes.willpower,
            "skill Spot": self.changes.spot,
            "skill Sneak": self.changes.sneak,
            "anatomy boneless": self.changes.boneless,
            "anatomy no vitals": self.changes.no_vitals,
        }
        return tuple((self.name, term) for term, value in terms.items() if value is not None)


_SWITCH_STATES = {"True": "on", "False": "off"}


@RULE.folds(GritSet)
def _set(state: State, event: GritSet) -> None:
    who = state.combatants[event.name]
    changes = given_fields(event.changes)
    GRIT.change(who, **(changes | {key: None for key in MOTIVES if changes.get(key) == "none"}))
    SPENT.change(who, **{key: 0 for key in Spent.__struct_fields__ if key in changes})
    if event.changes.willpower:
        SPENT.change(who, until_night=0)


@RULE.decides(SetGrit)
def set_grit(decision: Decision, command: SetGrit) -> None:
    who = decision.state.named(command.name)
    if command.grit == Grit():
        raise NO_GRIT_GIVEN()
    decision.emit(GritSet(who.name, command.grit))
    if len(motives(who)) > (most := MOST_MOTIVES.of(decision.state)):
        raise TOO_MANY_MOTIVES(most=most)


def motives(who: Combatant) -> dict[str, str]:
    return {key: text for key in MOTIVES if (text := getattr(GRIT.of(who), key))}


def luck_of(who: Combatant) -> int:
    return (GRIT.of(who).luck or 0) - SPENT.of(who).luck


def willpower_of(who: Combatant) -> int:
    return (GRIT.of(who).willpower or 0) - SPENT.of(who).willpower


def natural_tier(who: Combatant) -> int:
    return ARMOURS.index(GRIT.of(who).natural or "none")


def spot_term(who: Combatant) -> Term:
    return _skill(who, GRIT.of(who).spot, "Spot")


def sneak_term(who: Combatant) -> Term:
    return _skill(who, GRIT.of(who).sneak, "Sneak")


def _skill(who: Combatant, score: int | None, title: str) -> Term:
    return Term("skill", AVERAGE if score is None else score, who.name, title)


@RULE.on(CONDITIONS, order=20)
def _conditions(state: State, who: Combatant) -> list[str]:
    grit = GRIT.of(who)
    labels = {
        f"Luck {luck_of(who)}/{grit.luck}": grit.luck,
        f"Willpower {willpower_of(who)}/{grit.willpower}": grit.willpower,
        f"kits {grit.kits}": grit.kits,
    }
    return [label for label, holds in labels.items() if holds]
