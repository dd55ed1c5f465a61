"""A fight with seats."""

import pytest

from fightlog import Refusal
from fightlog.commands.request import SCREEN
from tests.support import duel, submit


def seated(*parts, names=("Ann",), **sheets):
    """The duel, with Cy beside Ann. Entries 1 to 5 set it up."""
    fight = duel("add Cy side=heroes hp=100 ob=40 db=0", *parts, **sheets)
    return fight, *(fight.seating().seat(fight.seating().give(name)[1]) for name in names)


def answer(seat, line, **how):
    """The text, or the refusal's."""
    try:
        return seat.do(line, **how).text
    except Refusal as refusal:
        return f"{refusal.code}: {refusal}"


def closed(fight, seat, line, cause):
    before = fight.head(), fight.seating().stamp()
    with pytest.raises(Refusal, match=cause):
        seat.do(line)
    assert (fight.head(), fight.seating().stamp()) == before


def own(fight, seat):
    return fight.seating().phones()[1][seat.id]


def gm_sends(fight, line, request="click", first=()):
    return submit(fight, line, first=first, seen=fight.head().number, request=request, sender=SCREEN)
