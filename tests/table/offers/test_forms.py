"""A form is only another way to write a line."""

import pytest
from msgspec.structs import replace

from core.rulebook import STANDARD
from events.history import Fix, Insert
from fightlog import Refusal
from fightlog.language.forms.fields import values_of
from fightlog.language.forms.model import Filled
from fightlog.language.grammar import commands, grammar_of
from fightlog.language.reader import read
from fightlog.language.writer import write
from fightlog.queries.board import FightScene
from tests.corrections.laws.campaigns import VERBS, Standing, campaign
from tests.rulebook.poison import PoisonFight
from tests.support import duel, play, scene, sheet_of, who


@pytest.mark.parametrize(
    "verb", [verb for verb, command in commands(STANDARD).items() if command not in (Fix, Insert)]
)
def test_every_argument_that_can_be_typed_has_a_field(verb):
    arguments = grammar_of(commands(STANDARD)[verb]).arguments.values()
    typed = {each.key for each in arguments if each.syntax.kind not in ("data", "removals", "settings")}
    assert typed <= {field.key for field in duel().screen().form(verb).fields}


@pytest.mark.parametrize(
    ("entry", "verb", "keys"),
    [(3, "start", "encounter"), (4, "next", "standing until"), (5, "end", "retire")],
)
def test_the_form_that_corrects_an_entry_has_no_field_that_would_make_it_several(entry, verb, keys):
    fight = play("add Ann hp=40; add Bob hp=40; start Ann Bob; next; end")
    new, correction = fight.screen().form(verb), fight.screen().correctable(entry).form
    assert correction.verb == verb
    assert {each.key for each in new.fields} - {each.key for each in correction.fields} == set(keys.split())


@pytest.mark.parametrize("verb", ["next", "start", "end"])
def test_the_form_that_inserts_a_step_leaves_out_nothing(verb):
    fight = play("add Ann hp=40; add Bob hp=40; start Ann Bob; next")
    new, inserted = fight.screen().form(verb), fight.screen().form(verb, before=4)
    assert [each.key for each in new.fields] == [each.key for each in inserted.fields]


def test_a_modules_verbs_are_listed_only_while_it_is_on():
    listed = [
        {each.verb for each in duel(options=f"gritty={switch}").screen().verbs()} for switch in ("on", "off")
    ]
    assert ["sneak" in each for each in listed] == [True, False]


def test_a_rule_from_outside_gets_its_form_with_no_page_code():
    fight = play("add Grub hp=40", fight=PoisonFight.in_memory())
    name, strength = fight.screen().form("poison").fields
    assert ("poison" in {each.verb for each in fight.screen().verbs()}, name.choices) == (True, ("Grub",))
    assert fight.screen().line(Filled("poison", {name.key: "Grub", strength.key: "3"})) == "poison Grub 3"


def _has_what_no_field_holds(command):
    arguments = grammar_of(type(command)).arguments.values()
    return any(each.syntax.kind in ("data", "removals") and each.value_in(command) for each in arguments)


def test_the_form_of_any_step_stands_for_its_command_and_amends_it_into_any_other_of_its_verb():
    unseen = VERBS - {"table"}
    for seed in range(200):
        fight, earlier = campaign(seed, corrections=0)[0], {}
        for step, state in Standing.of(fight).moments():
            command, verb = step.command, step.command.verb()
            if _has_what_no_field_holds(command):
                continue
            before = FightScene(fight._timeline, fight.head().number, state)
            line = fight.screen().line(Filled(verb, values_of(command), fix=step.number)).split(" ", 2)[2]
            assert read(line, before) == read(write(command), before), (seed, line)
            _check_amending(fight, step, earlier.setdefault(verb, command), before)
            unseen.discard(verb)
        if seed >= 8 and not unseen:
            return
    raise AssertionError(f"No form was checked of: {sorted(unseen)}")


def _check_amending(fight, step, other, before):
    """A die that is taken away becomes the engine's, and an actor can be changed but not taken away."""
    try:
        if type(there := read(write(other), before)) is not type(other):
            return  # its combatant was then only prepared, which makes it another verb
        wanted = values_of(there)
        line = fight.screen().line(Filled(other.verb(), wanted, values_of(step.command), fix=step.number))
    except Refusal:
        return
    amended = {
        key: value for key, value in values_of(read(line, scene(fight)).command).items() if value != "?"
    }
    assert amended | {"actor": "", "first": ""} == {k: v for k, v in wanted.items() if v != "?"} | {
        "actor": "",
        "first": "",
    }, line


@pytest.mark.parametrize(
    ("filled", "line"),
    [
        (
            Filled("attack", {"actor": "Ann", "target": "Bob", "roll": "97 41", "dodge": "on"}),
            "Ann: attack Bob roll=97,41 dodge",
        ),
        (
            Filled("attack", {"target": "Bob", "deflect": "97.41", "guard": {"Cy": "20"}}),
            "attack Bob deflect=97,41 guard=Cy:20",
        ),
        (Filled("damage", {"name": ["Ann", "Bob"], "amount": " 2d6 "}), "damage Ann,Bob 2d6"),
        (Filled("stun", {"name": "Bob", "rounds": "2"}), "stun Bob rounds=2"),
        (Filled("note", {"text": 'say "public" # now'}), 'note "say \\"public\\" # now"'),
        (
            Filled("attack", {"target": "Bob", "shield": "on"}, {"target": "Bob", "pool": "5"}, fix=9),
            "fix 9 shield -pool",
        ),
        (
            Filled("edit", {"name": "Bob", "hp": "9"}, {"name": "Bob", "hp": "9", "db": "5", "hidden": "on"}),
            "edit Bob -db hidden=off",
        ),
        (Filled("parry", {"actor": "Bob", "amount": "30"}, insert=5), "insert 5 Bob: parry 30"),
        (Filled("add", {"name": "bob", "hp": "9"}), "add bob hp=9 count=1"),
    ],
)
def test_a_form_shows_the_line_that_a_gm_would_type(filled, line):
    assert duel().screen().line(filled) == line


def test_what_is_typed_into_one_field_never_becomes_another_argument():
    fight = duel()
    with pytest.raises(Refusal, match="amount"):
        fight.do(fight.screen().line(Filled("damage", {"name": "Bob", "amount": "5 roll=3"})))


def remedies(fight, filled):
    with pytest.raises(Refusal) as refused:
        fight.do(fight.screen().line(filled))
    advice = fight.screen().advice(refused.value, filled)
    assert ("=" in advice.reason, "`force`" in advice.reason) == (False, False)
    return {each.label: each for each in advice.remedies}


@pytest.mark.parametrize(
    ("before", "sheets", "values", "label", "modifier"),
    [
        ("move walk", {}, {}, "Hasten", 50 - 25),
        ("move walk", {}, {}, "Force", 50),
        ("next; parry 10; next", {}, {"pool": "30"}, "Use 10 pool", 50 - 10),
        (
            "next; parry 30; next",
            {"a": "weapon=bow ranged-ob=50", "b": "shield=20"},
            {"pool": "30"},
            "Use the shield",
            50 - 20 - 20,
        ),
        ("", {}, {"shield": "on"}, "Leave out the shield", 50),
    ],
)
def test_a_refusals_advice_is_a_change_to_the_form_that_is_then_accepted(
    before, sheets, values, label, modifier
):
    fight, filled = duel(before, **sheets), Filled("attack", {"target": "Bob", "roll": "10"} | values)
    mended = replace(filled, values=filled.values | remedies(fight, filled)[label].values)
    assert [
        each.sum.total for each in fight.do(fight.screen().line(mended)).events if hasattr(each, "sum")
    ] == [10 + modifier]


def test_advice_to_do_something_else_first_leads_to_that_verbs_form():
    assert (
        remedies(duel("prone"), Filled("attack", {"target": "Bob", "pace": "walk"}))["Stand…"].verb == "stand"
    )


def test_the_sheet_form_is_filled_with_the_sheet_and_knows_each_weapons_ob():
    fight = duel(b="skill.cool=40")
    form = fight.screen().form("edit", of=["Bob"])
    assert (form.values["skill"], [form.weapons[each].ob_key for each in ("sword", "bow", "unarmed")]) == (
        {"cool": "40"},
        ["ob", "ranged-ob", "brawl-ob"],
    )
    fight.do(
        fight.screen().line(
            Filled("edit", form.values | {"ob": "60", "skill": {"Two handed": "5"}}, form.values)
        )
    )
    assert (who(fight, "Bob").ob, sheet_of(fight, "Bob").skills) == (60, {"two-handed": 5})


def test_advice_to_edit_opens_the_sheet_of_the_one_who_lacks_the_skill():
    fight, filled = duel(b="skill.lore=40"), Filled("check", {"actor": "Ann", "skill": "lore"})
    with pytest.raises(Refusal) as refused:
        fight.do(fight.screen().line(filled))
    assert [(each.verb, each.about) for each in fight.screen().advice(refused.value, filled).remedies] == [
        ("edit", "Ann")
    ]
