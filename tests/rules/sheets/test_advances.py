import pytest

from fightlog import Fight
from tests.support import has, play, total, who


@pytest.mark.parametrize(
    ("key", "skill", "base"),
    [
        ("dodge", "dodge", "ag"),
        ("skill.cool", "cool", "wp"),
        ("skill.pray", "pray", "fel"),
        ("skill.bow", "bow", "bs"),
    ],
)
def test_a_signed_skill_is_advances_on_its_characteristic_and_follows_it(key, skill, base):
    fight = play(f"add Ada hp=9 {base}=40 {key}=+10")
    assert total(fight, f"Ada: check {skill} roll=20") == 70
    assert total(play(f"edit Ada {base}=45", fight=fight), f"Ada: check {skill} roll=20") == 75
    assert total(play(f"edit Ada {key}=10", fight=fight), f"Ada: check {skill} roll=20") == 30


def test_advances_count_in_the_figures_and_the_sheet_shows_the_working():
    fight = play("add Ada ws=50 s=40 wounds=9 melee=+10")
    assert who(fight, "Ada").ob == 70
    assert has(fight.do("sheet Ada").text, 60, "Melee", "Weapon Skill 50 +10")


def test_they_stay_advances_in_a_script_export():
    again = Fight.in_memory()
    again.run("".join(play("add Ada ws=50 wounds=9 melee=+10").export("script")))
    assert who(play("edit Ada ws=55", fight=again), "Ada").ob == 65


def test_in_a_script_of_an_earlier_release_the_sign_means_nothing_and_the_presets_only_remind():
    header = "# A Fightlog script. `fightlog run NEW.fight THIS-FILE` plays it again, with the same dice."
    fight = play(header, "add Ada side=heroes ws=50 wounds=9 melee=+10; add Orc hp=9; mark Orc Fear; start")
    assert (who(fight, "Ada").ob, who(fight, "Ada").marks, who(fight, "Orc").marks[0].effects) == (10, [], [])
