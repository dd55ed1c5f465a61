"""One of a run's two sides: who stands, and what each attacks with."""

from collections.abc import Sequence

from core.basics import marks, skills
from core.basics.figures import ob_terms, total
from core.basics.weapons import in_hand, weapons
from core.engine.state import Combatant, State
from core.forecast.situation import stands
from events.setup.equipment import Weapon


class Side:
    def __init__(self, state: State, members: list[Combatant]) -> None:
        self.members = members
        self.standing: list[Combatant] = []
        self.weapons: dict[str, Weapon] = {}
        self.ob: dict[str, int] = {}  # with that weapon and any marks, before penalties
        self.db: dict[str, int] = {}  # likewise
        self._state = state
        self._spells = [each for each in weapons(state).values() if each.attack == "spell" and not each.hands]
        self.recount()
        self.arm()

    def recount(self) -> None:
        """Call it when someone may have fallen or risen."""
        self.standing = list(filter(stands, self.members))

    def arm(self) -> None:
        """Call it when a mark has come or gone."""
        for who in self.members:
            ob, self.weapons[who.name] = _best_attack(self._state, who, self._spells)
            self.ob[who.name] = ob + sum(mark.rolls for mark in who.marks if mark.rolls > 0)
            self.db[who.name] = who.figures.db - total(marks.on_db(who))


def _best_attack(state: State, who: Combatant, spells: Sequence[Weapon]) -> tuple[int, Weapon]:
    """The weapon in hand, or a spell that it has the skill for and is better with."""
    best = in_hand(state, who)
    highest = total(ob_terms(state, who, best))
    for spell in spells:
        is_known = skills.training(who.sheet, spell) or skills.usual_skill(spell) in (who.sheet.skills or ())
        if is_known and (ob := total(ob_terms(state, who, spell))) > highest:
            best, highest = spell, ob
    return highest, best
