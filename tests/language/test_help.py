from pathlib import Path

import pytest

from core.rulebook import STANDARD
from events.errors import Refusal
from fightlog.language.grammar import QUERIES, commands, grammar_of
from fightlog.language.guidance.completion import complete
from fightlog.language.guidance.help import help_text
from fightlog.language.guidance.usage import form, own_arguments
from fightlog.language.reader import read
from tests.language.scenery import Stage, with_entry_five
from tools.reference import reference


def test_the_command_reference_is_current():
    page = Path(__file__).parents[2] / "docs" / "commands.md"
    assert page.read_text("utf-8") == reference(), "run: python -m tools.reference docs/commands.md"


def test_the_reference_prints_shared_keys_once_and_leaves_none_out():
    page = reference()
    sections = {part.split("\n")[0]: part for part in page.split("\n### ")}
    assert [page.count(f"\n| `{key}` |") for key in ("react-cost=N", "endurance=N", "up-to=N")] == [1, 1, 1]
    for verb, command in commands(STANDARD).items():
        own, _, rest = sections[verb].partition("It takes the keys of [")
        base, _, lacking = rest.partition("]")
        for key in (f"`{form(each)}`" for each in own_arguments(grammar_of(command)) if verb != "option"):
            assert key in own or (key in sections[base] and key not in lacking.split("\n")[0]), (verb, key)


@pytest.mark.parametrize("verb", commands(STANDARD))
def test_a_verb_has_help_that_names_every_key_and_examples_that_read(verb):
    grammar = grammar_of(commands(STANDARD)[verb])
    assert f"\n  {verb} " in help_text(Stage(), "all")
    keys = ["-KEY" if argument is grammar.removals else argument.key for argument in grammar.keyed]
    assert all(f"\n  {key}" in help_text(Stage(), verb) for key in keys)
    scene = Stage(
        ("Aldric", "Brynn", "Grub", "Nob", "Snik", "Goblin1", "Goblin2"), read("attack Grub", Stage())
    )
    for example in grammar.examples():
        assert type(read(example.replace(" 23", " 5"), scene)) is grammar.command


def test_help_covers_queries_options_and_short_forms():
    assert all(help_text(Stage(), query).startswith(query) for query in QUERIES)
    assert all(key in help_text(Stage(), "options") for key in STANDARD.options)
    assert help_text(Stage(), "A") == help_text(Stage(), "attack")
    assert "1 to 9,999" in help_text(Stage(), "parry")
    with pytest.raises(Refusal, match="Did you mean attack"):
        help_text(Stage(), "atack")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("att", ["attack"]),
        ("bry", ["Brynn:"]),
        ("Nob: und", []),
        ("Nob: interrupt att", ["Nob: interrupt attack"]),
        ("a gob", ["a Goblin1", "a Goblin2", "a Goblin10", "a goblins", "a Goblin*"]),
        ("a g2", ["a Goblin2"]),
        ('a "big o', ['a "Big Orc"']),
        ("a sh", ["a Shield"]),
        ("a gr 82 shi", ["a gr 82 shield"]),
        ("a gr shield shi", []),
        ("a gr poo", ["a gr pool="]),
        ("a gr pace=j", ["a gr pace=jog"]),
        ("a gr guard=br", ["a gr guard=Brynn:"]),
        ("a gr # sh", []),
        ("stun gr no", ["stun gr no-parry"]),
        ("start Brynn b", ['start Brynn "Big Orc"']),
        ("wield cr", ["wield crossbow"]),
        ("add Rat armor=h", ["add Rat armor=heavy"]),
        ("option criticals=m", ["option criticals=manual"]),
        ("option stun-t", ["option stun-tick="]),
        ("fix 5 flan", ["fix 5 flank"]),
        ("fix 5 -", ["fix 5 -roll", "fix 5 -shield"]),
        ("fix 9 fla", []),
        ("insert 5 damage al", ["insert 5 damage Aldric"]),
        ("odds attack al", ["odds attack Aldric"]),
        ("damage Aldric,br", ["damage Aldric,Brynn"]),
        ("gobli", ["Goblin1:", "Goblin2:", "Goblin10:", "goblins:", "Goblin*:"]),
        ("mark gr un", ["mark gr Undead"]),
        ("unmark gr ", ["unmark gr Poisoned"]),
        ("mark gr Undead immune=b", ["mark gr Undead immune=bleed"]),
        ("check co", ["check consume-alcohol", "check cool"]),
        ("check lo", ["check lore-magic"]),
        ("edit gr skill.two", ["edit gr skill.two-handed="]),
        ("mark gr A immune=stun,b", ["mark gr A immune=stun,bleed"]),
        ("edit gr -db", ["edit gr -db"]),
        ("a gr with=", ["a gr with=unarmed"]),
        ("buf", ["mark"]),
        ("cond", ["condition", "mark"]),
        ("help rew", ["help rewind"]),
    ],
)
def test_completion_offers_what_fits_the_place(typed, completed):
    found = complete(typed, with_entry_five("a gr 82 shield"))
    assert [typed[: len(typed) - one.replaces] + one.text for one in found] == completed


def test_a_short_form_completes_first_to_its_own_verb():
    assert complete("a", Stage())[0].text == "attack"
