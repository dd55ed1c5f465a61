"""A whole evening without the command bar, and how few actions the usual things take."""

from playwright.sync_api import expect

from fightlog.fight_file import FightFile
from tests.support import BRIDGE, board, play
from tests.table.browser.gm import DUEL, GM, row

THE_EVENING = """
option criticals=manual
add Aldric side=heroes hp=70 ob=70 db=30 shield=20 t=40 endurance=55
add Brynn side=heroes hp=55 ranged-ob=50 db=10 weapon=bow t=30 medicine=60
add Grub side=goblins hp=40 ob=40 db=0
add Rat count=3 together side=vermin hp=10 ob=20 db=0 encounter=cellar
start Aldric Grub Brynn
parry 30; attack Grub roll=82; stun Grub stunned 1; resist Grub roll=90; next
attack Aldric roll=97,41 pool=10 shield; next
attack Grub roll=35; injure Aldric 20 at=leg; bleed Aldric 2; next
attack Grub roll=70
end retire
Brynn: staunch Aldric; Brynn: aid Aldric roll=80; rest Aldric Brynn days=1
start Aldric Brynn encounter=cellar
attack Rat1 roll=75; mark Brynn Blessed ob=+10; next
attack Rat2 roll=70; next
Rat3: attack Brynn roll=95
end retire
"""


def set_up(gm):
    gm.menu("Settings")
    gm.save(criticals="manual")
    for sheet in (
        {
            "name": "Aldric",
            "side": "heroes",
            "hp": 70,
            "ob": 70,
            "db": 30,
            "shield": 20,
            "t": 40,
            "endurance": 55,
        },
        {
            "name": "Brynn",
            "side": "heroes",
            "hp": 55,
            "ob": 50,
            "db": 10,
            "weapon": "bow",
            "t": 30,
            "medicine": 60,
        },
        {"name": "Grub", "side": "goblins", "hp": 40, "ob": 40, "db": 0},
    ):
        gm.open("Add")
        gm.save(**sheet)
    gm.open("Prepare one…")
    gm.dialog.get_by_label("Paste a roster").fill("name,side,hp,ob,db\nRat,vermin,10,20,0")
    gm.dialog.get_by_label("How many of Rat").fill("3")
    gm.dialog.get_by_label("For a prepared encounter").fill("cellar")
    gm.save()


def start(gm, opener, *order):
    gm.open(opener)
    gm.dialog.get_by_text("Set the order by hand").click()
    for name in order:
        gm.click(name)
    gm.do("Start in this order")


def on(gm, name, action, **values):
    gm.row(name).click()
    gm.open(action)
    gm.save(**values)


def first_fight(gm):
    start(gm, "Start fight", "Aldric", "Grub", "Brynn")
    gm.page.get_by_role("slider").fill("6")
    gm.attack("Grub", 82)
    on(gm, "Grub", "Stun")
    gm.page.get_by_label("Roll for Grub to resist").fill("90")
    gm.do("Resist")
    gm.next()
    gm.page.get_by_label("Their pool").fill("10")
    with gm.writes():
        gm.page.locator("#roll").press_sequentially("97\n")
        expect(gm.page.locator("#answer")).to_be_focused()
        gm.keys.type("41\n")
    gm.next()
    gm.attack("Grub", 35)
    on(gm, "Aldric", "Injure", penalty=20, at="leg")
    gm.row("Aldric").click()
    gm.verb("bleed", "More for those chosen")
    gm.save(amount=2)
    gm.next()


def dispute(gm):
    """Aldric had his shield up. It is settled in the replay, which is then left again."""
    gm.click("Replay", "link")
    gm.page.get_by_role("button", name="Grub attacks Aldric").click()
    gm.open("Correct this step…")
    gm.click("Aldric had the shield up")
    gm.confirm()
    expect(gm.page.locator(".caption.as-played")).to_contain_text("Hit for 18")  # 138 + 20 − 30 − 10
    expect(gm.page.locator(".caption.as-corrected")).to_contain_text("= 98. Near miss")
    gm.click("GM screen", "link")


def camp(gm):
    gm.do("Staunch Aldric")
    gm.open("First aid for Aldric's injury 1")
    gm.save(roll=80)
    gm.open("Rest…")
    gm.save()


def second_fight(gm):
    start(gm, "Start cellar", "Aldric", "Brynn")
    gm.page.locator('[data-member="Rat1"]').click()
    with gm.writes():
        gm.keys.type("75\n")
    on(gm, "Brynn", "Mark", mark="Blessed", ob=10)
    gm.next()
    gm.page.get_by_label("Target").select_option("Rat2")
    gm.page.locator("#roll").fill("70")
    gm.do("Attack")
    gm.next()
    gm.attack("Brynn", 95)


def test_an_evening_of_two_fights_a_camp_and_a_dispute_is_played_without_the_command_bar(
    tmp_path, serve, visit
):
    server = serve(None, cwd=tmp_path)
    page = visit(server.url)
    page.get_by_label("A name for its file").fill("tonight")
    page.get_by_role("button", name="Begin").click()
    expect(page.get_by_text("Who is fighting?")).to_be_visible()
    gm, players = GM(page, tmp_path / "tonight.fight", server), visit(f"{server.url}/players")
    page.context.add_init_script(
        "addEventListener('load', () => document.querySelector('#line')?.setAttribute('disabled', ''))"
    )
    page.bring_to_front()
    page.reload()
    set_up(gm)
    first_fight(gm)
    dispute(gm)
    gm.attack("Grub", 70)
    gm.open("End the fight…")
    gm.save()
    camp(gm)
    second_fight(gm)
    gm.open("End fight")
    gm.save()

    assert gm.board() == board(play(THE_EVENING))
    expect(row(players, "Brynn")).to_contain_text("50/55")  # 95 + 20 − 10
    expect(page.locator(".camp").get_by_role("link")).to_have_text(["Fight 2: cellar", "Fight 1"])
    gm.open("Recap")
    expect(gm.dialog.get_by_role("heading", name="Fight 2", exact=True)).to_be_visible()
    assert FightFile(gm.path).audit().ok


def test_from_an_empty_file_the_samples_first_attack_is_four_clicks_away(screen):
    gm = screen()
    with gm.within(4):
        gm.do("Use the sample party and encounter")
        gm.open("Start The ford")
        gm.do("Roll initiative")
        gm.click("Attack")
    expect(gm.page.locator("dialog.die, #reply:has-text(' attacks ')")).to_be_visible()


def test_an_attack_with_the_tables_die_is_a_click_on_the_target_the_roll_and_enter(screen):
    gm = screen(DUEL, "add Rat count=6 side=foes hp=90 db=0")
    with gm.within(3), gm.writes():
        gm.page.locator('[data-member="Rat4"]').click()
        gm.keys.type("62\n")
    assert gm.who("Rat4").hp == 90 - 12


def test_a_mobs_turn_is_at_most_three_actions_with_five_heroes_defending(screen):
    gm = screen(
        "option criticals=manual seed=1; add Hero count=5 side=heroes hp=900 db=0 shield=20",
        "add Goblin count=12 side=foes hp=20 ob=0; start Goblin* Hero*",
    )
    with gm.within(3):
        gm.open("heroes")
        gm.do("With all they have")
    attacks = [line for line in gm.lines(24) if "attack" in line]
    assert (gm.board().active, len(attacks), sum("shield" in line for line in attacks)) == ("Hero1", 12, 5)


def test_a_shield_two_rounds_ago_is_at_most_five_actions_with_the_confirmation(screen):
    later = "next; next; next; next"
    gm = screen(BRIDGE, later)
    expect(gm.page.locator("#heading")).to_contain_text("Round 4")
    with gm.within(5):
        gm.entry(28)
        gm.click("Aldric had the shield up")
        expect(gm.dialog.locator(".preview > :first-child")).to_contain_text("95, failed → 105, resisted")
        gm.confirm()
    assert gm.board() == board(play(BRIDGE, later, "fix 28 shield"))
