"""Whatever can be typed can be done, and found, on the screen."""

import pytest
from playwright.sync_api import expect

from tests.support import BRIDGE
from tests.table.browser.gm import DUEL, LAPTOP, PHONE, TABLET


def test_every_verb_of_the_rules_and_both_modules_opens_a_form_that_shows_its_line(screen):
    gm = screen(DUEL, "option gritty=on armoury=on")
    gm.open("Any action")
    verbs = gm.dialog.locator("[data-verb]").evaluate_all("all => all.map((each) => each.dataset.verb)")
    gm.keys.press("Escape")
    assert {"rename", "ready", "finish", "grapple", "wear", "rewind"} <= set(verbs)
    made = gm.page.evaluate("import('/static/forms/form.js').then((forms) => Object.keys(forms.madeForms))")
    assert set(made) == {"add", "edit", "revise", "start", "bring", "end"}  # which have tests of their own
    for verb in set(verbs) - {"option", *made}:  # the first is Settings
        gm.page.evaluate(
            "verb => import('/static/forms/form.js').then((forms) => void forms.openForm(verb))", verb
        )
        expect(gm.dialog.locator(".stands-for")).to_have_text(f"As a line: {verb}")
        gm.keys.press("Escape")


@pytest.mark.parametrize(
    ("before", "verb", "values", "line"),
    [
        ("", "rename", {"name": "Bob", "new": "Black Bob"}, 'rename Bob "Black Bob"'),
        ("", "ready", {"trigger": "when he runs"}, 'Ann: ready "when he runs"'),
        ("option gritty=on", "grapple", {"roll": 60, "shield": True}, "Ann: grapple Bob roll=60 shield"),
    ],
)
def test_a_verb_is_found_by_name_and_carried_out_by_its_form(screen, before, verb, values, line):
    gm = screen(DUEL, before)
    gm.verb(verb)
    gm.save(**values)
    assert gm.lines() == [line]


@pytest.mark.parametrize(("remedy", "key"), [("Hasten", "cost=75"), ("Force", "force")])
def test_a_refusal_appears_in_its_form_with_its_advice_as_a_button(screen, remedy, key):
    gm = screen(DUEL, "move walk")
    gm.open("All options…")
    gm.fill(cost="", roll=10)
    gm.submit()
    expect(gm.dialog.locator(".error")).to_have_text("Ann has 75 activity left, and needs 100 (attack).")
    gm.do(remedy)
    assert key in gm.lines()[0]


@pytest.mark.both_browsers
def test_an_attack_that_only_haste_allows_says_so_and_is_hastened(screen):
    gm = screen(DUEL, "move walk")
    expect(gm.page.locator("#attack")).to_contain_text("Hastened to the 75 activity")
    expect(gm.page.locator("#odds")).to_contain_text("25% to hit")
    gm.attack("Bob", 10)
    assert gm.lines() == ["Ann: attack Bob roll=10 cost=75"]


def test_an_ally_who_could_guard_comes_up_and_cover_is_a_field(screen):
    gm = screen(DUEL, "add Cy side=foes hp=50 ob=50; Cy: parry 20 force")
    gm.page.get_by_label("Cy guards").fill("20")
    gm.page.get_by_label("Cover").fill("15")
    expect(gm.page.locator("#odds")).to_contain_text("25% to hit")
    gm.page.locator("#roll").fill("80")
    gm.do("Attack")
    assert gm.who("Bob").hp == 200 - (80 + 50 - 10 - 15 - 100)


def test_a_counter_attack_comes_up_by_itself(screen):
    gm = screen(DUEL, "attack Bob roll=10 deflect=96,90")
    with gm.writes():
        gm.page.get_by_label("Roll for Bob's counter-attack").press_sequentially("70\n")
    assert gm.who("Ann").hp == 180


def test_a_readied_action_comes_up_by_itself_and_the_panel_then_returns_to_the_turn(screen):
    gm = screen(DUEL, 'ready "when he moves"; next')
    gm.click("Act now")
    expect(gm.page.locator("#turn h2")).to_have_text("Ann interrupts")
    gm.attack("Bob", 60)
    expect(gm.page.locator("#turn h2")).to_have_text("Bob")
    assert gm.lines() == ["Ann: interrupt attack Bob roll=60"]


@pytest.mark.parametrize(
    ("before", "button", "line"),
    [("damage Bob 200", "Finish Bob", "Ann: finish Bob"), ("prone", "Stand", "Ann: stand")],
)
def test_what_is_pressing_is_one_click(screen, before, button, line):
    gm = screen(DUEL, before)
    gm.do(button)
    assert gm.lines() == [line]


def test_several_rows_take_one_action(screen):
    gm = screen(DUEL, "add Rat count=3 side=foes hp=9 hidden")
    gm.page.get_by_label("Choose every Rat").check()
    gm.page.get_by_label("Choose Bob").check()
    gm.open("Damage")
    gm.save(amount=2)
    gm.do("Reveal")
    gm.do("Leave")
    foes = gm.board().combatants[1:]
    assert {(each.max_hp - each.hp, each.hidden, each.left) for each in foes} == {(2, False, True)}
    expect(gm.page.locator("#board")).to_contain_text("4 have left")


def test_a_mob_is_one_row_that_opens_and_the_fallen_are_folded_away(screen):
    gm = screen(
        DUEL,
        "add Goblin count=10 side=foes hp=9; kill Goblin1,Goblin2,Goblin3; damage Goblin4,Goblin5,Goblin6 9",
    )
    expect(gm.page.locator("#board .row")).to_have_count(3)
    gm.click("Goblin × 4")
    expect(gm.page.locator("#board .row")).to_have_count(3 + 4)
    gm.click("6 fallen")
    expect(gm.row("Goblin1")).to_contain_text("dead")


def test_the_dead_of_earlier_fights_are_behind_a_count_that_opens(screen):
    gm = screen(BRIDGE, "end; start")
    expect(gm.page.locator("#board")).to_contain_text("1 more died or left in earlier fights.")
    expect(gm.row("Snik")).to_have_count(0)
    gm.click("Show them")
    expect(gm.row("Snik")).to_contain_text("dead")


@pytest.mark.parametrize("size", [LAPTOP, TABLET, PHONE])
def test_the_turn_panel_and_the_active_row_stay_in_sight_with_forty_rows(screen, size):
    names = [f"Foe{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(38)]
    gm = screen(DUEL, *(f"add {name} side=foes hp=50" for name in names), size=size)
    gm.elsewhere("next;" * 30, "stun Ann,Bob,Foeaa,Foeab stunned 1")
    expect(gm.page.locator("#turn h2")).to_have_text(names[28])
    for part in (
        gm.page.locator("#roll"),
        gm.page.locator("#next"),
        gm.page.get_by_label("Roll for Ann to resist"),
    ):
        expect(part).to_be_in_viewport(ratio=1)
    expect(gm.row(names[28])).to_be_in_viewport(ratio=0.9)


def test_keys_alone_attack_undo_redo_pass_and_complete_a_command(screen):
    gm = screen(BRIDGE)
    expect(gm.page.locator("#odds")).to_contain_text("80% to hit")  # Aldric's 50 on Grub's −30
    with gm.writes():
        gm.keys.type("22\n")
    for keys, hp in (("Alt+u", 3), ("Control+y", 1), ("Control+z", 3), ("Alt+r", 1), ("Alt+n", 1)):
        with gm.writes():
            gm.keys.press(keys)
        assert gm.who("Grub").hp == hp
    expect(gm.page.locator("#roll")).to_be_focused()
    gm.keys.type("/dam")
    expect(gm.page.get_by_role("option", name="damage")).to_be_visible()
    gm.keys.press("Tab")
    gm.keys.type("Nob 4\n")
    expect(gm.row("Nob")).to_contain_text("36/40")


def test_lines_typed_faster_than_they_are_answered_all_count_and_a_double_click_counts_once(screen):
    gm = screen(BRIDGE)
    expect(gm.page.locator("#roll")).to_be_focused()
    gm.keys.type("/damage Nob 3\ndamage Nob 4\n")
    expect(gm.row("Nob")).to_contain_text("33/40")
    gm.page.locator("#next").dblclick()
    gm.page.get_by_role("combobox", name="Command").press_sequentially("note done\n")
    expect(gm.page.locator("#reply")).to_have_text("39  Note: done")


def test_a_conflict_made_elsewhere_appears_and_stays_until_it_is_dealt_with(screen):
    gm = screen(BRIDGE)
    gm.elsewhere("insert 32 stun Snik downed 1")
    expect(gm.page.locator("#notices")).to_contain_text("Entry 32 Snik: attack Brynn roll=31")
    gm.click("Drop it")
    gm.confirm()
    expect(gm.page.locator("#notices")).to_be_hidden()


def test_an_entrys_correction_is_taken_back_from_that_entry(screen):
    gm = screen(BRIDGE, "fix 28 shield; next")
    gm.entry(28)
    gm.click("Take back its correction in entry 36")
    gm.confirm()
    assert gm.who("Aldric").hp == 32


def test_a_dropped_entry_is_put_back_and_a_forgotten_one_inserted_by_form(screen):
    gm = screen(DUEL, "damage Bob 5; drop 5")
    gm.entry(5)
    gm.click("Put it back")
    gm.confirm()
    gm.entry(5)
    gm.open("Insert before it…")
    gm.dialog.locator('[data-verb="bleed"]').click()
    expect(gm.dialog).to_contain_text("before entry 5")
    gm.fill(name="Bob", amount=2)
    expect(gm.dialog.locator(".stands-for")).to_have_text("As a line: insert 5 bleed Bob 2")
    gm.submit()
    gm.confirm()
    expect(gm.page.locator("dialog")).to_have_count(0)
    assert gm.lines(2) == ["bleed Bob 2", "damage Bob 5"]


def test_replay_in_the_command_bar_tells_the_round_and_leads_to_it(screen):
    gm = screen(BRIDGE)
    gm.page.get_by_role("combobox", name="Command").press_sequentially("replay 2\n")
    expect(gm.page.locator("#reply")).to_contain_text("Nob attacks Aldric: 97+41")
    gm.click("Step through it", "link")
    expect(gm.page.locator(".moment")).to_have_text("Round 2: Aldric's turn p18 · Entry 22")


def test_in_camp_help_comes_to_a_lingering_hero_and_an_ally_rests_with_the_party(screen):
    gm = screen(DUEL, "add Hob side=allies hp=60; bleed Hob 2; damage Ann 401; end retire")
    expect(gm.row("Ann")).to_contain_text("dies in 6 rounds")
    gm.do("Help came for Ann")
    gm.open("Rest…")
    gm.save()
    assert (gm.who("Ann").hp, gm.who("Ann").dying, gm.who("Hob").bleed) == (-201 + 15, 0, 0)
