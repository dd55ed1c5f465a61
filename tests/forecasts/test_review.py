import pytest

from fightlog import Refusal
from tests.forecasts.scene import PLAIN, first_to_hit, paper
from tests.support import has, play

MISS = "roll=1"
# Round 1 changes nothing. In round 2 the harmless Imp is felled, and then the Ogre, who was the danger.
AMBUSH = f"""{PLAIN}; add Ann side=heroes hp=1 db=0 ob=20; add Cat side=heroes hp=1 db=0 ob=20
add Imp side=foes hp=1 db=0 ob=-900; add Ogre side=foes hp=1 db=0 ob=900 attacks=2 alias=Shadow
add Rat side=foes hp=1 db=0 ob=-900; start Ann Cat Imp Ogre Rat; next; next; next; next; next
attack Imp roll=81; next; attack Ogre roll=81; next; next; next"""


def test_a_review_has_the_chance_as_each_round_begins_and_at_the_end():
    fight = paper(
        "ob=40", "ob=40", f"attack Bob {MISS}; next; attack Ann {MISS}; next; attack Bob roll=61; end"
    )
    points = fight.review().points
    assert [(each.round, each.is_last) for each in points] == [(1, False), (2, False), (2, True)]
    for each in points[:2]:
        assert each.party_wins == pytest.approx(first_to_hit(0.4, 0.4), abs=each.margin)
    assert points[2].party_wins == 1


def test_a_turning_point_names_the_step_that_moved_the_chances_and_not_just_any_fall():
    review = play(AMBUSH).review()
    (point,) = review.turning_points
    assert (point.round, point.entry, point.what) == (2, 15, "Cat fells Ogre")
    assert point.before < 0.5 < point.after == review.points[point.point].party_wins == 1
    assert has(point.text, "Round 2", point.what, "rises")


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("add Troll side=foes hp=900 ob=900", "Troll joins the fight"),
        ("leave Bob", "Bob leaves the field"),
        ("kill Ann", "Ann dies"),
        ("stun Bob downed 9", "Bob is stunned"),
        ("mark Ann Keen ob=+60", "Ann is Keen"),
    ],
)
def test_what_is_not_a_blow_can_be_a_turning_point(line, what):
    fight = paper("ob=40", "ob=40 endurance=0", line, "next; next")
    assert fight.review().turning_points[0].what == what


def test_a_fight_in_which_nothing_happens_has_no_turning_point_and_a_long_one_is_sampled():
    review = paper("ob=900", "ob=30", "next; " * 200).review()
    assert review.turning_points == []
    assert (len(review.points) <= 41, review.points[0].round, review.points[-1].round) == (True, 1, 101)


def test_a_review_is_of_the_fight_as_corrected():
    fight = play(AMBUSH, "fix 15 roll=1")
    assert fight.review().points[-1].party_wins < 0.6


def test_the_players_get_a_review_only_once_the_fight_has_ended():
    fight = play(AMBUSH)
    early = fight.review(players=True)
    assert (early.points, "ended" in early.summary, "%" in early.summary) == ([], True, False)
    for format in ("recap", "html"):
        own, theirs = ("".join(fight.export(format, players=each, review=True)) for each in (False, True))
        for words in ("chance to win was", "Cat fells"):
            assert (words in own, words in theirs) == (True, False)
    fight.do("end")
    (point,) = fight.review(players=True).turning_points
    assert (point.what, point.entry) == ("Cat fells Shadow", None)
    assert "Ogre" not in "".join(fight.export("recap", players=True, review=True))


def test_the_players_review_is_the_same_with_and_without_the_hidden_and_the_secret():
    opening = "add Lurker side=foes hidden hp=900 ob=900; start Ann Lurker Bob; mark Bob Cursed ob=-30 secret"
    secret = paper("ob=40", "ob=30", "next; next; next; attack Bob roll=61; end", start=opening)
    plain = paper("ob=40", "ob=30", "next; next; attack Bob roll=61; end")
    assert secret.review(players=True) == plain.review(players=True)
    assert secret.review().points[0].party_wins < 0.1


def test_the_recap_has_the_review_only_when_it_is_asked_for(cli):
    play(AMBUSH, "end").copies().fork("a.fight")
    plain, reviewed = (cli("export", "a.fight", "--format", "recap", *more)[1] for more in ((), ["--review"]))
    assert reviewed.startswith(plain)
    assert has(reviewed.removeprefix(plain), "Round 2", "Cat", "Ogre", "rises")
    assert "position, flight and cunning" in reviewed


def test_each_fight_of_a_recap_has_its_own_review():
    fight = paper("ob=40", "ob=30", "kill Bob; end; start Ann")
    first, second = "".join(fight.export("recap", fight="all", review=True)).split("Fight 2")
    assert "100% at the end" in first
    assert has(second, "no review", "no foe")


@pytest.mark.parametrize("format", ["jsonl", "script", "markdown", "csv"])
def test_other_exports_have_no_review(format):
    with pytest.raises(Refusal, match="Choose html or recap"):
        paper().export(format, review=True)
