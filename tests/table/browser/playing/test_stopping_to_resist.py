"""A mob's turn stops for someone stunned to resist, on the GM screen and on their phone.

Each blow is a 70, which hits for 10 and stuns for a round. A stunned target is hit at +20 unless it has
resisted, so the next blow does 30 in place of 10. Endurance is 30, so a 90 resists and a 10 does not.
"""

from playwright.sync_api import expect

from tests.table.browser.phone import hand_out, tap

SCENE = """option criticals=manual seed=1; add Ada side=heroes hp=900 db=0; add Hob side=allies hp=900 db=0
add Goblin count=3 side=goblins hp=20 ob=40 db=0; add Lurker side=foes hp=9 hidden
start Goblin1 Goblin2 Goblin3 Ada Hob Lurker"""


def mob_attacks(gm, target):
    gm.page.bring_to_front()
    gm.page.locator("#line").fill(f'goblins: attack {target} roll=70 effect="stunned:1"')
    gm.keys.press("Enter")


def asked_after(gm, attacker):
    expect(gm.page.locator("dialog.resist .so-far")).to_contain_text(attacker)


def tells_the_whole_turn(gm):
    for attacker in ("Goblin1", "Goblin2", "Goblin3"):
        expect(gm.page.locator("#reply")).to_contain_text(attacker)
    expect(gm.page.locator("#heading")).to_contain_text("Ada's turn")
    expect(gm.page.locator("dialog, .waiting")).to_have_count(0)


def test_the_gm_rolls_for_an_ally_between_the_blows_or_goes_on_without(screen):
    gm = screen(SCENE)
    mob_attacks(gm, "Hob")
    asked_after(gm, "Goblin1")
    expect(gm.row("Hob")).to_contain_text("890/900")
    gm.page.locator("#answer").fill("90")
    gm.submit()
    asked_after(gm, "Goblin2")
    gm.click("Go on without")
    tells_the_whole_turn(gm)
    assert gm.who("Hob").hp == 900 - 10 - 10 - 30
    gm.do("Undo")
    assert (gm.who("Hob").hp, gm.board().active) == (900, "Goblin1")


def test_left_blank_the_engine_rolls_the_check(screen):
    gm = screen(SCENE, "edit Hob skill.endurance=900")
    mob_attacks(gm, "Hob")
    for attacker in ("Goblin1", "Goblin2", "Goblin3"):
        asked_after(gm, attacker)
        gm.submit()
    tells_the_whole_turn(gm)
    assert (gm.who("Hob").hp, gm.lines(9).count("resist Hob")) == (900 - 3 * 10, 3)


def test_a_question_that_is_closed_leaves_the_turn_waiting_on_a_card(screen):
    gm = screen(SCENE)
    mob_attacks(gm, "Hob")
    asked_after(gm, "Goblin1")
    gm.click("Later")
    expect(gm.page.locator("#reply")).to_contain_text("Goblin1")
    expect(gm.page.locator(".waiting")).to_contain_text("Hob to resist")
    expect(gm.page.locator("#line")).to_have_value("")
    expect(gm.page.locator(".mob-turn")).to_have_count(0)
    gm.page.reload()
    gm.open("Answer for them…")
    gm.page.locator("#answer").fill("10")
    gm.submit()
    tells_the_whole_turn(gm)
    assert gm.who("Hob").hp == 900 - 10 - 30 - 30


def test_a_seated_hero_resists_on_the_phone_or_does_not_and_the_gm_reads_what_it_came_to(screen, visit):
    gm = screen(SCENE)
    ada = hand_out(gm, visit, "Ada")
    mob_attacks(gm, "Ada")
    tap(ada, "No defence")
    expect(gm.page.locator(".waiting")).to_contain_text("Ada to resist")
    expect(ada.locator(".own .hp")).to_have_text("890/900")
    expect(ada.locator(".cue.now")).to_be_visible()
    ada.get_by_label("Roll", exact=True).fill("90")
    tap(ada, "Resist")
    expect(ada.locator(".own .hp")).to_have_text("880/900")
    expect(gm.page.locator("#reply")).to_contain_text("Goblin2")
    tap(ada, "Don't resist")
    expect(ada.locator(".own .hp")).to_have_text("850/900")
    tells_the_whole_turn(gm)
    expect(ada.get_by_role("button", name="Don't resist")).to_have_count(0)
    assert "Lurker" not in ada.content()
