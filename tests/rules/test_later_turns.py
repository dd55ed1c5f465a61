import pytest

from tests.rules.marks.scene import marks, trio
from tests.support import events, lost, play, refused, who


def boss(*parts, order="Orc Ada Orc Bo"):
    """That takes entries 1 to 6."""
    return trio(*parts, before="edit Orc turns=2", order=order)


def turns(fight, count):
    return [play("next", fight=fight).status().active for _ in range(count)]


def test_someone_with_two_turns_is_in_the_order_twice():
    fight = boss()
    assert (fight.status().order, turns(fight, 4)) == (
        ["Orc", "Ada", "Orc", "Bo"],
        ["Ada", "Orc", "Bo", "Orc"],
    )


@pytest.mark.parametrize("order", ["Ada Orc", ""])
def test_a_turn_that_nobody_has_placed_goes_last(order):
    found = boss(order=order).status().order
    assert (sorted(found), found[-1]) == (["Ada", "Bo", "Orc", "Orc"], "Orc")


def test_nobody_is_named_more_often_than_it_has_turns():
    refused(boss(), "order Orc Orc Orc", "named-twice")
    refused(boss(), "order Ada Bo Ada", "named-twice")


def test_the_later_turn_has_fresh_activity():
    assert lost(boss("attack Ada roll=55; next; next; attack Ada roll=55"), "Ada") == 10


def test_nothing_ticks_or_lapses_at_the_later_turn():
    fight = boss("parry 20; next; mark Orc Sore hp=-1 rounds=1 save=cool; mark Orc Low until=turn")
    play("stun Orc must-parry 1; mark Ada Weak from=Orc rounds=1", fight=fight)
    told = [
        event.tag() for _ in range(2) for event in fight.do("next").events if event.tag() != "offer-closed"
    ]
    assert told == ["later-turn-began", "activation-began"]
    assert (who(fight, "Orc").pool, marks(fight, "Orc"), marks(fight, "Ada")) == (
        20,
        ["Sore", "Low"],
        ["Weak"],
    )


def test_someone_who_has_missed_the_first_turn_has_its_activation_at_the_second():
    fight = boss("leave Orc; next; mark Orc Sore hp=-1; join Orc; next", order="Bo Orc Ada Orc")
    assert (fight.status().active, lost(fight, "Orc")) == ("Orc", 1)


def test_a_latecomer_has_both_its_turns_and_an_edit_counts_from_the_next_round():
    fight = trio("add Imp hp=9 turns=2 after=Ada; edit Bo turns=2")
    assert fight.status().order == ["Ada", "Imp", "Orc", "Bo", "Imp"]
    turns(fight, 5)
    assert fight.status().order == ["Ada", "Imp", "Orc", "Bo", "Imp", "Bo"]


def test_a_latecomer_can_be_placed_just_before_a_later_turn():
    assert boss("add Imp hp=9 after=Ada").status().order == ["Orc", "Ada", "Imp", "Orc", "Bo"]


def test_a_turn_is_delayed_no_further_than_the_next_of_its_own():
    refused(boss(), "delay after=Bo", "not-still-to-come")
    fight = boss("delay")
    assert (fight.status().active, turns(fight, 3)) == ("Ada", ["Orc", "Orc", "Bo"])
    assert turns(boss("next; next; delay"), 2) == ["Orc", "Orc"]


def test_next_goes_on_to_a_later_turn_of_the_one_who_is_active():
    reply = boss().do("next Orc")
    assert len(events(reply, "later-turn-began")) == 1


def test_a_correction_leaves_each_blow_in_the_turn_that_it_was_struck_in():
    fight = boss("attack Bo roll=55; next; next; attack Bo roll=56; next; attack Orc roll=57")
    for correction in ("insert 7 kill Ada", "drop 13", "insert 7 leave Ada"):
        fight.do(correction)
        assert (fight.status().conflicts, lost(fight, "Bo"), lost(fight, "Orc")) == ([], 11, 7)


def test_a_correction_that_takes_a_turn_away_sets_aside_only_what_was_done_in_it():
    fight = boss("attack Bo roll=55; next; next; attack Bo roll=56; next; attack Orc roll=57; fix 5 turns=1")
    assert ([each.entry for each in fight.status().conflicts], lost(fight, "Bo"), lost(fight, "Orc")) == (
        [10],
        5,
        7,
    )
    assert (play("drop 13", fight=fight).status().conflicts, lost(fight, "Bo")) == ([], 11)


def test_a_correction_that_gives_a_turn_passes_over_it_in_the_rounds_played():
    fight = trio("next; next; next; attack Orc roll=55; fix 4 turns=2")
    assert (fight.status().conflicts, fight.status().active, lost(fight, "Orc")) == ([], "Ada", 5)


def test_a_parry_may_open_the_later_turn_unless_one_was_made_in_the_first():
    assert who(boss("attack Ada roll=10; next; next; parry 30"), "Orc").pool == 30
    refused(boss("parry 10; next; next"), "parry 30", "already-parried")


def test_a_dropped_pass_that_is_put_back_reaches_the_later_turn_again():
    fight = boss("next; next; attack Bo roll=55; next", "drop 8", "fix 8 next")
    [told] = [each.lines for each in fight.log() if each.entry == 8]
    assert "Orc has another turn" in told[0]
