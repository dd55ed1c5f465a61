"""Trying a change on past fights, from Settings."""

import re

from playwright.sync_api import expect

from tests.table.browser.gm import PHONE

TRY = "Try it on past fights…"
# Entry 5 comes to 100 and misses. With any more it fells Bob, who then can't make entry 7.
PLAYED = """option criticals=manual flank=10; add Ann side=heroes hp=50 ob=50 db=0
add Bob side=foes hp=1 ob=50 db=0; start Ann Bob label=<b>ford; attack Bob flank roll=40; next
attack Ann roll=10; end"""


def test_a_change_of_an_option_is_tried_on_each_fight_before_it_is_saved(screen, check):
    gm = screen(PLAYED)
    gm.menu("Settings")
    expect(gm.dialog.get_by_role("button", name=TRY)).to_be_disabled()
    gm.fill(flank=20)
    gm.open(TRY)
    expect(gm.dialog.locator("[aria-busy=false]")).to_contain_text("1 entry comes out differently")
    expect(gm.dialog.get_by_role("rowheader")).to_have_text("1. <b>ford")
    expect(gm.dialog.locator(".decisive")).to_have_text(
        re.compile("5Ann attacks Bob100.*miss → 110, hit for 10")
    )
    expect(gm.dialog.locator(".story")).to_contain_text(re.compile("at entry 7.*the party wins 100%"))
    expect(gm.dialog.get_by_role("img", name=re.compile("% as played, .*% with the change"))).to_be_visible()
    check(gm.page)
    gm.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    check(gm.page)
    gm.keys.press("Escape")
    assert gm.head() == 8
    gm.save()
    assert gm.lines() == ["option flank=20"]


def test_a_weapon_can_be_tried_too_and_the_work_stopped_or_refused(screen):
    gm = screen(PLAYED)
    gm.menu("Settings")
    gm.open("sword")
    gm.fill(resist="cool")
    gm.open(TRY)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("inflicts")
    gm.keys.press("Escape")
    gm.fill(resist="", bonus=5)
    with gm.holding("**/whatif"):
        with gm.page.expect_request("**/whatif"):
            gm.open(TRY)
        with gm.page.expect_event("requestfailed", lambda request: request.url.endswith("/whatif")):
            gm.click("Stop the forecast")
    gm.click("Go on with the forecast")
    expect(gm.dialog.locator(".decisive")).to_contain_text("105, hit")
