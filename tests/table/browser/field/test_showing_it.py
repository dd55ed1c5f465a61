"""The field in the replay, the report and the players' pages, and how it is laid out."""

from playwright.sync_api import expect

from fightlog import Fight
from tests.table.browser.field.ground import BEGUN, CROSSING, sliding, token, zone
from tests.table.browser.gm import PHONE

# Gives the cells of the zones 0, 1, 2 and so on, with these links.
LAY_OUT = """async ([count, links, hidden]) => {
  const { cellsOf } = await import("/static/field/layout.js");
  const zones = [...Array(count).keys()].map((at) => ({ name: `${at}`, next: [], hidden: at === hidden }));
  for (const [one, other] of links) zones[one].next.push(`${other}`), zones[other].next.push(`${one}`);
  const cells = cellsOf(zones);
  return zones.map(({ name }) => [cells.get(name).x, cells.get(name).y]);
}"""
COUNT_MOVES = """() => {
  const { animate } = Element.prototype;
  window.moved = [];
  Element.prototype.animate = function (...given) {
    moved.push(this.dataset.token);
    return animate.apply(this, given);
  };
}"""


def test_the_replay_and_the_report_show_tokens_move_as_played_beside_as_corrected(screen, visit, check):
    gm = screen(CROSSING, BEGUN, "move to=bridge; fix 13 move walk")
    with Fight.open(gm.path) as fight:
        (report := gm.path.with_suffix(".html")).write_text("".join(fight.export("html")), "utf-8")
    for url, motion in ((f"{gm.server.url}/replay", "reduce"), (report.as_uri(), "no-preference")):
        page = visit(f"{url}#entry=12")
        played, corrected = (page.get_by_label(f"The field as {side}") for side in ("played", "corrected"))
        expect(token(zone(played, "road"), "Ada")).to_be_visible()
        page.emulate_media(reduced_motion=motion)
        page.evaluate(COUNT_MOVES)
        page.keyboard.press("ArrowRight")
        expect(token(zone(played, "bridge"), "Ada")).to_be_visible()
        expect(token(zone(corrected, "road"), "Ada")).to_be_visible()
        assert ("Ada" in page.evaluate("moved")) == (motion != "reduce")
    check(page)


def test_a_seat_moves_only_its_own_token_and_the_players_see_nothing_hidden(screen, visit, check):
    gm = screen(CROSSING, "zone cave next=road hidden; add Lurker side=foes hp=9 hidden zone=road", BEGUN)
    with Fight.open(gm.path) as fight:
        _, seat = fight.seating().give("Ada")
    phone = visit(f"{gm.server.url}/players#seat={seat}", PHONE)
    token(phone, "Imp").click()
    expect(phone.locator(".refusal")).to_contain_text("Orc")
    expect(phone.locator(".token.movable .label")).to_have_text(["Ada"])
    check(phone)
    with sliding(phone, token(phone, "Ada"), zone(phone, "bridge")) as said:
        expect(said).to_contain_text("Walk to bridge, for 25")
    expect(token(zone(phone, "bridge"), "Ada")).to_be_visible()
    phone.get_by_role("button", name="Ada: Walk to road").click()
    expect(token(zone(phone, "road"), "Ada")).to_be_visible()

    gm.elsewhere("place Imp Orc road")
    expect(token(zone(phone, "road"), "Imp")).to_be_visible()
    token(phone, "Imp").click()
    expect(phone.get_by_label("Target")).to_have_value("Imp")

    gm.elsewhere("place Imp wall; next; next; next; attack Ada roll=10 shield")
    table = visit(f"{gm.server.url}/players")
    expect(table.locator(".zone-name")).to_have_text(["road", "bridge", "wall"])
    expect(token(table, "Ada").locator(".shield")).to_be_visible()
    expect(token(table, "Lurker")).to_have_count(0)
    check(table)


def test_a_seats_area_ability_is_aimed_at_a_zone(screen, visit):
    gm = screen(CROSSING, "edit Ada knows=fireball", BEGUN)
    with Fight.open(gm.path) as fight:
        _, seat = fight.seating().give("Ada")
    phone = visit(f"{gm.server.url}/players#seat={seat}", PHONE)
    phone.locator("button.ability").click()
    phone.get_by_role("dialog").get_by_label("Zone").select_option("wall")
    phone.get_by_role("dialog").get_by_label("Roll", exact=True).fill("10")
    phone.keyboard.press("Enter")
    expect(phone.locator("p.told")).to_contain_text("Ada attacks all in wall with fireball")


def test_zones_lay_themselves_out_with_neighbours_side_by_side_and_none_on_another(screen):
    page = screen(CROSSING).page
    chain = [(at, at + 1) for at in range(7)]
    for links in (chain, [*chain, (7, 0)], [(0, 1), (1, 2), (1, 3), (3, 4), (2, 5), (5, 6), (6, 7)]):
        cells = page.evaluate(LAY_OUT, [8, links, None])
        assert max(x for x, _ in cells) < 4
        assert all(
            abs(a - b) <= 1 for one, other in links for a, b in zip(cells[one], cells[other], strict=True)
        )
    assert page.evaluate(LAY_OUT, [8, chain, 7])[:7] == page.evaluate(LAY_OUT, [7, chain[:-1], None])
    for links in ([], [(0, at) for at in range(1, 200)], [(at, at // 2) for at in range(1, 200)]):
        assert len(set(map(tuple, page.evaluate(LAY_OUT, [200, links, None])))) == 200
