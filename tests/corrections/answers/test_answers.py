"""The answer to a correction names every entry whose outcome changed."""

from tests.corrections.reading import lines_about
from tests.support import duel, has, play


def test_a_later_entry_with_no_roll_is_named_with_what_now_happens_in_it():
    (line,) = lines_about(duel("end; damage Bob 20; rest days=1").do('fix 6 effect Bob "+20H dies:2"'), 7)
    before, after = line.rsplit("” → “")
    assert ("180 → 195" in before, "dead" in before, "dead" in after) == (True, False, True)


def test_an_entry_that_comes_out_the_same_is_not_named():
    assert lines_about(duel("damage Bob 20; damage Ann 3").do("fix 5 damage Bob 30"), 6) == []
    assert lines_about(duel("edit Bob ob=75; edit Bob hp=90").do("fix 5 ob=80"), 6) == []


def test_many_entries_in_which_only_figures_change_are_named_on_one_line():
    fight = duel(*["damage Bob 1"] * 8)
    assert has(fight.do("fix 5 damage Bob 2").text, "figures", *range(6, 13))
    assert "“Bob 192 → 191.” → “Bob 191 → 190.”" in lines_about(fight.do("fix 11 damage Bob 2"), 12)[0]


def test_the_board_is_called_the_same_only_if_no_sheet_order_or_option_differs():
    for correction, said in {
        "fix 3 endurance=60": "Bob: now endurance 60",
        "fix 4 start Ann Cat Bob": "The order: Ann, Bob, Cat → Ann, Cat, Bob",
        "insert 4 option flank=9": "Option flank: its default → 9",
    }.items():
        fight = play("add Cat hp=9; add Ann hp=9; add Bob hp=9; start Ann Bob Cat")
        assert fight.do(correction).lines[-1] == said
    assert has(duel("note a").do("fix 5 note b").lines[-1], "board", "same")


def test_a_fall_that_is_now_mortal_is_told():
    (fall,) = duel("damage Bob 300").do("fix 5 401").changes.falls
    assert (fall.subject, fall.before, fall.after) == ("Bob", "down", "dying")
