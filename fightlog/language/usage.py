"""What help, the reference and completion say about a verb and its arguments."""

import sys

from events.base import Action, Command
from events.history import Fix, HistoryCommand, Insert
from fightlog.language.grammar import SHORT_FORMS, Argument, Grammar, commands, described

# By the module that declares the command. Any module not named here belongs to an optional rule.
_SET_UP = ("combatants", "turns", "options", "weapons")
_RULINGS = ("health", "stun", "effects", "recovery")
_ACTIONS = ("attacks", "defence", "activity", "stun", "checks", "criticals", "recovery")

_PLACEHOLDERS = {
    "data": "JSON",
    "faces": "FACES",
    "guards": "NAME:N",
    "label": "WORD",
    "name": "NAME",
    "names": "NAME,…",
    "number": "N",
    "numbers": "N,…",
    "penalty": "N",
    "text": '"TEXT"',
    "weapon": "WEAPON",
}


def groups() -> dict[str, list[type[Command]]]:
    """The commands under the headings that help gives them."""
    found: dict[str, list[type[Command]]] = {
        heading: [] for heading in ("Set-up and turns", "Actions", "The GM's word", "Rule modules", "History")
    }
    for command in sorted(commands().values(), key=_place):
        found[_heading(command)].append(command)
    return {heading: members for heading, members in found.items() if members}


def summary(docstring: str | None) -> str:
    """The first sentence."""
    return described(docstring)[0].split(". ")[0].removesuffix(".")


def short_form(verb: str) -> str:
    return next((short for short, full in SHORT_FORMS.items() if full == verb), "")


def usage(grammar: Grammar) -> str:
    words = ["[ACTOR:]"] * issubclass(grammar.command, Action) + [grammar.verb]
    words += [form(one) if one.required else f"[{form(one)}]" for one in grammar.positionals]
    words += ["CHANGE…"] * (grammar.command is Fix) + ["COMMAND"] * (grammar.command is Insert)
    words += ["KEY=VALUE…"] * bool(grammar.settings) + ["[FACES]"] * grammar.takes_bare_dice
    own = own_arguments(grammar)
    words += ["[key=value…]"] * any(not one.is_flag and not one.syntax.positional for one in own)
    return " ".join(words + ["[flag…]"] * any(one.is_flag for one in own))


def own_arguments(grammar: Grammar) -> list[Argument]:
    """Without the flags that every action has."""
    return grammar.positionals + [one for one in grammar.keyed if one not in shared_flags(grammar)]


def shared_flags(grammar: Grammar) -> list[Argument]:
    return [one for one in grammar.keyed if not one.group and one.field in Action.__struct_fields__]


def form(argument: Argument) -> str:
    """As it is typed: `TARGET`, `pool=N`, `shield`."""
    kind = argument.syntax.kind
    if argument.syntax.positional:
        return argument.key.upper() + "…" * argument.is_plural
    if argument.is_flag:
        return argument.key + "[=FACES]" * (kind == "reaction")
    return f"{argument.key}={_PLACEHOLDERS.get(kind, 'CHOICE')}"


def accepts(argument: Argument) -> str:
    """Its choices or range, and its default where that says something."""
    word = argument.syntax
    parts = [", ".join(word.choices)] * bool(word.choices)
    parts += [f"{word.low:,} to {word.high:,}".replace("-", "−")] * bool(word.high)
    has_default = not argument.required and argument.default
    return ", or ".join(parts) + (f"; default {argument.default}" if has_default else "")


def _place(command: type[Command]) -> tuple[str, int]:
    """By file and then as written there, for the order of registering depends on what was imported first."""
    return command.__module__, list(vars(sys.modules[command.__module__])).index(command.__name__)


def _heading(command: type[Command]) -> str:
    package, _, module = command.__module__.rpartition(".")
    module = module if package.startswith("events") else ""
    if issubclass(command, HistoryCommand):
        return "History"
    if issubclass(command, Action) and module in _ACTIONS:
        return "Actions"
    if module in _SET_UP:
        return "Set-up and turns"
    return "The GM's word" if module in _RULINGS else "Rule modules"
