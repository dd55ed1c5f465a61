"""The side `allies` goes with the party."""

from core.engine.dice import Dice
from core.rulebook import STANDARD
from events.setup.combatants import Retire
from tests.campaign.scene import names
from tests.support import events, play, state_of, total, who

SET_UP = """option criticals=manual seed=1
add Ada side=heroes hp=60 ob=50
add Orc side=foes hp=60 db=0
add Hob side=allies hp=60 db=0
start Ada Orc Hob"""


def test_they_stay_when_the_others_retire_and_rest_with_the_party():
    fight = play(SET_UP, "bleed Hob 2; end retire; rest days=1")
    assert (names(fight), who(fight, "Hob").bleed) == (["Ada", "Hob"], 0)


def test_they_retire_when_named():
    assert names(play(SET_UP, "end retire; retire allies")) == ["Ada"]


def test_an_entry_from_earlier_rules_retires_whom_it_did():
    state, retire = state_of(play(SET_UP, "end")), Retire(others=True)
    assert list(STANDARD.decide(state, retire, Dice(retire, ""), played_under=2).state.combatants) == ["Ada"]


def test_one_who_has_collapsed_gets_the_turn_and_stays_in_view():
    fight = play(SET_UP, "damage Orc 60; damage Hob 60; next standing")
    assert fight.status().active == "Hob"
    assert [(row.name, row.is_out) for row in fight.screen().view().rows][1:] == [
        ("Orc", True),
        ("Hob", False),
    ]


def test_they_keep_watch_for_the_party_and_the_best_watcher_is_chosen_with_its_marks():
    fight = play(SET_UP, "option gritty=on; grit Hob spot=60")
    assert [each.name for each in events(fight.do("notice watchful=both"), "tested")] == ["Hob", "Orc"]
    fight.do("mark Hob Drunk rolls=-40")
    assert events(fight.do("notice watchful=both"), "tested")[0].name == "Ada"


def test_their_armour_does_not_frighten_the_party():
    fight = play(SET_UP, "option armoury=on; edit Ada int=5; wear Hob,Orc torquemada force")
    assert [total(fight, f"attack {name} total=0 force") for name in ("Hob", "Orc")] == [50, 40]
