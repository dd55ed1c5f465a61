"""What could be typed next."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from events.base import Action, Command
from events.errors import Refusal
from events.history import Fix, HistoryCommand, Insert
from fightlog.language.draft import Draft
from fightlog.language.grammar import QUERIES, Argument, Grammar, Scene, commands, grammar_of, verb_of
from fightlog.language.names import matching
from fightlog.language.reader import Clause, clause_of
from fightlog.language.tokens import Token, spelling, split, tidy
from fightlog.language.usage import summary
from fightlog.language.values import read_value
from fightlog.language.writer import quote


class Completion(NamedTuple):
    text: str
    replaces: int  # how many characters before the cursor
    hint: str


def complete(text_before_cursor: str, scene: Scene) -> list[Completion]:
    """The likeliest first. A line that can't be made sense of has none."""
    try:
        line = tidy(text_before_cursor)
        tokens = _split_unfinished(line)
        end = tokens[-1].end if tokens else 0
        if line[end:].strip():  # a comment
            return []
        typing = tokens.pop() if tokens and end >= len(line) else Token("", "", False, len(line), len(line))
        return _Cursor(typing, line[typing.start :]).in_line(clause_of(scene.rulebook, tokens), scene)
    except Refusal:
        return []


def _split_unfinished(line: str) -> list[Token]:
    try:
        return split(line)
    except Refusal:
        return split(line + '"')


class _Cursor:
    def __init__(self, typing: Token, raw: str) -> None:
        self.typing = typing
        self.raw = raw

    def in_line(self, clause: Clause, scene: Scene, *, inner: bool = False) -> list[Completion]:
        if [word.word for word in clause.words] in ([], ["interrupt"]):
            return self._verbs(clause, scene, inner)
        if not clause.verb:
            return []
        if clause.verb in QUERIES:
            return [] if inner else self._in_query(clause, scene)
        grammar = grammar_of(commands(scene.rulebook)[clause.verb])
        if grammar.command in (Fix, Insert) and clause.arguments:
            return [] if inner else self._in_correction(grammar, clause.arguments, scene)
        return self._arguments(Draft(grammar, scene), clause.arguments)

    def _verbs(self, clause: Clause, scene: Scene, inner: bool) -> list[Completion]:
        acting = clause.actor is not None or bool(clause.words)
        hints = {
            verb: summary(command.__doc__)
            for verb, command in commands(scene.rulebook).items()
            if (issubclass(command, Action) or not acting)
            and not (inner and issubclass(command, HistoryCommand))
        }
        if not inner:
            hints |= {verb: summary(text) for verb, text in QUERIES.items() if verb == "odds" or not acting}
        if acting and not clause.words:
            hints["interrupt"] = "take the readied action"
        meant = verb_of(scene.rulebook, self.typing.word)
        verbs = sorted(self._keywords(hints), key=lambda completion: completion.text != meant)
        return verbs + ([] if acting or not self.raw else self._names(scene.names(), "acts", suffix=":"))

    def _in_query(self, clause: Clause, scene: Scene) -> list[Completion]:
        if clause.verb == "odds":
            return self.in_line(clause_of(scene.rulebook, clause.arguments), scene, inner=True)
        if clause.arguments:
            return []
        if clause.verb == "help":
            return self._keywords(dict.fromkeys([*commands(scene.rulebook), *QUERIES, "options"], ""))
        return self._names(scene.names(), "combatant") if clause.verb == "why" else []

    def _in_correction(self, grammar: Grammar, tokens: list[Token], scene: Scene) -> list[Completion]:
        entry = read_value(grammar.positionals[0], tokens[0], scene)
        clause, before = clause_of(scene.rulebook, tokens[1:]), scene.before(entry)
        if grammar.command is Insert or clause.verb:
            return self.in_line(clause, before, inner=True)
        standing = scene.command(entry)
        if self.raw.startswith("-"):
            return self._removals(standing)
        found = self._arguments(Draft(grammar_of(type(standing)), before, standing), clause.words)
        return found + (self._verbs(clause, before, True) if self.raw and not clause.words else [])

    def _removals(self, standing: Command) -> list[Completion]:
        given = [
            argument
            for argument in grammar_of(type(standing)).arguments.values()
            if not argument.required and argument.value_in(standing) != argument.default
        ]
        return self._keywords({f"-{argument.key}": argument.syntax.help for argument in given})

    def _arguments(self, draft: Draft, tokens: list[Token]) -> list[Completion]:
        for token in tokens:
            with suppress(Refusal):
                draft.take(token)
        if draft.grammar.settings:
            return self._options(draft)
        if pair := self.typing.pair():
            argument = draft.grammar.arguments.get(spelling(pair[0]))
            return self._after_key(pair[1])._values(argument, draft) if argument else []
        places = draft.open_positionals()
        found = [completion for argument in places for completion in self._values(argument, draft)]
        if any(map(draft.lacks, places)):
            return found
        unused = [
            one for one in draft.grammar.keyed if one.key not in draft.values and one.syntax.kind != "data"
        ]
        return found + self._keywords({one.as_key: one.syntax.help for one in unused})

    def _options(self, draft: Draft) -> list[Completion]:
        if (pair := self.typing.pair()) is None:
            return self._keywords(
                {
                    f"{key}=": one.help
                    for key, one in draft.scene.rulebook.options.items()
                    if key not in draft.settings
                }
            )
        if (option := draft.scene.rulebook.options.get(spelling(pair[0]))) is None:
            return []
        hints = {choice: "the default" if choice == option.default else "" for choice in option.choices}
        return self._after_key(pair[1])._keywords(hints)

    def _after_key(self, value: Token) -> "_Cursor":
        return _Cursor(value, self.raw.partition("=")[2])

    def _values(self, argument: Argument, draft: Draft) -> list[Completion]:
        kind, hint = argument.syntax.kind, argument.syntax.help
        if kind in ("name", "names", "guards"):
            taken = draft.values.get(argument.key, ()) if kind == "names" else ()
            names = [name for name in draft.scene.names() if name not in taken]
            return self._names(names, hint, suffix=":" if kind == "guards" else "")
        if kind == "weapon":
            return self._names(draft.scene.weapons(), hint)
        return self._keywords(
            dict.fromkeys(("on", "off") if kind == "flag" else argument.syntax.choices, hint)
        )

    def _names(self, names: Iterable[str], hint: str, suffix: str = "") -> list[Completion]:
        typed = self.typing.text.lstrip("'‘")
        return [Completion(quote(name) + suffix, len(self.raw), hint) for name in matching(typed, names)]

    def _keywords(self, hints: Mapping[str, str]) -> list[Completion]:
        typed = spelling(self.raw)
        return [
            Completion(word, len(self.raw), hint) for word, hint in hints.items() if word.startswith(typed)
        ]
