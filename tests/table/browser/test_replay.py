"""The replay viewer, live and in the exported report."""

import re

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.campaign.scene import AT_THE_FORD, AT_THE_FORD_AGAIN, CAMP
from tests.support import BRIDGE, board, play
from tests.table.browser.gm import DUEL, GM, PHONE, row


@pytest.fixture
def written(tmp_path):
    def write(*parts):
        with Fight.open(path := tmp_path / "tonight.fight") as fight:
            play(*parts, fight=fight)
        return path

    return write


@pytest.fixture
def report(written, visit):
    def open_report(*parts, at="", players=False, size=None):
        with Fight.open(path := written(*parts)) as fight:
            path.with_suffix(".html").write_text("".join(fight.export("html", players=players)), "utf-8")
        return visit(path.with_suffix(".html").as_uri() + at, size)

    return open_report


@pytest.fixture
def live(written, serve, visit):
    def open_live(*parts, at=""):
        server = serve(path := written(*parts))
        return GM(visit(f"{server.url}/replay{at}"), path, server)

    return open_live


@pytest.fixture(params=["live", "report"])
def viewer(request, live, report):
    return report if request.param == "report" else lambda *parts, at="": live(*parts, at=at).page


def at_entry(page, number):
    expect(page.locator(".moment")).to_contain_text(re.compile(f"Entry {number}$"))


@pytest.mark.both_browsers
def test_it_steps_by_entry_or_round_with_keys_buttons_and_a_scrubber_and_each_step_has_an_address(viewer):
    page = viewer(BRIDGE, at="#entry=27")
    expect(row(page, "Aldric")).to_contain_text("70/70")
    page.keyboard.press("ArrowRight")
    expect(row(page, "Aldric")).to_contain_text("32/70 −38")
    expect(page.locator(".row.changed")).to_have_count(1)
    expect(page.locator(".sum").first.locator("b")).to_have_text(["138", "+40", "−30", "−10", "= 138"])
    expect(page).to_have_url(re.compile("#entry=28$"))
    for move, entry in (
        ("Step back", 27),
        ("Round back", 22),
        ("Round back", 7),
        ("Round on", 22),
        ("Round 3", 35),
    ):
        page.get_by_role("button", name=move, exact=True).click()
        at_entry(page, entry)
    page.keyboard.press("Shift+ArrowLeft")
    at_entry(page, 22)
    page.get_by_role("slider", name="Step").fill("15")
    at_entry(page, 16)


def test_autoplay_goes_on_at_the_chosen_speed_and_stops_at_the_end(viewer):
    page = viewer(BRIDGE, at="#entry=32")
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    at_entry(page, 35)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_as_played_stands_beside_as_corrected_with_the_differences_lit(viewer):
    page = viewer(BRIDGE, "fix 28 shield", at="#entry=28")
    for side, lit, hp in (("as-played", "138.", "32/70"), ("as-corrected", "118.", "52/70")):
        expect(page.locator(f".caption.{side} mark").get_by_text(lit)).to_be_visible()
        expect(page.locator(f"section.{side} .row.differs")).to_contain_text([hp])
    page.get_by_label("Beside as played").uncheck()
    expect(page.locator(".as-played")).to_have_count(0)


def test_one_switch_hides_all_that_the_players_may_not_know(live):
    secrets = 'add Lurker side=foes hp=77 hidden; note "the key is fake"; mark Ann Cursed secret'
    page = live(DUEL, secrets, "attack Bob roll=70; fix 8 roll=71", at="#entry=8").page
    expect(page.locator(".stage")).to_contain_text("179/200")
    page.get_by_label("Only what the players know").check()
    expect(page.locator(".caption")).to_contain_text("Ann attacks Bob")
    for _ in range(2):
        shown = page.locator("body").inner_text()
        assert [
            each for each in ("Lurker", "fake", "Cursed", "179", "fix 8", "seed", "Entry") if each in shown
        ] == []
        expect(page).to_have_url(re.compile("#entry=8&players$"))
        page.reload()
        expect(page.locator(".caption")).to_contain_text("Ann attacks Bob")
    page.get_by_label("Only what the players know").uncheck()
    at_entry(page, 8)


def test_the_gms_report_cannot_be_made_to_look_like_the_players(report):
    page = report(DUEL, "add Lurker side=foes hp=77 hidden", at="#entry=5&players")
    at_entry(page, 5)
    expect(page.locator(".stage")).to_contain_text("Lurker")
    expect(page.get_by_text("with every secret")).to_be_visible()
    expect(page.get_by_label("Only what the players know")).to_have_count(0)


def test_two_fights_are_told_apart(viewer):
    page = viewer(CAMP, AT_THE_FORD, AT_THE_FORD_AGAIN, at="#entry=8")
    expect(row(page, "Goblin1")).to_contain_text("dead")
    expect(page.locator(".rounds button")).to_have_text(["Before", "1", "After"])
    page.get_by_label("Fight", exact=True).select_option(label="Fight 2: The far bank")
    at_entry(page, 19)
    expect(row(page, "Goblin1")).to_contain_text("20/20")


def test_what_was_dropped_is_shown_with_the_correction_that_dropped_it(viewer):
    page = viewer(DUEL, "damage Bob 17; drop 5", at="#entry=5")
    expect(page.locator(".caption.as-played")).to_contain_text("200 → 183")
    expect(page.locator(".notes")).to_contain_text("Dropped by entry 6")
    expect(page.locator(".corrections")).to_contain_text("Entry 6 drop 5")


def test_they_had_parried_does_both_halves_from_a_step_and_one_undo_takes_both_back(live):
    gm = live(DUEL, "next; attack Ann roll=90", at="#entry=6")
    gm.open("Correct this step…")
    gm.open("Ann had parried…")
    gm.keys.type("45\n")
    expect(gm.page.locator(".flips")).to_contain_text("140, hit for 40, C critical → 95, near miss")
    gm.confirm()
    at_entry(gm.page, 6)
    assert gm.board() == board(play(DUEL, "parry 45; next; attack Ann roll=90 pool=45"))
    gm.elsewhere("undo")
    expect(row(gm.page, "Ann")).to_contain_text("160/200")


def test_any_one_correction_is_taken_back_however_much_has_been_played_since(live):
    gm = live(BRIDGE, "fix 28 shield; fix 18 roll=91; next; next; heal Nob 1")
    gm.click("Take back entry 36")
    gm.confirm()
    assert gm.board() == board(play(BRIDGE, "fix 18 roll=91; next; next; heal Nob 1"))


def test_the_live_replay_follows_the_fight_and_stays_at_its_step(live):
    gm = live(BRIDGE, at="#entry=16")
    at_entry(gm.page, 16)
    gm.elsewhere("note later")
    expect(gm.page.locator(".steps-list")).to_contain_text("Note: later")
    at_entry(gm.page, 16)


def test_an_address_that_leads_nowhere_says_so_and_shows_the_latest(live):
    page = live(BRIDGE, at="#entry=999").page
    expect(page.locator("#reply")).to_contain_text("There is no entry 999")
    at_entry(page, 35)


def test_the_players_report_has_the_viewer_and_no_other_viewpoint(report):
    page = report(BRIDGE, players=True)
    page.get_by_role("button", name="Nob attacks Aldric. Hit").click()
    expect(row(page, "Aldric")).to_contain_text("32/70")
    expect(page.get_by_role("switch")).to_have_count(0)


def test_someone_killed_outright_has_one_figure_in_the_reports_chart_and_table(report):
    page = report(DUEL, 'attack Bob roll=67 effect="dead"')
    expect(page.locator(".chart .figure").last).to_have_text("183/200 dead")
    expect(page.locator(".standing tr", has_text="Bob")).to_contain_text("183/200")


def test_on_a_phone_the_reports_chart_and_scrubber_have_most_of_the_width(report):
    page = report(BRIDGE, size=PHONE)
    for part in (page.locator(".chart svg").first, page.get_by_role("slider")):
        assert part.bounding_box()["width"] > 0.8 * PHONE[0]
    expect(page.locator(".chart .trace").first).to_be_visible()


def test_in_print_the_report_is_the_whole_account_without_the_controls(report):
    page = report(BRIDGE, "fix 28 shield")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator("#viewer")).to_be_hidden()
    expect(page.locator("article", has_text="Corrected by entry 36").first).to_be_visible()


def test_the_address_follows_a_click_in_the_list_of_corrections_and_can_be_copied(live):
    gm = live(DUEL, "attack Bob roll=90; next; next; fix 5 roll=91", at="#entry=7")
    at_entry(gm.page, 7)
    gm.click("Entry 8")
    expect(gm.page).to_have_url(re.compile("#entry=5$"))
    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.click("Copy link")
    expect(gm.page.get_by_role("button", name="Copied")).to_be_visible()
    assert gm.page.evaluate("navigator.clipboard.readText()") == f"{gm.server.url}/replay#entry=5"


def test_autoplay_stops_when_a_dialog_opens(live):
    gm = live(DUEL, "attack Bob roll=90; next; next; next", at="#entry=5")
    gm.click("Play")
    gm.open("Correct this step…")
    expect(gm.page.locator("button.play")).to_have_text("Play")


def test_the_report_can_show_what_was_undone(report):
    page = report(DUEL, "attack Bob roll=7; undo; attack Bob roll=30", at="#entry=7&undone")
    expect(page.locator(".stage .undone")).to_contain_text("7 roll")
