import pytest

from tests.rules.field.scene import SHEET, field
from tests.support import events, has, lost, play, refused, respond, submit, who

BLAST = "attack zone=bridge area with=blast"


def mage(*parts, **how):
    """Ann casts at OB 50."""
    spell = "weapon blast attack=spell critical=crush"
    return field(spell, f"add Imp {SHEET} zone=bank", *parts, ann="skill.magick=50", **how)


def hurt(fight):
    return {each.name: lost(fight, each.name) for each in fight.status().combatants if each.hp < each.max_hp}


def bonus():
    return mage().odds("attack Orc with=blast").modifier


def test_it_hits_whoever_is_there_with_one_roll_friends_and_the_hidden_included_and_is_paid_once():
    fight = mage(f"place Bo bridge; add Snik {SHEET} hidden zone=bridge; edit Orc db=10")
    reply = fight.do(f"{BLAST} total={130 - bonus()}")
    assert hurt(fight) == {"Bo": 30, "Orc": 20, "Snik": 30}
    assert (reply.entries, who(fight, "Ann").activity) == ((), 25)


def test_its_maker_is_spared_and_an_empty_zone_still_costs_the_attack():
    fight = mage("place Bo bank; bombard road with=blast roll=90")
    assert (hurt(fight), who(fight, "Ann").activity) == ({}, 25)


def test_a_correction_of_who_stood_where_changes_its_victims_with_the_same_roll():
    fight = mage(f"{BLAST} total={130 - bonus()}")
    entry = fight.head().number
    reply = fight.do(f"insert {entry} place Imp bridge")
    assert (hurt(fight), has(reply.text, "Imp", 130)) == ({"Orc": 30, "Imp": 30}, True)
    assert hurt(play(f"insert {entry} place Orc keep", fight=fight)) == {"Imp": 30}
    assert (fight.status().conflicts, fight.audit().faults) == ([], [])


def test_each_victim_has_its_own_critical_which_stays_with_it_through_corrections():
    fight = mage("option criticals=tables; place Imp bridge")
    reply = fight.do(f"{BLAST} total={115 - bonus()} roll.Orc.crit=12")
    rolled = {each.target: each.face for each in events(reply, "critical-scored")}
    assert rolled["Orc"] == 12
    fight.do(f"insert {reply.number} place Orc keep")
    assert has(fight.why(reply.number), rolled["Imp"], "crush table")
    fight.do(f"insert {reply.number} place Orc,Bo bridge")
    assert all(has(fight.why(reply.number), face, "crush table") for face in rolled.values())


def test_it_meets_cover_and_walls_as_any_missile_does():
    assert hurt(mage("zone bridge cover=20", f"{BLAST} total={130 - bonus()}")) == {"Orc": 10}
    refused(mage("zone bank walled"), "bombard bank with=blast", "walled-off")
    refused(mage(), "bombard bridge", "zone-out-of-reach")


def test_each_victim_who_could_use_a_shield_is_asked():
    fight = mage("edit Orc shield=20; place Imp bridge")
    question = submit(fight, f"{BLAST} total={130 - bonus()}")
    assert list(question.held) == ["Orc"]
    respond(fight, question, "s")
    assert hurt(fight) == {"Orc": 10, "Imp": 30}


@pytest.mark.parametrize("line", ["use fireball zone=bridge", "attack area zone=bridge ability=fireball"])
def test_an_area_ability_is_used_once_for_them_all(line):
    fight = mage("edit Ann knows=fireball; place Imp bridge")
    reply = fight.do(f"{line} total=200")
    assert (len(events(reply, "ability-used")), set(hurt(fight))) == (1, {"Orc", "Imp"})


def test_a_failed_check_spares_them_all():
    fight = mage("ability zap attack=crush area skill=pray vs=90; bombard bridge ability=zap roll.Ann.pray=6")
    assert (hurt(fight), who(fight, "Ann").activity) == ({}, 25)


def test_a_mark_that_is_used_once_counts_against_every_victim():
    fight = mage("mark Ann Aimed ob=+20 until=used; place Imp bridge", f"{BLAST} total={110 - bonus()}")
    assert (hurt(fight), who(fight, "Ann").marks) == ({"Orc": 30, "Imp": 30}, [])


def test_a_critical_typed_for_no_victim_counts_for_each_so_a_correction_takes_it_from_none():
    fight = mage("option criticals=tables", f"{BLAST} total={115 - bonus()} crit=90")
    entry, before = fight.head().number, who(fight, "Orc")
    fight.do(f"insert {entry} place Bo bridge")
    assert (who(fight, "Orc"), lost(fight, "Bo")) == (before, lost(fight, "Orc"))
    assert hurt(play("".join(fight.export("script")))) == hurt(fight)


def test_a_defender_whom_a_correction_retires_is_left_out_of_the_script():
    fight = mage("edit Orc shield=20; place Imp bridge", f"{BLAST} total={130 - bonus()} shields=Orc")
    fight.do(f"insert {fight.head().number} retire Orc")
    assert hurt(play("".join(fight.export("script")))) == hurt(fight) == {"Imp": 30}


def test_its_one_roll_counts_once_for_luck_and_each_victim_as_an_attack():
    (ann, *_) = mage("place Imp bridge", f"{BLAST} roll=90").history().stats().fights[0].combatants
    assert (ann.name, ann.rolls, ann.attacks) == ("Ann", 1, 2)


def test_a_mobs_answer_names_the_zone_and_every_victim():
    fight = mage("place Bo bridge; place Imp bridge; edit Bo db=900")
    assert has(fight.do(f"Ann,Ann: {BLAST} roll=60").text, "all in bridge", "Bo", "Miss", "Orc", "Imp")


def test_a_zone_is_attacked_only_if_the_line_says_area():
    refused(mage(), "attack zone=road", "needs `area`")
    refused(mage(), "attack Orc zone=bridge", "`pace=`")
