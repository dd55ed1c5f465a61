"""What a defender's phone says of an attack that waits: who attacks, with what, and what a reaction takes."""

from collections.abc import Iterator
from hashlib import sha256

from msgspec import Struct

from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.actions import Defences
from events.text import a_few, listed
from fightlog.commands.groups.defending import haste_of
from fightlog.queries.waiting import MOST_NAMED, Pending
from fightlog.results import Attacker, Onset
from projections.explanations.needs import price_of_reacting, to_react
from projections.players.sight import UNSEEN

_KINDS = {"melee": "in melee", "spell": "by a spell"}


class Attacked(Struct, frozen=True):
    id: str
    attacker: str  # the first in sight
    count: int  # of those in sight
    defences: Defences
    about: list[str]
    reactions: dict[str, str]  # what each needs
    price: str  # of any of them
    may_claim_cover: bool


def attack_id(waiting: Pending) -> str:
    return sha256(waiting.request.encode(errors="replace")).hexdigest()[:16]


def attacked(rulebook: Rulebook, state: State, world: State, pending: Pending, true: Combatant) -> Attacked:
    """The hidden are neither named nor counted."""
    by_serial = {who.serial: name for name, who in world.combatants.items()}
    known = {name: by_serial[who.serial] for name, who in state.combatants.items() if who.serial in by_serial}
    who, held = world.combatants[known[true.name]], pending.asked[true.name]
    seen = [each for each in pending.onset.attackers if each.name in known]
    haste = haste_of(world, who)
    return Attacked(
        attack_id(pending),
        known.get(seen[0].name if seen else pending.actor, UNSEEN),
        len(seen),
        held,
        list(_about(world, pending.onset, known, true.name)),
        {each: to_react(rulebook, world, who, each, haste) for each in held.reactions},
        price_of_reacting(world, who, haste),
        not pending.onset.is_on_a_zone,
    )


def _about(world: State, onset: Onset, known: dict[str, str], defender: str) -> Iterator[str]:
    if seen := [each for each in onset.attackers if each.name in known]:
        yield from _arms(world, seen, known)
    elif onset.attackers:
        yield f"It comes {_kind(onset.attackers[0])}."
    if onset.is_from_the_rear:
        yield "It is from the rear."
    if others := [known[name] for name in onset.targets if name in known and name != defender]:
        yield f"Also under attack: {listed(others)}."


def _kind(attacker: Attacker) -> str:
    return _KINDS.get(attacker.kind, "from afar")


def _arms(world: State, attackers: list[Attacker], known: dict[str, str]) -> Iterator[str]:
    """A weapon or spell that the players have never had may be a secret, so only its kind is told."""
    alike: dict[str, list[str]] = {}
    for each in attackers:
        how = f"{each.weapon}, {_kind(each)}" if each.weapon in weapons(world) else _kind(each)
        alike.setdefault(how, []).append(known[each.name])
    return (f"{a_few(names, MOST_NAMED)}: {how}." for how, names in alike.items())
