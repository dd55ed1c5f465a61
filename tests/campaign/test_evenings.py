"""Several fights, or an evening's play, as one part of a file."""

import json

import pytest

from fightlog import Fight
from tests.campaign.scene import AT_THE_FORD, AT_THE_FORD_AGAIN, CAMP
from tests.support import play

THIRD = "end retire; start Ada encounter=bridge; attack Troll total=130; end"


@pytest.fixture
def evenings(tmp_path, monkeypatch):
    """Each part is played at that hour."""

    def write(*parts):
        with Fight.open(tmp_path / "a.fight") as fight:
            for hour, part in parts:
                monkeypatch.setattr("replay.proposals.now", lambda hour=hour: f"2026-03-01T{hour}:00Z")
                play(part, fight=fight)
        return "a.fight"

    return write


def titles(text):
    return [line[:7] for line in text.splitlines() if line.startswith("Fight ")]


def recap(cli, path, *more):
    return cli("export", path, "--format", "recap", *more)


def test_fight_takes_a_range(cli, evenings):
    path = evenings(("01:00", f"{CAMP}{AT_THE_FORD}{AT_THE_FORD_AGAIN}{THIRD}"))
    assert titles(recap(cli, path, "--fight", "2-3")[1]) == ["Fight 2", "Fight 3"]
    assert titles(cli("stats", path, "--fight", "1-2")[1]) == ["Fight 1", "Fight 2"]
    assert json.loads(cli("log", path, "--fight", "2-3", "--json")[1])[0]["entry"] == 19
    assert cli("replay", path, "--fight", "2-3")[1].startswith("Fights 2 to 3")
    assert "runs backwards" in recap(cli, path, "--fight", "3-2")[2]
    assert "no fight 4" in recap(cli, path, "--fight", "2-4")[2]


@pytest.mark.parametrize(("later", "told"), [("06:59", [1, 2, 3]), ("07:00", [2, 3])])
def test_tonight_is_everything_after_the_last_break_of_six_hours(cli, evenings, later, told):
    path = evenings(("01:00", CAMP + AT_THE_FORD), (later, AT_THE_FORD_AGAIN), ("09:00", THIRD))
    assert titles(recap(cli, path, "--tonight")[1]) == [f"Fight {number}" for number in told]


@pytest.mark.parametrize("players", [(), ("--players",)])
def test_an_evening_that_takes_up_a_fight_tells_only_the_rest_of_it(cli, evenings, players):
    before, _, rest = AT_THE_FORD.partition("next\n")
    path = evenings(("01:00", CAMP + before), ("20:00", "next\n" + rest))
    text = recap(cli, path, "--tonight", *players)[1]
    assert ("goes on from where it was left" in text, "Goblin2 quits the field" in text) == (True, True)
    assert "Ada kills" not in text
    whole, part = (json.loads(cli("log", path, "--json", *players, *more)[1]) for more in ((), ["--tonight"]))
    assert part == whole[-len(part) :]
    assert part[0]["lines"] == ["Goblin2's turn."]
    for format in ("html", "markdown", "csv"):
        assert cli("export", path, "--format", format, "--tonight", *players)[0] == 0


def test_since_is_everything_after_an_entry(cli, evenings):
    path = evenings(("01:00", f"{CAMP}{AT_THE_FORD}{AT_THE_FORD_AGAIN}{THIRD}"))
    assert titles(recap(cli, path, "--since", 16)[1]) == ["Fight 2", "Fight 3"]
    assert json.loads(cli("log", path, "--since", 16, "--json")[1])[0]["entry"] == 17
    assert "no entry 99" in recap(cli, path, "--since", 99)[2]
    assert recap(cli, path, "--since", 16, "--tonight")[0] == 2


def test_an_evening_without_a_fight_has_no_recap_and_says_so(cli, evenings):
    path = evenings(("01:00", CAMP + AT_THE_FORD), ("20:00", "rest days=1"))
    assert "No fight was played after entry 16" in recap(cli, path, "--tonight")[2]


def test_a_secret_entry_between_two_evenings_does_not_join_them_for_the_players(cli, evenings):
    path = evenings(("01:00", CAMP + AT_THE_FORD), ("05:00", "note hush"), ("09:00", AT_THE_FORD_AGAIN))
    assert titles(recap(cli, path, "--tonight", "--players")[1]) == ["Fight 2"]


def test_the_players_report_of_an_evening_has_its_corrections_of_earlier_ones(cli, evenings):
    path = evenings(("01:00", CAMP + AT_THE_FORD), ("20:00", "fix 10 total=70; damage Ada 3"))
    assert (
        "Was: Goblin2 attacks Ada. Hit for 30."
        in cli("export", path, "--format", "html", "--tonight", "--players")[1]
    )
