"""Two weapons: roll the critical for each, and keep the higher face."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from core.basics.blow import Blow
from core.basics.weapons import in_hand, known_weapon, weapons
from core.engine.decision import Decision, Rules
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import CONDITIONS, CRITICALS_ROLLED, TARGET_MEETS_BLOW, CriticalFaces
from core.rules.actions.acting import COSTS, acting, pay, possible
from core.rules.attack.criticals import table_for
from core.rules.setup.editing import edit
from events.base import Action, CombatantEvent, Visibility
from events.setup.combatants import Edit, Sheet
from events.setup.equipment import Weapon
from events.syntax import Syntax

RULE = Rule("two weapons", "Rule modules")
NOT_A_PAIR = RULE.message(
    "not-a-pair", "Both must be one-handed melee weapons.", "Change the first with `wield`."
)
NO_SECOND_WEAPON = RULE.message(
    "no-second-weapon", "{name} has no second weapon.", "Name one, as in `offhand dagger`."
)


class SecondWeapon(Struct, frozen=True):
    weapon: str = ""


_SECOND = RULE.keeps("gritty-offhand", SecondWeapon)


class Offhand(Action, tag="offhand", frozen=True):
    """Gritty: draw a second weapon, or with none named, drop it. `roll.offhand=` is its critical's face.

    offhand dagger
    """

    weapon: Annotated[str, Syntax("weapon", "a one-handed melee weapon", positional=True)] = ""


class OffhandChanged(CombatantEvent, tag="offhand-changed", frozen=True):
    visibility: ClassVar[Visibility] = "everyone"

    weapon: str

    def tell(self) -> str:
        return f"{self.name} has {f'a {self.weapon}' if self.weapon else 'no weapon'} in the other hand."


@RULE.folds(OffhandChanged)
def _changed(state: State, event: OffhandChanged) -> None:
    _SECOND.change(state.combatants[event.name], weapon=event.weapon)


def _pairs(weapon: Weapon) -> bool:
    return weapon.hands == 1 and weapon.attack == "melee"


def _cannot_change(state: State, who: Combatant, weapon: str) -> RuleRefusal | None:
    if not weapon:
        return None if _SECOND.of(who).weapon else NO_SECOND_WEAPON(name=who.name)
    return None if _pairs(known_weapon(state, weapon)) and _pairs(in_hand(state, who)) else NOT_A_PAIR()


@RULE.enumerates(Offhand)
def _changing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for name in ("", *(name for name, weapon in weapons(state).items() if _pairs(weapon))):
        yield possible(
            state,
            who,
            Offhand(name),
            _cannot_change(state, who, name),
            cost=COSTS["draw"].of(state) if name else 0,
        )


@RULE.decides(Offhand)
def offhand(decision: Decision, command: Offhand) -> None:
    who = acting(decision, command)
    refuse(_cannot_change(decision.state, who, command.weapon))
    if command.weapon:
        pay(decision, who, COSTS["draw"].of(decision.state), "draw")
    decision.emit(OffhandChanged(who.name, command.weapon))
    if who.sheet.shield:
        edit(decision, Edit(who.name, Sheet(busy=bool(command.weapon))))


@RULE.on(TARGET_MEETS_BLOW, order=25)
def _no_arm_for_a_shield(state: State, blow: Blow) -> None:
    if _SECOND.of(blow.target).weapon:
        blow.shield_covers = False


@RULE.on(CRITICALS_ROLLED, order=10)
def _keep_the_higher(state: State, dice: Dice, blow: Blow, rolled: CriticalFaces) -> CriticalFaces:
    second = _SECOND.of(blow.attacker).weapon
    if not (
        second and _pairs(blow.weapon) and table_for(state, kind := known_weapon(state, second).critical)
    ):
        return rolled
    faces = dice.plain("offhand", f"the {second}'s critical", 100, len(rolled), surplus_allowed=True)
    return [
        (replace(critical, kind=kind), other)
        if other > face
        else (critical, min(100, face + (other == face)))
        for (critical, face), other in zip(rolled, faces, strict=True)
    ]


@RULE.on(CONDITIONS, order=60)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"off hand: {weapon}"] if (weapon := _SECOND.of(who).weapon) else []
