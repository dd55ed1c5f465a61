"""The GM screen says when the file has lost entries, and gets them back."""

import shutil

import pytest
from playwright.sync_api import expect

from fightlog.fight_file import FightFile
from tests.table.browser.gm import DUEL
from tests.trust.safety.scene import flip, head_of, notes, on_another_computer, played


def test_a_sync_is_told_at_once_and_one_click_merges_what_it_took(screen, visit, tmp_path):
    gm = screen(DUEL)
    players = visit(f"{gm.server.url}/players")
    with on_another_computer():
        other = played(shutil.copy(gm.path, tmp_path / "desktop.fight"), "add Troll hp=90 encounter=cave")
    played(gm.path, "damage Bob 30; damage Bob 7")
    expect(gm.row("Bob")).to_contain_text("163")
    shutil.copy(other, gm.path)
    expect(gm.page.locator("#notices")).to_contain_text("It lacks 2 entries")
    expect(gm.row("Bob")).not_to_contain_text("163")
    expect(players.locator("body")).not_to_contain_text("safety")
    gm.click("Merge them in")
    expect(gm.row("Bob")).to_contain_text("163")
    expect(gm.page.locator("#notices")).to_be_hidden()
    gm.page.locator("#undo").click()
    expect(gm.row("Bob")).not_to_contain_text("163")


def test_a_notice_can_be_dismissed_and_its_entries_are_still_kept(screen, tmp_path):
    gm = screen(DUEL)
    older = shutil.copy(gm.path, tmp_path / "older.fight")
    played(gm.path, "damage Bob 30")
    shutil.copy(older, gm.path)
    gm.click("Dismiss")
    expect(gm.page.locator("#notices")).to_be_hidden()
    assert [each.entries for each in FightFile(gm.path).recovery().histories()] == [5]


def test_a_file_that_is_cut_short_can_be_recovered_from_the_screen(screen, tmp_path):
    gm = screen(DUEL)
    head = head_of(gm.path)
    gm.path.write_bytes(gm.path.read_bytes()[:-5000])
    gm.click("Recover to a new file")
    expect(gm.page.locator("#reply")).to_contain_text("tonight-recovered.fight")
    assert head_of(tmp_path / "tonight-recovered.fight") == head


def test_the_server_finds_damage_far_back_and_the_screen_salvages_it(serve, visit, tmp_path):
    with on_another_computer():
        head = head_of(path := played(tmp_path / "old.fight", *notes(900)))
    flip(path, b'"noted","text":"number 003', after=20)
    page = visit(serve(path).url)
    expect(page.locator("#notices")).to_contain_text("damaged at entry 3")
    page.get_by_role("button", name="Salvage to a new file").click()
    expect(page.locator("#reply")).to_contain_text("old-recovered.fight")
    assert head_of(tmp_path / "old-recovered.fight") == head


@pytest.mark.parametrize(
    ("address", "read", "shown"),
    [
        ("/", "disputes", "#notices"),
        ("/replay", "disputes", "#notices"),
        ("/replay", "playback*", "#offline"),
    ],
)
def test_a_read_that_a_sync_has_spoilt_is_made_again_unasked(screen, address, read, shown):
    gm = screen(DUEL)
    failure = {"error": "It was replaced meanwhile.", "code": "file-problem"}
    gm.page.route(f"**/api/{read}", lambda route: route.fulfill(status=500, json=failure))
    gm.page.goto(gm.server.url + address)
    expect(gm.page.locator("body")).to_contain_text("replaced meanwhile")
    gm.page.unroute(f"**/api/{read}")
    expect(gm.page.locator(shown)).to_be_hidden()
