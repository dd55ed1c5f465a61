"""The board shows the order that is played, and several can be chosen on it."""

from playwright.sync_api import expect

from tests.table.browser.gm import TABLET

ORCS = """option criticals=manual seed=1; add Ann side=heroes hp=50; add Bo side=heroes hp=50
add Orc count=4 side=foes hp=30 weapon=mace armour=light attacks=2; start Orc3 Ann Orc1 Orc4 Bo Orc2"""
SMALLEST = """(board) => Math.min(...[...board.querySelectorAll("*")]
  .filter((each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()))
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""


def test_a_mob_shares_a_row_only_where_its_turns_follow_one_another(screen):
    page = screen(ORCS, size=TABLET).page
    expect(page.locator("#board .name > b")).to_have_text(["Orc3", "Ann", "Orc × 2 ▾", "Bo", "Orc2"])
    expect(page.locator("#board .row:has(.up-next) .name > b")).to_have_text("Ann")
    expect(page.locator("#board .together .gear")).to_have_text("mace ×2, light armour")
    assert page.locator("#board").evaluate(SMALLEST) >= 12


def test_ctrl_and_shift_add_to_those_chosen_and_those_who_fail_their_check_are_one_click(screen):
    gm = screen(ORCS)
    gm.row("Orc2").click()
    gm.page.locator('[data-member="Orc1"]').click(modifiers=["Control"])
    gm.page.locator('[data-member="Orc4"]').click(modifiers=["Shift"])
    expect(gm.page.locator("#chosen > b")).to_have_text("3 are chosen")
    gm.page.locator("#line").fill("Orc*: check 30 vs=100 roll=90 roll.Orc2=10 roll.Orc4=20")
    gm.do("Do")
    expect(gm.page.locator("#said .checked")).to_contain_text("2 failed: Orc2, Orc4")
    gm.click("Choose those who failed")
    expect(gm.page.locator("#chosen > b")).to_have_text("Orc4, Orc2")
