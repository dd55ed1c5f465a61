"""The options in Settings, the summary sheet, and the library."""

import re

from playwright.sync_api import expect

from fightlog import Fight
from tests.support import play, state_of, who
from tests.table.browser.gm import DUEL, PHONE


def listed(gm):
    return gm.dialog.locator(".option label:visible")


def test_settings_shows_each_option_with_its_value_and_meaning_and_saves_only_what_changed(screen):
    gm = screen(DUEL)
    gm.menu("Settings")
    expect(gm.dialog.locator(".option")).to_have_count(len(Fight.rulebook.options))
    expect(gm.dialog.get_by_label("flank", exact=True)).to_have_value("15")
    expect(gm.dialog.get_by_label("criticals", exact=True)).to_have_value("manual")
    expect(gm.dialog).to_contain_text("The bonus from the flank")
    gm.save(flank=20, rear=35, criticals="tables")
    assert gm.lines() == ["option flank=20 criticals=default"]


def test_options_are_searched_listed_if_changed_and_reset(screen, check):
    gm = screen(DUEL, 'option hit-at=91 party="the heroes"')
    gm.menu("Settings")
    gm.keys.type("against the stunned\n")
    expect(listed(gm)).to_have_text(["stunned-bonus"])
    gm.fill(stunned_bonus=30)
    expect(gm.dialog.locator(".own")).to_contain_text("Usually 20")
    check(gm.page)
    gm.dialog.get_by_role("searchbox").fill("no parry")
    expect(gm.dialog.get_by_label("no-parry-ranged")).to_have_value("30")
    gm.dialog.get_by_role("searchbox").fill("")
    gm.dialog.get_by_label("Only what is changed").check()
    expect(listed(gm)).to_have_text(["hit-at", "criticals", "stunned-bonus", "party", "seed"])
    gm.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    check(gm.page)
    gm.click("Reset hit-at")
    gm.click("Reset party")
    gm.save()
    assert gm.lines() == ['option hit-at=default stunned-bonus=30 party=""']


def test_options_that_contradict_each_other_are_refused_in_the_form_which_keeps_them(screen):
    gm = screen(DUEL)
    gm.menu("Settings")
    gm.fill(wounded_at=80)
    gm.submit()
    expect(gm.dialog.get_by_role("alert")).to_contain_text(
        re.compile("wounded-at.+80.+less than hurt-at.+75")
    )
    gm.save(hurt_at=90)
    assert gm.lines() == ["option hurt-at=90 wounded-at=80"]


def test_the_summary_sheet_opens_from_settings(screen, check):
    gm = screen(DUEL, "option stunned-bonus=30")
    gm.menu("Settings")
    with gm.page.expect_popup() as opened:
        gm.click("Summary sheet", role="link")
    expect(opened.value.locator(".own")).to_contain_text("stunned-bonus")
    check(opened.value)


def test_a_sheet_an_encounter_and_the_rules_are_saved_and_a_new_file_draws_on_them(
    screen, serve, visit, tmp_path
):
    own = "option flank=25; weapon club bonus=15; add Troll count=2 side=foes hp=90 ob=50 weapon=club"
    gm = screen(own, "add Rat count=3 side=foes hp=9 encounter=cellar")
    gm.click("Save cellar to library")
    expect(gm.page.locator("#reply")).to_contain_text("Saved the encounter cellar")
    gm.menu("Settings")
    gm.click("Save to library")
    expect(gm.dialog).to_contain_text("Saved the options")
    gm.keys.press("Escape")
    gm.row("Troll2").click()
    gm.open("Sheet")
    gm.click("Save to library")
    expect(gm.dialog).to_contain_text("Saved Troll to")

    (folder := tmp_path / "later").mkdir()
    gm.page, gm.path = visit(serve(None, cwd=folder).url), folder / "next.fight"
    gm.page.get_by_label("A name for its file").fill("next")
    gm.click("Begin")
    gm.open("Roster")
    gm.click("Your library")
    gm.do("cellar")
    gm.open("Roster")
    gm.click("Your library")
    gm.dialog.get_by_label("How many of Troll").fill("1")
    gm.save()
    with Fight.open(gm.path) as fight:
        assert (who(fight, "Troll").ob, state_of(fight).options["flank"]) == (65, "25")
        assert [each.name for each in play("bring cellar", fight=fight).status().combatants][1:] == [
            "Rat1",
            "Rat2",
            "Rat3",
        ]
