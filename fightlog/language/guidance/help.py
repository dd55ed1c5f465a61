"""Help on the verbs and options, as plain text."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import fill
from typing import Any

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
    Grammar,
    Scene,
    commands,
    described,
    grammar_of,
    verb_of,
)
from fightlog.language.guidance.search import Found, find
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
from fightlog.language.writer import quote, write

WIDTH = 100
_AN_EVENING = (
    "add Grub hp=40 ob=50",
    "start",
    "attack Grub 82",
    "parry 20",
    "move bridge",
    "use bless heroes",
    "check cool",
    "resist Grub",
    "next",
    "damage Grub 2d6",
    "heal Aldric 10",
    "mark Grub Poisoned",
    "end",
    "rest",
    "why 23",
    "fix 23 shield",
    "undo",
)
_ON_A_VERB = "`help VERB` gives a verb's keys and examples."
_ON_THE_REST = "`help all` lists every verb."
_GROUPS = (
    "A group stands where a name would: a side (goblins), a pattern (Goblin*), a run (Goblin1-4) or a "
    "list (Ada,Bo). The line becomes an entry for each member, and one `undo` takes them all back. "
    "`goblins: attack heroes` plays "
    "the turns of the active member and of those who follow. `attack Rat* area` is one roll against them "
    "all. Typed dice count for every member, and `roll.Goblin3=62` for one."
)


def help_text(scene: Scene, topic: str = "") -> str:
    """The usual verbs or `all` of them; one verb, query or table option; or what any other word finds."""
    rulebook, word = scene.rulebook, spelling(topic.strip())
    verb = verb_of(rulebook, word)
    if word in ("", "all"):
        return _every_verb(scene) if word else _usual_verbs(scene)
    if verb in QUERIES:
        return _explained(verb, QUERIES[verb], [])
    if verb:
        return _verb(grammar_of(commands(rulebook)[verb])) + _if_it_is_off(scene, verb)
    if word == "presets":
        return "\n".join(write(DefinePreset(each.name, each.keys)) for each in built_in().values())
    if word == "options" or word in rulebook.options:
        return _options([each for each in rulebook.options.values() if word in ("options", each.key)])
    if word in ("group", "groups"):
        return fill(_GROUPS, WIDTH)
    if word == "abilities":
        return "\n".join(write(DefineAbility(name, each)) for name, each in abilities().items())
    if found := find(scene, topic):
        rows = _columns((_as_typed(scene, each), each.summary) for each in found)
        return "\n".join([f"For {quote_input(topic.strip())}:", *rows, "", _ON_A_VERB])
    advice = suggestion(word, [*scene.verbs(), *QUERIES, "options", *rulebook.options], _ON_THE_REST)
    raise Refusal(f"There is no help on {quote_input(topic.strip())}. {advice}")


def _if_it_is_off(scene: Scene, verb: str) -> str:
    rulebook = scene.rulebook
    switch = None if verb in scene.verbs() else rulebook.verbs[commands(rulebook)[verb]].switch
    return f"\n\nIts module is off. `option {switch.key}=on` turns it on." if switch else ""


def _as_typed(scene: Scene, found: Found) -> str:
    if not (argument := found.argument):
        return found.verb
    if not argument.syntax.positional:
        return f"{found.verb} {argument.as_key}{quote(found.value)}"
    places = grammar_of(scene.verbs()[found.verb]).positionals
    return " ".join([found.verb, *map(form, places[: places.index(argument)]), quote(found.value)])


def _options(options: list[Option[Any]]) -> str:
    lines = ["Set with `option KEY=VALUE`, and reset with `option KEY=default`. The default comes first."]
    for topic, some in groupby(options, lambda each: each.topic):
        lines += ["", topic, *_columns((each.key, f"{each.help} [{option_values(each)}]") for each in some)]
    return "\n".join(lines)


def _usual_verbs(scene: Scene) -> str:
    docstrings = {verb: command.__doc__ for verb, command in scene.verbs().items()} | QUERIES
    rows = _columns((example, summary(docstrings[example.split()[0]])) for example in _AN_EVENING)
    return _overview(["", *rows], f"{_ON_THE_REST} `help WORD` finds one, as in `help morale`.")


def _every_verb(scene: Scene) -> str:
    in_play, lines = scene.verbs(), []
    sections = {
        heading: {one.verb(): one.__doc__ for one in members if one.verb() in in_play}
        for heading, members in groups(scene.rulebook).items()
    }
    for heading, docstrings in (sections | {"Questions": dict(QUERIES)}).items():
        rows = _columns(((verb, summary(text)) for verb, text in docstrings.items()), 10)
        lines += ["", heading, *rows] if docstrings else []
    return _overview(lines, "Try also `help options`, `help groups`, `help presets` and `help abilities`.")


def _overview(lines: list[str], more: str) -> str:
    shorts = ", ".join(f"{short} {verb}" for short, verb in SHORT_FORMS.items())
    return "\n".join(
        [
            "[ACTOR:] VERB [ARGUMENT…] [key=value…] [flag…]    # a comment",
            *lines,
            "",
            f"Short forms: {shorts}. `a gr 82` is `attack Grub roll=82`.",
            _ON_A_VERB,
            more,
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
