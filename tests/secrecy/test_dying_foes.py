"""The players can tell that a foe is dying of its hits, since turns pass over it, but not how soon."""

from tests.support import duel


def seen(fight):
    return fight.players_status(), "".join(fight.export("markdown", players=True))


def test_a_foe_is_seen_to_be_dying_until_it_is_healed():
    board, account = seen(duel("damage Bob 401"))
    assert (board.combatants[1].lingering, "dying" in account) == (True, True)
    board, account = seen(duel("damage Bob 401; heal Bob 1"))
    assert (board.combatants[1].lingering, "no longer dying" in account) == (False, True)


def test_neither_its_rounds_nor_its_line_are_told():
    one = duel("damage Bob 900; next", options="linger=6")
    other = duel("damage Bob 900; next", b="hp=77", options="linger=9")
    assert seen(one) == seen(other)


def test_a_foe_dying_of_a_critical_looks_no_different():
    assert seen(duel("effect Bob dies:3; next; next")) == seen(duel("note x; next; next"))
