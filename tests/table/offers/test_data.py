"""What the scripts decide by is a field, so that any sentence is free to change."""

from tests.support import play

DUEL = """option criticals=manual seed=1; add Ann side=heroes hp=200 ob=50 db=0
add Bob side=foes hp=200 ob=50 db=0; start Ann Bob"""


def test_a_pass_is_marked_only_if_nothing_else_happens_in_it():
    assert play(DUEL, "next; next; stun Bob stunned 2; next").history().recent(9).passes == [5]


def test_an_attack_is_remembered_by_its_own_roll_and_not_the_reactions_from_either_viewpoint():
    playback = play(DUEL, "attack Bob roll=20 dodge=15").history().playback().playback
    for frame in (playback.gm.frames[-1], playback.players.frames[-1]):
        assert ("dodge" in frame.lines[0], "20" in frame.lines[frame.gist], frame.gist) == (True, True, 1)


def test_a_frame_names_the_correction_that_changed_it_and_an_inserted_one_does_not():
    frames = play(DUEL, "damage Bob 5; fix 5 6; insert 5 note it").history().playback().playback.gm.frames
    assert [(each.entry, each.corrected_by) for each in frames[-2:]] == [(7, 0), (5, 6)]


def test_a_sum_marks_its_total():
    (attack, damage, *_) = play(DUEL, "attack Bob roll=60").history().explain(5).sections
    assert [row.value for each in (attack, damage) for row in each.rows if row.is_total] == ["= 110", "= 10"]


def test_a_condition_comes_without_its_numbers_too_but_a_marks_name_keeps_its_own():
    fight = play(DUEL, 'stun Bob stunned 2; bleed Bob 3; mark Bob "Curse 2" rounds=4')
    tags = {tag.kind: tag.gist for tag in fight.screen().view().rows[1].tags}
    assert [tags[kind] for kind in ("stun", "bleed", "mark")] == ["stunned", "bleeding", "Curse 2"]
