"""The GM's own tables in the browser: loading, viewing and removing them, and what their criticals ask."""

from playwright.sync_api import expect

from tests.readers.files import ATTACKS, delimited, rows_of, xlsx

FIGHT = "add Ann side=heroes hp=90 ob=50; add Bob side=foes hp=90 db=0; start Ann Bob"
CRITICALS = [["Roll", *"ABCDE"], ["1-100", "with helmet: +3H w/o helmet: +8H", "2∑", "∫", "Ow.", "stuned:2"]]


def test_a_workbook_is_previewed_with_its_counts_and_flags_and_an_either_or_cell_asks(screen, tmp_path):
    (path := tmp_path / "arms.xlsx").write_bytes(xlsx(Slash=CRITICALS, Flail=rows_of(ATTACKS)))
    gm = screen(FIGHT)
    gm.menu("Settings")
    gm.open("Load a table…")
    gm.dialog.get_by_label("Kind").select_option("all")
    gm.dialog.get_by_label("A table's file").set_input_files(path)
    expect(gm.dialog).to_contain_text("5 cells: 1 with hits, 1 with stun, 1 with bleeding")
    expect(gm.dialog).to_contain_text("check E 1 to 100: 'stuned:2' is not an effect")
    expect(gm.dialog).to_contain_text("flail is a new weapon")
    gm.save()
    expect(gm.dialog).to_contain_text("The flail's attacks")
    gm.keys.press("Escape")

    gm.row("Bob").click()
    gm.keys.type("62\n")  # a total of 112: 12 damage, and an A critical
    expect(gm.page.locator("dialog.die")).to_be_visible()
    gm.think()
    gm.submit()
    expect(gm.dialog).to_contain_text("Is Bob covered, with helmet?")
    gm.think()
    gm.do("Covered")
    assert gm.who("Bob").hp == 90 - 12 - 3


def test_a_folder_is_loaded_its_words_are_settled_and_a_table_is_viewed_and_removed(screen, check, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "Flail.csv").write_text(ATTACKS)
    (folder / "slash.csv").write_bytes(delimited([CRITICALS[0], ["1-100", *["Il <b>tombe</b>. +2H"] * 5]]))
    (folder / "scan.pdf").write_text("")
    gm = screen(FIGHT, "attack Bob roll=10")
    gm.menu("Settings")
    gm.open("Load a table…")
    gm.dialog.get_by_label("A folder of tables").set_input_files(folder)
    for words in (
        "Flail.csv is taken for the flail's attacks",
        "the slash criticals",
        "Not opened: scan.pdf",
    ):
        expect(gm.dialog).to_contain_text(words)
    gm.do("Load 2 tables")

    gm.open("The flail's attacks")
    expect(gm.dialog.get_by_role("cell", name="14F slash")).to_be_visible()
    check(gm.page)
    gm.do("Remove this table")
    expect(gm.dialog).to_contain_text("The slash criticals")
    expect(gm.dialog).not_to_contain_text("The flail's attacks")
    gm.keys.press("Escape")

    gm.elsewhere("attack Bob roll=62 crit=40 force")
    card = gm.page.get_by_role("group", name="A slash critical, rolled 40, on Bob")
    expect(card).to_contain_text("Il <b>tombe</b>.")
    check(gm.page)
    gm.do("Dead")
    assert gm.who("Bob").health == "dead"
    expect(card).to_have_count(0)
