import re
from itertools import pairwise

import pytest

from fightlog import Fight
from tests.support import duel


def row(text, *words):
    return any(all(word in line for word in words) for line in text.splitlines())


@pytest.fixture
def fight(bridge):
    with Fight.open(bridge) as opened:
        yield opened


def test_why_gives_each_term_its_rule_and_the_entry_that_it_came_from(fight):
    assert row(fight.why(28), "−10", "parry", "23", "Pool that the defender spends")
    assert row(fight.why(30), "−20", "wounded", "entry 28")


def test_why_says_who_rolled_and_how_near_it_was(fight):
    assert row(fight.why(30), "60", "table")
    assert "5 more would have resisted" in fight.why(30)


def test_a_figures_ledger_lists_what_changed_it(fight):
    assert row(fight.why("Brynn.hp"), "−20", "entry 18")
    assert row(fight.why("Brynn.hp"), "31")


def as_number(text):
    return int(text.replace("−", "-"))


def ledger(text):
    """The rows of changes, each as its entry, its change and the value reached."""
    rows = re.findall(r"^ +([+−]\d+)? *→ (.+?) +entry (\d+)", text, re.MULTILINE)
    return [(int(entry), change, value) for change, value, entry in rows]


def values(text):
    """Each row's entry and the number reached. Its change must lead there from the row before."""
    rows = ledger(text)
    reached = [as_number(value) for _, _, value in rows]
    assert [as_number(change) for _, change, _ in rows[1:]] == [now - was for was, now in pairwise(reached)]
    return [(entry, value) for (entry, _, _), value in zip(rows, reached, strict=True)]


# In the bridge fight, entries 2 to 6 add the combatants, and rounds 2 and 3 begin at entries 22 and 35.
LEDGERS = {
    # Entry 28 is 138 + 40 − 30 − 10, a hit for 38. With 32 of 70 left he is wounded, which is −20.
    "Aldric.hp": [(2, 70), (28, 32)],
    "Aldric.db": [(2, 30), (28, 10)],
    "Aldric.ob": [(2, 70), (28, 50)],
    "Aldric.penalty": [(2, 0), (28, -20)],
    # He parries for 30 twice, and spends 20 and then 10. Stun halves the rest, and each activation ends it.
    "Aldric.pool": [(2, 0), (8, 30), (16, 10), (22, 0), (23, 30), (28, 20), (29, 10), (35, 0)],
    "Aldric.bleed": [(2, 0)],
    "Aldric.activity": [(2, 100), (9, 0), (22, 100), (24, 0), (35, 100)],
    # Entry 18 is 90 + 40 − 10, a hit for 20, which leaves her hurt. She then bleeds 2 a round.
    "Brynn.hp": [(3, 55), (18, 35), (22, 33), (35, 31)],
    "Brynn.db": [(3, 10), (18, 0)],
    "Brynn.ob": [(3, 50), (18, 40)],
    "Brynn.bleed": [(3, 0), (19, 2)],
    # A shot costs 75, and the second has to be loaded first, for 25.
    "Brynn.activity": [(3, 100), (21, 25), (22, 100), (34, 75), (34, 0), (35, 100)],
    # Stunned, he gets half of the 20 that he gives up.
    "Grub.pool": [(4, 0), (14, 10), (24, 0)],
}


@pytest.mark.parametrize(("figure", "expected"), LEDGERS.items(), ids=LEDGERS)
def test_a_ledger_has_a_row_for_each_change_and_opens_with_the_figure_as_it_is_now(fight, figure, expected):
    text = fight.why(figure)
    assert values(text) == expected
    assert as_number(re.findall(r"−?\d+", text.splitlines()[0])[-1]) == expected[-1][1]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Aldric", [(2, "none"), (29, "stunned 1"), (35, "none")]),
        ("Grub", [(4, "none"), (10, "stunned 2"), (12, "stunned 1"), (25, "none")]),
    ],
)
def test_the_stun_ledger_loses_a_round_as_each_activation_begins(fight, name, expected):
    rows = ledger(fight.why(f"{name}.stun"))
    held = [(entry, " ".join(re.findall(r"none|stunned|\d+", value))) for entry, _, value in rows]
    assert list(dict.fromkeys(held)) == expected


@pytest.mark.parametrize(
    ("figure", "parts"),
    [("db", [(30, 2), (-20, 28)]), ("ob", [(70, 2), (-20, 28)]), ("penalty", [(-20, 28)])],
)
def test_a_figure_that_is_a_sum_lists_its_parts_and_the_entry_behind_each(fight, figure, parts):
    found = re.findall(r"^ +([+−]\d+) [^→\n]*?entry (\d+)", fight.why(f"Aldric.{figure}"), re.MULTILINE)
    assert [(as_number(value), int(entry)) for value, entry in found] == parts


def test_a_ledger_follows_the_fight_as_corrected_and_leaves_out_what_was_undone():
    fight = duel("damage Bob 1; damage Bob 2; undo; damage Bob 4; fix 5 damage Bob 8; insert 8 heal Bob 3")
    assert values(fight.why("Bob.hp")) == [(3, 200), (5, 192), (10, 195), (8, 191)]


def test_asking_why_as_a_command_gives_the_same_answer_and_writes_nothing(fight):
    reply = fight.do("why Aldric.pool")
    assert (reply.text, reply.written, fight.status().entry) == (fight.why("Aldric.pool"), False, 35)
