"""What the players get of a loaded table's either/or cells and flagged cells."""

import pytest

from tests.readers.files import delimited
from tests.seats.scene import answer, closed, own, seated
from tests.secrecy.outputs import assert_same, everything, why_for_players
from tests.support import lost

EITHER = "A knock. with helmet: +3H w/o helmet: +4H"


def with_cell(cell, **sheets):
    fight, ann = seated(options="criticals=tables", **sheets)
    fight.setup().load_tables([(delimited([["Roll", *"ABCDE"], ["1-100", *[cell] * 5]]), "slash.csv")])
    return fight, ann


def all_they_get(fight, seat, entry):
    return everything(fight) | {"why": why_for_players(fight, entry), "phone": repr(own(fight, seat))}


def test_the_players_cannot_tell_which_branch_a_foe_took_even_after_a_correction():
    twins = [with_cell(EITHER)[0] for _ in range(2)]
    for fight in twins:
        entry = fight.do("attack Bob roll=90 damage=12 crit=20").number
    twins[1].do(f"fix {entry} covered=yes")
    assert [lost(fight) for fight in twins] == [12 + 4, 12 + 3]
    assert_same(*(everything(fight) | {"why": why_for_players(fight, entry)} for fight in twins))
    assert twins[1].audit().ok


@pytest.mark.parametrize("line", ["attack Bob", "Bob: attack Ann force"])
@pytest.mark.parametrize("cell", ["Ow. stuned:2", f"{EITHER} Foe will die."])
def test_a_flag_is_only_for_the_gm(line, cell):
    fight, ann = with_cell(cell)
    reply = fight.do(f"{line} roll=90 crit=20")
    assert "(Flagged: " in reply.text
    told = " ".join(all_they_get(fight, ann, reply.number).values())
    assert [words for words in ("Flagged", "not an effect", "not applied") if words in told] == []


@pytest.mark.parametrize("cell", ["Foe reels, stunned for three rounds.", "Foe will die.", "Ow. stuned:2"])
def test_prose_that_has_a_foes_figures_or_was_not_applied_is_kept_from_the_players(cell):
    assert "Critical hit." in answer(with_cell(cell)[1], "attack Bob roll=90")


def test_a_seat_is_not_asked_for_the_branch_and_cannot_choose_it():
    fight, ann = with_cell(EITHER, b="armour=medium")
    closed(fight, ann, "attack Bob roll=90 covered=no", "Only the GM")
    told = answer(ann, "attack Bob roll=90")
    assert "Critical hit: A knock." in told
    assert "helmet" not in told
    assert "with helmet" in fight.why(fight.head().number)


@pytest.mark.parametrize("line", ["attack Bob", "Bob: attack Ann force"])
def test_the_players_cannot_tell_that_a_critical_waits_for_the_gm_or_was_waved_on(line):
    twins = [with_cell("Un coup sec. +2H") for _ in range(2)]
    for fight, _ in twins:
        reply = fight.do(f"{line} roll=90 crit=20")
        assert "settle" in reply.text
        assert "settle" not in reply.players_text
    twins[1][0].do(f"settle {'Ann' if 'Ann' in line else 'Bob'}")
    assert_same(*(everything(fight) for fight, _ in twins))


def test_a_seat_is_not_asked_to_settle_its_critical_and_cannot():
    fight, ann = with_cell("Un coup sec. +2H")
    assert "settle" not in answer(ann, "attack Bob roll=90")
    closed(fight, ann, "settle Bob dead", "GM")
