"""A command into the line that reads back as the same command."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import msgspec

from events.base import Action, Command
from events.combat.abilities import NOTHING
from events.combat.activity import Move
from events.dice import ENGINE_ROLLS, Faces
from events.history import Fix, Insert
from fightlog.language.grammar import SKILL_PREFIX, SLOT_PREFIX, Argument, Grammar, grammar_of
from fightlog.language.naming.groups import Group
from fightlog.language.naming.selections import Change, Selection
from fightlog.language.tokens import in_quotes, spelling

_PLAIN = re.compile(r"[^\W\d][\w'.-]*")
_PLAIN_GROUP = re.compile(r"(?!\d)[\w*][\w'.,*-]*")
_PLAIN_VALUE = re.compile(r"[\w+-][\w'.,+-]*")
# What a reader would refuse or tidy away, and so has to be escaped inside JSON.
_UNTIDY = re.compile("[\x7f-\xa0\u1680\u2000-\u200b\u2028-\u202f\u205f\u2066-\u2069\u3000\ufeff]")


def write(command: Command) -> str:
    if isinstance(command, Change):
        return command.words
    grammar = grammar_of(type(command))
    words = [grammar.verb, *_positionals(grammar, command)]
    if isinstance(command, Fix | Insert):
        words.append(write(command.command))
    if grammar.settings:
        words += [f"{key}={_value(value)}" for key, value in grammar.settings.value_in(command).items()]
    for argument in grammar.keyed:
        if (value := argument.value_in(command)) != argument.default and argument.key != "interrupt":
            words += _keyed(argument, value)
    words += [f"{SLOT_PREFIX}{_value(slot)}={write_faces(faces)}" for slot, faces in command.rolls.items()]
    if isinstance(command, Action) and command.interrupt:
        words.insert(0, "interrupt")
    if actor := grammar.actor_in(command):
        words.insert(0, f"{quote(actor)}:")
    return " ".join(words)


def write_keys(command: Command, keys: Collection[str]) -> str:
    """Only these of its keys, where they are given."""
    arguments = (each for each in grammar_of(type(command)).keyed if each.key in keys)
    return " ".join(word for each in arguments for word in _keyed(each, each.value_in(command)))


def write_change(former: Command, command: Command) -> str:
    """What follows the number in the `fix` that makes the one into the other."""
    grammar = grammar_of(type(command))
    if type(former) is not type(command) or former.rolls != command.rolls or grammar.settings:
        return write(command)
    actor = grammar.actor_in(command)
    words = [f"{quote(actor)}:"] if actor != grammar.actor_in(former) else []
    for argument in grammar.arguments.values():
        if (value := argument.value_in(command)) != argument.value_in(former):
            is_gone = value in (argument.default, (ENGINE_ROLLS,))
            words += [f"-{argument.key}"] if is_gone else _keyed(argument, value)
    return " ".join(words) or write(command)


def quote(text: str) -> str:
    """The text as one token: in quotes, unless it is a plain word."""
    plain = _PLAIN_GROUP if isinstance(text, Group) else _PLAIN
    return text if plain.fullmatch(text) else in_quotes(text)


def write_faces(faces: Faces) -> str:
    return ",".join("?" if face == ENGINE_ROLLS else str(face) for face in faces)


def _value(text: str) -> str:
    return text if _PLAIN_VALUE.fullmatch(text) else in_quotes(text)


def _positionals(grammar: Grammar, command: Command) -> Iterator[str]:
    skipped = False
    for index, argument in enumerate(grammar.positionals):
        value = argument.value_in(command)
        if skipped:
            yield from _keyed(argument, value)
        elif value == argument.default and isinstance(command, Move) and command.to:
            skipped = True  # the way there sets the pace
        elif value == argument.default and not (value and (index or argument.syntax.kind == "choice")):
            skipped = True  # but `stun Grub stunned 1` is clearer with its defaults
        else:
            for item in value if argument.is_plural else [value]:
                text = _item(argument, item)
                is_flag = spelling(text) in grammar.flags
                yield in_quotes(text) if is_flag else text


def _keyed(argument: Argument, value: Any) -> list[str]:
    key, kind = argument.key, argument.syntax.kind
    if value == argument.default:
        return []
    if argument.is_flag and not (kind == "reaction" and value):
        return [key if value in (True, ()) else f"{key}=off"]
    if kind == "skills":
        return [f"{SKILL_PREFIX}{skill}={score}" for skill, score in value.items()]
    if kind == "removals":
        return [f"-{removed}" for removed in value]
    if kind in ("abilities", "choices", "guards", "names", "numbers", "zones"):
        items = ",".join(_item(argument, item) for item in value)
        return [f"{key}={items or NOTHING if kind == 'abilities' else items}"]
    return [f"{key}={_item(argument, value)}"]


def _item(argument: Argument, value: Any) -> str:
    kind = argument.syntax.kind
    if kind in ("faces", "reaction"):
        return write_faces(value)
    if kind == "guards":
        return f"{quote(value[0])}:{value[1]}"
    if kind == "data":
        data = msgspec.json.encode(value).decode()
        return in_quotes(_UNTIDY.sub(lambda found: f"\\u{ord(found[0]):04x}", data))
    if kind == "text":
        return in_quotes(value)
    if isinstance(value, Selection):
        return value.typed
    if isinstance(value, int):
        return f"{value:+}" if argument.syntax.signed else str(value)
    return _value(value) if kind in ("amount", "choice", "choices", "score", "skill") else quote(value)
