"""What a seat may not do at once, it can ask for, and the GM allows it with one tap."""

import pytest

from core.rulebook import STANDARD
from fightlog import Refusal
from fightlog.commands.request import SCREEN
from fightlog.language.forms.model import Filled
from fightlog.language.grammar import commands, grammar_of
from fightlog.results import Reply
from fightlog.seats import views
from fightlog.seats.reading import Overridable
from fightlog.seats.rights import SEATS_VERBS
from fightlog.seats.wishes import ASKED_VERBS
from tests.seats.scene import answer, closed, own, seated
from tests.support import has, lost, submit, who

LUCKY = "option gritty=on; grit Ann luck=10 goal=gold"


def moments(fight, seat):
    return [each for each in own(fight, seat).wishes if each.moment]


def tap(seat, wish, **values):
    return seat.do(seat.line(Filled(wish.verb, wish.values | values)))


def allow(fight):
    (request,) = fight.seating().waiting()
    reply = fight.seating().go_on(request.id)
    assert isinstance(reply, Reply)
    return reply


@pytest.mark.parametrize("doom", ["kill Ann", 'effect Ann "dies:3"'])
def test_fate_is_offered_to_the_dead_and_the_dying_and_takes_one_tap_from_each_side(doom):
    fight, ann = seated(a="fate=2")
    assert moments(fight, ann) == []
    fight.do(doom)
    (fate,) = moments(fight, ann)
    assert tap(ann, fate).waiting
    assert fight.seating().waiting()[0].text == "Ann asks to spend a Fate point."
    allow(fight)
    assert (who(fight, "Ann").hp, who(fight, "Ann").health, moments(fight, ann)) == (0, "down", [])


def test_without_a_point_fate_is_neither_offered_nor_passed_on_to_the_gm():
    fight, ann = seated("kill Ann")
    assert moments(fight, ann) == []
    closed(fight, ann, "fate Ann", r"no Fate point\.$")


def test_luck_is_offered_once_for_a_check_that_has_just_failed():
    fight, ann = seated(LUCKY)
    ann.do("check cool vs=100 roll=90")
    assert moments(fight, ann) == []
    ann.do("check cool vs=100 roll=10")
    tap(ann, *moments(fight, ann), roll="50")
    assert "counts as a success" in allow(fight).text  # 50 + 5 × 10 reaches 100
    assert moments(fight, ann) == []


def test_nothing_of_a_module_is_offered_while_it_is_off():
    fight, ann = seated(LUCKY, "option gritty=off")
    assert {each.verb for each in own(fight, ann).wishes} & {"luck", "motive", "wear"} == set()


WISHES = {
    "fate": ("edit Ann fate=1; kill Ann", "fate Ann"),
    "luck": (LUCKY, "luck Ann"),
    "motive": (f"{LUCKY}; luck Ann", "motive Ann goal"),
    "breather": ("option gritty=on; grit Ann willpower=10; cast 8; end", "breather"),
    "leave": ("", "leave Ann"),
    "join": ("next; leave Ann", "join Ann"),
    "heal": ("damage Ann 20", "heal Ann 1d10"),
    "clear": ("bleed Ann 2", "clear Ann bleed"),
    "mark": ("", "mark Ann Blessed rounds=2"),
    "unmark": ("mark Ann Poisoned", "unmark Ann Poisoned"),
    "wear": ("option armoury=on", "wear Ann full-plate"),
    "roll": ("", "roll 2d10 coins"),
    "note": ("", 'note "I cut the rope"'),
}
ACTIONS = [
    ("next", "attack Bob force"),
    ("next", "attack Bob opportunity"),
    ("", "attack Bob cover=0"),
    ("injure Ann 10", "check cool exempt=1"),
    ("bleed Bob 2", "staunch Bob"),
]


@pytest.mark.parametrize(("before", "line"), [*(WISHES[verb] for verb in ASKED_VERBS), *ACTIONS])
def test_each_waits_until_the_gm_allows_it_and_is_put_in_words(before, line):
    fight, ann = seated(before)
    head = fight.head()
    offered = {each.verb for each in own(fight, ann).wishes}
    assert line.split()[0] in offered | (set(SEATS_VERBS) - set(ASKED_VERBS))
    assert (ann.do(line).waiting, fight.head()) == (True, head)
    assert not set("`=") & set(
        fight.seating().waiting()[0].text + own(fight, ann).waiting + own(fight, ann).wished
    )
    allow(fight)
    assert (fight.history().tail(1)[0].seat, own(fight, ann).notices) == ("Ann", [])


def test_each_key_that_may_be_asked_for_exists():
    for verb, wishable in ASKED_VERBS.items():
        assert set(wishable.keys) <= set(grammar_of(commands(STANDARD)[verb]).arguments)


@pytest.mark.parametrize(
    "line", ["fate Cy", "heal Bob 5", "leave Ann Cy", "mark Ann Boon ob=50", "heal heroes 5"]
)
def test_a_seat_asks_only_for_its_own_character_and_makes_up_no_figures(line):
    closed(*seated(), line, "only for Ann|Only the GM")


def test_what_a_player_says_in_words_is_told_to_all_once_it_is_allowed():
    fight, ann, cy = seated(names=("Ann", "Cy"))
    ann.do('note "I cut the rope"')
    allow(fight)
    assert has(cy.do("log").text, "Ann", "I cut the rope")


def test_a_refusal_that_the_gm_could_override_offers_to_ask_and_the_gm_is_told_what_it_was():
    fight, ann = seated("next")
    with pytest.raises(Overridable) as refused:
        ann.do("attack Bob roll=60")
    ann.do(ann.line(Filled("attack", {"target": "Bob", "roll": "60"} | refused.value.remedies[0].values)))
    assert has(fight.seating().waiting()[0].text, "attack Bob", "It is Bob's turn")
    allow(fight)
    assert lost(fight) == 60 + 50 - 100
    with pytest.raises(Refusal) as refused:
        ann.do("resist")
    assert not isinstance(refused.value, Overridable)


def test_a_wish_that_waits_keeps_its_player_from_a_second_but_not_from_acting():
    fight, ann = seated("damage Ann 9; stun Ann stunned 2")
    ann.do("heal Ann 5")
    closed(fight, ann, "heal Ann 6", "yet to answer")
    assert (ann.do("resist 90").written, has(own(fight, ann).wished, "healed", 5)) == (True, True)
    allow(fight)
    assert lost(fight, "Ann") == 4


def test_a_wish_outlasts_the_turn_and_the_fight_and_holds_nobody_up():
    fight, ann, cy = seated("kill Cy", names=("Ann", "Cy"))
    cy.do('note "My last words"')
    assert ann.do("next").written
    assert isinstance(submit(fight, "end", sender=SCREEN), Reply)
    assert allow(fight).written


@pytest.mark.parametrize(
    "line", ["unmark Ann Curse", "mark Ann Curse", "fate Lurker", "staunch Bob", "clear Ann marks"]
)
def test_a_wish_is_answered_alike_whatever_the_secrets(line):
    secrets = "preset Curse secret ob=-9; mark Ann Curse; add Lurker hp=9 hidden; edit Bob t=70"
    (plain, ann), (secret, twin) = seated(), seated(secrets)
    assert (answer(ann, line), own(plain, ann)) == (answer(twin, line), own(secret, twin))


@pytest.mark.parametrize("part", ["players_status", "story_of"])
def test_a_phone_shows_one_moment_though_the_gm_acts_while_it_is_drawn(part, monkeypatch):
    fight, ann = seated("edit Ann fate=1")
    before, draw = fight.seating().phones(), getattr(views, part)

    def overtaken(*given, **named):
        monkeypatch.setattr(views, part, draw)
        drawn = draw(*given, **named)
        fight.do("kill Ann")
        return drawn

    monkeypatch.setattr(views, part, overtaken)
    assert fight.seating().phones() == before
    table, owns = fight.seating().phones()
    assert "fate" in [each.verb for each in owns[ann.id].wishes]
    assert ann.do("fate Ann", seen=table.seen).waiting
