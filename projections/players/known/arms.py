"""The weapons and spells that the players know of. Any other of the GM's own may be a foe's secret."""

from core.basics.weapons import BUILT_IN
from core.engine.state import Combatant, State
from core.modules.gritty import traits
from core.modules.gritty.combat.two_weapons import OffhandChanged
from core.modules.gritty.module import GRITTY
from events.base import CombatantEvent
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.setup.equipment import Weapon
from events.text import slug
from projections.passages import Moment
from projections.players.sentences import Glimpse
from projections.players.sight import is_known

Arms = frozenset[tuple[int, str]]  # what each of the party, by serial number, has been seen to hold or cast


def arms_after(arms: Arms, moment: Moment) -> Arms:
    """Of one of the players' moments."""
    state, used = moment.state, set()
    for event in moment.step.events:
        if isinstance(event, CombatantEvent | Glimpse) and is_known(state, event.name):
            who = state.combatants[event.name]
            used.add((who.serial, who.weapon))
            if isinstance(event, AttackResolved | OffhandChanged | ZoneAttacked):
                used.add((who.serial, event.weapon))
    return arms if used <= arms else arms | used


def _is_trained_in(who: Combatant, name: str) -> bool:
    return slug(name) in (who.sheet.skills or ())


def known_weapons(state: State, arms: Arms) -> dict[str, Weapon]:
    """Those of `state.weapons` that come with Fightlog, or that one of the party has had or learnt."""
    party = [who for name, who in state.combatants.items() if is_known(state, name)]
    known = {*BUILT_IN, *(name for _, name in arms), *(who.weapon for who in party)}
    for name in (name for who in party for name in who.sheet.knows or ()):
        known |= {name, ability.attack} if (ability := state.abilities.get(name)) else {name}
    if GRITTY.of(state):
        known |= {weapon.name for weapon in traits.WEAPONS}
    return {
        name: weapon
        for name, weapon in sorted(state.weapons.items())
        if name in known or any(_is_trained_in(who, name) for who in party)
    }


def is_own(who: Combatant, weapon: Weapon, arms: Arms) -> bool:
    """A skill is enough for a spell, but does not show that a weapon is being carried."""
    has_had_it = (
        weapon.name in (who.weapon, "unarmed", *(who.sheet.knows or ())) or (who.serial, weapon.name) in arms
    )
    return has_had_it or (not weapon.hands and _is_trained_in(who, weapon.name))
