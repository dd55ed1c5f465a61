"""An attack that waits for its defender, and an action that waits for the GM."""

import msgspec
import pytest

from fightlog import Refusal
from fightlog.commands.request import SCREEN
from fightlog.results import Defence, Waiting
from tests.seats.scene import answer, closed, gm_sends, own, seated
from tests.support import has, lost, play, respond, submit, who


def attacked(line="attack Ann roll=87", *parts, **how):
    fight, *seats = seated("parry 20; next", *parts, a="shield=10", **how)
    assert isinstance(gm_sends(fight, line), Waiting)
    return fight, *seats


def waiting(fight):
    return fight.seating().overview().waiting


def test_an_attack_waits_for_its_seated_defender_and_nobody_is_shown_its_die():
    fight, ann = attacked()
    assert (fight.head().number, waiting(fight)[0].unanswered) == (7, ["Ann"])
    asked = own(fight, ann).attacked
    assert (asked.attacker, asked.defences.pool, asked.defences.shield) == ("Bob", 20, 10)
    assert b"roll=" not in msgspec.json.encode([fight.seating().phones(), waiting(fight)])
    ann.defend(asked.id, Defence(15, True))
    assert (lost(fight, "Ann"), waiting(fight)) == (87 + 50 - 15 - 10 - 100, [])


def test_a_second_copy_of_the_attack_or_of_the_defence_does_nothing():
    fight, ann = attacked()
    assert (gm_sends(fight, "attack Ann roll=87").id, len(waiting(fight))) == ("click", 1)
    asked = own(fight, ann).attacked.id
    ann.defend(asked, Defence())
    with pytest.raises(Refusal, match="no longer waiting"):
        ann.defend(asked, Defence())
    assert lost(fight, "Ann") == 37


def test_a_reaction_is_made_with_the_players_own_die_and_hastened_if_need_be():
    fight, ann = seated("move walk; next")
    gm_sends(fight, "attack Ann roll=87")
    ann.defend(own(fight, ann).attacked.id, Defence(reaction="dodge", roll="97 41"))
    assert fight.history().command_of(8) == "Bob: attack Ann roll=87 dodge=97,41 react-cost=75"


@pytest.mark.parametrize(
    "defence",
    [Defence(21), Defence(-1), Defence(reaction="dodge", roll="97"), Defence(reaction="dodge", roll="x")],
)
def test_a_defence_that_is_not_possible_is_refused_and_can_be_chosen_again(defence):
    fight, ann = attacked()
    with pytest.raises(Refusal):
        ann.defend(own(fight, ann).attacked.id, defence)
    assert waiting(fight)[0].unanswered == ["Ann"]


def test_nobody_else_is_asked_or_can_answer():
    fight, ann, cy = attacked(names=("Ann", "Cy"))
    assert own(fight, cy).attacked is None
    with pytest.raises(Refusal, match="no longer waiting"):
        cy.defend(own(fight, ann).attacked.id, Defence(20))


def test_the_gm_can_answer_in_the_players_place():
    fight, _ = attacked()
    respond(fight, fight.seating().go_on("click"), {"Ann": Defence(20)}, sender=SCREEN)
    assert (lost(fight, "Ann"), waiting(fight)) == (17, [])


@pytest.mark.parametrize("keys", ["pool=0", "shield", "dodge=10"])
def test_an_attack_that_names_a_defence_does_not_wait(keys):
    fight, _ = seated("next", a="shield=10")
    assert not isinstance(gm_sends(fight, f"attack Ann roll=9 {keys}"), Waiting)


def test_a_die_that_is_still_wanted_is_asked_of_the_gm_and_the_first_defence_stands():
    fight, ann = attacked("attack Ann roll=97")
    asked = own(fight, ann).attacked.id
    for pool in (5, 20):
        ann.defend(asked, Defence(pool))
    assert (waiting(fight)[0].unanswered, own(fight, ann).attacked) == ([], None)
    respond(fight, fight.seating().go_on("click"), "10", sender=SCREEN)
    assert (lost(fight, "Ann"), waiting(fight)) == (107 + 50 - 5 - 100, [])


def test_a_mob_waits_for_each_defender_and_a_challenge_meanwhile_does_not_upset_it():
    mob = "Cy: parry 10 force; add Rat count=2 side=rats hp=9 ob=50 after=Bob; next"
    fight, ann, cy = attacked("rats: attack heroes roll=80", mob, names=("Ann", "Cy"))
    ann.defend(own(fight, ann).attacked.id, Defence(20))
    ann.do("challenge 1")
    assert (waiting(fight)[0].unanswered, lost(fight, "Ann")) == (["Cy"], 0)
    cy.defend(own(fight, cy).attacked.id, Defence(10))
    assert (lost(fight, "Ann"), lost(fight, "Cy")) == (10, 20)


def test_a_hidden_attacker_is_someone_unseen():
    fight, ann = attacked("attack Ann", "edit Bob hidden")
    assert own(fight, ann).attacked.attacker == "someone unseen"


@pytest.mark.parametrize(
    "lines", ["next", "next; undo", "undo; next", "rename Ann Anna", "attack Ann roll=87 shield"]
)
def test_what_waits_lapses_for_good_once_the_fight_has_moved_on_and_the_gm_is_shown_that(lines):
    fight, ann = attacked()
    play(lines, fight=fight)
    assert (waiting(fight)[0].has_lapsed, own(fight, ann).attacked) == (True, None)
    with pytest.raises(Refusal, match="has moved on"):
        fight.seating().go_on("click")


def test_with_approval_an_action_waits_for_the_gm_who_is_asked_for_the_foes_defence():
    fight, ann = seated(b="shield=20")
    fight.seating().ask_first(True)
    assert [ann.do("attack Bob roll=80 mod=+5", request="one").waiting for _ in range(2)] == [True, True]
    (request,) = waiting(fight)
    assert (request.line, lost(fight)) == ("Ann: attack Bob roll=80 mod=+5", 0)
    closed(fight, ann, "next", "yet to answer")
    respond(fight, fight.seating().go_on(request.id), {"Bob": Defence()}, sender=SCREEN)
    assert (lost(fight), fight.history().tail(1)[0].seat) == (35, "Ann")
    assert (ann.do("attack Bob roll=80 mod=+5", request="one").written, lost(fight)) == (True, 35)


def test_a_declined_action_stays_declined_when_the_phone_sends_it_again():
    fight, ann = seated()
    fight.seating().ask_first(True)
    ann.do("parry 20", request="one")
    fight.seating().dismiss(waiting(fight)[0].id)
    assert "turned down" in answer(ann, "parry 20", request="one")
    assert (waiting(fight), who(fight, "Ann").pool) == ([], 0)


def test_a_challenge_never_waits_and_an_attack_on_one_of_the_party_always_does():
    fight, ann = seated()
    assert ann.do("attack Cy roll=90").waiting
    fight.seating().ask_first(True)
    assert (ann.do("challenge 1").written, lost(fight, "Cy")) == (True, 0)


def test_undo_cancels_the_attack_that_waits_and_not_the_entry_before_it():
    fight, _ = attacked()
    assert "Cancelled" in gm_sends(fight, "undo", "another").text
    assert (fight.head().number, waiting(fight)) == (7, [])


def test_a_defence_that_was_lost_after_it_was_offered_is_left_out():
    fight, ann = attacked()
    asked = own(fight, ann).attacked.id
    fight.do("stun Ann no-parry 2")
    ann.defend(asked, Defence(20))
    assert (fight.history().command_of(9), waiting(fight)) == ("Bob: attack Ann roll=87", [])


def test_a_player_is_told_of_an_action_that_lapsed_and_can_withdraw_one_that_waits():
    fight, ann = seated()
    ann.do("attack Cy")
    ann.do("withdraw")
    assert ann.do("attack Cy roll=9").waiting
    fight.do("next")
    (notice,) = own(fight, ann).notices
    assert has(notice, "not done", "attack Cy", "roll 9", "Play went on")


def test_the_gm_alone_is_told_why_a_secret_stops_an_action():
    fight, ann = seated("mark Ann Curse ob=-20 secret")
    assert ann.do("parry 50").text == "That is waiting for the GM."
    assert "30" in waiting(fight)[0].why_not


def test_a_challenge_that_comes_in_makes_none_of_the_gms_clicks_stale():
    fight, ann = seated("next")
    question = gm_sends(fight, "attack Ann roll=97 pool=0")
    ann.do("challenge 1")
    respond(fight, question, "10", sender=SCREEN)
    assert lost(fight, "Ann") == 57


def test_dice_that_were_only_shown_end_nothing_that_waits_and_let_no_attack_past_its_defender(monkeypatch):
    monkeypatch.setattr("replay.timeline.seeds.new_secret", lambda: "00" * 16)
    fight, ann = seated("drop 1; next", a="shield=10")
    ann.do("check cool mod=+5")
    seen, view = fight.head().number, ann.seen()
    assert gm_sends(fight, "attack Cy mod=400").kind == "die"
    assert (fight.head().number, ann.seen(), own(fight, ann).notices) == (seen + 1, view, [])
    assert isinstance(submit(fight, "attack Ann", seen=seen, request="two", sender=SCREEN), Waiting)


def test_a_second_copy_of_the_undo_that_cancelled_an_attack_undoes_no_entry():
    fight, _ = attacked()
    for _ in range(2):
        gm_sends(fight, "undo", request="twice")
    assert (fight.head().number, waiting(fight)) == (7, [])


def test_a_waiting_attack_that_is_refused_after_its_first_line_has_rolled_logs_that_die():
    fight, _ = seated("drop 1; next", a="shield=10")
    gm_sends(fight, "attack Ann roll=50", first=["check perception"])
    fight.run("check perception\nBob: forfeit")  # the check takes the die that the question showed
    with pytest.raises(Refusal):
        respond(fight, fight.seating().go_on("click"), "s")
    assert [each.command.split()[0] for each in fight.log(everything=True)][-1] == "shown"
