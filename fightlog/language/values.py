"""One argument's value, read by the kind of its `Syntax`."""

import re
from collections.abc import Callable
from typing import Any

import msgspec

from core.basics.skills import ADVANCED_SKILLS
from events.amounts import MOST_DICE, MOST_SIDES, Amount, Expression
from events.combat.abilities import NOTHING
from events.dice import ENGINE_ROLLS, Faces
from events.errors import Refusal
from events.setup.combatants import Score
from events.text import quote_input, slug
from fightlog.language.grammar import Argument, Scene
from fightlog.language.naming.encounters import encounter_called
from fightlog.language.naming.groups import Group, name_or_group, only_one
from fightlog.language.naming.names import matching, resolve
from fightlog.language.naming.selections import entry_named, selected
from fightlog.language.naming.skills import known_skills, skill_key, skill_to_check
from fightlog.language.tokens import CONTROL, DASHES, Token, spelling

LONGEST_LABEL = 40
LONGEST_TEXT = 2_000
MOST_FACES = 100
MOST_GUARD = 9999

NUMBER = re.compile(r"[+-]?[0-9]+")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_ESCAPED_CONTROL = re.compile(r"(?<!\\)(?:\\\\)*+\\(?:u00|[bf])")


def read_value(argument: Argument, token: Token, scene: Scene) -> Any:
    if not token.text.strip():
        raise Refusal(f"{argument.key} needs a value: {argument.syntax.help}.")
    return _READERS[argument.syntax.kind](argument, token, scene)


def read_faces(text: str, key: str = "roll") -> Faces:
    typed = re.split("[,+]", text, maxsplit=MOST_FACES)
    if len(typed) > MOST_FACES:
        raise Refusal(f"{key} takes at most {MOST_FACES} faces.")
    if "?" in typed[:-1]:
        raise Refusal(f"Nothing can follow ? in {key}: the engine rolls from there on.")
    if "" in typed:
        raise Refusal(f"{key} takes faces with commas and no spaces between them, such as 97,41.")
    return tuple(_face(face.strip(), key) for face in typed)


def with_commas(typed: str) -> str:
    """Faces in a field of their own may be parted by whatever a phone's number pad has."""
    return re.sub(r"[\s,.;+]+", ",", typed.strip()).strip(",")


def read_text(text: str, key: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"{key} is too long: {len(text):,} characters, where {LONGEST_TEXT:,} is the most.")
    return text


def _face(text: str, key: str) -> int:
    if text == "?":
        return ENGINE_ROLLS
    if text == "00":
        return 100
    if re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= 100:
        return int(text)
    advice = " Give an open-ended roll face by face (97,41), or as `total=`." if key == "roll" else ""
    raise Refusal(f"{quote_input(text)} is not a face of a die: {key} takes 1 to 100, and 00 is 100.{advice}")


def _integer(text: str, key: str, low: int, high: int) -> int:
    plain = text.translate(DASHES).removesuffix("%")
    if len(plain) < 20 and NUMBER.fullmatch(plain) and low <= int(plain) <= high:
        return int(plain)
    raise Refusal(f"{key} must be a whole number from {low:,} to {high:,}, not {quote_input(text)}.")


def _number(argument: Argument, token: Token, scene: Scene) -> int:
    return _integer(token.text, argument.key, argument.syntax.low, argument.syntax.high)


def _entry(argument: Argument, token: Token, scene: Scene) -> int:
    if NUMBER.fullmatch(token.text.translate(DASHES)):
        return _number(argument, token, scene)
    return (selected if argument.syntax.kind == "entries" else entry_named)(token.text, scene)


def is_dice(text: str) -> bool:
    return bool(re.match(r"[+-]?[0-9]*d[0-9%]", text.translate(DASHES).lower()))


def _amount(argument: Argument, token: Token, scene: Scene) -> Amount:
    if not is_dice(token.text):
        return _number(argument, token, scene)
    key, (low, high) = argument.key, (argument.syntax.low, argument.syntax.high)
    try:
        dice = Expression.of(token.text.translate(DASHES).lower().replace("d%", "d100").replace(" ", ""))
    except ValueError:
        raise Refusal(
            f"{key} takes up to {MOST_DICE} dice of one kind, from d2 to d{MOST_SIDES}, and a number to add, "
            f"as in 2d10+3. It can't be {quote_input(token.text)}."
        ) from None
    if (dice.negative and low >= 0) or dice.dice * dice.sides + abs(dice.bonus) > high:
        raise Refusal(f"{key} must be from {low:,} to {high:,}, and {dice} could fall outside that.")
    return str(dice)


def _skill(argument: Argument, token: Token, scene: Scene) -> str | int:
    if not argument.syntax.high:
        return _skill_of_a_definition(argument, token, scene)
    if NUMBER.match(token.text.translate(DASHES)):
        return _number(argument, token, scene)
    return skill_to_check(token.text, scene.skills())


def _skill_of_a_definition(argument: Argument, token: Token, scene: Scene) -> str:
    """One that is unknown is kept, since an export may define a preset before any sheet has its skill."""
    known = [*argument.syntax.choices, *scene.skills(), *ADVANCED_SKILLS]
    try:
        return skill_to_check(token.text, known)
    except Refusal:
        if matching(slug(token.text), known_skills(known)):
            raise
        return skill_key(token.text)


def _ability(argument: Argument, token: Token, scene: Scene) -> str:
    """A few letters will do. One that is unknown is kept, for the rules or `require_known` to refuse."""
    typed, known = _label(argument, token, scene), scene.abilities()
    spelt = typed.lower() if typed.lower() in known else slug(typed)
    return resolve(spelt, known, "ability") if spelt and matching(spelt, known) else spelt or typed


def _abilities(argument: Argument, token: Token, scene: Scene) -> tuple[str, ...]:
    return () if token.text.lower() == NOTHING else tuple(_several(_ability)(argument, token, scene))


def read_score(argument: Argument, key: str, token: Token) -> Score:
    """With a sign, it is advances."""
    high = argument.syntax.high
    if token.text.translate(DASHES).startswith(("+", "-")):
        return f"{_integer(token.text, key, -high, high):+}"
    return _integer(token.text, key, 0, high)


def _borne_mark(argument: Argument, token: Token, scene: Scene) -> str:
    """A few letters will do. If they fit no mark, the rules say so of the bearer."""
    typed, marks = _label(argument, token, scene), scene.marks()
    if any(slug(mark) == slug(typed) for mark in marks) or not matching(typed, marks):
        return typed
    return resolve(typed, marks, "mark")


def _zone(argument: Argument, token: Token, scene: Scene) -> str:
    """A few letters will do. One that is unknown is kept, for the rules to refuse."""
    typed, zones = _label(argument, token, scene), scene.zones()
    return resolve(typed, zones, "zone") if matching(typed, zones) else typed


def _weapon(argument: Argument, token: Token, scene: Scene) -> str:
    return resolve(token.text, dict.fromkeys((*scene.weapons(), *argument.syntax.choices)), "weapon")


def _only_by_its_form(argument: Argument, token: Token, scene: Scene) -> None:
    form = "skill.cool=45" if argument.syntax.kind == "skills" else "-db"
    raise Refusal(f"{argument.key}= is not typed that way. Write it as in {form}.")


def _penalty(argument: Argument, token: Token, scene: Scene) -> int:
    return _number(argument, token.part(1) if token.text.translate(DASHES)[0] == "-" else token, scene)


def _choice(argument: Argument, token: Token, scene: Scene) -> str | int:
    syntax = argument.syntax
    if token.text in syntax.choices:
        return token.text
    if syntax.high and NUMBER.match(token.text.translate(DASHES)):
        return _number(argument, token, scene)
    return resolve(spelling(token.text), syntax.choices, "choice" if argument.key == "what" else argument.key)


def _flag(argument: Argument, token: Token, scene: Scene) -> bool:
    if (switch := _SWITCH.get(token.text.lower())) is None:
        key = argument.key
        raise Refusal(
            f"{key} is a flag and can't be {quote_input(token.text)}. Type just {key}, or {key}=off."
        )
    return switch


def _reaction(argument: Argument, token: Token, scene: Scene) -> Faces | None:
    if (switch := _SWITCH.get(token.text.lower())) is None:
        return read_faces(token.text, argument.key)
    return () if switch else None


def _label(argument: Argument, token: Token, scene: Scene) -> str:
    label = token.text.strip()
    if len(label) > LONGEST_LABEL:
        raise Refusal(
            f"The {argument.key} {quote_input(label)} is too long: {LONGEST_LABEL} characters at most."
        )
    if not label.isprintable():
        raise Refusal(
            f"The {argument.key} {quote_input(label)} holds a character that can't be shown. Retype it."
        )
    return label


def _name(argument: Argument, token: Token, scene: Scene) -> str:
    name = name_or_group(token.text, scene)
    if isinstance(name, Group) and not argument.syntax.takes_group:
        raise only_one(name)
    return name


def _guard(argument: Argument, token: Token, scene: Scene) -> tuple[str, int]:
    colon = token.bare.rfind(":") if ":" in token.bare else token.text.rfind(":")
    if colon < 1:
        raise Refusal(f"{argument.key} takes NAME:AMOUNT, such as Brynn:20, not {quote_input(token.text)}.")
    amount = _integer(token.text[colon + 1 :], f"{argument.key}'s amount", 1, MOST_GUARD)
    return _name(argument, token.part(0, colon), scene), amount


def _data(argument: Argument, token: Token, scene: Scene) -> Any:
    try:
        value = msgspec.json.decode(token.text, type=argument.type)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"{argument.key} takes JSON as Fightlog writes it: {quote_input(str(error))}."
        ) from None
    plain = msgspec.json.encode(value).decode()
    if CONTROL.search(plain) or _ESCAPED_CONTROL.search(plain):
        raise Refusal(f"{argument.key} holds a control character. Take it out.")
    return value


_Reader = Callable[[Argument, Token, Scene], Any]


def _several(read_one: _Reader) -> _Reader:
    def read(argument: Argument, token: Token, scene: Scene) -> tuple[Any, ...]:
        parts = [token.part(*found.span()) for found in re.finditer("[^,]+", token.bare)] or [token]
        return tuple(read_one(argument, part, scene) for part in parts)

    return read


_READERS: dict[str, _Reader] = {
    "abilities": _abilities,
    "ability": _ability,
    "amount": _amount,
    "choice": _choice,
    "choices": _several(_choice),
    "data": _data,
    "encounter": lambda argument, token, scene: encounter_called(token.text, scene.encounters()).name,
    "entries": _entry,
    "entry": _entry,
    "faces": lambda argument, token, scene: read_faces(token.text, argument.key),
    "flag": _flag,
    "guards": _several(_guard),
    "label": _label,
    "mark": _borne_mark,
    "name": _name,
    "names": _several(_name),
    "number": _number,
    "numbers": _several(_number),
    "penalty": _penalty,
    "preset": _label,
    "reaction": _reaction,
    "removals": _only_by_its_form,
    "score": lambda argument, token, scene: read_score(argument, argument.key, token),
    "skill": _skill,
    "skills": _only_by_its_form,
    "text": lambda argument, token, scene: read_text(token.text, argument.key),
    "weapon": _weapon,
    "zone": _zone,
    "zones": _several(_zone),
}
