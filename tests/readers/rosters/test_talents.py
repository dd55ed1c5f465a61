import pytest

from events.conditions.marks import Mark
from fightlog import Fight
from tests.readers.files import STAT_BLOCKS, actor, added, as_json, item, noted, quoted
from tests.support import who


def ulla(traits, **options):
    fight, (preview,) = added(f'Name,HP,OB,DB,Traits\nUlla,29/30,40,10,"{traits}"', **options)
    return fight, preview.combatant


def names(fight, name):
    return [mark.name for mark in who(fight, name).marks]


def test_talents_are_lasting_labels_in_the_combatants_own_entry():
    fight, combatant = ulla("Champion; Night Vision, Reversal")
    assert combatant.marks == tuple(Mark(n, lasting=True) for n in ("Champion", "Night Vision", "Reversal"))
    assert (fight.head().number, who(fight, "Ulla").ob, combatant.unused_presets) == (1, 40, ("Champion",))
    fight.run("start Ulla\nend")
    assert names(fight, "Ulla") == ["Champion", "Night Vision", "Reversal"]


@pytest.mark.parametrize("written", ["Champion", "CHAMPION 2", "Champion (2)", "champion x2", "Champion II"])
def test_with_talents_a_label_takes_its_presets_figures_whatever_its_rating(written):
    fight, _ = ulla(written, talents=True)
    assert (who(fight, "Ulla").ob, names(fight, "Ulla")) == (40 + 10, [written])


def test_a_preset_counts_once_however_often_it_is_named():
    fight, _ = ulla("Champion, champion, Champion 2", talents=True)
    assert (who(fight, "Ulla").ob, names(fight, "Ulla")) == (40 + 10, ["Champion", "Champion 2"])


def test_the_tables_own_preset_wins_and_is_made_lasting():
    _, combatant = ulla("Champion 2", talents=True, first="preset Champion ob=3 ward=4")
    assert combatant.marks == (Mark("Champion 2", ob=3, ward=4, lasting=True),)


@pytest.mark.parametrize("keys", ["rounds=3", "days=1d6", "ward=2d10 lasting"])
def test_a_preset_that_runs_out_or_rolls_its_ward_stays_a_label_with_a_note(keys):
    _, combatant = ulla("Glow", talents=True, first=f"preset Glow db=5 {keys}")
    assert combatant.marks == (Mark("Glow", lasting=True),)
    assert "'Glow' is only a label" in combatant.notes[0]


def test_a_talent_does_not_take_the_figures_of_a_passing_condition():
    _, combatant = ulla("Blessed (Moon), Frenzied", talents=True)
    assert combatant.marks == (Mark("Blessed (Moon)", lasting=True), Mark("Frenzied", lasting=True))


def test_a_secret_preset_keeps_even_the_label_secret():
    _, combatant = ulla("Mutant", first="preset Mutant db=5 secret")
    assert combatant.marks == (Mark("Mutant", lasting=True, secret=True),)


def test_fresh_drops_the_wounds_and_keeps_the_talents():
    fight, _ = ulla("Hardy", fresh=True)
    assert (who(fight, "Ulla").hp, names(fight, "Ulla")) == (30, ["Hardy"])


def test_a_trait_that_only_states_a_figure_is_no_label():
    fight, _ = ulla("Weapon +7, Armour 2 (5), Bite +6")
    assert (who(fight, "Ulla").armour, names(fight, "Ulla")) == ("medium", ["Bite +6"])
    fight, _ = added(STAT_BLOCKS)
    assert (names(fight, "Ferry Cutthroat"), names(fight, "Reed Eel")) == (["Strike to Stun"], ["Amphibious"])


def test_an_actors_talents_have_their_ranks_and_its_traits_their_ratings():
    ratings = {"Fear": "2", "Size": "Large", "Weapon": "7", "Undead": "", "Swarm": ""}
    traits = [item("trait", name, specification={"value": rating}) for name, rating in ratings.items()]
    hardy = item("talent", "Hardy", advances={"value": 1})
    fight, _ = added(as_json(actor(*traits, hardy, hardy, excludedTraits=["swarm"])))
    assert names(fight, "Maud") == ["Fear 2", "Size (Large)", "Undead", "Hardy 2"]


def test_a_long_name_is_cut_between_words_and_a_bare_number_is_listed():
    fight, combatant = ulla("Afraid of anything that has more than six legs, 12")
    assert names(fight, "Ulla") == ["Afraid of anything that has more than"]
    assert combatant.notes[0].startswith("cut to 40 letters")
    assert combatant.notes[1] == "ignored the talents or traits '12'"


def test_labels_past_the_limit_are_left_out_so_that_other_marks_still_fit():
    fight, combatant = ulla(", ".join(f"Knack {number}" for number in range(1, 151)))
    fight.do("mark Ulla Blinded")
    assert names(fight, "Ulla")[79:] == ["Knack 80", "Blinded"]
    assert quoted(combatant.notes) == [["Knack 81"]]
    assert noted(combatant.notes, "80 talents")


def test_a_preview_applies_presets_only_when_asked():
    fight = Fight.in_memory()
    cast = fight.setup().rosters.read(b"Name,HP,OB,Talents\nUlla,30,40,Champion", "cast").combatants
    previews = fight.setup().rosters.preview(cast) + fight.setup().rosters.preview(cast, talents=True)
    assert [preview.figures.ob for preview in previews] == [40, 50]
