"""What waits gives no secret away."""

import pytest

from tests.seats.scene import answer, own, seated
from tests.support import play

LURKER = "add Lurker side=foes hp=9 ob=0 hidden after=Ann"


def phone(fight, seat):
    table, _ = fight.seating().phones()
    return table.seen, own(fight, seat)


@pytest.mark.parametrize("line", ["next", "delay"])
def test_a_turn_that_passes_to_someone_hidden_looks_as_if_the_gm_had_yet_to_allow_it(line):
    (secret, ann), (plain, twin) = seated(LURKER), seated()
    plain.seating().ask_first(True)
    for _ in range(2):
        assert ann.do(line, request="one") == twin.do(line, request="one")
    assert (secret.status().active, secret.seating().waiting()) == ("Lurker", [])
    secret.do("move")
    assert phone(secret, ann) == phone(plain, twin)
    assert answer(ann, "parry 5") == answer(twin, "parry 5")
    secret.do("next")
    plain.seating().allow(plain.seating().waiting()[0].id)
    assert phone(secret, ann) == phone(plain, twin)
    assert (own(secret, ann).waiting, secret.status().active) == ("", "Bob")


def test_it_goes_on_waiting_after_the_gms_tap():
    fight, ann = seated(LURKER)
    fight.seating().ask_first(True)
    ann.do("next")
    before = phone(fight, ann)
    fight.seating().allow(fight.seating().waiting()[0].id)
    assert (fight.status().active, phone(fight, ann)) == ("Lurker", before)


@pytest.mark.parametrize("lines", ["reveal Lurker", "undo", "stun Ann stunned 2", "next; next; next; next"])
def test_it_stops_waiting_once_the_turn_is_in_sight_or_its_player_has_a_roll_to_make(lines):
    fight, ann = seated(LURKER)
    ann.do("next")
    play(lines, fight=fight)
    assert (own(fight, ann).waiting, own(fight, ann).notices) == ("", [])


@pytest.mark.parametrize(
    ("lines", "lapses"),
    [
        *(
            (each, False)
            for each in (
                "note hush; undo",
                "fix 3 db=9",
                "drop 6",
                "insert 3 add Spy hp=9 hidden",
                "rename Lurker Shade",
            )
        ),
        *((each, True) for each in ("damage Cy 5; undo", "fix 2 hp=190", "rename Bob Rob", "next")),
    ],
)
def test_what_waits_lapses_only_at_a_change_that_the_players_can_see(lines, lapses):
    fight, ann = seated(LURKER.replace("Ann", "Bob"))
    ann.do("attack Bob flank")
    play(lines, fight=fight)
    assert (bool(own(fight, ann).notices), bool(own(fight, ann).waiting)) == (lapses, not lapses)
