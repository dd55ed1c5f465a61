from playwright.sync_api import expect

from fightlog import Fight
from tests.campaign.scene import camp, campaign
from tests.support import BRIDGE, board, play

expect.set_options(timeout=15_000)

SHEETS = {
    "Aldric": {"side": "heroes", "hp": 70, "ob": 70, "db": 30, "endurance": 55, "shield": 20},
    "Brynn": {"side": "heroes", "hp": 55, "ranged_ob": 50, "db": 10, "endurance": 35, "weapon": "bow"},
    **{
        name: {"side": "goblins", "hp": 40, "ob": 40, "db": 0, "endurance": 30}
        for name in ("Grub", "Nob", "Snik")
    },
}


def row(page, name):
    return page.locator(f'main .board > [data-name="{name}"]')


class Screen:
    """The GM's hands. Each method waits for the entry that it makes."""

    def __init__(self, page):
        self.page, self.entries = page, 0

    def _made(self):
        self.entries += 1
        expect(self.page.locator(f'#timeline [data-entry="{self.entries}"]')).to_be_attached()
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def command(self, line):
        self.page.get_by_role("combobox", name="Command").fill(line)
        self.page.keyboard.press("Enter")
        self._made()

    def add(self, name, sheet):
        self.page.get_by_role("button", name="Add", exact=True).click()
        for key, value in {"name": name, **sheet}.items():
            field = self.page.locator(f"#sheet [name={key}]")
            field.select_option(value) if key == "weapon" else field.fill(str(value))
        self.page.get_by_role("button", name="Save").click()
        self._made()

    def start(self, *names):
        self.page.get_by_role("button", name="Start fight").click()
        for name in names:
            self.page.locator("#starters").get_by_role("button", name=name).click()
        self.page.get_by_role("button", name="Start in this order").click()
        self._made()

    def parry(self, amount):
        self.page.get_by_role("slider").fill(str(amount // 5))
        self.page.get_by_role("button", name=f"Parry {amount}").click()
        self._made()

    def attack(self, target, roll, *, then=None, pool=0, shield=False):
        row(self.page, target).click()
        if pool:
            self.page.get_by_label("Pool", exact=True).fill(str(pool))
        if shield:
            self.page.get_by_label("Shield 20").check()
        self.page.get_by_label("Roll", exact=True).fill(str(roll))
        self.page.keyboard.press("Enter")
        if then:
            expect(self.page.locator("#answer")).to_be_focused()
            self.page.keyboard.type(f"{then}\n")
        self._made()

    def resist(self, roll):
        expect(self.page.locator("#notices input")).to_be_focused()
        self.page.keyboard.type(f"{roll}\n")
        self._made()

    def next(self):
        self.page.get_by_role("button", name="Next turn").click()
        self._made()


def play_the_bridge(gm):
    gm.command("option criticals=manual")
    for name, sheet in SHEETS.items():
        gm.add(name, sheet)
    gm.start("Aldric", "Grub", "Nob", "Snik", "Brynn")
    turns = [
        lambda: (gm.parry(30), gm.attack("Grub", 82), gm.command("stun Grub stunned 2"), gm.resist(44)),
        lambda: (gm.resist(71), gm.parry(20)),
        lambda: gm.attack("Aldric", 88, pool=20, shield=True),
        lambda: (gm.attack("Brynn", 90), gm.command("bleed Brynn 2")),
        lambda: gm.attack("Snik", 60),
        lambda: (gm.parry(30), gm.attack("Grub", 45, pool=10)),
        lambda: gm.attack("Aldric", 23),
        lambda: (
            gm.attack("Aldric", 97, then=41, pool=10),
            gm.command("stun Aldric stunned 1"),
            gm.resist(60),
        ),
        lambda: gm.attack("Brynn", 31),
        lambda: gm.attack("Snik", 98, then=55),
    ]
    for turn in turns:
        turn()
        gm.next()


def test_the_bridge_fight_is_played_and_its_dispute_settled_while_the_players_page_follows(
    tmp_path, serve, visit
):
    server = serve(tmp_path / "new.fight")
    players, page = visit(f"{server.url}/players"), visit(server.url)
    expect(page.get_by_text("Who is fighting?")).to_be_visible()
    play_the_bridge(Screen(page))
    expect(row(players, "Aldric")).to_contain_text("32/70")

    page.locator('#timeline [data-entry="28"]').click()
    expect(page.locator("#explained")).to_contain_text("Pool that the defender spends")
    page.get_by_label("The entry's command").press("End")
    page.keyboard.type(" shield\n")
    expect(page.locator("#changes")).to_contain_text("95, failed → 105, resisted")
    page.get_by_role("button", name="Confirm").click()

    expect(row(page, "Aldric")).to_contain_text("52/70")
    expect(row(players, "Aldric")).to_contain_text("52/70")
    expect(row(players, "Grub")).to_have_text("Grub goblins grave", use_inner_text=True)
    with Fight.open(tmp_path / "new.fight") as fight:
        assert board(fight) == board(play(BRIDGE, "fix 28 shield"))


def test_keys_alone_attack_undo_redo_and_complete_a_command(bridge, serve, visit):
    page = visit(serve(bridge).url)
    expect(page.locator("#odds")).to_contain_text("80% to hit")  # Aldric's 50 on Grub's −30
    for keys, shown in (("22\n", "1/40"), ("u", "3/40"), ("r", "1/40")):
        page.keyboard.type(keys)
        expect(row(page, "Grub")).to_contain_text(shown)
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
    page.keyboard.type("/dam")
    expect(page.get_by_role("option", name="damage")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("Nob 4\n")
    expect(row(page, "Nob")).to_contain_text("36/40")


def test_a_conflict_made_elsewhere_appears_and_stays_until_it_is_dealt_with(bridge, serve, visit):
    page = visit(serve(bridge).url)
    with Fight.open(bridge) as fight:
        fight.do("insert 32 stun Snik downed 1")
    expect(page.locator("#notices")).to_contain_text("Conflict at entry 32")
    page.locator("#notices").get_by_role("button", name="Drop").click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#notices")).to_be_hidden()


def test_a_pasted_roster_is_previewed_added_and_edited_and_its_names_stay_text(tmp_path, serve, visit):
    page = visit(serve(tmp_path / "new.fight").url)
    page.get_by_role("button", name="Choose from a roster").click()
    page.get_by_label("Paste a roster").fill("name\twounds\tws\n<b>=1+1\t9\t41")
    expect(page.locator("#combatants")).to_contain_text("45/45")
    page.get_by_role("button", name="Add them").click()
    page.get_by_label("Edit <b>=1+1").click()
    page.get_by_label("Wounds").fill("10")
    page.keyboard.press("Enter")
    expect(row(page, "<b>=1+1")).to_contain_text("50/50")
    expect(row(page, "<b>=1+1")).to_contain_text("<b>=1+1")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="script").click()
    assert "wounds=10" in download.value.path().read_text("utf-8")


def test_the_players_page_recovers_from_a_dropped_connection(bridge, serve, visit):
    server = serve(bridge)
    page = visit(f"{server.url}/players")
    expect(row(page, "Aldric")).to_contain_text("32/70")
    server.stop()
    expect(page.locator("#offline")).to_be_visible()
    with Fight.open(bridge) as fight:
        fight.do("heal Aldric 8")
    serve(bridge, server.port)
    expect(row(page, "Aldric")).to_contain_text("40/70")
    expect(page.locator("#offline")).to_be_hidden()


def test_the_reports_slider_shows_the_board_at_each_step(bridge, visit):
    with Fight.open(bridge) as fight:
        bridge.with_suffix(".html").write_text("".join(fight.export("html")), "utf-8")
    page = visit(bridge.with_suffix(".html").as_uri())
    for entry, hit_points in ((27, "70/70"), (28, "32/70")):
        page.get_by_label("Step").fill(str(entry - 1))
        expect(page.locator("#board tbody tr").first).to_contain_text(hit_points)


def test_lines_typed_faster_than_they_are_answered_all_count_and_a_double_click_counts_once(
    bridge, serve, visit
):
    page = visit(serve(bridge).url)
    expect(page.locator("#roll")).to_be_focused()
    page.keyboard.type("/damage Nob 3\ndamage Nob 4\n")
    expect(row(page, "Nob")).to_contain_text("33/40")
    page.get_by_role("button", name="Next turn").dblclick()
    page.get_by_role("combobox", name="Command").fill("note done")
    page.keyboard.press("Enter")
    expect(page.locator("#reply")).to_have_text("39  Note: done")


def test_an_entry_made_elsewhere_leaves_the_parry_slider_where_it_was(bridge, serve, visit):
    page = visit(serve(bridge).url)
    page.get_by_role("slider").fill("6")
    with Fight.open(bridge) as fight:
        fight.do("note elsewhere")
    expect(page.locator("#timeline")).to_contain_text("elsewhere")
    page.get_by_label("Roll", exact=True).fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#reply")).to_contain_text("−30 parrying")


def test_the_dead_of_earlier_fights_are_behind_a_count_that_opens(bridge, serve, visit):
    with Fight.open(bridge) as fight:
        fight.run("end\nstart")
    page = visit(serve(bridge).url)
    expect(page.locator("#board")).to_contain_text("1 more died or left in earlier fights.")
    expect(row(page, "Snik")).to_have_count(0)
    page.get_by_role("button", name="Show them").click()
    expect(row(page, "Snik")).to_contain_text("dead")


def test_each_chapter_of_the_report_has_a_slider_of_its_own(tmp_path, visit):
    (path := tmp_path / "campaign.html").write_text("".join(campaign().export("html")), "utf-8")
    chapters = visit(path.as_uri()).locator(".chapter")
    chapters.nth(1).get_by_label("Step").fill("1")
    expect(chapters.nth(1).get_by_role("row", name="Goblin1").first).to_contain_text("20/20")
    expect(chapters.nth(0).get_by_role("row", name="Goblin1").first).to_contain_text("dead")


def test_start_fight_offers_the_prepared_encounters(tmp_path, serve, visit):
    with Fight.open(tmp_path / "a.fight") as fight:
        camp(fight=fight)
    page = visit(serve(tmp_path / "a.fight").url)
    page.get_by_role("button", name="Start fight").click()
    page.get_by_label("Bring on").select_option("bridge")
    page.get_by_role("button", name="Roll initiative").click()
    expect(row(page, "Troll")).to_contain_text("150/150")
