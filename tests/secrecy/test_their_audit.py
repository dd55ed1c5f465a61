"""The players' own audit, and their own side of a blow."""

import json
from itertools import product

import pytest

from fightlog import Fight
from projections.audit.dice import Run, chance_of
from tests.support import duel, has, play

LURKER = "add Lurker side=foes hp=50 ob=50 hidden"


def doubts(fight):
    return [(each.kind, each.passage, each.was, each.now) for each in fight.history().players_audit().doubts]


def test_a_roll_that_was_undone_and_made_again_is_listed_where_it_happened():
    fight = duel("attack Bob roll=7; undo; attack Bob roll=30")
    assert doubts(fight) == [("undone", 4, ["Ann attacks Bob, rolling 7. Miss."], [])]


def test_a_correction_is_listed_with_what_they_had_and_what_they_have():
    ((kind, passage, was, now),) = doubts(duel("attack Bob roll=7; next; fix 5 roll=8"))
    assert (kind, passage, was, now) == (
        *("corrected", 4),
        *(["Ann attacks Bob, rolling 7. Miss."], ["Ann attacks Bob, rolling 8. Miss."]),
    )


def test_harm_that_the_gm_gave_or_took_back_afterwards_is_listed():
    fight = duel("damage Ann 5; kill Bob; undo; drop 5")
    assert [(kind, was) for kind, _, was, _ in doubts(fight)] == [
        ("undone", ["Bob is dead."]),
        ("corrected", ["Ann takes 5 damage."]),
    ]


def test_a_correction_of_many_entries_is_one():
    fight = duel("add Rat count=3 side=rats hp=9 ob=50; rats: attack Ann roll=60 force; fix last mod=-5")
    assert [kind for kind, *_ in doubts(fight) if kind != "overridden"] == ["corrected"]


def test_a_reroll_of_what_they_saw_is_listed_even_if_it_looks_the_same():
    fight = duel("next; attack Ann mod=-500; reroll 6")
    assert [(kind, passage) for kind, passage, *_ in doubts(fight)] == [("rerolled", 5)]


def test_force_and_a_damage_that_the_gm_sets_are_listed_as_overrides():
    ((kind, _, _, (text,)),) = doubts(duel("Bob: attack Ann roll=90 damage=3 force"))
    assert (kind, has(text, "Bob attacks Ann", "forced", "set the damage")) == ("overridden", True)


@pytest.mark.parametrize(
    "secret",
    [
        "damage Lurker 5; undo",
        "Lurker: check ag force; reroll 6",
        "fix 3 ob=90",
        "note hush; drop 6",
        "Lurker: attack Ann roll=90 force; rewind 5",
        "add Assassin side=foes hp=9; Assassin: attack Ann roll=90 force; undo 2",
        "edit Lurker -hidden; kill Lurker; undo 2",
        'note "The duke did it" public; undo',
        "mark Ann Cursed; fix 6 secret",
    ],
)
def test_it_has_no_secret_not_even_one_that_the_gm_let_slip_and_took_back(secret):
    assert duel(LURKER, secret).history().players_audit() == duel().history().players_audit()


def test_the_partys_typed_dice_and_the_engines_are_told_apart_and_the_foes_only_counted():
    fight = duel(
        "attack Bob roll=10; next; attack Ann roll=40; next; attack Bob roll=20; next; attack Ann; next"
    )
    face = fight.do("check ag").dice[0].faces[0]
    report = fight.history().players_audit()
    assert [(each.typed, each.rolls, each.mean) for each in report.dice] == [(True, 2, 15), (False, 1, face)]
    assert (report.foes_typed, report.foes_rolls) == (1, 2)
    # Two dice make 30 or less in 435 ways of 10,000, and 172 or more in as many.
    assert report.dice[0].chance == pytest.approx(0.087)
    assert "about 1 time in 11" in str(report.dice[0])


@pytest.mark.parametrize("total", [3, 40, 151, 152, 250, 300])
def test_how_likely_a_run_is_agrees_with_counting_every_roll(total):
    ways = [0] * 301
    for one, two in product(range(1, 101), repeat=2):
        for sum_ in range(one + two + 1, one + two + 101):
            ways[sum_] += 1
    as_far = sum(count for sum_, count in enumerate(ways) if abs(sum_ - 151.5) >= abs(total - 151.5))
    assert chance_of(3, total) == pytest.approx(as_far / 100**3)


def test_a_long_run_is_judged_by_the_normal_curve():
    assert chance_of(400, 400 * 50.5 + 1.96 * 20 * 28.866) == pytest.approx(0.05, abs=0.001)


def test_it_is_in_their_report_and_in_audit_players_which_counts_no_entries(cli, tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight:
        script = "".join(duel(LURKER).export("script"))
        play(script, "attack Bob roll=7; undo; attack Bob roll=30", fight=fight)
        head, report = fight.head().hash, "".join(fight.export("html", players=True))
    status, text, _ = cli("audit", "a.fight", "--players", "--head", head)
    for told in (text, report):
        assert "Undone: Ann attacks Bob, rolling 7" in told
        assert "typed: 1 roll, mean 30.0" in told
    assert (status, "entries" in text, head in text, "hash that you noted is in it" in text) == (
        0,
        False,
        False,
        True,
    )
    assert json.loads(cli("audit", "a.fight", "--players", "--json")[1])["doubts"][0]["kind"] == "undone"
    assert cli("audit", "a.fight", "--players", "--head", "0" * 64)[0] == 1


def sides(fight, entry):
    sections = fight.history().explain(entry, players=True).sections
    return {each.title: [(row.value, row.label) for row in each.rows] for each in sections if each.rows}


def test_a_player_is_told_their_whole_side_of_a_blow_and_none_of_the_foes():
    fight = duel("parry 20; next; attack Ann roll=90 mod=55 pool=15 shield", a="db=30 shield=20 armour=light")
    assert sides(fight, 7) == {
        "Ann's defence": [("+30", "DB"), ("+15", "parry"), ("+20", "shield"), ("= 65", "off the attack")],
        "What was left": [("30", "came through"), ("−10", "light armour"), ("= 20", "hit points")],
    }
    assert "Ann has 5 pool left." in fight.why(7, players=True)


def test_a_secret_mark_is_not_among_their_defences():
    cursed = duel("mark Ann Curse db=-10 secret; next; attack Ann roll=10", a="db=30")
    assert sides(cursed, 7) == {"Ann's defence": [("+30", "DB"), ("= 30", "off the attack")]}


def test_a_players_own_modifier_is_not_called_the_gms():
    fight = duel()
    seat = fight.seating().seat(fight.seating().give("Ann")[1])
    seat.do("attack Bob roll=20 mod=-5")
    assert "GM's" not in fight.why(5) + seat.do("why 4").text


@pytest.mark.parametrize(
    ("lines", "was", "now"),
    [
        ("next; attack Ann roll=95 crit=10; fix last crit=99", "rolled 10", "rolled 99"),
        ("attack Bob roll=90 crit=85; fix last crit=6", "Critical hit", "Critical hit"),
        ("check ag roll=50 vs=40; fix last vs=200", "success", "failure"),
        ("injure Ann 20 at=leg; fix last 50", "−20", "−50"),
    ],
)
def test_a_corrected_critical_check_or_injury_is_listed(lines, was, now):
    ((kind, _, (old,), (new,)),) = doubts(duel(lines, options="criticals=tables"))
    assert (kind, was in old, now in new, old != new) == ("corrected", True, True, True)


def test_a_foes_check_to_resist_that_was_made_again_is_listed():
    ((kind, _, (was,), _),) = doubts(duel("stun Bob stunned 2; next; resist roll=95; undo; resist roll=10"))
    assert (kind, was) == ("undone", "Bob fights off the stun.")


def test_a_corrected_name_hides_nothing_that_was_undone_and_is_not_given_away():
    fight = duel("attack Bob roll=7; undo; attack Bob roll=8; fix 3 name=Rob")
    assert doubts(fight) == [("undone", 4, ["Ann attacks Rob, rolling 7. Miss."], [])]


def test_a_run_too_unlikely_to_reckon_is_still_told():
    assert "less than 1 time in a million" in str(Run("", True, 200, 90, chance_of(200, 200 * 90)))
