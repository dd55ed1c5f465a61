"""A sheet's live figures, and that nothing given in a form is passed over in silence."""

import pytest
from msgspec.structs import replace

from fightlog.language.forms.model import Filled
from tests.support import duel, play, refused, who

ULLA = "add Ulla side=heroes ws=45 s=40 t=40 wounds=14 melee=60 dodge=45"


def preview(fight, verb="add", former=None, **values):
    return fight.screen().sheet_preview(Filled(verb, (former or {}) | values, former))


def values_in(shown):
    return [each.value for each in shown.figures]


def amend(fight, verb, *of, **changes):
    former = fight.screen().form(verb, of=of).values
    return fight.do(fight.screen().line(Filled(verb, former | changes, former)))


@pytest.mark.parametrize(
    ("values", "figures"),
    [
        ({}, ["", "30", "0"]),
        ({"wounds": "14", "melee": "60", "s": "40", "dodge": "45", "t": "40"}, ["70", "70", "25"]),
        ({"hp": "3d10", "weapon": "crossbow", "ranged-ob": "20", "db": "-5"}, ["3d10", "50", "−5"]),
        ({"hp": "9", "skill": {"Melee (Basic)": "60"}}, ["9", "60", "0"]),
    ],
)
def test_a_new_sheet_has_its_figures_before_it_has_a_name(values, figures):
    fight = play(ULLA, "start")
    before = fight.head()
    assert values_in(preview(fight, **values)) == figures
    assert fight.head() == before


def test_the_figures_follow_the_house_rules_and_show_their_working():
    hp, ob, db = preview(play("option wound-hp=6 db-base=50"), wounds="10", melee="55", t="40").figures
    assert (hp.value, ob.value, db.value) == ("60", "55", "20")
    assert "Melee 55" in ob.working
    assert "Toughness 40 − 50" in db.working


def test_an_edit_shows_what_each_figure_was():
    fight = play(ULLA)
    former = fight.screen().form("edit", of=["Ulla"]).values
    assert values_in(preview(fight, "edit", former)) == ["70", "70", "25"]
    changed = preview(fight, "edit", former, t="50").figures
    assert [(each.was, each.value) for each in changed] == [("", "70"), ("", "70"), ("25", "35")]


def test_the_form_of_someone_held_has_the_ob_that_the_board_has():
    fight = duel("grapple Bob total=150; next", options="gritty=on")
    _, ob, _ = preview(fight, "edit", fight.screen().form("edit", of=["Bob"]).values).figures
    assert ob.value == str(50 - 25)
    assert "−25 held" in ob.working


def test_a_prepared_kinds_figures_count_its_marks():
    fight = play("add Orc hp=30 ob=40 encounter=ford; mark Orc Keen ob=+10 lasting encounter=ford")
    former = fight.screen().form("revise", of=["ford", "Orc"]).values
    assert values_in(preview(fight, "revise", former, hp="35")) == ["35", "50", "0"]


def test_a_bad_figure_is_named_in_place_of_the_preview():
    shown = preview(play(), hp="lots")
    assert not shown.figures
    assert "lots" in shown.notes[0]


@pytest.mark.parametrize(("verb", "of"), [("edit", ["Ulla"]), ("revise", ["ford", "Orc"])])
def test_a_filled_sheet_has_no_field_for_whose_it_is(verb, of):
    form = play(ULLA, "add Orc hp=30 encounter=ford").screen().form(verb, of=of)
    assert {"name", "encounter"}.isdisjoint(each.key for each in form.fields)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add Orc hp=9 db=5 t=45", "so Toughness does not"),
        ("add Orc hp=9 db=5 t=45 encounter=ford", "so Toughness does not"),
        ("add Orc hp=9 db=5; edit Orc t=45", "so Toughness does not"),
        ("add Orc hp=9 ob=5; edit Orc s=45", "so Strength does not"),
        ("add Orc hp=9 ob=5 melee=60 s=45", "so Melee and Strength do not"),
        ("add Orc hp=9 wounds=12", "so Wounds do not"),
        ("add Orc hp=9 skill.melee-basic=60", "Did you mean Basic?"),
        ("add Orc hp=9 skill.heal=60", "Did you mean Medicine?"),
        ("add Orc hp=9 skill.dodg=60", "Did you mean Dodge?"),
        ("add Orc hp=9 side=heros", "Did you mean heroes?"),
        ("weapon flail critical=slsh", "Did you mean slash?"),
        ("weapon torch critical=heat", "No table of heat"),
    ],
)
def test_what_is_accepted_and_does_less_than_it_seems_is_said(line, words):
    assert words in play().run(line.replace("; ", "\n"))[-1].text


@pytest.mark.parametrize(
    "line",
    [ULLA, "add Orc side=foes hp=9 ob=5 db=5 ag=40 skill.cool=9 skill.lore=9", "weapon axe critical=crush"],
)
def test_a_sound_sheet_or_weapon_gets_no_remark(line):
    assert not any(words in play().do(line).text for words in ("does not", "Did you mean", "No table"))


@pytest.mark.parametrize(
    ("name", "weapon"),
    [("Melee (Basic)", "sword"), ("melee(two handed)", "maul"), ("Ranged (Bow)", "bow"),
     ("Melee (Brawling)", "unarmed")],
)  # fmt: skip
def test_a_skill_as_the_books_write_it_counts_for_its_weapons(name, weapon):
    fight = play(f"add Orc hp=9 weapon={weapon}")
    amend(fight, "edit", "Orc", skill={name: "60"})
    assert who(fight, "Orc").ob == 60


@pytest.mark.parametrize(("there", "side"), [("heroes", "heroes"), ("heroes", "foes"), ("foes", "allies")])
def test_a_form_makes_no_numbered_twin_of_a_hero_or_an_ally(there, side):
    fight, values = play(f"add Hedwig side={there} hp=9"), {"name": "hedwig", "side": side, "hp": "9"}
    assert "Hedwig is here already" in preview(fight, **values).notes[0]
    refused(fight, fight.screen().line(Filled("add", values)), "name-taken")


def test_the_form_says_what_one_more_foe_will_be_called():
    assert "Wolf3" in preview(play("add Wolf count=2 side=foes hp=9"), name="Wolf", hp="9").notes[0]
    assert preview(play(), name="Wolf", hp="9", count="1").notes == []


FLAIL = (
    "weapon flail hands=2 attack=thrown critical=crush bonus=10 load=25 fumble=8 skill=flails magic reach "
    "inflicts=Poisoned on=meeting resist=endurance vs=90"
)
PLAIN = {"hands": "1", "attack": "melee", "critical": "slash", "bonus": "0", "load": "0", "fumble": "0"}
GO_WITH = {"inflicts": ("on", "resist", "vs"), "resist": ("vs",)}


def test_any_field_of_a_weapon_that_is_emptied_is_as_on_a_plain_one_and_the_rest_stay():
    former = play(FLAIL).screen().form("weapon", of=["flail"]).values
    assert len(former) == 14
    for key in former.keys() - {"name"}:
        amend(fight := play(FLAIL), "weapon", "flail", **{key: ""})
        kept = {k: v for k, v in former.items() if k not in (key, *GO_WITH.get(key, ()))}
        assert (
            fight.screen().form("weapon", of=["flail"]).values
            == PLAIN | ({"on": "wound"} if key == "on" else {}) | kept
        ), key


def test_a_weapon_that_is_given_another_name_is_copied_whole():
    amend(fight := play(FLAIL), "weapon", "flail", name="chain")
    old, new = (fight.screen().form("weapon", of=[name]) for name in ("flail", "chain"))
    assert new == replace(old, values=old.values | {"name": "chain"})


def test_any_field_of_a_prepared_kind_can_be_emptied():
    prepared = (
        "zone yard encounter=ford; add Orc count=3 side=foes hp=9 db=5 weapon=mace armour=light hidden "
        "alias=Brute knows=bless skill.cool=40 zone=yard encounter=ford"
    )
    former = play(prepared).screen().form("revise", of=["ford", "Orc"]).values
    assert {"count", "zone", "skill", "knows"} < former.keys()
    for key in former.keys() - {"encounter", "name", "hp"}:
        amend(fight := play(prepared), "revise", "ford", "Orc", **{key: ""})
        now = fight.screen().form("revise", of=["ford", "Orc"]).values
        assert {k: v for k, v in now.items() if v != "off"} == {k: v for k, v in former.items() if k != key}


def test_an_option_that_is_emptied_is_back_to_its_default():
    fight = play("option party=watch seed=7 hit-at=91 criticals=manual")
    amend(fight, "option", **{"party": "", "seed": "", "hit-at": "", "criticals": ""})
    assert fight.screen().form("option").values == {}


@pytest.mark.parametrize("typed", ["5, 20, 40, 55, 70", "5 20 40 55 70", "5; 20 ,40,55, 70,"])
def test_a_list_of_numbers_may_be_spaced_in_any_way(typed):
    amend(fight := play(), "option", severities=typed)
    assert fight.screen().form("option").values == {"severities": "5,20,40,55,70"}


def test_a_list_of_entries_may_be_spaced_too():
    assert play().screen().line(Filled("drop", {"entry": "2 - 4, 7"})) == "drop 2-4,7"


def test_a_previews_notes_quote_no_command():
    fight = play("add Orc hp=9 skill.basic=50; add Imp hp=9 ob=20")
    edits = {"Orc": {"melee": "60"}, "Imp": {"skill": {"Basic": "60"}}}
    for name, changes in edits.items():
        (note,) = preview(fight, "edit", fight.screen().form("edit", of=[name]).values, **changes).notes
        assert "basic" in note.lower()
        assert "`" not in note
