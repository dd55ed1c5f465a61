"""The players' page on a TV, and on the phone of a player who is elsewhere."""

import pytest
from playwright.sync_api import expect

from fightlog import Fight
from tests.support import play
from tests.table.browser.gm import GM
from tests.table.browser.phone import hand_out, tap

TV = (1920, 1080)
HEROES = ("Aldric", "Brynn", "Morwen", "Gunnar", "Hedwig")
CROWD = "; ".join(f"add {name} side=heroes hp=600 ob=60 db=0" for name in HEROES)
CROWD += "; add Goblin count=12 side=goblins hp=30 ob=60 db=0"
FIELD = """zone road; zone bend next=road; zone trees next=road,bend cover=20; zone tower next=bend walled
place heroes road; place goblins road"""

# Each text that is drawn, arrows too, with its size and whether its panel and the screen show it whole.
TEXTS = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .flatMap((each) => {
    const box = each.getBoundingClientRect();
    const panel = each.closest(".battlefield, .the-story, .the-order, body").getBoundingClientRect();
    const isWhole = box.top >= panel.top - 1 && box.left >= panel.left - 1
      && box.bottom <= Math.min(panel.bottom, innerHeight) + 1
      && box.right <= Math.min(panel.right, innerWidth) + 1;
    const own = [...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join("");
    const drawn = (part) => getComputedStyle(each, part).content.match(/"(.*)"/)?.[1] ?? "";
    return [[own, null], [drawn("::before"), "::before"], [drawn("::after"), "::after"]]
      .filter(([text]) => text.trim())
      .map(([text, part]) => [text.trim(), parseFloat(getComputedStyle(each, part).fontSize), isWhole]);
  })"""
SCROLLING = """[...document.querySelectorAll("html, .battlefield, .the-order")]
  .flatMap((each) => [each.scrollHeight - each.clientHeight, each.scrollWidth - each.clientWidth])"""


def read_from_afar(tv):
    texts = tv.evaluate(TEXTS)
    assert [(text, size) for text, size, is_whole in texts if size < 20 or not is_whole] == []
    assert max(tv.evaluate(SCROLLING)) <= 1
    return " ".join(text for text, _, _ in texts)


@pytest.mark.both_browsers
def test_a_tv_shows_five_heroes_and_twelve_goblins_whole_and_in_no_text_under_20_px(
    tmp_path, serve, visit, check
):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        play("option seed=1", CROWD, fight=fight)
        tv = visit(f"{serve(path).url}/players", TV)
        for count, before in enumerate(("", f"end; {FIELD}"), 1):
            play(before, "start goblins heroes; goblins: attack heroes roll=70 crit=15", fight=fight)
            expect(tv.locator(".mob-turn")).to_have_count(count)
            expect(tv.locator("#next-up")).to_have_text("Next: Brynn")
            shown = read_from_afar(tv)
            assert all(f"On {name}:" in shown for name in HEROES)
            assert ("Goblin5's turn" in shown, "cover 20" in shown) == (False, bool(before))
            assert tv.locator("#view").bounding_box()["width"] > 0.95 * TV[0]

        # The longest order: a hero after every other goblin, and all of them ailing.
        order = [f"Goblin{number}" for number in range(1, 13)]
        for place, name in enumerate(HEROES):
            order.insert(2 * place + 1, name)
        ailing = "stun goblins stunned 2; bleed goblins 1; stun heroes stunned 2; note Ouch public"
        play(f"end; place heroes road; place goblins bend; start {' '.join(order)}", ailing, fight=fight)
        expect(tv.locator(".latest > *").first).to_contain_text("Ouch")
        expect(tv.locator(".board > ol > li")).to_have_count(11)
        read_from_afar(tv)
        check(tv)


@pytest.mark.both_browsers
def test_a_remote_player_questions_one_blow_of_a_mob_and_back_closes_each_layer(
    tmp_path, serve, visit, proxy
):
    with Fight.open(path := tmp_path / "it.fight") as fight:
        play(
            "option criticals=manual; add Ann side=heroes hp=90 ob=50 db=0",
            "add Rat count=3 side=rats hp=50 ob=50 db=0",
            "start rats Ann; rats: attack Ann roll=10 roll.Rat2=57",
            fight=fight,
        )
    proxy.start(server := serve(path, options=["--public", proxy.url]))
    gm = GM(visit(server.gm_link), path, server)
    ann = hand_out(gm, visit, "Ann")
    assert ann.url == f"{proxy.url}/players#seat"

    expect(ann.locator(".latest .mob-turn")).to_contain_text("3 attacks, 1 hit")
    ann.get_by_text("Blow by blow").click()
    ann.locator("button.passage", has_text="Rat2 attacks").click()
    tap(ann, "Challenge…")
    dialogs = ann.locator("dialog[open]")
    expect(dialogs.last).to_contain_text("Rat2 attacks Ann. Hit for 7")
    for left in (1, 0):
        ann.evaluate("history.back()")
        expect(dialogs).to_have_count(left)

    for close in (lambda: ann.evaluate("history.back()"), lambda: tap(ann, "Back")):
        tap(ann, "Replay")
        expect(ann.locator("#viewer")).to_be_visible()
        close()
        expect(ann.locator(".own")).to_be_visible()
        ann.wait_for_function("() => !history.state")  # so the next Back leaves the page

    # A proxy that can't reach the server answers for it, and the action must not be lost to that.
    ann.route(
        "**/api/do", lambda route: route.fulfill(status=502, content_type="text/html", body="<p>"), times=1
    )
    tap(ann, "End turn")
    expect(ann.locator("#heading")).to_contain_text("Round 2")
