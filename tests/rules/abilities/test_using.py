import pytest

from core import presets
from projections.narration.topics.abilities import in_words
from tests.rules.marks.scene import marks, trio
from tests.support import ROOT, events, has, lost, play, refused, total, who

FAVOUR = "preset Favour ob=+10 rounds=2"


def priest(keys, *parts):
    """Ada knows `rite`. The next entry is 9."""
    return trio(FAVOUR, f"ability rite {keys}; edit Ada knows=rite", *parts)


def uses(fight):
    return who(fight, "Ada").abilities[0].uses


@pytest.mark.parametrize("verb", ["use", "cast"])
def test_one_entry_pays_and_gives_with_the_user_as_the_source(verb):
    fight = priest("cost=60 gives=Favour uses=2")
    reply = fight.do(f"{verb} rite heroes")
    assert (reply.number, reply.entries in ((), (9,)), who(fight, "Ada").activity, uses(fight)) == (
        9,
        True,
        40,
        1,
    )
    assert [(who(fight, name).ob, who(fight, name).marks[0].source) for name in ("Ada", "Bo")] == [
        (60, "Ada")
    ] * 2
    assert has(reply.text, "Ada uses rite")
    assert has(reply.text, "Ada and Bo are marked Favour")


def test_with_nobody_named_it_is_used_on_its_user_for_75_activity():
    fight = priest("gives=Favour", "use rite")
    assert (marks(fight, "Ada"), who(fight, "Ada").activity, uses(fight)) == (["Favour"], 25, None)


def test_a_length_in_dice_is_rolled_once_for_all():
    fight = trio("preset Luck ob=+1 rounds=1d100; ability rite gives=Luck; use rite heroes")
    assert who(fight, "Ada").marks[0].rounds == who(fight, "Bo").marks[0].rounds


@pytest.mark.parametrize(("roll", "healed"), [(54, 0), (55, 7)])
def test_it_heals_only_if_its_check_is_passed_and_is_paid_for_either_way(roll, healed):
    fight = priest("heal=2d10 skill=pray uses=1", "edit Ada skill.pray=45; damage Bo 20")
    fight.do(f"use rite Bo roll={roll} roll.heal=3,4")
    assert (20 - lost(fight, "Bo"), uses(fight), who(fight, "Ada").activity) == (healed, 0, 25)


def test_someone_without_its_skill_checks_the_characteristic():
    assert total(priest("skill=pray", "edit Ada fel=44"), "use rite roll=50") == 94


def test_each_target_may_resist():
    fight = priest("gives=Favour resist=cool vs=80", "use rite Orc Bo roll.Orc.cool=49 roll.Bo.cool=50")
    assert (marks(fight, "Orc"), marks(fight, "Bo")) == (["Favour"], [])


@pytest.mark.parametrize(
    ("per", "lines", "left"),
    [
        ("rest", "end; start", 0),
        ("rest", "end; rest", 1),
        ("fight", "next; next; next", 0),
        ("fight", "end; start", 1),
    ],
)
def test_uses_come_back_with_a_rest_or_with_each_fight(per, lines, left):
    assert uses(priest(f"uses=1 per={per}", "use rite", lines)) == left


def test_one_with_no_uses_left_is_refused_unless_forced_and_undo_gives_a_use_back():
    fight = priest("cost=0 uses=1", "use rite")
    refused(fight, "use rite", "no-uses-left")
    assert (uses(play("use rite force", fight=fight)), uses(play("undo 2", fight=fight))) == (0, 1)


def test_spent_uses_are_carried_into_a_new_file(cli):
    for line in ("ability rite uses=2", "add Ada side=heroes hp=9 knows=rite ammo=3", "Ada: use rite"):
        cli("do", "a.fight", line)
    assert cli("carry", "a.fight", "b.fight")[0] == 0
    assert has(cli("status", "b.fight")[1], "3 shots", "rite 1 left")


def test_a_correction_of_the_ability_reaches_its_uses():
    fight = priest("heal=5", "damage Bo 20; use rite Bo")
    assert lost(play("fix 7 heal=9", fight=fight), "Bo") == 11
    assert [each.entry for each in play("drop 7", fight=fight).status().conflicts] == [10]


def test_a_correction_that_kills_one_target_leaves_the_others_theirs():
    fight = priest("gives=Favour", "use rite heroes; insert 9 kill Bo")
    assert (marks(fight, "Ada"), fight.status().conflicts) == (["Favour"], [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("use ritual", "no-such-ability"),
        ("use rite Ada Bo", "too-many-targets"),
        ("Bo: use rite", "others-turn"),
        ("edit Bo knows=rite,ritual", "no ability, spell or weapon called 'ritual'"),
        ("ability hex gives=Nothing", "no-such-preset"),
        ("ability hex skill=runes", "no skill 'runes'"),
        ("ability hex attack=wand", "no weapon 'wand'"),
        ("ability hex attack=crush heal=3", "heals-and-attacks"),
        ("ability hex resist=cool", "key-alone"),
        ("ability hex per=fight", "key-alone"),
        ("ability 3", "bad-ability-name"),
        ("use dart", "Say on whom"),
    ],
)
def test_what_makes_no_sense_is_refused(line, cause):
    refused(priest("targets=1"), line, cause)


def test_under_the_gritty_rules_its_price_is_paid_in_willpower_and_cast_with_a_number_stays_theirs():
    fight = priest("cost=0 willpower=2", "option gritty=on")
    refused(fight, "use rite", "no-willpower")
    play("grit Ada willpower=10", fight=fight)
    assert [events(fight.do(line), "willpower-changed")[0].willpower for line in ("cast rite", "cast 4")] == [
        8,
        5,
    ]


def test_an_area_attack_pays_its_willpower_once():
    fight = priest("attack=crush area willpower=2", "option gritty=on; grit Ada willpower=10")
    assert len(events(fight.do("use rite Orc Bo roll=10"), "willpower-changed")) == 1


@pytest.mark.parametrize(("roll", "surprised"), [(95, ["Orc"]), (6, ["Ada", "Bo"])])
def test_notice_marks_the_side_that_is_too_late_surprised(roll, surprised):
    fight = trio(f"option gritty=on; grit Ada luck=9; notice roll={roll}")
    assert [name for name in ("Ada", "Bo", "Orc") if marks(fight, name) == ["Surprised"]] == surprised


@pytest.mark.parametrize("name", presets.abilities())
def test_each_of_our_abilities_can_be_used_and_the_manual_says_what_it_does(name):
    fight = trio(f"edit Ada knows={name}")
    assert events(fight.do(f"use {name} Orc"), "ability-used")[0].ability == name
    row = f"| {name} | {in_words(presets.abilities()[name], None).replace(' under the gritty rules', '')} |"
    assert row in (ROOT / "docs/abilities.md").read_text("utf-8")
