import pytest

from tests.rules.marks.scene import marks, passes_until_gone, trio
from tests.support import events, has, lost, play, refused, total, who


@pytest.mark.parametrize("bearer", ["Ada", "Orc", "Bo"])
@pytest.mark.parametrize(("source", "ends"), [("Ada", (3, "Ada")), ("Orc", (2, "Orc")), ("Bo", (2, "Bo"))])
def test_a_mark_with_a_source_ends_as_the_sources_nth_next_turn_begins(bearer, source, ends):
    assert passes_until_gone(trio(f"mark {bearer} Keen ob=+5 rounds=2 from={source}"), bearer, "Keen") == ends


@pytest.mark.parametrize("gone", ["kill Orc", "leave Orc", "damage Orc 250"])
def test_it_ends_where_the_turn_of_a_source_who_is_gone_would_have_begun(gone):
    fight = trio(f"next; mark Ada Weak ob=-5 rounds=1 from=Orc; next; {gone}")
    assert passes_until_gone(fight, "Ada", "Weak") == (2, "Bo")


def test_it_ends_with_the_round_if_its_source_has_no_place_in_the_order():
    fight = trio("option initiative=each-round; mark Ada Weak ob=-5 rounds=2 from=Orc; kill Orc")
    assert passes_until_gone(fight, "Ada", "Weak")[0] == 3


@pytest.mark.parametrize("bearer", ["Ada", "Bo"])
def test_a_mark_of_three_rounds_acts_three_times_on_its_source_as_on_anyone(bearer):
    fight = trio(f"mark {bearer} Seared hp=-2 rounds=3 from=Ada")
    passes_until_gone(fight, bearer, "Seared")
    assert lost(fight, bearer) == 6


def test_a_mark_follows_its_source_to_a_new_name_and_outlasts_its_retiring():
    fight = trio("mark Ada Weak ob=-5 rounds=3 from=Orc; rename Orc Grub")
    assert who(fight, "Ada").marks[0].source == "Grub"
    assert who(play("retire Grub; add Grub hp=5", fight=fight), "Ada").marks[0].source is None


def test_until_turn_ends_as_the_bearers_next_turn_begins():
    assert passes_until_gone(trio("mark Ada Low db=-5 until=turn"), "Ada", "Low") == (2, "Ada")
    assert passes_until_gone(trio("mark Bo Low db=-5 until=turn"), "Bo", "Low") == (1, "Bo")


def test_until_hurt_ends_with_the_first_loss_that_gets_past_a_ward():
    fight = trio("mark Orc Asleep db=-20 until=hurt; mark Orc Hide ward=10; damage Orc 10")
    assert marks(fight, "Orc") == ["Asleep"]
    assert marks(play("damage Orc 1", fight=fight), "Orc") == []


def test_until_used_ends_only_once_it_has_counted_on_a_roll():
    fight = trio("mark Ada Aimed ob=+20 until=used; check cool roll=50")
    assert total(fight, "attack Orc roll=10") == 10 + 50 + 20
    assert total(fight, "attack Orc roll=10 force") == 10 + 50


@pytest.mark.parametrize(
    ("bearer", "keys", "line"),
    [
        ("Ada", "rolls=+5", "check cool roll=50"),
        ("Orc", "db=+5", "attack Orc roll=10"),
        ("Orc", "rolls=+5", "attack Orc roll=10 dodge=50"),
        ("Ada", "damage=+5", "attack Orc roll=60"),
    ],
)
def test_any_roll_that_it_counts_on_uses_it_up(bearer, keys, line):
    assert marks(trio(f"mark {bearer} Once {keys} until=used; {line}"), bearer) == []


def test_a_bonus_to_damage_is_not_used_up_by_a_miss():
    assert marks(trio("mark Ada Once damage=+5 until=used; attack Orc roll=10"), "Ada") == ["Once"]


def test_what_an_area_attack_uses_up_counts_against_all_its_victims():
    fight = trio("mark Ada Aimed ob=+20 damage=+3 until=used; attack Orc,Bo area roll=35")
    assert (lost(fight, "Orc"), lost(fight, "Bo"), marks(fight, "Ada")) == (8, 8, [])


@pytest.mark.parametrize(
    "fall", ["kill Orc", "damage Orc 100", "leave Orc", "stun Orc unconscious 1", "retire Orc"]
)
def test_until_source_falls_ends_as_the_source_dies_collapses_or_leaves(fall):
    fight = trio("mark heroes Cowed rolls=-10 from=Orc until=source-falls; stun Orc stunned 1")
    assert marks(fight, "Ada") == ["Cowed"]
    play(fall, fight=fight)
    assert (marks(fight, "Ada"), marks(fight, "Bo")) == ([], [])


def test_the_first_of_several_ends_is_the_one_that_counts():
    fight = trio("mark Bo Still db=+5 until=hurt,turn rounds=5")
    assert events(fight.do("damage Bo 1"), "mark-ended")[0].why == "hurt"


def test_a_trigger_answers_the_events_of_a_later_hook():
    """The choke is dealt by a hook that runs after the one which watches for a source's fall."""
    fight = trio("option gritty=on; wield garotte force; attack Orc total=190 force")
    play("heal Orc 200; damage Orc 99; mark Bo Cowed db=-5 from=Orc until=source-falls", fight=fight)
    assert marks(fight, "Bo") == ["Cowed"]
    assert not who(fight, "Orc").stun.collapsed
    for _ in range(3):
        reply = fight.do("next")
        if who(fight, "Orc").stun.collapsed:
            break
    assert events(reply, "choked")
    assert events(reply, "mark-ended")[0].why == "source-falls"


def test_a_bonus_to_db_may_be_limited_to_some_attacks():
    fight = trio("mark Orc Low db=+20 against=ranged")
    assert (who(fight, "Orc").db, total(fight, "attack Orc roll=10")) == (0, 60)
    assert total(play("edit Ada weapon=javelin ranged-ob=50", fight=fight), "attack Orc roll=10 force") == 40


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("until=source-falls", "no-source"),
        ("against=melee", "key-alone"),
        ("vs=80", "key-alone"),
        ("resist=cool", "key-alone"),
        ("for=cool", "key-alone"),
        ("save=coal", "no skill 'coal'. Did you mean cool"),
        ("from=Nob", "no combatant 'Nob'"),
        ("until=dawn", "dawn"),
        ("hp=-60d6 up-to=2", "stacks-of-dice"),
    ],
)
def test_keys_that_make_no_sense_are_refused(keys, cause):
    refused(trio(), f"mark Ada Odd {keys}", cause)


def test_why_says_who_gave_a_mark_and_when_it_ends():
    text = trio("next; mark Bo Blessed from=Ada rounds=2 until=hurt").do("why Bo.Blessed").text
    assert has(text, "Bo", "Blessed", "by Ada")
    assert has(text, "Ada's turn begins in round 3")
    assert has(text, "Until hurt")
    assert has(text, "entry 7")


@pytest.mark.parametrize(("turns", "last"), [(0, 2), (2, 3), (3, 3), (5, 3)])
def test_why_gives_the_round_in_which_a_mark_without_a_source_ends(turns, last):
    """Given in Ada's turn, it counts Bo's of this round. Given later, it does not."""
    fight = trio(*["next"] * min(turns, 2), "mark Bo Keen ob=+5 rounds=2", *["next"] * max(0, turns - 2))
    assert has(fight.do("why Bo.Keen").text, f"Bo's turn ends in round {last}")
    assert passes_until_gone(fight, "Bo", "Keen") == (last + 1, "Ada")


@pytest.mark.parametrize(
    ("keys", "lines", "reason"),
    [
        ("from=Ada rounds=1", "next; next; next", "Ada's turn has come"),
        ("rounds=1", "next; next; next", "its time was up"),
        ("from=Orc until=source-falls", "kill Orc", "Orc has fallen or gone"),
        ("save=cool", "Bo: check cool total=90", "shaken off"),
        ("", "unmark Bo Keen", "the GM took it away"),
        ("", "end", "the fight was over"),
        ("ward=5", "damage Bo 9", "its ward was used up"),
    ],
)
def test_why_says_why_a_mark_ended(keys, lines, reason):
    text = trio(f"mark Bo Keen ob=+5 {keys}", lines).do("why Bo.keen").text
    assert has(text, "no longer", "Keen")
    assert has(text, "It ended", reason)


def test_why_refuses_a_mark_that_was_never_borne():
    refused(trio("mark Ada Keen"), "why Bo.Keen", "never had a mark")
