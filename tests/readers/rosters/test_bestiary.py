import pytest

from fightlog import bestiary
from tests.readers.files import added
from tests.support import total, who

BESTIARY = bestiary.source("bestiary")


def against_ann(pick, **options):
    fight, (preview,) = added(BESTIARY, pick, first="add Ann hp=500 db=0", **options)
    fight.do(f'start Ann "{preview.combatant.name}"')
    return fight


@pytest.mark.parametrize(
    ("pick", "name"),
    [("tro", "Troll"), ("s", "Skeleton"), ("c", "Cultist"), ("gob", "Goblin"), ("shaman", "Marsh Shaman")],
)
def test_a_short_pick_finds_one_creature(pick, name):
    assert [each.name for each in added(BESTIARY, pick)[0].status().combatants] == [name]


@pytest.mark.parametrize(("talents", "bonus"), [(False, 0), (True, 10)])
def test_a_creatures_traits_count_only_with_talents(talents, bonus):
    fight, _ = added(BESTIARY, "warlord", talents=talents)
    assert (fight.head().number, who(fight, "Warlord").ob) == (1, 78 + 52 - 30 + bonus)


def test_the_fen_troll_regenerates_and_attacks_twice():
    fight = against_ann("fen", talents=True)
    fight.run("damage Fen 20\nnext")
    troll = who(fight, "Fen Troll")
    assert 1 <= troll.hp - (31 * 5 - 20) <= 10
    fight.do("attack Ann 10")
    assert who(fight, "Fen Troll").activity == 100 - 100 // 2


@pytest.mark.parametrize("name", ["Skeleton", "Zombie"])
@pytest.mark.parametrize(("talents", "bleed"), [(False, 3), (True, 0)])
def test_the_undead_do_not_bleed(name, talents, bleed):
    fight = against_ann(name, talents=talents)
    fight.do(f"effect {name} bleed:3")
    assert who(fight, name).bleed == bleed


def test_the_shaman_casts_its_spell():
    fight = against_ann("shaman")
    fight.do("next")
    assert total(fight, "attack Ann 20 with=hex") == 20 + 58 + 10


@pytest.mark.parametrize("name", bestiary.BUILT_IN)
def test_nothing_in_our_own_rosters_is_guessed_or_ignored(name):
    fight, previews = added(bestiary.source(name), talents=True)
    assert fight.setup().rosters.read(bestiary.source(name), name).notes == ()
    assert [note for each in previews for note in each.combatant.notes] == []


def test_a_list_of_picks_may_have_its_only_count_first(cli):
    assert "Added 4 combatants" in cli("roster", "a.fight", "bestiary", "--pick", "goblin:2,fen,shaman")[1]
