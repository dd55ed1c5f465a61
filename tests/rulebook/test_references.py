import re

import msgspec
import pytest

from core.rulebook import STANDARD
from events.base import Advised
from events.combat.attacks import Attack
from events.conditions.health import Clear
from events.conditions.recovery import Aid, Injury, Rest
from events.references import InjuryOf, OwnedDie, RefersTo, fields_marked, named_injury, rewrite
from events.setup.combatants import Add, Carried
from events.setup.settings import Note
from fightlog.language.grammar import grammar_of
from tests.recorded.recorder import decoded, recording

SIMULATED_NAME = re.compile(r"[FR][0-9]+x[0-9]*")


def renamed(value):
    return rewrite(value, RefersTo.COMBATANT, str.upper)


def test_a_renaming_reaches_every_name_of_a_command_and_no_other_text():
    attack = Attack("bob", actor="ann", guard=(("cat", 5),), screen="dan", arc="bob", rolls={"ann": (1,)})
    assert renamed(attack) == Attack(
        "BOB", actor="ANN", guard=(("CAT", 5),), screen="DAN", arc="bob", rolls={"ann": (1,)}
    )
    assert renamed(Note("bob")) == Note("bob")


def test_wounds_from_another_file_are_left_as_they_came():
    carried = Carried(injuries=(Injury(5, 5, medics=("ann",)),))
    assert renamed(Add("bob", carried=carried, after="ann")) == Add("bob", carried=carried, after="ANN")


def test_a_die_is_known_by_its_owner_and_injury():
    assert OwnedDie("St. Ann", 2).slot == "St. Ann.2"
    assert OwnedDie.in_slot("st. ann.2", ["St. Ann"], bare=False) == OwnedDie("St. Ann", 2)
    assert OwnedDie.in_slot("St. Ann", ["St. Ann"], bare=True) == OwnedDie("St. Ann")
    assert OwnedDie.in_slot("spot", ["Spot"], bare=False) is None
    assert rewrite(Rest(rolls={"ann.1": (9,)}), RefersTo.DIE, str.upper).rolls == {"ANN.1": (9,)}


def test_an_injury_is_the_patients_and_an_exemption_the_rollers():
    aid = Aid("Bob", 2, actor="Ann", exempt=(1, 3))
    assert (named_injury(aid), aid.subject()) == (("injury", "Bob", 2), "Ann")
    assert named_injury(Clear("Bob", "injuries")) is None
    assert named_injury(Clear("Bob", "injuries", 2)) == ("injury", "Bob", 2)


@pytest.mark.parametrize("command", STANDARD.verbs, ids=lambda command: command.verb())
def test_an_argument_is_read_as_a_name_or_an_injury_just_where_its_type_says_so(command):
    samples = {"name": "bob", "names": ("bob",), "guards": (("bob", 5),)}
    arguments = grammar_of(command).arguments.values()
    given = {one.field: samples.get(one.syntax.kind, "bob") for one in arguments if not one.group}
    given = {one.field: given[one.field] for one in arguments if one.required or one.syntax.kind in samples}
    before = command(**given)
    changed = {field for field in given if getattr(renamed(before), field) != given[field]}
    assert changed == {one.field for one in arguments if one.syntax.kind in samples}
    assert bool(fields_marked(command, InjuryOf)) == any(one.key == "injury" for one in arguments)


def leftovers(value, path):
    if isinstance(value, dict | list | tuple):
        for key, inner in value.items() if isinstance(value, dict) else (("", each) for each in value):
            yield from leftovers(inner, f"{path}.{key}".rstrip(".")) if key != "cause" else ()
    elif isinstance(value, str) and SIMULATED_NAME.fullmatch(value):
        yield path


def test_every_field_of_an_event_that_holds_a_name_says_so_in_its_type():
    untyped = set()
    for fight in recording()["fights"]:
        for event in (event for entry in fight["entries"] for event in decoded(entry).events):
            for kind in (RefersTo.COMBATANT, RefersTo.DIE, RefersTo.ANYTHING):
                event = rewrite(event, kind, lambda name: "x")
            untyped.update(leftovers(msgspec.to_builtins(event), event.tag()))
    assert untyped == set()
    assert list(leftovers(msgspec.to_builtins(Advised("F1x")), "advised")) == ["advised.text"]
