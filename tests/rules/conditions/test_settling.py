"""A loaded critical's words wait for the GM, who settles what more they do."""

import pytest

from events.conditions.effects import Effects
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable, LoadTable
from fightlog.commands.request import SCREEN
from fightlog.standalone import built_in_table
from tests.readers.files import delimited
from tests.support import duel, has, lost, play, refused, submit, who

WORDS = "Hän kaatuu eikä nouse enää."
BLOW = "attack Bob roll=62 crit=70"  # a total of 112: 12 damage, and an A critical


def fight_with(*parts, options=""):
    fight = duel(*parts, options=f"criticals=tables {options}")
    rows = [["Roll", *"ABCDE"], ["1-50", *["+1H"] * 5], ["51-100", *[f"{WORDS} +2H at:leg"] * 5]]
    fight.setup().load_tables([(delimited(rows), "slash.csv")])
    return fight


def cards(fight):
    return [(each.name, each.cell) for each in fight.screen().view().criticals]


def test_words_in_any_language_are_shown_with_what_was_applied_and_how_to_add_to_it():
    fight = fight_with()
    assert has(fight.do(BLOW).text, "A70", "settle Bob dead", "unconscious", "injury")
    (card,) = fight.screen().view().criticals
    assert (card.name, card.text, card.applied) == ("Bob", WORDS, "2 hits")


def test_the_gm_screen_is_not_told_to_type():
    assert "settle" not in submit(fight_with(), BLOW, sender=SCREEN).text


def test_each_answer_on_the_card_does_what_it_says_and_undo_brings_the_card_back():
    fight = play(BLOW, fight=fight_with())
    found = {}
    for label, effects in fight.screen().view().criticals[0].answers:
        fight.do(f"settle Bob {effects}")
        bob = who(fight, "Bob")
        found[label] = bob.health, bob.stun.level, [(each.penalty, each.location) for each in bob.injuries]
        assert cards(fight) == []
        fight.do("undo")
        assert cards(fight) == [("Bob", "A70")]
    assert (found["Dead"][0], found["Unconscious"][1]) == ("dead", "unconscious")
    assert found["Injury −25"] == ("healthy", "none", [(-25, "leg")])


def test_nothing_waits_for_a_cell_without_words_or_for_our_own_words():
    assert cards(play("attack Bob roll=62 crit=20", fight=fight_with())) == []
    fight = duel(BLOW, "undo", options="criticals=tables")
    fight.setup().load_tables([(built_in_table("crush").encode(), "slash.csv")])
    assert "settle" not in fight.do(BLOW).text
    assert cards(fight) == []


def test_a_table_that_an_earlier_reader_stored_without_flags_is_shown_too():
    rows = tuple(CriticalRow(each, 1, 100, Effects(hits=2, text="He is dead.")) for each in SEVERITIES)
    fight = duel(options="criticals=tables")
    fight.apply([LoadTable(CriticalTable("slash", rows))])
    assert cards(play(BLOW, fight=fight)) == [("Bob", "A70")]


def test_each_critical_of_a_mobs_turn_is_settled_by_itself():
    fight = fight_with("add Imp count=2 side=imps hp=30 ob=50")
    first = fight.do("Imp1: attack Bob roll=62 crit=70 force").number
    told = fight.do("imps: attack Bob total=62 crit=80 force").text
    assert has(told, "settle Bob dead")
    assert cards(fight) == [("Bob", "A80"), ("Bob", "A80"), ("Bob", "A70")]
    fight.run("settle Bob injury:10 critical=a70\nsettle Bob")
    assert cards(fight) == [("Bob", "A80")]
    fight.do(f"drop {first}")
    assert (who(fight, "Bob").injuries, cards(fight)) == ([], [("Bob", "A80")])


def test_a_critical_stays_open_until_the_next_round_is_over():
    fight = play(BLOW, "next; next; next", fight=fight_with())
    assert cards(fight) == [("Bob", "A70")]
    fight.do("next")
    refused(fight, "settle Bob dead", "no-open-critical")


def test_it_outlasts_the_end_of_the_fight_and_a_new_name_but_not_the_next_fight():
    fight = play(BLOW, "rename Bob Rob; end", fight=fight_with())
    assert cards(fight) == [("Rob", "A70")]
    assert cards(play("start Ann Rob", fight=fight)) == []


@pytest.mark.parametrize(("change", "left"), [("roll=20", []), ("crit=90", [("Bob", "A90")])])
def test_a_correction_that_takes_the_critical_away_sets_its_death_aside(change, left):
    fight = fight_with()
    entry = fight.do(BLOW).number
    fight.run(f"settle Bob dead\nfix {entry} {change}")
    assert (who(fight, "Bob").health, cards(fight)) == ("healthy", left)
    assert [each.entry for each in fight.status().conflicts] == [entry + 1]
    fight.do(f"fix {entry} roll=62 crit=70")
    assert (who(fight, "Bob").health, fight.audit().ok) == ("dead", True)


def test_to_have_added_nothing_is_never_a_conflict():
    fight = fight_with()
    entry = fight.do(BLOW).number
    fight.run(f"settle Bob\nfix {entry} roll=20")
    assert fight.status().conflicts == []


def test_where_blows_land_at_the_rounds_end_so_does_what_is_settled():
    fight = play(BLOW, "settle Bob hits:30", fight=fight_with(options="initiative=simultaneous"))
    assert lost(fight) == 0
    assert lost(play("next; next", fight=fight)) == 12 + 2 + 30


def test_the_latest_critical_is_shown_first_whoever_suffered_it():
    fight = play(BLOW, "next; attack Ann roll=62 crit=80", fight=fight_with())
    assert cards(fight) == [("Ann", "A80"), ("Bob", "A70")]
    assert cards(play("next", BLOW, fight=fight))[0] == ("Bob", "A70")
