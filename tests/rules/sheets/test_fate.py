import pytest

from tests.support import duel, play, refused, who


@pytest.mark.parametrize("doom", ["kill Bob", "damage Bob 999", "effect Bob dies:2"])
def test_a_fate_point_leaves_the_dead_or_dying_alive_at_0_with_no_bleeding_and_their_injuries(doom):
    bob = who(
        duel("injure Bob 20 at=leg; bleed Bob 4", doom, "fate Bob", "next; next; next", b="fate=2"), "Bob"
    )
    assert (bob.hp, bob.health, bob.bleed, bob.dying, bob.stun.collapsed) == (0, "down", 0, 0, True)
    assert (bob.fate, [injury.penalty for injury in bob.injuries]) == (1, [-20])


def test_it_needs_a_point_and_a_doom():
    refused(duel("kill Bob"), "fate Bob", "no-fate")
    refused(duel("damage Bob 210", b="fate=1"), "fate Bob", "not-doomed")


def test_someone_whom_a_new_order_left_out_takes_turns_again():
    fight = duel("add Cy hp=9; kill Bob; next; next; fate Bob", b="fate=1", options="initiative=each-round")
    assert "Bob" in fight.status().order


def test_after_the_fight_it_also_clears_what_the_end_would_have():
    bob = who(duel("effect Bob penalty:20:5; kill Bob; end; fate Bob", b="fate=1"), "Bob")
    assert (bob.penalty, bob.conditions) == (-30, [])


def test_if_a_correction_spares_them_the_point_is_kept():
    fight = play("fix 5 10", fight=duel("damage Bob 999; fate Bob", b="fate=1"))
    assert (who(fight, "Bob").hp, who(fight, "Bob").fate, fight.status().conflicts[0].entry) == (190, 1, 6)
