"""Several lines that are sent as one request."""

import pytest

from fightlog import Refusal
from fightlog.commands.request import PROMPT, Request
from tests.support import play, submit

SCENE = "add Ada side=heroes hp=90 db=0 ob=-900; add Orc side=foes hp=900 db=0; start Ada Orc"


@pytest.mark.parametrize("after", [[], ["damage Orc 1"]])
def test_whichever_line_is_refused_the_dice_of_those_before_it_count_as_shown(after):
    fight = play(SCENE)
    *first, last = ["check perception", "resist Orc", *after]
    with pytest.raises(Refusal):
        submit(fight, last, first=first)
    assert [each.command.split()[0] for each in fight.log(3, everything=True)] == ["shown"]


def test_a_dry_run_that_comes_to_a_question_writes_nothing():
    fight = play(SCENE, "edit Ada ob=900")
    question = fight.execute(Request(["attack Orc"], PROMPT, dry_run=True))
    assert (question.kind, fight.head().number) == ("die", 4)
