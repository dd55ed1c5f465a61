"""An actor's skills, weapons, armour, talents and traits, whose names may be translated."""

import re
from collections import Counter

from core.basics.skills import AVERAGE, COMBAT_SKILLS
from events.errors import Refusal
from events.text import quote_input, slug
from fightlog.readers.formats.values import keyword, parse_integer
from fightlog.readers.rosters.foundry.node import Node, is_equipped, is_switched_on
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import KNOWN_SKILLS, Skill
from fightlog.readers.rosters.vocabulary.translations import english, trait_name

_KINDS = (  # noqa: SIM905
    "ammunition armour career cargo container critical disease extendedtest injury money mutation prayer "
    "psychology skill spell talent template trait trapping weapon"
).split()
_AFFLICTIONS = ("critical", "disease", "injury", "mutation", "psychology")
# No other skill of Warhammer's is based on these, so they tell the skill in any language.
_ATTACKS = {"ws": "melee", "bs": "ranged"}
_HEAVY = re.compile(r"(?:\+ ?|^)(?:[4-9]|\d\d)")  # more damage than any shield does, as in SB+4


class Items:
    """Puts them on the actor's profile."""

    def __init__(self, profile: Profile, *, with_damage: bool) -> None:
        self._profile, self._notes, self._with_damage = profile, profile.notes, with_damage
        self.left_out: list[str] = []  # as not equipped, or switched off
        self.damaged: list[str] = []
        self.as_figures: set[str] = set()  # traits whose effects are in the figures already
        self._totals: dict[str, int | None] = {}  # of the skills, by their names as keywords

    def read(self, actor: Node) -> None:
        profile, items = self._profile, actor["items"].elements()
        skills = [item for item in items if item.kind == "skill"]
        self._totals = {keyword(item.name): _read_skill(item, profile) for item in skills}
        profile.skills.note_the_unknown({item.name: _skill(item.name) for item in skills})
        ranks: Counter[str] = Counter()  # a talent that is taken twice may be there twice
        for item in items:
            match item.kind:
                case "armour" | "trait" | "talent" if not (is_switched_on(item, actor) and is_equipped(item)):
                    self.left_out.append(item.name)
                case "weapon":
                    self._read_weapon(item)
                case "armour":
                    self._read_armour(item)
                case "trait":
                    self._read_trait(item)
                case "talent":
                    ranks[item.name] += parse_integer(item.field("advances").text) or 1
                case "spell" | "prayer":
                    profile.spells.append(item.name)
                case "ammunition":
                    profile.ammunition += max(0, parse_integer(item.field("quantity").text) or 0)
        idle = (item.name for item in items if item.kind in _AFFLICTIONS and not item["effects"].value)
        self._notes.about("not applied: {}", idle)
        unknown = (item.name for item in items if item.kind not in _KINDS)
        self._notes.about("ignored {}, of an unknown type", unknown)
        has_only_spares = all(each.stowed and each.total is not None for each in profile.carried)
        if profile.carried and has_only_spares and "weapon" in map(trait_name, self.as_figures):
            profile.carried.append(gear.CarriedWeapon("Weapon", "sword", "basic"))
        profile.talents += [f"{name} {rank}" if rank > 1 else name for name, rank in ranks.items()]

    def _own_total(self, item: Node, skill: str) -> int | None:
        """The total of the skill that a weapon or a trait says it is used with."""
        total, name = self._totals.get(keyword(skill)) if skill else None, quote_input(item.name)
        if total is not None:
            self._notes.append(f"{name} is used with {quote_input(skill)}, {total}")
        elif skill:
            self._notes.append(f"{name} names the skill {quote_input(skill)}, which the actor lacks")
        return total

    def _read_weapon(self, item: Node) -> None:
        """Foundry's shields are weapons with the Shield quality, which a true weapon may have too."""
        profile, name, equipped = self._profile, item.name, bool(item.field("equipped").value)
        written, named = item.field("weaponGroup").text, profile.weapons_in(name)
        group = gear.group_named(english(written, "skills"))
        in_name = 0 if named else gear.shield_rating(gear.in_english(name))
        rating = _quality(item, "shield") or in_name or gear.shield_rating(item.field("qualities").text)
        if rating and equipped:  # of two, the one that is better as it now stands counts
            left = self._after_damage(item, rating, item.system["damageToItem"]["shield"].number)
            profile.shield_rating = max(profile.shield_rating, left)
        is_heavy = group not in ("", "basic", "parry") or _HEAVY.search(item.field("damage").text)
        if in_name or (rating and not (named or is_heavy)):
            self.left_out += [] if equipped else [name]
            return
        kind = named[0].kind if named else gear.weapon_of_group(group, bool(item.field("twohanded").value))
        group = group or slug(written) or (named[0].group if named else "basic")
        total = self._own_total(item, item.field("skill").text)
        profile.carried.append(gear.CarriedWeapon(name, kind, group, not equipped, total))
        self._notes.about("the Shield quality of {} is its shield", [name] if rating and equipped else [])
        if equipped and (parse_integer(item.field("damageToItem").text) or 0) > _quality(item, "durable"):
            self._notes.about("the damage to {} is not applied", [name])

    def _read_armour(self, item: Node) -> None:
        points = (item.system["AP"] if item.system["AP"].value else item.system["maxAP"])["body"].number
        left = item.system["currentAP"]["body"]  # in old files, where -1 is undamaged
        lost = points - left.number + _quality(item, "durable") if left.text and left.number >= 0 else 0
        damage = item.system["APdamage"]["body"].number or lost
        self._profile.armour_points += self._after_damage(item, points, damage)
        self._notes.about("{} doesn't cover the body, and is left out", [] if points else [item.name])

    def _after_damage(self, item: Node, points: int, damage: int) -> int:
        """The Durable quality takes the first of it, and damage to one piece takes nothing from another."""
        damage = max(0, min(damage - _quality(item, "durable"), points)) if self._with_damage else 0
        self.damaged += [item.name] if damage else []
        return points - damage

    def _read_trait(self, item: Node) -> None:
        stated = item.field("specification").text
        if trait_name(item.name) == "armour":
            points = parse_integer(stated.partition("(")[0] or "".join(re.findall("[0-9]+", item.name)[:1]))
            if points is None:
                self._notes.about("the Armour trait's value {} is no number, and is left out", [stated])
            damage = max(each["APdamage"]["body"].number for each in (item["flags"]["wfrp4e"], item.system))
            self._profile.armour_points += self._after_damage(item, points or 0, damage)
        elif not self._read_attack(item):
            self._profile.talents.append(_with_rating(item.name, stated))
            return
        self.as_figures.add(item.name)

    def _read_attack(self, item: Node) -> bool:
        """Add the weapon that a trait stands for, if any. True if there is no more to the trait than that."""
        carried, roll, trait = self._profile.carried, item.system["rollable"], trait_name(item.name)
        is_weapon, before = trait in ("weapon", "ranged"), len(carried)
        is_gear = is_weapon and self._profile.add_gear(item.name.partition("(")[2].rstrip(")"))
        is_attack = is_weapon or roll["damage"].value
        if is_attack and (total := self._own_total(item, roll["skill"].text)) is not None:
            skill = _skill(roll["skill"].text)
            group = skill.speciality or {"ranged": "bow", "brawling": "brawling"}.get(skill.name, "basic")
            # A bite or a thrown rock is only what it fights with if it has nothing else.
            unnamed = gear.CarriedWeapon(item.name, gear.weapon_of_group(group), group, trait != "weapon")
            carried[before:] = [each._replace(total=total) for each in carried[before:] or [unnamed]]
        return is_gear or trait == "weapon"


def _quality(item: Node, name: str) -> int:
    """Its rating, or 0. The oldest files list the qualities as text."""
    qualities = item.field("qualities")
    ratings = [each["value"].number for each in qualities.elements() if keyword(each.name) == name]
    in_text = re.findall(rf"{name} \(?(\d)", qualities.text.lower())
    return max([0, *ratings, *map(int, in_text)])


def _skill(name: str) -> Skill:
    return Skill.of(english(name[:200], "skills"))


def _read_skill(item: Node, profile: Profile) -> int | None:
    """Add it to the profile, and return its total."""
    name, skill = item.name, _skill(item.name)
    base = item.field("characteristic").text or skill.characteristic
    if skill.name not in KNOWN_SKILLS and base in _ATTACKS:
        skill = Skill.of(f"{_ATTACKS[base]} ({skill.speciality or skill.name})")
        profile.notes.about(f"{{}} is based on {base.upper()}, so it is {_ATTACKS[base].title()}", [name])
    try:
        learnt = item.field("advances").number + item.field("modifier").number
    except Refusal:
        if skill.name in COMBAT_SKILLS:
            raise
        profile.skills.unread.append(name)
        return None
    total = max(0, profile.values.get(base, AVERAGE) + learnt)
    profile.skills.add(skill, total, name)
    return total


def _with_rating(name: str, rating: str) -> str:
    """As the books write it: Fear 2, and Corruption (Minor)."""
    if keyword(rating) in keyword(name):
        return name
    return f"{name} ({rating})" if rating[0].isalpha() else f"{name} {rating}"
