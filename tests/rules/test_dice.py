import pytest

from tests.support import duel, refused, total


@pytest.mark.parametrize(
    ("faces", "value"),
    [("6", 6), ("95", 95), ("97,41", 138), ("00,96,1", 197), ("5,20", -15), ("4,97,3", -96), ("96,3", 99)],
)
def test_a_first_face_of_96_adds_a_roll_and_one_of_5_subtracts_it(faces, value):
    assert total(duel(), f"check 0 roll={faces}") == value


@pytest.mark.parametrize(
    ("faces", "cause"), [("97", "unfinished"), ("3,98", "unfinished"), ("50,41", "Too many")]
)
def test_a_chain_that_is_unfinished_or_too_long_is_refused(faces, cause):
    refused(duel(), f"attack Bob roll={faces}", cause)


@pytest.mark.parametrize(("value", "faces", "expected"), [("on", "3,20", 33), ("off", "3", 53)])
def test_attacks_open_downward_unless_the_table_says_otherwise(value, faces, expected):
    assert total(duel(options=f"attack-low={value}"), f"attack Bob roll={faces}") == expected


@pytest.mark.parametrize(("roll", "succeeds"), [(44, False), (45, True)])
def test_a_check_succeeds_at_its_number_or_more(roll, succeeds):
    assert duel().do(f"check endurance vs=75 roll={roll}").events[-1].sum.succeeded is succeeds


@pytest.mark.parametrize(
    ("reached", "degree"),
    [
        *((0, "absolute failure"), (1, "failure"), (75, "failure"), (76, "partial success")),
        *((100, "partial success"), (101, "success"), (175, "success"), (176, "absolute success")),
    ],
)
def test_a_maneuver_has_five_degrees(reached, degree):
    assert duel().do(f"check 0 total={reached}").events[-1].degree == degree


def test_the_log_keeps_every_face_and_who_rolled_it():
    (roll,) = duel().do("attack Bob roll=97,?").dice
    assert (roll.faces[0], roll.typed) == (97, 1)
    assert len(roll.faces) > 1


def test_a_seed_fixes_the_engines_dice():
    def faces(seed):
        fight = duel(options=f"seed={seed}")
        return [fight.do("check 0").dice for _ in range(8)]

    assert faces(7) == faces(7) != faces(8)


def test_undoing_an_engine_roll_and_rolling_again_gives_the_same_die():
    fight = duel()
    first = fight.do("attack Bob").dice
    fight.do("undo")
    assert fight.do("attack Bob").dice == first
