import pytest

from tests.forecasts.scene import a_run, first_to_hit, paper
from tests.rules.field.scene import CHAIN
from tests.support import has, play

FIGHTER = "hp=60 ob=60 db=10"


def on_the_chain(ann, bob, at, *parts):
    return paper(ann, bob, f"{CHAIN}; place Ann road; place Bob {at}", *parts)


@pytest.mark.parametrize(
    ("fight", "tactics", "expected"),
    [
        (("ob=40", "ob=30", "bank"), "careful", first_to_hit(0.4, 0.3)),  # a charge costs nothing
        (("ob=40", "ob=30", "bridge"), "simple", 0.15 + 0.85 * 0.7 * first_to_hit(0.4, 0.3)),
        (
            ("ranged-ob=40 weapon=bow", "ranged-ob=30 weapon=bow", "wall", "zone wall cover=20"),
            "simple",
            first_to_hit(0.2, 0.3),
        ),
    ],
)
def test_a_forecast_on_a_field_agrees_with_the_sum_on_paper(fight, tactics, expected):
    wins = on_the_chain(*fight).forecast(runs=2000, tactics=tactics).party_wins
    assert wins == pytest.approx(expected, abs=0.035)


def test_those_who_are_far_apart_move_up(tmp_path):
    moves = [
        each for each in a_run(on_the_chain("ob=40", "ob=30", "tower"), tmp_path) if each.verb() == "move"
    ]
    assert (moves[0].actor, moves[0].to) == ("Ann", "keep")


def besieged(field, *parts):
    return play(
        "add Hero count=2 side=heroes hp=100 ob=80 db=20; add Orc count=6 side=foes hp=30 ob=50 db=0",
        field,
        *parts,
    )


def test_the_outnumbered_go_to_a_door_and_hold_it(tmp_path):
    commands = a_run(besieged("field doorway", "start Hero1 Hero2"), tmp_path)
    own = [each for each in commands if getattr(each, "actor", "").startswith("Hero")]
    assert [each.to for each in own if each.verb() == "move"] == ["door", "door"]
    assert own[0].verb() == "move"


def test_a_doorway_is_better_for_the_few_than_a_meadow():
    door, meadow = (besieged(f"field {each}").forecast(runs=300).party_wins for each in ("doorway", "open"))
    assert door > meadow + 0.15


def test_the_careful_strike_whoever_is_flanked(tmp_path):
    fight = besieged("zone yard; place * yard; start Hero1 Hero2", "attack Orc4 roll=10; next")
    assert next(each for each in a_run(fight, tmp_path) if each.verb() == "attack").target == "Orc4"


def test_an_archer_falls_back_behind_a_fighter_and_never_advances(tmp_path):
    fight = play(
        f"add Ann side=heroes {FIGHTER} ranged-ob=60 weapon=bow; add Bo side=heroes hp=900 ob=60",
        f"add Orc side=foes {FIGHTER}; {CHAIN}; place * bridge; start Ann Bo Orc",
    )
    moves = [each for each in a_run(fight, tmp_path) if each.verb() == "move" and each.actor == "Ann"]
    assert [each.to for each in moves] == ["road"]


def test_a_blast_is_for_a_crowd_in_one_zone_with_no_friend_there(tmp_path):
    fight = besieged(
        f"{CHAIN}; place foes bank; place Orc1-3,Hero2 bridge; place Hero1 road; place Orc6 wall"
    )
    commands = a_run(play("edit Hero1 knows=fireball skill.magick=60; start Hero1", fight=fight), tmp_path)
    assert [each.target for each in commands if getattr(each, "ability", "")] == ["Orc4", "Orc5"]


def test_an_encounter_is_forecast_on_its_own_field():
    def chance(*parts):
        fight = play(
            "add Hero count=2 side=heroes hp=100 ob=80 db=20",
            "add Orc count=6 hp=30 ob=50 db=0 encounter=den",
            *parts,
        )
        return fight.forecast(runs=300, encounter="den").party_wins

    assert chance("field doorway encounter=den") > chance("field open encounter=den") + 0.15


def test_it_says_what_it_leaves_out_and_who_is_not_placed():
    notes = "\n".join(besieged("field open; place Orc6 off").forecast(runs=5).notes)
    assert has(notes, "plays the field", "flight")
    assert has(notes, "Not placed", "Orc6")


def test_a_hidden_zone_is_played_as_one_that_the_party_knows_of_and_the_forecast_says_so():
    known, hidden = (
        on_the_chain("ob=40", "ob=30", "bank", each).forecast(runs=50) for each in ("", "zone bridge hidden")
    )
    assert hidden.party_wins == known.party_wins
    assert has(" ".join(hidden.notes), "knew every zone")
