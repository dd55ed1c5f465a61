"""The GM is asked before taking a player's say away, and the phone is told if it goes all the same."""

import pytest

from fightlog import Fight
from fightlog.commands.request import PROMPT, SCREEN
from fightlog.results import Defence, Question, Reply
from tests.seats.scene import gm_sends, own, seated
from tests.support import has, play, program, respond, submit


def may_resist():
    return seated("next; stun Ann stunned 2")


def may_counter():
    return seated("next; attack Ann roll=10 deflect=95 react-skill=200")


def has_moves():
    return seated("attack Bob roll=70", options="criticals=choice")


def is_defending():
    fight, ann = seated("next")
    gm_sends(fight, "attack Ann roll=60", "first")
    return fight, ann


def is_checking():
    fight, ann = seated("next; mark Bob Venom")
    gm_sends(fight, "attack Ann roll=55 pool=0", "first")
    return fight, ann


def has_asked():
    fight, ann = seated()
    ann.do("attack Bob flank")
    return fight, ann


SAYS = {
    may_resist: "resist",
    may_counter: "counter-attack",
    has_moves: "moves",
    is_defending: "defence",
    is_checking: "Endurance",
    has_asked: "attack Bob",
}


def notice(fight, seat):
    (only,) = own(fight, seat).notices
    return only


@pytest.mark.parametrize("scene", SAYS)
@pytest.mark.parametrize("sender", [PROMPT, SCREEN])
def test_the_gm_is_asked_before_passing_the_turn_and_enter_waits(scene, sender):
    fight, ann = scene()
    before = fight.head(), own(fight, ann)
    question = submit(fight, "next", sender=sender)
    assert (question.kind, question.so_far[0].split()[0]) == ("wait", "Ann")
    assert (respond(fight, question, "", sender=sender), fight.head(), own(fight, ann)) == (None, *before)
    assert respond(fight, question, "y", sender=sender).written
    assert (has(notice(fight, ann), SAYS[scene], "Play went on"), fight.seating().waiting()) == (True, [])


@pytest.mark.parametrize("scene", SAYS)
def test_a_program_is_never_asked_and_the_phone_is_still_told(scene):
    fight, ann = scene()
    assert fight.do("next").written
    assert has(notice(fight, ann), SAYS[scene])


@pytest.mark.parametrize(
    ("scene", "line", "why"),
    [
        (may_resist, "next until=Cy", "Play went on"),
        (may_resist, "foes: attack Cy roll=9", "Play went on"),
        (is_defending, "end", "fight is over"),
        (is_defending, "attack Ann roll=9 pool=0", "Play went on"),
        (may_resist, "attack Ann roll=9 pool=0", "Play went on"),
        (may_resist, 'attack Ann roll=60 pool=0 effect="downed:1"', "Play went on"),
        (is_defending, "rename Bob Rob", "overtaken"),
        (has_asked, "undo", "took back"),
    ],
)
def test_so_it_is_with_any_other_line_that_would_take_one_away(scene, line, why):
    fight, ann = scene()
    assert respond(fight, submit(fight, line), "y").written
    assert has(notice(fight, ann), SAYS[scene], why)


@pytest.mark.parametrize(
    ("scene", "line", "why"),
    [
        (may_resist, "resist Ann roll=9", "answered for you"),
        (may_resist, "undo", "took back"),
        (may_resist, "end", "fight is over"),
        (may_resist, "kill Ann", "overtaken"),
        (may_counter, "Ann: attack Bob counter roll=9", "answered for you"),
        (is_defending, "undo", "called off"),
    ],
)
def test_what_waiting_would_not_help_goes_ahead_and_the_phone_is_told_why(scene, line, why):
    fight, ann = scene()
    assert isinstance(submit(fight, line), Reply)
    assert has(notice(fight, ann), SAYS[scene], why)


@pytest.mark.parametrize(("scene", "why"), [(is_defending, "called off"), (has_asked, "said no")])
def test_the_phone_is_told_of_what_the_gm_dismisses(scene, why):
    fight, ann = scene()
    fight.seating().dismiss(fight.seating().waiting()[0].id)
    assert has(notice(fight, ann), SAYS[scene], why)


def test_the_phone_is_told_that_the_gm_chose_its_defence():
    fight, ann = is_defending()
    respond(fight, fight.seating().go_on("first"), {"Ann": Defence()}, sender=SCREEN)
    assert has(notice(fight, ann), "answered for you")


@pytest.mark.parametrize("scene", SAYS)
def test_a_line_that_takes_nothing_away_is_not_asked_about(scene):
    fight, ann = scene()
    assert (submit(fight, "damage Cy 5").written, own(fight, ann).notices) == (True, [])


def test_nobody_is_waited_for_who_has_no_seat():
    fight, _ = seated("stun Cy stunned 2")
    assert submit(fight, "next").written


@pytest.mark.parametrize("line", ["resist 90", "next"])
def test_a_say_that_its_player_uses_or_passes_up_is_no_loss(line):
    fight, ann = seated("stun Ann stunned 2")
    assert (ann.do(line).written, own(fight, ann).notices) == (True, [])


def test_one_players_pass_waits_for_anothers_chance_and_the_gm_is_told_why():
    fight, ann, cy = seated("Bob: attack Cy roll=10 deflect=95 react-skill=200 force", names=("Ann", "Cy"))
    assert ann.do("next").waiting
    question = fight.seating().go_on(fight.seating().waiting()[0].id)
    assert [line.split()[0] for line in question.so_far] == ["Cy"]
    assert respond(fight, question, "y", sender=SCREEN).written
    assert (has(notice(fight, cy), "counter-attack"), own(fight, ann).notices) == (True, [])


@pytest.mark.parametrize("line", ["dismiss", "check cool"])
def test_a_notice_stays_until_its_player_dismisses_it_or_acts(line):
    fight, ann = has_asked()
    play("next; damage Cy 1", fight=fight)
    assert notice(fight, ann)
    ann.do(line)
    assert own(fight, ann).notices == []


def test_the_trial_neither_shows_nor_uses_up_a_die():
    (fight, _), twin = may_resist(), may_resist()[0]
    question = submit(fight, "foes: attack Cy")
    assert (isinstance(question, Question), fight.head().number) == (True, twin.head().number)
    assert respond(fight, question, "y").dice == twin.do("foes: attack Cy").dice


def test_a_pass_to_someone_hidden_is_told_as_any_other_pass():
    (plain, ann), (secret, twin) = may_resist(), may_resist()
    secret.do("add Lurker side=foes hp=9 hidden after=Bob")
    for fight in (plain, secret):
        fight.do("next")
    assert notice(plain, ann) == notice(secret, twin)


def test_the_prompt_waits_unless_it_is_told_to_go_on(tmp_path):
    with Fight.open(path := tmp_path / "one.fight") as fight:
        play("add Ann side=heroes hp=9; add Bob hp=9; start Bob Ann; stun Ann stunned 2", fight=fight)
        fight.seating().give("Ann")
    said = program("play", path, stdin="next\n\nnext\ny\nn\n").stdout
    assert (said.count("Ann may still resist"), said.count("Ann's turn")) == (2, 1)


@pytest.mark.parametrize(
    ("scene", "is_told"), [(is_checking, True), (is_defending, True), (has_asked, False), (may_resist, False)]
)
def test_the_gm_is_told_when_going_on_would_drop_the_gms_own_action_too(scene, is_told):
    question = submit(scene()[0], "next")
    assert any("Your own action" in line for line in question.so_far) is is_told


def test_a_request_made_during_a_hidden_turn_outlasts_the_pass_to_its_player():
    fight, ann = seated("add Spy side=foes hp=9 hidden; end; start Spy Ann Bob; damage Ann 1")
    assert ann.do("attack Bob roll=60").waiting
    assert submit(fight, "next").written
    (request,) = fight.seating().waiting()
    assert (request.has_lapsed, request.why_not) == (False, "")
