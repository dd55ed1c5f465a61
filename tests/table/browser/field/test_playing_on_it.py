"""The field on the GM screen."""

import pytest
from playwright.sync_api import expect

from tests.table.browser.field.ground import BEGUN, CROSSING, dragging, sliding, token, zone
from tests.table.browser.gm import TABLET

AWKWARD = """<b>Tom's "inn\""""


def whereabouts(gm, *names):
    return [(who.zone, who.activity) for who in map(gm.who, names)]


def test_a_road_ambush_is_set_up_in_three_clicks_and_played_with_no_position_typed(screen):
    gm = screen(
        "option criticals=manual seed=1; add Ada side=heroes hp=100 ob=60 db=0 ag=300",
        "add Bo side=heroes hp=100 ob=60 db=0 ag=200",
        "add Orc side=foes hp=200 ob=60 db=0 encounter=road",
        "add Imp side=foes hp=200 ranged-ob=60 db=0 weapon=bow encounter=road",
    )
    page = gm.page
    with gm.within(3):
        gm.do("An ambush for road")
        expect(zone(page, "bend")).to_contain_text("Orc")
        gm.open("Start road")
        gm.do("Roll initiative")
    expect(token(zone(page, "rocks"), "Imp")).to_be_visible()

    token(page, "Orc").click()
    expect(page.locator(".approach")).to_contain_text("at a walk")
    with gm.writes():
        gm.keys.type("70\n")
    assert gm.who("Orc").hp == 200 - (70 + 60 - 25 - 100)
    expect(zone(page, "bend").locator(".melee .label")).to_have_text(["Ada", "Orc"])
    expect(page.locator(".engagements path")).to_have_count(1)

    gm.next()
    expect(page.get_by_label("Flank")).to_be_checked()
    gm.click("Charge instead")
    page.get_by_label("Flank").uncheck()
    page.locator("#roll").fill("20")
    gm.do("Attack")
    assert {"charge", "flank=off"} <= set(words := gm.lines()[0].split())
    assert "pace=walk" not in words
    assert gm.who("Bo").zone == "bend"


@pytest.mark.both_browsers
def test_a_drag_says_what_it_will_do_and_only_the_active_combatant_pays(screen):
    gm = screen(CROSSING, "add Rat count=3 side=foes hp=5", BEGUN)
    page = gm.page
    token(page, "Imp").click()
    expect(page.locator(".out-of-reach")).to_contain_text("Orc")
    expect(page.locator("#target")).to_have_value("")

    head = gm.head()
    with dragging(page, token(page, "Ada"), zone(page, "wall")) as said:
        expect(said).to_contain_text("Orc")
    expect(page.get_by_role("button", name="Place Ada there all the same")).to_be_visible()
    with dragging(page, token(page, "Ada"), zone(page, "bridge")):
        gm.keys.press("Escape")
    assert gm.head() == head

    with gm.writes(), dragging(page, token(page, "Ada"), zone(page, "bridge")) as said:
        expect(said).to_contain_text("Walk to bridge, for 25")
    with gm.writes(), dragging(page, page.locator('.tray [data-cluster="Rat"]'), zone(page, "road")) as said:
        expect(said).to_contain_text("the GM's word")
    assert whereabouts(gm, "Ada", "Rat1", "Rat3") == [("bridge", 75), ("road", 100), ("road", 100)]
    expect(page.locator(".tray")).to_have_count(0)


def test_it_is_played_by_keyboard_and_by_touch(screen, check):
    gm = screen(
        CROSSING, "start Imp Ada Bo Orc; zone road cover=10; stun Bo stunned 1; edit Orc hidden", size=TABLET
    )
    page = gm.page
    expect(page.get_by_label("Cover", exact=True)).to_have_attribute("placeholder", "10")
    page.get_by_label("Cover", exact=True).fill("0")
    expect(page.locator("#odds")).to_contain_text("At +60")
    gm.next()

    gm.keys.press("Alt+m")
    with gm.writes():
        gm.keys.press("Enter")
    token(page, "Orc").focus()
    gm.keys.press("ArrowRight")
    expect(token(page, "Imp")).to_be_focused()
    gm.keys.press("Enter")
    check(page)
    with gm.writes():
        page.get_by_role("button", name="Place Imp in road").press("Enter")
    with gm.writes(), sliding(page, token(page, "Ada"), zone(page, "wall")) as said:
        expect(said).to_contain_text("Walk to wall")
    assert whereabouts(gm, "Ada", "Imp") == [("wall", 50), ("road", 100)]


def test_zones_are_added_linked_revealed_arranged_attacked_and_removed_without_a_command(screen, check):
    gm = screen(CROSSING, "edit Ada knows=fireball", BEGUN)
    page = gm.page
    gm.open("Add a zone")
    gm.dialog.get_by_label("Hidden from the players").check()
    gm.save(name=AWKWARD, holds=2)
    expect(zone(page, AWKWARD).locator(".zone-head > *")).to_have_text([AWKWARD, "holds 2", "hidden"])

    gm.click(f"Zone {AWKWARD}")
    gm.do(f"Reveal {AWKWARD}")
    gm.open("Change or link…")
    gm.dialog.get_by_label("road").check()
    check(page)
    gm.save(holds="")
    expect(zone(page, AWKWARD).locator(".trait")).to_have_count(0)
    expect(page.locator(".links path")).to_have_count(4)

    before = [zone(page, name).bounding_box() for name in ("wall", "road", "bridge")]
    with gm.writes(), dragging(page, zone(page, "road").locator(".zone-name"), zone(page, "wall")):
        pass
    page.reload()
    after = [zone(page, name).bounding_box() for name in ("road", "wall", "bridge")]
    assert [box["x"] for box in after] == [box["x"] for box in before]

    gm.click("Zone wall")
    gm.open("Area attack…")
    gm.save(roll=60, ability="fireball")
    assert "bombard wall" in gm.lines()[0]
    gm.open("Change or link…")
    gm.do("Remove the zone")
    expect(token(page.locator(".tray"), "Imp")).to_be_visible()


def test_whoever_may_intercept_is_offered_the_roll(screen):
    gm = screen(CROSSING, "option gritty=on; place Orc road", BEGUN, "next; move to=bridge")
    with gm.writes():
        gm.page.get_by_label("Roll for Orc to intercept").fill("20")
        gm.click("Intercept")
    assert gm.lines()[0].startswith("Orc: intercept Bo")
