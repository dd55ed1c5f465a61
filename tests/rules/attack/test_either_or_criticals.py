"""A loaded table's either/or cells and flagged cells, when they are rolled."""

import pytest

from events.errors import Refusal
from fightlog.results import Question, Reply
from tests.readers.files import delimited
from tests.support import duel, has, lost, play, respond, submit

EITHER = "A knock. with helmet: +3H w/o helmet: +8H"
ROWS = [
    ["Roll", *"ABCDE"],
    ["1-50", *[EITHER] * 5],
    ["51-90", *["+1H"] * 5],
    ["91-100", *["Ow. stuned:2"] * 5],
]
BLOW = "attack Bob roll=90 damage=12"  # an A critical, whatever the armour


def fight_with(armour="none"):
    fight = duel(b=f"armour={armour}", options="criticals=tables death=hits")
    fight.setup().load_tables([(delimited(ROWS), "slash.csv")])
    return fight


@pytest.mark.parametrize(
    ("armour", "said", "hits"),
    [
        ("none", "", 8),
        ("light", "", 8),
        ("medium", "", 3),
        ("heavy", "", 3),
        ("none", "covered=yes", 3),
        ("heavy", "covered=no", 8),
    ],
)
def test_one_branch_applies_by_the_gms_word_or_else_by_the_armour(armour, said, hits):
    fight = fight_with(armour)
    told = fight.do(f"{BLOW} crit=20 {said}").text
    assert lost(fight) == 12 + hits
    assert f"rolled 20, {'with' if hits == 3 else 'without'} helmet: A knock." in told
    assert fight.audit().ok


def test_a_correction_can_choose_the_other_branch():
    fight = fight_with()
    fight.do(f"fix {fight.do(f'{BLOW} crit=20').number} covered=yes")
    assert lost(fight) == 12 + 3


@pytest.mark.parametrize(
    ("armour", "answer", "hits"), [("none", "y", 3), ("none", "", 8), ("heavy", "No", 8), ("heavy", "", 3)]
)
def test_the_front_ends_ask_for_the_branch_once_the_face_is_known(armour, answer, hits):
    fight = fight_with(armour)
    question = respond(fight, submit(fight, BLOW), "20")
    assert (question.text, lost(fight)) == ("Is Bob covered, with helmet?", 0)
    with pytest.raises(Refusal, match="y or n"):
        respond(fight, question, "maybe")
    assert respond(fight, question, answer).written
    assert lost(fight) == 12 + hits


@pytest.mark.parametrize(
    "line",
    [
        f"{BLOW} crit=60",
        f"{BLOW} crit=20 covered=no",
        "attack Bob roll=10",
        "attack Bob roll=90 damage=900 crit=20",
    ],
)
def test_nothing_is_asked_where_the_answer_would_change_nothing(line):
    assert isinstance(submit(fight_with(), line), Reply)


def test_a_second_click_on_an_answer_gets_the_first_reply():
    fight = fight_with()
    question = submit(fight, f"{BLOW} crit=20")
    assert isinstance(question, Question)
    first, second = (respond(fight, question, "y") for _ in range(2))
    assert (first.number, lost(fight)) == (second.number, 12 + 3)


def test_a_group_goes_by_each_targets_armour():
    fight = play("add Cat side=foes hp=200 db=0 armour=heavy", fight=fight_with())
    submit(fight, "attack foes area roll=90 damage=12 crit=20")
    assert (lost(fight), lost(fight, "Cat")) == (12 + 8, 12 + 3)


def test_a_flagged_cell_is_flagged_when_it_is_rolled_but_not_to_the_players():
    fight = play("edit Bob side=heroes", fight=fight_with())
    assert has(fight.do(f"{BLOW} crit=95").text, "Flagged", "'stuned:2'")
    players = "".join(fight.export("markdown", players=True))
    assert "rolled 95: Ow." in players
    assert "Flagged" not in players
    assert lost(fight) == 12
