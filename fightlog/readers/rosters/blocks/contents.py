"""Put a stat block's skills, traits and trappings on its profile."""

import re
from collections.abc import Collection, Sequence

from core.basics.skills import AVERAGE
from events.errors import Refusal
from events.setup.combatants import ARMOURS
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import is_blank, keyword, list_items, normalise, quoted_list
from fightlog.readers.rosters.blocks.lists import Listed, is_clause
from fightlog.readers.rosters.blocks.scores import SECOND_EDITION, Table
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import unknown_skills
from fightlog.readers.rosters.vocabulary.translations import english, english_gear

# The first number is the armour; a second, in brackets, has the Toughness Bonus added.
_ARMOUR = re.compile(r"armou?r\b\D{0,40}(\d{1,2})\b")
_BODY = re.compile(r"\b(?:body|torso|corps|torse|körper)\b\D{0,3}(\d{1,2})\b")
_WEAPON = re.compile(r"(weapon|ranged)\b[^(]*(?:\(([^\d()][^()]*)\))?", re.IGNORECASE)
_MOST_OF_A_DAGGER = 2  # the damage that it adds to the Strength Bonus


class Contents:
    """Reads the lists of one block, in the language and the edition of its table."""

    def __init__(self, profile: Profile, table: Table, weapons: Collection[str]) -> None:
        self._profile = profile
        self._is_translated = table.language != "en"
        self._has_totals = SECOND_EDITION.isdisjoint(table.names)
        self._weapons = weapons
        self._armour_traits: dict[str, int] = {}
        self._unnamed_weapons: list[str] = []

    def read(self, lists: Sequence[Listed], where: str) -> None:
        if any(len(text) > limits.CELL_CHARACTERS for _, text in lists):
            raise Refusal(f"{where}: a list is longer than the limit of {limits.CELL_CHARACTERS:,} letters.")
        profile, trappings, stated = self._profile, list[str](), list[int]()
        scores = profile.characteristics
        if not self._has_totals:  # the second edition has no Initiative or Dexterity to base skills on
            scores = {"i": scores.get("int", AVERAGE), "dex": scores.get("ag", AVERAGE)} | scores
        for kind, text in lists:
            if kind == "skills":
                if lacking := profile.skills.add_list(text, scores, totals=self._has_totals):
                    raise Refusal(
                        f"{where}: the skill {quote_input(lacking[0])} has no total. Write it as in Dodge 42."
                    )
            elif kind == "traits":
                profile.talents += [item for item in list_items(text) if not self._read_trait(item)]
            elif kind == "armour" and (points := _stated_points(text)) is not None:
                stated.append(points)
                profile.add_gear(text, (), self._english(text))
            elif kind in ("armour", "trappings"):
                trappings += list_items(text)
            else:
                profile.details.append((kind, text))
        profile.notes += unknown_skills(
            {"-".join(filter(None, skill)): skill for skill in profile.skills.totals}
        )
        if traits := self._armour_traits:
            layers = {
                item: points for item, points in traits.items() if not gear.is_off_the_body(item)
            } or traits
            stated.append(sum(layers.values()))
            profile.notes += [f"its armour is from {quoted_list(layers)}"] if len(traits) > 1 else []
        self._read_trappings(trappings, max(stated, default=None))
        self._prefer_the_main_weapon()

    def _english(self, name: str) -> str:
        return english_gear(name) if self._is_translated else name

    def _read_trait(self, item: str) -> bool:
        """True if it only states a figure or names gear."""
        name, bracket, rest = item.partition("(")
        text = english(name, "traits") + bracket + rest
        if armour := _ARMOUR.match(normalise(text)):
            self._armour_traits[item] = int(armour[1])
            self._profile.add_gear(item, (), self._english(item))
            return True
        if not (weapon := _WEAPON.match(text)):
            return False
        if detail := weapon[2]:
            if self._profile.add_gear(detail, self._weapons, self._english(detail)):
                return True
            if group := gear.group_named(english(detail, "skills")):
                self._profile.carried.append(
                    gear.CarriedWeapon(item, gear.weapon_of_group(group, False), group)
                )
                return True
        self._unnamed_weapons += [item] if keyword(weapon[1]) == "weapon" else []
        return keyword(weapon[1]) == "weapon" and not detail

    def _read_trappings(self, items: list[str], stated: int | None) -> None:
        profile = self._profile
        things = {item: self._english(item) for item in items if not is_clause(item)}
        worn = {item: name for item, name in things.items() if gear.armour_points(name)}
        points = gear.armour_points(*worn.values())
        profile.armour_points = points if stated is None else stated
        if worn and stated is None:
            profile.notes.append(f"{quoted_list(worn)} is taken as {gear.armour_of(points)} armour")
        elif worn and gear.armour_of(points) != gear.armour_of(profile.armour_points):
            profile.notes.append(f"its stated armour of {stated} counts, and not {quoted_list(worn)}")
        used = {
            *worn,
            *(item for item, name in things.items() if profile.add_gear(item, self._weapons, name)),
        }
        if unused := [item for item in items if item not in used and not is_blank(item)]:
            profile.notes.append(f"ignored the trappings {quoted_list(unused)}")

    def _prefer_the_main_weapon(self) -> None:
        """A Weapon trait that does more damage than a dagger could is something other than the dagger."""
        carried, bonus = self._profile.carried, self._profile.characteristics.get("s", AVERAGE) // 10
        if not carried or any(weapon.kind not in ("dagger", "unarmed") for weapon in carried):
            return
        for trait in self._unnamed_weapons:
            if (damage := re.search(r"\d{1,3}", trait)) and int(damage[0]) > bonus + _MOST_OF_A_DAGGER:
                carried.append(gear.CarriedWeapon(trait, "sword", "basic"))


def _stated_points(text: str) -> int | None:
    """Of an Armour line. Where it goes by location, as in `Head 0, Arms 1, Body 3`, the body's."""
    text = normalise(text)
    if found := _BODY.search(text):
        return int(found[1])
    if keyword(text) in ARMOURS:
        return ARMOURS.index(keyword(text))
    numbers, items = re.findall(r"\b\d{1,2}\b", text), list_items(text)
    is_layers = len(numbers) > 1 and len(items) > 1 and gear.armour_points(*items)
    return int(numbers[0]) if numbers and not is_layers else None
