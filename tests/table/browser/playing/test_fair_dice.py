"""The GM screen gives no die away for nothing."""

from playwright.sync_api import expect

from fightlog import Fight

# With a spell that can't fumble, any roll earns a critical.
SURE = """weapon bolt attack=spell fumble=0 critical=crush; option attack-low=off
add Ann side=heroes hp=900 skill.magick=50; add Bob side=foes hp=9000 db=0; start Ann Bob"""
ATTACK = "attack Bob with=bolt mod=300"


def type_line(gm, line):
    gm.page.locator("#line").fill(line)
    gm.page.locator("#line").press("Enter")


def test_an_attack_that_is_cancelled_at_its_critical_gets_the_same_die_again(screen):
    gm = screen(SURE)
    type_line(gm, ATTACK)
    shown = gm.dialog.locator(".told").first.inner_text().partition(". ")[0]
    gm.click("Cancel")
    expect(gm.page.locator("dialog[open]")).to_have_count(0)
    expect(gm.page.locator("body")).not_to_have_attribute("aria-busy", "true")
    type_line(gm, f"{ATTACK} crit=1,?")
    expect(gm.page.locator("#reply")).to_contain_text(shown)
    with Fight.open(gm.path) as fight:
        assert (fight.head().number, fight.audit().ok) == (7, True)


def test_the_preview_of_a_reroll_says_that_its_dice_are_samples(screen):
    gm = screen(SURE, f"{ATTACK} roll=50")
    type_line(gm, "reroll 6")
    expect(gm.dialog).to_contain_text("With sample dice")
    expect(gm.dialog).to_contain_text("entry 6")
