"""Realistic generated fights: attacks by the engine's dice, parries, stun, resistance, undo and rest."""

import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from core.engine.state import State
from fightlog import Fight, Refusal

_ROUNDS_A_FIGHT = 6
_INJURIES_A_TURN = 0.2  # if nobody is cured, since the injured soon stop scoring criticals


def _opening(combatants: int) -> Iterator[str]:
    yield "option seed=1 death=never"
    for side, name in (("heroes", "Hero"), ("foes", "Foe")):
        sheet = "wounds=24 melee=60 s=40 t=40 dodge=40 endurance=50 shield=15 armour=light"
        yield f"add {name} count={combatants // 2} side={side} {sheet}"


def _turn(fight: Fight, dice: random.Random, *, cures: bool) -> Iterator[str]:
    def state() -> State:
        return fight._timeline.head().state

    if not state().round:
        yield "start"
    active = state().combatants[state().active]
    if active.offer:
        yield "resist"
    if dice.random() < 0.3:
        yield "parry 20"
    target = dice.choice([who for who in state().combatants.values() if who.sheet.side != active.sheet.side])
    yield f"attack {target.name} pool={target.pool}"
    if any(not who.alive or who.dying for who in state().combatants.values()) or dice.random() < 0.04:
        yield "undo"  # a merciful GM, so that the same eight last the campaign
        yield f"stun {target.name} stunned 1"
    if state().combatants[target.name].offer:
        yield f"resist {target.name}"
    yield "next"
    if not cures and dice.random() < _INJURIES_A_TURN:
        yield f"injure {target.name} {dice.randint(1, 3)} at={dice.choice(['arm', 'leg', 'chest', 'head'])}"
    if state().round > _ROUNDS_A_FIGHT:
        yield "end"
        for name in state().combatants:
            yield from (f"clear {name} {'all' if cures else 'stun bleed'}", f"heal {name} 999")


def generate(path: Path, entries: int, combatants: int = 8, *, cures: bool = True) -> str:
    """Write a fight of that many entries, and give the script that was accepted."""
    dice, accepted = random.Random(1), list(_opening(combatants))
    with Fight.open(path) as fight, fight._timeline.store.writing():
        fight.run("\n".join(accepted))
        while len(accepted) < entries:
            for line in _turn(fight, dice, cures=cures):
                with suppress(Refusal):
                    if len(accepted) < entries:
                        fight.do(line)
                        accepted.append(line)
    return "\n".join(accepted)
