"""Which keys of a sheet a term depends on. The conversion is asked, so that no formula is repeated here."""

from collections.abc import Callable
from copy import copy

from msgspec.structs import asdict, replace

from core.basics.conversion import convert
from core.basics.figures import ob_terms
from core.basics.weapons import for_melee
from core.engine.state import Combatant, State
from core.rules.actions.checks import SKILLS, skill_term
from events.dice import Term

Measure = Callable[[State, Combatant], object]


def _melee_ob(state: State, who: Combatant) -> object:
    return ob_terms(state, who, for_melee(state, who))


def _shield_skill(state: State, who: Combatant) -> object:
    return _melee_ob(state, who) if who.sheet.shield_skill is None else who.sheet.shield_skill


def _skill(title: str) -> Measure | None:
    skill = next((skill for skill, (name, *_) in SKILLS.items() if name == title), None)
    if skill:
        return lambda state, who: skill_term(who, skill)
    return {"OB": _melee_ob, "Brawling OB": _melee_ob, "shield skill": _shield_skill}.get(title)


_MEASURES: dict[str, Measure] = {
    "ob": ob_terms,
    "db": lambda state, who: who.figures.db,
    "agility": lambda state, who: who.figures.agility,
    **dict.fromkeys(("shield", "screen", "shield-armour"), lambda state, who: who.sheet.shield),
}
_ARMOUR_TERMS = ("armour", "armour-db", "armour-severity")


def keys_behind(term: Term, state: State, who: Combatant) -> list[str] | None:
    """Those that were given, and would change the term if they changed. None if it is not from the sheet."""
    if term.rule in _ARMOUR_TERMS:
        return ["armour" if who.sheet.armour else "at"]
    if not (measure := _skill(term.note) if term.rule == "skill" else _MEASURES.get(term.rule)):
        return None
    scores = {key: value for key, value in asdict(who.sheet).items() if type(value) is int}
    now = measure(state, _with(who))
    return [key for key, value in scores.items() if measure(state, _with(who, **{key: value + 1})) != now]


def _with(who: Combatant, **scores: int) -> Combatant:
    other = copy(who)
    other.sheet = replace(who.sheet, **scores)
    other.figures = convert(other.sheet)
    return other
