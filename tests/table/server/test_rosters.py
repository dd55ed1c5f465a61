"""Whatever the terminal takes as a roster, the GM screen does, and it says so in a page's words."""

import re
from base64 import b64encode
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from fightlog import Fight
from fightlog.web.app import create_app
from fightlog.web.shared import SharedFight
from tests.readers.files import STAT_BLOCKS, actor, as_json, item
from tests.support import play

PREPARED = """
weapon flail hands=1 critical=crush
add Rat count=3 side=foes hp=2d6 weapon=flail encounter=cellar
add Rat side=foes hp=40 hidden encounter=sewer
zone Stairs encounter=cellar
"""
A_COMMAND = re.compile(r"`|--\w|fightlog ")


class Dialog:
    def __init__(self, client, path):
        self.client, self.path = client, path

    def preview(self, data, source="cast", **more):
        self.upload = {"source": source, "data": b64encode(data).decode(), **more}
        return self.client.post("/api/roster/preview", json=self.upload)

    def add(self, shown, **more):
        counts = {each["key"]: each["count"] for each in shown.json()["combatants"]}
        return self.client.post("/api/roster", json={**self.upload, "counts": counts, "seen": 0, **more})


@pytest.fixture
def dialog(tmp_path):
    Fight.open(path := tmp_path / "tonight.fight").close()
    with closing(SharedFight(str(path))) as shared:
        yield Dialog(TestClient(create_app(shared), "http://127.0.0.1:8765"), path)


def fight_file(folder, lines):
    with Fight.open(path := folder / "other.fight") as fight:
        play(lines, fight=fight)
    return path.read_bytes()


def test_another_fights_encounters_are_prepared_as_the_terminal_would(dialog, tmp_path):
    shown = dialog.preview(fight_file(tmp_path, PREPARED), "other.fight")
    assert [(each["name"], each["encounter"]) for each in shown.json()["combatants"]] == [
        ("Rat", "cellar"),
        ("Rat", "sewer"),
    ]
    assert dialog.add(shown).status_code == 200
    with Fight.open(dialog.path) as here, Fight.open(tmp_path / "other.fight") as there:
        assert here.setup().encounters() == there.setup().encounters()


@pytest.mark.parametrize(
    ("lines", "length", "cause"),
    [("add Ada hp=9", None, "no prepared encounter"), (PREPARED, 5_000, "damaged"), (PREPARED, 16, "")],
)
def test_a_fight_that_gives_nobody_is_refused_by_its_own_name(dialog, tmp_path, lines, length, cause):
    answer = dialog.preview(fight_file(tmp_path, lines)[:length], "old.fight")
    assert answer.status_code == 422
    assert re.match(f"old.fight is .*{cause}", answer.json()["error"])
    assert not A_COMMAND.search(answer.json()["error"])


def test_a_files_encoding_may_be_named(dialog):
    data = "Name,HP\nBjörn Åsgård,30\n".encode("mac-roman")
    refusal = dialog.preview(data).json()["error"]
    assert "encoding" in refusal
    assert not A_COMMAND.search(refusal)
    assert dialog.preview(data, encoding="mac-roman").json()["combatants"][0]["name"] == "Björn Åsgård"


def test_several_files_are_added_together_and_may_come_fresh(dialog):
    dented = actor(item("armour", "Mail", AP={"body": 2}, APdamage={"body": 1}), wounds=(9, 12))
    second = {"source": "maud.json", "data": b64encode(as_json(dented)).decode()}
    assert dialog.preview(b"Name,HP\nUlla,30", more=[second]).json()["is_hurt"]
    shown = dialog.preview(b"Name,HP\nUlla,20/30", more=[second], fresh=True)
    assert [each["hp"] for each in shown.json()["combatants"]] == ["30/30", "60/60"]
    dialog.add(shown, side="foes")
    with Fight.open(dialog.path) as fight:
        assert [(who.hp, who.armour) for who in fight.status().combatants] == [(30, "none"), (60, "medium")]


def test_one_bad_file_among_several_adds_nobody(dialog):
    shown = dialog.preview(b"Name,Side,HP\nUlla,foes,30")
    bad = {"source": "bad.csv", "data": b64encode(b"Name,HP\nBo,lots").decode()}
    assert "bad.csv, row 2" in dialog.add(shown, more=[bad]).json()["error"]
    with Fight.open(dialog.path) as fight:
        assert not fight.status().combatants


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        (STAT_BLOCKS, "also carries"),
        (f"{STAT_BLOCKS}Spells: Mire Light", "Mire Light"),
        (f"{STAT_BLOCKS}Skills: Cool 40, Dodgee 44", "dodgee"),
        ("Name,HP,OB missile\nUlla,30,50", "OB melee"),
    ],
)
def test_no_note_tells_the_gm_to_type_a_command(dialog, text, fact):
    notes = " ".join(
        note for each in dialog.preview(text.encode()).json()["combatants"] for note in each["notes"]
    )
    assert fact in notes
    assert not A_COMMAND.search(notes)
