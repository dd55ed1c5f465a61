"""The tutorial's evening, from an empty folder to the recap, on the GM screen, two phones and a TV.

`make pictures` runs it to take the manual's pictures.
"""

import os
import re

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.support import ROOT
from tests.table.browser.gm import GM
from tests.table.browser.phone import hand_out, tap

DOCS = ROOT / "docs"
TAKES_PICTURES = bool(os.environ.get("FIGHTLOG_PICTURES"))
# A line of the language on a page. Only a form's own line may be there, and in the replay a correction's.
COMMANDS = "code:not(.stands-for code, .confirm code, body:has(.moment) code, .receipts code)"


@pytest.fixture
def most_runs():
    return None if TAKES_PICTURES else 10


class Evening:
    def __init__(self, gm):
        self.gm, self.seen, self.pictures = gm, "", set()

    def look(self, page=None, picture=""):
        page = page or self.gm.page
        text = page.locator("body").inner_text()
        assert "`" not in text
        assert page.locator(COMMANDS).all_inner_texts() == []
        self.seen += " ".join(text.split()) + "\n"
        if picture:
            self.pictures.add(f"{picture}.png")
        if picture and TAKES_PICTURES:
            page.bring_to_front()
            expect(page.locator(".work progress")).to_have_count(0, timeout=120_000)
            page.wait_for_timeout(1500)  # for tokens to slide, and odds to come
            page.screenshot(path=DOCS / f"{picture}.png")
            self.gm.page.bring_to_front()

    def taps(self, phone, name):
        expect(phone.get_by_role("button", name=name, exact=True).last).to_be_visible()
        self.look(phone)
        with self.gm.writes():
            tap(phone, name)
        self.gm.page.bring_to_front()


def prepare(evening):
    gm = evening.gm
    evening.look()
    gm.page.locator("#name").fill("tonight")
    gm.click("Begin")
    gm.open("Add a combatant")
    gm.fill(name="Hedda", side="heroes", wounds=12, melee=55, s=40, dodge=45, t=35, shield=20)
    expect(gm.dialog.locator(".foot")).to_contain_text(re.compile(r"Hit points\s*60.*65.*DB\s*20", re.S))
    evening.look(picture="add")
    gm.save()
    gm.open("Add")
    gm.dialog.get_by_text("Abilities and spells").click()
    gm.click("bless")
    gm.save(name="Morwen", side="heroes", hp=55, ob=45, db=15)
    gm.open("Add")
    gm.save(name="Hound", side="allies", hp=30, ob=35, db=10)
    for foe in (
        {"name": "Goblin", "count": 4, "encounter": "Bridge", "hp": 20, "ob": 40, "db": 0},
        {
            "name": "Archer",
            "encounter": "Bridge",
            "hp": 25,
            "ob": 45,
            "db": 0,
            "weapon": "bow",
            "hidden": True,
        },
        {"name": "Wolf", "count": 2, "encounter": "Wolves", "hp": 25, "ob": 45, "db": 10},
    ):
        gm.open("Prepare one by hand")
        gm.save(**foe)
    with gm.writes():
        gm.page.locator(".encounter").first.get_by_role("button", name="A bridge").click()
    evening.look(picture="camp")
    gm.menu("Settings")  # not in the tutorial, whose readers get dice of their own
    gm.save(seed="5")


def shoot_from_hiding(evening, hedda, tv):
    gm = evening.gm
    gm.open("Start Bridge")
    gm.dialog.get_by_label("Set the order by hand").check()
    for name in ("Archer", "Morwen", "Hedda", "Hound", "Goblin ×4"):
        gm.click(name)
    evening.look()
    gm.save()
    gm.click("Dismiss")
    gm.page.locator("#target").select_option("Hedda")
    gm.page.locator("#roll").fill("85")
    evening.look(picture="field")
    gm.click("Attack")
    expect(hedda.get_by_role("button", name="No defence")).to_be_visible()
    evening.look(hedda)
    tap(hedda, "No defence")
    gm.page.bring_to_front()
    gm.open("Go on")
    evening.look()
    gm.dialog.get_by_label("The d100").fill("3")
    gm.save()
    assert gm.who("Hedda").hp <= 60 - 10
    expect(tv.locator("main")).to_contain_text("unseen")
    assert "Archer" not in tv.content() + hedda.content()
    evening.look(tv)
    evening.look()
    gm.do("Reveal Archer")
    expect(tv.locator("main")).to_contain_text("Archer")


def dispute(evening):
    gm = evening.gm
    gm.page.locator("#timeline button.step", has_text="attacks Hedda").click()
    expect(gm.dialog.get_by_role("button", name="Hedda had the shield up")).to_be_visible()
    evening.look(picture="dispute")
    gm.click("Hedda had the shield up")
    expect(gm.page.locator("dialog.confirm")).to_contain_text("near miss")
    evening.look()
    gm.confirm()
    assert gm.who("Hedda").hp == 60
    corrected = gm.page.locator("#timeline .corrected").get_attribute("data-entry")
    gm.page.goto(f"{gm.server.url}/replay#entry={corrected}")
    gm.page.get_by_label("Beside as played").check()
    expect(gm.page.locator(".caption.as-played")).to_contain_text("110")
    evening.look(picture="replay")
    gm.page.goto(gm.server.url)


def hold_the_bridge(evening, hedda, morwen, tv):
    gm = evening.gm
    gm.next()
    tap(morwen, "Bless 1 left")
    evening.taps(morwen, "Use")
    evening.taps(morwen, "End turn")
    evening.taps(hedda, "Hedda: Walk to bridge, for 25 activity")
    hedda.get_by_role("slider").fill("4")
    evening.taps(hedda, "Parry and end turn")
    hero = gm.who("Hedda")
    assert (hero.zone, hero.pool, [mark.name for mark in hero.marks]) == ("bridge", 20, ["Blessed"])
    expect(gm.page.locator("#heading")).to_contain_text("Hound")
    gm.next()
    gm.click("heroes")
    hedda.get_by_label("Pool").fill("20")
    evening.look(hedda, "phone")
    evening.taps(hedda, "Defend")
    expect(tv.locator("main")).to_contain_text("Goblin1–4 take their turn: 2 attacks")
    assert (gm.who("Hedda").pool, gm.who("Hedda").engaged) == (0, ["Goblin1", "Goblin2"])
    evening.look(tv, "tv")


def reinforce_and_grant_a_wish(evening, morwen):
    gm = evening.gm
    gm.page.locator("#board select").select_option("road")
    evening.look()
    with gm.writes():
        gm.page.get_by_role("button", name="Bring on").click()
    assert gm.who("Wolf2").zone == "road"
    gm.click("Dismiss")
    gm.page.locator("#combatants").evaluate("board => board.scrollTop = 0")
    evening.look(picture="gm-screen")
    tap(morwen, "Ask the GM…")
    tap(morwen, "Leave the fight")
    gm.page.bring_to_front()
    gm.do("Allow")
    assert gm.who("Morwen").left
    gm.do("Undo")


def strike_back(evening, hedda, morwen):
    gm = evening.gm
    gm.next()
    evening.taps(morwen, "End turn")
    hedda.get_by_label("Roll", exact=True).fill("88")
    evening.taps(hedda, "Attack")
    assert gm.who("Goblin1").hp <= 20 - (88 + 65 + 10 - 100)


def wind_up(evening):
    gm = evening.gm
    gm.open("End fight")
    evening.look()
    gm.save()
    gm.click("Dismiss")
    gm.open("Recap")
    expect(gm.dialog.locator(".recap")).to_contain_text("Hedda")
    evening.look(picture="recap")
    gm.keys.press("Escape")
    assert [each.name for each in gm.board().combatants] == ["Hedda", "Morwen", "Hound"]


@pytest.mark.both_browsers
def test_the_tutorials_evening_is_played_with_no_command_and_shows_what_the_tutorial_says(
    tmp_path, serve, visit, browser
):
    server = serve(None, cwd=tmp_path)
    gm = GM(visit(server.url), tmp_path / "tonight.fight", server)
    evening = Evening(gm)
    prepare(evening)
    gm.menu("Seats")
    evening.look()
    gm.click("Show the link")
    tv = browser.new_page(viewport={"width": 1920, "height": 1080})  # which shares no seat with the phones
    tv.goto(gm.dialog.locator("input[readonly]").input_value())
    gm.page.bring_to_front()
    gm.keys.press("Escape")
    hedda, morwen = (hand_out(gm, visit, name) for name in ("Hedda", "Morwen"))
    gm.page.bring_to_front()
    shoot_from_hiding(evening, hedda, tv)
    dispute(evening)
    hold_the_bridge(evening, hedda, morwen, tv)
    reinforce_and_grant_a_wish(evening, morwen)
    strike_back(evening, hedda, morwen)
    wind_up(evening)
    tv.close()

    tutorial = (DOCS / "tutorial.md").read_text("utf-8")
    quoted = re.findall(r"\*\*(.+?)\*\*", tutorial) + re.findall(r"^> (.+)", tutorial, re.M)
    assert [each for each in quoted if each not in evening.seen] == []
    assert set(re.findall(r"\((\S+\.png)\)", tutorial)) == evening.pictures
    with Fight.open(gm.path) as fight:
        assert fight.audit().ok
