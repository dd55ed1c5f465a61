"""What a change of an option does, what is refused, and how `why` tells of it."""

import re

import pytest

from fightlog import Fight
from tests.support import board, duel, events, has, lost, play, refused, steps_of, total, who

NUMBERS = {key: each for key, each in Fight.rulebook.options.items() if hasattr(each, "low")}


def test_an_option_that_is_inserted_changes_later_blows_and_why_cites_it():
    fight = duel("stun Bob stunned 2; attack Bob roll=50")
    assert lost(fight) == 20
    fight.do("insert 2 option stunned-bonus=30 flank=40")
    assert lost(fight) == 30
    assert has(fight.why(6), 30, "stunned-bonus", "entry 7", "Usually 20")
    assert "flank" not in fight.why(6)


@pytest.mark.parametrize(
    ("setting", "line", "asked"),
    [
        ("hit-at=91", "attack Bob roll=45", 6),
        ("cost-walk=10", "move walk", 6),
        ("wound-hp=4", "add Cat wounds=10", 6),
        ("collapse-at=40", "injure Bob 40", 6),
        ("health-penalty=5", "damage Bob 100", "Bob.penalty"),
    ],
)
def test_why_cites_an_option_that_is_no_term_of_a_sum(setting, line, asked):
    key, value = setting.split("=")
    assert has(duel(line, options=setting).why(asked), value, key, "entry 2")


def test_the_players_why_cites_no_entry_and_no_option():
    fight = duel("attack Bob roll=45", options="hit-at=91")
    assert "hit-at" not in fight.why(fight.players_status().entry, players=True)


def test_an_option_follows_another_until_it_has_its_own_value_and_again_once_it_is_reset():
    fight = duel("stun Bob stunned 9", a="weapon=bow ranged-ob=50", options="stunned-bonus=30")
    shoot = "attack Bob roll=6 mod=-40 force"
    assert total(fight, shoot) == 46
    fight.do("option stunned-ranged=5")
    assert total(fight, shoot) == 21
    fight.do("option stunned-ranged=default stunned-bonus=default")
    assert total(fight, shoot) == 36


@pytest.mark.parametrize(
    ("setting", "facts"),
    [
        ("wounded-at=80", ("wounded-at=80", "less than", "hurt-at=75")),
        ("down-at=25", ("down-at=25", "grave-at=25")),
        ("hit-at=70", ("partial-at=76", "hit-at=70")),
        ("mighty-at=100", ("hit-at=101", "mighty-at=100")),
        ("armour-light=25", ("armour-light=25", "armour-medium=20", "heavier armour")),
        ("cost-walk=60", ("cost-walk=60", "cost-jog=50")),
        ("maneuver-partial=120", ("maneuver-partial=120", "maneuver-success=101")),
        ("charge-links=4", ("charge-links=4", "run-links=3", "sprint")),
        ("walk-links=2", ("walk-links=2", "jog-links=2")),
    ],
)
def test_values_that_contradict_each_other_are_refused_with_the_reason(setting, facts):
    refused(duel(), f"option {setting}", "options-contradict")
    refused(duel(), f"option flank=1 {setting}", ".*".join(facts).replace("=", r"\W+"))


def test_values_that_agree_may_be_given_in_one_line_in_any_order():
    assert who(duel("option wounded-at=80 hurt-at=90; damage Bob 40"), "Bob").health == "wounded"


def test_a_correction_that_leaves_a_later_option_contradicted_sets_that_one_aside():
    fight = duel("option hurt-at=90; option wounded-at=80")
    fight.do("drop 5")
    assert [each.entry for each in fight.status().conflicts] == [6]


def test_a_number_outside_its_range_is_refused_with_the_range():
    fight = duel()
    for key, option in NUMBERS.items():
        for value in (option.low - 1, option.high + 1, "many", "1.5"):
            refused(fight, f"option {key}={value}", f"{abs(option.low)} to .?{abs(option.high)}")


def test_sheets_are_converted_again_at_once_and_what_was_lost_stays_lost():
    fight = play("add Ada wounds=10 dodge=40 t=40; add Bo hp=50 db=5; damage Ada 20")
    before, reply = board(fight), fight.do("option wound-hp=4 db-base=50")
    ada = who(fight, "Ada")
    assert (ada.max_hp, ada.hp, ada.health, ada.db) == (40, 20, "wounded", 30 - 20)
    assert [each.name for each in events(reply, "figures-changed")] == ["Ada"]
    fight.do("undo")
    assert board(fight) == before


def test_health_and_collapse_are_judged_again_at_once():
    fight = duel("damage Bob 190")
    fight.do("option down-at=10")
    assert (who(fight, "Bob").health, who(fight, "Bob").stun.collapsed) == ("down", True)
    fight.do("option down-at=-10")
    assert (who(fight, "Bob").health, who(fight, "Bob").stun.collapsed) == ("grave", False)


def test_a_line_that_moves_past_someone_starts_or_ends_their_dying():
    fight = duel("damage Bob 350; option dying-under=-50")
    assert who(fight, "Bob").dying == 6
    fight.do("option dying-under=default")
    assert who(fight, "Bob").dying == 0


def test_an_old_entry_is_told_with_the_numbers_that_it_was_played_by():
    fight = duel("attack Bob total=120; option health-penalty=10 hit-at=101", b="armour=light",
                 options="health-penalty=5 hit-at=91")  # fmt: skip
    assert has(fight.why(6), "+80", "over 90")
    assert has(fight.why(6), "hurt (−5)")


def test_the_odds_follow_the_options():
    """Ann needs 41 of the 100 faces, and none is open-ended."""
    odds = duel(options="hit-at=91 open-high=101 open-low=0").odds("attack Bob")
    assert (odds.hit, odds.mean_damage) == (pytest.approx(0.6), pytest.approx(sum(range(1, 61)) / 100))


def test_the_chance_to_drop_goes_by_where_a_combatant_is_down():
    """Bob is down at −10, so it takes 20 damage: a face of 70."""
    odds = duel(b="hp=10", options="down-at=-99 dying-under=-200 open-high=101").odds("attack Bob")
    assert odds.drop == pytest.approx(0.31)


@pytest.mark.parametrize(
    ("sheet", "line", "result"),
    [
        ("armour=light", "attack Bob roll=60", "partial"),
        ("armour=light", "attack Bob roll=61", "hit"),
        ("armour=light", "attack Bob roll=60 damage=0", "hit"),
        ("", "attack Bob roll=51", "hit"),
        ("armour=heavy", "grapple Bob roll=90", "hit"),
    ],
)
def test_only_a_blow_of_which_armour_leaves_nothing_glances_off(sheet, line, result):
    fight = duel(b=sheet, options="glancing=partial gritty=on")
    assert events(fight.do(line), "attack-resolved")[0].result == result


def test_why_shows_the_armour_that_a_blow_glanced_off():
    fight = duel("attack Bob roll=55", b="armour=light", options="glancing=partial")
    assert has(fight.why(6), "−10", "light armour")
    assert has(fight.why(6), "glanced off")


def test_a_save_with_its_own_total_does_not_follow_the_usual_one():
    fight = duel("mark Ann Wary save=cool vs=100; check cool roll=30", options="check-vs=60")
    assert [each.name for each in who(fight, "Ann").marks] == ["Wary"]


def test_a_roster_counts_lost_wounds_at_the_tables_rate():
    fight = play("option wound-hp=4")
    rosters = fight.setup().rosters
    rosters.add([rosters.read(b"Name,Wounds\nAda,9/12\n", "party.csv")])
    assert (who(fight, "Ada").hp, who(fight, "Ada").max_hp) == (36, 48)


def test_a_script_export_plays_the_same_under_house_rules():
    fight = duel(
        "option hit-at=91 flank=30 party=heroes; attack Bob roll=45", 'option flank=default party=""'
    )
    assert board(play("".join(fight.export("script")).replace(";", ","))) == board(fight)


def test_no_rule_that_why_gives_and_no_help_quotes_a_number_of_the_rules():
    """The sides of a die, a round's activity and the average characteristic are no options."""
    rulebook, screen = Fight.rulebook, Fight.in_memory().screen()
    texts = [term.rule for term in rulebook.terms.values()]
    texts += [each.help for each in rulebook.options.values()]
    for command in rulebook.verbs:
        prose = screen.help(command.verb()).partition("For example:")[0].partition("\n")[2]
        texts.append(re.sub(r"\[[^]]*\]|`[^`]*`|such as.*", "", prose))
    quoted = (
        re.search(r"(?<![\w.])(?!100 spans|30\s+unless)\d\d+|\bhalf(?! inch)|\bdouble", t) for t in texts
    )
    assert [found.string for found in quoted if found] == []


@pytest.mark.parametrize(
    ("option", "sheet", "attacks"),
    [
        ("cost-melee=100", "", 1),
        ("cost-melee=50", "", 2),
        ("cost-melee=75", "attacks=3", 4),
        ("cost-thrown=30", "weapon=javelin", 3),
        ("cost-ranged=50", "weapon=bow", 1),  # the second shot needs loading too
    ],
)
def test_each_of_a_mob_makes_as_many_attacks_as_its_activity_pays_for(option, sheet, attacks):
    fight = play(
        f"option {option}; weapon javelin attack=thrown; add Ada hp=99",
        f"add Gob count=2 side=foes hp=9 {sheet}; start foes Ada; foes: attack Ada roll=20",
    )
    attackers = [step.command.actor for step in steps_of(fight) if step.command.verb() == "attack"]
    assert attackers == ["Gob1"] * attacks + ["Gob2"] * attacks
