"""Axe finds no violation on any page or dialog, light or dark, and nothing scrolls sideways."""

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.campaign.scene import AT_THE_FORD, CAMP
from tests.support import BRIDGE
from tests.table.browser.gm import LAPTOP, PHONE, TABLET
from tests.table.browser.phone import hand_out, tap
from tests.table.close_fight import CLOSE_FIGHT

CROWDED = """
add Rat count=9 side=vermin hp=9; add Cy side=allies hp=40 hidden; kill Rat1; stun Rat2,Nob stunned 2
mark Aldric Blessed remind="pray"; injure Aldric 10 at=leg; fix 28 shield; insert 32 stun Snik downed 1
"""


@pytest.mark.parametrize("size", [LAPTOP, TABLET, PHONE])
def test_the_screen_the_replay_the_players_view_and_the_report(screen, visit, check, size):
    gm = screen(BRIDGE, CROWDED, size=size)
    expect(gm.page.locator("#notices .cause")).to_be_visible()
    expect(gm.page.locator("#odds")).to_contain_text("to hit")
    gm.click("Rat × 8")
    gm.click("2 fallen")
    gm.row("Grub").click()
    check(gm.page)
    with Fight.open(gm.path) as fight:
        (report := gm.path.with_suffix(".html")).write_text("".join(fight.export("html")), "utf-8")
    for url in (
        f"{gm.server.url}/replay#entry=28",
        f"{gm.server.url}/players",
        f"{report.as_uri()}#entry=28",
    ):
        page = visit(url, size)
        expect(page.locator(".row").first).to_be_visible()
        check(page)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_dialogs_of_a_fight(screen, check, size):
    gm = screen(BRIDGE, size=size)
    gm.open("All options…")
    gm.dialog.get_by_text("More options").click()
    check(gm.page)
    gm.fill(roll=97)
    gm.submit()
    expect(gm.page.locator("#answer")).to_be_visible()
    check(gm.page)
    gm.page.reload()
    if size == PHONE:
        gm.click("Log")
    gm.entry(28)
    check(gm.page)
    gm.open("Aldric had the shield up")
    check(gm.page)


def test_the_camp_and_its_dialogs(screen, check):
    gm = screen(CAMP, AT_THE_FORD)
    gm.page.get_by_text("Hit points over time").click()
    expect(gm.page.locator(".chart")).to_be_visible()
    check(gm.page)
    for opener, name in (
        (gm.open, "Add"),
        (gm.open, "Any action"),
        (gm.open, "Start fight"),
        (gm.open, "Rest…"),
        (gm.menu, "Settings"),
        (gm.menu, "Export"),
    ):
        opener(name)
        check(gm.page)
        gm.keys.press("Escape")
    gm.open("Roster")
    gm.click("Our party")
    expect(gm.dialog).to_contain_text("Tancred")
    check(gm.page)


def test_the_folder_and_an_empty_file(bridge, serve, visit, check):
    page = visit(serve(None, cwd=bridge.parent).url)
    check(page)
    page.get_by_label("A name for its file").press_sequentially("new\n")
    expect(page.get_by_text("Who is fighting?")).to_be_visible()
    check(page)


def test_the_seats_a_phone_and_a_hearing(screen, visit, check):
    gm = screen(BRIDGE, "stun Aldric stunned 1; Aldric: resist 90; Aldric: challenge 28 shield")
    phone = hand_out(gm, visit, "Aldric")
    phone.get_by_text("Position, modifier").click()
    check(phone)
    gm.elsewhere("parry 20; next")
    gm.page.bring_to_front()
    expect(gm.page.locator("#heading")).to_contain_text("Grub's turn")
    gm.page.locator("#line").press_sequentially("Nob: attack Aldric force\n")
    expect(phone.get_by_label("Your defence")).to_be_visible()
    expect(gm.page.locator(".waiting")).to_be_visible()
    check(gm.page)
    phone.bring_to_front()
    check(phone)
    tap(phone, "Replay")
    expect(phone.locator(".stage")).to_be_visible()
    check(phone)
    tap(phone, "Challenge this step…")
    check(phone)
    gm.page.bring_to_front()
    gm.menu("Seats")
    gm.click("Give a seat for Brynn")
    expect(gm.dialog.locator(".code svg")).to_be_visible()
    check(gm.page)
    gm.page.goto(f"{gm.server.url}/replay#entry=28")
    expect(gm.page.locator(".hearing .preview")).to_be_visible()
    check(gm.page)


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_forecast_a_corrections_chances_and_a_review(screen, check, size):
    gm = screen(CLOSE_FIGHT, "end; add Rat side=foes hp=1 ob=0 encounter=cellar", size=size)
    slow = {"timeout": 90_000}
    expect(gm.page.locator("b.verdict")).to_be_visible(**slow)
    with gm.holding("**/forecast"):
        gm.elsewhere("heal Ann 1")
        expect(gm.page.locator(".stale")).to_be_visible()
        check(gm.page)
    gm.page.locator("#line").press_sequentially("fix 7 roll=6\n")
    expect(gm.dialog).to_contain_text("With the change", **slow)
    check(gm.page)
    gm.page.goto(f"{gm.server.url}/replay#entry=7")
    expect(gm.page.locator(".plot")).to_be_visible(**slow)
    check(gm.page)
    (report := gm.path.with_suffix(".html")).write_bytes(
        gm.page.request.get(f"{gm.server.url}/export/html?review", **slow).body()
    )
    gm.page.goto(report.as_uri())
    expect(gm.page.locator(".plot")).to_have_count(2)
    check(gm.page)
