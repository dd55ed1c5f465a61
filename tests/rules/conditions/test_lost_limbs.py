import pytest

from tests.support import duel, events


def warnings(fight, line):
    return [each.cause.code for each in events(fight.do(line), "advised")]


@pytest.mark.parametrize(
    ("limb", "weapon", "line", "expected"),
    [
        ("arm", "greatsword", "attack Bob roll=20", ["two-hands-one-arm"]),
        ("'left hand'", "sword", "wield bow", ["two-hands-one-arm"]),
        ("arm", "sword", "attack Bob roll=20", []),
        ("leg", "greatsword", "attack Bob roll=20", []),
        ("arm", "sword", "Bob: attack Ann roll=20 shield force", ["shield-one-arm"]),
        ("arm", "sword", "Bob: attack Ann roll=20 block=20 force", ["shield-one-arm"]),
        ("leg", "sword", "move run", ["running-one-leg"]),
        ("foot", "sword", "attack Bob roll=20 pace=run", ["running-one-leg"]),
        ("leg", "sword", "attack Bob roll=20 charge", ["running-one-leg"]),
        ("leg", "sword", "move walk", []),
        ("arm", "sword", "move sprint", []),
    ],
)
def test_two_hands_or_a_shield_with_one_arm_or_running_on_one_leg_gets_a_warning(
    limb, weapon, line, expected
):
    assert (
        warnings(duel(f"injure Ann 30 at={limb} severed", a=f"weapon={weapon} shield=20"), line) == expected
    )


@pytest.mark.parametrize("leg", ["injure Ann 30 at=leg", "injure Ann 30 at=leg severed; ease Ann 30"])
def test_a_limb_that_is_only_hurt_or_is_fully_replaced_gets_no_warning(leg):
    assert warnings(duel(leg), "move run") == []
