import pytest

from tests.rules.marks.scene import marks, trio
from tests.support import events, play, refused, total, who

SICK = "mark Ada Sick rolls=-10 save=endurance"


@pytest.mark.parametrize(("keys", "roll", "left"), [("", 79, ["Sick"]), ("", 80, []), ("vs=60", 40, [])])
def test_a_save_is_tried_as_the_bearers_turn_ends_and_a_pass_ends_the_mark(keys, roll, left):
    assert marks(trio(f"{SICK} {keys}; next roll.Ada.endurance={roll}"), "Ada") == left


def test_nobody_elses_turn_brings_a_save():
    fight = trio(SICK, "next roll.Ada.endurance=10")
    assert [events(fight.do("next"), "check-forced") for _ in range(2)] == [[], []]


def test_two_saves_with_one_skill_each_have_a_die_named_by_its_mark():
    fight = trio(
        "mark Ada Ill save=cool; mark Ada Shy save=cool; next roll.Ada.cool.ill=10 roll.Ada.cool.shy=90"
    )
    assert marks(fight, "Ada") == ["Ill"]


def test_the_senseless_make_only_the_saves_of_the_body():
    fight = trio(SICK, "mark Ada Shy save=cool; damage Ada 100")
    assert [each.mark for each in events(fight.do("next"), "check-forced")] == ["Sick"]


@pytest.mark.parametrize(
    ("check", "left"),
    [("endurance roll=80", []), ("endurance roll=79 vs=50", ["Sick"]), ("cool roll=95", ["Sick"])],
)
def test_a_typed_check_of_that_skill_ends_it_if_it_reaches_the_marks_own_figure(check, left):
    assert marks(trio(f"{SICK}; check {check}"), "Ada") == left


def test_a_failed_check_gives_its_mark_and_a_corrected_roll_takes_it_back():
    fight = trio("check cool vs=75 fail=Frightened roll=44")
    assert marks(fight, "Ada") == ["Frightened"]
    assert marks(play("fix 6 roll=45", fight=fight), "Ada") == []


def test_those_of_a_group_who_fail_leave():
    fight = trio("heroes: check cool vs=75 fail=leave roll.Ada=45 roll.Bo=44")
    assert (who(fight, "Ada").left, who(fight, "Bo").left) == (False, True)


def test_an_unknown_consequence_is_refused_even_if_the_check_is_passed():
    refused(trio(), "check cool fail=Frightend roll=95", "no-such-preset")


def test_iron_jaw_counts_only_when_resisting_stun():
    fight = trio('mark Ada "Iron Jaw"; stun Ada stunned 1')
    assert (total(fight, "resist Ada roll=70"), total(fight, "check endurance roll=70")) == (110, 100)


def test_a_penalty_for_one_skill_is_no_standing_penalty():
    fight = trio("mark Ada Deaf rolls=-100 for=perception")
    assert (who(fight, "Ada").penalty, total(fight, "check perception roll=50")) == (0, -20)


def test_berserk_charge_adds_its_damage_only_to_a_charge():
    fight = trio('mark Ada "Berserk Charge"')
    lines = ("attack Orc roll=55", "attack Orc roll=55 charge force")
    assert [events(fight.do(line), "attack-resolved")[0].damage for line in lines] == [5, 10]


@pytest.mark.parametrize("line", ["move walk", "attack Orc charge", "attack Orc pace=walk"])
def test_the_entangled_cannot_move(line):
    refused(trio("mark Ada Entangled"), line, "rooted")


def test_the_surprised_are_attacked_at_the_tables_bonus_once_until_their_turn():
    fight = trio("option surprised=25; mark Orc Surprised")
    assert [total(fight, f"attack Orc roll=10 force {flag}") for flag in ("", "surprised")] == [85, 85]
    assert marks(play("next", fight=fight), "Orc") == []


@pytest.mark.parametrize(
    ("arming", "keys", "result"),
    [
        ("note plain", "", "stopped"),
        ("weapon sword magic", "", "hit"),
        ("note plain", "damage=5", "hit"),
        ("note plain", "ability=dart", "hit"),
    ],
)
def test_only_magic_or_the_gms_word_harms_the_ethereal(arming, keys, result):
    reply = trio("mark Orc Ethereal", arming).do(f"attack Orc roll=90 {keys}")
    assert events(reply, "attack-resolved")[0].result == result


def test_a_table_that_keeps_the_reminders_has_the_presets_of_the_earlier_releases():
    fight = trio("mark Orc Fear; mark Bo Surprised", before="option presets=reminders")
    assert (marks(fight, "Ada"), who(fight, "Bo").marks[0].effects) == ([], [])
    assert "check Cool" in who(fight, "Orc").marks[0].remind
