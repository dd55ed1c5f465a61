"""Bob has 200 hit points, so a loss of 401 takes him under the line."""

import pytest

from core.basics.dying import is_lingering
from fightlog import Fight, Refusal
from tests.simulation.gm import RandomGM
from tests.support import board, duel, events, has, play, refused, state_of, who

UNDER = "damage Bob 401"


def three(*lines, options=""):
    """Orc is active, then Ada (20 hit points), then Bo."""
    return play(
        f"option criticals=manual seed=1 {options}",
        "add Orc side=foes hp=50 ob=50; add Ada side=heroes hp=20 db=0 fate=1; add Bo side=heroes hp=50",
        "start Orc Ada Bo",
        *lines,
    )


def fate_of(fight, name="Bob"):
    return who(fight, name).health, who(fight, name).dying


@pytest.mark.parametrize(("lost", "dying"), [(400, 0), (401, 6)])
def test_under_minus_the_maximum_a_combatant_is_dying(lost, dying):
    assert fate_of(duel(f"damage Bob {lost}")) == ("down", dying)


def test_the_table_is_told_what_healing_it_takes():
    told = duel().do(UNDER).text
    assert has(told, "Bob", "dying", "6 rounds", "healed", "−200")


def test_death_comes_as_the_sixth_round_after_begins():
    fight = duel(UNDER, *["next"] * 5)
    assert (fight.status().round, *fate_of(fight)) == (6, "down", 1)
    assert fate_of(play("next", fight=fight)) == ("dead", 0)


def test_the_table_may_set_the_rounds():
    assert fate_of(duel(UNDER, "next", options="linger=2")) == ("down", 1)
    refused(duel(), "option linger=0", "from 1 to 999")


@pytest.mark.parametrize("passing", ["next", "next standing", "foes: attack Bo roll=20"])
def test_turns_pass_over_the_lingering(passing):
    assert three("damage Ada 41", passing).status().active == "Bo"


def test_whoever_begins_to_linger_in_their_own_turn_keeps_it_but_cannot_wake():
    fight = three("damage Ada 39; mark Ada Poison hp=-2; next")
    assert (fight.status().active, who(fight, "Ada").stun.may_resist) == ("Ada", False)
    refused(fight, "resist Ada force", "too-far-gone")


def test_a_standing_pass_goes_on_through_a_hero_whom_poison_takes_under_the_line():
    assert three("damage Ada 39; mark Ada Poison hp=-2; next standing").status().active == "Bo"


def test_rounds_go_by_while_everyone_lingers():
    fight = duel(UNDER, "damage Ann 401", *["next"] * 6)
    assert [each.health for each in fight.status().combatants] == ["dead", "dead"]


@pytest.mark.parametrize(("healing", "dying"), [(4, 6), (5, 0)])
def test_only_healing_back_to_the_line_ends_it(healing, dying):
    assert fate_of(three(f"damage Ada 45; heal Ada {healing}"), "Ada") == ("down", dying)


@pytest.mark.parametrize("initiative", ["once", "each-round"])
def test_whoever_is_healed_has_a_place_in_the_order_still(initiative):
    fight = three("damage Ada 45; next; next; heal Ada 45", options=f"initiative={initiative}")
    turns = {fight.status().active, *(play("next", fight=fight).status().active for _ in range(5))}
    assert "Ada" in turns


def test_further_damage_neither_hastens_nor_puts_off_death():
    assert fate_of(duel(UNDER, "next; damage Bob 900")) == ("down", 5)


def test_bleeding_past_the_line_leaves_all_six_rounds():
    assert fate_of(duel("damage Bob 400; bleed Bob 1; next; next")) == ("down", 6)


@pytest.mark.parametrize(("rounds", "under", "healed"), [(3, 2, 2), (9, 5, 8)])
@pytest.mark.parametrize("first", [True, False])
def test_a_criticals_count_runs_beside_it_and_outlasts_the_healing(rounds, under, healed, first):
    critical = f"effect Bob dies:{rounds}"
    fight = duel(*((critical, UNDER) if first else (UNDER, critical)), "next")
    assert fate_of(fight) == ("down", under)
    assert fate_of(play("heal Bob 1", fight=fight)) == ("down", healed)


def test_those_dying_of_a_critical_alone_keep_their_turns():
    assert duel("effect Bob dies:3; next").status().active == "Bob"


@pytest.mark.parametrize("blow", ["finish Bob", "kill Bob", "attack Bob total=0 effect=dead"])
def test_the_lingering_can_be_killed(blow):
    assert fate_of(duel(UNDER, blow)) == ("dead", 0)


def test_a_blow_whose_critical_kills_does_not_tell_of_lingering():
    assert "dying" not in duel().do("attack Bob total=500 effect=dead").text


def test_a_fate_point_ends_it():
    fight = three("damage Ada 45; fate Ada; next")
    assert (who(fight, "Ada").hp, who(fight, "Ada").dying, fight.status().active) == (0, 0, "Ada")


@pytest.mark.parametrize("help_given", ["clear Ada dying", "Bo: kit Ada stabilise total=100 force"])
def test_someone_made_stable_stays_so_until_hurt_again(help_given):
    fight = three(
        "grit Bo kits=1; damage Ada 45", help_given, "heal Ada 1; next; next; next", options="gritty=on"
    )
    assert (who(fight, "Ada").hp, who(fight, "Ada").dying) == (-24, 0)
    assert who(play("damage Ada 1", fight=fight), "Ada").dying == 6


def test_a_lower_maximum_can_begin_it_and_a_higher_one_end_it():
    fight = duel("damage Bob 300; edit Bob hp=149")
    assert fate_of(fight) == ("down", 6)
    assert fate_of(play("edit Bob hp=150", fight=fight)) == ("down", 0)


@pytest.mark.parametrize(
    ("was", "now", "outcome"),
    [
        ("lingering", "hits", ("dead", 0)),
        ("lingering", "never", ("down", 0)),
        ("never", "lingering", ("down", 6)),
    ],
)
def test_a_change_of_the_option_counts_at_once(was, now, outcome):
    assert fate_of(duel(UNDER, f"option death={now}", options=f"death={was}")) == outcome


def test_a_readied_action_does_not_wait_for_the_healing():
    refused(
        duel('ready "x"; next; damage Ann 401; heal Ann 401'), "Ann: interrupt stand", "no action readied"
    )


def test_it_outlasts_the_fight_but_not_a_rest():
    fight = three("damage Ada 45; damage Orc 101")
    told = fight.do("end").text
    assert ("Ada is still dying" in told, "Orc" in told, who(fight, "Ada").dying) == (True, False, 6)
    assert fate_of(play("rest days=1", fight=fight), "Ada") == ("dead", 0)


def test_a_foe_left_dying_is_dead_by_the_next_fight_and_no_part_of_it():
    fight = three("damage Ada 45; damage Orc 101; end; add Rat side=foes hp=5; start Rat Bo; end")
    assert (fate_of(fight, "Orc"), who(fight, "Orc").bygone) == (("dead", 0), True)
    assert (fate_of(fight, "Ada"), fight.fights()[1].fell) == (("down", 6), [])


def test_both_counts_are_carried_into_a_new_file(cli):
    for line in ("add Ada side=heroes hp=20", "effect Ada dies:9", "damage Ada 45"):
        cli("do", "a.fight", line)
    cli("carry", "a.fight", "b.fight")
    assert "dies in 6 rounds" in cli("status", "b.fight")[1]
    assert "dies in 9 rounds" in cli("do", "b.fight", "heal Ada 5")[1]


def test_a_correction_gives_back_the_turns_that_were_passed_over_and_its_reverse_takes_them():
    fight = three("damage Ada 45; next; attack Orc roll=20; next; next")
    was = board(fight)
    reply = fight.do("fix 6 5")
    assert (fight.status().active, fight.status().conflicts, who(fight, "Ada").dying) == ("Bo", [], 0)
    assert "dies in 5 rounds" in reply.text
    assert board(play("fix 6 45", fight=fight)) == was
    assert fight.audit().ok


def test_the_fight_is_won_over_the_dying_who_are_not_told_as_dead():
    fight = duel("attack Bob total=500; end")
    (record,) = fight.fights()
    assert (record.won, record.fell, record.dying, record.died) == ("heroes", ["Bob"], ["Bob"], [])
    assert "Bob lies dying." in "".join(fight.export("recap"))


def test_why_tells_what_began_it_and_when_it_ended():
    told = duel("attack Bob total=500; heal Bob 100").why("Bob")
    (line,) = (line for line in told.splitlines() if "dying" in line)
    assert "Ann's sword" in line
    assert "out of danger" in line.lower()


def test_a_blow_that_lands_with_the_round_is_counted_from_that_round():
    reply = duel("attack Bob total=500; next", options="initiative=simultaneous").do("next")
    assert [each.rounds for each in events(reply, "dying-changed")] == [6, 5]


@pytest.mark.parametrize(
    ("friend", "wins", "death"), [("", 0, 1), ("add Cat side=heroes hp=900 ob=900", 1, 0)]
)
@pytest.mark.parametrize("doom", ["damage Ann 401", "effect Ann dies:900; damage Ann 200"])
def test_a_forecast_counts_a_dying_hero_as_dead_only_if_the_party_loses(friend, wins, death, doom):
    forecast = duel(doom, friend, b="ob=-900").forecast(runs=20)
    assert (forecast.party_wins, forecast.any_death, forecast.combatants[0].dead) == (wins, death, death)


@pytest.mark.parametrize("seed", range(6))
def test_in_random_fights_the_lingering_lie_under_the_line_and_get_no_turn(seed):
    gm, fight, found = RandomGM(seed, modules=bool(seed % 2)), Fight.in_memory(), 0
    play(gm.opening, "option death=lingering", fight=fight)
    for step in range(120):
        before = state_of(fight)
        names = list(before.combatants) or ["nobody"]
        line = f"damage {gm.random.choice(names)} 999" if step % 15 == 0 else gm.line(fight)
        try:
            reply = fight.do(line)
        except Refusal:
            continue
        for each in filter(is_lingering, state_of(fight).combatants.values()):
            found += 1
            assert (each.hp < -each.figures.max_hp, each.stun, each.offer) == (True, "collapsed", None)
            if each.name in before.combatants and is_lingering(before.combatants[each.name]):
                assert each.name not in [event.name for event in events(reply, "activation-began")]
    assert found
