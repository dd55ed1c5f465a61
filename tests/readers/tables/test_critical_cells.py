"""What a critical table's cell is understood to do, in each layout, and when it is flagged."""

import pytest

from core.notation import write_effects
from events.errors import Refusal
from fightlog.readers.tables.reader import CRITICAL, read_table
from tests.readers.files import as_json, delimited, noted, quoted, xlsx


def load(data, **options):
    return read_table(CRITICAL, data, "t", "burn", **options)


def of_one_cell(text):
    return delimited([["Roll", *"ABCDE"], ["1-100", text, *["+1H"] * 4]])


def of_columns(**figures):
    rows = [[severity, 100, "A knock.", *figures.values()] for severity in "ABCDE"]
    return delimited([["crit", "roll", "description", *figures], *rows])


def of_metadata(*metadata, text="A knock."):
    cell = {"text": text, "metadata": list(metadata)}
    return as_json(
        {"name": "burn", "rows": [{"lower": "01", "upper": "100", **dict.fromkeys("ABCDE", cell)}]}
    )


def first(data):
    return load(data).table.rows[0].effects


def does(effects):
    return set(write_effects(effects).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A thump. +7 hits. Stunned 3 rounds. Bleeds 2 per round.", "hits:7 stunned:3 bleed:2"),
        ("Foe takes 6 extra hits, and 1 hit/rnd.", "hits:6 bleed:1"),
        ("A nick (+4 hits). Bleeding 2.", "hits:4 bleed:2"),
        ("Foe is stunned for two rounds.", "stunned:2"),
        ("3 rounds of stun", "stunned:3"),
        ("Foe must parry.", "must-parry:1"),
        ("Foe must parry the next round.", "must-parry:1"),
        ("Foe must parry for 2 rounds at −15.", "must-parry:2 penalty:15:2"),
        ("Unable to parry.", "no-parry:1"),
        ("Stunned and unable to parry for 4 rounds.", "no-parry:4"),
        ("Stunned 4 rounds and cannot parry.", "no-parry:4"),
        ("Stunned 4 rounds, and can’t parry for 1 round.", "no-parry:1 stunned:3"),
        ("A wrenched knee leaves the foe at -20.", "injury:20"),
        ("Dazzled, and at –10 for 3 rounds.", "penalty:10:3"),
        ("Add +15 to your next attack.", "bonus:15"),
        ("Knocked out for 8 rounds. Dies in 9 rounds.", "unconscious:8 dies:9"),
        ("Foe dies instantly.", "dead"),
        ("The foe sags, and dies in 6 rounds. +9H", "hits:9 dies:6"),
        ("Stunned for 2 rounds. +3H 2∑", "hits:3 stunned:2"),
        ("A whiff. +0H", "none"),
        ("2∏∑", "no-parry:2"),
        ("Hurled 10 feet, as if by a mule +3H", "hits:3"),
        ("Struck with a shield +5H", "hits:5"),
        ("If foe has a shield, it splinters. +5H", "hits:5"),
        ("No parry (3 rounds), +2 hits", "hits:2 no-parry:3"),
        ("Unable to parry, 2 hits per round", "no-parry:1 bleed:2"),
        ("Lamed, the foe is at -35%.", "injury:35"),
        ("The hand is cut off. severed:hand", "severed:hand"),
    ],
)
def test_effects_are_read_from_words_as_from_notation_and_never_twice(text, expected):
    effects = first(of_one_cell(text))
    assert (does(effects), effects.doubt, effects.uncovered) == (set(expected.split()), "", None)


def test_the_prose_keeps_all_but_the_sentences_that_are_only_effects():
    effects = first(of_one_cell("A thump. +7 hits. The foe gapes, stunned 3 rounds."))
    assert effects.text == "A thump. The foe gapes, stunned 3 rounds."


@pytest.mark.parametrize(
    "text",
    [
        *("A cut. +5H bleed:lots", "A cut. +5H stuned:2", "A cut. 5H", "A cut. +5H 2π-15", "A cut. hits;5"),
        *("If mounted +2H", "+2H, or +7H from behind", "A 50% chance of 2∑"),
        "With armour: +1H. With shield: +2H. Without: +5H",
        *("+1d10 hits.", "Stunned 1-5 rounds.", "Stunned 2 minutes.", "Stunned 2 ronds.", "Stunned."),
        *("You are stunned 1 round.", "Foe gains +10 to next attack.", "Foe is not stunned 2 rounds."),
        *("Foe will die.", "Bleeds freely.", "Aturdido 2 asaltos.", "A cut. 2âˆ«"),
        *("A beheading stroke.", "Death is swift.", "Foe passes out.", "The blow knocks him down."),
        *("The arm is useless.", "Foe drops her weapon.", "You have the initiative.", "Six extra hits."),
        *("You slip and are stunned 2 rounds.", "Your allies get +10 next round."),
        *("He can't parry your swing.", "Must parry, 3 rounds.", "Ow. " * 40 + "+2H"),
    ],
)
def test_a_cell_that_is_not_understood_loads_as_prose_and_is_flagged(text):
    table, notes = load(of_one_cell(text))
    effects = table.rows[0].effects
    assert (does(effects), effects.text) == ({"none"}, text)
    assert notes == (f"check A 1 to 100: {effects.doubt}",)


@pytest.mark.parametrize(
    ("text", "expected", "doubt"),
    [
        ("Foe is in a coma. +10H", "hits:10", "'Foe is in a coma.' may hold an effect"),
        ("Stunned 3 rounds. 2∑", "stunned:2", "two figures for stunned"),
        ("+5H 2(+20)", "hits:5 bonus:20", "next attack only"),
        ("Mailed +2H; bare +8H", "hits:10", "hits more than once"),
        ("Stunned 1 round. Stunned 3 rounds.", "stunned:4", "stunned more than once"),
        ("A gash +4H (15)", "hits:4", "may hold an effect"),
        ("A gash +4H ∑ 3", "hits:4 stunned:1", "the figure is not used"),
        ("A gash. +SH 3∑", "stunned:3", "'+SH' may hold an effect"),
        ("+4H. Unarmoured foes bleed 2 per round.", "hits:4 bleed:2", "only for some foes"),
        ("+4H. 3∑ without a helmet", "hits:4 stunned:3", "only for some foes"),
        ("When mounted +6H", "hits:6", "only for some foes"),
    ],
)
def test_what_is_clear_in_a_cell_is_applied_and_the_rest_is_flagged(text, expected, doubt):
    effects = first(of_one_cell(text))
    assert does(effects) == set(expected.split())
    assert doubt in effects.doubt


def test_every_flagged_cell_is_named_however_many_there_are():
    rows = [[face, *["Stunned."] * 5] for face in range(1, 101)]
    notes = " ".join(load(delimited([["Roll", *"ABCDE"], *rows])).notes) + ";"
    assert all(
        f"{grade} {face}:" in notes or f"{grade} {face};" in notes for grade in "AE" for face in (1, 100)
    )


def test_a_table_with_no_effect_in_any_cell_gets_a_warning():
    (note,) = load(delimited([["Roll", *"ABCDE"], ["1-100", *["Ouch."] * 5]])).notes
    assert note.startswith("no cell has an effect")


@pytest.mark.parametrize(
    "data",
    [
        of_one_cell("A knock. with helmet: +3H – ∑ w/o helmet: +8H – 2∑"),
        of_one_cell("A knock. Without helmet: +8H 2∑. With helmet: +3H ∑."),
        of_one_cell("A knock. w/ helmet +3H ∑ w/o helmet +8H 2∑"),
        of_one_cell("A knock. With helmet: +3 hits. Stunned 1 round. Without: +8 hits. Stunned 2 rounds."),
        of_one_cell("A knock. If foe has a helmet, +3H ∑. If not, +8H 2∑."),
        of_one_cell("A knock. Helmet: +3H ∑; no helmet: +8H 2∑"),
        of_one_cell("A knock. w/ helmet: +3H ∑; w/o: +8H 2∑"),
        of_one_cell("A knock. If foe has a helmet +3H ∑ else +8H 2∑"),
        of_one_cell("A knock. +3H ∑ with a helmet, +8H 2∑ without."),
        of_one_cell("A knock. +3H ∑ with helmet; +8H 2∑ without helmet"),
        of_one_cell("A knock. +8 hits and stunned 2 rounds without a helmet, +3H ∑ with one."),
        of_columns(hits=3, stunned=1, cover="a helmet", alternate="hits:8;stunned:2"),
        of_metadata(
            {"DESC": "Without helmet", "HP": 8, "STUN": {"ROUNDS": 2}},
            {"DESC": "With helmet", "HP": "3", "STUN": {"ROUNDS": "1"}},
        ),
    ],
    ids=range(13),
)
def test_an_either_or_cell_has_a_branch_for_the_covered_and_one_for_the_rest(data):
    effects = first(data)
    assert (does(effects), does(effects.uncovered)) == ({"hits:3", "stunned:1"}, {"hits:8", "stunned:2"})
    assert effects.cover.lower().endswith("helmet")
    assert (effects.text, effects.uncovered.text, load(data).notes[1:]) == ("A knock.", "A knock.", ())
    assert not effects.doubt + effects.uncovered.doubt


def test_what_stands_outside_the_branches_is_for_both():
    effects = first(of_one_cell("Bleeds 1 per round. If no helm, foe dies in 3 rounds. +9H"))
    assert (does(effects), does(effects.uncovered)) == (
        {"hits:9", "bleed:1"},
        {"hits:9", "bleed:1", "dies:3"},
    )


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            of_columns(hits=4, **{"hits/rnd": 2}, mod=-20, mod_attacker=10),
            "hits:4 bleed:2 injury:20 bonus:10",
        ),
        (of_columns(stunned=5, no_parry=2, parry=1), "no-parry:2 stunned:3 must-parry:1"),
        (of_columns(stunned=1, no_parry=3), "no-parry:3"),
        (of_columns(die=4, ooo=2), "dies:4 unconscious:2"),
        (of_columns(hits=1, die=-1), "hits:1"),
        (of_metadata({"HP": "4", "HPR": 2, "BONUS": {"VALUE": 10}}), "hits:4 bleed:2 bonus:10"),
        (of_metadata({"STUN": {"ROUNDS": 5}, "NP": 2}), "no-parry:2 stunned:3"),
        (of_metadata({"P": {"ROUNDS": 2, "VALUE": -15}}), "must-parry:2 penalty:15:2"),
        (of_metadata({"PE": {"VALUE": -25}}), "injury:25"),
        (of_metadata({"PE": {"VALUE": "-25", "ROUNDS": 3}}), "penalty:25:3"),
        (of_metadata({"HP": 9}, text="+9 hits. The foe dies in 6 rounds."), "hits:9 dies:6"),
    ],
    ids=range(11),
)
def test_named_figures_are_effects_and_no_parry_lies_within_the_stun(data, expected):
    effects = first(data)
    assert (does(effects), effects.doubt) == (set(expected.split()), "")


def test_no_rounds_to_live_is_death_only_in_a_table_that_says_no_with_minus_one():
    zeros = of_columns(hits=1, die=0)
    assert not first(zeros).dead
    assert noted(load(zeros).notes, "0 under 'die'", "no death")
    assert first(zeros.replace(b"E,100,A knock.,1,0", b"E,100,A knock.,1,-1")).dead


@pytest.mark.parametrize(
    ("data", "expected", "named"),
    [
        (of_columns(hits=4, stunned=2).replace(b"4,2", b"4,2x", 1), "none", "'2x'"),
        (of_columns(hits=4, mod=20), "none", "'mod'"),
        (of_columns(hits=4, cover="leg"), "hits:4", "no alternate"),
        (of_columns(ooo=10**9), "unconscious:9999", "count as 9999"),
        (of_metadata({"HP": 4, "FATIGUE": 10}), "hits:4", "'FATIGUE 10'"),
        (
            of_metadata({"HP": 4, "DESC": "By day"}, {"HP": 8, "DESC": "By night"}),
            "none",
            "'By night': 'HP 8'",
        ),
    ],
    ids=range(6),
)
def test_a_named_figure_that_is_not_used_is_flagged(data, expected, named):
    assert does(first(data)) == {expected}
    assert named in first(data).doubt


def test_a_typing_error_in_one_branch_leaves_the_other_alone():
    effects = first(of_columns(hits=4, cover="leg", alternate="hits;3;stunned:2"))
    assert (does(effects), effects.doubt, does(effects.uncovered)) == ({"hits:4"}, "", {"none"})
    assert "'hits;3;stunned:2'" in effects.uncovered.doubt


@pytest.mark.parametrize("save", [delimited, lambda rows: xlsx(One=rows)])
def test_single_rolls_up_to_100_are_the_tops_of_their_bands_and_other_columns_are_named(save):
    rows = [[grade, top, top // 10, 5] for grade in "ABCDE" for top in (30, 100, 66)]
    table, notes = load(save([["Severity", "Roll", "Hits", "Fatigue"], *rows]))
    assert [(row.low, row.high, row.effects.hits) for row in table.rows[:3]] == [
        (1, 30, 3),
        (31, 66, 6),
        (67, 100, 10),
    ]
    assert quoted(notes) == [["Fatigue"], []]
    assert noted(notes, "top", "band")


def test_single_rolls_that_begin_at_1_are_not_taken_for_tops():
    with pytest.raises(Refusal, match="gap at 2 to 50"):
        load(delimited([["Roll", *"ABCDE"], *([low, *["+1H"] * 5] for low in (1, 51, 100))]))


def test_die_may_head_the_rolls_and_damage_a_column_of_notation():
    rows = [[face, grade, "+2H ∑"] for grade in "ABCDE" for face in ("1-99", 100)]
    assert does(first(delimited([["Die", "Severity", "Damage"], *rows]))) == {"hits:2", "stunned:1"}


@pytest.mark.parametrize(
    "data",
    [
        b"<table><row from='1' to='100'><a>Ouch</a></row></table>",
        as_json({"name": "Burns", "results": [{"range": [1, 100], "text": "Ouch"}]}),
        delimited([["Roll", "Left", "Right"], ["1-100", "+1H", "+2H"]]),
        delimited([["Roll", "Severity", "Foo", "Bar"], *(["1-100", grade, "x", "y"] for grade in "ABCDE")]),
    ],
    ids=range(4),
)
def test_another_programs_layout_is_told_which_layouts_are_read(data):
    with pytest.raises(Refusal, match=r"Roll and A to E.*a column for each effect.*Foundry"):
        load(data)


def test_shorthand_from_an_old_mac_needs_its_encoding_named():
    data = of_one_cell("A thump. +6H 3∑ 1∫ 2π").decode().encode("mac-roman")
    with pytest.raises(Refusal, match="--encoding mac-roman"):
        load(data)
    effects = load(data, encoding="mac-roman").table.rows[0].effects
    assert does(effects) == {"hits:6", "stunned:3", "bleed:1", "must-parry:2"}


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("klingon", "no encoding 'klingon'"), ("hex", "no encoding 'hex'"), ("ascii", "not text in 'ascii'")],
)
def test_an_encoding_that_does_not_fit_is_refused_by_name(encoding, cause):
    with pytest.raises(Refusal, match=cause):
        load(of_one_cell("2∑"), encoding=encoding)


def test_effects_that_may_belong_to_the_condition_after_them_are_flagged():
    assert "'2∑' is taken for both" in first(of_one_cell("2∑ with helmet, 4∑ without helmet, 2∫")).doubt
