"""What a sheet or a weapon accepts, though it does less than whoever gave it may think."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from core import critical_tables
from core.basics import skills
from core.basics.options import ALLIES, PARTY, PARTY_SIDES, is_a_friendly_side
from core.basics.weapons import weapons
from core.engine.state import State
from core.rules.setup.editing import GIVEN_DIRECTLY
from events.base import Advised, Event
from events.setup.combatants import CombatantAdded, Sheet, SheetEdited
from events.setup.encounters import CombatantPrepared
from events.setup.equipment import WeaponDefined
from events.text import listed, slug, suggestion

_NEARLY = 0.82  # how alike two words must be for one to pass for a slip
# A figure that may be given directly: its title, and the scores that it is otherwise worked out from.
_FORMULAS = {
    "ob": ("melee OB", ("melee", "ws", "s")),
    "ranged_ob": ("ranged OB", ("ranged", "bs")),
    "brawl_ob": ("brawling OB", ("brawling",)),
    "db": ("DB", ("dodge", "t")),
}
_BOOKS_NAMES = {"heal": "medicine", "language-magick": skills.SPELL_SKILL}


def nearly(word: str, known: Iterable[str]) -> str:
    """The known word that this one may be a slip for."""
    known = list(known)
    return "" if word in known else next(iter(get_close_matches(word, known, 1, _NEARLY)), "")


def slips(events: Sequence[Event], state: State) -> Iterator[str]:
    """`state` is the one after the events."""
    is_said = any(isinstance(e, Advised) and e.cause and e.cause.code == GIVEN_DIRECTLY.code for e in events)
    for event in events:
        if isinstance(event, WeaponDefined):
            yield from _tableless(state, event.weapon.critical)
    if sheets := next(filter(None, map(_given_and_whole, events)), None):
        yield from () if is_said else overruled(*sheets)
        yield from misspelt(state, sheets[0])


def _given_and_whole(event: Event) -> tuple[Sheet, Sheet] | None:
    if isinstance(event, SheetEdited):
        return event.changes, event.sheet
    if isinstance(event, CombatantPrepared):
        return event.prepared.sheet, event.prepared.sheet
    return (event.sheet, event.sheet) if isinstance(event, CombatantAdded) else None


def overruled(given: Sheet, whole: Sheet) -> Iterator[str]:
    if given.hp is not None and given.wounds is not None:
        yield "The hit points are given directly, so Wounds do not change them."
    for figure, (title, scores) in _FORMULAS.items():
        idle = [skills.title(score) for score in scores if getattr(given, score) is not None]
        if idle and getattr(whole, figure) is not None:
            verb = "do" if idle[1:] else "does"
            yield f"The {title} is given directly, so {listed(idle)} {verb} not change it."


def misspelt(state: State, given: Sheet) -> Iterator[str]:
    """Any word can name a skill or a side, so a misspelt one is accepted."""
    groups = (*skills.WEAPON_GROUPS.values(), *(each.skill for each in weapons(state).values()))
    usual = (*skills.BASIC_SKILLS, *skills.COMBAT_SKILLS, *skills.ADVANCED_SKILLS, *groups)
    usual += tuple(map(slug, weapons(state)))
    for skill in given.skills or ():
        attack, _, group = skill.partition("-")
        of_weapons = attack in ("melee", "ranged") and skill not in usual
        meant = _BOOKS_NAMES.get(skill) or nearly(skill, usual)
        if of_weapons or meant:
            meant = meant or (group if group in usual else attack)
            yield f"No rule uses the skill {skills.title(skill)}. Did you mean {skills.title(meant)}?"
    if given.side and not is_a_friendly_side(state, given.side):
        ours = [PARTY.of(state).casefold()] if PARTY.of(state) else PARTY_SIDES
        side, singulars = given.side.casefold(), {"hero": ours[0], "ally": ALLIES}
        if meant := singulars.get(side) or nearly(side, (*ours, ALLIES)):
            yield f"The side {given.side} fights against the party. Did you mean {meant}?"


def _tableless(state: State, critical: str) -> Iterator[str]:
    known = (*critical_tables.BUILT_IN, *state.critical_tables)
    if critical not in known:
        instead = suggestion(critical, known, "Load one, or give each critical's effects yourself.")
        yield f"No table of {critical} criticals is loaded. {instead}"
