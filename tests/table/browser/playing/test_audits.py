"""The audit on the GM screen, in the replay and on a phone."""

import re
import shutil

import msgspec
from playwright.sync_api import expect

from fightlog import Fight
from fightlog.fight_file import FightFile
from tests.support import play
from tests.table.browser.gm import DUEL, GM
from tests.table.browser.phone import hand_out, tap
from tests.trust.forging import sealed, stored

ROLLED_AGAIN = "attack Bob roll=7; undo; attack Bob roll=20"


def test_check_the_log_gives_the_verdict_and_the_hash_and_links_each_doubt_to_its_step(screen):
    gm = screen(DUEL, ROLLED_AGAIN, "next")
    expect(gm.page.locator("#timeline .undone")).to_have_count(0)
    gm.click("Show what was undone", "switch")
    expect(gm.page.locator("#timeline .undone")).to_have_text(re.compile("5.*7 roll.*Undone by entry 6"))
    gm.menu("Check the log")
    expect(gm.dialog).to_contain_text("The log is sound: 8 entries.")
    with Fight.open(gm.path) as fight:
        expect(gm.dialog.locator(".hash")).to_have_text(fight.head().hash)
    expect(gm.dialog.locator("li").first).to_contain_text("roll 7 in entry 5, now roll 20")
    gm.click("Entry 7", "link")
    expect(gm.page.locator(".moment")).to_contain_text("p4 · Entry 7")
    expect(gm.page.locator(".stage .undone")).to_contain_text("7 roll")


def test_a_file_with_an_altered_roll_opens_with_a_warning(serve, visit, tmp_path):
    rows = stored(play(DUEL, "attack Bob roll=30; next"))
    rows[5]["dice"][0]["faces"] = [90]
    lines = [each.decode() for each in sealed([msgspec.json.encode(row) for row in rows])]
    FightFile(path := tmp_path / "altered.fight").import_jsonl(lines)
    server = serve(path)
    gm = GM(visit(server.url), path, server)
    expect(gm.page.locator("#file-notices")).to_contain_text("The first bad entry is entry 5")
    gm.open("Check the log")
    expect(gm.dialog).to_contain_text("The audit failed")


def test_a_phone_has_the_audit_its_own_side_of_a_blow_and_its_story(screen, visit):
    gm = screen(DUEL, ROLLED_AGAIN, "next; attack Ann roll=70; injure Ann 10 at=leg")
    phone = hand_out(gm, visit, "Ann")
    phone.locator("button.passage", has_text="Hit for 20").click()
    expect(phone.locator("dialog")).to_contain_text(re.compile("p6.*Ann's defence.*DB.*What was left"))
    tap(phone, "Close")
    tap(phone, "Check the log")
    expect(phone.locator("dialog")).to_contain_text(
        re.compile("typed: 1 roll.*Undone: Ann attacks Bob, rolling 7")
    )
    tap(phone, "Close")
    tap(phone, "Story")
    expect(phone.locator("dialog")).to_contain_text("leg")


def test_a_phone_is_told_of_an_undone_mobs_turn_and_files_no_challenge_against_another_blow(screen, visit):
    mob = "add Rat count=8 side=rats hp=9 ob=50; end; start rats Ann Bob"
    gm = screen(DUEL, mob, "rats: attack Ann roll=52")
    phone = hand_out(gm, visit, "Ann")
    phone.get_by_text("Blow by blow").click()
    phone.locator("button.passage", has_text="Rat8 attacks").click()
    tap(phone, "Challenge…")
    gm.elsewhere("undo")
    expect(phone.locator(".revised")).to_contain_text(
        re.compile("taken back.*Rat1–8 take their turn: 8 attacks")
    )
    gm.elsewhere("rats: attack Ann roll=53")
    head = gm.head()
    tap(phone, "Challenge")
    expect(phone.locator("dialog").last).to_contain_text("The GM has taken that back")
    assert gm.head() == head


def test_a_phone_says_when_the_history_that_it_was_shown_is_no_longer_in_the_log(screen, visit, tmp_path):
    gm = screen(DUEL, "next; next")
    phone = hand_out(gm, visit, "Ann")
    expect(phone.locator(".receipts summary")).to_contain_text(re.compile("Round 1.*✓"))
    shutil.copy(gm.path, earlier := tmp_path / "earlier")
    gm.elsewhere("next; next")
    expect(phone.locator(".receipts summary")).to_contain_text(re.compile("Round 2.*✓"))
    gm.elsewhere("undo")
    expect(phone.locator(".revised")).to_contain_text("taken back")
    expect(phone.locator(".lost-history")).to_have_count(0)
    gm.elsewhere("redo")
    expect(phone.locator("#heading")).to_contain_text("Round 3")
    earlier.replace(gm.path)
    expect(phone.locator(".lost-history")).to_contain_text(re.compile("no longer in the log.*Round 2"))
