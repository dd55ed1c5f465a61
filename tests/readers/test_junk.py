"""Whatever a reader is fed, it gives a sound result or a printable refusal."""

import copy
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.errors import Refusal
from fightlog.readers.rosters.reader import read_roster
from fightlog.readers.tables.reader import ATTACK, CRITICAL, read_table
from tests.readers import files

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
PIECES = [*',;\t\n"()[]{}-+=/:.# ∑²İ\x1b', "00", "9" * 30, "1e99", "Name", "W", "WS", "Skills:", "at1", "A"]
PIECES += [*"*_|<>`\\~&%!", "[[", "]]", "<br>", "---", "\n- ", "\n# ", "KG"]
TEXTS = {
    "spreadsheet": files.ROSTER,
    "stat blocks": files.STAT_BLOCKS,
    "a Markdown note": files.NOTE,
    "a note with every kind of mark": files.NOTE.replace(
        "wounds: 20", 'name: "A\\u00e9" # x\nof: [a, {b: c}]'
    )
    + "- ==Rope==^[old] <s>Bow</s> `a|b` ^id\n\nSkill | Total\n--|--\nCool<br>a \\| b | 40\n\n[^1]: x\n",
    "second edition": files.SECOND_EDITION,
    "German and French": files.GERMAN_BLOCK + files.FRENCH_BLOCK,
    "alternating lines": "Eel\nWS\n35\nBS\n-\nS\n30\nT\n25\nW\n6\n--- SKILLS ---\nDodge: +5\n",
    "advances": "Name,W,WS,Melee,Cool,OB missile,Weapon\nUlla,9,40,+10,+5,50,bow\n",
    "TOML": '[[cast]]\nname = "Ulla"\nhp = 30\nat = 3\nshield = true\n[cast.skills]\ndodge = 40\n',
    "JSON": '[{"name": "Ulla", "wounds": "9/12", "weapon": ["bow"], "armour": 2}]',
    "attacks": files.ATTACKS,
    "JSON attacks": '{"rows": [{"Result": "1-9", "1": "3AK", "2": 2}, {"Result": 10, "1": "F", "2": "-"}]}',
    "criticals": files.CRITICALS,
    "long criticals": "Roll,Severity,Effect\n" + "".join(f"1-100,{grade},+5H\n" for grade in "ABCDE"),
}
ACTOR = files.actor(
    files.item("talent", "Big", [{"changes": [{"key": "system.characteristics.s.initial", "value": 5}]}]),
    files.item("weapon", "Targe", equipped=True, qualities={"value": [{"name": "shield", "value": 2}]}),
    files.item("skill", "Melee (Basic)", advances={"value": 5}),
    files.item("trait", "Armour", specification={"value": "2"}),
    excludedTraits=[],
)
EQUIPPED_ACTOR = files.actor(
    files.item("template", "Chief", characteristics={"ws": 10}),
    files.skill("Corps à corps (Base)", "ws", 5),
    files.weapon("Épée", skill={"value": "Corps à corps (Base)"}, damageToItem={"value": 1, "shield": 1}),
    files.item("armour", "Mail", AP={"body": 2}, APdamage={"body": 1}, currentAP={"body": 1}),
    files.item("trait", "Arme (Lance)", rollable={"skill": "Corps à corps (Base)", "damage": True}),
    files.item("trait", "Taille", specification={"value": "Grande"}),
    files.item("talent", "Hardy", [{"system": {"scriptData": [{"trigger": "woundCalc"}]}}], advances=2),
    settings={"autoCalc": {"wounds": True, "size": True}},
)
BOOKS = {"xl/worksheets/sheet1.xml": files.xlsx(One=files.rows_of(files.ROSTER))}
BOOKS["content.xml"] = files.ods(files.rows_of(files.ATTACKS))
splices = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(PIECES) | st.text(max_size=3)), max_size=4
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*PIECES, "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from([*PIECES, "value"]), inner),
    max_leaves=6,
)


def spliced(data, changes):
    for where, length, piece in changes:
        at = int(where * len(data))
        data = data[:at] + piece.encode() + data[at + length :]
    return data


def check_roster(data):
    roster = read_roster(data, "junk")
    for combatant in roster.combatants:
        assert 0 < len(combatant.name) <= 40
        assert "".join((combatant.name, *combatant.notes, *roster.notes)).isprintable()
        assert (combatant.sheet.hp or combatant.sheet.wounds) > 0


def check_attacks(data):
    rows = read_table(ATTACK, data, "junk", "sword").table.rows
    assert all(below.high + 1 == above.low for below, above in pairwise(rows))
    assert len({len(row.cells) for row in rows}) == 1


def check_criticals(data):
    rows = read_table(CRITICAL, data, "junk", "burn").table.rows
    faces = [(row.severity, face) for row in rows for face in range(row.low, row.high + 1)]
    assert faces == [(severity, face) for severity in "ABCDE" for face in range(1, 101)]


def feed(data):
    refusals = []
    for check in (check_roster, check_attacks, check_criticals):
        try:
            check(data)
        except Refusal as refusal:
            refusals.append(str(refusal))
    assert all(text.startswith("junk") and text.replace("\n", "").isprintable() for text in refusals)


def places(value):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in inner:
        yield value, key
        yield from places(child)


@seeded
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode))
def test_junk_never_causes_a_traceback(data):
    feed(data)


@pytest.mark.parametrize("name", TEXTS)
@seeded
@given(splices)
def test_a_mangled_text_file_never_causes_a_traceback(name, changes):
    feed(spliced(TEXTS[name].encode(), changes))


@pytest.mark.parametrize("part", BOOKS)
@settings(seeded, max_examples=30)
@given(splices)
def test_a_mangled_workbook_never_causes_a_traceback(part, changes):
    feed(spliced(BOOKS[part], changes))
    feed(files.repacked(BOOKS[part], part, lambda xml: spliced(xml, changes)))


@pytest.mark.parametrize("original", [ACTOR, EQUIPPED_ACTOR])
@seeded
@given(st.data(), values)
def test_an_actor_with_anything_in_any_place_never_causes_a_traceback(original, data, value):
    actor = copy.deepcopy(original)
    holder, key = data.draw(st.sampled_from(list(places(actor))))
    holder[key] = value
    feed(files.as_json(actor))
    feed(files.as_json(value))
