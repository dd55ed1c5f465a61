"""A hidden foe or zone shows through no blocked way, flank or full room."""

import pytest

from tests.rules.field.scene import SHEET, field, places
from tests.secrecy.laws.asking import all_that_it_can_ask, or_refusal
from tests.secrecy.outputs import assert_same, everything
from tests.support import has, play

LURKER = f"add Imp side=foes {SHEET} hidden"


def seat_of(fight, name="Ann"):
    return fight.seating().seat(fight.seating().give(name)[1])


@pytest.mark.parametrize(
    ("both", "secret", "line"),
    [
        ("", f"{LURKER} zone=bridge", "move to=bank"),
        ("", f"{LURKER} zone=bridge", "attack Orc roll=70 pace=run"),
        ("zone bridge holds=1", f"add Imp side=heroes {SHEET} hidden zone=bridge", "move to=bridge"),
        (
            "place Ann wall",
            f"add Imp side=allies {SHEET} hidden zone=wall; Orc: attack Imp roll=10 force",
            "attack Orc roll=45",
        ),
        ("", "zone tunnel next=road,wall hidden", "move to=wall"),
        ("place Orc bridge", "zone tunnel next=road,bank hidden", "move to=bank"),
        ("", "zone tunnel next=road hidden", "move to=tunnel"),
        (
            "",
            f"zone tunnel next=road hidden; {LURKER} zone=tunnel; Imp: move to=road force",
            "move to=bridge",
        ),
        ("edit Ann knows=fireball", f"{LURKER} zone=wall", "bombard wall ability=fireball roll=40"),
        ("edit Ann knows=fireball", f"{LURKER} zone=bank", "bombard bank ability=fireball roll=90"),
        ("", "field doorway encounter=crypt", "move to=door"),
    ],
)
def test_a_seat_gets_the_same_answers_whatever_is_hidden_on_the_field(both, secret, line):
    twins = [field(both, each, at="wall") for each in ("", secret)]
    seats = list(map(seat_of, twins))
    assert_same(*(all_that_it_can_ask(*each, "Ann", "Orc", line) for each in zip(twins, seats, strict=True)))
    one, other = (or_refusal(seat.do, line) for seat in seats)
    assert one == other
    assert_same(*map(everything, twins))


def test_someone_in_a_hidden_zone_seems_not_to_be_placed_until_it_is_revealed():
    fight = field("zone cave next=wall hidden", "next; next; move to=cave", at="wall")
    assert not [name for name, text in everything(fight).items() if "cave" in text]
    assert fight.players_status().combatants[2].zone is None
    fight.do("zone cave hidden=off")
    assert fight.players_status().combatants[2].zone == "cave"
    assert has(fight.history().players_recent(1)[0].lines[0], "cave", "next to wall")


def test_a_foe_may_take_a_hidden_way_and_the_players_are_not_told_what_it_is_called():
    fight = field("zone tunnel next=road,tower hidden", "next; next; move to=road", at="tower")
    assert (places(fight)["Orc"], fight.status().combatants[2].activity) == ("road", 50)
    assert not [name for name, text in everything(fight).items() if "tunnel" in text]


def test_neither_an_engagement_nor_a_shield_points_at_the_hidden():
    lines = "edit Ann shield=20; Imp: attack Ann roll=10 shield force; Snik: attack Ann roll=10 force"
    twins = [
        field(f"{LURKER} weapon=bow zone={at}; add Snik {SHEET} hidden zone=road", lines)
        for at in ("bank", "keep")
    ]
    assert_same(*map(everything, twins))
    ann = twins[0].players_status().combatants[0]
    assert (ann.engaged, ann.facing) == ([], None)
    assert (twins[0].status().combatants[0].engaged, twins[0].status().combatants[0].facing) == (
        ["Snik"],
        "bank",
    )


def test_the_players_are_told_who_moves_where_and_of_a_flank_that_they_can_see():
    fight = field(f"add Elk side=foes {SHEET} zone=road; next; next", "attack Ann roll=10 pace=walk")
    play("Elk: attack Ann roll=10 force", fight=fight)
    told = "\n".join(line for each in fight.history().players_recent(2) for line in each.lines)
    assert has(told, "Orc", "from bridge to road")
    assert has(told, "Elk attacks Ann from the flank")


def test_a_seat_moves_its_own_token_and_no_other():
    fight = field(at="wall")
    ann = seat_of(fight)
    assert (ann.do("move to=bank").written, places(fight)["Ann"]) == (True, "bank")
    for line in ("Bo: move to=bank", "place Ann keep", "zone road cover=90"):
        assert or_refusal(ann.do, line).startswith("not-allowed"), line
    assert (ann.do("move to=tower force").waiting, places(fight)["Ann"]) == (True, "bank")


def test_a_blast_from_a_seat_on_one_of_the_party_waits_for_the_gm():
    assert seat_of(field("edit Ann knows=fireball")).do("use fireball zone=road").waiting


def test_the_players_drawing_has_no_empty_column_where_a_hidden_zone_is():
    fight = play("zone a x=0 y=0; zone b hidden x=1 y=0; zone c x=2 y=0")
    assert [each.x for each in fight.players_status().zones] == [0, 1]


@pytest.mark.parametrize("line", ["attack Orc roll=70", "attack Orc roll=70 pace=walk"])
@pytest.mark.parametrize("where", ["zone cave next=road hidden; place Orc cave", "place Orc off"])
def test_an_attack_on_someone_who_is_off_the_players_map_waits_wherever_that_is(where, line):
    assert seat_of(field(where)).do(line).waiting


def test_on_the_field_a_seats_blast_is_on_a_zone_and_one_that_picks_its_victims_waits():
    assert seat_of(field("edit Ann knows=fireball")).do("use fireball Orc").waiting
    assert seat_of(field("edit Ann knows=fireball")).do("use fireball zone=bridge").written


def test_a_blast_earns_no_moves_against_someone_hidden_whom_it_catches():
    def after_the_blast(*lurker):
        fight = play(
            "option criticals=choice; add Ann side=heroes hp=50 skill.magick=30",
            "add Orc side=foes hp=900 db=0",
            "zone road; zone yard next=road; place Ann road; place Orc yard; start Ann Orc",
            *lurker,
            "weapon blast attack=spell; bombard yard with=blast roll=90 mod=50 force",
        )
        return fight.players_status().combatants[0].conditions

    assert "moves to choose" in after_the_blast()[0]
    assert after_the_blast("add Spy side=foes hp=900 db=30 hidden zone=yard") == after_the_blast()
