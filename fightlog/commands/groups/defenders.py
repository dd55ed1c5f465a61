"""Who could meet an attack with pool or a shield, so that each can be asked before any die is shown."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from msgspec.structs import replace

from core.basics.options import PASS_FALLEN
from core.basics.weapons import attacking_with
from core.engine.book import Rulebook
from core.engine.state import State
from core.queries.actions import Defences, defences
from core.queries.order import is_fallen
from core.queries.reach import in_reach
from core.rules.turns.initiative import takes_turns
from events.combat.attacks import Attack
from fightlog.commands.groups.attacks import attacks_a_turn, standing, within_sight
from fightlog.commands.groups.members import present
from fightlog.language.naming.groups import Group, groups_in
from fightlog.results import Attacker, Onset
from projections.players.sight import is_seen


def defenders(
    rulebook: Rulebook, state: State, attack: Attack, *, asked: Collection[str] = (), may_react: bool = True
) -> Iterator[tuple[str, Defences]]:
    """Those who have something to defend with, in the order that they would be attacked.

    A reaction alone is enough only for those who are `asked` on their phones.
    """
    for each in _samples(rulebook, state, attack):
        held = defences(rulebook, state, each)
        held = held if may_react else replace(held, reactions=())
        if held.pool or held.shield or (held.reactions and each.target in asked):
            yield each.target, held


def onset(rulebook: Rulebook, state: State, attack: Attack) -> Onset:
    arms = {name: attacking_with(state, state.combatants[name], attack) for name in _attackers(state, attack)}
    return Onset(
        tuple(Attacker(name, weapon.name, weapon.attack) for name, weapon in arms.items()),
        tuple(each.target for each in _samples(rulebook, state, attack)),
        attack.rear,
    )


def _attackers(state: State, attack: Attack) -> list[str]:
    """A group's turn ends at the first who is not of it. The hidden must not cut a phone's count short."""
    if not isinstance(actor := attack.actor or state.active, Group):
        return [actor] if actor else []
    attackers = standing(state, present(state, actor, attack)[0])
    if not attack.needs_the_turn() or (attack.force and state.active not in actor.members):
        return attackers
    later = (name for name in state.order[state.place :] if not _is_passed_over(state, name))
    to_come = (
        takewhile(lambda name: name in actor.members or not is_seen(state, name), later)
        if state.active in actor.members
        else ()
    )
    return [name for name in to_come if name in attackers]


def _is_passed_over(state: State, name: str) -> bool:
    return not takes_turns(state.combatants[name]) or (PASS_FALLEN.of(state) and is_fallen(state, name))


def _samples(rulebook: Rulebook, state: State, attack: Attack) -> Iterator[Attack]:
    """An attack on each likely target, by the first who could make it."""
    if not groups_in(attack):
        yield attack
        return
    actor, target = attack.actor, attack.target
    if not (attackers := _attackers(state, attack)):
        return
    targets = present(state, target, attack)[0] if isinstance(target, Group) else [target]
    most = None
    if isinstance(target, Group) and not (attack.area or attack.also):
        most = sum(attacks_a_turn(state, state.combatants[name], attack) for name in attackers)
        targets = within_sight(state, targets, target, attack)
        targets = standing(state, [name for name in targets if [name] != attackers])
    attack = replace(attack, force=attack.force or isinstance(actor, Group))
    # Those of a mob who stand in one zone have the same targets.
    first_in: dict[str, str] = {}
    for name in attackers:
        first_in.setdefault(state.combatants[name].zone, name)
    samples: dict[str, Attack] = {}
    for name in first_in.values():
        for each in in_reach(rulebook, state, replace(attack, actor=name), targets)[:most]:
            samples.setdefault(each.target, each)
    yield from samples.values()
