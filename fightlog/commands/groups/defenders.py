"""Who could meet an attack with pool or a shield, so that each can be asked before any die is shown."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from core.queries.actions import Defences, defences
from core.queries.reach import in_reach
from events.combat.attacks import Attack
from fightlog.commands.groups.attacks import attacks_a_turn, standing, within_sight
from fightlog.commands.groups.members import present
from fightlog.language.naming.groups import Group, groups_in


def defenders(
    rulebook: Rulebook, state: State, attack: Attack, *, reacting: Collection[str] = ()
) -> Iterator[tuple[str, Defences]]:
    """Those who have something to defend with, in the order that they would be attacked.

    A reaction counts only for those `reacting`, and against a single attack.
    """
    is_single = not groups_in(attack)
    for each in [attack] if is_single else _samples(rulebook, state, attack):
        held = defences(rulebook, state, each)
        held = held if is_single else replace(held, reactions=())
        if held.pool or held.shield or (held.reactions and each.target in reacting):
            yield each.target, held


def _samples(rulebook: Rulebook, state: State, attack: Attack) -> Iterator[Attack]:
    """An attack on each likely target, by the first who could make it."""
    actor, target = attack.actor or state.active, attack.target
    attackers = standing(state, present(state, actor, attack)[0]) if isinstance(actor, Group) else [actor]
    if isinstance(actor, Group) and attack.needs_the_turn() and not attack.force:
        to_come = state.order[state.place :] if state.active in actor.members else ()
        attackers = [name for name in to_come if name in attackers]
    if not (attackers and attackers[0]):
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
