"""What is filled in on the turn panel goes where the GM meant it to, and nowhere else."""

from playwright.sync_api import expect

from tests.table.browser.gm import DUEL, PHONE

MOB = """option criticals=manual seed=1; add Ann side=heroes hp=200 db=0; add Cy side=heroes hp=200 db=0
add Rat count=3 side=foes hp=9 ob=10; start Rat1 Rat2 Rat3"""


def test_choosing_an_ally_to_heal_does_not_turn_the_attack_on_them(screen):
    gm = screen(DUEL, "add Cy side=heroes hp=50")
    gm.row("Cy").click()
    expect(gm.page.locator("#chosen b")).to_have_text("Cy")
    expect(gm.page.locator("#target")).to_have_value("Bob")


def test_cover_stays_with_its_target(screen):
    gm = screen(DUEL, "add Cy side=foes hp=50")
    gm.page.get_by_label("Cover").fill("15")
    gm.attack("Cy", 9)
    assert gm.lines() == ["Ann: attack Cy roll=9"]


def test_a_mob_takes_the_forms_modifiers_and_is_refused_a_roll_or_a_cover_that_is_for_one(screen):
    gm = screen(MOB)
    gm.page.get_by_label("Modifier").fill("-5")
    gm.page.get_by_label("Flank").check()
    for label, cause in (("Roll", "The engine rolls for a whole mob"), ("Cover", "Ann's alone")):
        field = gm.page.get_by_label(label, exact=True)
        field.fill("20")
        gm.click("heroes")
        expect(gm.page.locator("#turn .error")).to_contain_text(cause)
        field.fill("")
    gm.do("heroes")
    attacks = [line for line in gm.lines(6) if "attack" in line]
    assert [("mod=-5" in line, "flank" in line) for line in attacks] == [(True, True)] * 3


def test_several_chosen_rows_can_be_attacked_as_an_area(screen):
    gm = screen(DUEL, "add Cy side=foes hp=50 db=0")
    for name in ("Bob", "Cy"):
        gm.page.get_by_label(f"Choose {name}").check()
    gm.open("Attack the 2 chosen as an area…")
    expect(gm.dialog.locator(".stands-for")).to_contain_text("attack Bob,Cy area")


def test_a_readied_action_leaves_the_interrupted_attack_as_it_was_filled_in(screen):
    gm = screen(DUEL, 'ready "when he moves"; next')
    gm.page.get_by_label("Flank").check()
    gm.click("Act now")
    expect(gm.page.get_by_label("Flank")).not_to_be_checked()
    gm.attack("Bob", 9)
    expect(gm.page.get_by_label("Flank")).to_be_checked()


def test_each_move_of_a_critical_is_one_click_and_may_be_the_same(screen):
    gm = screen(DUEL.replace("manual", "choice"), "attack Bob roll=95")
    hp = gm.who("Bob").hp
    for _ in range(2):
        gm.page.wait_for_timeout(600)  # or it would be a double click
        with gm.writes():
            gm.page.locator("#chances").get_by_role("button", name="Damage").click()
    assert gm.who("Bob").hp == hp - 10


def test_on_a_phone_a_chosen_row_has_its_actions(screen):
    gm = screen(DUEL, size=PHONE)
    gm.row("Bob").click()
    expect(gm.page.locator("#chosen").get_by_role("button", name="Heal")).to_be_in_viewport()


def test_the_only_encounter_is_brought_on_when_there_is_nobody_else_to_fight(screen):
    gm = screen("add Ann side=heroes hp=50; add Rat hp=9 side=foes encounter=Cellar")
    gm.open("Start fight")
    gm.do("Roll initiative")
    assert set(gm.board().order) == {"Ann", "Rat"}
