"""The page says what is so, and says it where the GM is looking."""

import pytest
from playwright.sync_api import expect

from tests.support import BRIDGE
from tests.table.browser.gm import DUEL, PHONE, row


def test_five_quick_clicks_on_undo_take_back_five_entries_and_name_each(screen):
    gm = screen(DUEL, *(f"damage Bob {amount}" for amount in range(1, 7)))
    box = gm.page.locator("#undo").bounding_box()
    gm.page.mouse.move(box["x"] + 9, box["y"] + 9)
    for count in range(1, 6):
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
    for amount in range(2, 7):
        expect(gm.page.locator("#reply")).to_contain_text(f"Undid entry {amount + 4}: damage Bob {amount}")
    assert gm.who("Bob").hp == 199


def test_enter_twice_in_the_roster_adds_once_and_says_so(screen):
    gm = screen()
    gm.open("Roster")
    gm.click("Our bestiary")
    with gm.writes():
        gm.dialog.get_by_label("How many of Rat").fill("2")
        gm.keys.type("\n\n")
    gm.think()
    expect(gm.page.locator("#reply")).to_contain_text("Rat2")
    expect(gm.page.locator("dialog")).to_have_count(0)
    assert gm.head() == 1


def previewing(screen):
    gm = screen(BRIDGE)
    gm.entry(28)
    gm.open("Aldric had the shield up")
    return gm


def test_confirming_with_the_server_down_shows_the_error_in_front(screen):
    gm = previewing(screen)
    gm.server.stop()
    gm.click("Confirm")
    expect(gm.page.locator("dialog.confirm .error")).to_contain_text("did not answer")


def test_confirming_after_the_fight_has_moved_on_shows_the_error_in_front_and_a_new_preview(screen):
    gm = previewing(screen)
    gm.elsewhere("heal Aldric 3")
    gm.click("Confirm")
    expect(gm.page.locator("dialog.confirm .error")).to_contain_text("moved on")
    gm.click("See what it changes now")
    expect(gm.page.locator("dialog.confirm")).to_contain_text("35/70 hp")
    gm.confirm()
    assert gm.who("Aldric").hp == 55


def test_a_dialog_leaves_the_page_as_it_closes(screen):
    gm = screen(DUEL)
    gm.open("Any action")
    close = gm.dialog.get_by_role("button", name="Close").first
    assert close.evaluate("button => (button.click(), document.querySelectorAll('dialog').length)") == 0


def test_any_number_of_tabs_follow_the_fight_also_once_the_first_is_closed(screen, visit):
    gm = screen(DUEL)
    first, tabs = gm.page, [visit(gm.server.url + path) for path in ("", "/players") * 6]
    gm.attack("Bob", 60)
    for tab in tabs[::2]:
        expect(row(tab, "Bob")).to_contain_text("190/200")
    first.close()
    tabs[1].close()
    gm.elsewhere("damage Ann 7")
    for tab in tabs[2:]:
        expect(row(tab, "Ann")).to_contain_text("193/200")


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up_when_it_is_shown(screen):
    gm = screen(DUEL)
    show = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with gm.page.expect_event("requestfailed", lambda request: request.url.endswith("/events")):
        gm.page.evaluate(show, True)
    gm.elsewhere("damage Ann 7")
    gm.page.evaluate(show, False)
    expect(gm.row("Ann")).to_contain_text("193/200")


def test_the_players_are_warned_of_a_lost_connection_however_far_they_have_scrolled_until_it_is_back(
    screen, visit, serve
):
    gm = screen(BRIDGE)
    players = visit(f"{gm.server.url}/players", PHONE)
    players.locator(".story p").last.scroll_into_view_if_needed()
    gm.server.stop()
    expect(players.locator("#offline")).to_be_in_viewport(ratio=1)
    gm.elsewhere("heal Aldric 8")
    serve(gm.path, gm.server.port)
    expect(row(players, "Aldric")).to_contain_text("40/70")
    expect(players.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize(
    ("before", "reason", "slides"),
    [
        ("stun Ann stunned 2", "may only parry", 1),
        ("damage Ann 200", "can do nothing", 0),
        ("attack Bob roll=9", "0 activity", 0),
    ],
)
def test_someone_who_cannot_attack_gets_what_they_can_do_and_no_attack_form(screen, before, reason, slides):
    gm = screen(DUEL, before)
    expect(gm.page.locator("#turn")).to_contain_text(reason)
    expect(gm.page.locator("#attack, #odds")).to_have_count(0)
    expect(gm.page.get_by_role("slider")).to_have_count(slides)


def test_the_default_target_is_a_standing_foe_or_nobody(screen):
    gm = screen(DUEL, "add Cy side=heroes hp=9; add Dan side=foes hp=9; damage Bob 200")
    expect(gm.page.get_by_label("Target")).to_have_value("Dan")
    gm.elsewhere("damage Dan 9")
    expect(gm.page.get_by_label("Target")).to_have_value("")


def test_a_criticals_question_says_who_hit_whom_and_the_total(screen):
    gm = screen(DUEL.replace("manual", "tables"))
    gm.page.locator("#roll").press_sequentially("85\n")
    expect(gm.dialog).to_contain_text("Ann attacks Bob: 85 roll +50 OB = 135")


def test_faces_may_be_parted_by_a_space_or_a_point_wherever_a_die_is_typed(screen):
    gm = screen(DUEL)
    gm.page.get_by_label("Reaction", exact=True).select_option("dodge")
    gm.page.get_by_label("Reaction roll").fill("97 11")
    gm.page.locator("#roll").press_sequentially("98\n")
    with gm.writes():
        gm.page.locator("#answer").press_sequentially("96 2\n")
    gm.elsewhere("stun Ann stunned 1")
    with gm.writes():
        gm.page.get_by_label("Roll for Ann to resist").press_sequentially("97.41\n")
    assert gm.lines(3)[::2] == ["Ann: attack Bob roll=98,96,2 dodge=97,11", "resist Ann roll=97,41"]


def test_resisting_one_offer_leaves_the_roll_typed_for_another(screen):
    gm = screen(DUEL, "add Cy side=foes hp=50; stun Bob,Cy stunned 1")
    gm.page.get_by_label("Roll for Cy to resist").fill("44")
    with gm.writes():
        gm.page.get_by_label("Roll for Bob to resist").press_sequentially("60\n")
    expect(gm.page.get_by_label("Roll for Cy to resist")).to_have_value("44")


def test_what_comes_from_elsewhere_leaves_the_focus_the_typing_and_the_slider_alone(screen):
    gm = screen(DUEL)
    gm.page.get_by_role("slider").fill("6")
    gm.page.get_by_label("Modifier").press_sequentially("1")
    gm.elsewhere("stun Bob stunned 1")
    expect(gm.page.get_by_label("Roll for Bob to resist")).to_be_visible()
    gm.keys.type("5")
    gm.page.locator("#roll").fill("20")
    gm.do("Attack")
    assert gm.lines(2) == ["Ann: parry 30", "Ann: attack Bob roll=20 mod=+15"]


@pytest.mark.parametrize(
    ("verb", "values", "asked", "face", "shown"),
    [
        ("sneak", {"roll": 60}, "Bob's Spot test", 21, "21 roll"),
        ("stress", {"name": "Ann", "roll": 10}, "d6", 4, "The d6 showed 4."),
    ],
)
def test_a_gritty_actions_further_die_is_asked_of_the_table_and_shown(
    screen, verb, values, asked, face, shown
):
    gm = screen(DUEL, "option gritty=on; grit Ann willpower=10")
    gm.verb(verb)
    gm.fill(**values)
    gm.submit()
    expect(gm.page.locator("dialog.die h2")).to_contain_text(asked)
    with gm.writes():
        gm.keys.type(f"{face}\n")
    expect(gm.page.locator("#reply")).to_contain_text(shown)


def test_effects_left_over_from_a_hit_that_is_now_a_miss_are_brought_to_the_top(screen):
    gm = screen(DUEL, "attack Bob roll=70; stun Bob stunned 2; bleed Bob 3")
    gm.entry(5)
    gm.fill(roll=10)
    gm.submit()
    gm.confirm()
    expect(gm.page.locator("#notices")).to_contain_text("Entry 5 no longer hits Bob")
    expect(gm.page.locator("#notices code")).to_have_text(["stun Bob stunned 2", "bleed Bob 3"])
    gm.click("Drop all")
    gm.confirm()
    expect(gm.page.locator("#notices")).to_be_hidden()
    assert (gm.who("Bob").bleed, gm.who("Bob").stun.level) == (0, "none")


def test_many_conflicts_of_one_cause_are_one_notice_and_can_be_aimed_at_another(screen):
    gm = screen(
        DUEL,
        "option death=hits; add Bandit side=foes hp=90 db=0; attack Bandit roll=10",
        "attack Bandit roll=40 force;" * 31,
    )
    gm.elsewhere("fix 7 roll=99,99,90")
    expect(gm.page.locator("#notices .cause")).to_have_count(1)
    expect(gm.page.locator("#notices")).to_contain_text("Bandit is dead. 31 entries are set aside")
    expect(gm.page.locator("#next")).to_be_in_viewport(ratio=1)
    gm.open("Choose another target")
    gm.dialog.get_by_label("New target").select_option("Bob")
    gm.submit()
    gm.confirm()
    assert (gm.board().conflicts, set(gm.lines(31))) == ([], {"Ann: attack Bob roll=40 force"})


def test_the_players_are_told_of_a_foes_stun_and_of_an_undo_or_a_correction(screen, visit):
    gm = screen(DUEL, 'attack Bob roll=70 effect="stunned:2"')
    players = visit(f"{gm.server.url}/players")
    expect(players.locator(".latest")).to_contain_text("Bob is stunned")
    gm.elsewhere("next; damage Ann 5")
    expect(players.locator(".latest")).to_contain_text("200 → 195")
    expect(players.locator(".revised")).to_be_hidden()
    gm.do("Undo")
    expect(players.locator(".revised s")).to_contain_text(["200 → 195"])
    gm.elsewhere("fix 5 roll=10")
    expect(players.locator(".revised s").first).to_contain_text("Bob is stunned")
    gm.elsewhere("note onwards public")
    expect(players.locator(".revised")).to_be_hidden()


def test_the_timeline_comes_back_to_the_latest_entry_as_play_goes_on(screen):
    gm = screen(BRIDGE)
    gm.page.locator('[data-entry="2"]').scroll_into_view_if_needed()
    gm.next()
    expect(gm.page.locator('[data-entry="36"]')).to_be_in_viewport()


def test_a_penalty_is_not_shown_as_part_of_the_health_and_days_to_heal_wait_for_the_camp(screen):
    gm = screen(DUEL, "edit Ann t=40; injure Ann 30 at=leg")
    expect(gm.row("Ann").locator(".level")).to_have_text("healthy")
    expect(gm.row("Ann").locator(".tags")).to_have_text("leg −30")
    gm.elsewhere("end")
    expect(gm.page.locator(".camp")).to_contain_text("1. leg −30 (untreated, 8 days)")


@pytest.mark.parametrize(("verb", "key"), [("start", "encounter"), ("next", "standing"), ("end", "retire")])
def test_the_form_that_replaces_an_entry_has_no_field_that_would_make_it_several(screen, verb, key):
    gm = screen(DUEL, "add Rat hp=5 encounter=cellar; damage Bob 5")
    field = gm.dialog.locator(f'[name="{key}"]')
    gm.entry(6)
    gm.verb(verb, opener="Insert before it…")
    expect(field).to_be_attached()
    gm.page.reload()
    gm.entry(6)
    gm.verb(verb, opener="Replace it…")
    expect(gm.dialog).to_contain_text("in place of entry 6")
    expect(field).not_to_be_attached()
