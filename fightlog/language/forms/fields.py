"""A verb's form, from the same annotations as its parser and its help."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from core import critical_tables
from core.basics.skills import ADVANCED_SKILLS, WEAPON_GROUPS
from events.base import Command, Setting
from events.combat.attacks import Attack, Bombard
from events.dice import Roll
from events.references import InjuryOf, fields_marked
from events.setup.equipment import DefineWeapon
from events.syntax import Syntax
from fightlog.language.forms.model import ACTOR, Control, Field, Value
from fightlog.language.grammar import SLOT_PREFIX, Argument, Grammar, Scene, grammar_of
from fightlog.language.guidance.usage import shared_flags
from fightlog.language.naming.abilities import abilities_for
from fightlog.language.naming.skills import known_skills, own_key
from fightlog.language.writer import write_faces

_CONTROLS: dict[str, Control] = {
    "abilities": "several",
    "ability": "one",
    "amount": "text",
    "choice": "one",
    "choices": "several",
    "encounter": "one",
    "entries": "text",
    "entry": "text",
    "faces": "dice",
    "flag": "flag",
    "guards": "amounts",
    "label": "text",
    "mark": "one",
    "name": "one",
    "names": "several",
    "number": "number",
    "numbers": "text",
    "penalty": "number",
    "preset": "suggested",
    "reaction": "reaction",
    "score": "text",
    "skill": "suggested",
    "skills": "amounts",
    "text": "text",
    "weapon": "one",
    "zone": "one",
    "zones": "several",
}
# Fightlog writes these itself, and an emptied field stands for a removal.
_WITHOUT_A_FIELD = ("data", "removals", "settings")
_LABELS = {
    **{key: key.upper() for key in ("ws", "bs", "wp", "ob", "db")},
    "ranged-ob": "Ranged OB",
    "brawl-ob": "Brawling OB",
    "hp": "Hit points",
    "mod": "Modifier",
    "crit": "Critical's roll",
    "vs": "Total needed",
    "count": "How many",
    "new": "New name",
    "as": "New name",
    "names": "Who",
    "cost": "Hasten to",
    "react-cost": "Hasten the reaction to",
    "react-skill": "Reaction's skill",
    "fail": "On a failure",
    "ammo": "Ammunition",
    "up-to": "Stacks up to",
    "on": "Inflicted on",
    "holds": "Room for",
    "for": "Only for",
    "per": "Uses come back each",
}
_MOST_UNFOLDED = 18  # of a verb's arguments, besides those that are for its definitions
_OF_THE_FIELD = ("flank", "cover")
_RARE = ("total", "exempt", "invoke")
_FOR_DEFINITIONS = ("against", "for", "makes", "up-to", "inflicts", "on", "resist")  # and rare on one mark


def fields_of(grammar: Grammar, scene: Scene) -> list[Field]:
    arguments = [each for each in grammar.positionals + grammar.keyed if _has_a_field(each)]
    is_short = sum(each.key not in _FOR_DEFINITIONS for each in arguments) <= _MOST_UNFOLDED
    fields = [_field(grammar, each, scene, is_short=is_short) for each in arguments]
    if grammar.has_actor:
        actors = (*scene.names(), *_groups(scene))
        fields.insert(0, Field(ACTOR, "Who acts", "one", "", is_main=True, choices=actors))
    if grammar.settings:
        fields += [
            Field(
                key,
                label_of(key),
                "one" if one.choices else "text",
                one.help,
                False,
                bool(one.choices),  # the numbers are too many to show unasked
                one.choices,
                one.default,
            )
            for key, one in scene.rulebook.options.items()
        ]
    return fields


def _has_a_field(argument: Argument) -> bool:
    return argument.syntax.kind not in _WITHOUT_A_FIELD


def _field(grammar: Grammar, argument: Argument, scene: Scene, *, is_short: bool) -> Field:
    syntax, key = argument.syntax, argument.key
    choices, control = tuple(_choices(grammar, argument, scene)), _CONTROLS[syntax.kind]
    if (control == "one" and syntax.high) or (control == "text" and choices):
        control = "suggested"
    injury = fields_marked(grammar.command, InjuryOf).get(argument.field)
    is_a_rolls_own = "total" in grammar.arguments and key in ("roll", "mod")
    is_rare = argument in shared_flags(grammar) or key in _RARE or (key == "roll" and not is_a_rolls_own)
    is_rare |= key in _FOR_DEFINITIONS and not issubclass(grammar.command, Setting)
    default = "" if argument.required or argument.is_flag else argument.default
    if key in _OF_THE_FIELD and issubclass(grammar.command, Attack | Bombard) and scene.zones():
        default = "as the field says"
        control, choices = ("one", ("on", "off")) if argument.is_flag else (control, choices)
    is_its_means = grammar.command is Bombard and key in ("with", "ability")
    return Field(
        key,
        _label(grammar, argument),
        control,
        syntax.help,
        argument.required,
        syntax.positional or is_a_rolls_own or is_its_means or (is_short and not is_rare),
        choices,
        "The engine rolls" if control == "dice" else str(default or ""),
        injury.patient if injury else "",
    )


def _label(grammar: Grammar, argument: Argument) -> str:
    if argument.key == "name" and argument.syntax.kind == "name":
        return "Who"
    if argument.key == "next":
        return "Next to"
    is_a_price = argument.key == "cost" and issubclass(grammar.command, Setting)
    return "Activity" if is_a_price else label_of(argument.key)


def label_of(key: str) -> str:
    return _LABELS.get(key) or key.replace("-", " ").capitalize()


def _groups(scene: Scene) -> list[str]:
    return [side for side, members in scene.sides().items() if len(members) > 1 and side not in scene.names()]


def _choices(grammar: Grammar, argument: Argument, scene: Scene) -> Iterable[str]:
    syntax, encounters = argument.syntax, scene.encounters()
    if argument.key == "encounter":
        return encounters
    if syntax.kind in ("zone", "zones"):
        prepared = (zone.name for each in encounters.values() for zone in each.zones)
        return dict.fromkeys((*scene.zones(), *(prepared if "encounter" in grammar.arguments else ())))
    if argument.key == "critical" and grammar.command is DefineWeapon:
        return critical_tables.BUILT_IN
    if argument.key == "side":
        return dict.fromkeys(("heroes", "allies", "foes", *scene.sides()))
    if argument.key == "name" and syntax.kind == "label" and grammar.positionals[0].key == "encounter":
        return dict.fromkeys(member.name for each in encounters.values() for member in each.members)
    return _choices_of_its_kind(grammar, syntax, scene)


def _choices_of_its_kind(grammar: Grammar, syntax: Syntax, scene: Scene) -> Iterable[str]:
    match syntax.kind:
        case "name" if syntax.takes_group:
            return (*scene.names(), *_groups(scene))
        case "name" | "names" | "guards":
            return scene.names()
        case "weapon":
            return dict.fromkeys((*scene.weapons(), *syntax.choices))
        case "mark":
            return scene.marks()
        case "preset":
            borne = scene.marks() if syntax.positional else ()  # elsewhere, only a preset will do
            return dict.fromkeys((*syntax.choices, *borne, *scene.presets()))
        case "ability" | "abilities":
            return abilities_for(grammar, scene)
        case "skill":
            return dict.fromkeys(
                (*syntax.choices, *known_skills(scene.skills()), *(() if syntax.high else ADVANCED_SKILLS))
            )
        case "skills":
            known = (*known_skills(scene.skills()), *WEAPON_GROUPS.values())
            return dict.fromkeys(each for each in known if not own_key(each))
    return syntax.choices


def values_of(command: Command) -> dict[str, Value]:
    """What its form is filled with, so as to stand for this command."""
    grammar = grammar_of(type(command))
    values: dict[str, Value] = {ACTOR: actor} if (actor := grammar.actor_in(command)) else {}
    for argument in filter(_has_a_field, grammar.arguments.values()):
        if (value := argument.value_in(command)) != argument.default:
            values[argument.key] = as_value(argument, value)
    if grammar.settings:
        values |= grammar.settings.value_in(command)
    return values | {SLOT_PREFIX + slot: write_faces(faces) for slot, faces in command.rolls.items()}


def as_value(argument: Argument, value: Any) -> Value:
    kind = argument.syntax.kind
    if value is None or value is False:
        return "off" if value is False and argument.default is None else ""
    if argument.syntax.holds_faces:
        return write_faces(value) or ("on" if kind == "reaction" else "")
    if kind in ("guards", "skills"):
        return {name: str(amount) for name, amount in dict(value).items()}
    if kind == "numbers":
        return ",".join(map(str, value))
    return list(value) if argument.is_plural else "on" if value is True else str(value)


def with_dice(fields: Sequence[Field], dice: Sequence[Roll]) -> Iterator[Field]:
    """The fields for correcting a step: each die that it rolled has one, which shows the engine's faces."""
    rolled = {
        roll.slot: write_faces(roll.faces) + ("" if roll.typed else " (the engine's)")
        for roll in dice
        if roll.faces
    }
    for field in fields:
        yield (
            replace(field, placeholder=rolled.pop(field.key), is_main=True) if field.key in rolled else field
        )
    for roll in dice:
        if shown := rolled.pop(roll.slot, ""):
            die = f"d{roll.sides}"
            label = die if roll.slot == die else f"{die} ({roll.slot.removesuffix(f'.{die}')})"
            yield Field(SLOT_PREFIX + roll.slot, label, "dice", "", False, len(dice) < 5, (), shown)
