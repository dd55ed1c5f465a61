"""The GM screen's search and `help` find a verb by the same words."""

import pytest

from core.presets import built_in
from core.rulebook import STANDARD
from fightlog.language.forms.model import Filled
from fightlog.language.grammar import QUERIES, commands
from fightlog.language.guidance.search import find
from fightlog.language.vocabulary import VOCABULARY
from tests.support import duel, has, play, refused, scene, state_of


@pytest.fixture(scope="module")
def fight():
    return duel(
        "preset Mildew rolls=-5; ability frostbolt attack=crush; add Wolf hp=9 encounter=pack; zone ford",
        a="skill.lore-herbs=40",
    )


@pytest.mark.parametrize(
    ("word", "verb", "values"),
    [
        ("spell", "use", {}),
        ("morale", "check", {"skill": "cool"}),
        ("flee", "move", {}),
        ("frightened", "mark", {"mark": "Frightened"}),
        ("poison", "mark", {"mark": "Poisoned"}),
        ("guard", "parry", {}),
        ("dodge", "check", {"skill": "dodge"}),
        ("shoot", "attack", {}),
        ("Shooting", "attack", {}),
        ("reinforce", "bring", {}),
        ("advance", "move", {}),
        ("stunned", "stun", {"level": "stunned"}),
        ("first aid", "aid", {}),
        ("cast a fireball", "use", {"ability": "fireball"}),
        ("drink", "spend", {"what": "drink"}),
        ("equipment", "edit", {}),
        ("mild", "mark", {"mark": "Mildew"}),
        ("frost", "use", {"ability": "frostbolt"}),
        ("herbs", "check", {"skill": "lore-herbs"}),
        ("pack", "bring", {"encounter": "pack"}),
        ("ford", "move", {"to": "ford"}),
    ],
)
def test_a_gms_word_leads_first_to_its_form_and_help_finds_it_too(fight, word, verb, values):
    first = fight.screen().verbs(word)[0]
    assert (first.verb, first.values) == (verb, values)
    assert has(fight.do(f"help {word}").text, verb, *values.values())


def test_a_verbs_own_name_finds_it_first():
    screen = duel(options="gritty=on armoury=on").screen()
    assert [each.verb for each in screen.verbs() if screen.verbs(each.verb)[0] != each] == []


def test_what_is_found_needs_only_a_name_to_be_carried_out():
    fight = duel()
    found = fight.screen().verbs("poison")[0]
    fight.do(fight.screen().line(Filled(found.verb, found.values | {found.subject: "Bob"})))
    assert [each.name for each in state_of(fight).combatants["Bob"].marks] == ["Poisoned"]


def test_every_word_of_the_vocabulary_finds_what_it_is_for():
    there = scene(duel(options="gritty=on armoury=on"))
    for what, words in VOCABULARY.items():
        for word in words:
            assert what in [(each.verb, each.value) for each in find(there, word)], word
    assert all(find(there, each.name) for each in built_in().values())


@pytest.mark.parametrize("typed", ["xyzzy", "?!", "the", "spell " * 5000])
def test_anything_can_be_searched_for(fight, typed):
    assert bool(fight.screen().verbs(typed)) == typed.startswith(("spell", "the"))


def test_a_seat_finds_only_its_own_verbs_and_nothing_that_only_a_foe_knows():
    fight = duel(
        "ability doom gives=Blessed; ability ray gives=Blessed",
        "edit Bob knows=doom skill.plot=9; edit Ann knows=ray",
    )
    seat = fight.seating().seat(fight.seating().give("Ann")[1])
    assert [[each.title for each in seat.verbs(word)] for word in ("ray", "doom", "plot", "poison")] == [
        ["ray"],
        [],
        [],
        [],
    ]


def listed_in(text):
    return {line.split()[0] for line in text.splitlines() if line.startswith("  ") and line[2] != " "}


def test_help_lists_an_evenings_verbs_and_help_all_the_rest():
    fight = duel(options="gritty=on armoury=on")
    usual = listed_in(fight.do("help").text)
    assert 12 <= len(usual) <= 18
    assert {"add", "start", "attack", "next", "undo"} <= usual
    assert listed_in(fight.do("help all").text) == {*commands(STANDARD), *QUERIES}


@pytest.mark.parametrize(("module", "verb"), [("gritty", "grapple"), ("armoury", "stasis")])
def test_a_modules_verbs_are_offered_only_while_it_is_on(module, verb):
    def offers(fight):
        screen = fight.screen()
        return [
            verb in listed_in(screen.help("all")),
            verb in [each.text for each in screen.complete(verb[:4])],
            verb in [each.text for each in screen.complete(f"help {verb[:4]}")],
            verb in [each.verb for each in screen.verbs(verb)],
            f"option {module}=on" not in screen.help(verb),
        ]

    assert (offers(duel()), offers(duel(options=f"{module}=on"))) == ([False] * 5, [True] * 5)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("drop bow", "`wield unarmed` drops the weapon"),
        ("Ann: drop sword", "`wield unarmed` drops the weapon"),
        ("drop Bob", "`kill`"),
        ("move brige", "Did you mean bridge"),
        ("move wlak", "Did you mean walk"),
        ("shoot Bob", "Did you mean attack"),
        ("why Ann.Blessed", "Ann has never had a mark 'Blessed'. Ask about Poisoned, hp"),
        ("why Ann.Poisned", "Did you mean Poisoned"),
        ("why Ann.blead", "bleed"),
    ],
)
def test_a_line_that_means_something_else_is_told_what_would_do_it(line, advice):
    refused(duel("field bridge; mark Ann Poisoned"), line, advice)


def test_a_mark_is_explained_with_a_dot_or_a_space():
    fight = duel("mark Ann Blessed")
    assert fight.why("Ann blessed") == fight.why("Ann.Blessed")


def test_spending_for_a_spell_costs_what_a_spell_does():
    fight = play("spend spell", fight=duel(options="cost-spell=60"))
    assert state_of(fight).combatants["Ann"].activity == 40
