"""Nothing gets into the log that the GM did not mean."""

import re

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.support import BRIDGE, board, play
from tests.table.browser.gm import DUEL


def test_typing_on_in_the_bar_is_never_taken_for_hotkeys_nor_moved_to_an_offer(screen):
    gm = screen(DUEL)
    with gm.writes():
        gm.keys.type("/stun Bob stunned 2\n")
    expect(gm.page.get_by_label("Roll for Bob to resist")).to_be_visible()
    with gm.writes():
        gm.keys.type("injure Ann 20 at=leg\n", delay=10)
    gm.click("Help")
    with gm.writes():
        gm.keys.type("injure Ann 10 at=arm\n", delay=10)
    assert gm.lines(3) == ["stun Bob stunned 2", "injure Ann 20 at=leg", "injure Ann 10 at=arm"]


@pytest.mark.parametrize("place", ["#heading", "#roll"])
def test_no_letter_does_anything_wherever_it_is_typed(screen, place):
    gm = screen(DUEL)
    gm.page.locator(place).click()
    gm.keys.type("injure turn undo redo next")
    gm.think()
    assert gm.head() == 4


def test_a_refused_roll_is_kept_for_another_try_but_not_for_the_next_combatant(screen):
    gm = screen(DUEL)
    gm.page.get_by_label("Flank").check()
    gm.page.get_by_label("Rear").check()
    gm.page.locator("#roll").press_sequentially("88\n")
    expect(gm.page.locator("#turn .error")).to_contain_text("flank or from the rear")
    expect(gm.page.locator("#roll")).to_have_value("88")
    gm.next()
    expect(gm.page.locator("#roll")).to_have_value("")
    expect(gm.page.get_by_label("Flank")).not_to_be_checked()


def test_an_old_offer_to_resist_does_not_catch_the_roll_for_the_next_turn(screen):
    gm = screen(DUEL, "add Cy side=foes hp=50; attack Bob roll=9; stun Cy stunned 1")
    expect(gm.page.get_by_label("Roll for Cy to resist")).to_be_visible()
    with gm.writes():
        gm.keys.press("Alt+n")
    expect(gm.page.locator("#roll")).to_be_focused()


def test_the_defences_are_offered_before_the_odds_have_come_and_the_odds_are_blank_meanwhile(screen):
    gm = screen(DUEL, "parry 20")
    expect(gm.page.locator("#odds")).to_contain_text("to hit")
    with gm.holding("**/odds"):
        gm.next()
        expect(gm.page.locator("#attack")).to_contain_text("of 20")
        expect(gm.page.locator("#odds")).to_have_text("")
    expect(gm.page.locator("#odds")).to_contain_text("50% to hit")


def test_the_parry_slider_counts_in_the_odds_and_is_recorded_by_next_turn(screen):
    gm = screen(DUEL)
    gm.page.get_by_role("slider").fill("4")
    expect(gm.page.locator("#odds")).to_contain_text("30% to hit")
    gm.next()
    assert (gm.who("Ann").pool, gm.board().active) == (20, "Bob")


def test_a_parry_and_a_charge_are_refused_together(screen):
    gm = screen(DUEL)
    gm.page.get_by_role("slider").fill("4")
    gm.page.get_by_label("Charge").check()
    gm.click("Attack")
    expect(gm.page.locator("#turn .error")).to_contain_text("can't charge")
    assert gm.head() == 4


def test_an_action_on_a_row_is_for_that_row_even_if_it_is_the_active_one(screen):
    gm = screen(DUEL, "damage Ann 9; damage Bob 9")
    gm.row("Ann").click()
    gm.open("Heal")
    gm.save(amount=5)
    assert gm.lines() == ["heal Ann 5"]


@pytest.mark.parametrize("gap", [30, 250])
def test_a_second_enter_answers_neither_the_criticals_question_nor_the_offer_to_resist(screen, gap):
    gm = screen(DUEL.replace("manual", "tables"))
    gm.page.locator("#roll").press_sequentially("85\n")
    gm.page.wait_for_timeout(gap)
    gm.keys.press("Enter")
    gm.think()
    expect(gm.page.locator("#answer")).to_be_focused()
    assert gm.head() == 4
    gm.keys.type("70\n")
    gm.page.wait_for_timeout(gap)
    gm.keys.press("Enter")
    expect(gm.page.get_by_label("Roll for Bob to resist")).to_be_focused()
    gm.think()
    assert gm.head() == 5
    with gm.writes():
        gm.keys.press("Enter")


def test_a_roster_file_that_is_chosen_again_is_read_again(screen, tmp_path):
    gm, path = screen(), tmp_path / "foes.csv"
    gm.open("Roster")
    for hp in (30, 45):
        path.write_text(f"name,side,hp\nOrc,foes,{hp}")
        gm.dialog.get_by_label("A roster file").set_input_files(path)
        expect(gm.dialog).to_contain_text(f"{hp}/{hp}")
        expect(gm.dialog.get_by_label("A roster file")).to_have_value(
            ""
        )  # or a browser would report no change
    gm.save()
    assert gm.who("Orc").hp == 45


def test_a_form_that_was_cancelled_opens_clean(screen):
    gm = screen()
    gm.open("Roster")
    gm.click("Our bestiary")
    gm.dialog.get_by_label("How many of Rat").fill("7")
    gm.dialog.get_by_label("Side").fill("vermin")
    gm.dialog.get_by_label("Hidden").check()
    gm.click("Cancel")
    gm.open("Roster")
    gm.click("Our bestiary")
    gm.dialog.get_by_label("How many of Wolf").fill("1")
    gm.save()
    assert [(each.name, each.side, each.hidden) for each in gm.board().combatants] == [
        ("Wolf", "foes", False)
    ]


@pytest.mark.parametrize("weapon", ["bow", "unarmed"])
def test_an_ob_in_the_form_is_the_one_that_it_attacks_at_whichever_is_given_first(screen, weapon):
    gm = screen()
    for name, order in (("One", ("OB", "Weapon")), ("Other", ("Weapon", "OB"))):
        gm.open("Add")
        for label in order:
            field = gm.dialog.get_by_label(label, exact=True)
            field.fill("65") if label == "OB" else field.select_option(weapon)
        gm.save(name=name, side="foes", hp=30)
    assert [each.ob for each in gm.board().combatants] == [65, 65]


def test_a_sheet_that_would_kill_is_asked_about(screen):
    gm = screen("add Ann side=heroes wounds=14; damage Ann 30")
    gm.row("Ann").click()
    gm.open("Sheet")
    gm.fill(wounds=1)
    gm.submit()
    expect(gm.page.locator("dialog.confirm")).to_contain_text("Ann would die")
    gm.click("Cancel")
    assert gm.who("Ann").hp == 40


def test_rewind_to_here_gives_the_board_that_the_dialog_shows_with_its_corrections(screen):
    gm = screen(BRIDGE, "fix 9 roll=80")
    gm.entry(24)
    gm.dialog.get_by_text("The board after it").click()
    expect(gm.dialog.locator('[data-name="Grub"]')).to_contain_text(f"{40 - 20 - 15}/40")
    gm.click("Rewind to here")
    gm.confirm()
    assert (gm.who("Grub").hp, gm.lines()) == (5, ["Aldric: attack Grub roll=45 pool=10"])


def test_a_parry_inserted_before_an_attack_is_the_attackers_own(screen):
    gm = screen(DUEL, "attack Bob roll=90")
    gm.entry(5)
    gm.open("Insert before it…")
    gm.dialog.locator('[data-verb="parry"]').click()
    expect(gm.dialog.locator('[name="amount"]')).to_be_visible()
    gm.fill(amount=20)
    gm.submit()
    gm.confirm()
    assert gm.board() == board(play(DUEL, "parry 20; attack Bob roll=90"))


def test_had_parried_is_the_defenders_meets_that_attack_and_is_one_correction(screen):
    gm = screen(DUEL, "attack Bob roll=70 pool=0; next; attack Ann roll=90")
    gm.entry(7)
    gm.dialog.get_by_role("button", name=re.compile("had parried", re.I)).click()
    gm.page.get_by_label("OB given up, at most 50").fill("30")
    gm.submit()
    gm.confirm()
    assert gm.board() == board(play(DUEL, "parry 30; attack Bob roll=70; next; attack Ann roll=90 pool=30"))
    with Fight.open(gm.path) as fight:
        assert len(fight.screen().disputes().corrections) == 1
