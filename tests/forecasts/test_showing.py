import pytest

from fightlog import Fight, FightlogError
from tests.forecasts.scene import paper
from tests.support import has, who


def shown(fight, path, which, **asked):
    forecast = fight.forecast(show=which, output=path, **asked)
    return forecast, Fight.open(path, create=False)


def test_the_worst_run_is_a_lost_one_and_the_median_is_a_usual_one(tmp_path):
    fight = paper("ob=60", "ob=20")
    _, worst = shown(fight, tmp_path / "worst.fight", "worst", runs=100)
    _, median = shown(fight, tmp_path / "median.fight", "median", runs=100)
    assert (worst.fights()[0].won, worst.fights()[0].died) == ("foes", ["Ann"])
    assert (median.fights()[0].won, who(median, "Ann").hp) == ("heroes", 1)


@pytest.mark.parametrize(
    "options", ["seed=1", "gritty=on armoury=on initiative=each-round", "initiative=simultaneous"]
)
def test_a_run_is_an_ordinary_fight_that_passes_the_audit_and_ends_as_it_was_counted(cli, options):
    cli("do", "c.fight", f"option {options}")
    cli("roster", "c.fight", "party", "--talents")
    cli("do", "c.fight", "add Stray count=2 side=foes hp=900 ob=200")
    cli("do", "c.fight", "add Goblin count=3 together side=foes hp=4d10 ob=50 encounter=fen")
    cli(
        "roster",
        "c.fight",
        "bestiary",
        "--pick",
        "Fen Troll",
        "--pick",
        "Marsh Shaman",
        "--talents",
        "--encounter",
        "fen",
    )
    with Fight.open("c.fight") as fight:
        forecast, run = shown(fight, "run.fight", "worst", encounter="fen", runs=1)
        assert run.audit(fight.head().hash).faults == []
    (record,) = run.fights()
    assert (record.ended, record.rounds) == (True, forecast.rounds)
    assert set(record.died) == {each.name for each in forecast.combatants if each.dead}
    assert {"Fen Troll", "Goblin3"} <= {each.name for each in forecast.combatants}
    assert who(run, "Stray1").left
    attack = next(each for each in run.log() if ": attack " in each.command)
    assert run.do(f"fix {attack.entry} mod=+5").changes
    assert run.audit().ok


def test_with_a_change_the_run_is_of_the_changed_fight_from_that_entry(bridge, tmp_path):
    with Fight.open(bridge) as fight:
        _, run = shown(fight, tmp_path / "run.fight", "median", at=28, change="fix 28 shield", runs=3)
    assert run.history().command_of(29).startswith("fix 28")
    assert has(run.history().command_of(30), "note", "median", "3 runs")
    assert run.audit().ok


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"show": "best", "output": "new.fight"}, "Choose from worst, median"),
        ({"show": "worst"}, "Name a new file"),
        ({"show": "worst", "output": "taken.fight"}, "already"),
        ({"show": "worst", "output": "new.fight", "change": "fix 6 roll=2", "at": None}, "--at 6"),
    ],
)
def test_a_run_that_cannot_be_written_is_refused_before_any_is_played(tmp_path, monkeypatch, asked, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken.fight").write_text("mine")
    with pytest.raises(FightlogError, match=cause):
        paper("ob=40", "ob=30", "attack Bob roll=1; end").forecast(progress=pytest.fail, **asked)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("taken.fight", "mine")]
