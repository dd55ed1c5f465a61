import pytest

from core.engine.state import State
from core.modules.armoury.catalogue import CATALOGUE
from core.modules.armoury.pricing import Piece, intelligence_for, price
from fightlog import Refusal
from tests.support import duel, events, has, lost, play, refused, total, who

PRICED = [
    ("shield", 6, 0, 0.5),
    *((name, 6, 0, 1) for name in ("flak", "leather", "breastplate", "light-mail")),
    ("heavy-mail", 6, 0.5, 0.5),
    ("plate", 5, 1, 1),
    ("refractor-field", 5, 0, 2),
    *((name, 5, 0.5, 1.5) for name in ("mesh", "full-plate", "light-mail shield")),
    *((name, 4, 1, 2) for name in ("carapace", "full-plate shield")),
    ("conversion-field", 4, 0, 3),
    ("powered", 4, 0, 6),
    ("torquemada", 2, 0, 17.5),
    ("powered flak", 3, 0.5, 7),
    ("mesh flak", 4, 1, 2.5),
    ("flak refractor-field", 4, 0, 3),
    ("stasis-field", 1, 0, 25),
    ("flak visor", 6, 0, 1.5),
    ("flak mount", 5, 0, 1),
    ("flak armoured-mount", 4, 0, 1),
]


def armed(*parts, a="int=70", b="int=70"):
    return duel(*parts, a=a, b=b, options="armoury=on")


@pytest.mark.parametrize(("names", "save", "move", "points"), PRICED)
def test_the_formulas_give_every_row_of_the_table(names, save, move, points):
    whole = price(State(), [CATALOGUE[name] for name in names.split()])
    assert (whole.save, whole.move, whole.points) == (save, move, points)


def test_an_always_save_multiplies_rounded_up_and_needs_intelligence_6():
    assert price(State(), [Piece("it", 5, 0.5, always=2)]).points == 11  # 3.5 × 2 × 1.5
    assert price(State(), [Piece("it", 6, 0.5, always=1)]).intelligence == 6


def test_rare_metal_is_a_pip_better_loses_no_movement_and_costs_fifty_times():
    whole = price(State(), [Piece("it", 5, 1, rare=True)])
    assert (whole.save, whole.move, whole.points) == (4, 0, 50)


def test_invulnerable_armour_costs_50():
    assert price(State(), [Piece("it", 1)]).points == 50


def test_natural_armour_is_a_point_a_pip_up_to_half_toughness_less_one():
    hide = Piece("hide", 4, kind="natural")
    assert (price(State(), [hide], 8).points, price(State(), [hide], 8).intelligence) == (3, 0)
    with pytest.raises(Refusal, match="allows 2"):
        price(State(), [hide], 7)
    refused(armed(), "wear Bob natural=1", "allows 0")


@pytest.mark.parametrize(("points", "level"), [(0.5, 4), (1, 5), (2, 5), (2.5, 6), (3, 6), (3.5, 7)])
def test_dearer_armour_needs_more_intelligence(points, level):
    assert intelligence_for(points) == level


@pytest.mark.parametrize("pieces", ["carapace shield", "refractor-field conversion-field stasis-field"])
def test_carapace_is_worn_alone_and_fields_two_at_most(pieces):
    refused(armed(), f"wear Bob {pieces}", "alone|At most 2")


def test_without_the_intelligence_it_takes_a_manual_and_less_than_intelligence_on_2d6():
    # Flak needs 5, and 19 ÷ 5 + 1 is 4.
    refused(armed(b="int=19"), "wear Bob flak", "Intelligence 20")
    assert who(armed("wear Bob flak manual roll.manual=1,2", b="int=19"), "Bob").conditions
    assert not who(armed("wear Bob flak manual roll.manual=2,2", b="int=19"), "Bob").conditions


def test_whoever_needs_no_manual_wears_the_armour_and_rolls_no_dice_for_one():
    assert who(armed("wear Bob flak manual", b="int=30"), "Bob").conditions == ["flak (1 pip)"]
    refused(armed(b="int=30"), "wear Bob flak manual roll.manual=6,6", "No die called 'manual'")


def test_an_ordinary_intelligence_of_30_is_7_and_so_enough_for_any_armour():
    assert who(armed("wear Bob torquemada", b="int=30"), "Bob").conditions == ["torquemada (5 pips)"]
    refused(armed(b="int=29"), "wear Bob torquemada", "Intelligence 30")


def test_each_pip_takes_10_off_in_place_of_the_sheets_armour():
    assert lost(armed("wear Bob mesh; attack Bob roll=95", b="int=70 armour=heavy")) == 25


@pytest.mark.parametrize(
    ("sheet", "manner", "damage"),
    [
        ("", "", 45 - 20),
        ("", "flank", 60 - 10),
        ("", "rear", 80 - 10),
        ("weapon=greatsword", "", 45 - 10),
        ("busy", "", 45 - 10),
        ("shield=20", "shield", 25 - 10),
    ],
)
def test_a_shields_pip_needs_the_front_a_free_arm_and_its_bonus_unclaimed(sheet, manner, damage):
    assert lost(armed(f"wear Bob leather shield; attack Bob roll=95 {manner}", b=sheet)) == damage


def test_a_shield_of_rare_metal_loses_both_its_pips_from_the_rear():
    assert lost(armed("wear Bob shield leather rare; attack Bob roll=95 rear")) == 80 - 10


def test_a_shield_counts_once_where_gritty_makes_it_armour_too():
    setting = "option gritty=on shield=armour; wear Bob leather shield"
    assert lost(armed(setting, "attack Bob roll=95", b="shield=20")) == 45 - 20


def test_a_second_weapon_leaves_no_arm_for_a_shields_pip():
    setting = "option gritty=on; wear Bob leather shield; Bob: offhand dagger force"
    assert lost(armed(setting, "attack Bob roll=95")) == 45 - 10


def test_under_armour_db_each_pip_adds_10_to_the_db_and_the_board_says_so():
    fight = armed("option armour=db; wear Bob mesh", b="armour=heavy")
    assert who(fight, "Bob").db == 20
    assert has(fight.why("Bob.db").splitlines()[0], "db", 20)
    assert total(fight, "attack Bob roll=95") == 125
    assert lost(fight) == 25


def test_under_armour_severity_each_pip_is_a_step_off_the_critical():
    reply = armed("option armour=severity; wear Bob mesh").do("attack Bob roll=95")
    assert events(reply, "attack-resolved")[0].damage == 45  # a C
    assert [each.severity for each in events(reply, "critical-scored")] == ["A"]


def test_a_ranged_sneak_attack_meets_no_db_even_from_pips():
    setting = "option gritty=on armour=db; wear Bob mesh; sneak Bob"
    fight = armed(setting, a="weapon=bow ranged-ob=50", b="db=10 armour=heavy")
    assert total(fight, "attack Bob roll=60") == 110


@pytest.mark.parametrize("worn", ["", "wear Bob powered"])
def test_a_mighty_blow_that_penetrates_loses_no_severity_to_armour(worn):
    fight = armed("option gritty=on armour=severity; edit Ann weapon=warpick", worn, b="armour=heavy")
    assert [each.severity for each in events(fight.do("penetrate Bob total=126"), "critical-scored")] == [
        "E"
    ] * 2


@pytest.mark.parametrize(("face", "damage"), [(4, 35), (5, 0)])
def test_an_always_save_is_a_d6_that_cancels_the_hit(face, damage):
    assert lost(armed(f"wear Bob flak always=2; attack Bob roll=95 roll.save={face}")) == damage


def test_the_odds_allow_for_an_always_save():
    assert armed("wear Bob flak always=2").odds("attack Bob").hit == pytest.approx(0.5 * 4 / 6)


@pytest.mark.parametrize(("intelligence", "expected"), [(19, 50), (20, 60)])
def test_armour_more_than_two_levels_over_a_foes_intelligence_frightens_it(intelligence, expected):
    assert total(armed("wear Bob powered", a=f"int={intelligence}"), "attack Bob roll=10") == expected


def test_a_stasis_field_makes_its_wearer_immune_and_idle_for_a_round_but_never_two_running():
    fight = armed("wear Ann stasis-field; stasis; next; attack Ann total=300")
    assert lost(fight, "Ann") == 0
    refused(fight, "Ann: attack Bob", "stasis")
    refused(play("next", fight=fight), "stasis", "stasis-too-soon")
    assert lost(play("next; attack Ann roll=80", fight=fight), "Ann") == 30
    assert "in stasis" in who(play("next; stasis", fight=fight), "Ann").conditions


@pytest.mark.parametrize(
    ("gear", "die", "penalty"), [("", "roll.Ann=3", 0), ("", "roll.Ann=4", -50), ("visor", "", 0)]
)
def test_a_conversion_field_that_is_hit_blinds_on_a_4_unless_visored(gear, die, penalty):
    fight = armed(f"wear Bob conversion-field; wear Ann {gear}")
    refused(fight, "flash Bob Ann", "no-flash")
    assert who(play(f"attack Bob roll=90; flash Bob Ann {die}", fight=fight), "Ann").penalty == penalty
