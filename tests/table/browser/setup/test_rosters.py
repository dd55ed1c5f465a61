"""The files that the Roster dialog takes."""

from playwright.sync_api import expect

from fightlog import Fight
from tests.campaign.scene import camp


def test_files_in_another_encoding_come_fresh_and_a_fight_file_brings_its_encounters(screen, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name,Side,HP\nBjörn Åsgård,heroes,20/30\n".encode("mac-roman"))
    (tmp_path / "b.csv").write_bytes(b"Name,Side,HP\nUlla,heroes,40\n")
    with Fight.open(tmp_path / "other.fight") as other:
        camp(fight=other)
    gm = screen()
    gm.open("Roster")
    gm.dialog.get_by_label("A roster file").set_input_files([tmp_path / "a.csv", tmp_path / "b.csv"])
    expect(gm.dialog.locator(".error")).to_contain_text("a.csv is not text")
    gm.dialog.get_by_label("Encoding").select_option("mac-roman")
    gm.dialog.get_by_label("Fresh").check()
    expect(gm.dialog.locator(".candidates")).to_contain_text("30/30")
    gm.save()
    assert [(who.name, who.hp) for who in gm.board().combatants] == [("Björn Åsgård", 30), ("Ulla", 40)]
    gm.open("Roster")
    gm.dialog.get_by_label("A roster file").set_input_files(tmp_path / "other.fight")
    expect(gm.dialog.locator(".candidates")).to_contain_text("for ford")
    gm.save()
    expect(gm.page.locator(".camp")).to_contain_text("Goblin ×2")
