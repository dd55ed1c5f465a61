import json

from tests.support import board, duel, lost, play, refused

BLOWS = "damage Bob 1; damage Bob 2; damage Bob 4"  # entries 5 to 7


def test_undo_passes_over_undo_and_redo_so_that_repeating_it_walks_back():
    fight = duel(BLOWS)
    assert [lost(play(line, fight=fight)) for line in ("undo", "undo", "redo", "undo 2", "redo 3")] == [
        3,
        1,
        3,
        0,
        7,
    ]


def test_redo_lasts_until_a_new_command():
    refused(duel(BLOWS, "undo; damage Bob 8"), "redo", "(?i)nothing to redo")


def test_one_cannot_undo_more_than_there_is():
    refused(duel(), "undo 5", "4")


def test_a_rewind_restores_what_the_table_saw_and_can_be_undone():
    fight = duel(BLOWS, "fix 5 damage Bob 10; rewind 6")
    assert lost(fight) == 3
    assert lost(play("undo", fight=fight)) == 16


def test_undo_restores_pools_bleeding_and_open_offers():
    before = "parry 30; bleed Ann 2; next; stun Ann stunned 2"
    assert board(duel(before, "next; resist roll=90; undo 2")) == board(duel(before))


def test_history_commands_are_entries_and_nothing_leaves_the_log():
    fight = duel(BLOWS, "undo 3")
    assert fight.status().entry == 8
    assert fight.status(at=7).combatants[1].hp == 193


def test_undo_reaches_back_past_any_number_of_snapshots():
    assert lost(duel(*["damage Bob 1"] * 170, "undo 160")) == 10


def test_undo_and_redo_pass_over_what_an_earlier_undo_took_back():
    fight = duel(BLOWS, "undo; damage Bob 8")
    assert [lost(play(line, fight=fight)) for line in ("undo 2", "redo", "redo")] == [1, 3, 11]


def test_one_cannot_redo_more_than_was_undone():
    refused(duel(BLOWS, "undo 2"), "redo 3", "2")
    refused(duel(BLOWS, "undo; redo"), "redo", "(?i)nothing to redo")


def test_everything_can_be_undone_and_redone():
    fight = duel("undo 4")
    assert fight.status().combatants == []
    refused(fight, "undo", "(?i)nothing to undo")
    assert board(play("redo 4", fight=fight)) == board(duel())


def test_a_rewind_reaches_any_entry_from_the_first_to_the_last():
    refused(duel(), "rewind 5", "5")
    assert duel("rewind 1").status().combatants == []
    assert board(duel("rewind 4")) == board(duel())


def test_the_board_before_the_first_entry_is_empty():
    assert duel().status(at=0).combatants == []


def test_the_full_log_says_which_corrections_were_undone(cli):
    for line in ("add Bob hp=9", "fix 1 hp=8", "fix 1 hp=7", "undo"):
        cli("do", "a.fight", line)
    log = json.loads(cli("log", "a.fight", "--all", "--json")[1])
    assert [entry["entry"] for entry in log if "Undone." in entry["notes"]] == [3]
