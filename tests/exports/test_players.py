import re

import msgspec
import pytest

from fightlog import Refusal
from fightlog.web.views import players_view
from tests.simulation.gm import RandomGM
from tests.support import LONG, play

SECRETS = ("Lurker", "7351", "7331", "613", "427", "hunter2", "ambush")


@pytest.fixture
def fight():
    return play(
        "option seed=hunter2; add Ann side=heroes hp=9000 ob=500 db=0",
        "add Ogre side=foes hp=7351 ob=613 db=427",
        "add Lurker side=foes hp=50 hidden; start Ann Ogre Lurker; note ambush; attack Ogre roll=47 crit=1",
        "next; parry 10; attack Ann roll=40 crit=1,1; next; attack Ann roll=90 crit=1",
    )


def seen_by_players(fight):
    exports = ["".join(fight.export(format, players=True)) for format in ("markdown", "csv", "html")]
    return [msgspec.json.encode(fight.players_status()).decode(), str(players_view(fight)), *exports]


def test_the_players_see_nothing_of_the_hidden_the_seed_the_notes_or_a_foes_figures(fight):
    for text in seen_by_players(fight):
        visible = text.split("</style>")[-1].replace('d="M', "\0")
        assert "Ogre" in visible
        assert not [secret for secret in SECRETS if secret in visible]


def test_the_players_see_foes_by_health_level_and_their_own_in_full(fight):
    ann, ogre = fight.players_status().combatants
    assert (ann.max_hp, ogre.health, hasattr(ogre, "hp")) == (9000, "healthy", False)


@pytest.mark.parametrize(("option", "known"), [("", "Ann"), ("option party=foes", "Ogre")])
def test_the_table_can_name_the_players_side(fight, option, known):
    assert [
        each.name for each in play(option, fight=fight).players_status().combatants if hasattr(each, "hp")
    ] == [known]


@pytest.mark.parametrize("format", ["jsonl", "script"])
def test_a_complete_format_is_refused_for_the_players(fight, format):
    with pytest.raises(Refusal, match="holds everything"):
        fight.export(format, players=True)


@pytest.mark.parametrize("seed", range(30 if LONG else 2))
def test_no_verb_lets_a_hidden_name_through(seed):
    gm = RandomGM(seed, modules=True)
    fight = play(gm.opening.replace("add F1x", "add F1x hidden"))
    for _ in range(400):
        try:
            line = gm.line(fight).replace("add F1x", "add F1x hidden")
            fight.do(re.sub(r"edit F1x hidden=off|reveal F1x", "edit F1x hidden", line))
        except Refusal:
            continue
    assert not [text for text in seen_by_players(fight) if "F1x" in text]
