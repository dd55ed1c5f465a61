"""Match the names of Warhammer's weapons, shields and armour to Fightlog's own."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from core.basics.weapons import BUILT_IN
from events.setup.combatants import ARMOURS, Armour
from fightlog.readers.formats.values import keyword, normalise
from fightlog.readers.rosters.vocabulary.translations import english_gear

_TWO = r"(?:two|2) ?handed ?"
# By Fightlog's weapon and its Warhammer skill group, a pattern for the names. The first match wins.
_WEAPON_NAMES = {
    ("heavy-crossbow", "crossbow"): r"heavy crossbow|crossbow \(?heavy|arbalest",
    ("crossbow", "crossbow"): r"crossbow",
    ("crossbow", "blackpowder"): r"pistol|handgun|blunderbuss|rifle|musket|arquebus",
    ("bow", "bow"): r"(?:long|short|elf|war)?bow",
    ("bow", "sling"): r"sling(?! bag)",
    ("javelin", "throwing"): r"javelin|dart|throwing \w+|bolas",
    ("maul", "two-handed"): rf"maul|war ?hammer|(?:great ?|{_TWO})(?:hammer|club|mace)|military flail",
    ("greatsword", "two-handed"): rf"great ?(?:sword|axe|weapon)|zweih[aä]nder|bastard sword|{_TWO}\w+",
    ("greatsword", "polearm"): r"halberd|glaive|pole ?axe",
    ("maul", "polearm"): r"(?:quarter ?)?staff",
    ("spear", "polearm"): r"spear|pike|pitchfork|trident|boat ?hook",
    ("spear", "cavalry"): r"lance",
    ("spear", "fencing"): r"rapier|foil",
    ("mace", "flail"): r"flail|morning ?star",
    ("mace", "basic"): r"mace|club|cudgel|hammer",
    ("dagger", "basic"): r"dagger|knife|knives|stiletto|dirk|main gauche",
    ("sword", "basic"): r"(?:long|short|broad)?sword|(?:hand|basic) weapon|(?:battle|hand)?axe|hatchet"
    "|sab(?:re|er)|cutlass|scimitar|falchion",
    ("unarmed", "brawling"): r"unarmed|fist|knuckleduster|bare hand",
}
_ANY_WEAPON = "|".join(_WEAPON_NAMES.values())
_BY_GROUP = {group: weapon for weapon, group in _WEAPON_NAMES} | {
    "basic": "sword",
    "engineering": "crossbow",
    "entangling": "javelin",
    "explosives": "javelin",
}
_RANGED_GROUPS = {group for group, weapon in _BY_GROUP.items() if BUILT_IN[weapon].attack != "melee"}
_GROUPS = {keyword(group): group for group in (*_BY_GROUP, "parry")} | {"2handed": "two-handed"}

_BODY_PIECE = r"(?:armou?r|jack|jerkin|coat|shirt|cuirass|breastplate|hauberk)"
_ARMOUR_POINTS = (
    (1, rf"leathers?$|leather {_BODY_PIECE}|gambeson|padded"),
    (3, rf"^plate$|plate ?mail|(?:full|half) plate|plate {_BODY_PIECE}|breastplate"),
    (2, rf"(?:chain ?)?mail(?:$| {_BODY_PIECE})|^chain$|chain {_BODY_PIECE}|hauberk|brigandine"),
)
_STATED = re.compile(r"\b([0-9]) ?aps?\b|\bap ?([0-9])\b")
_WHOLE_SUIT = re.compile(r"\b(light|medium|heavy) armou?r")
_AND = re.compile(r"(?:[,;&/]|\+(?! ?\d)| (?:and|or|over|und|oder|et|ou) )(?![^(]*\))", re.IGNORECASE)
# These name gear without being any.
_NOT_GEAR = re.compile(
    r"\b(?:no|without|kein\w*|ohne|sans|pas de) (?:an? )?\w+|\b\w+ (?:bolt|bullet|stone|string|oil|polish)s?$"
)
_LAYERED = re.compile(r" (?:with|under|beneath|unter|uber|mit|sous|sur|avec) (?![^(]*\))", re.IGNORECASE)
_OFF_THE_BODY = re.compile(
    r"\b(?:head|arms|legs?|leggings?|greaves?|bracers?|gauntlets?)\b|helm|coif|cap\b|shield"
)
_ON_THE_BODY = re.compile(r"\b(?:body|torso|all)\b")
_FALSE_FRIENDS = re.compile(r"\bbatons?\b", re.IGNORECASE)
SHIELD_BONUS_PER_POINT = 10


class CarriedWeapon(NamedTuple):
    name: str  # as the file has it
    kind: str  # the nearest of Fightlog's weapons
    group: str  # its Warhammer skill group
    stowed: bool = False
    total: int | None = None  # of a skill that the file names for this weapon, in place of its group's

    @property
    def attack(self) -> str:
        return "ranged" if self.group in _RANGED_GROUPS else "melee"


def pieces(text: str) -> list[str]:
    """`Sword and Dagger` is two things. What is between brackets is not split."""
    return [piece.strip() for piece in _AND.split(text[:400]) if piece.strip()]


def group_named(text: str) -> str:
    """The weapon group as a sheet spells it, or nothing if the text names none."""
    return _GROUPS.get(keyword(text).removesuffix("s")) or _GROUPS.get(keyword(text), "")


def weapon_named(name: str, known: Collection[str]) -> CarriedWeapon | None:
    text = _searchable(name)
    matches = (each for each, pattern in _WEAPON_NAMES.items() if re.search(rf"\b(?:{pattern})s?\b", text))
    kind, group = next(matches, ("", "basic")) if re.search(_ANY_WEAPON, text) else ("", "basic")
    kind = next((weapon for weapon in known if keyword(weapon) == keyword(name)), kind)
    return CarriedWeapon(name, kind, group) if kind else None


def in_english(name: str) -> str:
    """Unless it is gear as it stands. A baton is no French staff."""
    is_english = weapon_named(name, ()) or shield_rating(name) or armour_points(name)
    return name if is_english or _FALSE_FRIENDS.search(name) else english_gear(name)


def weapon_of_group(group: str, two_handed: bool = False) -> str:
    weapon = _BY_GROUP.get(group, "sword")
    return "greatsword" if two_handed and weapon == "sword" else weapon


def shield_rating(name: str) -> int:
    """Warhammer's rating of a shield, or 0 if the name is not a shield's."""
    text = _searchable(name)
    if rated := re.search(r"\bshield \(?\+?([1-9])\b", text):
        return int(rated[1])
    if re.search(r"\bbuckler\b", text):
        return 1
    if not re.search(r"\bshield\b", text):
        return 0
    return 3 if re.search(r"\b(?:large|tower)\b", text) else 2


def armour_points(*names: str) -> int:
    """The points that these are likely to give the body. Leather, mail and plate add, but each only once."""
    layers: dict[str, int] = {}
    worn = (each for name in names for piece in pieces(name) for each in _LAYERED.split(piece))
    for layer, points in map(_layer, worn):
        layers[layer] = max(points, layers.get(layer, 0))
    return max(layers.pop("", 0), sum(layers.values()))


def is_off_the_body(name: str) -> bool:
    text = _searchable(name)
    return bool(_OFF_THE_BODY.search(text)) and not _ON_THE_BODY.search(text)


def _layer(name: str) -> tuple[str, int]:
    """What a piece is made of, or nothing for a whole suit; and its points, or 0 if it is not body armour."""
    text = _searchable(name)
    bare = _STATED.sub("", text).strip(" ()")
    kinds = ((pattern, points) for points, pattern in _ARMOUR_POINTS if re.search(rf"\b(?:{pattern})", bare))
    layer, points = next(kinds, (text, 0))
    if suit := _WHOLE_SUIT.search(text):
        layer, points = "", ARMOURS.index(suit[1])
    if stated := _STATED.search(text):
        points = 0 if is_off_the_body(text) else int(stated[1] or stated[2])
    return layer, points


def armour_of(points: int) -> Armour:
    return ARMOURS[max(0, min(points, len(ARMOURS) - 1))]


@lru_cache(256)
def _searchable(name: str) -> str:
    return _NOT_GEAR.sub("", normalise(name[:200]).replace("-", " ").replace("_", " ").rstrip("."))
