"""What a spreadsheet's heading, or a key in TOML or JSON, stands for."""

import re
from functools import lru_cache

from core.basics.skills import COMBAT_SKILLS
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword
from fightlog.readers.rosters.model import DETAILS, SHEET_FIELDS
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.figures import CHARACTERISTICS, PARTS
from fightlog.readers.rosters.vocabulary.skills import KNOWN_SKILLS, Skill
from fightlog.readers.rosters.vocabulary.translations import names

ONE_SKILL = "one_skill"  # the field of a heading that is a skill's name
LISTS = ("skill", "talents", "spells", "trappings")

_LONG_NAMES = {
    "name": "character, character name, combatant, creature, monster, npc, pc, who",
    "count": "number, quantity, qty, how many",
    "side": "team, faction",
    "fate": "fate points",
    "attacks": "attacks per round, number of attacks",
    "wounds": "w, wound, max wounds, wounds max, total wounds",
    "wounds_left": "current wounds, wounds current",
    "hp": "hits, hit points, max hp, hp max, max hits, max hit points, concussion hits",
    "hp_left": "current hp, hp current, current hits, hits left, current hit points",
    "melee": "melee basic, melee skill",
    "ranged": "ranged skill",
    "brawling": "brawl, melee brawling",
    "dodge": "dodge skill",
    "medicine": "heal, first aid",
    "ob": "offensive bonus, melee ob, ob melee, melee offensive bonus, offensive bonus melee, "
    "ob 1, primary ob",
    "ranged_ob": "missile ob, ob missile, ob ranged, ranged offensive bonus, missile offensive bonus, "
    "offensive bonus missile, offensive bonus ranged",
    "brawl_ob": "brawling ob, ob brawling, ob brawl, unarmed ob, ob unarmed",
    "db": "defensive bonus",
    "weapon": "weapons, main weapon, main hand",
    "trappings": "equipment, gear, items, inventory, possessions",
    "species": "race",
    "armour": "armour points, ap, armour worn, armour name",
    "at": "armour type",
    "shield": "shield bonus",
    "skill": "skills, other skills, weapon skills, combat skills",
    "talents": "talent, traits, trait, creature traits, talents and traits, talents traits",
    "spells": "spell, knows, abilities, ability, prayers, prayer, miracles, blessings, spells and prayers",
    "ammo": "ammunition, arrows, bolts, shots",
    "turns": "turns per round, turns a round",
}
_FIELDS = {keyword(name): name for name in (*SHEET_FIELDS, *_LONG_NAMES, "size", "at_db")}
_FIELDS |= {keyword(long): name for name, longs in _LONG_NAMES.items() for long in longs.split(",")}
_FIELDS |= {word: key for word, key in names("headings", "en").items() if key in CHARACTERISTICS}
_SKILLS = KNOWN_SKILLS - {"row"}  # a column headed Row is more likely to number the rows
_SKILL_PREFIX = re.compile(r"skills? ?[.:] ?(?=.)", re.IGNORECASE)
_LAST_WORD = re.compile(r"(.+?)(?:[\W_]++|(?=[A-Z][a-z]))([A-Za-z][a-z]*+|[A-Z]++)\W*")
_SHORT_PARTS = {"i": "initial", "a": "advances", "c": "current"}


@lru_cache(limits.COLUMNS)
def field_of(heading: str) -> str | None:
    return _field_named(whole_and_part(heading)[0])


@lru_cache(limits.COLUMNS)
def whole_and_part(heading: str) -> tuple[str, str]:
    """`ws-i`, `wsInitial` and `Initial WS` each name a part of WS. Most headings name no part."""
    if words := _LAST_WORD.fullmatch(heading[:80]):
        first, last = words.groups()
        for whole, part in ((first, _SHORT_PARTS.get(last.lower(), last.lower())), (last, keyword(first))):
            if part in PARTS and _field_named(whole) in (*CHARACTERISTICS, *COMBAT_SKILLS, ONE_SKILL):
                return whole, part
    return heading, ""


def _field_named(heading: str) -> str | None:
    """Also as "Weapon Skill (WS)"."""
    if field := _FIELDS.get(keyword(heading)):
        return field
    both = {_FIELDS.get(keyword(part)) for part in heading[:200].split("(")}
    if len(both) == 1 and None not in both:
        return both.pop()
    if prefix := _SKILL_PREFIX.match(heading):
        named = _FIELDS.get(keyword(heading[prefix.end() :]))
        return named if named in COMBAT_SKILLS else ONE_SKILL
    return ONE_SKILL if skill_of(heading) else None


def skill_of(heading: str) -> Skill | None:
    """The skill of a heading such as `Cool`, `Lore (Magic)`, `Melee Polearm` or `skill.juggling`."""
    if prefix := _SKILL_PREFIX.match(heading):
        return Skill.of(heading[prefix.end() :])
    for attack in ("melee", "ranged"):
        group = gear.group_named(keyword(heading).removeprefix(attack))
        if group and keyword(heading).startswith(attack):
            return Skill.of(f"{attack} ({group})")
    skill = Skill.of(heading)
    is_part_of_a_total = skill.name in COMBAT_SKILLS and skill.speciality  # as in Dodge (bonus)
    return skill if skill.name in _SKILLS and not is_part_of_a_total else None


def is_extra(field: str | None) -> bool:
    """Whether it only adds to a combatant, so that a row or a table with nothing else is none."""
    return field in (None, ONE_SKILL, "size", "species", *LISTS, *DETAILS)
