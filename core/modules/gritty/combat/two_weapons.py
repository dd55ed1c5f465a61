"""Two weapons: roll the critical for each, and keep the higher face."""

from typing import Annotated

from msgspec import Struct

from core.basics.blow import Blow, Critical
from core.basics.weapons import in_hand, known_weapon
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import CONDITIONS, CRITICALS, RuleState
from core.engine.registry import decides, folds
from core.engine.state import Combatant, State
from core.modules.gritty.common import GRITTY
from core.rules.actions.acting import COSTS, acting, pay
from core.rules.attack.criticals import table_for
from core.rules.setup.combatants import edit
from events.base import Action, CombatantEvent
from events.errors import Refusal
from events.setup.combatants import Edit, Sheet
from events.setup.weapons import Weapon
from events.syntax import Syntax


class Second(Struct, frozen=True):
    weapon: str = ""


_SECOND = RuleState("gritty-offhand", Second)


class Offhand(Action, tag="offhand", frozen=True):
    """Gritty: draw a second weapon, or with none named, drop it. `roll.offhand=` is its critical's face.

    offhand dagger
    """

    weapon: Annotated[str, Syntax("weapon", "a one-handed melee weapon", positional=True)] = ""


class OffhandChanged(CombatantEvent, tag="offhand-changed", frozen=True):
    weapon: str

    def tell(self) -> str:
        return f"{self.name} has {f'a {self.weapon}' if self.weapon else 'no weapon'} in the other hand."

    def tell_players(self) -> str:
        return self.tell()


@folds(OffhandChanged)
def _changed(state: State, event: OffhandChanged) -> None:
    _SECOND.change(state.combatants[event.name], weapon=event.weapon)


def _pairs(weapon: Weapon) -> bool:
    return weapon.hands == 1 and weapon.attack == "melee"


@decides(Offhand)
def offhand(decision: Decision, command: Offhand) -> None:
    state = decision.state
    GRITTY.require(state)
    who = acting(decision, command)
    if command.weapon:
        if not (_pairs(known_weapon(state, command.weapon)) and _pairs(in_hand(state, who))):
            raise Refusal("Both must be one-handed melee weapons. Change the first with `wield`.")
        pay(decision, who, COSTS["draw"], "draw")
    elif not _SECOND.of(who).weapon:
        raise Refusal(f"{who.name} has no second weapon. Name one, as in `offhand dagger`.")
    decision.emit(OffhandChanged(who.name, command.weapon))
    if who.sheet.shield:
        edit(decision, Edit(who.name, Sheet(busy=bool(command.weapon))))


@CRITICALS.add(GRITTY)
def _keep_the_higher(
    state: State, dice: Dice, blow: Blow, rolled: list[tuple[Critical, int]]
) -> list[tuple[Critical, int]]:
    second = _SECOND.of(blow.attacker).weapon
    if not (
        second and _pairs(blow.weapon) and table_for(state, kind := known_weapon(state, second).critical)
    ):
        return rolled
    faces = dice.plain("offhand", f"the {second}'s critical", 100, len(rolled), surplus_allowed=True)
    return [
        (critical._replace(kind=kind), other)
        if other > face
        else (critical, min(100, face + (other == face)))
        for (critical, face), other in zip(rolled, faces, strict=True)
    ]


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [f"off hand: {weapon}"] if (weapon := _SECOND.of(who).weapon) else []
