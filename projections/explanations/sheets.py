"""Which keys of a sheet a term depends on. The conversion is asked, so that no formula is repeated here."""

from collections.abc import Callable
from copy import copy

from msgspec.structs import asdict, replace

from core.basics import skills
from core.basics.conversion import convert
from core.basics.figures import ob_terms
from core.basics.weapons import for_melee
from core.engine.state import Combatant, State
from events.dice import Term
from events.setup.combatants import Score, Sheet
from events.text import slug

Measure = Callable[[State, Combatant], object]


def _melee_ob(state: State, who: Combatant) -> object:
    return ob_terms(state, who, for_melee(state, who))


def _shield_skill(state: State, who: Combatant) -> object:
    return _melee_ob(state, who) if who.sheet.shield_skill is None else who.sheet.shield_skill


def _skill(title: str) -> Measure:
    skill = next((key for key in skills.CHARACTERISTICS if skills.title(key) == title), slug(title))
    reactions: dict[str, Measure] = {"OB": _melee_ob, "Brawling OB": _melee_ob, "shield skill": _shield_skill}
    return reactions.get(title) or (lambda state, who: skills.score(who.sheet, skill))


_MEASURES: dict[str, Measure] = {
    "ob": lambda state, who: ob_terms(state, who)[0],
    "db": lambda state, who: who.figures.db,
    "agility": lambda state, who: who.figures.agility,
    **dict.fromkeys(("shield", "screen", "shield-armour"), lambda state, who: who.sheet.shield),
}
_ARMOUR_TERMS = ("armour", "armour-db", "armour-severity")


def keys_behind(term: Term, state: State, who: Combatant) -> list[str] | None:
    """Those that were given, and would change the term if they changed. None if it is not from the sheet."""
    if term.rule in _ARMOUR_TERMS:
        return ["armour" if who.sheet.armour else "at"]
    if term.rule == "training":
        return [skill_key(term.note)]
    if not (measure := _skill(term.note) if term.rule == "skill" else _MEASURES.get(term.rule)):
        return None
    held = who.sheet.skills or {}
    nudges: dict[str, dict[str, object]] = {
        **{key: {key: value + 1} for key, value in asdict(who.sheet).items() if type(value) is int},
        **{
            key: {key: _raised(n)}
            for key in skills.COMBAT_SKILLS
            if isinstance(n := getattr(who.sheet, key), str)
        },
        **{skill_key(skill): {"skills": held | {skill: _raised(value)}} for skill, value in held.items()},
    }
    now = measure(state, _with(state, who))
    return [key for key, nudge in nudges.items() if measure(state, _with(state, who, **nudge)) != now]


def _raised(score: Score) -> Score:
    return score + 1 if isinstance(score, int) else f"{int(score) + 1:+}"


def skill_key(skill: str) -> str:
    return f"skill {skill}"


def values_by_key(sheet: Sheet) -> dict[str, object]:
    return asdict(sheet) | {skill_key(skill): value for skill, value in (sheet.skills or {}).items()}


def _with(state: State, who: Combatant, **scores: object) -> Combatant:
    other = copy(who)
    other.sheet = replace(who.sheet, **scores)
    other.figures = convert(state, other.sheet)
    return other
