from tests.readers.files import added, noted
from tests.support import total

CAST = """\
Name,HP,DB,Language (Magick),Spells
Witch,30,0,55,"Bog Fire: puncture -5, hex crush +10, Light"
Imp,20,0,,hex slash
Guard,40,0,,
"""


def spells(fight):
    return [(each.name, each.attack, each.critical, each.bonus) for each in fight.settings()]


def test_a_spell_is_defined_after_the_rows_and_cast_with_magick_and_its_bonus():
    fight, _ = added(CAST, "witch", "guard")
    assert spells(fight) == [("bog-fire", "spell", "puncture", -5), ("hex", "spell", "crush", 10)]
    assert [fight.history().command_of(number).split()[0] for number in (2, 3)] == ["add", "weapon"]
    fight.do("start Witch Guard")
    assert total(fight, "attack Guard 20 with=hex") == 20 + 55 + 10


def test_only_the_spells_of_those_picked_are_defined():
    fight, _ = added(CAST, "guard")
    assert (fight.head().number, spells(fight)) == (1, [])


def test_one_undo_takes_back_the_rows_and_their_spells():
    fight, _ = added(CAST)
    fight.do("undo")
    assert (fight.status().combatants, spells(fight)) == ([], [])


def test_a_weapon_that_the_fight_has_is_left_as_it_is():
    fight, (imp,) = added(CAST, "imp", first="weapon hex attack=spell critical=crush bonus=25")
    assert spells(fight) == [("hex", "spell", "crush", 25)]
    assert noted(imp.combatant.notes, "'hex'", "already defined")


def test_a_spell_that_is_no_attack_and_a_caster_without_the_skill_are_listed():
    _, (witch, imp, _) = added(CAST)
    assert any(note.startswith("ignored the spells 'Light'") for note in witch.combatant.notes)
    assert any("no Language (Magick)" in note for note in imp.combatant.notes)
