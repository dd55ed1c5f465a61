import json

import pytest

from fightlog import Fight
from tests.campaign.scene import camp, names
from tests.support import board, has, play, refused, who


def test_the_prepared_are_on_no_board_and_are_untouched_by_rounds_and_rest():
    fight = camp("start; next; next; end; rest days=3")
    assert names(fight) == [who.name for who in fight.players_status().combatants] == ["Ada", "Bo"]
    assert "Troll" not in "".join(fight.export("markdown", players=True))
    assert who(play("bring bridge", fight=fight), "Troll").hp == 150


def test_start_brings_an_encounter_on_names_the_fight_and_is_one_undo():
    fight = camp("start Troll Ada encounter=bri")
    assert (fight.status().order, fight.fights()[0].name) == (["Troll", "Ada", "Bo"], "bridge")
    assert (names(play("undo", fight=fight)), fight.status().fight) == (["Ada", "Bo"], 0)


def test_the_order_of_a_start_takes_the_groups_and_dice_of_those_who_come_on():
    assert camp("start foes heroes encounter=ford").status().order == ["Goblin1", "Goblin2", "Ada", "Bo"]
    rolled = camp(
        "add Imp hp=2d10 encounter=bridge",
        "start encounter=bridge roll.Imp.hp=3,4 roll.Imp=10,10 roll.Troll=1,1 roll.Ada=5,5 roll.Bo=4,4",
    )
    assert (rolled.status().order, who(rolled, "Imp").hp) == (["Imp", "Ada", "Bo", "Troll"], 7)


def test_an_encounter_is_used_twice_and_its_names_number_on():
    fight = camp("start encounter=ford; bring ford; bring bridge; bring bridge; bring bridge")
    assert names(fight)[2:] == ["Goblin1", "Goblin2", "Goblin3", "Goblin4", "Troll", "Troll2", "Troll3"]


def test_a_dead_namesake_makes_way_in_the_order_for_the_one_who_comes_on():
    fight = camp("start encounter=bridge; kill Troll; end; start Troll encounter=bridge")
    assert fight.status().order == ["Troll2", "Ada", "Bo"]


def test_hit_dice_are_rolled_each_time_that_an_encounter_comes_on():
    fight = camp("add Imp hp=2d10 encounter=pit; bring pit roll=1,2; bring pit roll=9,9")
    assert (who(fight, "Imp").hp, who(fight, "Imp2").hp) == (3, 18)


def test_latecomers_of_several_kinds_keep_their_order_at_the_place_given():
    fight = camp("add Imp hp=9 encounter=ford; start Ada Bo; bring ford after=Ada hidden")
    assert fight.status().order == ["Ada", "Goblin1", "Goblin2", "Imp", "Bo"]
    assert fight.players_status().order == ["Ada", "Bo"]


def test_one_kind_is_brought_on_in_another_number_or_under_another_name():
    assert names(camp("bring ford gob count=3; bring bridge Troll as=Urg"))[2:] == [
        "Goblin1",
        "Goblin2",
        "Goblin3",
        "Urg",
    ]


@pytest.mark.parametrize(
    "line", ["revise ford Goblin count=3 hp=30", "edit gob encounter=ford count=3 hp=30"]
)
def test_a_revision_counts_for_those_who_come_on_after_it(line):
    fight = camp("bring ford", line, "bring ford")
    assert [each.hp for each in fight.status().combatants[2:]] == [20, 20, 30, 30, 30]


def test_encounters_are_listed_until_they_are_discarded():
    fight = camp("add Imp hp=9 encounter=FORD")
    assert fight.do("encounters ford").text.splitlines()[::2] == ["ford", "  Imp        9 hit points"]
    assert "Goblin ×2" in fight.do("encounters").text
    play("discard ford Goblin; discard bridge", fight=fight)
    assert [(each.name, len(each.members)) for each in fight.setup().encounters()] == [("ford", 1)]
    assert "No encounter" in play("discard ford Imp", fight=fight).do("encounters").text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bring cave", "no encounter 'cave'"),
        ("bring ford Troll", "no member of ford"),
        ("add Goblin hp=9 encounter=ford", "already has Goblin"),
        ("add Imp encounter=ford", "no-hit-points"),
        ("add Imp hp=9 initiative encounter=ford", "prepared-for-no-place"),
        ("revise ford Goblin -hp", "no-hit-points"),
        ("revise ford Goblin", "no-revision"),
        ("start Nobody encounter=ford", "no combatant"),
    ],
)
def test_a_bad_line_about_an_encounter_names_its_cause_and_brings_nobody(line, cause):
    refused(camp(), line, cause)


def test_what_is_for_one_kind_or_one_entry_is_refused_for_a_whole_encounter():
    fight = camp("add Imp hp=9 encounter=ford; start Ada; end; start Ada")  # 6 to 9
    refused(fight, "bring ford count=3", "several kinds")
    refused(fight, "start encounter=ford", "`bring` brings ford into it")
    refused(fight, "fix 7 encounter=ford", "encounter-is-a-line")
    refused(fight, "fix 8 retire", "retire-is-a-line")


def test_a_forgotten_encounter_is_inserted_whole():
    fight = camp("add Imp hp=9 encounter=ford; start Ada Bo; insert 7 bring ford")
    assert fight.status().order == ["Ada", "Bo", "Goblin1", "Goblin2", "Imp"]


def test_a_script_with_encounters_plays_again_to_the_same_board():
    fight = camp("start encounter=bridge; end retire; start encounter=bridge; bring ford; fix 5 count=3")
    again = Fight.in_memory()
    again.run("".join(fight.export("script")))
    assert (board(again), again.setup().encounters()) == (board(fight), fight.setup().encounters())


def test_the_prompt_completes_encounters_their_members_and_those_who_will_come_on():
    fight = camp()
    offered = {
        typed: [each.text for each in fight.screen().complete(typed)]
        for typed in ("bring f", "revise ford G", "start encounter=bridge Tr")
    }
    assert offered == {
        "bring f": ["ford"],
        "revise ford G": ["Goblin"],
        "start encounter=bridge Tr": ["Troll"],
    }


def test_a_roster_prepares_an_encounter_with_its_talents_and_brings_nobody_on(cli):
    told = cli(
        "roster", "a.fight", "bestiary", "--pick", "goblin:3,fen troll", "--encounter", "fen", "--talents"
    )[1]
    assert has(told, "Prepared", 4, "fen")
    with Fight.open("a.fight") as fight:
        assert names(fight) == []
        assert names(play("bring fen", fight=fight)) == ["Goblin1", "Goblin2", "Goblin3", "Fen Troll"]
        assert who(fight, "Fen Troll").marks[0].hp


@pytest.fixture
def other(tmp_path):
    with Fight.open(tmp_path / "other.fight") as fight:
        camp(
            "weapon flail critical=crush bonus=5; weapon hex attack=spell; weapon whip",
            "add Ogre count=2 together hp=3d10 ob=40 weapon=flail skill.hex=50 encounter=bridge",
            fight=fight,
        )
        return fight.setup().encounters()


def test_an_encounter_is_copied_from_another_fight_with_the_weapons_that_it_needs(cli, other):
    assert cli("roster", "a.fight", "other.fight", "--encounter", "Bridge")[0] == 0
    with Fight.open("a.fight") as fight:
        assert fight.setup().encounters() == other[1:]
        assert {"flail", "hex", "whip"} & {each.name for each in fight.setup().equipment().weapons} == {
            "flail",
            "hex",
        }
        assert who(play("bring bridge", fight=fight), "Ogre1").ob == 45


def test_without_a_name_every_encounter_of_another_fight_is_copied(cli, other):
    cli("roster", "a.fight", "other.fight")
    assert [each["name"] for each in json.loads(cli("encounters", "a.fight", "--json")[1])] == [
        "ford",
        "bridge",
    ]


def test_an_encounter_that_the_other_fight_lacks_is_refused_and_makes_no_file(cli, other, tmp_path):
    status, _, errors = cli("roster", "a.fight", "other.fight", "--encounter", "cave")
    assert (status, "Choose from ford, bridge" in errors, (tmp_path / "a.fight").exists()) == (1, True, False)


def test_an_encounters_name_of_two_words_needs_no_quotes():
    assert names(camp('add Imp hp=9 encounter="Black Fen"; bring Black Fen'))[2:] == ["Imp"]
