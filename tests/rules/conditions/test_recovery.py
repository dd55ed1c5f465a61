import pytest

from tests.support import lost, play, refused, respond, submit, total, who


def camp(*parts):
    """Bob has Toughness 30, and a leg injury of −40."""
    medics = "add Ann hp=50 medicine=60; add Cat hp=50 medicine=60"
    return play(medics, "add Bob hp=100; injure Bob 40 at=leg", *parts)


def penalty(fight):
    return who(fight, "Bob").penalty


def test_first_aid_eases_by_half_the_margin_once_for_each_medic():
    fight = camp("Ann: aid Bob injury=1 roll=90")
    assert penalty(fight) == -15
    refused(fight, "Ann: aid Bob injury=1 roll=90", "already")
    assert penalty(play("Cat: aid Bob injury=1 roll=50", fight=fight)) == -10


def test_first_aid_leaves_a_tenth():
    assert penalty(camp("Ann: aid Bob injury=1 total=300")) == -4


def test_first_aid_comes_after_the_fight():
    refused(camp("start Ann"), "aid Bob injury=1 roll=90", "fight")


def test_an_absolute_failure_flags_infection_which_magic_ends():
    fight = camp("Ann: aid Bob injury=1 total=-60")
    assert "infected" in who(fight, "Bob").injuries[0].treatment
    assert who(play("heal Bob 1 magic", fight=fight), "Bob").injuries[0].treatment == "sealed"
    refused(fight, "Cat: aid Bob injury=1 roll=90", "seal")


@pytest.mark.parametrize(
    ("then", "now"),
    [("aggravate Bob injury=1", -40), ("injure Bob 5 at=leg", -45), ("injure Bob 5 at=arm", -20)],
)
def test_relief_is_lost_to_the_gms_word_or_a_new_injury_in_the_same_place(then, now):
    assert penalty(camp("Ann: aid Bob injury=1 roll=90", then)) == now


def test_rest_mends_the_toughness_bonus_in_points_and_in_wounds_each_day():
    fight = camp("damage Bob 50; rest Bob days=2")
    (injury,) = who(fight, "Bob").injuries
    assert (lost(fight), injury.penalty, injury.days_left) == (20, -34, 12)


@pytest.mark.parametrize(("place", "needed"), [("hospital", 60), ("wilds", 85), ("dirty", 110)])
def test_the_last_tenth_is_permanent_unless_a_recovery_roll_succeeds(place, needed):
    def rested(reached):  # the roll + 30 Endurance − 40
        faces = reached if reached < 96 else f"96,{reached - 96}"
        return who(camp(f"rest Bob days=30 place={place} roll={faces}"), "Bob").injuries

    assert rested(needed) == []
    assert [(each.penalty, each.permanent) for each in rested(needed - 1)] == [(-4, True)]


def test_a_permanent_injury_applies_only_under_its_condition():
    fight = camp('rest Bob days=30 roll=10; condition Bob "climbing" injury=1')
    assert [total(fight, f"Bob: check 0 roll=50 {invoked}") for invoked in ("", "invoke=1")] == [50, 46]


def test_a_lost_limb_never_heals_by_rest_but_can_be_eased():
    fight = play('add Bob hp=100; effect Bob "severed:arm"; rest days=99')
    assert penalty(fight) == -30
    assert penalty(play("ease Bob 20", fight=fight)) == -10


def test_a_rest_ends_first_aids_relief_of_a_lost_limb():
    fight = camp("clear Bob injuries; injure Bob 45 at=arm severed; Ann: aid Bob roll=90")
    assert penalty(fight) == -20
    assert penalty(play("rest", fight=fight)) == -45


def test_a_rest_binds_all_bleeding():
    bob = who(camp("bleed Bob 12; rest"), "Bob")
    assert (bob.bleed, bob.hp) == (0, 100)


def test_staunching_someone_who_is_not_bleeding_is_refused():
    refused(camp("bleed Bob 12; rest"), "Ann: staunch Bob", "not-bleeding")
    refused(camp("start Ann"), "staunch Bob", "not-bleeding")


def test_the_dying_do_not_outlive_their_rest():
    fight = camp('effect Bob "dies:9"; rest Ann')
    assert who(fight, "Bob").dying == 9
    assert who(play("rest", fight=fight), "Bob").health == "dead"


def test_the_gm_is_asked_before_a_rest_that_the_dying_will_not_outlive():
    fight = camp('effect Bob "dies:2"')
    question = submit(fight, "rest days=2")
    assert (question.kind, who(fight, "Bob").dying) == ("confirm", 2)
    assert "Bob is dying" in question.text
    assert respond(fight, question, "n") is None
    assert who(fight, "Bob").dying == 2
    assert respond(fight, question, "y").written
    assert who(fight, "Bob").health == "dead"
    assert submit(fight, "rest").written
