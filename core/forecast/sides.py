"""One of a run's two sides: who stands, and what each attacks with."""

from collections.abc import Sequence

from core.basics import marks
from core.basics.figures import ob_terms, total
from core.basics.weapons import in_hand, known_weapon
from core.engine.state import Combatant, State
from core.forecast.situation import stands
from core.rules.abilities import knowledge
from core.rules.attack.arming import is_out_of_ammo
from events.combat.abilities import Ability
from events.setup.equipment import Weapon


class Side:
    def __init__(self, state: State, members: list[Combatant]) -> None:
        self.members = members
        self.standing: list[Combatant] = []
        self.weapons: dict[str, Weapon] = {}
        self.ob: dict[str, int] = {}  # with that weapon and any marks, before penalties
        self.db: dict[str, int] = {}  # likewise
        self._state = state
        self._handless: dict[str, list[Weapon]] = {}  # the spells, bites and the like that each knows
        self.abilities: dict[str, list[Ability]] = {}
        for who in members:
            known = knowledge.known(state, who.sheet)
            self._handless[who.name] = [each for each in known if isinstance(each, Weapon) and not each.hands]
            self.abilities[who.name] = [each for each in known if isinstance(each, Ability)]
        self.recount()
        self.arm()

    def recount(self) -> None:
        """Call it when someone may have fallen or risen."""
        self.standing = list(filter(stands, self.members))

    def arm(self) -> None:
        """Call it when a mark has come or gone, or ammunition has been spent."""
        for who in self.members:
            ob, self.weapons[who.name] = _best_attack(self._state, who, self._handless[who.name])
            self.ob[who.name] = ob + sum(mark.on_every_roll for mark in who.marks if mark.rolls > 0)
            self.db[who.name] = who.figures.db - total(marks.on_db(who))


def _best_attack(state: State, who: Combatant, known: Sequence[Weapon]) -> tuple[int, Weapon]:
    """The weapon in hand, or fists once that has no ammunition, or else something better that it knows."""
    best = in_hand(state, who)
    best = known_weapon(state, "unarmed") if is_out_of_ammo(who, best) else best
    highest = total(ob_terms(state, who, best))
    for weapon in known:
        if not is_out_of_ammo(who, weapon) and (ob := total(ob_terms(state, who, weapon))) > highest:
            best, highest = weapon, ob
    return highest, best
