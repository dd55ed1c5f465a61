"""Forecasts in the camp, in a correction's preview, and over the replay."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.table.browser.gm import LAPTOP, PHONE
from tests.table.browser.phone import hand_out, tap
from tests.table.close_fight import CLOSE_FIGHT, PREPARED

FORECAST, REVIEW = re.compile(r"/forecast$"), re.compile(r"/review\?")
SLOW = {"timeout": 90_000}  # a forecast gives way to all else on the machine


@contextmanager
def held(page, pattern):
    """Keeps such requests from the server until the block ends."""
    routes, is_held = [], True
    page.route(pattern, lambda route: routes.append(route) if is_held else route.fallback())
    yield routes
    is_held = False
    for route in routes:
        route.fallback()


def left(gm):
    """The screen begins to ask for forecasts by itself, so a test that counts them leaves it first."""
    gm.page.goto("about:blank")
    return gm


def until(page, holds):
    for _ in range(300):
        if holds():
            return
        page.wait_for_timeout(50)
    assert holds()


def places(locator):
    return [each.bounding_box() for each in locator.all()]


def forecast_for(gm, encounter):
    return gm.page.get_by_role("group", name=f"Forecast for {encounter}")


def at_entry(page, number):
    expect(page.locator(".moment")).to_contain_text(re.compile(f"Entry {number}$"))


def cursor(page):
    return page.locator(".plot .cursor")


def test_each_encounter_has_its_forecast_and_what_they_leave_out_is_said_once(screen):
    gm = screen(PREPARED)
    expect(gm.page.locator("b.verdict")).to_have_text(["Easy", "Overwhelming"], **SLOW)
    with Fight.open(gm.path) as fight:
        hill = fight.forecast(encounter="hill", margin=3)
    expect(forecast_for(gm, "hill").locator(".outlook dd")).to_have_text(
        [re.compile(r"^(0|under 1)% ±[23]$"), re.compile("%$"), re.compile(f"^{hill.rounds} round")]
    )
    expect(forecast_for(gm, "hill").locator(".falls")).to_have_text(re.compile("^Ann(100|over 99)%$"))
    assert gm.page.locator(".camp").inner_text().count("leaves out position") == 1


def test_a_forecast_says_that_it_is_out_of_date_until_it_has_followed_the_change(screen):
    gm = screen(PREPARED, "discard cellar")
    hill = forecast_for(gm, "hill")
    expect(hill).to_contain_text("Overwhelming", **SLOW)
    with held(gm.page, FORECAST):
        gm.elsewhere("edit Ann db=900 ob=900")
        expect(hill).to_contain_text("OverwhelmingOut of date")
    expect(hill).to_contain_text("Easy", **SLOW)
    expect(hill).not_to_contain_text("Out of date")


def test_no_button_of_the_camp_moves_when_the_forecasts_come(screen):
    gm = left(screen(PREPARED))
    with held(gm.page, FORECAST):
        gm.page.goto(gm.server.url)
        expect(gm.page.get_by_text("No forecast yet")).to_have_count(2)
        before = places(gm.page.locator(".encounter button"))
    expect(gm.page.locator("b.verdict")).to_have_count(2, **SLOW)
    assert places(gm.page.locator(".encounter button")) == before


def test_many_encounters_in_two_windows_are_asked_for_one_at_a_time_and_play_goes_on(screen, visit):
    gm = left(screen(PREPARED, *(f"add Rat side=foes hp=1 encounter=cave{n}" for n in range(8))))
    asked = []
    gm.page.context.route(FORECAST, lambda route: asked.append(route))
    gm.page.goto(gm.server.url)
    other = visit(gm.server.url)
    expect(other.get_by_text("Forecasting 1 of 10")).to_be_visible()
    until(other, lambda: asked)
    gm.think()
    assert len(asked) == 1
    gm.do("Undo")


def test_the_camps_forecasts_can_be_stopped_and_taken_up_again(screen):
    gm = left(screen(PREPARED))
    with held(gm.page, FORECAST) as asked:
        gm.page.goto(gm.server.url)
        until(gm.page, lambda: asked)
        with gm.page.expect_event("requestfailed", lambda request: FORECAST.search(request.url)):
            gm.click("Stop the forecast")
        gm.elsewhere("damage Ann 1")
        expect(gm.row("Ann")).to_contain_text("39/40")
        gm.think()
        assert len(asked) == 1
    gm.click("Go on with the forecast")
    expect(gm.page.locator("b.verdict")).to_have_count(2, **SLOW)


def test_a_forecast_that_fails_says_so_and_can_be_tried_again(screen):
    gm = screen(PREPARED, "discard hill")
    gm.page.route(FORECAST, lambda route: route.abort())
    gm.page.reload()
    expect(gm.page.locator(".camp .work")).to_contain_text("The server did not answer")
    gm.page.unroute(FORECAST)
    gm.click("Try again with the forecast")
    expect(gm.page.locator("b.verdict")).to_have_text("Easy", **SLOW)


def test_without_a_party_an_encounter_has_a_sentence_and_a_preview_has_nothing(screen):
    gm = screen("add Ann side=red hp=9; damage Ann 1; add Rat side=foes hp=1 encounter=<b>cellar")
    expect(gm.page.locator(".forecast")).to_contain_text("Nobody of the party")
    with gm.page.expect_event("requestfinished", lambda request: "fix 2" in (request.post_data or "")):
        gm.page.locator("#line").press_sequentially("fix 2 2\n")
    gm.think()
    expect(gm.dialog.locator(".with-change")).to_have_text("")


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_previews_chances_come_after_it_in_full_and_move_no_button(screen, size):
    gm = screen(CLOSE_FIGHT, "end", size=size)
    with held(gm.page, FORECAST):
        gm.page.locator("#line").press_sequentially("fix 7 roll=6\n")
        expect(gm.dialog.locator(".flips")).to_contain_text("miss")
        before = places(gm.dialog.get_by_role("button"))
    chances = gm.dialog.get_by_role("group", name="The chances")
    expect(chances).to_contain_text(re.compile("chance to win rises .*the turn of entry 7"), **SLOW)
    assert places(gm.dialog.get_by_role("button")) == before
    assert chances.evaluate("box => box.scrollHeight <= box.clientHeight")


def test_they_had_parried_asks_about_all_its_lines_and_confirming_gives_the_forecast_up(screen):
    gm = screen(CLOSE_FIGHT)
    with held(gm.page, FORECAST) as asked:
        gm.entry(7)
        gm.open("Ann had parried…")
        gm.keys.type("40\n")
        until(gm.page, lambda: asked)
        sent = asked[0].request.post_data_json
        with Fight.open(gm.path) as fight:
            assert sent["change"] == list(fight.screen().had_parried(7, 40))
            assert (len(sent["change"]), bool(fight.forecast(change=sent["change"], runs=1).changed)) == (
                2,
                True,
            )
        with gm.page.expect_event("requestfailed", lambda request: FORECAST.search(request.url)):
            gm.confirm()


def test_a_hearing_has_the_chances_and_the_players_viewpoint_does_not(screen):
    gm = screen(CLOSE_FIGHT, "end; Ann: challenge 7 roll=6")
    gm.page.goto(f"{gm.server.url}/replay#entry=7")
    expect(gm.page.locator(".hearing")).to_contain_text("the chance to win rises", **SLOW)
    gm.page.get_by_label("Only what the players know").check()
    expect(gm.page.get_by_text("With the change")).to_have_count(0)


@pytest.fixture
def report(visit):
    def open_report(gm, at="", **how):
        with Fight.open(gm.path) as fight:
            text = "".join(fight.export("html", review=True, **how))
        gm.path.with_suffix(".html").write_text(text, "utf-8")
        return visit(gm.path.with_suffix(".html").as_uri() + at)

    return open_report


@pytest.mark.parametrize("is_live", [True, False], ids=["live", "report"])
def test_the_charts_cursor_follows_the_step_and_a_click_a_key_or_a_turning_point_jumps(
    screen, visit, report, is_live
):
    gm = screen(CLOSE_FIGHT, "end")
    page = visit(f"{gm.server.url}/replay#entry=4") if is_live else report(gm, "#entry=4")
    expect(cursor(page)).to_have_attribute("x1", "0%", **SLOW)
    page.get_by_role("button", name="Round on").click()
    expect(cursor(page)).to_have_attribute("x1", "50%")
    expect(page.locator(".reading")).to_contain_text("as round 2 began")
    page.get_by_role("button", name="Round 1: Bob wounds Ann").click()
    at_entry(page, 7)
    page.locator("#viewer .mark").last.click()
    at_entry(page, 9)
    chart = page.get_by_role("slider", name="The party's chance to win")
    chart.click(position={"x": chart.bounding_box()["width"] / 8, "y": 2})
    at_entry(page, 5)
    for key, entry in (("ArrowRight", 8), ("End", 10), ("ArrowLeft", 8), ("Home", 4)):
        chart.press(key)
        at_entry(page, entry)


def test_the_replay_does_not_wait_for_its_review_which_then_follows_a_correction(screen):
    gm = screen(CLOSE_FIGHT)
    with held(gm.page, REVIEW):
        gm.page.goto(f"{gm.server.url}/replay#entry=7")
        gm.click("Step on")
        at_entry(gm.page, 8)
        before = places(gm.page.locator(".transport button"))
    expect(gm.page.locator(".swings")).to_contain_text("Bob wounds Ann", **SLOW)
    assert places(gm.page.locator(".transport button")) == before
    with held(gm.page, REVIEW):
        gm.elsewhere("fix 7 roll=6")
        expect(gm.page.locator(".reading")).to_contain_text("Out of date")
    expect(gm.page.locator(".reading")).to_contain_text("as round 2 began", **SLOW)
    expect(gm.page.locator(".swings")).not_to_contain_text("Bob wounds Ann")


def test_the_players_viewpoint_has_nothing_of_the_gms_review_and_their_own_after_the_end(screen):
    gm = screen(CLOSE_FIGHT, "edit Bob alias=Stranger")
    gm.page.goto(f"{gm.server.url}/replay#entry=10")
    expect(gm.page.locator(".swings")).to_contain_text("Bob wounds Ann", **SLOW)
    with held(gm.page, REVIEW):
        gm.page.get_by_label("Only what the players know").check()
        assert (gm.page.locator(".plot").count(), "wounds Ann" in gm.page.content()) == (0, False)
    expect(gm.page.get_by_text("The review comes once the fight has ended.")).to_be_visible()
    gm.elsewhere("end")
    gm.page.get_by_role("button", name="Round 1: Bob wounds Ann").click(**SLOW)
    expect(gm.page.locator(".moment")).to_contain_text("Round 1: Ann's turn")


def test_a_phone_gets_the_review_when_the_fight_ends(screen, visit):
    gm = screen(CLOSE_FIGHT)
    phone = hand_out(gm, visit, "Ann")
    tap(phone, "Replay")
    expect(phone.get_by_text("The review comes once the fight has ended.")).to_be_visible()
    gm.elsewhere("end")
    expect(phone.locator(".swings")).to_contain_text("Ann kills Bob", **SLOW)


def test_the_gms_report_leads_from_its_review_to_the_step_and_prints_it(screen, report):
    page = report(screen(CLOSE_FIGHT, "end"))
    page.locator(".turning-points").get_by_role("link", name="Entry 7").click()
    at_entry(page, 7)
    expect(page.locator(".moment")).to_be_in_viewport()
    page.emulate_media(media="print")
    expect(page.locator(".chapter .plot")).to_be_visible()


def test_the_export_dialog_puts_the_review_in_and_can_be_stopped(screen):
    gm = screen(CLOSE_FIGHT, "end")
    gm.menu("Export")
    gm.dialog.get_by_label("Put the review in").check()
    with held(gm.page, re.compile("/export/recap")):
        gm.click("recap", "link")
        with gm.page.expect_event("requestfailed", lambda request: "/export/recap" in request.url):
            gm.click("Stop the review")
    with gm.page.expect_download(**SLOW) as saved:
        gm.click("html for the players", "link")
    text = Path(saved.value.path()).read_text("utf-8")
    assert saved.value.suggested_filename == "tonight-players.html"
    assert ("Round 2: Ann kills Bob." in text, 'href="#entry=9"' in text) == (True, False)
