"""Warhammer's weapons, shields and armour in our terms."""

import re
from collections.abc import Collection

from events.setup.combatants import ARMOURS, Armour
from fightlog.readers.values import folded, key

# The first that fits a name wins: our nearest weapon, its Warhammer skill group, and the words for it.
_NEAREST = (
    ("heavy-crossbow", "crossbow", r"heavy crossbow|crossbow \(?heavy|arbalest"),
    ("crossbow", "crossbow", r"crossbow"),
    ("crossbow", "blackpowder", r"pistol|handgun|blunderbuss|rifle|musket|arquebus"),
    ("bow", "bow", r"(?:long|short|elf|war)?bow"),
    ("bow", "sling", r"sling(?! bag)"),
    ("javelin", "throwing", r"javelin|dart|throwing \w+|bolas"),
    (
        "maul",
        "twohanded",
        r"maul|war ?hammer|(?:great|(?:two|2) ?handed) ?(?:hammer|club|mace)|military flail",
    ),
    (
        "greatsword",
        "twohanded",
        r"great ?(?:sword|axe|weapon)|zweih[aä]nder|bastard sword|(?:two|2) ?handed \w+",
    ),
    ("greatsword", "polearm", r"halberd|glaive|pole ?axe"),
    ("maul", "polearm", r"(?:quarter ?)?staff"),
    ("spear", "polearm", r"spear|pike|pitchfork|trident"),
    ("spear", "cavalry", r"lance"),
    ("spear", "fencing", r"rapier|foil"),
    ("mace", "flail", r"flail|morning ?star"),
    ("mace", "basic", r"mace|club|cudgel|hammer"),
    ("dagger", "basic", r"dagger|knife|knives|stiletto|dirk|main gauche"),
    (
        "sword",
        "basic",
        r"(?:long|short|broad)?sword|hand weapon|(?:battle)?axe|hatchet|sab(?:re|er)|cutlass|scimitar",
    ),
    ("unarmed", "brawling", r"unarmed|fist|knuckleduster|bare hand"),
)
_BY_GROUP = {group: weapon for weapon, group, _ in reversed(_NEAREST)} | {
    "basic": "sword",
    "crossbow": "crossbow",
    "engineering": "crossbow",
    "entangling": "javelin",
    "explosives": "javelin",
    "polearm": "spear",
    "twohanded": "greatsword",
}
WEAPONS = tuple(dict.fromkeys(weapon for weapon, _, _ in _NEAREST))
RANGED_GROUPS = {
    "blackpowder",
    "bow",
    "crossbow",
    "engineering",
    "entangling",
    "explosives",
    "sling",
    "throwing",
}

_COAT = r"(?:armou?r|jack|jerkin|coat|shirt|cuirass|breastplate|hauberk)"
_ARMOUR_POINTS = (
    (
        1,
        rf"leathers?$|leather {_COAT}|gambeson|padded|light armou?r",
    ),
    (3, rf"^plate$|plate ?mail|(?:full|half) plate|plate {_COAT}|breastplate|heavy armou?r"),
    (
        2,
        rf"(?:chain ?)?mail(?:$| {_COAT})|^chain$|chain {_COAT}|hauberk|brigandine|medium armou?r",
    ),
)
SHIELD_A_POINT = 10


def nearest_weapon(name: str, known: Collection[str]) -> tuple[str, str] | None:
    """The weapon that a name stands for, and its skill group."""
    words = _words(name)
    fits = ((ours, group) for ours, group, pattern in _NEAREST if re.search(rf"\b(?:{pattern})s?\b", words))
    nearest = next(fits, None)
    if exact := next((weapon for weapon in known if key(weapon) == key(name)), None):
        return exact, nearest[1] if nearest else "basic"
    return nearest


def weapon_of_group(group: str, two_handed: bool) -> str:
    weapon = _BY_GROUP.get(group, "sword")
    return "greatsword" if two_handed and weapon == "sword" else weapon


def shield_rating(name: str) -> int:
    """Warhammer's rating of a shield, or 0 if this is none."""
    words = _words(name)
    if rated := re.search(r"\bshield \(?\+?([1-9])\b", words):
        return int(rated[1])
    if re.search(r"\bbuckler\b", words):
        return 1
    if not re.search(r"\bshield\b", words):
        return 0
    return 3 if re.search(r"\b(?:large|tower)\b", words) else 2


def armour_points(name: str) -> int:
    """The points that a piece of body armour is likely to have, or 0 if this is none."""
    words = _words(name)
    if stated := re.search(r"\b([0-9]) ?aps?\b|\bap ?([0-9])\b", words):
        return 0 if re.search(r"head|helm|coif|cap\b|leg|shield", words) else int(stated[1] or stated[2])
    return next((points for points, pattern in _ARMOUR_POINTS if re.search(rf"\b(?:{pattern})", words)), 0)


def armour_of(points: int) -> Armour:
    return ARMOURS[max(0, min(points, len(ARMOURS) - 1))]


def _words(name: str) -> str:
    return folded(name[:200]).replace("-", " ").rstrip(".")
