from playwright.sync_api import expect

from tests.table.browser.gm import DUEL


def test_a_gms_word_finds_its_form_and_a_hint_is_a_button_unless_the_line_was_typed(screen):
    gm = screen(DUEL, "edit Bob hidden shield=0")
    gm.open("Any action")
    gm.keys.type("poison\n")
    expect(gm.dialog.locator('[name="mark"]')).to_have_value("Poisoned")
    gm.save(name="Bob")
    assert gm.lines() == ["mark Bob Poisoned"]

    gm.page.locator("#line").fill("rest")
    gm.page.locator("#line").press("Enter")
    expect(gm.page.locator("#reply code").first).to_have_text("end")

    with gm.writes():
        gm.page.locator("#line").fill("attack Bob roll=10")
        gm.page.locator("#line").press("Enter")
    expect(gm.page.locator("#reply")).to_contain_text("still hidden")
    expect(gm.page.locator("#reply code")).to_have_count(0)
    gm.do("Reveal Bob")
    assert not gm.who("Bob").hidden
