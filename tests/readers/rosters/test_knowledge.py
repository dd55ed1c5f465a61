"""Rosters fill `knows` and `ammo`."""

from tests.readers.files import actor, added, as_json, weapon
from tests.support import play, who


def known(fight, name):
    return [each.name for each in who(fight, name).abilities]


def test_a_sheet_knows_its_attack_spells_and_those_others_that_the_fight_has():
    text = (
        "Name,Wounds,Weapon,Spells,Prayers,Arrows,Turns\n"
        'Hedda,12,bow,"hex crush +10, Dart, Flight",Bless,14,2\n'
    )
    fight, [preview] = added(text.encode())
    assert (known(fight, "Hedda"), who(fight, "Hedda").ammo) == (["hex", "dart", "bless"], 14)
    assert preview.combatant.sheet.turns == 2
    assert "ignored the spells 'Flight'" in " ".join(preview.combatant.notes)


def test_a_stat_block_gives_its_spells_and_the_arrows_among_its_trappings():
    block = "Witch\nM WS BS S T I Ag Dex Int WP Fel W\n4 30 30 30 30 30 30 30 30 30 30 12\n"
    fight, _ = added(f"{block}Trappings: Bow, 12 arrows\nSpells: Jinx, Dart\n".encode())
    assert (known(fight, "Witch"), who(fight, "Witch").ammo) == (["jinx", "dart"], 12)


def test_a_foundry_actor_gives_its_spells_prayers_and_ammunition():
    items = [
        {"name": "Dart", "type": "spell", "system": {}},
        {"name": "Bless (Hearth)", "type": "prayer", "system": {}},
        {"name": "Arrow", "type": "ammunition", "system": {"quantity": {"value": 9}}},
    ]
    sheet = added(as_json(actor(weapon("Bow", "bow"), *items)))[1][0].combatant.sheet
    assert (sheet.knows, sheet.ammo) == (("dart", "bless"), 9)


def test_another_fights_encounter_brings_the_abilities_and_presets_that_it_needs():
    source = play(
        "preset Rot db=-5; preset Touch inflicts=Rot lasting; preset Glee ob=+5; preset Other db=+1",
        "ability cackle gives=Glee; add Hag hp=9 knows=cackle encounter=fen; mark Hag Touch",
    )
    fight = play("add Ada side=heroes hp=99 db=0")
    fight.setup().rosters.add([source.setup().rosters.of_encounters()])
    play("start Hag encounter=fen; use cackle; attack Ada total=110 force crit=1", fight=fight)
    assert who(fight, "Hag").ob == 35
    assert who(fight, "Ada").marks[0].effects == ["−5 DB"]
    assert "Other" not in [each.name for each in fight.setup().equipment().presets]
