"""What is filled in on the turn panel goes where the GM meant it to, and nowhere else."""

from playwright.sync_api import expect

from fightlog import Fight
from fightlog.language.forms.model import Filled
from tests.table.browser.gm import DUEL, PHONE

MOB = """option criticals=manual seed=1; add Ann side=heroes hp=200 db=0; add Cy side=heroes hp=200 db=0
add Rat count=3 side=foes hp=9 ob=10; start Rat1 Rat2 Rat3"""
# A mob's turn with every control on show: Ann has a pool, a shield and reactions, and Bo can guard her.
CROWDED = """option criticals=manual seed=1 gritty=on; add Ann side=heroes hp=200 ob=50 db=0 shield=20
add Bo side=heroes hp=200 ob=50; add Cy side=heroes hp=900 db=0
weapon blast attack=spell; add Rat count=3 side=foes hp=9 ob=30 knows=blast skill.magick=40
 start Ann Bo Rat1 Rat2 Rat3; parry 20; next; parry 20; next"""
# Gives a control another value, as a hand would, and returns its name and the value that it had.
CHANGE = """(control, back) => {
  const key = control.type === "checkbox" ? "checked" : "value", former = control[key];
  const other = { checkbox: !former, "select-one": control.options?.[1].value };
  control[key] = back ? back[0] : (other[control.type] ?? "3");
  for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
  return [control.ariaLabel ?? control.labels[0].textContent, former];
}"""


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


def test_each_control_changes_what_each_button_sends_or_else_disables_it(screen):
    gm = screen(CROWDED)
    page, sent, forms = gm.page, [], Fight.in_memory().screen()
    for name in ("Ann", "Cy"):
        page.get_by_label(f"Choose {name}").check()

    def keep(route):
        sent.append(route.request.post_data_json)
        route.fulfill(json={"error": "Kept back."})

    def lines_of(label):
        """None if it is disabled. One that opens a form is sent from there."""
        button, count = page.locator("#turn").get_by_role("button", name=label, exact=True), len(sent)
        if button.is_disabled():
            expect(page.locator("#turn .barred").first).to_be_visible()
            return None
        with page.expect_response("**/api/submit"):
            button.dispatch_event("click")
            if label.endswith("…"):
                gm.dialog.locator("[type=submit]").dispatch_event("click")
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        if label.endswith("…"):
            gm.keys.press("Escape")
        return [forms.line(Filled(**each)) for each in (*sent[count]["first"], sent[count]["line"])]

    page.route("**/api/submit", keep)
    buttons = ("Attack", "heroes", "Ann", "Grapple…", "Attack the 2 chosen as an area…")
    usual = {label: lines_of(label) for label in buttons}
    assert None not in usual.values()
    controls = page.locator("#turn :is(input, select)")
    assert controls.count() == 14
    for control in controls.all():
        name, former = control.evaluate(CHANGE)
        # The mob's button for the target goes by its name, and the other two are for no single target.
        for label in ("Attack", "Bo", "Grapple…") if name == "Target" else buttons:
            assert lines_of(label) != usual.get(label), (name, label)
        control.evaluate(CHANGE, [former])
    assert {label: lines_of(label) for label in buttons} == usual


def test_a_mobs_turn_has_the_spell_the_parry_and_the_modifier_for_every_member(screen):
    gm = screen(CROWDED)
    gm.page.get_by_label("With").select_option("blast")
    gm.page.get_by_label("Modifier").fill("-5")
    gm.page.get_by_label("OB to give up").fill("2")
    gm.page.locator("#target").select_option("Cy")
    gm.do("Cy")
    lines = gm.lines(9)
    for rat in ("Rat1", "Rat2", "Rat3"):
        assert f"{rat}: parry 10" in lines
        assert f"{rat}: attack Cy mod=-5 with=blast" in lines


def test_the_ticked_rows_are_who_checks_and_whom_a_finish_or_an_area_is_for(screen):
    gm = screen(MOB, "damage heroes 200; add Di side=heroes hp=50")
    for name in ("Cy", "Di"):
        gm.page.get_by_label(f"Choose {name}").check()
    expect(gm.page.get_by_role("button", name="Finish Cy")).to_be_visible()
    gm.verb("finish", "More…")
    expect(gm.dialog.locator(".stands-for")).to_contain_text("finish Cy")
    gm.keys.press("Escape")
    gm.open("Check…")
    expect(gm.dialog.locator(".stands-for")).to_contain_text("Cy,Di: check")
    gm.keys.press("Escape")
    gm.open("Attack the 2 chosen as an area…")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Area attack with the sword")
    expect(gm.dialog.locator(".stands-for")).to_contain_text("attack Cy,Di")


def test_every_possible_action_of_a_module_has_its_button(screen):
    gm = screen(DUEL, "option gritty=on; grit Ann kits=1; damage Ann 5; bleed Ann 1")
    for label in ("Kit…", "Staunch…", "Grapple…", "Sneak…", "Prepare…"):
        expect(gm.page.locator("#turn").get_by_role("button", name=label)).to_be_enabled()


def test_a_raised_shield_meets_the_next_arrow_unless_that_is_from_the_rear(screen):
    gm = screen(DUEL, "edit Ann weapon=bow; add Cy side=heroes hp=9 weapon=bow after=Ann")
    gm.elsewhere("attack Bob total=0 shield; next")
    shield = gm.page.get_by_label("Shield 20")
    expect(shield).to_be_checked()
    gm.page.get_by_label("Rear").check()
    expect(shield).not_to_be_checked()
    gm.page.get_by_label("Rear").uncheck()
    gm.attack("Bob", 9)
    assert gm.lines() == ["Cy: attack Bob roll=9 shield"]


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
