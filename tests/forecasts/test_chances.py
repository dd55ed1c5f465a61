from collections import Counter

import pytest

from core.forecast.dice import RunDice
from fightlog import Fight, Refusal
from projections.forecasts.chances import verdict
from projections.forecasts.margins import margin, paired_margin, percent
from tests.forecasts.scene import PLAIN, first_to_hit, paper, risk
from tests.support import play

RUNS = 3000
TIE = 670 / 10_000  # of two rolls of 2d10, which goes to whoever was added first
SIMPLE = {"tactics": "simple"}

ON_PAPER = {
    "plain": (lambda: paper(), SIMPLE, first_to_hit(0.4, 0.3)),
    "second to act": (lambda: paper(start="start Bob Ann"), SIMPLE, 1 - first_to_hit(0.3, 0.4)),
    "initiative still to roll": (
        lambda: paper(b="ob=40", start=""),
        SIMPLE,
        (1 + TIE) / 2 * first_to_hit(0.4, 0.4) + (1 - TIE) / 2 * (1 - first_to_hit(0.4, 0.4)),
    ),
    "a shield unused": (lambda: paper("ob=40 shield=20", "ob=40"), SIMPLE, first_to_hit(0.4, 0.4)),
    "a shield used": (lambda: paper("ob=40 shield=20", "ob=40"), {}, first_to_hit(0.4, 0.2)),
    "two attacks": (lambda: paper("ob=40 attacks=2"), SIMPLE, first_to_hit(1 - 0.6**2, 0.3)),
    "a mark": (lambda: paper("ob=40", "ob=30", "mark Bob Keen ob=+30"), SIMPLE, first_to_hit(0.4, 0.6)),
    "a spell": (lambda: paper("ob=10 skill.magick=60"), SIMPLE, first_to_hit(0.6, 0.3)),
    "a better sword than spell": (lambda: paper("ob=60 skill.magick=10"), SIMPLE, first_to_hit(0.6, 0.3)),
    "a bow, loaded in the turn": (lambda: paper("ranged-ob=40 weapon=bow"), SIMPLE, first_to_hit(0.4, 0.3)),
    "a crossbow, loaded every other turn": (
        lambda: paper("ranged-ob=10 weapon=crossbow"),
        SIMPLE,
        first_to_hit(0.4, 1 - 0.7**2),
    ),
    "armour as DB": (
        lambda: paper(b="ob=30 armour=medium", options="armour=db"),
        SIMPLE,
        first_to_hit(0.2, 0.3),
    ),
    "blows that land together": (
        lambda: paper(options="initiative=simultaneous"),
        SIMPLE,
        0.4 * 0.7 / (1 - 0.6 * 0.7),
    ),
    "standing up first": (
        lambda: paper("ob=40", "ob=30", "prone; next; attack Ann roll=1; next"),
        SIMPLE,
        0.15 + 0.85 * 0.7 * first_to_hit(0.4, 0.3),
    ),
    "an attack already made": (
        lambda: paper("ob=40", "ob=30", "attack Bob roll=1"),
        SIMPLE,
        1 - first_to_hit(0.3, 0.4),
    ),
    # Bob can't hit, and Ann has two turns before the third round's bleeding fells her.
    "bleeding": (
        lambda: paper("ob=40", "ob=-900", "edit Ann hp=2; bleed Ann 1"),
        SIMPLE,
        1 - 0.6 * (1 - 0.2),  # by the second, she is wounded and at −20
    ),
}


@pytest.mark.parametrize("duel", ON_PAPER)
def test_a_duel_that_can_be_worked_out_on_paper_agrees_within_the_margin(duel):
    fight, asked, exact = ON_PAPER[duel]
    forecast = fight().forecast(runs=RUNS, **asked)
    assert forecast.margin < 0.02
    assert forecast.party_wins == pytest.approx(exact, abs=forecast.margin)


def test_about_19_forecasts_in_20_are_within_their_margin():
    fight, exact = paper(), first_to_hit(0.4, 0.3)
    forecasts = [fight.forecast(runs=40, seed=seed, **SIMPLE) for seed in range(200)]
    assert 180 <= sum(abs(each.party_wins - exact) <= each.margin for each in forecasts) < 200


def test_falls_deaths_and_the_length_are_those_on_paper_too():
    forecast, loses = paper("ob=20", "ob=10").forecast(runs=RUNS, **SIMPLE), 1 - first_to_hit(0.2, 0.1)
    dies = loses * 8 / 10  # Bob hits on 91 to 100, and from 93 the damage is past minus her maximum
    assert (risk(forecast, "Ann").dropped, risk(forecast, "Bob").dropped) == pytest.approx(
        (loses, 1 - loses), abs=forecast.margin
    )
    assert forecast.any_death == risk(forecast, "Ann").dead == pytest.approx(dies, abs=forecast.margin)
    assert forecast.rounds == 3  # it is over by the second in 48 of 100, and by the third in 63


def test_a_loaded_attack_table_is_used():
    fight = paper("ob=0")
    rows = ["Roll," + ",".join(map(str, range(1, 21))), "51-150" + ",1" * 20, "1-50" + ",0" * 20]
    fight.do("wield mace")
    fight.run("next\nnext")
    fight.setup().load_tables([("\n".join(rows).encode(), "t.csv")], weapon="mace")
    forecast = fight.forecast(runs=RUNS, **SIMPLE)
    assert forecast.party_wins == pytest.approx(first_to_hit(0.5, 0.3), abs=forecast.margin)


def test_both_sides_falling_together_is_a_draw():
    forecast = paper(options="initiative=simultaneous").forecast(runs=RUNS, **SIMPLE)
    assert forecast.draws == pytest.approx(0.4 * 0.3 / (1 - 0.6 * 0.7), abs=forecast.margin)


def test_a_hundred_rounds_is_a_draw():
    forecast = paper("ob=-900", "ob=-900").forecast(runs=3)
    assert (forecast.party_wins, forecast.draws, forecast.rounds) == (0, 1, 100)
    assert forecast.verdict == "stalemate"


@pytest.mark.parametrize("line", ["damage Bob 1", "kill Bob", "leave Bob"])
def test_a_side_stands_while_a_member_is_neither_collapsed_dead_nor_gone(line):
    forecast = paper("ob=-900", "ob=900", line).forecast(runs=5)
    assert (forecast.party_wins, forecast.rounds) == (1, 1)


def test_one_who_is_only_stunned_still_stands():
    assert paper("ob=-900", "ob=900", "stun Bob unconscious 2").forecast(runs=5).party_wins == 0


def test_an_ally_fights_for_the_party_but_its_death_is_not_one_of_theirs():
    fight = paper("ob=-900", "ob=-900", "add Dog side=allies hp=1 ob=900; add Cat side=allies hp=1; kill Cat")
    forecast = fight.forecast(runs=5)
    assert (forecast.party_wins, forecast.any_death, risk(forecast, "Cat").dead) == (1, 0, 1)


def test_the_dead_of_this_fight_count_and_those_of_earlier_ones_do_not():
    fight = paper("ob=900", "ob=30", "add Cat side=heroes hp=1; kill Cat")
    assert fight.forecast(runs=5).any_death == 1
    fight.run("end\nstart Ann Bob")
    forecast = fight.forecast(runs=5)
    assert (forecast.any_death, [each.name for each in forecast.combatants]) == (0, ["Ann", "Bob"])


def test_a_forecast_from_an_entry_is_of_the_fight_as_it_then_stood():
    fight = paper()
    at, then = fight.head().number, fight.forecast(runs=50)
    fight.run("kill Ann\nend")
    assert fight.forecast(at=at, runs=50) == then


CAMP = f"""{PLAIN}; add Ann side=heroes hp=4 db=0 ob=60
add Rat count=2 side=foes hp=1 db=0 ob=-900 encounter=cellar; add Ogre hp=1 db=0 ob=900 encounter=bridge"""


def test_an_encounter_meets_the_party_with_its_wounds():
    fight = play(CAMP, "revise bridge Ogre ag=0; edit Ann ag=900")
    assert fight.forecast(encounter="br", runs=RUNS, **SIMPLE).party_wins == pytest.approx(0.6, abs=0.02)
    fight.do("damage Ann 3")  # grave, and so at −30
    assert fight.forecast(encounter="br", runs=RUNS, **SIMPLE).party_wins == pytest.approx(0.3, abs=0.02)


def test_an_encounter_meets_the_party_alone_and_its_names_number_on():
    forecast = play(CAMP, "bring cellar; bring bridge").forecast(encounter="cellar", runs=5)
    assert [each.name for each in forecast.combatants] == ["Ann", "Rat3", "Rat4"]
    assert (forecast.party_wins, forecast.verdict) == (1, "easy")


def test_in_a_fight_an_encounter_comes_on_beside_those_who_are_there():
    forecast = play(CAMP, "start encounter=cellar").forecast(encounter="bridge", runs=5)
    assert [each.name for each in forecast.combatants] == ["Ann", "Rat1", "Rat2", "Ogre"]


def test_an_encounters_hit_dice_are_rolled_for_each_run():
    fight = play(
        f"{PLAIN}; add Ann side=heroes hp=1 db=0 ob=-900 ag=0",
        """add Imp hp=1d2 ob=900 ag=900 encounter=hole carried='{"marks":[{"name":"Sick","hp":-1}]}'""",
    )
    forecast = fight.forecast(encounter="hole", runs=1000)  # with 1 hit point, it falls before it can strike
    assert forecast.party_wins == pytest.approx(0.5, abs=forecast.margin)


def test_the_fights_own_seed_is_never_used():
    fights = [paper(options=f"seed={seed}") for seed in ("1", "2")]
    assert fights[0].forecast(runs=200) == fights[1].forecast(runs=200)
    assert fights[0].forecast(runs=200, seed=1) != fights[0].forecast(runs=200)
    dice = RunDice("1", 0)
    own = [fights[0].do("roll 1d100").events[0].total for _ in range(6)]
    assert [dice.draw(100) for _ in range(6)] != own


def test_every_face_is_about_as_likely_as_any_other():
    faces = Counter()
    for run in range(500):
        dice = RunDice("", run)
        faces.update(dice.draw(10) for _ in range(40))
    assert sorted(faces) == list(range(1, 11))
    assert sum((count - 2000) ** 2 / 2000 for count in faces.values()) < 27.9  # χ² with 9 degrees, at 0.1%


def test_a_forecast_writes_nothing(bridge):
    before = bridge.read_bytes()
    with Fight.open(bridge) as fight:
        fight.forecast(runs=3, change=["insert 28 damage goblins 3", "fix 28 shield"], at=30)
    assert bridge.read_bytes() == before


@pytest.mark.parametrize(
    ("script", "asked", "cause"),
    [
        ("add Bob hp=5; add Cat hp=5", {}, "the side heroes"),
        ("add Ann side=heroes hp=5", {}, "no foe to fight"),
        ("add Ann side=heroes hp=5; start", {}, "no foe in this fight"),
        (CAMP, {}, "--encounter. This file has cellar and bridge"),
        (CAMP, {"encounter": "moor"}, "moor"),
        (CAMP + "; revise cellar Rat count=200", {"encounter": "cellar"}, "at most 200 combatants"),
        (CAMP, {"at": 99}, "no entry 99"),
        (CAMP, {"runs": 0}, "from 1 to 1,000,000 runs"),
        (CAMP, {"runs": 1_000_001}, "from 1 to 1,000,000 runs"),
        (CAMP, {"tactics": "carful"}, "Did you mean careful"),
        (CAMP, {"encounter": "cellar", "cores": 0}, "from 1 to 32 cores"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_its_cause(script, asked, cause):
    with pytest.raises(Refusal, match=cause):
        play(script).forecast(**asked)


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("option criticals=manual", "Criticals do nothing here"),
        ("weapon sword critical=fire", "No table is loaded for fire criticals"),
        ("mark Bob Frenzied", "the reminders of Frenzied"),
        ("option gritty=on", "nobody uses their special moves"),
    ],
)
def test_a_forecast_says_what_it_leaves_out(script, said):
    fight = play("add Ann side=heroes hp=5; add Bob hp=5")
    (always,) = fight.forecast(runs=1).notes
    assert "position, flight and cunning" in always
    assert said in play(script, fight=fight).forecast(runs=1).notes[1]


@pytest.mark.parametrize(
    ("wins", "death", "fall", "word"),
    [
        (0.49, 0, 1, "overwhelming"),
        (0.74, 0, 1, "deadly"),
        (1, 0.25, 1, "deadly"),
        (0.94, 0, 0.1, "dangerous"),
        (1, 0.1, 0.1, "dangerous"),
        (0.95, 0.02, 0.1, "fair"),
        (1, 0, 0.2, "fair"),
        (0.95, 0.01, 0.19, "easy"),
    ],
)
def test_the_verdict_follows_the_chances(wins, death, fall, word):
    assert verdict(wins, 0, death, fall) == word


def test_the_margin_is_the_usual_one_for_even_chances_and_is_never_zero():
    assert margin(0.5, 1000) == pytest.approx(1.96 * (0.25 / 1000) ** 0.5, abs=1e-4)
    assert margin(1, 1000) == pytest.approx(3.84 / 1003.84, abs=1e-5)
    assert 0 < paired_margin(Counter({0: 1000})) < 0.003


def test_only_what_always_or_never_happened_is_shown_as_all_or_nothing():
    assert [percent(each) for each in (0, 0.004, 0.5, 0.996, 1)] == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]
