import pytest
from playwright.sync_api import expect

from events.setup.combatants import Sheet
from fightlog import Fight
from tests.support import who

expect.set_options(timeout=15_000)


def save(page, **fields):
    for key, value in fields.items():
        page.locator(f"#sheet [name={key}]").fill(str(value))
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#sheet")).to_be_hidden()


def sheet_of(path, name):
    with Fight.open(path) as fight:
        return fight.choices().sheets[name]


def test_the_add_dialog_takes_every_characteristic_fate_attacks_and_an_alias(tmp_path, serve, visit):
    page = visit(serve(path := tmp_path / "new.fight").url)
    fields = {"hp": 30, "i": 41, "dex": 42, "wp": 43, "fel": 44, "fate": 2, "attacks": 3, "alias": "A monk"}
    page.get_by_role("button", name="Add", exact=True).click()
    save(page, name="Ulla", **fields)
    assert sheet_of(path, "Ulla") == Sheet(**fields, weapon="sword")


def test_the_add_dialog_opens_though_it_is_asked_for_before_the_board_has_come(tmp_path, serve, visit):
    page, held = visit("about:blank"), []
    page.route("**/view*", lambda route: held.append(route))
    page.goto(serve(tmp_path / "new.fight").url)
    page.get_by_role("button", name="Add", exact=True).click()
    page.unroute("**/view*")  # which lets the held requests go on
    expect(page.locator("#sheet [name=weapon]")).to_have_value("sword")
    expect(page.locator("#sheet")).to_be_visible()


def test_an_edit_keeps_the_skills_and_takes_away_what_is_emptied(tmp_path, serve, visit):
    with Fight.open(path := tmp_path / "new.fight") as fight:
        fight.do("add Ulla hp=30 wp=40 ranged-ob=20 alias=Monk skill.cool=45 skill.two-handed=60")
    page = visit(serve(path).url)
    page.get_by_label("Edit Ulla").click()
    expect(page.locator("#other-skills")).to_contain_text("cool 45, two-handed 60")
    save(page, wp=48, alias="", ranged_ob="")
    assert sheet_of(path, "Ulla") == Sheet(
        hp=30, wp=48, weapon="sword", skills={"cool": 45, "two-handed": 60}
    )


@pytest.mark.parametrize(("ticked", "ob"), [(True, 41 + 10), (False, 41)])
def test_the_roster_dialog_applies_talents_unless_that_is_unticked(tmp_path, serve, visit, ticked, ob):
    page = visit(serve(path := tmp_path / "new.fight").url)
    page.get_by_role("button", name="Choose from a roster").click()
    expect(page.get_by_label("Apply talents")).to_be_checked()
    page.get_by_label("Paste a roster").fill("name,hp,ob,traits\nUlla,30,41,Champion; <i>Sly")
    page.get_by_label("How many of Ulla").fill("2")
    page.get_by_label("Apply talents").set_checked(ticked)
    expect(page.locator("#combatants td").nth(3)).to_have_text(str(ob))
    expect(page.locator("#combatants")).to_contain_text("<i>Sly")
    page.get_by_role("button", name="Add them").click()
    expect(page.locator("#roster")).to_be_hidden()
    with Fight.open(path) as fight:
        assert who(fight, "Ulla2").ob == ob
