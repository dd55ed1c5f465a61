"""The forms that add, start, reinforce and end, and the camp."""

from playwright.sync_api import expect

from tests.campaign.scene import CAMP
from tests.table.browser.gm import DUEL


def test_a_sheet_shows_its_figures_as_it_is_typed_and_keeps_the_focus(screen, check):
    gm = screen("add Hedwig side=heroes hp=50")
    gm.open("Add")
    figures = gm.dialog.locator(".comes-to b")
    gm.fill(name="Wolf", count=2, side="foes", wounds=10, t=45)
    gm.dialog.get_by_label("Other skills 1", exact=True).fill("Melee (Basic) 60")
    expect(figures).to_have_text(["50", "60", "15"])
    gm.fill(db=5)
    expect(gm.dialog.locator(".comes-to")).to_contain_text("Toughness does not change it")
    check(gm.page)
    gm.dialog.locator("[name=encounter]").focus()
    gm.keys.type("wood")
    gm.save()
    sheet = "side=foes t=45 wounds=10 db=5 skill.basic=60"
    assert gm.lines() == [f"add Wolf {sheet} count=2 together encounter=wood"]

    gm.open("Any action")
    gm.dialog.locator('[data-verb="edit"]').click()
    gm.click("Hedwig")
    expect(gm.dialog.get_by_role("heading")).to_contain_text("Hedwig's sheet")
    expect(figures).to_have_text(["50", "30", "0"])


def test_a_fight_is_started_reinforced_ended_and_recapped(screen, check):
    gm = screen(CAMP, "add Wolf count=2 side=foes hp=9 encounter=ford; field doorway encounter=ford")
    page = gm.page
    gm.open("Start ford")
    gm.dialog.get_by_label("Wolf ×2").first.uncheck()
    gm.dialog.get_by_label("Where Goblin ×2 begins").select_option("door")
    gm.dialog.get_by_label("Where Bo begins").select_option("room")
    for die in (1, 2):
        gm.dialog.get_by_label(f"Ada's initiative die {die}").fill(str(8 + die))
    check(page)
    gm.do("Roll initiative")
    assert gm.lines() == ["start label=ford roll.Ada=9,10"]
    zones = {each.name: each.zone for each in gm.board().combatants}
    assert zones == {"Ada": "hall", "Bo": "room", "Goblin1": "door", "Goblin2": "door"}

    waiting = page.get_by_role("region", name="Reinforcements").get_by_role("listitem")
    expect(waiting.locator("p")).to_have_text(["ford Wolf ×2", "bridge Troll"])
    page.get_by_label("Where ford comes on").select_option("hall")
    page.get_by_label("ford comes on hidden").check()
    gm.do("Bring on ford")
    assert gm.lines() == ["bring ford Wolf hidden count=2 initiative zone=hall"]
    expect(waiting).to_have_count(1)
    gm.open("Reinforcements…")
    gm.dialog.get_by_label("How many of Troll").fill("2")
    gm.dialog.get_by_label("Place in the order").select_option("After Ada")
    check(page)
    gm.save()
    order = gm.board().order
    assert order[order.index("Ada") + 1 :][:2] == ["Troll1", "Troll2"]

    gm.open("End fight")
    expect(gm.dialog.get_by_role("listitem")).to_have_count(6)
    gm.dialog.get_by_label("Goblin2").uncheck()
    check(page)
    gm.save()
    assert [each.name for each in gm.board().combatants] == ["Ada", "Bo", "Goblin2"]
    gm.open("Recap")
    expect(gm.dialog).to_contain_text("Troll")
    assert "Wol" not in gm.dialog.inner_text()
    gm.keys.press("Escape")

    gm.open("Start bridge")
    expect(gm.dialog.get_by_label("Goblin2 (from the last fight)")).not_to_be_checked()
    gm.dialog.get_by_label("Set the order by hand").check()
    for name in ("Bo", "Troll"):
        gm.click(name)
    gm.do("Start in this order")
    assert gm.board().order == ["Bo", "Troll", "Ada"]


def test_the_camp_heals_and_keeps_its_encounters_apart(screen):
    prepared = 'add Imp hp=9 encounter="Encounter 2"'
    gm = screen(DUEL, "end; injure Ann 10; damage Ann 200", prepared)
    expect(gm.page.locator(".patient")).to_contain_text("Collapsed")
    assert gm.page.locator("#timeline").bounding_box()["height"] > 250
    gm.open("Heal Ann")
    gm.save(amount=50, magic=True)
    expect(gm.page.locator(".patient").get_by_role("button")).to_have_text(["Heal…"])

    gm.open("Prepare one by hand")
    gm.save(name="Rat", hp=5)
    gm.open("Rename Encounter 2")
    gm.save(**{"as": "Cellar"})
    expect(gm.page.locator(".encounter h3")).to_have_text(["Cellar", "Encounter 3"])


def test_settings_take_emptied_fields_and_spaced_lists(screen):
    gm = screen("option party=watch seed=7; add Ann hp=9 ranged-ob=20 weapon=crossbow")
    gm.menu("Settings")
    gm.open("crossbow")
    gm.save(bonus="")
    assert gm.who("Ann").ob == 20
    expect(gm.page.locator("dialog[open]")).to_have_count(1)
    gm.save(party="", seed="", severities="5, 20, 40, 55, 70")
    gm.menu("Settings")
    for key, value in {"party": "", "seed": "", "severities": "5,20,40,55,70"}.items():
        expect(gm.dialog.locator(f"[name={key}]")).to_have_value(value)
