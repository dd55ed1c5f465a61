import pytest

from tests.support import duel, events, lost, refused, total, who


def gritty(*parts, weapon="sword", b="", options=""):
    """Ann has 50 in every OB."""
    armed = f"edit Ann weapon={weapon} brawl-ob=50 ranged-ob=50"
    return duel(armed, *parts, b=b, options=f"gritty=on {options}")


def test_a_round_of_preparation_buys_25_or_double_damage_once():
    fight = gritty("prepare bonus; next; next")
    assert [total(fight, "attack Bob total=-10 force") for _ in range(2)] == [65, 40]
    assert lost(gritty("prepare damage; next; next; attack Bob roll=70", b="armour=light")) == 30


def test_a_preparation_lapses_after_the_next_round():
    assert total(gritty("prepare bonus", *["next; next"] * 2), "attack Bob roll=10") == 60


@pytest.mark.parametrize(
    ("sneak", "damage"), [("roll=51 roll.spot=50", 20), ("roll=50 roll.spot=50", 0), ("trusted", 20)]
)
def test_a_melee_sneak_attack_always_hits_for_double_a_margin_of_at_least_10(sneak, damage):
    assert lost(gritty(f"sneak Bob {sneak}; attack Bob roll=10")) == damage


def test_a_melee_sneak_attack_is_a_mighty_blow():
    assert len(events(gritty("sneak Bob trusted").do("attack Bob roll=10"), "critical-scored")) == 2


@pytest.mark.parametrize(("db", "expected"), [(30, 60), (-10, 70)])
def test_against_a_ranged_sneak_attack_db_counts_as_at_most_0(db, expected):
    assert total(gritty("sneak Bob", weapon="bow", b=f"db={db}"), "attack Bob roll=10") == expected


@pytest.mark.parametrize(("gap", "damage"), [("", 40), ("no-gap", 10)])
def test_a_shanks_sneak_attack_ignores_armour_if_there_is_a_gap(gap, damage):
    assert (
        lost(gritty(f"sneak Bob trusted {gap}; attack Bob roll=70", weapon="stiletto", b="armour=heavy"))
        == damage
    )


def test_whoever_has_not_acted_may_attack_a_foe_moving_past_at_10():
    fight = gritty()
    assert total(fight, "Bob: intercept Ann roll=10") == 70
    refused(fight, "Bob: intercept Ann", "already-acted")


@pytest.mark.parametrize(
    ("weapon", "body", "damage"),
    [("mace", "boneless", 15), ("spear", "no-vitals", 15), ("sword", "boneless", 31)],
)
def test_crush_does_half_to_the_boneless_and_puncture_to_those_without_vitals(weapon, body, damage):
    assert lost(gritty(f"grit Bob {body}; attack Bob roll=81", weapon=weapon)) == damage


@pytest.mark.parametrize(("roll", "damage"), [(125, 45), (127, 116)])
def test_a_mighty_blow_may_penetrate_for_half_as_much_again_ignoring_armour(roll, damage):
    assert lost(gritty(f"penetrate Bob total={roll}", weapon="warpick", b="armour=heavy")) == damage


def test_only_a_weapon_with_the_trait_penetrates():
    refused(gritty(), "penetrate Bob", "can't penetrate")
    assert lost(gritty("traits sword penetrate; penetrate Bob total=130")) == 120


@pytest.mark.parametrize(
    ("luck", "armour", "shield"),
    [("", "medium", 20), ("luck roll.luck=50", "heavy", 0), ("luck roll.luck=49", "medium", 20)],
)
def test_a_mighty_blow_may_sunder_armour_or_on_a_luck_test_the_shield(luck, armour, shield):
    bob = who(
        gritty(
            f"grit Bob luck=10; sunder Bob total=130 {luck}", weapon="battleaxe", b="armour=heavy shield=20"
        ),
        "Bob",
    )
    assert (bob.hp, bob.armour, bob.shield) == (200, armour, shield)


def test_shorter_weapons_have_25_less_until_the_reach_weapon_strikes():
    assert total(gritty(b="weapon=spear"), "attack Bob roll=10") == 35
    assert total(gritty(b="weapon=spear"), "attack Bob roll=10 flank") == 75
    assert total(gritty(weapon="pike", b="weapon=spear"), "attack Bob roll=10") == 60


def test_one_who_rushes_in_is_hit_for_certain_and_then_unpenalised():
    fight = gritty("Bob: impale Ann roll=10", b="weapon=spear")
    assert (lost(fight, "Ann"), who(fight, "Bob").activity) == (1, 100)
    assert total(fight, "attack Bob roll=10") == 60


def test_after_a_melee_attack_a_bow_is_unusable_unless_loaded_before_the_round():
    beset = "Bob: attack Ann roll=9 force"
    assert total(gritty(beset, weapon="bow"), "attack Bob roll=10") == 60
    refused(gritty("attack Bob roll=9; next; next", beset, weapon="bow"), "attack Bob", "loaded-too-late")


def test_a_long_load_takes_a_whole_action_and_is_spoilt_by_a_melee_attack():
    empty = "attack Bob roll=9; next; next"
    refused(gritty(empty, "move walk", weapon="crossbow"), "load", "long-load-needs-a-round")
    assert (
        "crossbow empty"
        in who(gritty(empty, "load; next; attack Ann roll=9", weapon="crossbow"), "Ann").conditions
    )


@pytest.mark.parametrize(("other", "kind", "face"), [(39, "slash", 40), (40, "slash", 41), (70, "crush", 70)])
def test_two_weapons_keep_the_higher_critical_face_and_one_more_on_a_tie(other, kind, face):
    fight = gritty("offhand mace; next; next", options="criticals=tables")
    (critical,) = events(fight.do(f"attack Bob roll=70 crit=40 roll.offhand={other}"), "critical-scored")
    assert (critical.critical, critical.face) == (kind, face)


@pytest.mark.parametrize(
    ("value", "armour", "side", "damage"),
    [
        ("bonus", "light", "", 35),
        ("armour", "light", "", 25),
        ("armour", "heavy", "", 12),
        ("armour", "light", "flank", 50),
    ],
)
def test_a_shield_as_armour_is_a_tier_from_the_front_or_3_over_heavy(value, armour, side, damage):
    assert (
        lost(gritty(f"attack Bob roll=95 {side}", b=f"shield=20 armour={armour}", options=f"shield={value}"))
        == damage
    )


def test_a_shield_as_armour_cannot_also_be_claimed():
    refused(gritty(b="shield=20", options="shield=armour"), "attack Bob shield", "shield-is-armour")


def test_a_sneak_attack_lasts_the_turn_and_a_failed_one_the_round():
    assert lost(gritty("sneak Bob trusted; next; next; attack Bob roll=10")) == 0
    refused(gritty("sneak Bob roll=10 roll.spot=90"), "sneak Bob", "spotted")
