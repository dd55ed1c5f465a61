"""A command in the making: tokens bound to a verb's arguments, afresh or over a standing command."""

import re
from typing import Any

from msgspec.structs import asdict, replace

from core.basics.skills import BASIC_SKILLS
from events.base import Command
from events.dice import ENGINE_ROLLS, Faces
from events.errors import Refusal
from events.setup.combatants import Score
from events.text import quote_input, suggestion
from fightlog.language.grammar import SKILL_PREFIX, SLOT_PREFIX, Argument, Grammar, Scene
from fightlog.language.naming.names import but_for_accents, exactly, fold
from fightlog.language.naming.skills import own_key, skill_key
from fightlog.language.tokens import DASHES, Token, spelling
from fightlog.language.values import NUMBER, is_dice, read_faces, read_score, read_text, read_value

_BARE_FACES = re.compile(r"[0-9?][0-9?,+]*")
_REMOVAL = re.compile(r"-[A-Za-z]")


class Draft:
    def __init__(self, grammar: Grammar, scene: Scene, standing: Command | None = None) -> None:
        self.grammar = grammar
        self.scene = scene.preparing(name) if (name := getattr(standing, "encounter", "")) else scene
        self.standing = standing
        self.values: dict[str, Any] = {}  # by key: only what this line gives
        self.settings: dict[str, str | None] = {}  # None removes
        self._skills: dict[str, Score | None] = {}  # and here too
        self._rolls: dict[str, Faces] = {}
        self._slots: set[str] = set()  # the same, folded
        self._faces: list[str] = []
        self._prose: Argument | None = None  # text typed without quotes, which further words join
        self._flagged = ""  # a flag that came after that text began

    def take(self, token: Token) -> None:
        is_removal = _REMOVAL.match(token.bare.translate(DASHES))
        if pair := token.pair():
            self._take_pair(*pair)
        elif is_removal and self.standing:
            self._remove(token.text[1:], self.standing)
        elif is_removal and self.values and (removals := self.grammar.removals):
            self.values[removals.key] = (*self.values.get(removals.key, ()), self._sheet_key(token.text[1:]))
        else:
            self._take_word(token)

    def open_positionals(self) -> list[Argument]:
        """Those that the next bare word may fill: none can be passed over that has to be given."""
        found = []
        for argument in self.grammar.positionals:
            if argument.key not in self.values or argument.is_plural:
                found.append(argument)
                if self.lacks(argument):
                    break
        return found

    def finish(self, **more: Any) -> Command:
        if self._faces:
            self.set(self.grammar.arguments["roll"], read_faces(",".join(self._faces)))
        self._merge_dice()
        self._merge_settings()
        self._merge_skills()
        if missing := next(filter(self.lacks, self.grammar.arguments.values()), None):
            raise self._needs(missing)
        fields = asdict(self.standing) if self.standing else {}
        for key, value in self.values.items():
            argument = self.grammar.arguments[key]
            if argument.group:
                group = fields.get(argument.group) or self.grammar.groups[argument.group]()
                fields[argument.group] = replace(group, **{argument.field: value})
            else:
                fields[argument.field] = value
        kept = {
            slot: faces for slot, faces in fields.get("rolls", {}).items() if fold(slot) not in self._slots
        }
        return self.grammar.command(**fields | more | {"rolls": kept | self._rolls})

    def _take_pair(self, typed: str, value: Token) -> None:
        key = spelling(typed)
        is_a_skill = self.grammar.skills and key.startswith(SKILL_PREFIX)
        named = self.grammar.arguments.get(self._sheet_key(typed) if is_a_skill else key)
        takes_no_plus = named and (named.syntax.unsigned or (is_a_skill and named.syntax.kind == "number"))
        if takes_no_plus and value.text.startswith("+"):
            raise Refusal(
                f"{quote_input(typed)} takes the whole figure, and not one to add. Leave out the +."
            )
        if key.startswith(SLOT_PREFIX) and key != SLOT_PREFIX:
            self._set_slot(typed, read_faces(value.text, quote_input(typed)))
        elif self.grammar.settings:
            if key in self.settings:
                raise _twice(key)
            text = read_text(value.text, quote_input(key))
            self.settings[key] = "armour" if text.lower() == "armor" else text
        elif self.grammar.skills and (key := self._sheet_key(typed)).startswith(SKILL_PREFIX):
            self._set_skill(key, read_score(self.grammar.skills, quote_input(typed), value))
        else:
            argument = self._argument(key)
            self.set(argument, read_value(argument, value, self.scene))

    def _take_word(self, token: Token) -> None:
        places = self.open_positionals()
        flag = self.grammar.flags.get(token.word)
        wants_a_mark = any(each.syntax.kind == "preset" and self.lacks(each) for each in places)
        if flag and (wants_a_mark or not any(map(self.lacks, places))):  # `mark Ada secret` lacks a name
            return self._raise_flag(flag)
        refusals = []
        for argument in places:
            if self._suits(argument, token):
                try:
                    value = read_value(argument, token, self.scene)
                except Refusal as refusal:
                    refusals.append(refusal)
                    continue
                if argument.syntax.kind == "text" and not token.quoted:
                    self._prose = argument
                return self.set(argument, value)
        if flag:
            return self._raise_flag(flag)
        if any(map(self.lacks, places)) or not self._take_spare(token):
            raise self._unusable_word(token, refusals)
        return None

    def _suits(self, argument: Argument, token: Token) -> bool:
        """Whether to try a word in a place that it could also pass by."""
        kind = argument.syntax.kind
        if self.lacks(argument):
            return True
        if kind == "names" and "zone" in self.grammar.arguments and "zone" not in self.values:
            return not exactly(token.text, self.scene.zones())  # as in `fix 9 wall`, beside a Wallace
        if kind == "text":
            return not self.standing or token.quoted or argument is self.grammar.positionals[0]
        numeric = NUMBER.match(token.bare.translate(DASHES)) or token.bare == "?"
        if kind == "name" and numeric:
            return exactly(token.text, self.scene.names()) is not None
        if kind in ("number", "penalty", "amount", "entry"):
            return bool(numeric) or (kind == "amount" and is_dice(token.bare))
        if kind in ("mark", "preset") and numeric:
            return False
        return not (kind == "choice" and numeric and not argument.syntax.high)

    def _take_spare(self, token: Token) -> bool:
        """A word past the positionals: more text, dice, or a signed modifier."""
        arguments = self.grammar.arguments
        if self._prose and not token.quoted:
            key = self._prose.key
            self.values[key] = read_text(f"{self.values[key]} {token.text}", key)
            self._check_prose()
        elif self.grammar.takes_bare_dice and _BARE_FACES.fullmatch(token.bare):
            self._faces.append(token.text.rstrip(","))
        elif "mod" in arguments and re.fullmatch("[+-][0-9]+", token.bare.translate(DASHES)):
            self.set(arguments["mod"], read_value(arguments["mod"], token, self.scene))
        else:
            return False
        return True

    def _raise_flag(self, flag: Argument) -> None:
        if flag.syntax.kind == "flag":
            self.set(flag, True)
        else:
            self.set(flag, (self.standing and flag.value_in(self.standing)) or ())
        if self._prose:
            self._flagged = flag.key
            self._check_prose()

    def _check_prose(self) -> None:
        """`note the bribe is public` must not go to the players on a guess."""
        if self._prose and self._flagged and " " in self.values[self._prose.key]:
            raise Refusal(f"Is {self._flagged} a flag, or part of the {self._prose.key}? Put that in quotes.")

    def _remove(self, typed: str, standing: Command) -> None:
        key = spelling(typed)
        if key.startswith(SLOT_PREFIX) and key != SLOT_PREFIX:
            return self._set_slot(typed, (ENGINE_ROLLS,))
        if self.grammar.settings:
            held = self.grammar.settings.value_in(standing)
            if key not in held:
                raise Refusal(f"That entry doesn't set {quote_input(key)}. {suggestion(key, held)}")
            self.settings[key] = None
            return None
        if self.grammar.skills and (key := self._sheet_key(typed)).startswith(SKILL_PREFIX):
            return self._set_skill(key, None)
        argument = self._argument("roll" if key == "total" and "roll" in self.grammar.arguments else key)
        if argument.required:
            raise Refusal(f"{self.grammar.verb} can't do without its {key}. Give another, or drop the entry.")
        return self.set(argument, (ENGINE_ROLLS,) if argument.syntax.kind == "faces" else argument.default)

    def set(self, argument: Argument, value: Any) -> None:
        if argument.key in self.values:
            if not argument.is_plural and argument.syntax.kind != "guards":
                raise _twice(argument.key)
            value = self.values[argument.key] + value
        self.values[argument.key] = value
        if argument.key == "encounter":
            self.scene = self.scene.preparing(value)

    def _sheet_key(self, typed: str) -> str:
        """`skill.dodge` is `dodge`, which has a key of its own."""
        if not typed.lower().startswith(SKILL_PREFIX):
            return self._argument(spelling(typed)).key
        skill = skill_key(typed[len(SKILL_PREFIX) :])
        return own_key(skill) or SKILL_PREFIX + skill

    def _set_skill(self, key: str, score: Score | None) -> None:
        if key.removeprefix(SKILL_PREFIX) in self._skills:
            raise _twice(key)
        self._skills[key.removeprefix(SKILL_PREFIX)] = score

    def _merge_skills(self) -> None:
        if self._skills and (argument := self.grammar.skills):
            merged = ((self.standing and argument.value_in(self.standing)) or {}) | self._skills
            self.values[argument.key] = {key: n for key, n in merged.items() if n is not None} or None

    def _set_slot(self, typed: str, faces: Faces) -> None:
        slot = self._spelt_as_its_owner(typed[len(SLOT_PREFIX) :])
        if fold(slot) in self._slots:
            raise _twice(typed)
        self._slots.add(fold(slot))
        self._rolls[read_text(slot, "The die's name")] = faces

    def _spelt_as_its_owner(self, slot: str) -> str:
        """`roll.jorg=` is Jörg's die. The dice themselves overlook only letter case."""
        names = self.scene.names()
        ends = [place for place, letter in enumerate(slot) if letter == "."][::-1]
        if slot in names or any(slot[:end] in names for end in ends):
            return slot
        for end in (len(slot), *ends) if self.grammar.command.rolls_for_each else ends:
            if (typed := slot[:end]) and (owner := exactly(typed, names) or but_for_accents(typed, names)):
                return slot if owner.casefold() == typed.casefold() else owner + slot[end:]
        return slot

    def _merge_dice(self) -> None:
        """Faces and a total are two ways to give one roll, so either replaces the other."""
        pair = [self.grammar.arguments.get(key) for key in ("roll", "total")]
        missing = [argument for argument in pair if argument and argument.key not in self.values]
        if all(pair) and not missing:
            raise Refusal("Give the roll's faces or its `total=`, not both.")
        if all(pair) and len(missing) == 1:
            self.values[missing[0].key] = missing[0].default

    def _merge_settings(self) -> None:
        if argument := self.grammar.settings:
            merged = (argument.value_in(self.standing) if self.standing else {}) | self.settings
            self.values[argument.key] = {key: value for key, value in merged.items() if value is not None}
            if argument.required and not self.values[argument.key]:
                raise self._needs(argument)

    def lacks(self, argument: Argument) -> bool:
        return argument.required and not self.standing and argument.key not in self.values

    def _argument(self, key: str) -> Argument:
        if argument := self.grammar.arguments.get(key):
            return argument
        verb = self.grammar.verb
        advice = suggestion(key, self.grammar.arguments, f"`help {verb}` lists its keys.")
        if self.grammar.skills and key in BASIC_SKILLS:
            advice = f"Write {SKILL_PREFIX}{key}=…."
        raise Refusal(f"{verb} has no key {quote_input(key)}. {advice}")

    def _needs(self, argument: Argument) -> Refusal:
        example = self.grammar.examples()[:1] or [f"help {self.grammar.verb}"]
        what = argument.syntax.help
        return Refusal(f"{self.grammar.verb} needs its {argument.key} ({what}). For example: {example[0]}")

    def _unusable_word(self, token: Token, refusals: list[Refusal]) -> Refusal:
        verb = self.grammar.verb
        spelt = {one.as_key: one for one in self.grammar.keyed}
        if token.word + "=" in spelt:
            return Refusal(
                f"{token.word} needs a value, as in {token.word}=…: {spelt[token.word + '='].syntax.help}."
            )
        if refusals and (not self.standing or not suggestion(token.text, self.grammar.flags, " ").strip()):
            return refusals[0]
        advice = f"Quote a name or text that has spaces, or see `help {verb}`."
        if self.grammar.settings:
            advice = "Write KEY=VALUE, with no spaces; `help options` lists them."
        return Refusal(f"{verb} can't use {quote_input(token.text)}. {suggestion(token.text, spelt, advice)}")


def _twice(key: str) -> Refusal:
    return Refusal(f"{quote_input(key)} is given twice. Keep one.")
