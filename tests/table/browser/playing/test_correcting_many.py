"""A group's line, and a correction with its clean-ups, are each one thing on the screen."""

from playwright.sync_api import expect

from tests.table.browser.gm import DUEL

# Entries 7 to 14 are the goblins' turn, in which each hits Ada for 20.
AMBUSH = """option criticals=manual partial=none seed=1
add Ada side=heroes hp=400 ob=60 db=0; add Guide side=allies hp=40; add Lurker side=foes hp=9 hidden
add Goblin count=4 side=goblins hp=20 ob=40 db=0; start goblins Ada Guide Lurker
goblins: attack Ada roll=80"""


def test_a_forgotten_modifier_on_a_mobs_turn_is_corrected_in_five_clicks_and_taken_back_in_one(screen):
    gm = screen(AMBUSH)
    with gm.within(5):
        gm.page.locator(".group-line").click()
        gm.dialog.locator('[name="mod"]').click()
        gm.keys.type("-10\n")
        expect(gm.page.locator("dialog.confirm")).to_contain_text("Ada: 320/400 hp → 360/400 hp")
        assert gm.who("Ada").hp == 320
        gm.confirm()
    expect(gm.row("Ada")).to_contain_text("360")
    expect(gm.page.locator("dialog[open]")).to_have_count(0)
    with gm.within(1), gm.writes():
        gm.page.locator("#undo").click()
    assert gm.who("Ada").hp == 320


def test_the_gms_log_shows_the_players_number_beside_its_own(screen):
    gm = screen(AMBUSH)
    expect(gm.page.locator('#timeline [data-entry="7"] .passage')).to_have_text("p5")


def test_a_remedy_offered_in_a_correction_is_put_in_before_that_entry_after_a_preview(screen):
    gm = screen(DUEL, "attack Bob roll=90; next; next")
    gm.entry(5)
    gm.fill(actor="Bob", target="Ann")
    gm.submit()
    gm.open("Next turn…")
    gm.submit()
    expect(gm.page.locator("dialog.confirm")).to_contain_text("insert 5")
    assert gm.head() == 7


def test_a_rewind_leads_with_how_much_goes(screen):
    gm = screen(DUEL, "attack Bob roll=90; end; start Ann Bob; next")
    gm.entry(5)
    gm.click("Rewind to here")
    expect(gm.page.locator("dialog.confirm .preview > :first-child")).to_contain_text("3 entries")


def test_export_has_a_choice_of_fight_and_says_why_it_failed(screen):
    gm = screen(DUEL.replace("; start Ann Bob", ""))
    gm.menu("Export")
    gm.click("recap", "link")
    expect(gm.dialog).to_contain_text("No fight has begun")
    gm.keys.press("Escape")
    gm.elsewhere("start Ann Bob title=First; end; start Ann Bob title=Second")
    gm.menu("Export")
    gm.dialog.locator('[name="part"]').select_option(label="Fight 1: First")
    with gm.page.expect_download() as download:
        gm.click("recap", "link")
    assert download.value.path().read_text("utf-8").startswith("Fight 1: First")
