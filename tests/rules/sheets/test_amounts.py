import pytest

from tests.support import board, duel, has, lost, play, refused, who


@pytest.mark.parametrize(
    ("line", "down"),
    [
        ("damage Bob 2d10+3 roll=3,4", 10),
        ("damage Bob D6 5", 5),
        ("damage Bob 1d6-4 roll=2", 0),
        ("damage Bob 50; heal Bob 2d6 roll=1,2", 47),
        ("damage Bob 50; heal Bob wounds=1d4 roll=3", 35),
        ("bleed Bob 1d4 roll=3; next; next", 3),
    ],
)
def test_an_amount_may_be_dice_and_is_never_under_0(line, down):
    assert lost(duel(line)) == down


def test_rounds_of_stun_may_be_dice():
    assert who(duel("stun Bob stunned 1d4 roll=3"), "Bob").stun.rounds == {"stunned": 3}


def test_the_engines_faces_are_logged_and_survive_a_correction():
    fight = duel()
    [roll] = fight.do("damage Bob 3d10").dice
    assert (roll.sides, len(roll.faces), lost(fight)) == (10, 3, sum(roll.faces))
    assert lost(play("fix 5 2d10+5", fight=fight)) == sum(roll.faces[:2]) + 5
    assert lost(play("fix 5 7; fix 5 3d10", fight=fight)) == sum(roll.faces)


def test_each_of_a_count_rolls_its_own_hit_points():
    fight = play("option seed=1")
    dice = fight.do("add Rat count=6 hp=3d10").dice
    assert [each.max_hp for each in fight.status().combatants] == [sum(roll.faces) for roll in dice]
    assert len({roll.faces for roll in dice}) > 1


def test_typed_dice_count_for_all_of_a_count_but_those_with_their_own():
    fight = play("add Rat count=3 wounds=2d4 roll=1,2 roll.Rat2.hp=4,4")
    assert [each.max_hp for each in fight.status().combatants] == [15, 40, 15]


def test_rolled_hit_points_stay_with_a_corrected_name():
    fight = play("add Rat count=3 hp=9d100 roll.Rat2.hp=1,1,1,1,1,1,1,1,2")
    before = [each.max_hp for each in fight.status().combatants]
    assert [each.max_hp for each in play("fix 1 name=Bat", fight=fight).status().combatants] == before


def test_the_script_of_the_largest_count_plays_again_though_it_spells_out_every_die():
    fight = play("add Skeleton-Archer count=500 hp=4d10; start")
    assert board(play("".join(fight.export("script")))) == board(fight)


def test_roll_keeps_any_dice_in_the_log_and_changes_nothing():
    fight = duel()
    before = fight.status().combatants
    assert has(fight.do('roll 2d10+1 "weather" roll=3,4').text, "2d10+1", "weather", "3+4 +1 = 8")
    assert fight.status().combatants == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage Bob 101d6", "up to 100 dice"),
        ("damage Bob 99999999999999999999d999999999", "up to 100 dice"),
        ("damage Bob 1d1000", "d2 to d100"),
        ("damage Bob 1d6+1d8", "of one kind"),
        ("damage Bob -1d6", "could fall outside"),
        ("damage Bob 2d6 roll=7,1", "not-a-face"),
        ("damage Bob 2d6 roll=5", "too-few-faces"),
        ("damage Bob 2d6 roll=1,2,3", "too-many-faces"),
        ("damage Bob 5 roll=3", "unused-die"),
        ("roll 12", "not-dice"),
        ("add Rat count=500 hp=5d6", "at most 2,000 dice"),
    ],
)
def test_dice_that_make_no_sense_or_are_too_many_are_refused(line, cause):
    refused(duel(), line, cause)
