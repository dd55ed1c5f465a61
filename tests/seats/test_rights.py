"""What a seat may do."""

import pytest

from core.rulebook import STANDARD
from events.base import Action
from fightlog import Refusal
from fightlog.language.grammar import QUERIES, commands, grammar_of
from fightlog.seats.rights import OPEN_VERBS, SEATS_VERBS
from tests.rulebook.poison import PoisonFight
from tests.seats.scene import answer, closed, own, seated
from tests.support import lost, play, who


def test_a_seat_attacks_for_its_character_and_the_entry_records_the_seat():
    fight, ann = seated()
    reply = ann.do("attack Bob roll=70")
    assert (reply.text, lost(fight)) == ("Ann attacks Bob, rolling 70. Hit.\nCritical hit.", 20)
    fight.do("fix 3 db=5")
    assert [each.seat for each in fight.log(4)] == ["", "Ann"]
    assert ("made from Ann's seat" in fight.why(6), fight.audit().ok) == (True, True)


def test_a_seats_modifiers_are_shown_to_the_gm_and_in_its_own_working():
    fight, ann = seated()
    number = ann.do("attack Bob roll=20 mod=+10 flank").number + 1
    fight.seating().allow(fight.seating().waiting()[0].id)
    assert fight.history().recent(3).modifiers == {6: "mod=+10 flank"}
    assert [row.value for row in ann.explain(str(number)).sections[0].rows] == ["20", "+50", "+10", "+15"]


def test_only_actions_passing_and_challenging_are_open_and_each_listed_key_exists():
    verbs = commands(STANDARD)
    assert {verb for verb in OPEN_VERBS if not issubclass(verbs[verb], Action)} == {
        "next",
        "delay",
        "challenge",
    }
    assert [
        key
        for verb, keys in OPEN_VERBS.items()
        for key in keys
        if key not in grammar_of(verbs[verb]).arguments
    ] == []


@pytest.mark.parametrize(
    "verb",
    sorted({*commands(STANDARD), *QUERIES} - {*SEATS_VERBS, "status", "log", "why", "odds", "sheet", "help"}),
)
def test_every_other_verb_is_closed(verb):
    closed(*seated(), f"{verb} 1", "Only the GM")


def test_a_new_verb_is_closed_until_it_is_listed():
    fight = play("add Ann side=heroes hp=9", fight=PoisonFight.in_memory())
    (verb,) = set(commands(fight.rulebook)) - set(commands(STANDARD))
    closed(fight, fight.seating().seat(fight.seating().give("Ann")[1]), f"{verb} Ann 3", "Only the GM")


@pytest.mark.parametrize(
    "keys",
    [
        "damage=99",
        "total=300",
        "effect=dead",
        "pool=1",
        "dodge",
        "area",
        "roll.spot=1",
    ],
)
def test_the_gms_word_and_the_defenders_choices_are_closed(keys):
    closed(*seated(), f"attack Bob {keys}", "Only the GM")


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ("", "Cy: parry 5", "only for Ann"),
        ("", "Bob: attack Cy", "only for Ann"),
        ("", "Cy: challenge 1", "only for Ann"),
        ("", "heroes: attack Bob", "group"),
        ("", "attack foes", "group"),
        ("stun Cy stunned 1", "resist Cy", "only for Ann"),
        ("next", "next", "not Ann's turn"),
        ("next", "delay", "not Ann's turn"),
        ("next", "attack Bob", r"It is Bob's turn, not Ann's\.$"),
        ("", "check 999", "skill's value"),
        ("", "attack Bob roll=97", "open-ended"),
    ],
)
def test_a_seat_acts_only_for_its_own_character_and_as_the_rules_allow(before, line, cause):
    closed(*seated(before), line, cause)


def test_a_bare_resist_is_the_seats_own_though_another_may_resist():
    fight, ann = seated("stun Bob stunned 1; stun Ann stunned 1")
    ann.do("resist 90")
    assert (who(fight, "Ann").stun.resisted, who(fight, "Bob").stun.may_resist) == (True, True)


def test_a_parry_goes_with_the_attack_all_or_nothing_and_nothing_else_does():
    fight, ann = seated()
    for first, line in ((["parry 20"], "attack Bob charge"), (["move walk"], "next")):
        with pytest.raises(Refusal):
            ann.do(line, first=first)
    ann.do("attack Bob roll=80", first=["parry 20"])
    assert (lost(fight), fight.do("undo").events[0].entries) == (10, (7, 6))


def test_a_foe_meets_a_seats_attack_with_all_its_pool_and_its_shield():
    fight, ann = seated("Bob: parry 15 force", b="shield=20")
    ann.do("attack Bob roll=90")
    assert lost(fight) == 90 + 50 - 15 - 20 - 100


@pytest.mark.parametrize(
    "line", ["attack {}", "odds attack {}", "delay after={}", "{}: parry 5", "finish {}"]
)
def test_naming_a_hidden_foe_gets_the_same_answer_as_naming_nobody(line):
    with_one, without = seated("add Lurker side=foes hp=9 hidden")[1], seated()[1]
    for name in ("Lurker", "Lurkre", "L*"):
        assert answer(with_one, line.format(name)) == answer(without, line.format(name))
    assert [each.text for each in with_one.complete("attack ")] == ["Ann", "Bob", "Cy"]


def test_a_foe_is_attacked_by_its_alias_and_its_true_name_is_nobodys():
    fight, ann = seated("edit Bob alias=Stranger")
    assert "There is no combatant" in answer(ann, "attack Bob")
    assert (ann.do("attack Stranger roll=55").text, lost(fight)) == (
        "Ann attacks Stranger, rolling 55. Hit.",
        5,
    )


def test_a_seats_odds_leave_out_the_foes_figures():
    assert seated(b="db=30 shield=20")[1].odds("attack Bob flank").text == (
        "At +65: 65% to hit, before Bob's DB and defences."
    )


def test_a_seat_can_neither_pass_nor_act_in_a_hidden_turn_that_looks_like_its_own():
    fight, ann = seated("add Lurker side=foes hp=9 hidden after=Ann; next")
    assert (fight.status().active, own(fight, ann).turn.actor) == ("Lurker", "Ann")
    for line in ("next", "attack Bob"):
        assert ann.do(line).waiting
        with pytest.raises(Refusal, match="Lurker's turn"):
            fight.seating().go_on(fight.seating().overview().waiting[0].id)
        ann.withdraw()
    assert fight.head().number == 7


def test_a_request_counts_once_however_late_it_comes_again_and_even_if_it_was_undone():
    fight, ann = seated()
    first = ann.do("attack Bob roll=70", request="one")
    fight.run("note later\n" * 60)
    assert (ann.do("attack Bob roll=70", request="one"), lost(fight)) == (first, 20)
    fight.do("undo 61")
    ann.do("attack Bob roll=70", request="one")
    assert lost(fight) == 0


def test_a_seat_cannot_fetch_anothers_reply_by_its_request_id():
    fight, ann = seated()
    fight.do("note secret", request="one")
    assert ann.do("parry 5", request="one").text == "Ann gives up 5 OB for a parry pool of 5."


def test_only_what_the_players_can_see_makes_a_request_stale():
    fight, ann = seated()
    seen = fight.seating().phones()[0].seen
    fight.do("note secret")
    assert ann.do("parry 5", seen=seen).written
    assert answer(ann, "parry 5", seen=seen).startswith("stale")


def test_a_foe_resists_before_a_seat_passes_the_turn_and_a_hero_is_left_to_the_gm():
    fight, ann = seated("stun Bob stunned 2")
    ann.do("next")
    assert [(each.command, each.seat) for each in fight.log(6)] == [("resist Bob", ""), ("next", "Ann")]
    fight, ann = seated("stun Cy stunned 2")
    assert (ann.do("next").waiting, who(fight, "Cy").stun.may_resist) == (True, True)


def test_a_seat_can_ask_all_that_the_players_view_can():
    _, ann = seated("damage Ann 5")
    assert ("195" in ann.do("why Ann.hp").text, "195/200" in ann.do("status").text) == (True, True)
    assert ann.do("log").text.endswith(" 5  Ann 200 → 195.")
    assert "own characters" in answer(ann, "why Bob.hp")
