"""Characteristics and skills: what each is called, and what it comes to on a sheet."""

from events.setup.combatants import Score, Sheet
from events.setup.equipment import Weapon
from events.text import slug

AVERAGE = 30

# By the word that `check` stores: the title, and the sheet's field.
CHARACTERISTICS = {
    "ws": ("Weapon Skill", "ws"),
    "bs": ("Ballistic Skill", "bs"),
    "s": ("Strength", "s"),
    "t": ("Toughness", "t"),
    "initiative": ("Initiative", "i"),
    "ag": ("Agility", "ag"),
    "dex": ("Dexterity", "dex"),
    "int": ("Intelligence", "intelligence"),
    "wp": ("Willpower", "wp"),
    "fel": ("Fellowship", "fel"),
}
# The skills that the rules use, each with a field of its own on the sheet, and their characteristics.
COMBAT_SKILLS = {
    "endurance": "t",
    "dodge": "ag",
    "medicine": "int",
    "melee": "ws",
    "ranged": "bs",
    "brawling": "ws",
}
# WFRP's other basic skills, which anyone may try.
BASIC_SKILLS = {
    "art": "dex",
    "athletics": "ag",
    "bribery": "fel",
    "charm": "fel",
    "charm-animal": "wp",
    "climb": "s",
    "consume-alcohol": "t",
    "cool": "wp",
    "drive": "ag",
    "entertain": "fel",
    "gamble": "int",
    "gossip": "fel",
    "haggle": "fel",
    "intimidate": "s",
    "intuition": "initiative",
    "leadership": "fel",
    "navigation": "initiative",
    "outdoor-survival": "int",
    "perception": "initiative",
    "ride": "ag",
    "row": "s",
    "stealth": "ag",
}
# Those of spells and prayers. A `check` needs them on the sheet.
ADVANCED_SKILLS = {"channelling": "wp", "magick": "int", "pray": "fel"}
SPELL_SKILL = "magick"  # unless the spell names another
# The WFRP group of each weapon that comes with Fightlog. Others give theirs with `skill=`.
WEAPON_GROUPS = {
    "sword": "basic",
    "mace": "basic",
    "dagger": "basic",
    "spear": "polearm",
    "greatsword": "two-handed",
    "maul": "two-handed",
    "javelin": "throwing",
    "bow": "bow",
    "crossbow": "crossbow",
    "heavy-crossbow": "crossbow",
}


def title(skill: str) -> str:
    return CHARACTERISTICS[skill][0] if skill in CHARACTERISTICS else skill.replace("-", " ").title()


def spellings(skill: str) -> tuple[str, ...]:
    """For the name of its die: `wp` is also `willpower`, as the log has it."""
    return tuple(dict.fromkeys((skill, slug(title(skill)))))


def characteristic_of(skill: str) -> str:
    """Nothing for a skill of the GM's own. One with a weapon or its group goes by the weapon's reach."""
    group = WEAPON_GROUPS.get(skill, skill)
    if group in WEAPON_GROUPS.values():
        return "bs" if group in ("throwing", "bow", "crossbow") else "ws"
    return COMBAT_SKILLS.get(skill) or BASIC_SKILLS.get(skill) or ADVANCED_SKILLS.get(skill, "")


def as_written(sheet: Sheet, skill: str) -> Score | None:
    if skill in CHARACTERISTICS or skill in COMBAT_SKILLS:
        value: Score | None = getattr(sheet, CHARACTERISTICS[skill][1] if skill in CHARACTERISTICS else skill)
        return value
    return (sheet.skills or {}).get(skill)


def given(sheet: Sheet, skill: str) -> int | None:
    """What the sheet itself says of a characteristic or a skill. Advances follow their characteristic."""
    value = as_written(sheet, skill)
    if isinstance(value, str):
        return max(0, (score(sheet, characteristic_of(skill)) or 0) + int(value))
    return value


def score(sheet: Sheet, skill: str) -> int | None:
    """None for a skill that the sheet lacks, and that nobody may try untrained."""
    if (value := given(sheet, skill)) is not None:
        return value
    if characteristic := COMBAT_SKILLS.get(skill) or BASIC_SKILLS.get(skill):
        return score(sheet, characteristic)
    return AVERAGE if skill in CHARACTERISTICS else None


def at_a_pinch(sheet: Sheet, skill: str) -> int:
    """For a roll that must be made, trained or not."""
    own = score(sheet, skill)
    return (score(sheet, characteristic_of(skill)) or 0) if own is None else own


def usual_skill(weapon: Weapon) -> str:
    """The one that the weapon is used with, by someone with no training for it."""
    if weapon.attack == "spell":
        return weapon.skill or SPELL_SKILL
    if weapon.attack != "melee":
        return "ranged"
    return "melee" if weapon.hands else "brawling"


def training(sheet: Sheet, weapon: Weapon) -> str:
    """The sheet's skill for this very weapon, or else for its group, if it has one."""
    if not sheet.skills:
        return ""
    group = weapon.skill or WEAPON_GROUPS.get(weapon.name, "")
    return next((skill for skill in (slug(weapon.name), group) if skill in sheet.skills), "")
