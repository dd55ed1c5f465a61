"""The gritty weapon list, and which traits each weapon has."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from core.basics.weapons import known_weapon
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import REACH
from core.modules.gritty.module import GRITTY
from events.base import Event, Setting, Visibility
from events.setup.equipment import Weapon, WeaponDefined
from events.setup.settings import OptionSet
from events.syntax import Syntax

Trait = Literal["close", "shank", "garotte", "penetrate", "sunder", "reach", "load", "long-load"]

WEAPONS: dict[Weapon, tuple[Trait, ...]] = {
    Weapon("knife"): ("close",),
    Weapon("stiletto", critical="puncture"): ("close", "shank"),
    Weapon("garotte", hands=2, critical="crush"): ("garotte",),
    Weapon("warpick", critical="puncture"): ("penetrate",),
    Weapon("battleaxe"): ("sunder",),
    Weapon("pike", hands=2, critical="puncture"): ("reach",),
    Weapon("halberd", hands=2): ("reach", "sunder"),
    Weapon("sling", 1, "ranged", "crush", load=25): ("load",),
    Weapon("handgun", 2, "ranged", "puncture", bonus=20, load=100, fumble=5): ("long-load", "penetrate"),
}
_USUAL: dict[str, tuple[Trait, ...]] = {weapon.name: traits for weapon, traits in WEAPONS.items()} | {
    "dagger": ("close",),
    "spear": ("reach",),
    "maul": ("sunder",),
    "bow": ("load",),
    "crossbow": ("long-load",),
    "heavy-crossbow": ("long-load", "penetrate"),
}

RULE = Rule("weapon traits", "Rule modules")


class GivenTraits(Struct, frozen=True):
    traits: dict[str, tuple[Trait, ...]] = {}


_GIVEN = RULE.keeps("gritty-traits", GivenTraits)


class SetTraits(Setting, tag="traits", frozen=True):
    """Gritty: give a weapon its traits, in place of those that it had.

    traits sword sunder penetrate
    """

    weapon: Annotated[str, Syntax("weapon", "which weapon", positional=True)]
    traits: Annotated[tuple[Trait, ...], Syntax("choices", "its traits", True, choices=get_args(Trait))] = ()


class TraitsSet(Event, tag="traits-set", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    weapon: str
    traits: tuple[Trait, ...]

    def tell(self) -> str:
        return f"Traits of the {self.weapon}: {', '.join(self.traits) or 'none'}."


@RULE.folds(TraitsSet)
def _traits_set(state: State, event: TraitsSet) -> None:
    _GIVEN.change(state, traits=_GIVEN.of(state).traits | {event.weapon: event.traits})


@RULE.decides(SetTraits)
def set_traits(decision: Decision, command: SetTraits) -> None:
    decision.emit(TraitsSet(known_weapon(decision.state, command.weapon).name, command.traits))


def given_traits(state: State) -> dict[str, tuple[Trait, ...]]:
    return _GIVEN.of(state).traits


def traits_of(state: State, weapon: str) -> tuple[Trait, ...]:
    usual, own = _USUAL.get(weapon, ()), state.weapons.get(weapon)
    if own and own.reach and "reach" not in usual:
        usual += ("reach",)
    return _GIVEN.of(state).traits.get(weapon, usual)


@RULE.on(REACH, order=10)
def _by_its_traits(state: State, weapon: Weapon, reach: bool) -> bool:
    return "reach" in traits_of(state, weapon.name)


@RULE.after(OptionSet, order=10)
def _bring_the_weapons(decision: Decision, event: OptionSet) -> None:
    if event == OptionSet(GRITTY.key, "on"):
        for weapon in WEAPONS:
            if weapon.name not in decision.state.weapons:
                decision.emit(WeaponDefined(weapon))
