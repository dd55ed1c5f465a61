from fightlog import Fight
from tests.support import BRIDGE, play, who


def hit_points(fight, at=None):
    return [each.hp for each in fight.status(at).combatants]


def test_the_bridge_fight_ends_as_worked_out_by_hand():
    fight = play(BRIDGE.replace(";", ""))
    assert hit_points(fight) == [32, 31, 3, 40, -53]
    assert (fight.status().round, fight.status().active, who(fight, "Snik").health) == (3, "Aldric", "dead")


def test_a_forgotten_shield_turns_a_wound_into_a_hurt_and_the_same_60_resists(bridge):
    with Fight.open(bridge) as fight:
        fight.do("rewind 30")
        reply = fight.do("fix 28 shield")
        aldric = who(fight, "Aldric")
        assert (aldric.hp, aldric.health, aldric.pool, aldric.stun.resisted) == (52, "hurt", 20, True)
        assert "95, failed → 105, resisted" in reply.text
        assert hit_points(fight, at=30)[0] == 32


def test_an_attack_is_answered_with_its_arithmetic():
    replies = Fight.in_memory().run(BRIDGE)
    assert replies[27].text == (
        "28  Nob attacks Aldric: 97+41 roll +40 OB −30 DB −10 parry = 138. Hit for 38.\n"
        "    Aldric 70 → 32, wounded (−20). B slash critical."
    )
