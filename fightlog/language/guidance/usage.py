"""What help, the reference and completion say about a verb and its arguments."""

from typing import Any, get_args

from core.engine.book import Rulebook
from core.engine.options import Number, Option
from core.engine.rule import HelpGroup
from events.base import Action, Command
from events.history import HISTORY_COMMANDS, Fix, Insert
from events.text import number
from fightlog.language.grammar import SKILL_PREFIX, Argument, Grammar, described

_PLACEHOLDERS = {
    "abilities": "ABILITY,…",
    "ability": "ABILITY",
    "amount": "AMOUNT",
    "data": "JSON",
    "encounter": "NAME",
    "faces": "FACES",
    "guards": "NAME:N",
    "label": "WORD",
    "name": "NAME",
    "names": "NAME,…",
    "number": "N",
    "numbers": "N,…",
    "penalty": "N",
    "preset": "MARK",
    "score": "N",
    "skill": "SKILL",
    "text": '"TEXT"',
    "weapon": "WEAPON",
    "zone": "ZONE",
    "zones": "ZONE,…",
}


def groups(rulebook: Rulebook) -> dict[str, list[type[Command]]]:
    """The commands under the headings that help gives them, in the rulebook's order."""
    found: dict[str, list[type[Command]]] = {heading: [] for heading in get_args(HelpGroup)}
    for command, verb in rulebook.verbs.items():
        found.setdefault(verb.help_group or "Other", []).append(command)
    return {heading: members for heading, members in found.items() if members} | {
        "History": [*HISTORY_COMMANDS]
    }


def summary(docstring: str | None) -> str:
    """The first sentence."""
    return described(docstring)[0].split(". ")[0].removesuffix(".")


def usage(grammar: Grammar) -> str:
    own = own_arguments(grammar)
    start = ["[ACTOR:]", grammar.verb] if grammar.has_actor else [grammar.verb]
    positionals = [form(one) if one.required else f"[{form(one)}]" for one in grammar.positionals]
    rest = {
        "CHANGE…": grammar.command is Fix,
        "COMMAND": grammar.command is Insert,
        "KEY=VALUE…": grammar.settings is not None,
        "[FACES]": grammar.takes_bare_dice,
        "[key=value…]": any(not one.is_flag and not one.syntax.positional for one in own),
        "[flag…]": any(one.is_flag for one in own),
    }
    return " ".join([*start, *positionals, *(part for part, applies in rest.items() if applies)])


def own_arguments(grammar: Grammar) -> list[Argument]:
    """Without the flags that every action has."""
    return grammar.positionals + [one for one in grammar.keyed if one not in shared_flags(grammar)]


def shared_flags(grammar: Grammar) -> list[Argument]:
    return [one for one in grammar.keyed if not one.group and one.field in Action.__struct_fields__]


def form(argument: Argument) -> str:
    """As it is typed: `TARGET`, `pool=N`, `shield`."""
    kind = argument.syntax.kind
    if argument.syntax.positional:
        return argument.key.upper() + ("…" if argument.is_plural else "")
    if kind in ("skills", "removals"):
        return f"{SKILL_PREFIX}NAME=N" if kind == "skills" else "-KEY"
    if argument.is_flag:
        return argument.key + ("[=FACES]" if kind == "reaction" else "")
    return f"{argument.key}={_PLACEHOLDERS.get(kind, 'CHOICE')}"


def accepts(argument: Argument) -> str:
    """Its choices or range, and its default where that says something."""
    syntax = argument.syntax
    parts = [", ".join(syntax.choices)] if syntax.choices else []
    if syntax.high and syntax.kind not in ("entry", "entries"):
        parts.append(f"{syntax.low:,} to {syntax.high:,}".replace("-", "−"))
    if syntax.kind == "amount":
        parts.append("dice")
    has_default = not argument.required and argument.default
    return ", or ".join(parts) + (f"; default {argument.default}" if has_default else "")


def option_values(option: Option[Any]) -> str:
    """The default comes first."""
    usual = f"as {option.follows.key}" if option.follows else option.default.replace("-", "−") or "not set"
    if isinstance(option, Number):
        return f"{usual}; {number(option.low)} to {number(option.high)}"
    return ", ".join([option.default or usual, *(each for each in option.choices if each != option.default)])
