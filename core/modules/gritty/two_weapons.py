"""Two weapons: roll the critical for each, and keep the higher face."""

from typing import Annotated

from msgspec import Struct

from core.blow import Blow, Critical
from core.dice import Dice
from core.extension import CONDITIONS, CRITICALS, Pocket
from core.modules.gritty.common import GRITTY
from core.registry import decides, folds
from core.rules.acting import COSTS, acting, pay
from core.rules.combatants import edit
from core.rules.criticals import table_for
from core.ruling import Ruling
from core.state import Combatant, State
from core.weapons import in_hand, known_weapon
from events.base import Action, Personal
from events.combatants import Edit, Sheet
from events.errors import Refusal
from events.tables import Weapon
from events.words import Word


class Second(Struct, frozen=True):
    weapon: str = ""


_SECOND = Pocket("gritty-offhand", Second)


class Offhand(Action, tag="offhand", frozen=True):
    """Gritty: draw a second weapon, or with none named, drop it. `roll.offhand=` is its critical's face.

    offhand dagger
    """

    weapon: Annotated[str, Word("weapon", "a one-handed melee weapon", positional=True)] = ""


class OffhandChanged(Personal, tag="offhand-changed", frozen=True):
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
def offhand(ruling: Ruling, command: Offhand) -> None:
    state = ruling.state
    GRITTY.require(state)
    who = acting(ruling, command)
    if command.weapon:
        if not (_pairs(known_weapon(state, command.weapon)) and _pairs(in_hand(state, who))):
            raise Refusal("Both must be one-handed melee weapons. Change the first with `wield`.")
        pay(ruling, who, COSTS["draw"], "draw")
    elif not _SECOND.of(who).weapon:
        raise Refusal(f"{who.name} has no second weapon. Name one, as in `offhand dagger`.")
    ruling.emit(OffhandChanged(who.name, command.weapon))
    if who.sheet.shield:
        edit(ruling, Edit(who.name, Sheet(busy=bool(command.weapon))))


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
