import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.rulebook import STANDARD
from events.challenges import Challenge
from events.combat.turns import Next
from events.conditions.recovery import Injury
from events.errors import Refusal
from events.history import Fix, Insert
from events.setup.combatants import Carried
from events.setup.encounters import Bring, Discard, Premark, Revise
from events.setup.equipment import AttackRow, AttackTable, Cell, DefineWeapon
from fightlog.language.grammar import QUERIES, commands, grammar_of
from fightlog.language.guidance.completion import complete
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from tests.language.scenery import NAMES, Stage, with_entry_five

AWKWARD = (
    *NAMES,
    "60",
    "-5",
    "a=b",
    "x:",
    "a,b:1",
    '6" \\',
    "#1",
    "force",
    "next",
    "“Q”",
    "'",
    "?",
    "stunned",
)
STAGE = Stage(AWKWARD, standing=Next())
STEPS = [command for command in commands(STANDARD).values() if command not in (Fix, Insert)]

names = st.sampled_from(AWKWARD)
texts = st.text("ab 1\"'\\#=:,“”’−∑", min_size=1, max_size=8).filter(str.strip)
faces = st.builds(
    lambda typed, rest: (*typed, *rest),
    st.lists(st.integers(1, 100), min_size=1, max_size=3),
    st.sampled_from([(), (0,)]),
)
DATA = {
    "order": ("Nob", '"\\'),
    "carried": Carried(3, injuries=(Injury(20, 15, "leg", 'a "cut"\xa0'),)),
    "table": AttackTable("sword", (AttackRow(1, 150, (Cell(3, "A"),)),)),
}


def several(items):
    return st.lists(items, min_size=1, max_size=3).map(tuple)


def values(argument):
    word = argument.syntax
    numbers = st.integers(word.low, word.high)
    scores = numbers | st.sampled_from(["+10", "-5"])
    skills = st.sampled_from(["dodge", "int", "initiative", "cool", "lore-magic"])
    choices = st.sampled_from(word.choices or [None])
    return {
        "amount": numbers | st.sampled_from(["2d10+3", "1d6-1", *["-1d10"] * (word.low < 0)]),
        "mark": names,
        "preset": names,
        "removals": several(st.sampled_from(["db", "ranged-ob", "skill.lore-magic"])),
        "abilities": several(st.sampled_from(list(STAGE.abilities()))) | st.just(()),
        "ability": st.sampled_from(["bless", "mend"]),
        "score": scores,
        "skill": numbers | skills if word.high else skills,
        "skills": st.dictionaries(st.sampled_from(["cool", "two-handed", "würfel"]), scores, min_size=1),
        "choice": choices | numbers if word.high else choices,
        "choices": several(choices),
        "data": st.just(DATA.get(argument.key, argument.default)),
        "encounter": st.just("ford"),
        "faces": faces,
        "flag": st.booleans(),
        "guards": several(st.tuples(names, st.integers(1, 99))),
        "label": names,
        "name": names,
        "names": several(names),
        "entries": numbers,
        "entry": numbers,
        "number": numbers,
        "numbers": several(numbers),
        "penalty": numbers,
        "reaction": faces | st.just(()),
        "settings": st.dictionaries(st.sampled_from(["seed", "stun-tick"]), texts, min_size=1),
        "text": texts,
        "weapon": st.sampled_from(STAGE.weapons()),
        "zone": st.sampled_from(STAGE.zones()),
        "zones": several(st.sampled_from(STAGE.zones())),
    }[word.kind]


@st.composite
def instances(draw, command):
    grammar = grammar_of(command)
    fields = {"rolls": draw(st.dictionaries(names, faces, max_size=1))}
    groups = {}
    for argument in grammar.arguments.values():
        if argument.required or (draw(st.booleans()) and not (argument.key == "total" and "roll" in fields)):
            holder = groups.setdefault(argument.group, {}) if argument.group else fields
            holder[argument.field] = draw(values(argument))
    if grammar.has_actor:
        fields["actor"] = draw(names | st.just(""))
    if command is DefineWeapon and "without" in fields:  # it has other keys than a sheet
        fields["without"] = ("bonus", "resist")[: len(fields["without"])]
    if command is Challenge:  # it rolls nothing, so a die on its line is part of the change that it asks for
        fields["rolls"] = {}
    if command in (
        Bring,
        Revise,
        Premark,
        Discard,
    ):  # as an entry has them: of a member that the encounter has
        fields |= {"name": "Orc"} | ({"count": 2, "first": 7} if command is Bring else {})
    return command(**fields, **{name: grammar.groups[name](**given) for name, given in groups.items()})


@pytest.mark.parametrize("kind", STEPS, ids=lambda command: command.verb())
@settings(derandomize=True, max_examples=20, deadline=None)
@given(data=st.data())
def test_what_is_written_reads_back_the_same(kind, data):
    command = data.draw(instances(kind))
    wrapped = [] if kind.__module__ == "events.history" else [Fix(5, command), Insert(5, command)]
    for whole in (command, *wrapped):
        assert read(write(whole), STAGE) == whole


def test_junk_is_read_or_refused_and_never_a_traceback():
    chance = random.Random(7)
    verbs = [*commands(STANDARD), *QUERIES, "fix 5", "fix 5", "insert 5", "Nob:", "a"]
    keys = sorted({key for command in commands(STANDARD).values() for key in grammar_of(command).arguments})
    bits = [*AWKWARD, *"\"'“”\\#=:,-−?.+ ²٣İ\0\ud800", "roll.", "00", "97", "5", "off", "{}", "[]", "null"]
    scenes = [with_entry_five(line) for line in ("a gr 82", "add Rat hp=3", "option seed=1", "injure al 5")]
    accepted = 0
    for _ in range(6000):
        words = [
            chance.choice(["", "", "-", chance.choice(keys) + "="])
            + "".join(chance.choices(bits + keys[::9], k=chance.choice([1, 1, 1, 2, 4])))
            for _ in range(chance.randrange(4))
        ]
        line, scene = " ".join([chance.choice(verbs), *words]), chance.choice(scenes)
        assert all(0 <= found.replaces <= len(line) for found in complete(line, scene))
        with suppress(Refusal):
            command = read(line, scene)
            if command is not None and not isinstance(command, Query):
                accepted += 1
                assert write(command).isprintable()
    assert accepted > 300
