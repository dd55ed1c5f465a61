"""Effects in our words and in Rolemaster shorthand, typed alone or printed in a table's cell."""

import random
import re

import pytest
from msgspec.structs import replace

from core.notation import read_cell, read_effects, write_effects
from events.conditions.effects import Effects
from events.errors import Refusal

NOTATION = {
    "hits:5": Effects(hits=5),
    "+5H": Effects(hits=5),
    "+H": Effects(hits=1),
    "must-parry:2": Effects(stuns=(("must-parry", 2),)),
    "2π": Effects(stuns=(("must-parry", 2),)),
    "π": Effects(stuns=(("must-parry", 1),)),
    "(2π-15)": Effects(stuns=(("must-parry", 2),), penalties=((15, 2),)),
    "(π-15)": Effects(stuns=(("must-parry", 1),), penalties=((15, 1),)),
    "stunned:3": Effects(stuns=(("stunned", 3),)),
    "STUNNED:3": Effects(stuns=(("stunned", 3),)),
    "3∑": Effects(stuns=(("stunned", 3),)),
    "3Σ": Effects(stuns=(("stunned", 3),)),
    "3\u00a0∑": Effects(stuns=(("stunned", 3),)),
    "∑": Effects(stuns=(("stunned", 1),)),
    "no-parry:2": Effects(stuns=(("no-parry", 2),)),
    "2∑∏": Effects(stuns=(("no-parry", 2),)),
    "2ΣΠ": Effects(stuns=(("no-parry", 2),)),
    "2∏": Effects(stuns=(("no-parry", 2),)),
    "Π": Effects(stuns=(("no-parry", 1),)),
    "downed:1": Effects(stuns=(("downed", 1),)),
    "unconscious:6": Effects(stuns=(("unconscious", 6),)),
    "bleed:2": Effects(bleed=2),
    "2∫": Effects(bleed=2),
    "∫": Effects(bleed=1),
    "injury:10:leg": Effects(injuries=((10, "leg"),)),
    "injury:-10:Left-Leg": Effects(injuries=((10, "left-leg"),)),
    "injury:999": Effects(injuries=((999, ""),)),
    "(-10)": Effects(injuries=((10, ""),)),
    "(−10)": Effects(injuries=((10, ""),)),
    "(–10)": Effects(injuries=((10, ""),)),
    "penalty:10:6": Effects(penalties=((10, 6),)),
    "penalty:−10:6": Effects(penalties=((10, 6),)),
    "6(-10)": Effects(penalties=((10, 6),)),
    "bonus:20": Effects(bonus=20),
    "(+20)": Effects(bonus=20),
    "severed:arm": Effects(severed=("arm",)),
    "dies:6": Effects(dies=6),
    "dead": Effects(dead=True),
    "at:leg": Effects(location="leg"),
}
SLIPS = [
    *("stuned:2", "sevred:arm", "bleed:x", "bleed:", "hits:-5", "hits:1.5", "hits:5:5", "dead:1"),
    *("penalty:10", "injury:leg", "severed:2", "+5h", "5H", "-5H", "2π-15", "2(+20)", "(-10", "(-x)", "2∑x"),
    *("hits:0", "0∑", "(-0)", "0(-10)", "dies:0", "hits:10000", "injury:1000", "(2π-1000)", "1.5∑"),
]
JUNK = [*NOTATION, *SLIPS, *"()+-–:;,. \n\0\x1b09²٣Hπ∑∏∫İſ½", " ", " ", " ", "none", "A cut", "9" * 30]


@pytest.mark.parametrize(("text", "effects"), NOTATION.items())
def test_each_effect_is_read_alone_and_after_prose(text, effects):
    assert read_effects(text) == effects
    assert read_cell(f"A hard blow. {text}") == replace(effects, text="A hard blow.")


@pytest.mark.parametrize(
    "text",
    [
        "+5H 2∑ 3∫ (-10)",
        "+5H, 2∑, 3∫, (-10).",
        "+5H – 2∑ – 3∫ – (–10)",
        "+5H-2∑-3∫-(-10)",
        "+5H;2∑;3∫;(-10)",
        "+5H2∑3∫(-10)",
        "\ufeff+5H\u00a0stunned:2\nbleed:3\tinjury:10 ",
    ],
)
def test_effects_are_separated_as_books_print_them_or_not_at_all(text):
    assert read_effects(text) == Effects(hits=5, stuns=(("stunned", 2),), bleed=3, injuries=((10, ""),))


def test_a_dash_ends_a_location_when_an_effect_follows():
    assert read_effects("severed:left-arm-no-parry:2") == Effects(
        severed=("left-arm",), stuns=(("no-parry", 2),)
    )


def test_effects_of_one_kind_add_up_and_the_sooner_death_counts():
    assert read_effects("2∫ bleed:1 +5H +2H ∑ 2∑ (-5) (-10) dies:6 dies:3") == Effects(
        hits=7, stuns=(("stunned", 3),), bleed=3, injuries=((5, ""), (10, "")), dies=3
    )


def test_the_location_is_that_of_injuries_that_name_none():
    assert read_effects("(-10) injury:5:arm at:leg").injuries == ((10, "leg"), (5, "arm"))


def test_none_is_no_effect():
    assert read_effects("None") == Effects()
    assert write_effects(Effects()) == "none"


@pytest.mark.parametrize("text", ["", " ", "-", "—", "none"])
def test_an_empty_cell_is_no_effect(text):
    assert read_cell(text) == Effects()


@pytest.mark.parametrize("read", [read_effects, read_cell])
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_the_notation_is_refused_by_name(read, slip):
    with pytest.raises(Refusal, match=re.escape(f"'{slip}'")):
        read(f"+1H {slip}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stuned:2", "Did you mean something like stunned:2"),
        ("bleed 2", "Did you mean something like bleed:2"),
        ("+5H ouch", "'ouch' is not an effect. Write effects as"),
        ("none +5H", "'none' is not an effect"),
        ("", "No effect is given"),
        ("at:arm at:leg", "Both at:arm and at:leg"),
        ("hits:9999 +1H", "from 1 to 9999"),
        ("at:" + "a" * 31, "at most 30 letters"),
        ("∫" * 41, "at most 40"),
        ("9" * 1_000_000, "at most 2000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_says_what_to_do(text, message):
    with pytest.raises(Refusal, match=message):
        read_effects(text)


@pytest.mark.parametrize("text", ["Reels 6 (-10)", "Reels, bleed: 2", "Reels 2π -15"])
def test_a_figure_adrift_from_its_effect_is_not_taken_for_prose(text):
    with pytest.raises(Refusal, match="is not an effect"):
        read_cell(text)


@pytest.mark.parametrize(
    ("cell", "prose"),
    [
        ("A deep cut. +5H – 2∑", "A deep cut."),
        ("+5H, 2∑. A deep cut.", "A deep cut."),
        ("A deep cut — +5H — 2∑", "A deep cut"),
        ("A deep cut (+5H), and the foe reels 2∑. Grim!", "A deep cut, and the foe reels. Grim!"),
        ("A deep\ncut — to\u00a0the bone.\x07 +5H2∑", "A deep cut — to the bone."),
        ("Mind this: 3 ribs (or so) crack. +5H 2∑", "Mind this: 3 ribs (or so) crack."),
        ("Foe is stunned, bleeds and nearly dies. +5H 2∑", "Foe is stunned, bleeds and nearly dies."),
    ],
)
def test_a_cell_keeps_its_prose_tidily_wherever_the_notation_stands(cell, prose):
    assert read_cell(cell) == Effects(hits=5, stuns=(("stunned", 2),), text=prose)


@pytest.mark.parametrize(
    "prose",
    ["The arm goes dead", "The arm goes dead.", "Dead on its feet.", "Half-dead", "Numb, dead, cold."],
)
def test_dead_in_a_sentence_kills_nobody(prose):
    assert read_cell(prose) == Effects(text=prose)
    assert read_cell(f"{prose} +5H") == Effects(hits=5, text=prose)


@pytest.mark.parametrize(
    "cell",
    ["Felled. dead", "Felled. Dead.", "Felled, dead", "Felled—dead", "Felled +5H dead", "Felled! dead – +5H"],
)
def test_dead_apart_from_any_sentence_kills(cell):
    assert read_cell(cell).dead


def test_effects_are_written_in_our_words():
    written = write_effects(read_cell("Ouch. at:leg (+20) 6(-10) (-15) 2∫ 3∑ +5H"))
    assert written == "hits:5 stunned:3 bleed:2 injury:15:leg penalty:10:6 bonus:20 at:leg"


@pytest.mark.parametrize("read", [read_effects, read_cell])
def test_junk_is_refused_in_a_line_or_else_reads_back_as_it_is_written(read):
    dice = random.Random(1)
    accepted, refusals = [], []
    for _ in range(4000):
        text = dice.choice(["", " "]).join(dice.choices(JUNK, k=dice.randint(1, 6)))
        try:
            accepted.append(read(text))
        except Refusal as refusal:
            refusals.append(str(refusal))
    assert min(len(accepted), len(refusals)) > 100
    assert all(message.isprintable() for message in refusals)
    for effects in accepted:
        assert effects.text.isprintable()
        assert read_effects(write_effects(effects)) == replace(effects, text="")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((text, "must-parry:2 penalty:15:2") for text in ("2(π-15)", "(π-15)2", "(π2-15)", "(-15 2π)")),
        *((text, "stunned:3") for text in ("∑3", "Σ×3", "(3∑)", "3(∑)", "(∑3)")),
        *((text, "no-parry:2") for text in ("∑∏2", "2(∑∏)", "(2∏)")),
        *((text, "penalty:10:6") for text in ("(-10)6", "(–10)x6")),
        ("(-20π)", "must-parry:1 penalty:20:1"),
        ("(2∑-10)", "stunned:2 penalty:10:2"),
        ("+5H – ∑2 – ∫3", "hits:5 stunned:2 bleed:3"),
        ("∑2 ∫3", "stunned:2 bleed:3"),
        ("∑2∫", "stunned:1 bleed:2"),
        ("(-10)2∑", "stunned:2 injury:10"),
        ("(π-15)2∑", "must-parry:1 stunned:2 penalty:15:1"),
        ("+0H", "none"),
        ("+0H π", "must-parry:1"),
    ],
)
def test_a_count_may_stand_on_either_side_of_its_symbol_or_brackets(text, words):
    assert write_effects(read_effects(text)) == words
    assert read_cell(f"A hard blow. {text}") == replace(read_effects(text), text="A hard blow.")


@pytest.mark.parametrize("read", [read_effects, read_cell])
@pytest.mark.parametrize("text", ["2∑3", "2(3π-15)", "2(3∑)", "6(-10)2", "(2∫-10)"])
def test_an_effect_with_two_counts_is_refused(read, text):
    with pytest.raises(Refusal, match="is not an effect"):
        read(text)
