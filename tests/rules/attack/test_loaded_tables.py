import pytest

from events.setup.equipment import LoadTable
from fightlog.language.writer import write
from fightlog.readers.tables.reader import read_attack_table
from tests.support import board, duel, lost, play


def with_table(**sheets):
    """A hit does as many hits as the armour type, plus 10 and a B critical from 121."""
    types = range(1, 21)
    rows = [
        ["Roll", *types],
        ["121-150", *(f"{at + 10}BS" for at in types)],
        ["61-120", *types],
        ["1-60", *(0 for _ in types)],
    ]
    table = read_attack_table(
        "\n".join(",".join(map(str, row)) for row in rows).encode(), "t.csv", "sword"
    ).table
    fight = duel(**sheets)
    fight.do(write(LoadTable(table)))
    return fight


@pytest.mark.parametrize(("roll", "hits"), [(10, 0), (11, 9), (70, 9), (71, 19), (400, 19)])
def test_a_loaded_table_replaces_the_margin_and_is_capped_at_its_top_row(roll, hits):
    assert lost(play(f"attack Bob total={roll}", fight=with_table(b="at=9"))) == hits


@pytest.mark.parametrize(("armour", "column"), [("none", 2), ("light", 7), ("medium", 12), ("heavy", 17)])
def test_without_an_armour_type_a_tier_uses_its_middle_column(armour, column):
    assert lost(play("attack Bob roll=20", fight=with_table(b=f"armour={armour}"))) == column


def test_why_and_odds_follow_the_table():
    fight = with_table(b="at=9")
    assert fight.odds("attack Bob").hit == pytest.approx(0.90)  # a first face of 11 or more
    assert "against type 9" in fight.why(fight.do("attack Bob roll=20").number)


def test_a_table_is_in_the_log_once_and_replays_from_a_script():
    fight = play("attack Bob roll=80", fight=with_table())
    assert "".join(fight.export("jsonl")).count('"rows"') == 1
    again = play()
    again.run("".join(fight.export("script")))
    assert board(again) == board(fight)
