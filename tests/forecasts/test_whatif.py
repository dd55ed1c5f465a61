"""What a change would have done. Most fights here have no party, which spares them their forecasts."""

import json
import shutil

import msgspec
import pytest

from fightlog import Fight, Refusal
from tests.forecasts.scene import PLAIN, first_to_hit, paper
from tests.support import BRIDGE, ROOT, has, play, steps_of

# Entries 1 to 3. A roll of 40 from the flank comes to 100 with a bonus of 10, and misses.
RIVALS = f"{PLAIN} flank=10; add Ann side=red hp=50 ob=50 db=0; add Bob side=blue hp=15 ob=50 db=0"
FLANKING = "start Ann Bob; attack Bob flank roll=40; next; attack Ann roll=10"
HIGHER = "option flank=20"


def only(fight, change, **how):
    (tried,) = fight.whatif(change, **{"margin": 20} | how).fights
    return tried


def test_a_blow_that_flips_is_told_before_and_after_and_nothing_is_written():
    fight = play(RIVALS, FLANKING, "end")
    head, tried = fight.head(), only(fight, HIGHER)
    assert (tried.fight, tried.flipped, tried.holds_until, fight.head()) == (1, [5], None, head)
    (blow,) = tried.blows
    assert (has(blow.before, 100, "miss"), has(blow.after, 110, "hit", 10), blow.decisive) == (True,) * 3


def test_other_damage_is_another_result_but_another_total_alone_is_not():
    fight = play(RIVALS, "start Ann Bob; attack Bob flank roll=45; next; attack Ann flank roll=10")
    assert [(each.entry, each.decisive) for each in only(fight, "option flank=12").blows] == [(5, False)]


def test_the_record_holds_until_its_first_conflict_and_nothing_after_that_counts():
    tried = only(play(RIVALS, FLANKING, "next; attack Bob flank roll=40; end"), "option flank=30")
    assert (tried.flipped, tried.holds_until, tried.result_changed) == ([5], 7, None)  # 20 hits fell Bob
    assert "Bob" in tried.conflict


def test_each_fight_begins_where_it_really_did_so_nothing_cascades():
    fights = play(RIVALS, *[FLANKING, "end"] * 3).whatif(HIGHER).fights
    # Two such blows would fell Bob, who could then not strike back.
    assert [(each.flipped, each.holds_until) for each in fights] == [([5], None), ([10], None), ([15], None)]


@pytest.mark.parametrize(("which", "fights"), [(2, [2]), ("last", [3]), ("2-3", [2, 3])])
def test_some_fights_can_be_chosen(which, fights):
    found = play(RIVALS, *[FLANKING, "end"] * 3).whatif(HIGHER, fight=which)
    assert [each.fight for each in found.fights] == fights


def test_the_chances_are_from_the_start_with_the_change_and_without():
    tried = only(paper("ob=40", "ob=30", "attack Bob roll=90; end"), "edit Ann ob=80", margin=8)
    assert tried.party_wins == pytest.approx(first_to_hit(0.4, 0.3), abs=tried.margin)
    assert tried.party_wins_changed - tried.party_wins == pytest.approx(tried.difference)
    assert tried.difference > tried.difference_margin
    assert max(tried.margin, tried.margin_changed, tried.difference_margin) <= 0.08


def test_a_forecast_takes_over_at_the_conflict():
    fight = paper("ob=40", "ob=30", "attack Bob roll=55; next; attack Ann roll=90; end")
    tried = only(fight, "edit Ann ob=50")
    assert (tried.flipped, tried.holds_until, tried.party_wins_from_there) == ([6], 8, 1)


def test_a_fight_whose_record_holds_may_come_to_something_else_and_a_forecast_finishes_it():
    tried = only(paper("ob=40", "ob=30", "attack Bob roll=65; end"), "edit Ann ob=30", margin=10)
    assert (tried.holds_until, tried.result, tried.result_changed) == (None, "won by heroes", "undecided")
    assert has(tried.notes[0], "no longer falls", "Bob")
    assert tried.party_wins_from_there == pytest.approx(
        1 - first_to_hit(0.3, 0.3), abs=tried.margin_from_there
    )


def test_a_fight_under_way_is_tried_as_far_as_it_has_come():
    tried = only(play(RIVALS, FLANKING), HIGHER)
    assert (tried.flipped, tried.result, tried.result_changed) == ([5], "under way", "under way")


@pytest.mark.parametrize(
    ("during", "change", "total"),
    [
        ("option flank=0", HIGHER, 110),
        ("option flank=0 rear=1", HIGHER, 110),
        ("preset Keen ob=0", "preset Keen ob=7", 107),
    ],
)
def test_the_change_stays_in_force_past_an_entry_that_sets_the_same_thing(during, change, total):
    fight = play(RIVALS, "preset Keen ob=0; start Ann Bob", during, "mark Ann Keen; attack Bob flank roll=40")
    tried = only(fight, change)
    assert (tried.flipped, has(tried.blows[0].after, total), has(tried.notes[0], "entry 6")) == (
        [8],
        True,
        True,
    )


def test_a_fight_is_tried_as_it_has_been_corrected():
    fight = play(RIVALS, FLANKING, "end; fix 5 roll=20; insert 7 Bob: parry 10; drop 7")
    assert (only(fight, HIGHER).flipped, only(fight, "option flank=35").flipped) == ([], [5])


def test_a_conflict_that_the_record_has_already_is_not_the_changes():
    fight = play(RIVALS, FLANKING, "end; fix 5 roll=90")
    assert (len(fight.status().conflicts), only(fight, HIGHER).holds_until) == (1, None)


@pytest.mark.parametrize("change", ["edit goblins db=40", "edit heroes armour=heavy", "edit Aldric ob=200"])
def test_it_agrees_with_inserting_the_line_before_the_start(change):
    (fight := Fight.in_memory()).run(BRIDGE)
    tried, start = only(fight, change), fight.fights()[0].first
    head = fight.head().number
    fight.do(f"insert {start} {change}")
    conflicts = [step.number for step in steps_of(fight) if step.conflict]
    assert tried.holds_until == next(iter(conflicts), None)
    revised = {step.number for step in steps_of(fight) if step.corrected_by > head}
    assert set() < set(tried.flipped) <= revised


@pytest.mark.parametrize(
    "change",
    [
        ["weapon sword bonus=5"],
        ["edit Ann ob=55"],
        ["edit red ob=55"],
        ["preset Keen ob=5", "mark Ann Keen"],
        ["ability shout cost=25 gives=Blessed", "option flank=15"],
    ],
)
def test_any_lines_that_set_something_up_will_do(change):
    assert has(only(play(RIVALS, FLANKING), change).blows[0].after, 105, "hit")


def test_what_bears_on_an_encounter_is_in_force_before_it_comes_on():
    fight = play(RIVALS, "add Rat hp=9 db=0 encounter=pit; start Ann Rat encounter=pit; attack Rat roll=55")
    for change in ("revise pit Rat db=10", "edit Rat db=10"):
        assert has(only(fight, change).blows[0].after, 95, "miss")


def test_a_line_about_someone_who_comes_later_counts_from_then():
    tried = only(play(RIVALS, "start Ann Bob; add Rat hp=9 db=0; attack Rat roll=55"), "edit Rat db=10")
    assert (tried.flipped, tried.unfit, has(tried.notes[0], "later", "Rat")) == ([6], [], True)


def test_it_may_be_someone_who_comes_in_a_hidden_turn():
    fight = play(RIVALS, "add Spy hp=9 hidden; start Spy Ann; add Rat hp=9 db=0; next; attack Rat roll=55")
    assert only(fight, "edit Rat db=10").flipped == [8]


def test_a_line_that_fits_only_some_fights_is_said_so_for_the_others():
    fight = paper("ob=40", "ob=30", "end; add Rat side=foes hp=9 db=0; start Ann Rat; attack Rat roll=65")
    first, second = fight.whatif("edit Rat db=10", margin=20).fights
    assert (first.applies, first.unfit[0].line, "Rat" in first.unfit[0].reason) == (
        False,
        "edit Rat db=10",
        True,
    )
    assert (first.flipped, first.party_wins_changed) == ([], first.party_wins)
    assert (second.applies, second.unfit, second.flipped) == (True, [], [9])


def test_a_die_that_the_record_lacks_is_a_sample_and_the_same_each_time():
    fight = play(RIVALS, "option criticals=tables", FLANKING)
    tried = only(fight, "option flank=22")
    assert (has(tried.notes[0], "entry 6", "sample"), only(fight, "option flank=22")) == (True, tried)


def test_what_was_typed_for_a_hit_that_now_misses_is_pointed_out():
    fight = play(RIVALS, "start Ann Bob; attack Bob flank roll=45; stun Bob stunned 1")
    assert has(only(fight, "option flank=0").notes[0], "typed", "entry 6")


def test_without_a_party_there_are_no_chances_and_without_a_fight_no_rows():
    tried = only(play(RIVALS, FLANKING), HIGHER)
    assert (tried.party_wins, tried.party_wins_changed, "side heroes" in tried.no_forecast) == (
        None,
        None,
        True,
    )
    assert play(RIVALS).whatif(HIGHER).fights == []


@pytest.mark.parametrize("path", ["1/all.fight", "2/all.fight", "2/campaign/campaign.fight", "3/all.fight"])
def test_a_change_of_no_effect_changes_nothing_in_a_file_of_any_format(path, tmp_path):
    with Fight.open(shutil.copy(ROOT / "tests/formats" / path, tmp_path)) as fight:
        fights = fight.whatif("weapon unheard-of", margin=20).fights
    assert fights
    assert {(len(each.flipped), each.holds_until, each.difference or 0) for each in fights} == {(0, None, 0)}


@pytest.mark.parametrize(
    ("change", "how", "cause"),
    [
        *(
            (line, {}, "sets nothing up")
            for line in ("attack Bob", "fix 5 roll=1", "undo", "status", "", "# x")
        ),
        ([], {}, "Give from 1"),
        ("opton flank=1", {}, "no verb"),
        ("option flnak=1", {}, "no option"),
        ([HIGHER, "edit Nobody ob=1"], {}, "Nobody"),
        ("add Rat hp=1 encounter=pit", {}, "who came on"),
        (HIGHER, {"fight": 2}, "no fight 2"),
        (HIGHER, {"fight": 0}, "no fight 0"),
        (HIGHER, {"margin": 0}, "A margin is"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(change, how, cause):
    with pytest.raises(Refusal, match=cause):
        play(RIVALS, FLANKING).whatif(change, **how)


def test_the_records_come_first_and_then_every_fights_chances_firm_up_together():
    fight, told = paper("ob=40", "ob=30", "end; edit Bob ob=35; start Ann Bob"), []
    found = fight.whatif("edit Ann ob=45", margin=10, so_far=told.append)
    assert [[each.runs for each in so_far.fights] for so_far in told[:3]] == [[0, 0], [20, 0], [20, 20]]
    assert told[-1] == found


def test_an_exception_from_progress_stops_it_before_the_next_fight_is_read():
    def stop(done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(RIVALS, *[FLANKING, "end"] * 2).whatif(HIGHER, progress=stop)


def test_the_program_prints_a_table_and_the_json_has_the_promised_keys(cli):
    fight = paper("ob=40", "ob=30", "attack Bob roll=55; next; attack Ann roll=90; end")
    fight.copies().fork("a.fight")
    status, out, _ = cli("whatif", "a.fight", "edit Ann ob=900", "--margin", 20)
    assert (status, has(out, 1, "100%", "until entry 8"), has(out, "Entry 6", "miss", "hit")) == (
        0,
        True,
        True,
    )
    found = json.loads(cli("whatif", "a.fight", "edit Ann ob=900", "--margin", 20, "--fight", 1, "--json")[1])
    assert found == json.loads(msgspec.json.encode(fight.whatif("edit Ann ob=900", margin=20)))
    assert found["fights"][0].keys() >= {
        "fight",
        "flipped",
        "holds_until",
        "party_wins",
        "party_wins_changed",
    }
    assert (cli("whatif", "a.fight", "undo")[0], cli("whatif", "missing.fight", HIGHER)[0]) == (1, 1)
