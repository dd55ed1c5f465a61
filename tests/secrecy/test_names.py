"""A name, a number or a place in the list tells of nobody whom the players have not seen."""

from pathlib import Path

import pytest

from fightlog import Fight
from fightlog.fight_file import FightFile
from fightlog.language.forms.model import Filled
from tests.secrecy.outputs import assert_same, everything
from tests.support import has, play, who

ANN = "add Ann side=heroes hp=90"
GOBLIN = "add Goblin side=foes hp=9"


def names(fight):
    return [each.name for each in fight.players_status().combatants][1:]


@pytest.mark.parametrize(
    ("secret", "lines"),
    [
        (f"{GOBLIN} count=2 hidden", f"{GOBLIN} count=1"),
        (f"{GOBLIN} count=2 hidden", f"{GOBLIN} count=2; {GOBLIN} count=1"),
        (f"{GOBLIN} count=2 hidden", f"{GOBLIN} count=3 encounter=ford; bring ford"),
        (f"{GOBLIN} hidden", f"{GOBLIN} encounter=ford; bring ford; bring ford"),
    ],
)
def test_a_newcomer_is_numbered_as_if_the_hidden_were_not_there(secret, lines):
    assert_same(everything(play(ANN, lines)), everything(play(ANN, secret, lines)))


def test_so_is_one_from_a_form_and_one_beside_those_in_disguise():
    fight = play(ANN, f"{GOBLIN} count=2 alias=Figure")
    fight.do(fight.screen().line(Filled("add", {"name": "Goblin", "hp": "9"})))
    assert names(fight) == ["Figure", "Figure 2", "Goblin1"]


@pytest.mark.parametrize(
    ("alias", "expected"), [("", ["Goblin1", "Goblin2", "Goblin3"]), ("alias=Dog", ["Dog", "Dog 2", "Dog 3"])]
)
def test_the_hidden_are_numbered_as_they_appear_and_keep_that_number(alias, expected):
    fight = play(ANN, f"{GOBLIN} count=3 hidden {alias}; reveal Goblin3")
    assert names(fight) == expected[:1]
    play("edit Goblin3 hidden; edit Goblin1 hidden=off", fight=fight)
    assert names(fight) == expected[1:2]
    play("reveal Goblin2 Goblin3; damage Goblin3 5", fight=fight)
    assert (names(fight), fight.players_status().combatants[1].health) == (expected, "wounded")


def test_a_number_does_not_count_those_who_came_and_went_unseen():
    assert names(play(ANN, f"{GOBLIN} count=3 hidden; retire Goblin1 Goblin2; reveal Goblin3")) == ["Goblin1"]


def test_those_who_appear_in_order_or_have_a_number_of_their_own_keep_their_names():
    fight = play(ANN, f"{GOBLIN} count=2 hidden; add Agent47 hp=9 hidden; reveal Goblin*; reveal Agent47")
    assert names(fight) == ["Goblin1", "Goblin2", "Agent47"]


def test_the_gm_is_told_what_they_call_it_and_a_seat_strikes_the_one_that_it_sees():
    fight = play(ANN, f"option criticals=manual; edit Ann ob=50; {GOBLIN} count=2 hidden db=0")
    assert "know Goblin3 as Goblin1" in fight.do(f"{GOBLIN} count=1 db=0").text
    fight.do("start Ann")
    fight.seating().seat(fight.seating().give("Ann")[1]).do("attack Goblin1 roll=55")
    assert [(who(fight, name).hp, who(fight, name).alias) for name in ("Goblin1", "Goblin3")] == [
        (9, ""),
        (4, "Goblin1"),
    ]


def test_someone_who_is_revealed_is_listed_last():
    assert names(play(ANN, "add Spy hp=9 hidden; add Orc hp=9; reveal Spy; add Rat hp=9")) == [
        "Orc",
        "Spy",
        "Rat",
    ]


DUKE = "add Duke side=foes hp=50 encounter=betrayal"


def test_an_encounter_names_the_fight_for_the_gm_and_only_a_title_does_for_the_players():
    fight = play(ANN, DUKE, "start Ann encounter=betrayal; end")
    assert fight.fights()[0].name == "betrayal"
    for each in (fight, play("".join(fight.export("script")).partition("\n")[2])):
        assert "betrayal" not in str(list(each.log(players=True))) + "".join(
            each.export("html", players=True)
        )
    fight.do("fix 4 title=Supper")
    assert has(everything(fight)["markdown"], "begins", "Supper")


@pytest.mark.parametrize(
    "lines",
    [
        "preset Curse ob=-5 secret; mark Ann Curse; drop 2",
        "preset Curse ob=-5 secret; mark heroes Curse; fix 2 preset Hex ob=-5 secret",
        "preset Curse ob=-5 secret; mark Ann Curse; insert 3 preset Curse ob=-9",
        "mark Ann Curse secret; mark Ann Curse ob=-5; drop 2",
    ],
)
def test_a_secret_mark_stays_secret_whatever_becomes_of_what_made_it_so(lines):
    fight = play(ANN, lines)
    assert [(mark.name, mark.secret) for mark in who(fight, "Ann").marks] == [("Curse", True)]
    assert "Curse" not in str(everything(fight))


def test_it_does_so_in_a_file_of_an_earlier_release_too(tmp_path):
    export = Path(__file__).with_name(
        "secret-preset.jsonl"
    )  # preset Curse ob=-5 secret; add Ann; mark Ann Curse
    FightFile(tmp_path / "old.fight").import_jsonl(export.read_bytes().splitlines())
    with Fight.open(tmp_path / "old.fight") as fight:
        fight.do("drop 1")
        assert ([mark.secret for mark in who(fight, "Ann").marks], fight.audit().ok) == ([True], True)


def test_correcting_the_mark_itself_shows_it():
    assert "Curse" in str(everything(play(ANN, "preset Curse secret; mark Ann Curse; fix 3 secret=off")))


@pytest.mark.parametrize("format", ["markdown", "html", "csv", "recap"])
def test_the_files_name_is_in_no_export_for_the_players(tmp_path, format):
    with Fight.open(tmp_path / "betrayal.fight") as fight:
        assert "betrayal" not in "".join(play(ANN, "start; end", fight=fight).export(format, players=True))
