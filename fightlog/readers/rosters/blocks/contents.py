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
from fightlog.readers.rosters.vocabulary.translations import english, english_gear, has_foreign_gear

# The first number is the armour; a second, in brackets, has the Toughness Bonus added.
_ARMOUR = re.compile(r"armou?r\b\D{0,40}(\d{1,2})\b")
_BODY = re.compile(r"\b(?:body|torso|corps|torse|körper)\b\D{0,3}(\d{1,2})\b")
_POINTS = re.compile(r"\b[0-9]{1,2}\b")
_BARE_POINTS = re.compile(r"(?<!AP )\b([0-9])\b(?! ?AP)", re.IGNORECASE)
_WEAPON = re.compile(r"(weapon|ranged)\b[^(]*(?:\(([^\d()][^()]*)\))?", re.IGNORECASE)
_SHOT = r"(?:arrows?|bolts?|quarrels?|bullets?|shots?)"
_SHOTS = re.compile(rf"\b(\d{{1,3}}) ?[x×]? (?:[a-z]+ )?{_SHOT}\b|\b{_SHOT} ?[(x×] ?(\d{{1,3}})\b")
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
        if sum(len(text) for _, text in lists) > limits.CELL_CHARACTERS:
            raise Refusal(
                f"{where}: its lists are longer than the limit of {limits.CELL_CHARACTERS:,} letters."
            )
        self._is_translated = self._is_translated or self._has_foreign_gear(lists)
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
            elif kind == "armour":
                points, pieces = _armour_line(text)
                profile.add_gear(text, (), self._english(text))  # which may have a shield in it
                stated += [] if points is None else [points]
                trappings += pieces
            elif kind == "spells":
                profile.spells += list_items(text)
            elif kind == "trappings":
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
            profile.notes += [f"its armour is from {quoted_list(layers)}"] if _is_unclear(traits) else []
        self._read_trappings(trappings, max(stated, default=None))
        self._prefer_the_main_weapon()

    def _has_foreign_gear(self, lists: Sequence[Listed]) -> bool:
        """Under English headings, one Baton among English gear is no French staff."""
        items = {item for kind, text in lists if kind != "skills" for item in list_items(text)}
        foreign = sum(has_foreign_gear(item) and not self._is_gear(item) for item in items)
        return foreign > 0 and foreign > sum(map(self._is_gear, items))

    def _is_gear(self, name: str) -> bool:
        return bool(
            gear.armour_points(name) or gear.shield_rating(name) or gear.nearest_weapon(name, self._weapons)
        )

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
        shots = {
            item: int(found[1] or found[2]) for item in items if (found := _SHOTS.search(normalise(item)))
        }
        profile.ammunition = sum(shots.values())
        used = {
            *worn,
            *(item for item, name in things.items() if profile.add_gear(item, self._weapons, name)),
        }
        used |= shots.keys() if any(weapon.attack == "ranged" for weapon in profile.carried) else set()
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


def _is_unclear(armour_traits: Collection[str]) -> bool:
    return len(armour_traits) > 1 or any(map(gear.is_off_the_body, armour_traits))


def _armour_line(text: str) -> tuple[int | None, list[str]]:
    """The body's points, if an Armour line states them, and what else it lists."""
    if keyword(text) in ARMOURS:
        return ARMOURS.index(keyword(text)), []
    pieces = [piece for item in list_items(text) for piece in re.split(r" \+ (?![^(]{0,99}\))", item)]
    numbered = [each for each in pieces if _POINTS.search(each)]
    # As in `Head 0, Arms 1, Body 3`, and unlike `Mail Shirt (Body 2), Leather Jack (1)`.
    body = _BODY.findall(normalise(text))
    if len(body) == 1 and (len(pieces) == 1 or not gear.armour_points(*numbered)):
        return int(body[0]), [each for each in pieces if each not in numbered or gear.shield_rating(each)]
    is_the_whole = len(pieces) == 1 or (text[:1].isdigit() and (len(numbered) == 1 or " + " not in text))
    if is_the_whole and (points := _POINTS.search(text)) and not gear.is_off_the_body(pieces[0]):
        return int(points[0]), pieces[1:] + pieces[:1] * bool(gear.armour_points(pieces[0]))
    return None, [_with_its_points(each, is_first=not at) for at, each in enumerate(pieces)]


def _with_its_points(piece: str, *, is_first: bool) -> str:
    """`Mail 2` is two armour points, but `Shield 2` and the `TB 3` that may follow the armour are not."""
    is_armour = (
        is_first or piece[:1].isdigit() or gear.armour_points(_BARE_POINTS.sub("", piece).strip(" ()"))
    )
    return _BARE_POINTS.sub(r"\1 AP", piece, 1) if is_armour and not gear.is_off_the_body(piece) else piece
