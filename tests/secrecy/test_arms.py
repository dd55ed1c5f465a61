"""A seat knows the built-in weapons, and those that the party has had."""

import pytest

from tests.seats.scene import answer, own, seated
from tests.support import play

DEFINED = "weapon doombolt attack=spell; weapon soulreaper bonus=40"


def offered(fight, seat):
    typed = ("wield ", "attack Bob with=", "offhand ", "odds attack Bob with=")
    forms = [seat.form(verb) for verb in ("wield", "attack", "offhand")]
    return repr([seat.actions("Ann"), forms, *map(seat.complete, typed), seat.sheet(), own(fight, seat)])


@pytest.mark.parametrize("where", ["hidden", "encounter=crypt", ""])
def test_a_foes_own_weapon_or_spell_is_neither_offered_nor_accepted(where):
    foe = f"add Necro side=foes hp=9 skill.magick=70 {where}"
    secret, ann = seated("option gritty=on", DEFINED, f"{foe} weapon=soulreaper", a="skill.magick=40")
    plain, twin = seated("option gritty=on", foe, a="skill.magick=40")
    assert offered(secret, ann) == offered(plain, twin)
    assert secret.actions("Ann", players=True) == plain.actions("Ann", players=True)
    for line in (
        "wield soulreaper",
        "wield soul",
        "wield soulreapre",
        "attack Bob with=doombolt",
        "offhand so",
    ):
        assert answer(ann, line) == answer(twin, line)
    assert secret.seating().waiting() == []


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("Cy: wield soulreaper force; Cy: wield sword force", "soulreaper"),
        ("add Di side=heroes hp=9 weapon=soulreaper; retire Di", "soulreaper"),
        ("edit Cy skill.magick=9; Cy: attack Bob with=doombolt total=1 force", "doombolt"),
        ("edit Ann skill.doombolt=50", "doombolt"),
    ],
)
def test_one_that_any_of_the_party_has_held_cast_or_learnt_is_offered(lines, name):
    fight, ann = seated(DEFINED)
    assert name not in offered(fight, ann)
    assert name in offered(play(lines, fight=fight), ann)


def test_a_modules_weapons_are_built_in_while_it_is_on():
    fight, ann = seated("option gritty=on")
    assert "halberd" in offered(fight, ann)
