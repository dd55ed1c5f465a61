"""`fightlog rules`: the table's own summary sheet."""

import json
from pathlib import Path

from fightlog import Fight
from tests.support import has, play

OWN = "option stunned-bonus=30 hit-at=91 health-penalty=5 cost-draw=50 seed=hush; weapon flail bonus=10"


def file_with(script):
    with Fight.open("a.fight") as fight:
        play(script, fight=fight)


def test_the_sheet_gives_the_tables_own_numbers_weapons_and_changes(cli):
    file_with(OWN)
    status, text, _ = cli("rules", "a.fight")
    assert status == 0
    for facts in [
        ("stunned-bonus", 30, 20),
        ("stunned", "+30", "+30"),
        ("downed", "+50", "+30"),
        ("76 to 90", "near miss"),
        ("91 to 175", "less 90"),
        ("wounded", "50%", "−10"),
        (50, "drawing a weapon"),
        ("flail", "+10 OB"),
    ]:
        assert has(text, *facts), facts


def test_the_sheet_leaves_out_the_seed_and_modules_that_are_off(cli):
    file_with(OWN + "; option armour-pip=15")
    for how in ([], ["--json"], ["-o", "-"]):
        assert "hush" not in cli("rules", "a.fight", *how)[1]
    assert not has(cli("rules", "a.fight")[1], "each pip")
    file_with("option armoury=on")
    assert has(cli("rules", "a.fight")[1], "armour-pip", 15, 10)


def test_the_json_has_every_option_with_its_default_and_range(cli):
    file_with(OWN + "; option flank=15")
    sheet = json.loads(cli("rules", "a.fight", "--json")[1])
    options = {each["key"]: each for each in sheet["options"]}
    assert options.keys() == Fight.rulebook.options.keys() - {"seed"}
    assert sorted(sheet["changed"]) == ["cost-draw", "health-penalty", "hit-at", "stunned-bonus"]
    assert [options["hit-at"][key] for key in ("value", "default", "low", "high")] == ["91", "101", 1, 200]
    assert [options["no-parry-bonus"][key] for key in ("value", "changed")] == ["30", False]
    assert "flail" in [each["name"] for each in sheet["weapons"]]


def test_the_page_to_print_keeps_a_name_as_text_and_replaces_no_file_unasked(cli):
    file_with('weapon "<script>x" bonus=5')
    assert cli("rules", "a.fight", "-o", "rules.html")[0] == 0
    page = Path("rules.html").read_text("utf-8")
    assert ("&lt;script&gt;x" in page, "<script" in page) == (True, False)
    assert "already exists" in cli("rules", "a.fight", "-o", "rules.html")[2]
