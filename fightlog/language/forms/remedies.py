"""A refusal's advice as buttons, for someone who has a form in front of them and no line."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from core.engine.book import Rulebook
from core.engine.messages import RuleRefusal
from events.errors import Refusal
from events.history import HistoryCommand
from events.setup.combatants import Edit
from fightlog.language.forms.fields import as_value, label_of
from fightlog.language.forms.model import ACTOR, Advice, Filled, Remedy, Value
from fightlog.language.grammar import Grammar, commands, grammar_of


def advice_on(rulebook: Rulebook, refusal: Refusal, filled: Filled) -> Advice:
    """The advice stays in words where no button takes its place."""
    if not isinstance(refusal, RuleRefusal) or filled.verb not in commands(rulebook):
        return Advice(str(refusal), [])
    grammar = grammar_of(commands(rulebook)[filled.verb])
    remedies = [Remedy(label, _values(grammar, fields)) for label, fields in refusal.offers.items()]
    if lesser := _differing(_values(grammar, refusal.retry_fields), filled):
        remedies.append(Remedy(_lessening(lesser), lesser))
    else:
        remedies += _named_in(rulebook, grammar, str(refusal), filled)
    if refusal.forcible and "force" in grammar.arguments:
        remedies.append(Remedy("Force", {"force": "on"}))
    return Advice(refusal.reason.text if remedies else str(refusal), remedies)


def _values(grammar: Grammar, fields: Mapping[str, Any]) -> dict[str, Value]:
    own = (each for each in grammar.arguments.values() if each.field in fields and not each.group)
    return {
        each.key: "" if fields[each.field] == each.default else as_value(each, fields[each.field])
        for each in own
    }


def _differing(values: Mapping[str, Value], filled: Filled) -> dict[str, Value]:
    return {key: value for key, value in values.items() if value != (filled.values.get(key) or "")}


def _lessening(values: Mapping[str, Value]) -> str:
    key, value = next(iter(values.items()))
    if isinstance(value, str) and value:
        return f"Use {value} {key}"
    return f"Use what is left of the {key}" if value else f"Leave out the {label_of(key).lower()}"


def _named_in(rulebook: Rulebook, grammar: Grammar, advice: str, filled: Filled) -> Iterator[Remedy]:
    """Advice quotes the language: a key to leave out or to add, or a verb to use first."""
    verbs = commands(rulebook)
    quoted = re.findall(r"((?:[Ll]eave out|[Aa]dd|Put) )?`([a-z-]+)[^`]*`", advice)
    subject = filled.values.get(ACTOR) or filled.values.get("name")
    for verb_before, word in dict.fromkeys(quoted):
        argument = grammar.arguments.get(word) if verb_before else None
        if argument and "out" in verb_before and filled.values.get(word):
            yield Remedy(f"Leave out the {label_of(word).lower()}", {word: ""})
        elif argument and argument.is_flag and word != "force":
            yield Remedy(label_of(word), {word: "on"})
        elif word in verbs and word != grammar.verb and not issubclass(verbs[word], HistoryCommand):
            about = subject if verbs[word] is Edit and isinstance(subject, str) else ""
            yield Remedy(f"{label_of(word)}…", verb=word, about=about)
