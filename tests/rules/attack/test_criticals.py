import pytest

from core.critical_tables import built_in
from tests.support import board, duel, events, lost, play, refused, total, who


def severities(fight, damage):
    return "".join(
        each.severity for each in events(fight.do(f"attack Bob total={damage + 50}"), "critical-scored")
    )


@pytest.mark.parametrize(
    ("damage", "earned"),
    [
        (9, ""),
        (10, "A"),
        (24, "A"),
        (25, "B"),
        (40, "C"),
        (55, "D"),
        (69, "D"),
        (70, "E"),
        (75, "E"),
        (76, "EE"),
    ],
)
def test_damage_gives_the_severity_and_a_total_of_176_doubles_the_critical(damage, earned):
    assert severities(duel(), damage) == earned


def test_the_table_can_set_its_own_severities():
    assert severities(duel(options="severities=1,2,3,4,50"), 3) == "C"


@pytest.mark.parametrize(("weapon", "kind"), [("sword", "slash"), ("spear", "puncture"), ("mace", "crush")])
def test_by_default_a_critical_is_read_from_the_weapons_table(weapon, kind):
    fight = play(f"add Ann hp=9 ob=50 weapon={weapon}; add Bob hp=300 db=0; start Ann Bob")
    row = next(row for row in built_in(kind).rows if row.severity == "B" and row.low <= 67 <= row.high)
    assert events(fight.do("attack Bob roll=80 crit=67"), "critical-scored")[0].effects == row.effects
    assert (lost(fight), who(fight, "Bob").bleed) == (30 + row.effects.hits, row.effects.bleed)


def test_under_manual_criticals_only_the_severity_is_reported():
    assert lost(duel("attack Bob roll=80", options="criticals=manual")) == 30


def test_under_choice_the_attacker_has_a_move_for_each_step_of_severity():
    fight = duel("attack Bob roll=80", options="criticals=choice")
    refused(fight, "choose damage damage damage", "has 2")
    fight.do("choose damage hinder")
    assert (lost(fight), who(fight, "Bob").penalty) == (35, -10)


def test_typed_effects_replace_the_tables_and_apply_only_on_a_hit():
    effect = 'effect="+5H stunned:2 bleed:2 injury:20:leg"'
    bob = who(duel(f"attack Bob roll=80 {effect}", options="criticals=tables"), "Bob")
    assert (bob.hp, bob.stun.rounds, bob.bleed, bob.injuries[0].location) == (165, {"stunned": 2}, 2, "leg")
    assert who(duel(f"attack Bob roll=10 {effect}"), "Bob").bleed == 0


def test_effects_can_be_typed_in_the_books_notation():
    bob = who(duel('effect Bob "+5H 2∑ 2∫ (-10)"'), "Bob")
    assert (bob.hp, bob.stun.rounds, bob.bleed, bob.penalty) == (195, {"stunned": 2}, 2, -10)


def test_dying_in_three_rounds_does_not_kill_at_once():
    fight = duel('effect Bob "dies:3"', *["next; next"] * 2)
    assert who(fight, "Bob").health == "healthy"
    assert who(play("next; next", fight=fight), "Bob").health == "dead"


def test_an_attackers_bonus_counts_for_its_next_attack_only():
    fight = duel('attack Bob roll=51 effect="bonus:15"')
    assert [total(fight, "attack Bob roll=9 force") for _ in range(2)] == [74, 59]


def test_a_timer_ticks_once_when_the_turn_is_undone_and_passed_again():
    timed = 'effect Bob "penalty:15:2"; stun Bob stunned 3; bleed Bob 1; next; next'
    assert board(duel(timed, "undo; next; undo 2; next; next")) == board(duel(timed))


def test_an_expired_effect_comes_back_on_undo():
    fight = duel('effect Bob "penalty:15:1"; next; next')
    assert who(fight, "Bob").penalty == 0
    assert who(play("undo", fight=fight), "Bob").penalty == -15


def test_a_bonus_from_one_victim_of_a_blast_waits_for_the_next_attack():
    fight = duel('add Cat hp=200 db=0; attack Bob roll=60 area effect="bonus:5"')
    assert total(fight, "attack Cat roll=60 also") == 110
    assert total(fight, "attack Cat roll=60 force") == 115


def test_a_bonus_held_before_a_blast_counts_against_each_of_its_victims_and_is_then_gone():
    fight = duel('add Cat hp=200 db=0; attack Bob roll=60 effect="bonus:5"')
    lines = "attack Bob roll=60 area force", "attack Cat roll=60 also", "attack Cat roll=60 force"
    assert [total(fight, line) for line in lines] == [115, 115, 110]
