"""Advice for someone who has a page in front of them and no line: plain words, and buttons.

Refusals and hints are written once, for the prompt, and quote the language between backticks. `plain` puts
the name of the page's own control in each quotation's place, and leaves out what only a typist can use.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from core.engine.messages import RuleRefusal
from events.base import Command
from events.combat.turns import Join
from events.conditions.stun import Resist
from events.errors import Refusal
from events.history import Drop, HistoryCommand, Insert
from events.setup.combatants import Edit, Reveal
from events.setup.settings import SetOption
from events.text import entries_named, listed
from fightlog.language.forms.fields import as_value, label_of, values_of
from fightlog.language.forms.model import ACTOR, Advice, Filled, Remedy, Value
from fightlog.language.grammar import QUERIES, Grammar, Scene, commands, grammar_of
from fightlog.language.naming.selections import Selection
from fightlog.language.reader import read
from fightlog.language.writer import quote

_QUOTED = re.compile(r"(?<![\w'])`([^`\n]+)`(?!\w)")  # and not an apostrophe, nor in a user's quoted word
_SENTENCE = re.compile(r"(?:`[^`\n]*`|.)+?(?:[.?!](?: +|$)|$)")
_NOT_ON_A_PAGE = rf"(?:`(?:fightlog|{'|'.join(QUERIES)})\b|(?<=[ `])--[a-z])"
_FOR_TYPISTS = re.compile(
    rf"""\ ?For\ example:\ .* | \ ?Add\ `force`\ to\ override\.
    | ,\ (?:as\ in|such\ as)\ `[^`]*`(?:\ or\ `[^`]*`)* | ,\ or\ (?:add\ )?`force`[^.]*
    | ,\ or\ [^.`]*{_NOT_ON_A_PAGE}[^.]*""",
    re.VERBOSE,
)
_ACTOR = re.compile(r'(?:"[^"]*"|[^ ]+): ')
_CONTROLS = {
    "next": "Next turn",
    "fix": "Correct",
    "option": "Settings",
    "aid": "First aid",
    "NAME:": "Who acts",
}


def plain(text: str) -> str:
    """Its first sentence gives the cause, and is always kept."""
    lines = []
    for place, line in enumerate(text.split("\n")):
        sentences = enumerate(_SENTENCE.findall(_FOR_TYPISTS.sub("", line)))
        kept = "".join(
            each for n, each in sentences if not ((place or n) and re.search(_NOT_ON_A_PAGE, each))
        )
        if kept.strip() or not line:
            kept = re.sub(r"\b([Tt])ype(?= `)", lambda found: "Use" if found[1] == "T" else "use", kept)
            lines.append(_QUOTED.sub(lambda found: f"“{_control(found[1])}”", kept).rstrip())
    return "\n".join(lines)


def _control(quoted: str) -> str:
    word = re.split("[ =]", quoted)[0]
    return _CONTROLS.get(word) or label_of(word.partition(".")[0])


def advice_on(scene: Scene, refusal: Refusal, filled: Filled | None = None) -> Advice:
    """`filled` is the form that was refused. A rule's advice stays in words only if it has no button."""
    text, remedies, subject = str(refusal), list[Remedy](), ""
    grammar = grammar_of(kind) if filled and (kind := commands(scene.rulebook).get(filled.verb)) else None
    if isinstance(refusal, RuleRefusal):
        subject = str(refusal.reason.cause.values.get("name", ""))
    if filled and grammar:
        remedies = list(_in_its_form(grammar, refusal, filled))
    if not (isinstance(refusal, RuleRefusal) and refusal.retry_fields and remedies):
        remedies += _elsewhere(scene, text, subject or _subject_of(filled), grammar)
    if grammar and "force" in grammar.arguments and "`force`" in text:
        remedies.append(Remedy("Force", {"force": "on"}))
    return Advice(
        refusal.reason.text if remedies and isinstance(refusal, RuleRefusal) else plain(text), remedies
    )


def hints_in(scene: Scene, text: str, own: str = "") -> Advice:
    """A reply or a question. What it quotes from `own`, the words that a user wrote, is no hint."""
    lines, remedies = [], list[Remedy]()
    for line in text.split("\n"):
        if all(found[0] in own for found in _QUOTED.finditer(line)):
            lines.append(line)
        else:
            remedies += _elsewhere(scene, line)
            lines += plain(f"\n{line}").split("\n")[1:]
    return Advice("\n".join(lines), remedies)


def _subject_of(filled: Filled | None) -> str:
    subject = filled and (filled.values.get(ACTOR) or filled.values.get("name"))
    return subject if isinstance(subject, str) else ""


def _in_its_form(grammar: Grammar, refusal: Refusal, filled: Filled) -> Iterator[Remedy]:
    """Other values, which the rule offers, or which its advice says to leave out or to add."""
    if isinstance(refusal, RuleRefusal):
        yield from (Remedy(label, _values(grammar, fields)) for label, fields in refusal.offers.items())
        lesser = _values(grammar, refusal.retry_fields)
        if lesser := {key: value for key, value in lesser.items() if value != (filled.values.get(key) or "")}:
            yield Remedy(_lessening(lesser), lesser)
            return
    for verb, key in dict.fromkeys(re.findall(r"([Ll]eave out|[Aa]dd|Put) `([a-z-]+)[^`]*`", str(refusal))):
        if "out" in verb and filled.values.get(key):
            yield Remedy(f"Leave out the {label_of(key).lower()}", {key: ""})
        elif "out" not in verb and key in grammar.flags and key != "force":
            yield Remedy(label_of(key), {key: "on"})


def _values(grammar: Grammar, fields: Mapping[str, Any]) -> dict[str, Value]:
    own = (each for each in grammar.arguments.values() if each.field in fields and not each.group)
    return {
        each.key: "" if fields[each.field] == each.default else as_value(each, fields[each.field])
        for each in own
    }


def _lessening(values: Mapping[str, Value]) -> str:
    key, value = next(iter(values.items()))
    if isinstance(value, str) and value:
        return f"Use {value} {key}"
    return f"Use what is left of the {key}" if value else f"Leave out the {label_of(key).lower()}"


def _elsewhere(
    scene: Scene, advice: str, subject: str = "", refused: Grammar | None = None
) -> Iterator[Remedy]:
    """A button for each other verb that the advice quotes."""
    verbs, offered = commands(scene.rulebook), set()
    subject = subject if subject in scene.names() else ""
    for quoted in _QUOTED.findall(advice):
        verb = _ACTOR.sub("", quoted, 1).split(" ")[0]
        is_its_own = refused and (verb == refused.verb or verb in refused.flags)
        if verb not in verbs or is_its_own or verb in offered:
            continue
        offered.add(verb)
        line = quoted.replace("NAME", quote(subject)) if subject else quoted
        command = None
        with suppress(Refusal):  # it is only the verb, or has blanks to fill in
            command = found if isinstance(found := read(line, scene), Command) and " " in line else None
        if command and (label := _at_once(command)):
            yield Remedy(label, line=line)
        elif not issubclass(verbs[verb], HistoryCommand):
            values = values_of(command) if command else _about(grammar_of(verbs[verb]), subject)
            about = str(values.get("name", "")) if verbs[verb] is Edit else ""
            yield Remedy(f"{_control(verb)}…", values, verb, about)


def _about(grammar: Grammar, subject: str) -> dict[str, Value]:
    named = (each for each in grammar.positionals if each.key == each.syntax.kind and subject)
    return {
        each.key: [subject] if each.is_plural else subject for each in named if each.key.startswith("name")
    }


def _at_once(command: Command) -> str:
    """The label of one that leaves nothing to fill in."""
    match command:
        case Reveal(names=names) if names:
            return f"Reveal {listed(names)}"
        case Join(name=name):
            return f"Bring {name} back"
        case Insert(command=Resist(name=name)):
            return f"Let {name} resist"
        case Drop(entry=entry):
            return f"Drop {entries_named(entry.numbers if isinstance(entry, Selection) else [entry])}"
        case SetOption(settings=settings) if set(settings.values()) == {"on"}:
            return f"Turn {listed(settings)} on"
    return ""
