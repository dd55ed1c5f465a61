"""What could be typed next."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from string import digits
from typing import NamedTuple

from core.basics.skills import WEAPON_GROUPS
from events.base import Command, TurnPass
from events.challenges import Challenge
from events.combat.attacks import Attack, Bombard
from events.conditions.stun import Resist
from events.errors import Refusal
from events.history import Fix, HistoryCommand, Insert
from events.setup.field import LayZone
from events.text import slug
from fightlog.language.draft import Draft
from fightlog.language.grammar import (
    QUERIES,
    SKILL_PREFIX,
    WORDS_FOR_A_MARK,
    Argument,
    Grammar,
    Scene,
    commands,
    grammar_of,
    verb_of,
)
from fightlog.language.guidance.usage import summary
from fightlog.language.naming.abilities import abilities_for
from fightlog.language.naming.groups import Group
from fightlog.language.naming.names import matching
from fightlog.language.naming.selections import LAST, Selection
from fightlog.language.naming.skills import known_skills, own_key
from fightlog.language.reader import Clause, clause_of, with_arrivals
from fightlog.language.tokens import Token, spelling, split, tidy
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


def _likeliest(selection: Selection, scene: Scene) -> int:
    """The first of its entries that a change is usually meant for."""
    for number in selection.numbers:
        with suppress(Refusal):
            if not isinstance(scene.command(number), TurnPass | Resist):
                return number
    return selection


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
        if grammar.command is Challenge and clause.arguments and scene.shows_history:
            reason = self._keywords({"reason=": grammar.arguments["reason"].syntax.help})
            return self._in_correction(grammar, clause.arguments, scene) + reason
        return self._arguments(
            Draft(grammar, with_arrivals(grammar, clause.arguments, scene)), clause.arguments
        )

    def _verbs(self, clause: Clause, scene: Scene, inner: bool) -> list[Completion]:
        acting = clause.actor is not None or bool(clause.words)
        hints = {
            verb: summary(command.__doc__)
            for verb, command in scene.verbs().items()
            if (grammar_of(command).has_actor or not acting)
            and not (inner and issubclass(command, HistoryCommand))
        }
        if not inner:
            hints |= {verb: summary(text) for verb, text in QUERIES.items() if verb == "odds" or not acting}
        if acting and not clause.words:
            hints["interrupt"] = "take the readied action"
        meant = verb_of(scene.rulebook, self.typing.word)
        verbs = sorted(self._keywords(hints), key=lambda completion: completion.text != meant)
        if acting or not self.raw:
            return verbs
        is_for_a_mark = len(self.raw) > 2 and any(w.startswith(self.typing.word) for w in WORDS_FOR_A_MARK)
        mark = (
            [Completion("mark", len(self.raw), hints["mark"])] if is_for_a_mark and self.typing.word else []
        )
        return verbs + self._combatants(scene, scene.names(), "acts", suffix=":") + mark

    def _in_query(self, clause: Clause, scene: Scene) -> list[Completion]:
        if clause.verb == "odds":
            return self.in_line(clause_of(scene.rulebook, clause.arguments), scene, inner=True)
        if clause.arguments:
            return []
        if clause.verb == "help":
            return self._keywords(
                dict.fromkeys([*scene.verbs(), *QUERIES, "all", "options", "groups", "presets"], "")
            )
        if clause.verb == "encounters":
            return self._names(scene.encounters(), "encounter")
        return self._names(scene.names(), "combatant") if clause.verb in ("why", "sheet") else []

    def _in_correction(self, grammar: Grammar, tokens: list[Token], scene: Scene) -> list[Completion]:
        entry = read_value(grammar.positionals[0], tokens[0], scene)
        if isinstance(entry, Selection):
            entry = _likeliest(entry, scene)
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
        if draft.grammar.removals and not draft.standing and self.raw.startswith("-"):
            keys = (one for one in draft.grammar.keyed if one.group and one is not draft.grammar.skills)
            return self._keywords({f"-{one.key}": one.syntax.help for one in keys})
        if draft.grammar.skills and spelling(self.raw).startswith(SKILL_PREFIX):
            known = (*known_skills(draft.scene.skills()), *draft.scene.weapons(), *WEAPON_GROUPS.values())
            return self._keywords({f"{SKILL_PREFIX}{slug(each)}=": "" for each in known if not own_key(each)})
        if pair := self.typing.pair():
            argument = draft.grammar.arguments.get(spelling(pair[0]))
            return self._after_key(pair[1])._values(argument, draft) if argument else []
        places = draft.open_positionals()
        found = [completion for argument in places for completion in self._values(argument, draft)]
        if any(map(draft.lacks, places)):
            return found
        unused = [
            one
            for one in draft.grammar.keyed
            if one.key not in draft.values and one.syntax.kind not in ("data", "removals")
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
            if argument.syntax.takes_group:
                return self._combatants(draft.scene, names, hint)
            return self._names(names, hint, suffix=":" if kind == "guards" else "")
        if kind == "weapon":
            weapons = draft.scene.weapons(handless=issubclass(draft.grammar.command, Attack | Bombard))
            return self._names([*weapons, *argument.syntax.choices], hint)
        if kind in ("zone", "zones") or (draft.grammar.command is LayZone and argument.key == "name"):
            return (self._last_of_a_list() or self)._names(draft.scene.zones(), hint)
        if argument.key == "encounter":
            return self._names(draft.scene.encounters(), hint)
        if argument.key == "name" and (
            encounter := draft.scene.encounters().get(draft.values.get("encounter", ""))
        ):
            return self._names((each.name for each in encounter.members), hint)
        if kind == "entries":
            return self._keywords({LAST: "all of the latest line of play"})
        if kind == "mark":
            return self._names(draft.scene.marks(), hint)
        if kind == "preset":
            return self._names(dict.fromkeys((*draft.scene.marks(), *draft.scene.presets())), hint)
        if kind in ("ability", "abilities"):
            return (self._last_of_a_list() or self)._names(abilities_for(draft.grammar, draft.scene), hint)
        if kind == "skill":
            return self._keywords(dict.fromkeys(known_skills(draft.scene.skills()), hint))
        return (self._last_of_a_list() or self)._keywords(
            dict.fromkeys(("on", "off") if kind == "flag" else argument.syntax.choices, hint)
        )

    def _last_of_a_list(self) -> "_Cursor | None":
        if "," not in self.typing.bare or self.typing.quoted:
            return None
        last = self.typing.part(self.typing.bare.rindex(",") + 1)
        return _Cursor(last, last.text)

    def _combatants(
        self, scene: Scene, names: Sequence[str], hint: str, suffix: str = ""
    ) -> list[Completion]:
        """Names, then sides and patterns. In a list, only what follows the last comma is completed."""
        if last := self._last_of_a_list():
            return last._combatants(scene, names, hint, suffix)
        stems = Counter(stem for name in scene.names() if (stem := name.rstrip(digits)) not in ("", name))
        groups = {side: len(members) for side, members in scene.sides().items()}
        groups |= {f"{stem}*": count for stem, count in stems.items() if count > 1}
        return self._names(names, hint, suffix) + [
            Completion(quote(Group(each, ())) + suffix, len(self.raw), f"a group of {groups[each]}")
            for each in matching(self.typing.text, groups)
        ]

    def _names(self, names: Iterable[str], hint: str, suffix: str = "") -> list[Completion]:
        typed = self.typing.text.lstrip("'‘")
        return [Completion(quote(name) + suffix, len(self.raw), hint) for name in matching(typed, names)]

    def _keywords(self, hints: Mapping[str, str]) -> list[Completion]:
        typed = spelling(self.raw)
        return [
            Completion(word, len(self.raw), hint) for word, hint in hints.items() if word.startswith(typed)
        ]
