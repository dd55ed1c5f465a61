import json

import pytest
from msgspec.structs import replace

from fightlog import Fight
from fightlog.web.views import gm_view, players_view
from tests.campaign.scene import AT_THE_FORD, camp, campaign, names
from tests.support import duel, has, play, refused, state_of, who


def test_the_retired_leave_the_present_and_stay_in_the_history():
    fight = camp(AT_THE_FORD)
    assert names(fight) == ["Ada", "Bo"]
    assert [each.health for each in fight.status(at=15).combatants][2] == "dead"
    assert fight.do("rest").text.count("rests for") == 2
    assert names(play("undo 2", fight=fight)) == ["Ada", "Bo", "Goblin1", "Goblin2"]
    assert fight.status().round == 1


def test_a_group_that_retires_includes_its_dead_and_those_who_left():
    fight = camp("start Ada encounter=ford; kill Goblin1; leave Goblin2; retire foes")
    assert (names(fight), fight.status().order) == (["Ada", "Bo"], ["Ada", "Bo"])


def test_a_dead_hero_is_of_the_party_and_is_not_retired_at_the_end():
    assert names(camp("start encounter=ford; kill Bo; end retire")) == ["Ada", "Bo"]


def test_a_snapshot_does_not_grow_with_those_who_have_retired():
    once, often = (camp(*["start encounter=ford; end retire"] * count) for count in (1, 9))
    sizes = [len(repr(state_of(each))) for each in (once, often)]
    assert sizes[1] - sizes[0] == 1  # the count of those added has another digit


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "retire", "nobody-to-retire"),
        ("", "retire Ann", "still Ann's turn"),
        ("edit Ann side=outlaws", "end retire", "no-party"),
        ("option initiative=simultaneous; attack Bob total=90", "retire Bob", "blow-to-land"),
    ],
)
def test_retiring_is_refused_where_it_would_lose_something(before, line, cause):
    refused(duel(before), line, cause)


@pytest.mark.parametrize(
    "tie",
    [
        "grapple Bob total=150",
        "Bob: grapple Ann total=150 force",
        "sneak Bob trusted",
        "option criticals=choice; attack Bob total=130",
        "bleed Bob 9; staunch Bob",
    ],
)
def test_nothing_that_bound_someone_to_the_retired_passes_to_a_new_bearer_of_the_name(tie):
    fight = duel(tie, options="gritty=on")
    assert who(fight, "Ann").conditions
    assert who(play("retire Bob; add Bob hp=50", fight=fight), "Ann").conditions == []


def test_those_who_rolled_initiative_with_the_retired_stay_together_and_apart_from_its_namesake():
    fight = play("add Rat count=3 together hp=9; retire Rat1; add Rat1 hp=9")
    assert [roll.slot for roll in fight.do("start").dice] == ["Rat2", "Rat1"]


def test_the_players_are_told_of_those_in_sight_who_retire_under_the_names_that_they_know():
    fight = camp("start Ada encounter=ford; edit Goblin1 alias=Shape; edit Goblin2 hidden; retire foes")
    assert list(fight.log(players=True))[-1].lines == ["Shape is retired."]


def test_why_cites_the_entries_of_the_bearer_at_the_time():
    fight = campaign("fix 4 db=1")
    assert "entry 6" in next(line for line in fight.why(8).splitlines() if "DB" in line)
    assert "entry 18" in next(line for line in fight.why(20).splitlines() if "DB" in line)


def test_a_ledger_is_of_the_latest_bearer_unless_a_fight_says_which():
    fight = campaign()
    assert has(fight.why("Goblin1.hp").splitlines()[0], "hp", 15)
    assert "entry 8" not in fight.why("Goblin1.hp")
    assert has(fight.why("Goblin1.hp", fight=1), "Goblin1", "−25", "entry 16", "retired")


@pytest.fixture
def unretired(tmp_path):
    """Goblin1 died and Goblin2 left in the first fight."""
    with Fight.open(tmp_path / "a.fight") as fight:
        yield camp(AT_THE_FORD.replace("end retire", "end"), "start Ada encounter=bridge", fight=fight)


def test_those_who_died_or_left_in_earlier_fights_are_folded_away_behind_a_count(unretired, cli):
    gms = gm_view(unretired, 1)
    boards = (
        cli("status", "a.fight")[1],
        cli("status", "a.fight", "--players")[1],
        replace(gms, screen=replace(gms.screen, muster=None)),  # Goblins are still prepared
        replace(players_view(unretired), passages=[]),
    )
    for shown in map(str, boards):
        assert (has(shown, "2 more", "earlier fights"), "Goblin" in shown) == (True, False)


def test_the_folded_away_stay_in_the_json_and_can_be_shown(unretired, cli):
    rows = json.loads(cli("status", "a.fight", "--json")[1])["combatants"]
    assert [each["name"] for each in rows if each["bygone"]] == ["Goblin1", "Goblin2"]
    for shown in (
        cli("status", "a.fight", "--all")[1],
        unretired.do("status all").text,
        gm_view(unretired, 1, everyone=True).screen.rows,
    ):
        assert "Goblin1" in str(shown)


def test_those_who_fall_in_this_fight_or_come_back_to_it_stay_on_the_board(unretired):
    play("kill Troll; join Goblin2; leave Goblin2; edit Goblin1 fate=1; fate Goblin1; end", fight=unretired)
    assert not any(each.bygone for each in unretired.status().combatants)


def test_a_hero_who_fled_an_earlier_fight_stays_on_the_board_and_is_named_at_the_start():
    fight = camp("start; leave Bo; end")
    assert has(fight.do("start encounter=ford").text, "Bo", "left", "`join Bo`")
    assert not who(fight, "Bo").bygone
