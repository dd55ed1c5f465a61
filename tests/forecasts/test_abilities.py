"""Careful tactics use what a combatant knows, and nothing else."""

from collections import Counter

import pytest

from core.forecast.situation import Situation, for_playing
from core.forecast.tally import Plan
from core.rulebook import STANDARD
from tests.support import play, state_of

SHEETS = (
    "add Ada side=heroes hp=80 ob=30 skill.magick=60; add Bo side=heroes hp=80 ob=60; "
    "add Orc count=3 hp=50 ob=50"
)


def runs(*parts, tactics="careful", count=12):
    """The events of each."""
    situation, found = (
        Situation(for_playing(state_of(play(SHEETS, *parts, "start Ada Orc1 Orc2 Orc3 Bo")))),
        [],
    )
    for number in range(count):
        found.append(seen := [])
        plan = Plan(situation, tactics=(tactics, tactics))
        plan.run(STANDARD, situation, number, lambda decision, seen=seen: seen.extend(decision.events)).play()
    return found


def of_kind(run, tag):
    return [event for event in run if event.tag() == tag]


def used(*parts, **how):
    return [
        Counter((each.name, each.ability) for each in of_kind(run, "ability-used"))
        for run in runs(*parts, **how)
    ]


def test_nobody_uses_an_ability_that_it_does_not_know_and_simple_tactics_use_none():
    assert not any(used("ability zap attack=crush"))
    assert not any(used("edit Ada knows=bless,dart", tactics="simple"))


@pytest.mark.parametrize("name", ["bless", "fireball", "daunt"])
def test_a_boon_a_bane_or_a_blast_is_used_as_often_as_it_may_be(name):
    assert all(each == {("Ada", name): 1} for each in used(f"edit Ada knows={name}"))


def test_a_healer_tends_the_worst_hurt_of_its_own_side_and_never_the_healthy():
    [run] = runs("edit Ada knows=mend; damage Ada 41; damage Bo 60; damage Orc1 45", count=1)
    assert of_kind(run, "ability-used")[0].targets == ("Bo",)
    [run] = runs("edit Ada knows=mend", count=1)
    assert run[0].tag() != "ability-used"


def test_a_blast_hits_every_foe_and_no_friend():
    [run] = runs("edit Ada knows=fireball", count=1)
    assert [each.target for each in of_kind(run, "attack-resolved") if each.weapon == "fireball"] == [
        "Orc1",
        "Orc2",
        "Orc3",
    ]


def weapons_of(name, *parts):
    return {
        each.weapon
        for run in runs(*parts, count=3)
        for each in of_kind(run, "attack-resolved")
        if each.name == name
    }


def test_a_spell_that_another_sheet_lists_is_not_cast_even_if_that_one_takes_no_part():
    assert weapons_of("Ada", "weapon doom attack=spell") == {"doom"}
    assert weapons_of("Ada", "weapon doom attack=spell; add Lich hp=9 knows=doom encounter=tomb") == {"sword"}


def test_an_archer_out_of_arrows_fights_on_unarmed():
    assert weapons_of("Bo", "edit Bo hp=900 weapon=bow ammo=1") == {"bow", "unarmed"}


def test_a_later_turn_has_dice_of_its_own():
    [run] = runs("edit Ada turns=2 hp=900; edit Orc* hp=900", count=1)
    rolls = [each.sum.roll for each in of_kind(run, "attack-resolved") if each.name == "Ada"][:10]
    assert rolls[::2] != rolls[1::2]


def test_healing_betters_the_partys_chances():
    plain, healed = (
        play(SHEETS, "ability cure heal=60 cost=0 uses=9", more).forecast(runs=100)
        for more in ("", "edit Ada knows=cure")
    )
    assert healed.party_wins > plain.party_wins + 0.1
