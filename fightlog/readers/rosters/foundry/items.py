"""An actor's skills, weapons, armour, talents and traits, whose names may be translated."""

import re
from collections import Counter
from collections.abc import Collection

from core.basics.skills import AVERAGE, COMBAT_SKILLS
from events.errors import Refusal
from events.text import quote_input, slug
from fightlog.readers.formats.values import keyword, parse_integer, quoted_list
from fightlog.readers.rosters.foundry.node import Node, is_equipped, is_switched_on
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import KNOWN_SKILLS, Skill, unknown_skills
from fightlog.readers.rosters.vocabulary.translations import english, english_gear

_KINDS = (  # noqa: SIM905
    "ammunition armour career cargo container critical disease extendedtest injury money mutation prayer "
    "psychology skill spell talent template trait trapping weapon"
).split()
_AFFLICTIONS = ("critical", "disease", "injury", "mutation", "psychology")
# No other skill of Warhammer's is based on these, so they tell the skill in any language.
_ATTACKS = {"ws": "melee", "bs": "ranged"}


def read_items(actor: Node, profile: Profile, weapons: Collection[str]) -> None:
    items = actor["items"].elements()
    skills = [item for item in items if item.kind == "skill"]
    totals = {keyword(item["name"].text): _read_skill(item, profile) for item in skills}
    profile.notes += unknown_skills({item["name"].text: _skill(item) for item in skills})
    as_figures: set[str] = set()  # traits whose effects are in the figures already
    ranks: Counter[str] = Counter()  # a talent that is taken twice may be there twice
    for item in items:
        match item.kind:
            case "armour" | "trait" | "talent" if not (is_switched_on(item, actor) and is_equipped(item)):
                profile.left_out.append(item["name"].text)
            case "weapon":
                _read_weapon(item, profile, weapons, totals)
            case "armour":
                _read_armour(item, profile)
            case "trait":
                if _read_trait(item, profile, weapons, totals):
                    as_figures.add(item["name"].text)
            case "talent":
                ranks[item["name"].text] += parse_integer(item.system["advances"].unwrapped.text) or 1
    profile.spells += (item["name"].text for item in items if item.kind in ("spell", "prayer"))
    quantities = (item.system["quantity"].unwrapped.text for item in items if item.kind == "ammunition")
    profile.ammunition = sum(max(0, parse_integer(each) or 0) for each in quantities)
    profile.unapplied = [owner for owner in profile.unapplied if owner not in as_figures]
    if idle := [
        item["name"].text for item in items if item.kind in _AFFLICTIONS and not item["effects"].value
    ]:
        profile.notes.append(f"not applied: {quoted_list(idle)}")
    if unknown := [item["name"].text for item in items if item.kind not in _KINDS]:
        profile.notes.append(f"ignored {quoted_list(unknown)}, of an unknown type")
    is_armed = any(english_name(item) == "weapon" for item in items if is_switched_on(item, actor))
    if (
        is_armed
        and profile.carried
        and all(each.stowed and each.total is not None for each in profile.carried)
    ):
        profile.carried.append(gear.CarriedWeapon("Weapon", "sword", "basic"))
    profile.talents += [f"{name} {rank}" if rank > 1 else name for name, rank in ranks.items()]


def english_name(item: Node) -> str:
    """A talent's or a trait's, as a keyword and without its brackets or its rating."""
    return keyword(english(re.split(r"[(+0-9]", item["name"].text[:200])[0], "traits"))


def _skill(item: Node) -> Skill:
    return Skill.of(english(item["name"].text[:200], "skills"))


def _read_skill(item: Node, profile: Profile) -> int | None:
    """Add it to the profile, and return its total."""
    name, skill = item["name"].text, _skill(item)
    base = item.system["characteristic"].unwrapped.text or skill.characteristic
    if skill.name not in KNOWN_SKILLS and base in _ATTACKS:
        skill = Skill.of(f"{_ATTACKS[base]} ({skill.speciality or skill.name})")
        profile.notes.append(
            f"{quote_input(name)} is based on {base.upper()}, so it is {_ATTACKS[base].title()}"
        )
    try:
        learnt = item.system["advances"].unwrapped.number + item.system["modifier"].unwrapped.number
    except Refusal:
        if skill.name in COMBAT_SKILLS:
            raise
        profile.skills.unread.append(name)
        return None
    total = max(0, profile.characteristics.get(base, AVERAGE) + learnt)
    profile.skills.add(skill, total, name)
    return total


def _own_total(item: Node, skill: str, profile: Profile, totals: dict[str, int | None]) -> int | None:
    """The total of the skill that a weapon or a trait says it is used with."""
    total, name = totals.get(keyword(skill)) if skill else None, quote_input(item["name"].text)
    if total is not None:
        profile.notes.append(f"{name} is used with {quote_input(skill)}, {total}")
    elif skill:
        profile.notes.append(f"{name} names the skill {quote_input(skill)}, which the actor lacks")
    return total


def _read_weapon(
    item: Node, profile: Profile, weapons: Collection[str], totals: dict[str, int | None]
) -> None:
    name, equipped = item["name"].text, bool(item.system["equipped"].unwrapped.value)
    qualities = item.system["qualities"].unwrapped.elements()
    shields = [quality["value"].number for quality in qualities if keyword(quality["name"].text) == "shield"]
    names = (item.system["qualities"].unwrapped.text, name)  # the oldest files list the qualities as text
    in_words = (gear.shield_rating(each) or gear.shield_rating(english_gear(each)) for each in names)
    if rating := max(shields, default=0) or next(filter(None, in_words), 0):
        if equipped:
            _read_shield(item, rating, profile)
        else:
            profile.left_out.append(name)
        return
    group = item.system["weaponGroup"].unwrapped.text
    group = gear.group_named(english(group, "skills")) or slug(group)
    by_group = gear.weapon_of_group(group, bool(item.system["twohanded"].unwrapped.value))
    nearest = gear.nearest_weapon(name, weapons) or gear.nearest_weapon(english_gear(name), weapons)
    kind, usual_group = nearest or (by_group, "basic")
    total = _own_total(item, item.system["skill"].unwrapped.text, profile, totals)
    profile.carried.append(gear.CarriedWeapon(name, kind, group or usual_group, not equipped, total))
    if equipped and parse_integer(item.system["damageToItem"]["value"].text):
        profile.notes.append(f"the damage to {quote_input(name)} is not applied")


def _read_shield(item: Node, rating: int, profile: Profile) -> None:
    """Of two shields, the one that is better as it now stands counts."""
    damage = _damage(item, item.system["damageToItem"]["shield"].number, rating, profile)
    left = max(rating - damage, profile.shield_rating - profile.shield_damage)
    profile.shield_rating = max(profile.shield_rating, rating)
    profile.shield_damage = profile.shield_rating - left


def _read_armour(item: Node, profile: Profile) -> None:
    points = (item.system["AP"] if item.system["AP"].value else item.system["maxAP"])["body"].number
    left = item.system["currentAP"]["body"]  # in old files, where -1 is undamaged
    lost = points - left.number if left.text and left.number >= 0 else 0
    profile.armour_points += points
    profile.armour_damage += _damage(item, item.system["APdamage"]["body"].number or lost, points, profile)
    if not points:
        profile.notes.append(f"{quote_input(item['name'].text)} doesn't cover the body, and is left out")


def _damage(item: Node, damage: int, points: int, profile: Profile) -> int:
    """Damage to one piece takes nothing from another."""
    damage = max(0, min(damage, points))
    profile.damaged += [item["name"].text] if damage else []
    return damage


def _read_trait(
    item: Node, profile: Profile, weapons: Collection[str], totals: dict[str, int | None]
) -> bool:
    """True if it only states a figure or names gear."""
    name, trait = item["name"].text, english_name(item)
    stated = item.system["specification"].unwrapped.text
    if trait == "armour":
        in_name = re.findall("[0-9]+", name[:200])[:1]
        points = parse_integer(stated.partition("(")[0] or "".join(in_name))
        if points is None:
            profile.notes.append(
                f"the Armour trait's value {quote_input(stated)} is no number, and is left out"
            )
        profile.armour_points += points or 0
        damage = item["flags"]["wfrp4e"]["APdamage"]["body"].number or item.system["APdamage"]["body"].number
        profile.armour_damage += _damage(item, damage, points or 0, profile)
    elif not _read_attack(item, trait, profile, weapons, totals):
        profile.talents.append(_with_rating(name, stated))
        return False
    return True


def _read_attack(
    item: Node, trait: str, profile: Profile, weapons: Collection[str], totals: dict[str, int | None]
) -> bool:
    """Add the weapon that a trait stands for, if any. True if there is no more to the trait than that."""
    name, roll, before = item["name"].text, item.system["rollable"], len(profile.carried)
    detail = name.partition("(")[2].rstrip(")")
    is_weapon = trait in ("weapon", "ranged")
    is_gear = is_weapon and any(
        profile.add_gear(detail, weapons, each) for each in (detail, english_gear(detail))
    )
    is_attack = is_weapon or roll["damage"].value
    if is_attack and (total := _own_total(item, roll["skill"].text, profile, totals)) is not None:
        skill = Skill.of(english(roll["skill"].text[:200], "skills"))
        group = skill.speciality or {"ranged": "bow", "brawling": "brawling"}.get(skill.name, "basic")
        # A bite or a thrown rock is only what it fights with if it has nothing else.
        unnamed = gear.CarriedWeapon(
            name, gear.weapon_of_group(group, False), group, stowed=trait != "weapon"
        )
        profile.carried[before:] = [
            each._replace(total=total) for each in profile.carried[before:] or [unnamed]
        ]
    return is_gear or trait == "weapon"


def _with_rating(name: str, rating: str) -> str:
    """As the books write it: Fear 2, and Corruption (Minor)."""
    if keyword(rating) in keyword(name):
        return name
    return f"{name} ({rating})" if rating[0].isalpha() else f"{name} {rating}"
