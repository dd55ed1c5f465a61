"""Whatever a table's cell or figure holds, the table loads soundly or gets a printable refusal."""

import time

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.notation import read_effects, write_effects
from events.errors import Refusal
from events.setup.equipment import CriticalTable
from fightlog import Fight
from fightlog.readers.tables.reader import CRITICAL, read_table
from tests.readers.files import ATTACKS, as_json, delimited

PIECES = [
    *("with helmet:", "w/o", "without", "if foe has", "no helm:", "otherwise", "or", "helm:", "must parry"),
    *("stunned", "unable to parry", "rounds", "per round", "hits", "dies in", "at", "next", "two", "dead"),
    *("+5H", "+0H", "(π-15)", "(+20)", "(-10)", "hits:3", "at:leg", "0", "2", "-1", "99999", "9" * 30),
    *("{", '{"text":', "\ud800", *"∑∏∫π()+-–:;,.%/x²٣İ\x1b\n"),
]
KEYS = ["text", "metadata", "DESC", "HP", "STUN", "ROUNDS", "NP", "PE", "P", "VALUE", "BONUS", "die", "\x1b"]
texts = st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=9))
figures = st.integers(-1100, 12_000) | st.sampled_from([0, -1, 1, 2, ""]) | texts
values = st.recursive(
    st.none() | st.booleans() | st.floats() | figures,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=8,
)


def check(rows):
    """It is given as JSON, which can hold control characters."""
    try:
        table, notes = read_table(CRITICAL, as_json(rows), "junk", "burn")
    except Refusal as refusal:
        told = str(refusal)
    else:
        told = "junk" + "".join(notes)
        assert msgspec.json.decode(msgspec.json.encode(table), type=CriticalTable) == table
        for effects in filter(None, (table.rows[0].effects, table.rows[0].effects.uncovered)):
            told += effects.text + effects.doubt + effects.cover
            assert write_effects(read_effects(write_effects(effects))) == write_effects(effects)
    assert told.startswith("junk")
    assert told.replace("\n", "").isprintable()


def with_cell(cell):
    return [{"lower": 1, "upper": 100, "A": cell, **dict.fromkeys("BCDE", "+1H")}]


@settings(max_examples=400)
@given(texts)
def test_a_cell_of_junk_never_causes_a_traceback(text):
    check(with_cell(text))


@settings(max_examples=200)
@given(texts, st.lists(st.dictionaries(st.sampled_from(KEYS), values, max_size=4), max_size=3) | values)
def test_metadata_of_junk_never_causes_a_traceback(text, metadata):
    check(with_cell({"text": text, "metadata": metadata}))


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.sampled_from(["hits", "stunned", "np", "mod", "die", "ooo", "cover", "alternate"]), figures
    )
)
def test_columns_of_junk_never_cause_a_traceback(cells):
    sound = dict.fromkeys(cells, 1)
    check(
        [
            {"crit": grade, "roll": 100, "text": "Ow.", **(sound if grade > "A" else cells)}
            for grade in "ABCDE"
        ]
    )


@given(st.lists(st.tuples(texts, st.sampled_from(["4ZS", "X", "3x", "Z", "9A"]) | texts), max_size=3))
def test_files_with_junk_for_names_and_cells_load_all_or_nothing(files):
    given_files = [(ATTACKS.replace("9A", cell).encode(errors="replace"), name) for name, cell in files]
    with Fight.in_memory() as fight:
        try:
            loaded = len(fight.setup().load_tables(given_files).tables)
        except Refusal:
            loaded = 0
        assert len(fight.setup().equipment().tables) == loaded
        assert bool(fight.head().number) == bool(loaded)


@pytest.mark.parametrize(
    "piece", ["9", "with ", "a ", "∑2 ", "(", "stunned and ", "no ", "If x. ", "+1H or "]
)
def test_a_cell_as_long_as_the_limit_allows_is_read_quickly(piece):
    data = delimited([["Roll", *"ABCDE"], ["1-100", *[piece * (2000 // len(piece))] * 5]])
    began = time.process_time()
    assert len(read_table(CRITICAL, data, "long", "burn").table.rows) == 5
    assert time.process_time() - began < 1
