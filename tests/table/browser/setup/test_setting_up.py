"""Sheets, rosters, settings and the start of a fight."""

import pytest
from playwright.sync_api import expect

from events.setup.combatants import Sheet
from fightlog import Fight
from fightlog.standalone import built_in_table
from tests import support
from tests.campaign.scene import CAMP
from tests.table.browser.gm import DUEL, PHONE


def sheet_of(gm, name):
    with Fight.open(gm.path) as fight:
        return support.sheet_of(fight, name)


def test_the_add_form_takes_every_characteristic_fate_attacks_and_an_alias(screen):
    gm = screen()
    fields = {
        "side": "foes",
        "hp": 30,
        "i": 41,
        "dex": 42,
        "wp": 43,
        "fel": 44,
        "fate": 2,
        "attacks": 3,
        "alias": "A monk",
    }
    gm.open("Add")
    gm.save(name="Ulla", **fields)
    assert sheet_of(gm, "Ulla") == Sheet(**fields, weapon="sword")


def test_an_edit_keeps_the_skills_adds_one_and_takes_away_what_is_emptied(screen):
    gm = screen("add Ulla hp=30 wp=40 ranged-ob=20 alias=Monk skill.cool=45 skill.two-handed=60")
    gm.row("Ulla").click()
    gm.open("Sheet")
    gm.dialog.get_by_label("Other skills 3", exact=True).fill("stealth")
    gm.dialog.get_by_label("Other skills 3, how much").fill("33")
    gm.save(wp=48, alias="", ranged_ob="")
    skills = {"cool": 45, "two-handed": 60, "stealth": 33}
    assert sheet_of(gm, "Ulla") == Sheet(hp=30, wp=48, weapon="sword", skills=skills)


def test_a_combatant_without_a_side_is_not_added_in_silence(screen):
    gm = screen()
    gm.open("Add")
    gm.fill(name="Ulla", hp=30)
    gm.submit()
    expect(gm.dialog.get_by_label("Side")).to_be_focused()
    gm.click("Cancel")
    gm.open("Roster")
    gm.dialog.get_by_label("Paste a roster").fill("name,hp\nUlla,30")
    expect(gm.dialog).to_contain_text("no side")
    gm.submit()
    expect(gm.dialog.locator(".error")).to_contain_text("Choose a side for Ulla")
    assert gm.head() == 0


def test_more_of_the_same_foe_are_numbered_on_by_form_and_by_roster(screen):
    gm = screen("add Wolf side=foes hp=30")
    gm.open("Add")
    gm.save(name="Wolf", side="foes", hp=30)
    for count in (1, 2):
        gm.open("Roster")
        gm.click("Our bestiary")
        gm.dialog.get_by_label("How many of Wolf").fill(str(count))
        gm.save()
    assert [each.name for each in gm.board().combatants] == ["Wolf", "Wolf1", "Wolf2", "Wolf3", "Wolf4"]


@pytest.mark.parametrize(("ticked", "ob"), [(True, 41 + 10), (False, 41)])
def test_the_roster_applies_talents_unless_that_is_unticked(screen, ticked, ob):
    gm = screen()
    gm.open("Choose from a roster")
    gm.dialog.get_by_label("Paste a roster").fill("name,side,hp,ob,traits\nUlla,foes,30,41,Champion; <i>Sly")
    gm.dialog.get_by_label("How many of Ulla").fill("2")
    gm.dialog.get_by_label("Apply talents").set_checked(ticked)
    expect(gm.dialog.locator(".candidates")).to_contain_text(f"OB {ob}")
    expect(gm.dialog.locator(".candidates")).to_contain_text("<i>Sly")
    gm.save()
    assert gm.who("Ulla2").ob == ob


def test_a_pasted_roster_is_previewed_added_and_edited_and_its_names_stay_text(screen):
    gm = screen()
    gm.open("Choose from a roster")
    gm.dialog.get_by_label("Paste a roster").fill("name\tside\twounds\tws\n<b>=1+1\tfoes\t9\t41")
    expect(gm.dialog).to_contain_text("45/45")
    gm.save()
    gm.row("<b>=1+1").click()
    gm.open("Sheet")
    gm.save(wounds=10)
    expect(gm.row("<b>=1+1")).to_contain_text("<b>=1+1")
    expect(gm.row("<b>=1+1")).to_contain_text("50/50")
    gm.menu("Export")
    with gm.page.expect_download() as download:
        gm.click("script", "link")
    assert "wounds=10" in download.value.path().read_text("utf-8")


def test_on_a_phone_the_rosters_preview_does_not_scroll_sideways(screen):
    gm = screen(size=PHONE)
    gm.open("Choose from a roster")
    gm.click("Our party")
    expect(gm.dialog).to_contain_text("Tancred")
    assert gm.dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


def test_starting_a_fight_lets_the_gm_choose_who_is_in_it_and_one_undo_takes_that_back(screen):
    gm = screen(CAMP, "add Cy side=heroes hp=9; leave Bo")
    before = gm.board()
    gm.open("Start fight")
    expect(gm.dialog.get_by_label("Bo (had left)")).not_to_be_checked()
    gm.dialog.get_by_label("Bo (had left)").check()
    gm.dialog.get_by_label("Cy", exact=True).first.uncheck()
    gm.dialog.get_by_label("Bring on").select_option("bridge")
    gm.do("Roll initiative")
    assert sorted(gm.board().order) == ["Ada", "Bo", "Troll"]
    gm.do("Undo")
    assert gm.board() == before


def test_a_prepared_kind_is_changed_from_the_camp(screen):
    gm = screen(CAMP)
    gm.open("Change Goblin in ford")
    gm.save(count=6)
    assert gm.lines() == ["revise ford Goblin count=6"]
    expect(gm.page.locator(".camp")).to_contain_text("Goblin ×6")


def test_a_weapon_is_changed_from_settings(screen):
    gm = screen(DUEL)
    gm.menu("Settings")
    gm.open("sword")
    gm.save(bonus=5)
    expect(gm.dialog).to_contain_text("slash, +5 OB")
    assert gm.who("Ann").ob == 55


def test_a_table_is_previewed_and_then_loaded(screen, tmp_path):
    (path := tmp_path / "own.csv").write_text(built_in_table("crush"), "utf-8")
    gm = screen(DUEL)
    gm.menu("Settings")
    gm.open("Load a table…")
    gm.dialog.get_by_label("Kind").select_option("critical")
    gm.dialog.get_by_label("Its name").fill("heat")
    gm.dialog.get_by_label("A table's file").set_input_files(path)
    expect(gm.dialog.get_by_role("columnheader", name="Effects")).to_be_visible()
    assert gm.head() == 4
    gm.save()
    expect(gm.dialog).to_contain_text("The heat criticals")


def test_a_server_without_a_file_offers_the_fights_of_its_folder(bridge, serve, visit):
    page = visit(serve(None, cwd=bridge.parent).url)
    page.get_by_role("button", name="bridge.fight").click()
    expect(page.locator("#heading")).to_have_text("Round 3: Aldric's turn")
