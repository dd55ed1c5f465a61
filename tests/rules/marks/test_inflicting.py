import pytest

from fightlog import Fight
from tests.rules.marks.scene import marks, trio
from tests.support import board, events, lost, play, refused, who

DEFINED = "preset Sick rolls=-10; preset Fangs inflicts=Sick resist=endurance vs=80 lasting"
FEAR = "preset Shy db=-5; preset Dread inflicts=Shy on=meeting resist=cool lasting"


def biting(*parts):
    """Ada has Fangs. The next entry is 9."""
    return trio(DEFINED, "mark Ada Fangs", *parts)


def checked(reply):
    return [(each.name, each.source) for each in events(reply, "check-forced")]


@pytest.mark.parametrize(("roll", "borne"), [(49, ["Sick"]), (50, [])])
def test_whoever_is_wounded_gets_the_mark_unless_they_pass(roll, borne):
    fight = biting(f"attack Orc roll=55 roll.Orc.endurance={roll}")
    assert [(each.name, each.source) for each in who(fight, "Orc").marks] == [(each, "Ada") for each in borne]


@pytest.mark.parametrize(
    "lines",
    [
        "attack Orc roll=10",
        "mark Orc Hide ward=9; attack Orc roll=55",
        "edit Orc armour=heavy; attack Orc roll=55",
    ],
)
def test_a_blow_that_does_no_harm_forces_no_check_and_its_typed_die_is_no_slip(lines):
    assert "Sick" not in marks(biting(f"{lines} roll.Orc.endurance=10"), "Orc")


def test_a_die_for_a_check_that_nothing_could_force_is_refused():
    refused(biting(), "attack Orc roll=55 roll.Orc.endurance=10 roll.Orc.cool=10", "unused-die")


def test_a_weapon_inflicts_its_mark_and_without_resist_there_is_no_check():
    fight = trio("preset Sick rolls=-10; weapon sword inflicts=Sick")
    assert (checked(fight.do("attack Orc roll=55")), marks(fight, "Orc")) == ([], ["Sick"])
    assert marks(play("weapon sword inflicts=none; attack Bo roll=55 force", fight=fight), "Bo") == []


def test_under_simultaneous_initiative_the_check_is_made_at_once_and_the_mark_lands_with_the_blow():
    fight = biting("option initiative=simultaneous; attack Orc roll=55 roll.Orc.endurance=10; next; next")
    assert marks(fight, "Orc") == []
    assert (marks(play("next", fight=fight), "Orc"), lost(fight, "Orc")) == (["Sick"], 5)


def test_a_mob_takes_a_typed_check_for_whichever_member_wounds_that_hero():
    fight = play(DEFINED, "add Ada side=heroes hp=99 db=0; add Bo side=heroes hp=99 db=0")
    play("add Asp count=2 side=asps hp=9 ob=50; mark asps Fangs; start asps", fight=fight)
    fight.do("asps: attack heroes roll=55 roll.Ada.endurance=90 roll.Bo.endurance=10")
    assert (marks(fight, "Ada"), marks(fight, "Bo")) == ([], ["Sick"])


def test_each_foe_checks_once_a_fight_on_meeting():
    fight = trio(FEAR)
    assert checked(fight.do("mark Orc Dread")) == [("Ada", "Orc"), ("Bo", "Orc")]
    assert [checked(fight.do(line)) for line in ("next", "leave Ada", "join Ada", "mark Orc Dread")] == [
        []
    ] * 4
    assert checked(fight.do("add Cy side=allies hp=9")) == [("Cy", "Orc")]
    assert checked(fight.do("add Imp side=foes hp=9")) == []
    assert len(checked(play("end", fight=fight).do("start"))) == 3


def test_the_hidden_are_met_as_they_are_revealed_and_the_senseless_meet_as_they_wake():
    fight = trio(FEAR, "edit Orc hidden; mark Orc Dread; damage Bo 100")
    assert checked(fight.do("reveal Orc")) == [("Ada", "Orc")]
    assert checked(fight.do("heal Bo 90")) == [("Bo", "Orc")]


def test_a_mob_that_was_added_together_is_met_as_one():
    fight = play(FEAR, "add Ada side=heroes hp=9; add Bat count=3 together hp=9; mark Bat* Dread")
    assert checked(fight.do("start")) == [("Ada", "Bat1")]


def test_with_no_party_each_side_meets_the_others():
    fight = play(FEAR, "add A side=red hp=9; add B side=red hp=9; add C side=blue hp=9; mark A Dread")
    assert checked(fight.do("start")) == [("C", "A")]


def test_several_checks_of_one_skill_are_typed_by_their_source():
    fight = play(FEAR, "add Ada side=heroes hp=9; add Wight hp=9; add Ghost hp=9; mark Wight,Ghost Dread")
    fight.do("start roll.Ada.cool.Ghost=10 roll.Ada.cool.Wight=90")
    assert who(fight, "Ada").marks[0].source == "Ghost"


def test_an_inflicted_mark_may_inflict_another_within_the_same_entry():
    fight = trio("preset C db=-1; preset B inflicts=C on=meeting; preset A inflicts=B on=meeting; mark Orc A")
    assert (marks(fight, "Ada"), marks(fight, "Orc")) == (["B"], ["A", "C"])


def test_a_chain_that_is_too_long_is_refused():
    links = (f"preset M{n} inflicts=M{n - 1} on=meeting" for n in range(1, 60))
    refused(trio("preset M0 db=-1", *links), "mark Orc M59", "endless-chain")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("preset Sick inflicts=Fangs", "Sick → Fangs → Sick"),
        ("preset Pox inflicts=Pox", "in-a-circle"),
        ("mark Ada Sick inflicts=Fangs", "in-a-circle"),
        ("preset Poisoned inflicts=Venom", "in-a-circle"),
        ("preset Claws inflicts=Sikc", "no preset called 'Sikc'. Did you mean Sick"),
        ("weapon sword inflicts=Nothing", "no-such-preset"),
        ("weapon sword resist=cool", "key-alone"),
        ("preset Claws inflicts=Sick resist=grit", "no skill 'grit'"),
    ],
)
def test_a_circle_or_an_unknown_mark_or_skill_is_refused(line, cause):
    refused(biting(), line, cause)


@pytest.mark.parametrize("line", ["mark Asp Venom encounter=den", "mark Asp Venom", "premark den Asp Venom"])
def test_a_prepared_combatant_comes_on_with_its_marks(line):
    fight = play("add Asp count=2 hp=9 encounter=den", line, "bring den")
    assert [marks(fight, name) for name in ("Asp1", "Asp2")] == [["Venom"]] * 2
    assert marks(play("unmark Asp Venom encounter=den; bring den", fight=fight), "Asp3") == []


def test_a_prepared_mark_cannot_roll_its_length():
    refused(play("add Asp hp=9 encounter=den"), "mark Asp Hide ward=2d6", "count-in-dice")


def test_a_spider_a_fearsome_boss_and_a_priest_need_no_line_but_their_actions():
    fight = play(
        "option criticals=manual; add Ada side=heroes hp=90 db=0 ob=50 knows=bless,mend",
        "add Spider side=foes hp=40 ob=50 encounter=den; mark Spider Venom",
        "add Wight side=foes hp=30 ob=50 db=0 turns=2 encounter=den; mark Wight Fear",
        "start Wight Spider Ada encounter=den roll.Ada.cool=10",
        "attack Ada roll=55; next; attack Ada roll=55 roll.Ada.endurance=10; next roll.Ada.poisoned=2",
        "use mend roll=3,3; next roll.Ada.cool=10; attack Ada roll=55",
    )
    assert (marks(fight, "Ada"), lost(fight, "Ada")) == (["Frightened", "Poisoned"], 5 + 5 + 2 - 6 + 5)
    again = Fight.in_memory()
    again.run("".join(fight.export("script")))
    assert board(again) == board(fight)
    assert fight.audit().ok


def afraid(*rolls, mob="together"):
    """Only Ada meets the Wight and the two Gobs, who all have Fear. A 10 fails her check, and a 90 passes."""
    return play(
        f"add Ada side=heroes hp=70; add Wight side=foes hp=70; add Gob count=2 side=foes hp=9 {mob}",
        "mark foes Fear",
        f"start Ada {' '.join(f'roll.Ada.cool.{each}' for each in rolls)}",
    )


def feared(fight):
    return [mark.source for mark in who(fight, "Ada").marks]


def test_fear_lasts_while_any_who_caused_it_stands():
    fight = afraid("Wight=10", "Gob1=10", "Gob2=90", mob="")
    assert feared(play("kill Gob1", fight=fight)) == ["Wight"]
    assert feared(play("kill Wight", fight=fight)) == []  # she was never afraid of Gob2


def test_fear_of_a_mob_that_was_met_as_one_lasts_until_the_last_of_it_falls():
    fight = afraid("Wight=90", "Gob1=10")
    assert feared(play("kill Gob1", fight=fight)) == ["Gob2"]
    assert feared(play("kill Gob2", fight=fight)) == []


@pytest.mark.parametrize("name", ["wp", "willpower", "Willpower.Ill-starred"])
def test_a_characteristics_die_goes_by_either_of_its_names(name):
    [check] = events(trio().do(f"use jinx Orc roll.Orc.{name}=61"), "check-forced")
    assert check.sum.total == 61 + 30


def test_the_advice_for_a_mistyped_die_never_offers_somebody_elses():
    fight = trio(FEAR, "mark Orc Dread roll.Ada.cool=50 roll.Bo.cool=50", "rename Ada Eve")
    refused(fight, "fix 8 roll.Eve.cool=90", "here. Its dice are Ada.cool and Bo.cool")


def test_a_story_says_whose_ability_gave_a_mark_and_why_says_that_one_resisted_was_never_borne():
    fight = trio("use bless Bo", "use jinx Orc roll.Orc.wp=90 force")
    assert "Ada's bless" in fight.why("Bo")
    assert "is not marked" in fight.why("Orc.Ill-starred")
