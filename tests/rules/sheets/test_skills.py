import pytest

from tests.support import duel, has, play, refused, total, who

SHEET = "ws=41 bs=42 s=43 t=44 i=45 ag=46 dex=47 int=48 wp=49 fel=50"


def hero(keys, *lines):
    return play("weapon halberd hands=2 skill=Polearm", f"add Ann hp=50 {keys}; start", *lines)


@pytest.mark.parametrize(("key", "score"), [pair.split("=") for pair in SHEET.split()])
def test_a_check_takes_any_characteristic(key, score):
    assert total(hero(SHEET), f"check {key} roll=10") == 10 + int(score)


@pytest.mark.parametrize(
    ("skill", "score"),
    [
        ("cool", 49),
        ("perception", 45),
        ("stealth", 46),
        ("charm", 50),
        ("Willpower", 49),
        ("lore-m", 61),
        ("athl", 62),
    ],
)
def test_a_basic_skill_that_the_sheet_lacks_equals_its_characteristic(skill, score):
    fight = hero(f'{SHEET} skill."Lore (Magic)"=61 skill.athletics=62')
    assert total(fight, f"check {skill} roll=10") == 10 + score


def test_any_other_skill_needs_training():
    refused(duel(b="skill.magick=50"), "check magick", "Ann has no skill 'magick'")
    refused(duel(), "check juggling", "no skill 'juggling'")


@pytest.mark.parametrize(
    ("word", "score"), [("int", 48), ("dod", 60), ("end", 44), ("ws", 41), ("agility", 46)]
)
def test_a_skill_goes_by_its_key_its_name_or_enough_of_it(word, score):
    assert total(hero("ws=41 t=44 ag=46 int=48 dodge=60"), f"check {word} roll=10") == 10 + score


@pytest.mark.parametrize("word", ["i", "d", "a"])
def test_letters_that_begin_several_skills_are_refused(word):
    refused(hero("int=48 dodge=60"), f"check {word}", "more than one skill")


def test_a_combat_skill_is_the_same_under_either_key():
    assert who(hero("skill.dodge=55 skill.Melee=60"), "Ann") == who(hero("dodge=55 melee=60"), "Ann")


@pytest.mark.parametrize(
    ("keys", "ob"),
    [
        ("weapon=greatsword", 50 + 10),
        ("weapon=greatsword skill.two-handed=70", 70 + 10),
        ("weapon=greatsword skill.two-handed=70 skill.greatsword=45", 45 + 10),
        ("weapon=sword skill.two-handed=70", 50 + 10),
        ("weapon=halberd skill.polearm=66", 66 + 10),
        ("weapon=crossbow skill.crossbow=66", 66 + 5 + 30),
        ("weapon=greatsword skill.two-handed=70 ob=33", 33),
    ],
)
def test_a_skill_for_the_weapon_or_its_group_replaces_melee_or_ranged(keys, ob):
    assert who(hero(f"melee=50 ranged=20 s=40 ag=35 {keys}"), "Ann").ob == ob


def test_the_gm_is_told_when_an_ob_given_directly_overrules_such_a_skill():
    assert "gives 'ob' directly" in duel().do("edit Ann skill.sword=70").text


def test_the_gm_is_told_when_such_a_skill_overrules_an_edit_of_melee():
    assert has(
        hero("skill.basic=50").do("edit Ann melee=70").text, "sword uses", "basic", "melee", "does not change"
    )


def test_why_traces_training_to_the_entry_that_gave_it():
    fight = hero(
        "melee=50", "add Bob hp=50; edit Ann skill.sword=70; edit Ann skill.cool=9; attack Bob roll=10"
    )
    rows = {row.label: (row.value, row.entries) for row in fight.history().explain(7).sections[0].rows}
    assert (rows["OB"], rows["sword skill"]) == (("+50", (2,)), ("+20", (5,)))


def test_an_edit_adds_to_the_skills_and_a_minus_takes_one_away():
    fight = hero("wp=35 skill.cool=50", "edit Ann skill.stealth=60")
    assert total(fight, "check cool roll=10") == 60
    play("edit Ann -skill.cool", fight=fight)
    assert [total(fight, f"check {skill} roll=10") for skill in ("cool", "stealth")] == [45, 70]


def test_taking_away_a_figure_given_directly_lets_the_sheet_give_it():
    assert who(hero("t=50 db=0 ranged-ob=9", "edit Ann -db -ranged-ob"), "Ann").db == 30 + 50 - 60


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("edit Ann -db", "has no 'db' to take away"),
        ("edit Ann -hp", "no-hit-points"),
        ("edit Ann -nonsense", "no key 'nonsense'"),
        ("edit Ann fate=+1", "whole figure"),
        ("edit Ann skill.ws=+10", "whole figure"),
        ("edit Ann skill.juggling=+10", "advances-on-nothing"),
        ("edit Ann cool=40", "Write skill.cool="),
        ("edit Ann skill.=4", "can't be a skill"),
        ("edit Ann skill.cool=x", "whole number"),
        ("edit Ann skill.cool=4 skill.Cool=5", "twice"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(line, cause):
    refused(hero(""), line, cause)


def test_a_correction_changes_one_skill_and_can_be_taken_back():
    fight = hero("", "fix 2 skill.cool=70; fix 2 skill.stealth=60; drop 4")
    assert [total(fight, f"check {skill} roll=10") for skill in ("cool", "stealth")] == [40, 70]


def test_sheet_shows_the_working():
    fight = hero("melee=50 s=40 fate=2 skill.two-handed=70", "mark Ann Keen ob=+5; injure Ann 10 at=leg")
    text = " ".join(fight.do("sheet ann").text.split())
    for part in ("Fate 2", "60 melee OB Melee 50 + Strength 40 − 30.", "55 OB, sword in hand", "75 OB, maul"):
        assert part in text
    assert "60 OB +20 two-handed skill +5 Keen −10 leg injury" in text
