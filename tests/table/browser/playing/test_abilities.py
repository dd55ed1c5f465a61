"""Abilities and forced checks, on the GM screen and on a phone."""

from playwright.sync_api import expect

from tests.table.browser.phone import hand_out, tap

SCENE = """option criticals=manual seed=1
add Morwen side=heroes hp=60 db=0 skill.magick=60 knows=bless,mend,dart; add Hob side=allies hp=40 db=0
add Spider side=foes hp=60 ob=50 db=0; mark Spider Venom; add Rat count=3 side=foes hp=9
add Lurker side=foes hp=9 hidden; start Morwen Spider"""


def borne(gm, name):
    return [(mark.name, mark.source) for mark in gm.who(name).marks]


def test_the_gm_uses_an_ability_from_the_turn_panel_which_counts_its_uses(screen):
    gm = screen(SCENE)
    gm.open("Bless 1 left")
    expect(gm.dialog.locator("[name=roll]")).to_have_count(0)
    with gm.writes():
        gm.submit()
    assert borne(gm, "Morwen") == [("Blessed", "Morwen")]
    gm.click("Bless 0 left")
    expect(gm.page.locator(":popover-open")).to_contain_text("Morwen has")
    expect(gm.dialog).to_have_count(0)
    gm.keys.press("Escape")
    expect(gm.row("Morwen")).to_contain_text("Blessed 6 · Morwen")


def test_an_ability_that_attacks_is_chosen_in_the_attack_form(screen):
    gm = screen(SCENE)
    gm.click("Dart")
    gm.attack("Spider", 45)
    assert gm.who("Spider").hp == 60 - (45 + 60 - 100)
    expect(gm.page.locator("#timeline")).to_contain_text("dart")


def test_settings_says_in_a_sentence_what_an_ability_would_do_before_it_is_defined(screen):
    gm = screen(SCENE)
    gm.menu("Settings")
    gm.open("New ability…")
    gm.fill(name="salve", heal="1d6", uses=2)
    expect(gm.dialog.locator(".meaning")).to_contain_text("heals 1d6")
    gm.save()
    assert gm.lines() == ["ability salve heal=1d6 uses=2"]


def test_a_player_uses_an_ability_and_rolls_the_check_that_a_bite_forces(screen, visit):
    gm = screen(SCENE)
    phone = hand_out(gm, visit, "Morwen")
    tap(phone, "Bless 1 left")
    with gm.writes():
        phone.locator("dialog[open] [type=submit]").click()
    gm.page.bring_to_front()
    gm.next()
    gm.page.locator("#line").fill("attack Morwen roll=55 pool=0")
    gm.keys.press("Enter")
    check = phone.get_by_role("form", name="Roll Endurance to resist Poisoned")
    check.get_by_role("textbox").fill("20")
    with gm.writes():
        tap(phone, "Roll")
    assert borne(gm, "Morwen") == [("Blessed", "Morwen"), ("Poisoned", "Spider")]
    expect(phone.locator(".own")).to_contain_text("Poisoned")
    expect(gm.page.locator("dialog[open], .waiting")).to_have_count(0)
