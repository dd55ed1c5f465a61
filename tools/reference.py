"""The command reference. `python -m tools.reference docs/commands.md` writes it."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from core.rulebook import STANDARD
from events.combat.attacks import Attack
from events.text import listed
from fightlog.language.grammar import QUERIES, SHORT_FORMS, Argument, Grammar, described, grammar_of
from fightlog.language.guidance.usage import (
    accepts,
    form,
    groups,
    own_arguments,
    shared_flags,
    usage,
)
from fightlog.language.tokens import LONGEST_LINE, MOST_OWN_DICE
from fightlog.language.values import LONGEST_LABEL, LONGEST_TEXT

Row = tuple[str, str, str]
_PRINTED_IN_FULL = ("add", "attack", "mark")  # though another that has their keys may come first
_LEAST_SHARED = 4  # fewer are quicker to read than to look up

_INTRODUCTION = f"""\
# Commands

<!-- Generated from the commands' annotations: python -m tools.reference docs/commands.md -->

Scripts, the prompt, `fightlog do`, the browser's command bar and `Fight.do()` all read these commands. One that
is accepted becomes a numbered entry, or several for a group. One that is refused writes nothing. `help VERB` shows any part of this page,
and `help WORD` finds a verb by your own word for it, such as `help morale`.

## Syntax

```text
[ACTOR:] VERB [ARGUMENT…] [key=value…] [flag…]    # a comment
```

| Topic | Rule |
|---|---|
| Actor | An action belongs to whoever is active, unless `NAME:` comes first. |
| Letter case | Verbs, keys, names and choices ignore it. `armor` reads as `armour`. |
| Names | Any unique prefix will do, and an exact match wins. `g2` finds Goblin2. Weapons and choices take prefixes too. |
| Groups | A side (`goblins`), a pattern (`Goblin*`) or a list (`Ada,Bo`) stands for [several combatants](rules.md#groups). |
| Short forms | {", ".join(f"`{short}` is `{verb}`" for short, verb in SHORT_FORMS.items())}. |
| Bare numbers | After the arguments, faces are `roll=` and a signed number is `mod=`: `a gr 82 +10`. |
| Arguments | One in brackets can be left out (`stun Grub 2`), and any can be given as a key (`rounds=2`). |
| Flags | `hidden` or `hidden=on` sets one, and `hidden=off` clears it. |
| Quotes | Straight, curly or single quotes hold spaces together, with `\\"` and `\\\\` as escapes. A quoted word is never a verb, a key or a flag, so a name that begins with a verb needs them: `"Mark Smith": stand`. Text at the end of a command needs no quotes. |
| Comments | `#` at the start of a word begins one. |
| Limits | A name has at most {LONGEST_LABEL} characters, a text {LONGEST_TEXT:,} and a line {LONGEST_LINE:,} (4 MB with a table's JSON), besides {MOST_OWN_DICE:,} `roll.NAME=` keys. Control characters are refused. |

## Dice

The engine rolls any die that the line leaves out.

| Typed | Means |
|---|---|
| `roll=82` | One face, 1 to 100. `00` is 100. |
| `roll=97,41` | An open-ended chain, face by face. It must be complete. |
| `roll=97,?` | The table rolled 97, and the engine rolls the rest. |
| `total=138` | The chain's sum, dice only, in place of `roll=`. |
| `dodge=77`, `crit=67` | The faces for a reaction, and for a critical. |
| `roll.Aldric=5,7`, `roll."Big Orc"=5,7` | A die with no key of its own, such as one combatant's initiative. |
| `damage Ada 2d10+3 roll=3,4` | An amount in dice, with the table's faces. |

## Changing an entry

| Typed | Does |
|---|---|
| `fix 23 roll=28`, `fix 23 shield` | Changes a key, or adds a flag. Sheets and options change key by key. |
| `fix 23 -shield` | Puts a key or flag back to its default. `-roll` hands the roll to the engine. |
| `fix 23 Nob`, `fix 23 40` | Changes the first argument that the word fits, or else the roll. |
| `fix 23 Nob:` | Changes the actor. |
| `fix 23 attack Nob roll=82` | Replaces the whole command. |
"""  # noqa: E501


def reference() -> str:
    """The Markdown of docs/commands.md."""
    parts = [_INTRODUCTION.rstrip(), "## Verbs"]
    sections = groups(STANDARD)
    index = [(heading, _links(one.verb() for one in members)) for heading, members in sections.items()]
    parts.append(table(("Group", "Verbs"), [*index, ("Questions", _links(QUERIES))]))
    keys = _keys_of([grammar_of(command) for members in sections.values() for command in members])
    for heading, members in sections.items():
        parts.append(f"## {heading}")
        if Attack in members:
            parts += [
                "Every action takes these two flags.",
                _arguments(_rows(shared_flags(grammar_of(Attack)))),
            ]
        parts += [_verb(grammar_of(command), keys[command.verb()]) for command in members]
    parts += ["## Questions", "These write nothing."]
    parts += [_section(verb, "", docstring, "") for verb, docstring in QUERIES.items()]
    return "\n\n".join(parts) + "\n"


def _keys_of(grammars: list[Grammar]) -> dict[str, str]:
    """By verb, the table of its arguments. Those that it shares with another verb are left to that one's."""
    printed: dict[str, list[Row]] = {}
    keys = {}
    for grammar in sorted(grammars, key=lambda each: each.verb not in _PRINTED_IN_FULL):
        rows, remarks = _rows(own_arguments(grammar)), []
        for verb, others in printed.items():
            if len(shared := [row for row in rows if row in _keyed(others)]) >= _LEAST_SHARED:
                rows = [row for row in rows if row not in shared]
                remarks.append(_as_for(verb, shared, [row for row in _keyed(others) if row not in shared]))
        printed[grammar.verb] = rows
        keys[grammar.verb] = "\n\n".join(filter(None, (_arguments(rows) if rows else "", *remarks)))
    return keys


def _keyed(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not row[0].isupper()]


def _as_for(verb: str, shared: list[Row], lacking: list[Row]) -> str:
    """Whichever list is the shorter."""
    if len(shared) <= len(lacking):
        return f"It takes {listed(row[0] for row in shared)} as {_links([verb])} does."
    but = f", except {listed(row[0] for row in lacking)}" if lacking else ""
    return f"It takes the keys of {_links([verb])}{but}."


def _verb(grammar: Grammar, keys: str) -> str:
    if grammar.settings:
        keys = "[House rules](house-rules.md) says where each key is listed."
    return _section(grammar.verb, f"`{usage(grammar)}`", grammar.command.__doc__, keys)


def _section(verb: str, heading: str, docstring: str | None, keys: str) -> str:
    prose, examples = described(docstring)
    block = "\n".join(["```text", *examples, "```"]) if examples != [verb] and examples else ""
    return "\n\n".join(part for part in (f"### {verb}", heading, prose, block, keys) if part)


def _rows(arguments: Iterable[Argument]) -> list[Row]:
    return [(f"`{form(one)}`", one.syntax.help, accepts(one)) for one in arguments]


def _arguments(rows: list[Row]) -> str:
    return table(("Argument", "Meaning", "Values"), rows)


def _links(verbs: Iterable[str]) -> str:
    return ", ".join(f"[{verb}](#{verb})" for verb in verbs)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in [heads, *rows]]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
