import pytest

from events.setup.equipment import LoadTable
from fightlog.language.writer import write
from fightlog.readers.tables.reader import ATTACK, read_table
from tests.readers.files import delimited
from tests.support import board, duel, events, lost, play, refused


def with_table(**sheets):
    """A hit does as many hits as the armour type, plus 10 and a B critical from 121."""
    types = range(1, 21)
    rows = [
        ["Roll", *types],
        ["121-150", *(f"{at + 10}BS" for at in types)],
        ["61-120", *types],
        ["1-60", *(0 for _ in types)],
    ]
    table = read_table(
        ATTACK, "\n".join(",".join(map(str, row)) for row in rows).encode(), "t.csv", "sword"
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


@pytest.mark.parametrize(("ward", "earned"), [(0, ["B"]), (10, []), (19, [])])
def test_past_a_ward_the_critical_is_that_of_a_result_with_the_hits_that_get_through(ward, earned):
    fight = play(f"mark Bob Charm {f'ward={ward}' if ward else ''}", fight=with_table(b="at=9"))
    assert [each.severity for each in events(fight.do("attack Bob total=71"), "critical-scored")] == earned


def test_a_ward_that_takes_a_few_hits_lowers_a_tables_critical_to_that_of_the_row_below():
    cells = {"131-150": "20D", "111-130": "15B", "101-110": "5", "1-100": "0"}
    rows = [["Roll", *range(1, 21)], *([totals, *[cell] * 20] for totals, cell in cells.items())]
    table = read_table(ATTACK, delimited(rows), "t.csv", "sword").table
    reply = play(write(LoadTable(table)), "mark Bob Charm ward=5", fight=duel()).do("attack Bob total=90")
    assert [each.severity for each in events(reply, "critical-scored")] == ["B"]


def with_both_tables():
    fight = duel(options="criticals=tables")
    criticals = b"Roll,A,B,C,D,E\n1-100" + b",+40H" * 5
    fight.setup().load_tables([(b"Roll,1,2\n1-150,3A,3A", "sword.csv"), (criticals, "slash.csv")])
    return fight


def test_a_removed_table_is_no_longer_used_and_what_was_rolled_on_it_stands():
    fight = with_both_tables()
    entry = fight.do("attack Bob total=60 crit=1").number
    fight.run("untable sword\nuntable Slash")
    assert (lost(fight), fight.setup().equipment().tables) == (3 + 40, [])
    fight.do(f"fix {entry} total=55")
    assert lost(fight) == 3 + 40
    fight.do("attack Bob total=55 force")
    assert (lost(fight), fight.audit().ok) == (3 + 40 + 5, True)


def test_undo_brings_a_removed_table_back():
    fight = play("untable sword; undo; attack Bob total=60 crit=1", fight=with_both_tables())
    assert lost(fight) == 3 + 40


def test_a_table_is_removed_only_if_it_is_loaded_and_its_kind_is_clear():
    fight = with_both_tables()
    refused(fight, "untable crush", "no-such-table")
    fight.setup().load_tables([(b"Roll,A,B,C,D,E\n1-100" + b",+1H" * 5, "sword.csv")])
    refused(fight, "untable sword", "which-table")
    fight.do("untable sword kind=critical")
    assert [(each.kind, each.name) for each in fight.setup().equipment().tables] == [
        ("attack", "sword"),
        ("critical", "slash"),
    ]
