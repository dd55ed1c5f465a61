"""Help on the verbs and options, as plain text."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import fill
from typing import Any

from core.engine.book import Rulebook
from core.engine.options import Option
from core.presets import abilities, built_in
from events.combat.abilities import DefineAbility
from events.conditions.marks import DefinePreset
from events.errors import Refusal
from events.text import quote_input, suggestion
from fightlog.display import columns
from fightlog.language.grammar import (
    QUERIES,
    SHORT_FORMS,
    WORDS_FOR_A_MARK,
    Grammar,
    commands,
    described,
    grammar_of,
    verb_of,
)
from fightlog.language.guidance.usage import (
    accepts,
    form,
    groups,
    option_values,
    own_arguments,
    shared_flags,
    summary,
    usage,
)
from fightlog.language.tokens import spelling
from fightlog.language.writer import write

WIDTH = 100
_GROUPS = (
    "A group stands where a name would: a side (goblins), a pattern (Goblin*), a run (Goblin1-4) or a "
    "list (Ada,Bo). The line becomes an entry for each member, and one `undo` takes them all back. "
    "`goblins: attack heroes` plays "
    "the turns of the active member and of those who follow. `attack Rat* area` is one roll against them "
    "all. Typed dice count for every member, and `roll.Goblin3=62` for one."
)


def help_text(rulebook: Rulebook, topic: str = "") -> str:
    """Every verb; or one verb, query or table option; or all the `options`."""
    word = spelling(topic.strip())
    verb = verb_of(rulebook, word)
    if not word:
        return _overview(rulebook)
    if verb in QUERIES:
        return _explained(verb, QUERIES[verb], [])
    if verb:
        return _verb(grammar_of(commands(rulebook)[verb]))
    if word == "presets":
        return "\n".join(write(DefinePreset(each.name, each.keys)) for each in built_in().values())
    if word == "options" or word in rulebook.options:
        return _options([each for each in rulebook.options.values() if word in ("options", each.key)])
    if word in ("group", "groups"):
        return fill(_GROUPS, WIDTH)
    if word == "abilities":
        return "\n".join(write(DefineAbility(name, each)) for name, each in abilities().items())
    if word in WORDS_FOR_A_MARK or word == "marks":
        return help_text(rulebook, "mark")
    advice = suggestion(
        word, [*commands(rulebook), *QUERIES, "options", *rulebook.options], "`help` lists the verbs."
    )
    raise Refusal(f"There is no help on {quote_input(topic.strip())}. {advice}")


def _options(options: list[Option[Any]]) -> str:
    lines = ["Set with `option KEY=VALUE`, and reset with `option KEY=default`. The default comes first."]
    for topic, some in groupby(options, lambda each: each.topic):
        lines += ["", topic, *_columns((each.key, f"{each.help} [{option_values(each)}]") for each in some)]
    return "\n".join(lines)


def _overview(rulebook: Rulebook) -> str:
    lines = ["[ACTOR:] VERB [ARGUMENT…] [key=value…] [flag…]    # a comment"]
    sections = {
        heading: {one.verb(): one.__doc__ for one in members} for heading, members in groups(rulebook).items()
    }
    for heading, docstrings in (sections | {"Questions": dict(QUERIES)}).items():
        lines += ["", heading, *_columns(((verb, summary(text)) for verb, text in docstrings.items()), 10)]
    shorts = ", ".join(f"{short} {verb}" for short, verb in SHORT_FORMS.items())
    return "\n".join(
        [
            *lines,
            "",
            f"Short forms: {shorts}. `a gr 82` is `attack Grub roll=82`.",
            "`help VERB` gives a verb's keys and examples. Try also `help options`, `groups`, `presets`",
            "and `abilities`.",
        ]
    )


def _verb(grammar: Grammar) -> str:
    rows = _columns(
        (form(one), one.syntax.help + (f" [{accepts(one)}]" if accepts(one) else ""))
        for one in own_arguments(grammar) + shared_flags(grammar)
    )
    if grammar.settings:
        rows = ["`help options` lists the keys."]
    short = "".join(f"    (short: {short})" for short, verb in SHORT_FORMS.items() if verb == grammar.verb)
    return _explained(usage(grammar) + short, grammar.command.__doc__, rows)


def _explained(heading: str, docstring: str | None, rows: list[str]) -> str:
    prose, examples = described(docstring)
    parts = [
        [heading, fill(prose, WIDTH)],
        rows,
        ["For example:", *(f"  {example}" for example in examples)] if examples else [],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _columns(pairs: Iterable[tuple[str, str]], least: int = 0) -> list[str]:
    return columns(pairs, indent=2, first_width=least, wrap_at=WIDTH)
