"""The skill that a word stands for, in a check or as a key of a sheet."""

from collections.abc import Collection

from core.basics.skills import BASIC_SKILLS, CHARACTERISTICS, COMBAT_SKILLS, SPELL_SKILL, title
from events.errors import Refusal
from events.text import quote_input, slug
from fightlog.language.naming.names import resolve

LONGEST_SKILL = 40
_IN_FULL = {slug(title(skill)): skill for skill in CHARACTERISTICS}


def known_skills(on_sheets: Collection[str]) -> list[str]:
    return list(dict.fromkeys((*COMBAT_SKILLS, *on_sheets, *CHARACTERISTICS, *BASIC_SKILLS)))


def skill_to_check(word: str, on_sheets: Collection[str]) -> str:
    """A characteristic also goes by its full name, and Initiative by its key once some sheet has it."""
    typed, known = slug(word), known_skills(on_sheets)
    if typed == "i" and "initiative" in on_sheets:
        return "initiative"
    return typed if typed in known else _IN_FULL.get(typed) or resolve(typed, known, "skill")


def skill_key(typed: str) -> str:
    """What follows `skill.` in a key. `Melee (Basic)`, as the books write it, is the skill of that group."""
    general, _, speciality = map(slug, typed.partition("("))
    is_a_speciality = general in ("melee", "ranged") or (general, speciality) == ("language", SPELL_SKILL)
    name = speciality if speciality and is_a_speciality else slug(typed)
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_SKILL:
        raise Refusal(
            f"{quote_input(typed)} can't be a skill. Use up to {LONGEST_SKILL} letters: skill.cool=45."
        )
    return _IN_FULL.get(name, name)


def own_key(skill: str) -> str:
    """The sheet's key for a characteristic or a combat skill. Others have none."""
    if skill in ("initiative", "i"):
        return "i"
    return skill if skill in CHARACTERISTICS or skill in COMBAT_SKILLS else ""
