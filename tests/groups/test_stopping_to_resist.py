"""Someone stunned in a mob's turn is asked to resist before the next blow.

Each blow is a 70, which hits for 10 and stuns for a round. A stunned target is hit at +20 unless it has
resisted, so the next blow does 30 in place of 10. Endurance is 30, so a 90 resists and a 10 does not.
"""

import pytest

from fightlog import Fight, Refusal
from fightlog.commands.request import PROMPT, SCREEN
from fightlog.results import Question, Reply, Waiting
from tests.support import board, lost, play, program, respond, submit

SCENE = """
option criticals=manual seed=1
add Ada side=heroes hp=900 db=0; add Bo side=heroes hp=900 db=0
add Goblin count=3 side=goblins hp=20 ob=40 db=0
start Goblin1 Goblin2 Goblin3 Ada Bo
"""
BLOW = 'attack {} roll=70 effect="stunned:1"'
LINE = f"goblins: {BLOW.format('Ada')}"
UNDEFENDED = f"{LINE} pool=0"  # so that a phone is not first asked for a reaction


def stopped(*parts, line=LINE, sender=PROMPT, fight=None):
    fight = play(SCENE, *parts, fight=fight)
    return fight, submit(fight, line, request="mob", sender=sender)


def seat_for(fight, name):
    return fight.seating().seat(fight.seating().give(name)[1])


def answering(fight, outcome, *answers):
    for answer in answers:
        outcome = respond(fight, outcome, answer)
    return outcome


def one_by_one(*checks):
    """The same three blows, each typed alone, with its check or without."""
    turns = (f"{BLOW.format('Ada')}; {check and f'resist Ada roll={check}'}; next" for check in checks)
    return play(SCENE, *turns)


def test_the_line_stops_after_the_blow_that_stuns_and_shows_it():
    fight, question = stopped()
    assert (question.kind, question.name, lost(fight, "Ada")) == ("resist", "Ada", 10)
    assert "Goblin1" in question.so_far[0]
    assert [(each.resisting, each.has_lapsed) for each in fight.status().waiting] == [("Ada", False)]


def test_one_who_resists_meets_the_next_blow_without_the_penalty():
    fight, question = stopped()
    respond(fight, question, "90")
    assert lost(fight, "Ada") == 10 + 10


@pytest.mark.parametrize("answer", ["10", "n"])
def test_one_who_fails_or_lets_it_go_by_takes_the_next_blows_stunned(answer):
    fight, question = stopped()
    assert isinstance(respond(fight, question, answer), Reply)
    assert (lost(fight, "Ada"), fight.status().active, fight.status().waiting) == (10 + 30 + 30, "Ada", [])


def test_it_comes_to_the_same_as_typing_each_attack_check_and_pass():
    fight, question = stopped()
    assert isinstance(answering(fight, question, "90", "90", "90"), Reply)
    assert board(fight) == board(one_by_one(90, 90, 90))
    assert fight.audit().ok


def test_one_undo_takes_back_the_whole_turn_with_its_checks():
    fight, question = stopped()
    answering(fight, question, "90", "90", "10")
    fight.do("undo")
    assert board(fight) == board(play(SCENE))


def test_undo_while_it_waits_takes_back_its_blows_and_leaves_nothing_waiting():
    fight, _ = stopped()
    submit(fight, "undo")
    assert board(fight) == board(play(SCENE))


def test_what_is_typed_meanwhile_is_kept_apart_for_undo():
    fight, _ = stopped()
    submit(fight, "damage Bo 5")
    submit(fight, "resist Ada roll=10")
    assert lost(fight, "Ada") == 70
    fight.do("undo")
    assert (lost(fight, "Ada"), lost(fight, "Bo")) == (10, 5)


def test_the_targets_are_shared_out_as_if_it_had_not_stopped():
    fight, question = stopped(line=f"goblins: {BLOW.format('heroes')}")
    names = [question.name, (question := respond(fight, question, "90")).name]
    names.append(respond(fight, question, "90").name)
    assert (names, lost(fight, "Ada"), lost(fight, "Bo")) == (["Ada", "Bo", "Ada"], 20, 10)


def test_it_stops_between_two_blows_of_one_attacker():
    fight, question = stopped("edit Goblin1 attacks=2")
    assert lost(fight, "Ada") == 10
    assert respond(fight, question, "90").kind == "resist"
    assert (lost(fight, "Ada"), fight.status().active) == (20, "Goblin1")


def test_a_defence_that_was_chosen_still_counts_after_the_stop():
    fight, question = stopped("edit Bo shield=4", line=f"goblins: {BLOW.format('heroes')}")
    assert answering(fight, question, "s", "90").name == "Bo"
    assert lost(fight, "Bo") == 10 - 4


def test_an_open_ended_check_is_asked_for_its_next_die_before_the_line_goes_on():
    fight, question = stopped()
    again = respond(fight, question, "97")
    assert (again.kind, lost(fight, "Ada")) == ("die", 10)
    assert (respond(fight, again, "5").kind, lost(fight, "Ada")) == ("resist", 20)


def test_an_area_attack_strikes_each_once_and_so_does_not_stop():
    fight, reply = stopped(line=f"{BLOW.format('heroes')} area")
    assert (reply.written, [who.stun.may_resist for who in fight.status().combatants[:2]]) == (
        True,
        [True, True],
    )


def test_a_program_or_a_script_is_never_stopped():
    assert board(play(SCENE, LINE)) == board(one_by_one("", "", ""))


def test_a_second_copy_of_the_line_asks_again_and_strikes_nobody_twice():
    fight, question = stopped()
    again = submit(fight, LINE, request="mob", seen=5)
    assert (again.kind, again.name, lost(fight, "Ada")) == ("resist", "Ada", 10)
    respond(fight, question, "n")
    assert (submit(fight, LINE, request="mob").written, lost(fight, "Ada")) == (True, 70)


@pytest.mark.parametrize(
    "line", ["next", "rename Ada Ida", "fix 2 hp=800", "retire Bo", "leave Bo", "edit Bo hidden=yes"]
)
def test_the_rest_lapses_once_the_fight_has_moved_on_and_the_gm_is_shown_that(line):
    fight, _ = stopped()
    fight.do(line)
    assert [each.has_lapsed for each in fight.status().waiting] == [True]
    with pytest.raises(Refusal, match="moved on"):
        fight.seating().go_on("mob")


@pytest.mark.parametrize("lines", ["damage Bo 5; undo", "damage Bo 5; undo; redo", "reveal Goblin3"])
def test_what_leaves_its_entries_and_its_groups_alone_does_not_end_it(lines):
    fight, _ = stopped("edit Goblin3 hidden=yes")
    play(lines, fight=fight)
    submit(fight, "resist Ada roll=10")
    assert lost(fight, "Ada") == 70


def test_another_line_that_comes_to_wait_does_not_take_its_place():
    fight, _ = stopped("add Orc hp=9; edit Bo shield=5")
    seat_for(fight, "Bo")
    submit(fight, "Orc: attack Bo force")
    assert [each.has_lapsed for each in fight.status().waiting] == [False, False]


def test_a_second_copy_of_the_finished_line_has_its_checks_and_nothing_that_was_typed_meanwhile():
    fight, _ = stopped()
    submit(fight, "resist Ada roll=90")
    note = submit(fight, "note meanwhile").number
    submit(fight, "resist Ada roll=10")
    again = submit(fight, LINE, request="mob")
    assert (7 in again.entries, note in again.entries, "insert 7" in again.text) == (True, False, False)


def test_the_gm_who_allows_a_players_check_is_told_the_rest_of_the_turn():
    fight, _ = stopped()
    assert seat_for(fight, "Ada").do("resist roll=10 mod=+5").waiting
    assert "Goblin3" in fight.seating().go_on(fight.seating().waiting()[1].id).text


def test_a_new_roll_for_an_area_attack_goes_to_that_attack_though_another_came_in_its_middle():
    fight, question = stopped(
        "add Orc hp=9 ob=0; next; next; next", line=f"goblins: {BLOW.format('heroes')} area force"
    )
    respond(fight, question, "10")
    orcs = submit(fight, "Orc: attack Goblin3 roll=20 area force").number
    last = submit(fight, "resist Bo roll=10").entries[1]
    assert fight.do(f"fix {last} roll=75").command.startswith(f"fix {orcs - 1} Goblin2")


def test_it_still_waits_when_the_file_is_opened_again(tmp_path):
    with Fight.open(tmp_path / "a.fight") as fight:
        stopped(fight=fight)
    with Fight.open(tmp_path / "a.fight") as fight:
        respond(fight, fight.seating().go_on("mob"), "10")
        assert lost(fight, "Ada") == 70


@pytest.mark.parametrize("sender", [PROMPT, SCREEN])
def test_a_seated_player_is_asked_on_their_phone_and_their_roll_sends_the_line_on(sender):
    fight = play(SCENE)
    ada, bo = seat_for(fight, "Ada"), seat_for(fight, "Bo")
    waiting = submit(fight, UNDEFENDED, sender=sender)
    assert (type(waiting), type(waiting.question)) == (Waiting, Question)
    assert [fight.seating().phones()[1][seat.id].is_awaited for seat in (ada, bo)] == [True, False]
    told = ada.do("resist roll=90")
    assert (told.written, "Goblin2" in told.text, lost(fight, "Ada")) == (True, False, 20)
    with pytest.raises(Refusal, match="Nothing is waiting"):
        bo.forgo_resisting()
    ada.forgo_resisting()
    assert (lost(fight, "Ada"), fight.status().active) == (50, "Ada")
    fight.do("undo")
    assert lost(fight, "Ada") == 0


@pytest.mark.parametrize("secret", ["rename Lurker Creeper", "fix 6 hp=21", "retire Lurker"])
def test_a_secret_that_ends_the_line_does_not_show_on_the_phone(secret):
    fight = play(SCENE, "add Lurker hp=9 hidden side=foes")
    ada = seat_for(fight, "Ada")
    submit(fight, UNDEFENDED)
    before = fight.seating().phones()[1][ada.id]
    fight.do(secret)
    assert (fight.status().waiting[0].has_lapsed, fight.seating().phones()[1][ada.id]) == (True, before)


def test_the_gms_answer_is_refused_if_the_player_was_first():
    fight = play(SCENE)
    ada = seat_for(fight, "Ada")
    question = submit(fight, UNDEFENDED).question
    ada.do("resist roll=90")
    for answer in ("10", "n"):
        with pytest.raises(Refusal, match="moved on"):
            respond(fight, question, answer)
    assert lost(fight, "Ada") == 20


def at_the_prompt(path, *typed):
    return program("play", path, stdin="".join(f"{line}\n" for line in typed)).stdout


def test_the_prompt_asks_between_the_blows(tmp_path):
    with Fight.open(path := tmp_path / "a.fight") as fight:
        play(SCENE, fight=fight)
        shown = at_the_prompt(path, LINE, "90", "junk", "n")
        assert (shown.count("goes on without"), lost(fight, "Ada")) == (3, 10 + 10 + 30)


def test_the_board_shows_what_waits_and_the_prompt_settles_it(tmp_path):
    with Fight.open(path := tmp_path / "a.fight") as fight:
        stopped(fight=fight)
        seat_for(fight, "Bo").do("check dodge mod=+5")
        shown = program("status", path).stdout
        assert ("Ada to resist" in shown, "Bo asks" in shown) == (True, True)
        assert "Ada to resist" not in program("status", path, "--players").stdout
        at_the_prompt(path, "waiting", "y", "10", "n", "n")  # her own turn brings another offer
        assert (lost(fight, "Ada"), fight.status().waiting) == (70, [])
