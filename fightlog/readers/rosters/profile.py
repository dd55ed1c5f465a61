"""A combatant as any of the formats gives it, and its conversion to a sheet."""

from typing import Any

import msgspec

from core.basics.weapons import BUILT_IN
from events.amounts import Expression
from events.errors import Refusal
from events.setup.combatants import Sheet
from fightlog.readers import limits
from fightlog.readers.formats.values import is_blank, keyword, parse_integer
from fightlog.readers.rosters import model
from fightlog.readers.rosters.model import SHEET_FIELDS, Notes, Reading, RosterCombatant, printable_name
from fightlog.readers.rosters.spells import read_spells
from fightlog.readers.rosters.talents import labels
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.figures import wounds_of
from fightlog.readers.rosters.vocabulary.skills import Skills


class Profile:
    def __init__(self, reading: Reading, where: str, name: str = "") -> None:
        self.reading, self.where, self.name = reading, where, name  # `where` is its place, for messages
        self.values: dict[str, Any] = {}  # what is stated outright, under the sheet's stored names
        self.notes = Notes()
        self.skills = Skills(self.values, self.notes)
        self.carried: list[gear.CarriedWeapon] = []
        self.talents: list[str] = []  # and traits
        self.spells: list[str] = []  # and prayers
        self.shield_rating = self.armour_points = self.ammunition = 0

    def add_detail(self, name: str, text: str) -> None:
        """Add one of `DETAILS`, or else a note of why not."""
        if is_blank(text):
            return
        syntax, value = SHEET_FIELDS[name], printable_name(text) if name == "alias" else parse_integer(text)
        if isinstance(value, str):
            fits, wanted = 0 < len(value) <= limits.NAME_CHARACTERS, f"up to {limits.NAME_CHARACTERS} letters"
        else:
            fits = value is not None and syntax.low <= value <= syntax.high
            wanted = f"a whole number from {syntax.low} to {syntax.high}"
        if not fits:
            self.notes.about(f"ignored {{}} for {name}, which takes {wanted}", [text])
        elif self.values.setdefault(name, value) != value:
            self.notes.about(f"ignored {{}} for {name}, which is given twice", [text])

    def weapons_in(self, name: str, english: str = "") -> list[gear.CarriedWeapon]:
        """`Sword and Dagger` is two. `english` translates the name, where its language is known."""
        is_defined = any(keyword(weapon) == keyword(name) for weapon in self.reading.weapons)
        parts = [name] if is_defined else gear.pieces(english or gear.in_english(name))
        found = [weapon for part in parts if (weapon := gear.weapon_named(part, self.reading.weapons))]
        return found if found[1:] else [weapon._replace(name=name) for weapon in found]

    def add_gear(self, name: str, english: str = "") -> bool:
        """Add the weapons and the shield in a name. False if it has neither."""
        rating, weapons = gear.shield_rating(english or gear.in_english(name)), self.weapons_in(name, english)
        self.shield_rating = max(self.shield_rating, rating)
        self.carried += weapons
        return bool(rating or weapons)

    def weapons(self) -> list[gear.CarriedWeapon]:
        """The one in hand first; equipped before stowed; melee weapons, missile weapons, daggers, fists."""

        def preference(weapon: gear.CarriedWeapon) -> tuple[bool, ...]:
            is_in_hand, is_ranged = weapon.kind == self.values.get("weapon"), weapon.attack == "ranged"
            return not is_in_hand, weapon.stowed, weapon.kind == "unarmed", weapon.kind == "dagger", is_ranged

        return sorted(self.carried, key=preference)

    def fill_in(self) -> None:
        """For a stat block or an actor, which may have a long name, no weapon, and no general Melee."""
        self.name = model.shortened(whole := printable_name(self.name))
        if self.name != whole:
            self.notes.append(f"the name is cut to {limits.NAME_CHARACTERS} letters")
        for attack in ("melee", "ranged"):
            totals = self.skills.groups(attack)
            if totals and totals.keys().isdisjoint(("", "basic")):
                wanted = next((weapon.group for weapon in self.weapons() if weapon.attack == attack), "")
                group = wanted if wanted in totals else max(totals, key=totals.__getitem__)
                self.values[attack] = totals[group]
                if group != wanted and (len(totals) > 1 or wanted):
                    self.notes.about(f"{attack.title()} is the total for {{}}, {totals[group]}", [group])
        if not self.carried:
            self.notes.append("no weapon is named, so it attacks as with a sword")

    def combatant(self, size: str = "") -> RosterCombatant:
        """`size`, or a species, serves for Wounds that have to be worked out."""
        values, notes, name = self.values, self.notes, model.check_label(self.name, f"{self.where}: the name")
        self.where += f" ({name})"
        self._put_on_gear()
        self.skills.put_on(self.weapons())
        missing = [key.upper() for key in ("ws", "s", "t", "ag") if key not in values]
        if missing and not {"ob", "db"} <= values.keys():
            notes.append(f"not given, so 30: {', '.join(missing)}")
        if not values.get("wounds") and "hp" not in values and {"s", "t", "wp"} <= values.keys():
            bonuses = [values[key] // 10 for key in ("s", "t", "wp")]
            values["wounds"], doubt = wounds_of(bonuses, self.talents, size)
            notes.append(f"no Wounds are given, so they are worked out as {values['wounds']}")
            notes += filter(None, [doubt])
        sheet, marks = self._sheet(), labels(self.talents, notes)
        spells, named = read_spells(self.spells, sheet, notes)
        return RosterCombatant(name, sheet, 1, self._lost(), tuple(notes), marks, spells, named_spells=named)

    def _put_on_gear(self) -> None:
        """What is stated outright wins."""
        values, carried = self.values, self.weapons()
        kind = values.setdefault("weapon", carried[0].kind) if carried else ""
        if carried and carried[0].kind == kind and keyword(carried[0].name) != keyword(kind):
            self.notes.about(f"the weapon {{}} is taken as {kind}", [carried[0].name])
        others = [each.name for each in carried if each.kind not in (kind, "unarmed")]
        self.notes.about("also carries {}", others)
        if self.shield_rating > 0:
            values.setdefault("shield", self.shield_rating * gear.SHIELD_BONUS_PER_POINT)
        if values.get("shield") and kind in BUILT_IN and BUILT_IN[kind].hands == 2:
            self.notes.append(f"its shield is not used while it holds the {kind} in both hands")
        if self.armour_points > 0 and "at" not in values:
            values.setdefault("armour", gear.armour_of(self.armour_points))
        if self.ammunition and "ammo" not in values and any(each.attack == "ranged" for each in carried):
            self.add_detail("ammo", str(self.ammunition))

    def _sheet(self) -> Sheet:
        """Within the ranges that `add` allows."""
        values = {name: value for name, value in self.values.items() if name in SHEET_FIELDS}
        if "wounds" not in values and "hp" not in values:
            raise Refusal(f"{self.where}: neither Wounds nor hit points are given. Give one of them.")
        for name, value in values.items():
            syntax, what = SHEET_FIELDS[name], f"{self.where}: {name.replace('_', '-')}"
            if syntax.kind == "amount" and isinstance(value, str):
                dice = Expression.of(value)
                if dice.negative or dice.dice * dice.sides + abs(dice.bonus) > syntax.high:
                    raise Refusal(f"{what} is {dice}, but must be from {syntax.low:,} to {syntax.high:,}.")
            elif syntax.kind in ("number", "amount", "score"):
                model.check_range(value, syntax, what)
        return msgspec.convert(values, Sheet)

    def _lost(self) -> int:
        values, per_wound = self.values, self.reading.wound_hp
        if values.keys().isdisjoint(("hp_left", "wounds_left")):
            return 0
        if isinstance(most := values.get("hp") or values["wounds"], str):
            raise Refusal(f"{self.where}: what is left of {most} can't be known. Give a number for the dice.")
        most *= 1 if "hp" in values else per_wound
        if abs(left := values.get("hp_left", values.get("wounds_left", 0) * per_wound)) > most:
            raise Refusal(f"{self.where}: {left:,} hit points are left of {most:,}, which can't be.")
        return int(most - left)
