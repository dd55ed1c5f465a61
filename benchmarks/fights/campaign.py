"""A generated campaign as GMs run one: the same four heroes, and four fresh foes in each fight."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.engine.state import Combatant
from fightlog import Fight, Refusal

_ROUNDS_A_FIGHT = 6
_FOES = {
    "Goblin": "count=3 wounds=2d4+7 melee=45 s=30 t=30 dodge=30 endurance=35 weapon=spear",
    "Orc": "wounds=18 melee=55 s=45 t=45 dodge=30 endurance=50 armour=light weapon=mace",
}


class _GM:
    def __init__(self, fight: Fight, *, retiring: bool) -> None:
        self._fight, self._retiring, self._dice = fight, retiring, random.Random(1)

    def lines(self) -> Iterator[str]:
        yield "option seed=1 death=never"
        yield "add Hero count=4 side=heroes wounds=24 melee=60 s=40 t=40 dodge=40 endurance=50 shield=15"
        while True:
            place = f"place{self._fight._timeline.head().state.fight + 1}"
            yield from (f"add {name} side=foes {sheet} encounter={place}" for name, sheet in _FOES.items())
            yield f"start encounter={place}"
            while self._standing("foes") and self._standing("heroes") and self._round() <= _ROUNDS_A_FIGHT:
                yield from self._turn()
            yield from ("end retire",) if self._retiring else ("leave foes", "end")
            yield from ("clear heroes all", "heal heroes 999", f"discard {place}")

    def _round(self) -> int:
        return self._fight._timeline.head().state.round

    def _standing(self, side: str) -> list[Combatant]:
        everyone = self._fight._timeline.head().state.combatants.values()
        return [
            who
            for who in everyone
            if who.sheet.side == side and who.alive and not (who.left or who.collapsed)
        ]

    def _turn(self) -> Iterator[str]:
        state = self._fight._timeline.head().state
        active = state.combatants[state.active]
        if active.offer:
            yield "resist"
        if self._dice.random() < 0.3:
            yield "parry 20"
        target = self._dice.choice(self._standing("foes" if active.sheet.side == "heroes" else "heroes"))
        yield f"attack {target.name} pool={target.pool}"
        hit = self._fight._timeline.head().state.combatants[target.name]
        if (hit.sheet.side == "heroes" and (hit.dying or not hit.alive)) or self._dice.random() < 0.04:
            yield "undo"  # a merciful GM, so that the same four last the campaign
        yield "next standing"


def generate_campaign(path: Path, entries: int, *, retiring: bool) -> None:
    """Write about that many entries, and stop in the second round of a fight or later."""
    with Fight.open(path) as fight, fight.transaction():
        for line in _GM(fight, retiring=retiring).lines():
            head = fight._timeline.head()
            if head.number >= entries and head.state.round > 1:
                return
            with suppress(Refusal):
                fight.do(line)
