"""Whatever a rule leaves out is named here."""

import ast
import importlib
import pkgutil

import core
import events
from core.engine.rule import Rule
from core.rulebook import STANDARD
from events.base import Action, Command, Event
from events.history import HistoryCommand
from projections.narration.sentences import CONTEXT_SENTENCES, RULEBOOK_SENTENCES, SENTENCES
from projections.players.visibility import VISIBILITY
from tests.rulebook import poison
from tests.support import ROOT

MODULES = [
    importlib.import_module(found.name)
    for package in (core, events)
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    if found.name != "events.history"  # `replay` decides those
]


def declared(modules, kind):
    """The classes that can be stored: only those give themselves a tag."""
    values = {value for module in modules for value in vars(module).values() if isinstance(value, type)}
    tagged = [each for each in values if issubclass(each, kind) and each.__struct_config__.tag.islower()]
    return [each for each in tagged if not issubclass(each, HistoryCommand)]


def gaps(rulebook, modules):
    rules = {value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
    found = [f"The rule {rule.name} is not in the rulebook." for rule in rules - set(rulebook.rules)]
    for command in declared(modules, Command):
        verb = rulebook.verbs.get(command)
        lacks = {
            "decider": not verb,
            "help group": verb and not verb.help_group,
            "list of possible actions": verb and issubclass(command, Action) and not verb.enumerator,
        }
        found += [f"The verb {command.verb()} has no {part}." for part, lacking in lacks.items() if lacking]
    for event in declared(modules, Event):
        lacks = {
            "fold": event not in rulebook.folds,
            "sentence": event not in SENTENCES | RULEBOOK_SENTENCES | CONTEXT_SENTENCES
            and event.tell is Event.tell,
            "decision on what the players see": not (event in VISIBILITY or event.visibility),
        }
        found += [f"The event {event.tag()} has no {part}." for part, lacking in lacks.items() if lacking]
    return sorted(found)


def test_nothing_is_left_out_of_the_rulebook():
    assert set(declared(MODULES, Event)) >= set(STANDARD.folds)
    assert gaps(STANDARD, MODULES) == []
    assert gaps(poison.PoisonFight.rulebook, [poison]) == []


def test_what_is_left_out_is_named():
    class Careless:
        class Shout(Action, tag="shout", frozen=True): ...

        class Wave(Command, tag="wave", frozen=True): ...

        class Shouted(Event, tag="shouted", frozen=True): ...

        LISTED, FORGOTTEN = Rule("shouting"), Rule("waving")
        LISTED.decides(Shout)(print)

    assert gaps(STANDARD.with_rules(Careless.LISTED), [Careless]) == [
        "The event shouted has no decision on what the players see.",
        "The event shouted has no fold.",
        "The event shouted has no sentence.",
        "The rule waving is not in the rulebook.",
        "The verb shout has no help group.",
        "The verb shout has no list of possible actions.",
        "The verb wave has no decider.",
    ]


def nodes(folder, kind):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, kind):
                yield path.relative_to(ROOT).as_posix(), node


def calls(folder, name):
    return [(path, call) for path, call in nodes(folder, ast.Call) if getattr(call.func, "id", "") == name]


def test_every_term_has_a_name_and_a_rule():
    keys = {call.args[0].value for _, call in calls("core", "Term") if isinstance(call.args[0], ast.Constant)}
    assert len(keys) > 30
    assert keys - set(STANDARD.terms) == set()


def test_every_refusal_of_a_rule_has_a_code():
    """These three refuse a text or a question, which never becomes a conflict."""
    uncoded = {"core/notation.py", "core/critical_tables/__init__.py", "core/queries/odds.py"}
    assert {path for path, _ in calls("core", "Refusal")} == uncoded


def test_only_the_folds_through_the_machines_set_health_or_stun():
    stores = [(path, node) for path, node in nodes("core", ast.Attribute) if isinstance(node.ctx, ast.Store)]
    assert sorted((node.attr, path) for path, node in stores if node.attr in ("health", "stun")) == [
        ("health", "core/rules/conditions/health.py"),
        ("stun", "core/rules/conditions/stun.py"),
    ]


def test_replay_names_no_verb_of_the_game_and_probes_no_attribute():
    imported = {alias.name for _, node in nodes("replay", ast.ImportFrom) for alias in node.names}
    assert imported & {command.__name__ for command in STANDARD.verbs} == set()
    assert calls("replay", "getattr") + calls("replay", "hasattr") == []
