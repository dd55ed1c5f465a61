import pytest

from core import presets
from fightlog import Refusal
from projections.board.labels import condition_labels
from projections.narration.topics.marks import in_words
from tests.support import ROOT, duel, lost, play, who


def test_a_mark_takes_its_presets_keys_and_the_line_replaces_some():
    [mark] = who(duel("preset Hexed rolls=-10 db=-5 rounds=4; mark Bob hexed db=-20"), "Bob").marks
    assert (mark.name, mark.effects, mark.rounds) == ("Hexed", ["−10 to rolls", "−20 DB"], 4)


def test_a_preset_holds_from_now_on_and_correcting_it_reaches_the_marks_made_from_it():
    fight = duel("preset Keen ob=+10; mark Ann Keen; preset Keen ob=+30; attack Bob roll=60")
    assert lost(fight) == 20
    assert lost(play("fix 5 ob=+15", fight=fight)) == 25


def test_the_tables_own_preset_takes_the_place_of_ours():
    assert who(duel("preset Frightened db=-5; mark Bob Frightened"), "Bob").marks[0].effects == ["−5 DB"]


def test_ours_give_a_length_to_the_line_but_stand_aside_for_its_own_figures():
    fight = duel("mark Ann Poisoned rounds=9; mark Bob Poisoned hp=-3")
    assert (who(fight, "Ann").penalty, who(fight, "Ann").marks[0].rounds) == (-10, 9)
    assert (who(fight, "Bob").penalty, who(fight, "Bob").marks[0].rounds) == (0, None)


@pytest.mark.parametrize("preset", presets.built_in().values(), ids=lambda preset: preset.name)
def test_each_of_our_presets_can_be_given_and_the_rules_say_what_it_does(preset):
    fight = duel(f'mark Bob "{preset.name}"')
    assert who(fight, "Bob").marks[0].name == preset.name
    assert fight.do("next").written
    rows = [line.split(" | ") for line in (ROOT / "docs/conditions.md").read_text("utf-8").splitlines()]
    [row] = [row for row in rows if len(row) > 1 and preset.name in row[0].removeprefix("| ").split(", ")]
    assert row[1].removesuffix(" |") == (
        in_words(preset.keys).replace("lasting, ", "").replace(", lasting", "").replace("lasting", "a label")
    )


def test_the_board_shows_every_passing_mark_and_folds_away_a_long_list_of_talents():
    talents = [f"mark Bob T{n} lasting" for n in range(7)]
    fight = duel(*talents, "mark Bob Undead; mark Bob Slow db=-5 rounds=2")
    labels = [text for _, text in condition_labels(who(fight, "Bob"))]
    assert labels == ["Slow (−5 DB, 2 rounds)", "Undead", "T0", "T1", "+5 more"]
    assert "T6" in fight.do("sheet Bob").text


@pytest.mark.parametrize(
    "line", ["buff Ann", "poison Bob 3", "condition Bob frightened", "condition Bob", "condition"]
)
def test_someone_who_looks_for_conditions_is_told_of_mark(line):
    with pytest.raises(Refusal, match="use `mark`"):
        duel().do(line)


@pytest.mark.parametrize(("length", "days"), [("days=3", 3), ("lasting", None)])
def test_any_length_on_the_line_replaces_the_presets(length, days):
    [mark] = who(duel(f"mark Bob Poisoned {length}"), "Bob").marks
    assert (mark.rounds, mark.days, mark.lasting) == (None, days, True)


def test_a_lasting_mark_whose_figures_need_watching_shows_them():
    labels = condition_labels(who(duel("mark Bob Warded ward=30 lasting; damage Bob 5"), "Bob"))
    assert [text for _, text in labels] == ["Warded (ward 25)"]


def test_a_near_miss_of_a_preset_or_a_skill_is_pointed_out():
    assert "Did you mean Poisoned?" in duel().do("mark Bob Poisened").text
    assert "Did you mean Greatsword?" in duel().do("edit Bob skill.greatswrod=70").text
    assert not any(
        "Did you" in each.text for each in duel().run("mark Bob Wet\nedit Bob skill.lore=9 skill.cool=9")
    )
