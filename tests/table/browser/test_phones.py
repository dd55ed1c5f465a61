"""The players' seats, on their phones."""

import re

from playwright.sync_api import expect

from fightlog import Fight
from tests.table.browser.phone import hand_out, tap

PARTY = """option criticals=manual seed=1; add Ann side=heroes hp=200 ob=50 db=0 shield=20
add Cy side=heroes hp=200 ob=50 db=0; add Bob side=foes hp=177 ob=50 db=0; add Lurker side=foes hp=9 hidden
start Ann Cy Bob Lurker"""


def test_a_gm_and_two_phones_play_a_round_defend_resist_challenge_and_see_the_ruling(screen, visit):
    gm = screen(PARTY)
    ann, cy = hand_out(gm, visit, "Ann"), hand_out(gm, visit, "Cy")
    expect(ann.locator(".cue")).to_have_text("Your turn")
    expect(cy.locator(".cue")).to_have_text("You are next")
    assert "seat=" not in ann.url

    ann.bring_to_front()
    ann.get_by_role("slider").fill("4")
    ann.get_by_text("Position, modifier").click()
    ann.get_by_label("Flank").check()
    expect(ann.locator(".odds")).to_contain_text("At +45: 45% to hit")
    ann.get_by_label("Roll", exact=True).fill("70")
    tap(ann, "Attack")
    expect(ann.locator(".own")).to_contain_text("Waiting for the GM")
    gm.page.bring_to_front()
    gm.click("Allow")
    ann.bring_to_front()
    expect(ann.locator(".sum li b")).to_have_text(["70", "+50", "−20", "+15"])
    expect(gm.page.locator(".claims")).to_have_text("Ann's seat: flank")
    assert gm.who("Bob").hp == 177 - 15
    tap(ann, "End turn")
    tap(cy, "End turn")

    gm.page.bring_to_front()
    expect(gm.page.locator("#turn h2")).to_have_text("Bob")
    gm.row("Ann").click()
    gm.keys.type("93\n")
    expect(gm.page.locator(".waiting")).to_contain_text("Waiting for Ann")
    expect(ann.locator(".asked h2")).to_have_text("Bob attacks you")
    assert "93" not in gm.page.locator("#acting").inner_text() + ann.locator("main").inner_text()
    ann.bring_to_front()
    ann.get_by_label("Pool", exact=True).fill("10")
    tap(ann, "Defend")
    expect(ann.locator(".own .hp")).to_have_text("167/200")

    gm.elsewhere("stun Cy stunned 2")
    cy.bring_to_front()
    cy.get_by_label("Roll", exact=True).fill("90")
    tap(cy, "Resist")
    expect(cy.locator(".latest")).to_contain_text("Resisted")

    tap(ann, "Replay")
    for _ in range(2):
        tap(ann, "Step back")
    tap(ann, "Challenge this step…")
    ann.get_by_label("What should change").select_option("shield")
    ann.get_by_label("Why").fill("It was <b>up</b>")
    tap(ann, "Challenge")
    expect(ann.get_by_label("Your challenges")).to_contain_text("Open")

    gm.page.bring_to_front()
    gm.click("Hear it", role="link")
    expect(gm.page.locator(".hearing .parts > div")).to_contain_text(
        ["Hit for 33", "It was <b>up</b>", "187/200"]
    )
    with gm.within(1):
        gm.do("Uphold")
    expect(gm.page.locator(".ruling")).to_contain_text("Upheld")
    expect(ann.get_by_label("Your challenges")).to_contain_text("Upheld")
    expect(ann.locator(".own .hp")).to_have_text("187/200")

    gm.elsewhere("next; next")
    expect(cy.locator(".receipts summary")).to_contain_text("Round 1")
    with Fight.open(gm.path) as fight:
        assert fight.audit(cy.locator(".receipts li code").text_content()).noted_head == gm.head()
    for page in (ann, cy):
        assert [each for each in ("Lurker", "/177") if each in page.content()] == []


def test_the_gm_answers_for_a_sleeping_phone_or_does_not_ask_it(screen, visit):
    gm = screen(PARTY, "next; next; edit Bob attacks=2")
    hand_out(gm, visit, "Ann").close()
    gm.page.locator("#roll").press_sequentially("80\n")
    gm.open("Answer for them…")
    gm.dialog.get_by_label("Ann's shield").check()
    gm.do("Go on")
    gm.page.get_by_label("Ann chooses the defence").uncheck()
    gm.think()
    gm.attack("Ann", 60)
    assert gm.who("Ann").hp == 200 - 10 - 10


def test_an_action_can_wait_for_the_gms_tap_and_be_declined(screen, visit):
    gm = screen(PARTY)
    ann = hand_out(gm, visit, "Ann")
    gm.page.bring_to_front()
    gm.menu("Seats")
    gm.dialog.get_by_label("Their actions wait for my tap").click()
    expect(gm.dialog.get_by_label("Their actions wait for my tap")).to_be_checked()
    gm.keys.press("Escape")
    for ruling, told in (("Decline", "said no"), ("Allow", "Cy's turn")):
        tap(ann, "End turn")
        expect(ann.locator(".own")).to_contain_text("Waiting for the GM")
        gm.page.bring_to_front()
        gm.click(ruling)
        expect(ann.locator("body")).to_contain_text(told)
    assert gm.head() == 7


def test_an_action_whose_answer_was_lost_is_sent_again_after_a_reload_and_counts_once(screen, visit):
    gm = screen(PARTY)
    ann = hand_out(gm, visit, "Ann")
    ann.route("**/api/do", lambda route: (route.fetch(), route.abort()))
    ann.get_by_label("Roll", exact=True).fill("70")
    tap(ann, "Attack")
    expect(ann.locator("#offline")).to_contain_text("is kept")
    ann.unroute_all(behavior="ignoreErrors")
    ann.reload()
    expect(ann.locator(".sum li b")).to_have_text(["70", "+50"])
    assert (gm.head(), gm.who("Bob").hp) == (7, 157)
    expect(ann.locator(".latest")).to_contain_text("rolling 70")
    gm.elsewhere("undo")
    expect(ann.locator(".sum")).to_have_count(0)


def test_a_seat_outlasts_the_server_and_a_revoked_one_only_follows(screen, visit, serve):
    gm = screen(PARTY)
    ann = hand_out(gm, visit, "Ann")
    gm.server.stop()
    expect(ann.locator("#offline")).to_be_visible()
    tap(ann, "End turn")
    expect(ann.locator("#offline")).to_contain_text(re.compile("connection is lost.*action is kept"))
    serve(gm.path, gm.server.port)
    expect(ann.locator("#heading")).to_contain_text("Cy's turn")
    gm.page.bring_to_front()
    gm.menu("Seats")
    gm.click("Revoke Ann's seat")
    expect(ann.locator("main")).to_contain_text("has been revoked")
    expect(ann.locator(".row")).to_have_count(3)
    expect(ann.get_by_role("button", name="Sheet")).to_have_count(0)


def test_any_other_open_action_has_its_form_without_the_gms_keys(screen, visit):
    gm = screen(PARTY)
    ann = hand_out(gm, visit, "Ann")
    tap(ann, "Any action…")
    expect(ann.locator('[data-verb="damage"]')).to_have_count(0)
    ann.locator('[data-verb="ready"]').click()
    ann.locator('[name="trigger"]').fill("when he runs")
    expect(ann.locator('[name="force"]')).to_have_count(0)
    with gm.writes():
        tap(ann, "Ready")
    assert gm.lines() == ['Ann: ready "when he runs"']


def test_in_camp_a_player_gives_first_aid(screen, visit):
    gm = screen(PARTY, "injure Cy 20; end")
    ann = hand_out(gm, visit, "Ann")
    tap(ann, "First aid…")
    expect(ann.locator('[name="name"] option')).to_have_text(["Ann", "Cy", "Bob"])
    ann.locator('[name="roll"]').fill("80")
    with gm.writes():
        tap(ann, "Aid")
    assert gm.lines() == ["Ann: aid Cy roll=80"]


def test_plain_players_has_no_seat_even_in_a_browser_that_holds_one(screen, visit):
    gm = screen(PARTY)
    phone, plain = hand_out(gm, visit, "Ann"), f"{gm.server.url}/players"
    phone.reload()
    expect(phone.locator(".own")).to_contain_text("Ann")
    phone.goto(plain)
    for page in (phone, visit(plain)):
        expect(page.locator("#heading")).to_contain_text("Round 1")
        expect(page.locator(".own")).to_have_count(0)
    page.get_by_role("link", name="Back to your character").click()
    expect(page.locator(".own")).to_contain_text("Ann")


def test_the_pages_work_with_site_data_blocked(screen, visit):
    gm = screen(PARTY)
    gm.page.context.add_init_script(
        """for (const kind of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, kind, { get() { throw new DOMException("", "SecurityError"); } });"""
    )
    gm.page.reload()
    gm.click("Menu")
    gm.click("Light or dark")
    expect(gm.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(visit(f"{gm.server.url}/players").locator("#heading")).to_contain_text("Round 1")
    phone = hand_out(gm, visit, "Ann")
    phone.reload()
    tap(phone, "End turn")
    expect(phone.locator("#heading")).to_contain_text("Cy")
    gm.elsewhere("next; next; next")
    expect(phone.locator(".receipts summary")).to_contain_text("Round 1")
    with Fight.open(gm.path) as fight:
        fight.seating().revoke("Ann")
    expect(phone.get_by_text("has been revoked")).to_be_visible()


def test_the_gm_sees_the_players_numbers_for_a_mob_with_hidden_members(screen):
    rats = "add Rat count=2 side=foes hp=9"
    gm = screen(f"add Ann side=heroes hp=9; {rats} hidden; {rats}; start Ann")
    expect(gm.page.locator(".pip")).to_have_text(["1", "2", "3 (1)", "4 (2)"])
    expect(gm.page.locator("#target")).to_contain_text("Rat3, seen as Rat1")


def test_a_player_is_never_overtaken_in_silence_and_asks_for_cover_and_for_fate(screen, visit, check):
    mob = "add Rat count=2 side=rats hp=9 ob=50 weapon=dagger after=Ann; edit Ann fate=1; next"
    gm = screen(PARTY, mob, "stun Ann must-parry 3")
    ann = hand_out(gm, visit, "Ann")
    expect(ann.locator(".asked")).to_contain_text("70 or more")
    for answer in ("Wait", "Go on anyway"):
        gm.page.bring_to_front()
        gm.open("Next turn")
        expect(gm.dialog).to_contain_text("Ann may still resist")
        expect(gm.dialog.get_by_role("button", name="Wait")).to_be_focused()
        gm.click(answer)
    expect(ann.locator(".own .conflict")).to_contain_text("lost a chance to resist")
    tap(ann, "Dismiss")
    expect(ann.locator(".own .conflict")).to_have_count(0)

    gm.elsewhere("undo 2")
    gm.page.bring_to_front()
    expect(gm.page.locator("#heading")).to_contain_text("Rat1")
    gm.page.locator("#line").fill("rats: attack Ann roll=60")
    gm.keys.press("Enter")
    expect(ann.locator(".asked")).to_contain_text("2 foes attack")
    ann.bring_to_front()
    ann.get_by_role("button", name="Dodge").click()
    ann.get_by_label("Its roll").fill("10")
    ann.get_by_label("Ask the GM for cover").fill("4")
    check(ann)
    tap(ann, "Defend")
    gm.page.bring_to_front()
    with gm.within(1):
        gm.do("Allow")
    assert [("dodge=10" in each, "cover=4" in each) for each in gm.lines(4)[::2]] == [
        (True, True),
        (False, True),
    ]

    gm.elsewhere("kill Ann")
    tap(ann, "Spend a Fate point")
    gm.page.bring_to_front()
    with gm.within(1):
        gm.do("Allow")
    expect(ann.locator(".own .hp")).to_have_text("0/200")


def test_what_a_phones_turn_shows_goes_with_every_button(screen, visit):
    gm = screen(PARTY, "option gritty=on; edit Ann knows=dart; add Rat side=foes hp=90")
    ann = hand_out(gm, visit, "Ann")

    def picked(verb):
        tap(ann, "Any action…")
        ann.locator(f'[data-verb="{verb}"]').first.click()
        expect(ann.locator(".stands-for")).to_be_attached()
        ann.locator("dialog[open] [type=submit]").click()

    def dart():
        tap(ann, "Dart")
        ann.locator("dialog[open] [type=submit]").click()

    blow = ("Rat", "roll=20", "mod=-5")
    for press, facts in (
        (lambda: tap(ann, "Attack"), ("attack", *blow)),
        (lambda: picked("grapple"), ("grapple", *blow)),
        (dart, ("dart", *blow)),
        (lambda: picked("prone"), ("prone",)),
    ):
        ann.bring_to_front()
        ann.get_by_role("slider").fill("2")
        ann.get_by_label("Target").select_option("Rat")
        ann.get_by_label("Roll", exact=True).fill("20")
        ann.locator(".asked details").evaluate("details => details.open = true")
        ann.get_by_label("Modifier").fill("-5")
        with gm.writes():
            press()
        parry, line = gm.lines(2)
        assert (parry, [each for each in facts if each not in line]) == ("Ann: parry 10", [])
        expect(ann.get_by_role("slider")).to_have_count(0)
        gm.elsewhere("undo")
