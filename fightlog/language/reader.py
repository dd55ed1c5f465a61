"""A typed line into a command."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.rules.conditions.injuries import MARK_ADVICE
from events.base import Command
from events.challenges import Challenge
from events.combat.turns import Start
from events.errors import Refusal
from events.history import Drop, Fix, HistoryCommand, Insert
from events.setup.combatants import Add
from events.setup.encounters import Bring, Discard, Premark, Revise
from events.text import quote_input, suggestion
from fightlog.language.draft import Draft
from fightlog.language.grammar import (
    QUERIES,
    SHORT_FORMS,
    WORDS_FOR_A_MARK,
    Grammar,
    Scene,
    commands,
    grammar_of,
    verb_of,
)
from fightlog.language.naming.encounters import arrivals, member_called
from fightlog.language.naming.groups import name_or_group
from fightlog.language.naming.names import exactly, matching
from fightlog.language.naming.newcomers import numbered_on
from fightlog.language.naming.selections import Change, Selection, is_a_selection
from fightlog.language.tokens import Token, split, tidy
from fightlog.language.values import read_value
from fightlog.language.variants import draft_for, key_among
from fightlog.language.vocabulary import verbs_for
from fightlog.language.writer import write

_MOST_NAME_WORDS = 5
_OF_THE_PROGRAM = {"stats": "stats FILE", "recap": "export FILE --format recap"}


class Query(NamedTuple):
    """A line that asks something, and writes nothing."""

    verb: str
    rest: str


class Clause(NamedTuple):
    """Tokens parted into who acts and what follows: `[ACTOR:] [interrupt] WORDS…`."""

    actor: str | None
    interrupt: list[Token]
    words: list[Token]
    verb: str  # what the first word is or stands for, if anything

    @property
    def arguments(self) -> list[Token]:
        return self.words[1:] + self.interrupt


def read(line: str, scene: Scene) -> Command | Query | None:
    """The line's command with its names resolved, or its query; None if it is blank or a comment."""
    line = tidy(line)
    if not (tokens := split(line)):
        return None
    clause = clause_of(scene.rulebook, tokens)
    if clause.verb not in QUERIES:
        return _command(clause, scene)
    if clause.actor is not None and clause.verb != "odds":
        raise _no_actor(clause.verb)
    verb = clause.words[0]
    front = line[: verb.end - len(verb.text)].strip()
    return Query(clause.verb, f"{front} {line[verb.end : tokens[-1].end].strip()}".strip())


def verb_in(rulebook: Rulebook, line: str) -> str:
    """Its verb or query, if it has one."""
    try:
        return clause_of(rulebook, split(tidy(line))).verb
    except Refusal:
        return ""


def clause_of(rulebook: Rulebook, tokens: list[Token]) -> Clause:
    actor, words = _actor_and_rest(rulebook, tokens)
    if len(words) > 1 and words[0].word == "interrupt" and (verb := verb_of(rulebook, words[1].word)):
        return Clause(actor, words[:1], words[1:], verb)
    return Clause(actor, [], words, verb_of(rulebook, words[0].word) if words else "")


def _actor_and_rest(rulebook: Rulebook, tokens: list[Token]) -> tuple[str | None, list[Token]]:
    if not tokens or verb_of(rulebook, tokens[0].word):
        return None, tokens
    for index, token in enumerate(tokens[:_MOST_NAME_WORDS]):
        if token.pair():
            break
        colon = token.bare.rfind(":")
        after = token.part(colon + 1)._replace(quoted=False)
        if colon >= 0 and (not after.text or verb_of(rulebook, after.word) or after.word == "interrupt"):
            name = " ".join([*(word.text for word in tokens[:index]), token.text[:colon]])
            return name.strip(), ([after] if after.text else []) + tokens[index + 1 :]
    return None, tokens


def _command(clause: Clause, scene: Scene) -> Command:
    if not clause.verb:
        raise _no_verb(clause, scene)
    kind = commands(scene.rulebook)[clause.verb]
    if kind is Drop and clause.arguments:
        _require_an_entry(clause.arguments[-1].text, scene)
    scene = with_arrivals(grammar_of(kind), clause.arguments, scene)
    draft, tokens = draft_for(kind, clause.arguments, scene)
    grammar = draft.grammar
    actor = _actor(clause, grammar, scene)
    if grammar.command in (Fix, Insert):
        return _correction(grammar, clause.arguments, scene)
    if grammar.command is Challenge:
        return _challenge(grammar, clause.arguments, scene, actor)
    try:
        command = _filled_in(draft, tokens, actor)
    except Refusal as refusal:
        raise Refusal(f"{refusal}\n{MARK_ADVICE}") if clause.verb in WORDS_FOR_A_MARK else refusal from None
    if isinstance(command, Add) and "first" not in draft.values:
        return numbered_on(command, scene.names())
    if isinstance(command, Bring | Discard) and _is_part_of_its_name(command, scene):
        command = replace(command, name="")
    if isinstance(command, Bring) and command.name:
        return arrivals(command, scene)[0]
    if isinstance(command, Revise | Premark | Discard) and command.name:
        return replace(command, name=member_called(command.name, scene.encounters()[command.encounter]).name)
    return command


def _require_an_entry(word: str, scene: Scene) -> None:
    """`drop` changes the past, so it never guesses that something in the fight was meant."""
    what = "`drop` takes an entry out of the log, by its number."
    if not word or is_a_selection(word):
        return
    if name := exactly(word, scene.names()):
        raise Refusal(
            f"{what} To put {name} down, use `prone`, `damage` or `kill`; to take them out, `leave`."
        )
    if word.lower() == "weapon" or matching(word, scene.weapons()):
        raise Refusal(
            f"{what} `wield unarmed` drops the weapon in hand, and `wield WEAPON` draws another too."
        )
    if word.lower() == "prone":
        raise Refusal(f"{what} To go prone, use `prone`.")


def _is_part_of_its_name(command: Bring | Discard, scene: Scene) -> bool:
    """As Fen is in `bring Black Fen`, typed without quotes."""
    members = (each.name for each in scene.encounters()[command.encounter].members)
    return command.encounter.casefold().endswith(f" {command.name.casefold()}") and not matching(
        command.name, members
    )


def with_arrivals(grammar: Grammar, tokens: list[Token], scene: Scene) -> Scene:
    """The order given to `start` may name those whom its encounter brings on."""
    if grammar.command is not Start or not ((key := key_among(tokens, "encounter")) and (pair := key.pair())):
        return scene
    encounter = read_value(grammar.arguments["encounter"], pair[1], scene)
    return scene.having(arrivals(Bring(encounter), scene))


def _filled_in(draft: Draft, tokens: list[Token], actor: dict[str, Any]) -> Command:
    for token in tokens:
        draft.take(token)
    return draft.finish(**actor)


def _actor(clause: Clause, grammar: Grammar, scene: Scene) -> dict[str, Any]:
    if clause.actor is None:
        return {}
    if not grammar.has_actor:
        raise _no_actor(grammar.verb)
    return {"actor": name_or_group(clause.actor, scene)}


def _correction(grammar: Grammar, tokens: list[Token], scene: Scene) -> Command:
    if len(tokens) < 2:
        what = "what changes" if grammar.command is Fix else "a command"
        raise Refusal(
            f"{grammar.verb} needs an entry's number and {what}. For example: {grammar.examples()[0]}"
        )
    entry = read_value(grammar.positionals[0], tokens[0], scene)
    if isinstance(entry, Selection):
        return Fix(entry, Change(" ".join(token.retyped for token in tokens[1:])))
    clause = clause_of(scene.rulebook, tokens[1:])
    if grammar.command is Insert:
        return Insert(entry, _step(clause, scene.before(entry)))
    standing, before = scene.command(entry), scene.before(entry)
    if not scene.is_dropped(entry):
        return Fix(entry, _fixed(standing, clause, before))
    if not clause.verb:  # an amendment would bring it back, and the reverse amendment would leave it there
        raise Refusal(f"Entry {entry} has been dropped. `fix {entry} {write(standing)}` puts it back.")
    return Fix(entry, _step(clause, before))


def _challenge(grammar: Grammar, tokens: list[Token], scene: Scene, actor: dict[str, Any]) -> Command:
    """The change is kept as text, so that it applies to the entry as that stands when it is upheld."""

    def is_its_own(token: Token) -> bool:
        return bool((pair := token.pair()) and pair[0].lower() in grammar.arguments)

    words = [token for token in tokens[1:] if not is_its_own(token)]
    draft = Draft(grammar, scene)
    if words:
        draft.set(grammar.arguments["change"], " ".join(word.retyped for word in words))
    command = _filled_in(draft, [*tokens[:1], *filter(is_its_own, tokens[1:])], actor)
    assert isinstance(command, Challenge)
    scene.require_step(command.entry)
    if words and scene.shows_history:
        _fixed(scene.command(command.entry), clause_of(scene.rulebook, words), scene.before(command.entry))
    return command


def _step(clause: Clause, scene: Scene) -> Command:
    verb = clause.verb
    if verb in QUERIES or (verb and issubclass(commands(scene.rulebook)[verb], HistoryCommand)):
        raise Refusal(f"{verb} is not a step of the fight, so it can't go in fix or insert. Type it alone.")
    return _command(clause, scene)


def _fixed(standing: Command, clause: Clause, scene: Scene) -> Command:
    grammar = grammar_of(type(standing))
    if not clause.verb or _may_be_argument(clause, grammar, scene):
        draft = Draft(grammar, scene, standing)
        try:
            return _filled_in(draft, clause.words + clause.interrupt, _actor(clause, grammar, scene))
        except Refusal:
            if not clause.verb:
                raise
    return _step(clause, scene)


def _may_be_argument(clause: Clause, grammar: Grammar, scene: Scene) -> bool:
    """Whether a word that is a verb can also be meant for the standing command, as in `fix 9 stun`."""
    word = clause.words[0].word
    if word in grammar.flags:
        return True
    if len(clause.words) > 1:
        return False
    stored = (argument.syntax for argument in grammar.positionals if not argument.syntax.is_line_only)
    if any(each.kind == "name" for each in stored) and (word in SHORT_FORMS or exactly(word, scene.names())):
        return True
    is_complete_command = clause.verb in commands(scene.rulebook) and not any(
        argument.required for argument in grammar_of(commands(scene.rulebook)[clause.verb]).positionals
    )
    return not is_complete_command and any(
        word in argument.syntax.choices for argument in grammar.positionals
    )


def _no_actor(verb: str) -> Refusal:
    return Refusal(f"{verb} is not something that a combatant does, so it takes no NAME: in front.")


def _no_verb(clause: Clause, scene: Scene) -> Refusal:
    if not clause.words:
        return Refusal(f"Say what {quote_input(clause.actor or '')} does, as in `Brynn: attack Grub`.")
    word = clause.words[0].text
    if clause.words[0].word == "interrupt":
        return Refusal("interrupt needs an action after it, as in `Brynn: interrupt attack Grub`.")
    if clause.actor is None and (name := exactly(word, scene.names())):
        return Refusal(f"{name} is a combatant, not a verb. To name who acts, add a colon: `{name}: VERB…`.")
    if clause.actor is None and exactly(word, scene.sides()):
        return Refusal(f"{quote_input(word)} is a side, not a verb. To say what it does, add a colon.")
    if elsewhere := _OF_THE_PROGRAM.get(clause.words[0].word):
        return Refusal(f"There is no verb {quote_input(word)}. In a shell, run `fightlog {elsewhere}`.")
    if clause.words[0].word in WORDS_FOR_A_MARK:
        return Refusal(f"There is no verb {quote_input(word)}. {MARK_ADVICE}")
    known = [*scene.verbs(), *QUERIES]
    meant = [verb for verb in verbs_for(clause.words[0].word) if verb in known]
    advice = f"Did you mean {' or '.join(meant[:3])}?" if meant else ""
    advice = advice or suggestion(word, known, "`help` lists the verbs.")
    return Refusal(f"There is no verb {quote_input(word)}. {advice}")
