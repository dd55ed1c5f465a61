"""A defender's choice, put into the attack that it meets."""

from msgspec.structs import replace

from core.engine.state import Combatant, State
from core.queries.actions import as_placed
from core.rules.actions.acting import COSTS
from events.combat.attacks import Attack
from fightlog.commands.line import Line
from fightlog.language.values import read_faces, with_commas
from fightlog.results import Defence


def defended(line: Line, attack: Attack, chosen: Defence, *, is_first: bool = True) -> Attack:
    """Of a line's attacks on one defender, only the first meets the reaction."""
    state = line.state
    attack, who = replace(attack, pool=chosen.pool, shield=chosen.shield), state.combatants[attack.target]
    if chosen.cover and chosen.cover > (as_placed(line.timeline.rulebook, state, attack).cover or 0):
        attack = replace(attack, cover=chosen.cover)
    if not (chosen.reaction and is_first):
        return attack
    faces = read_faces(with_commas(chosen.roll)) if chosen.roll else ()
    return replace(attack, react_cost=haste_of(state, who), **{chosen.reaction: faces})


def haste_of(state: State, who: Combatant) -> int | None:
    """A reaction is hastened if the defender's activity calls for that."""
    return who.activity if who.activity < COSTS["reaction"].of(state) else None
