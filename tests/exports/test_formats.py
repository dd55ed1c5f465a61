import csv
import io
import json

import jsonschema
import pytest

from core.rulebook import STANDARD
from events.setup.settings import Note
from fightlog import Fight
from replay.transfer.jsonl import schema
from tests.support import board, play

NASTY = "<b>=1+1"


def exported(fight, format, **how):
    return "".join(fight.export(format, **how))


@pytest.fixture
def disputed(bridge):
    with Fight.open(bridge) as fight:
        yield play("fix 28 shield; attack Nob; next; undo; insert 9 note late", fight=fight)


@pytest.fixture
def nasty():
    fight = Fight.in_memory()
    names = [f'"{name}"' for name in (NASTY, "=1+1", "a;@SUM(1)", "</script>")]
    fight.run(
        "\n".join([*(f"add {name} hp=50 side=heroes" for name in names), "start", f"damage {names[0]} 5"])
    )
    return fight


def test_every_line_of_a_jsonl_export_fits_the_schema_and_a_wrong_one_does_not(disputed):
    validator = jsonschema.Draft202012Validator(schema(STANDARD))
    lines = exported(disputed, "jsonl").splitlines()
    assert all(validator.is_valid(json.loads(line)) for line in lines)
    assert not validator.is_valid(json.loads(lines[28].replace('"damage":38', '"damage":"lots"')))


def test_a_script_spells_out_every_die_and_gives_the_same_board(disputed):
    again = Fight.in_memory()
    replies = again.run(exported(disputed, "script"))
    assert board(again) == board(disputed)
    assert all(roll.typed == len(roll.faces) for reply in replies for roll in reply.dice)


def test_markdown_goes_round_by_round_and_marks_corrections(disputed):
    round_two = exported(disputed, "markdown").split("## Round 2")[1].split("## Round 3")[0]
    assert "= 118. Hit for 18." in round_two
    assert "*Corrected by entry 36.*" in round_two


def test_csv_has_a_byte_order_mark_and_a_row_for_each_event(disputed):
    text = exported(disputed, "csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text[0] == "\ufeff"
    assert len(rows) == len(list(disputed.events()))
    assert [row["total"] for row in rows if (row["entry"], row["event"]) == ("28", "attack-resolved")] == [
        "118"
    ]


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("separator", [",", ";"])
def test_no_csv_cell_runs_as_a_formula(nasty, players, separator):
    text = exported(nasty, "csv", players=players)
    assert NASTY in text
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "@"))]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_name_stays_text_in_a_page(nasty, format):
    text = exported(nasty, format)
    assert "&lt;b&gt;=1+1" in text
    assert NASTY not in text
    assert text.count("</script>") == text.count("<script")


def test_a_name_stays_a_name_in_a_script(nasty):
    again = Fight.in_memory()
    again.run(exported(nasty, "script"))
    assert board(again) == board(nasty)


def test_the_report_loads_nothing_from_elsewhere(disputed):
    assert not [
        word for word in ("http:", "https:", "src=", "href=", "url(") if word in exported(disputed, "html")
    ]


def test_statistics_count_damage_hits_stun_and_luck(bridge):
    with Fight.open(bridge) as fight:
        figures = {each.name: each for each in fight.history().stats().fights[0].combatants}
    aldric, nob = figures["Aldric"], figures["Nob"]
    assert (aldric.dealt, aldric.taken, aldric.hits / aldric.attacks, aldric.rounds_stunned) == (
        22 + 15,
        38,
        1,
        1,
    )
    assert (nob.hits / nob.attacks, nob.luck) == (0.5, (88 + 97) / 2 - 50.5)


def noted(text):
    fight = Fight.in_memory()
    fight.apply([Note(text)])
    return exported(fight, "csv")


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("held; +10 XP", "held; +10 XP"),
        ("a - b; = c", "a - b; = c"),
        ("x;=1+1", "x;'=1+1"),
        ('x;"@A', "x;'\"@A"),
    ],
)
def test_text_is_guarded_only_where_a_spreadsheet_would_run_it_and_details_never_change(note, told):
    (row,) = csv.DictReader(io.StringIO(noted(note)))
    assert told in row["text"]
    assert json.loads(row["details"])["text"] == note


@pytest.mark.parametrize("note", ["x;=1+1", "x;-1+1;+A1", 'x;"=1+1', "x;＝1"])
def test_no_cell_of_a_note_runs_where_the_separator_is_a_semicolon(note):
    cells = [cell for row in csv.reader(io.StringIO(noted(note)), delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@＝"))]
