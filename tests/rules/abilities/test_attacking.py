import pytest

from tests.rules.marks.scene import marks, trio
from tests.support import events, has, lost, play, refused, respond, submit, total, who

BLAST = "weapon blast attack=spell critical=crush bonus=10; edit Ada skill.magick=50"


def wizard(keys, *parts):
    """Ada knows `hex`, which attacks at 60. The next entry is 10."""
    return trio(BLAST, f"ability hex attack=blast {keys}; edit Ada knows=hex", *parts)


def test_one_entry_pays_a_use_and_attacks_and_the_log_names_the_spell():
    fight = wizard("cost=50 uses=2")
    reply = fight.do("use hex Orc 45")
    assert (reply.number, lost(fight, "Orc"), who(fight, "Ada").activity) == (10, 5, 50)
    assert who(fight, "Ada").abilities[0].uses == 1
    assert has(reply.text, "Ada attacks Orc with blast")


def test_a_spell_is_cast_by_its_own_name_too():
    assert total(trio(BLAST), "cast blast Orc roll=10") == 70


@pytest.mark.parametrize(("sheet", "ob"), [("int=41", 41), ("skill.magick=55", 55)])
def test_given_only_a_critical_it_attacks_by_magick_or_else_by_intelligence(sheet, ob):
    reply = trio(f"edit Ada {sheet}").do("use dart Orc roll=90")
    assert (events(reply, "attack-resolved")[0].sum.total, events(reply, "critical-scored")[0].critical) == (
        90 + ob,
        "puncture",
    )


def test_an_area_attack_spends_one_use_and_one_roll_on_all_and_is_one_undo():
    fight = wizard("area uses=2", "use hex Orc Bo roll=45")
    assert (lost(fight, "Orc"), lost(fight, "Bo"), who(fight, "Ada").abilities[0].uses) == (5, 5, 1)
    assert (lost(play("fix 11 roll=47", fight=fight), "Orc"), lost(fight, "Bo")) == (7, 7)
    assert (lost(play("undo 2", fight=fight), "Orc"), who(fight, "Ada").abilities[0].uses) == (0, 2)


def test_a_failed_check_spares_every_victim_until_it_is_corrected():
    fight = wizard("area skill=magick", "edit Orc shield=20; use hex Orc Bo roll=45 roll.Ada.magick=49")
    assert (lost(fight, "Orc"), lost(fight, "Bo"), who(fight, "Ada").activity) == (0, 0, 25)
    assert (lost(play("fix 11 roll.Ada.magick=50", fight=fight), "Orc"), lost(fight, "Bo")) == (5, 5)


def test_the_target_spends_nothing_against_a_spell_that_fails():
    fight = wizard("skill=magick", "use hex Orc dodge=50 roll.Ada.magick=10")
    assert who(fight, "Orc").activity == 100


def test_a_bad_defence_is_refused_whatever_the_check_would_come_to():
    refused(wizard("skill=magick"), "use hex Orc shield roll.Ada.magick=10", "no-shield")


def test_its_target_is_asked_for_a_defence_as_against_any_attack():
    fight = wizard("", "edit Orc shield=20")
    respond(fight, submit(fight, "use hex Orc roll=65"), "s")
    assert lost(fight, "Orc") == 5


def test_its_mark_goes_with_a_wound():
    fight = wizard(
        "gives=Dazzled resist=cool", "use hex Orc roll=45 roll.Orc.cool=10; use hex Bo roll=10 force"
    )
    assert (marks(fight, "Orc"), marks(fight, "Bo")) == (["Dazzled"], [])


def test_its_odds_allow_for_its_check():
    plain, checked = (wizard(keys).odds("attack Orc ability=hex").hit for keys in ("", "skill=magick"))
    assert checked == pytest.approx(plain * 0.51)  # 50 or more on the die


@pytest.mark.parametrize(("weapon", "left"), [("bow", 1), ("javelin", 1), ("sword", 2)])
def test_each_shot_or_throw_spends_ammunition(weapon, left):
    assert who(trio(f"edit Ada weapon={weapon} ammo=2; attack Orc roll=10"), "Ada").ammo == left


def test_a_shot_with_none_left_is_refused_until_there_is_more():
    fight = trio("edit Ada weapon=bow ammo=1; attack Orc roll=10; next; next Ada")
    refused(fight, "attack Orc roll=10", "no-ammo")
    assert who(play("edit Ada ammo=12; attack Orc roll=10", fight=fight), "Ada").ammo == 11


def test_without_ammo_on_the_sheet_nothing_is_counted():
    assert who(trio("edit Ada weapon=bow; attack Orc roll=10"), "Ada").ammo is None


def offered(fight, name):
    return {
        line.partition("with=")[2].split()[0]
        for each in fight.actions(name)
        if "with=" in (line := each.line)
    }


def test_a_sheet_without_a_list_knows_each_spell_of_its_skill_that_no_other_sheet_lists():
    fight = trio(BLAST, "weapon doom attack=spell")
    assert (offered(fight, "Ada"), offered(fight, "Bo")) == ({"blast", "doom"}, set())
    assert offered(play("add Lich hp=9 knows=doom encounter=tomb", fight=fight), "Ada") == {"blast"}
    assert offered(play("edit Ada knows=doom", fight=fight), "Ada") == {"doom"}
    assert offered(play("edit Ada knows=none", fight=fight), "Ada") == set()


def test_the_gm_may_name_what_is_not_known():
    fight = trio(BLAST, "edit Ada knows=none; attack Orc with=blast roll=45; use bless force")
    assert (lost(fight, "Orc"), marks(fight, "Ada")) == (5, ["Blessed"])
