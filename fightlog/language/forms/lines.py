"""A filled-in form into the line that it stands for. The line is then read and checked like any other."""

import re
from collections.abc import Iterator, Mapping

from core.engine.book import Rulebook
from events.errors import Refusal
from events.text import quote_input
from fightlog.language.forms.model import ACTOR, Filled, Value
from fightlog.language.grammar import SKILL_PREFIX, SLOT_PREFIX, Argument, Grammar, commands, grammar_of
from fightlog.language.naming.skills import skill_key
from fightlog.language.tokens import in_quotes, spelling
from fightlog.language.values import with_commas
from fightlog.language.writer import quote

_BARE = re.compile(r"(?!-[^\W\d])[\w*?+-][\w'.,*?+-]*")


def grammar_for(rulebook: Rulebook, verb: str) -> Grammar:
    if verb not in commands(rulebook):
        raise Refusal(f"There is no verb {quote_input(verb)}.")
    return grammar_of(commands(rulebook)[verb])


def line_of(rulebook: Rulebook, filled: Filled) -> str:
    grammar = grammar_for(rulebook, filled.verb)
    values, former = _given(filled.values), _given(filled.former or {})
    if filled.fix and filled.former is not None:
        if not (changed := _changed(values, former)):
            raise Refusal("Nothing in the form has been changed.")
        return " ".join(
            ["fix", _word(str(filled.fix)), *_actor(changed), *_pairs(grammar, changed, former, True)]
        )
    placed = dict(_placed(grammar, values))
    rest = {key: value for key, value in _changed(values, former).items() if key not in placed}
    if filled.former is not None and not rest:
        raise Refusal("Nothing in the form has been changed.")
    words = [*_actor(values), grammar.verb, *placed.values(), *_pairs(grammar, rest, former, False)]
    at = filled.fix or filled.insert
    return " ".join(["fix" if filled.fix else "insert", _word(str(at)), *words] if at else words)


def _given(values: Mapping[str, Value]) -> dict[str, Value]:
    def tidied(value: Value) -> Value:
        if isinstance(value, dict):
            return {name.strip(): amount.strip() for name, amount in value.items() if amount.strip()}
        return value.strip() if isinstance(value, str) else value

    return {key: kept for key, value in values.items() if (kept := tidied(value))}


def _changed(values: Mapping[str, Value], former: Mapping[str, Value]) -> dict[str, Value]:
    """One that has been emptied is an empty text."""
    return {key: values.get(key, "") for key in {**values, **former} if values.get(key) != former.get(key)}


def _actor(values: Mapping[str, Value]) -> list[str]:
    return [f"{_word(_joined(values[ACTOR]))}:"] if values.get(ACTOR) else []


def _joined(value: Value) -> str:
    return value if isinstance(value, str) else ",".join(value)


def _word(text: str) -> str:
    return text if _BARE.fullmatch(text) else in_quotes(text)


def _placed(grammar: Grammar, values: Mapping[str, Value]) -> Iterator[tuple[str, str]]:
    """The arguments that go without their keys. After one that is left out, the rest need them."""
    for argument in grammar.positionals:
        if not (value := values.get(argument.key)):
            return
        items = value if argument.is_plural and isinstance(value, list) else [_joined(value)]
        if argument.syntax.kind == "entries":  # such as 55 - 57, 60
            items = [re.sub(r"\s*([,-])\s*", r"\1", each) for each in items]
        is_prose = argument.syntax.kind == "text"
        words = (
            in_quotes(each) if is_prose or spelling(each) in grammar.flags else _word(each) for each in items
        )
        yield argument.key, " ".join(words)


def _pairs(
    grammar: Grammar, changed: Mapping[str, Value], former: Mapping[str, Value], is_fix: bool
) -> list[str]:
    words = []
    if changed.get("roll") or changed.get("total"):  # either takes the other's place by itself
        changed = {key: value for key, value in changed.items() if value or key not in ("roll", "total")}
    for key, value in changed.items():
        if argument := grammar.arguments.get(key):
            words += _keyed(argument, value, former.get(key), is_fix)
        elif key.startswith(SLOT_PREFIX):
            slot = SLOT_PREFIX + _word(key.removeprefix(SLOT_PREFIX))
            words.append(f"{slot}={_word(with_commas(_joined(value)))}" if value else f"-{slot}")
        elif key != ACTOR:  # a table option, or else something that the reader will refuse
            emptied = f"-{_word(key)}" if is_fix else f'{_word(key)}=""'
            words.append(f"{_word(key)}={_word(_joined(value))}" if value else emptied)
    # Before another word, `interrupt` would be taken for the one that goes in front of a verb.
    return sorted(words, key=lambda word: word == "interrupt")


def _keyed(argument: Argument, value: Value, former: Value | None, is_fix: bool) -> list[str]:
    key, kind = argument.key, argument.syntax.kind
    if kind == "skills":
        now, was = (each if isinstance(each, dict) else {} for each in (value, former))
        now, was = ({skill_key(name): score for name, score in each.items()} for each in (now, was))
        return [
            f"{SKILL_PREFIX}{name}={_word(_joined(score))}" if score else f"-{SKILL_PREFIX}{name}"
            for name, score in _changed(now, was).items()
        ]
    if not value:
        return [f"{key}=off" if kind == "flag" and not is_fix else f"-{key}"]
    if isinstance(value, dict):
        return [f"{key}={','.join(f'{quote(name)}:{_word(amount)}' for name, amount in value.items())}"]
    if isinstance(value, list):
        return [f"{key}={','.join(map(_word, value)) if argument.is_plural else _word(_joined(value))}"]
    if argument.is_flag and value == "on":
        return [key]
    if argument.syntax.holds_faces or kind == "numbers":
        value = with_commas(value)
    return [f"{key}={in_quotes(value) if kind == 'text' else _word(value)}"]
