"""The skill that a word stands for, in a check or as a key of a sheet."""

from collections.abc import Collection

from core.basics.skills import BASIC_SKILLS, CHARACTERISTICS, COMBAT_SKILLS, title
from events.errors import Refusal
from events.text import quote_input, slug
from fightlog.language.naming.names import matching, resolve

LONGEST_SKILL = 40
# A few letters are looked for among these first, so that a script keeps its meaning as skills are added.
_FIRST = (*COMBAT_SKILLS, "ws", "bs", "s", "t", "ag", "int")
_IN_FULL = {slug(title(skill)): skill for skill in CHARACTERISTICS}


def known_skills(on_sheets: Collection[str]) -> list[str]:
    return list(dict.fromkeys((*_FIRST, *on_sheets, *CHARACTERISTICS, *BASIC_SKILLS)))


def skill_to_check(word: str, on_sheets: Collection[str]) -> str:
    """`i` is short for `int`, as it always was, until some sheet has Initiative."""
    typed, known = slug(word), known_skills(on_sheets)
    if typed == "i" and "initiative" in on_sheets:
        return "initiative"
    if typed in known:
        return typed
    if typed and matching(typed, _FIRST):
        return resolve(typed, _FIRST, "skill")
    return _IN_FULL.get(typed) or resolve(typed, known, "skill")


def skill_key(typed: str) -> str:
    """What follows `skill.` in a key."""
    name = slug(typed)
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
