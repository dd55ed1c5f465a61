"""Lines that go together, and what is asked before them."""

import pytest

from fightlog import Refusal
from fightlog.commands.request import SCREEN
from fightlog.results import Defence
from tests.support import BRIDGE, board, duel, lost, play, respond, submit, who


def test_lines_that_go_together_are_all_or_nothing_and_one_undo():
    fight = duel()
    before = board(fight)
    with pytest.raises(Refusal, match="can't charge"):
        submit(fight, "attack Bob roll=70 charge", first=["parry 10"])
    assert (board(fight), fight.head().number) == (before, 4)
    submit(fight, "attack Bob roll=70", first=["parry 10"])
    assert (lost(fight), board(play("undo", fight=fight))) == (70 + 50 - 10 - 100, before)


def test_nothing_of_the_first_line_is_kept_while_a_die_is_asked_for():
    fight = duel()
    question = submit(fight, "attack Bob roll=97", first=["parry 10"])
    assert fight.head().number == 4
    respond(fight, question, "96 5")
    assert (lost(fight), who(fight, "Ann").pool) == (97 + 96 + 5 + 40 - 100, 10)


@pytest.mark.parametrize("lines", [("damage Bob 1", "drop 2"), ("status", "next"), ("undo", "undo")])
def test_only_steps_go_with_steps_and_corrections_with_corrections(lines):
    fight = duel()
    with pytest.raises(Refusal):
        submit(fight, lines[1], first=lines[:1])
    assert fight.head().number == 4


def test_a_criticals_question_says_who_hit_whom_and_at_what_total():
    question = submit(duel(options="criticals=tables"), "attack Bob roll=80")
    assert question.so_far == ("Ann attacks Bob: 80 roll +50 OB = 130. Hit for 30.",)


def test_a_die_that_has_no_key_is_asked_for_only_if_every_die_is():
    fight = duel(options="gritty=on")
    question = submit(fight, "sneak Bob roll=60", sender=SCREEN)
    assert question.text == "Roll for Bob's Spot test"
    assert [(each.slot, each.faces) for each in respond(fight, question, "20").dice] == [
        ("roll", (60,)),
        ("spot", (20,)),
    ]
    assert submit(duel(options="gritty=on"), "sneak Bob roll=60").written


def test_a_d6_is_asked_for_as_a_d6():
    fight = duel("grit Ann willpower=10", options="gritty=on")
    question = submit(fight, "stress Ann roll=10", sender=SCREEN)
    with pytest.raises(Refusal, match="not a face of the d6"):
        respond(fight, question, "7")
    assert (question.sides, respond(fight, question, "4").dice[-1].faces) == (6, (4,))


def test_initiative_and_a_roll_left_blank_are_the_engines_all_the_same():
    fight = duel("end")
    assert [submit(fight, line, sender=SCREEN).written for line in ("start", "Ann: attack Bob force")] == [
        True,
        True,
    ]


def test_all_the_defenders_of_a_mobs_turn_can_answer_at_once():
    fight = play(
        "option criticals=manual; add Hero count=2 side=heroes hp=90 db=0 shield=20",
        "add Rat count=2 side=foes hp=9 ob=50; start Rat1 Rat2",
    )
    question = submit(fight, "Rat*: attack heroes roll=80")
    assert list(question.held) == ["Hero1", "Hero2"]
    respond(fight, question, {"Hero1": Defence(shield=True), "Hero2": Defence()})
    assert [lost(fight, name) for name in question.held] == [10, 30]


@pytest.mark.parametrize(("hp", "warning"), [(5, "Bob would die"), (50, "Bob would go down"), (51, None)])
def test_an_edit_that_would_fell_someone_is_asked_about_first(hp, warning):
    outcome = submit(duel("damage Bob 50", options="death=hits"), f"edit Bob hp={hp}")
    assert outcome.text.startswith(warning) if warning else outcome.written


def test_a_corrections_preview_has_what_flips_apart_from_the_rest():
    preview = submit(play(BRIDGE), "fix 28 shield").preview
    assert preview.flips == ["Entry 30, resist Aldric: 95, failed → 105, resisted"]
    assert [line[:8] for line in preview.rest] == ["Entry 28"]


def had_parried(fight, entry, amount):
    *first, last = fight.screen().had_parried(entry, amount)
    return respond(fight, submit(fight, last, first=first), "y")


@pytest.mark.parametrize(
    ("played", "meant", "sheet"),
    [
        ("attack Bob roll=70; next", "parry 30; attack Bob roll=70; next; attack Ann roll=90 pool=30", ""),
        ("move walk; next", "move walk; parry 30; next; attack Ann roll=90 pool=30", ""),
        ("parry 10; next", "parry 30; next; attack Ann roll=90 pool=30", ""),
        ("next", "parry 30; next; attack Ann roll=90 pool=15", "weapon=maul"),
        ("next; " + "note x; " * 300, "parry 30; next; attack Ann roll=90 pool=30", ""),
    ],
    ids=["attacked", "moved", "parried less", "two-handed", "long ago"],
)
def test_they_had_parried_gives_the_fight_as_if_they_had_and_is_one_undo(played, meant, sheet):
    fight = duel(played, "attack Ann roll=90", a=sheet)
    before, attack = board(fight), fight.head().number
    assert fight.screen().parry_limit(attack) == 50
    had_parried(fight, attack, 30)
    assert board(fight) == board(duel(meant, a=sheet))
    assert board(play("undo", fight=fight)) == before


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("attack Bob roll=90", "not yet had a turn"),
        ("next; next; end; start Ann Bob; attack Bob roll=90", "not yet had a turn"),
        ("stun Ann downed 3; next; attack Ann roll=60", "could not have parried"),
    ],
)
def test_a_parry_that_could_not_have_been_made_is_refused_with_the_reason(played, cause):
    fight = duel(played)
    with pytest.raises(Refusal, match=cause):
        fight.screen().parry_limit(fight.head().number)


def test_conflicts_and_left_over_effects_are_grouped_by_cause_each_with_its_command():
    fight = duel("attack Bob roll=60; bleed Bob 1; stun Bob stunned 1; fix 5 roll=20")
    (left_over,) = fight.screen().disputes().causes
    assert (left_over.is_conflict, [each.command for each in left_over.steps]) == (
        False,
        ["bleed Bob 1", "stun Bob stunned 1"],
    )
    (conflict,) = play("undo; insert 5 kill Bob", fight=fight).screen().disputes().causes
    assert (conflict.reason, [each.aimed_by for each in conflict.steps]) == (
        "Bob is dead.",
        ["target", "name", "name"],
    )
    assert play("undo", fight=fight).screen().disputes().causes == []


@pytest.mark.parametrize("weapon", ["bow", "crossbow", "unarmed", "sword"])
def test_a_rosters_only_ob_is_the_one_that_it_attacks_at(weapon):
    fight = duel()
    fight.setup().rosters.add(
        [fight.setup().rosters.read(f"name,hp,ob,weapon\nCy,30,65,{weapon}".encode(), "it")]
    )
    assert who(fight, "Cy").ob == 65


def test_a_rosters_ob_stays_the_melee_one_where_it_also_gives_a_skill_for_the_bow():
    fight = duel()
    fight.setup().rosters.add(
        [fight.setup().rosters.read(b"name,hp,ob,bs,ag,weapon\nCy,30,65,45,30,bow", "it")]
    )
    assert who(fight, "Cy").ob == 45
