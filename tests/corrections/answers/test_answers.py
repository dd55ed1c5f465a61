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
    assert "Bob 191 → 190 (was 192 → 191)." in lines_about(fight.do("fix 11 damage Bob 2"), 12)[0]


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


def falls(fight, line):
    return [str(each) for each in fight.do(line).changes.falls]


def test_one_who_now_dies_an_entry_sooner_is_not_said_to_be_no_longer_dead():
    fight = duel("damage Bob 300; damage Bob 300", options="death=hits")
    assert falls(fight, "fix 6 amount=600") == [
        "Bob: down at entry 6, then dead at entry 7 → dead at entry 6"
    ]


def test_one_who_had_fallen_already_is_not_said_to_be_no_longer_down():
    assert falls(duel("damage Bob 200; heal Bob 50; damage Bob 60"), "drop 6") == []
    assert falls(duel("damage Bob 200"), "fix 5 amount=1") == ["Bob: no longer down"]


def test_a_correction_that_changes_who_won_a_later_fight_says_so_and_its_lines_name_their_fight():
    fight = duel("damage Bob 100; end; start Ann Bob title=Again; damage Bob 110; end")
    text = fight.do("fix 5 amount=10").text
    assert "Fight 2: Again: won by heroes → won by nobody" in text
    assert "Entry 8 (fight 2), damage Bob" in text


def test_a_rewind_leads_with_how_much_goes():
    fight = duel("next; next; next; next; end; start Ann Bob; end; start Ann Bob; next")
    assert fight.do("rewind 6", dry_run=True).changes.lines()[0] == (
        "That takes back 7 entries: fight 1 from round 2 on, and all of fights 2 to 3."
    )


def test_a_step_without_a_roll_is_said_to_be_inserted_or_dropped():
    fight = duel("damage Bob 1; damage Bob 1")
    assert has(fight.do("insert 5 mark Ann Blessed").text, "Entry 7, mark Ann: inserted")
    assert has(fight.do("drop 5").text, "Entry 5, damage Bob: dropped")


def test_of_a_pass_only_the_sentences_that_differ_are_told():
    fight = duel("damage Bob 1; bleed Bob 2; next; next")
    (line,) = (each for each in fight.do("fix 5 amount=2").text.splitlines() if ", next" in each)
    assert "(was 199 → 197)" in line
    assert "turn" not in line


def test_entries_that_are_again_as_they_were_played_are_not_marked_as_corrected():
    fight = duel("attack Bob roll=90; next; damage Bob 1; fix 5 roll=91")
    assert [each.entry for each in fight.log() if each.notes] == [5, 7]
    fight.do("drop 8")
    assert [each.notes for each in fight.log() if each.notes] == []
    assert "Corrected by" not in fight.why(7)
    assert [each.notes for each in fight.history().playback().playback.gm.frames if each.notes] == []


def test_a_critical_that_a_correction_makes_too_late_is_not_shown_as_part_of_the_blow():
    fight = duel("attack Bob roll=60 crit=50; fix 6 mod=400", options="criticals=tables death=hits")
    frame = fight.history().playback().playback.gm.frames[-1]
    assert [each.title for each in frame.working if "Critical" in each.title and not each.is_aside] == []
    assert "critical" not in " ".join(frame.lines)


def test_the_number_in_a_name_is_not_taken_for_a_figure():
    fight = duel("add Rat count=2 hp=90; bleed Rat1 2; next Rat2; next; next Rat2")
    assert "“Rat2 90 → 88 (bleeding).”" in fight.do("fix 6 bleed Rat2 2").text
