"""A GM's hands on a page."""

from contextlib import contextmanager

from playwright.sync_api import expect

from fightlog import Fight
from tests.support import board, play, who

# Entries 1 to 4. Ann is active, and both attack at +50.
DUEL = """option criticals=manual seed=1; add Ann side=heroes hp=200 ob=50 db=0
add Bob side=foes hp=200 ob=50 db=0 shield=20; start Ann Bob"""
PHONE, TABLET, LAPTOP = (390, 844), (820, 1180), (1366, 768)
_A_THOUGHT_MS = 550  # longer than the pages take for a bounce of the Enter key

# Counts each click and each Enter, and a run of typing as one.
_COUNTER = """() => {
  const isCounting = "actions" in window;
  window.actions = 0;
  if (isCounting) return;
  let isTyping = false;
  addEventListener("pointerdown", () => { window.actions++; isTyping = false; }, true);
  addEventListener("keydown", ({ key }) => {
    window.actions += !(isTyping && key.length === 1);
    isTyping = key.length === 1;
  }, true);
}"""


def row(page, name):
    return page.locator(f'.row[data-name="{name}"]').first


class GM:
    def __init__(self, page, path, server):
        self.page, self.path, self.server = page, path, server
        self.keys = page.keyboard

    @property
    def dialog(self):
        """The one in front."""
        return self.page.locator("dialog[open]").last

    def row(self, name):
        return row(self.page, name)

    def click(self, name, role="button"):
        self.page.locator("body:not(:has(dialog[open])), dialog[open]:last-of-type").get_by_role(
            role, name=name, exact=True
        ).click()

    def open(self, name):
        """A button that opens a dialog."""
        count = self.page.locator("dialog[open]").count()
        self.click(name)
        expect(self.page.locator("dialog[open]")).to_have_count(count + 1)

    def menu(self, name):
        self.click("Menu")
        self.open(name)

    def verb(self, verb, opener="Any action"):
        self.open(opener)
        self.dialog.locator(f'[data-verb="{verb}"]').click()
        expect(self.page.locator("dialog.tall")).to_have_count(0)
        expect(self.dialog.locator(".stands-for")).to_be_attached()

    def entry(self, number):
        self.page.locator(f'#timeline [data-entry="{number}"]').click()
        expect(self.dialog.get_by_role("heading", name=f"Entry {number}")).to_be_visible()

    def fill(self, **values):
        """By the keys of the form in front, with `_` for `-`."""
        for key, value in values.items():
            field = self.dialog.locator(f'[name="{key.replace("_", "-")}"]')
            if not field.is_visible():
                field.locator("xpath=ancestor::details[1]/summary").click()
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:
                field.fill(str(value))

    def submit(self):
        self.dialog.locator("[type=submit]").click()

    def think(self):
        self.page.wait_for_timeout(_A_THOUGHT_MS)

    def head(self):
        with Fight.open(self.path) as fight:
            return fight.head().number

    @contextmanager
    def writes(self):
        """Waits until what the block does has been written, and the page has caught up."""
        before = self.head()
        yield
        for _ in range(300):
            if self.head() > before:
                break
            self.page.wait_for_timeout(50)
        assert self.head() > before, (
            f"Nothing was written. {self.page.locator('.error, #reply').all_inner_texts()}"
        )
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def do(self, name):
        with self.writes():
            self.click(name)

    def save(self, **values):
        self.fill(**values)
        with self.writes():
            self.submit()

    def confirm(self):
        expect(self.page.locator("dialog.confirm")).to_be_visible()
        self.do("Confirm")

    def attack(self, target, roll):
        with self.writes():
            self.row(target).click()
            self.keys.type(f"{roll}\n")

    def next(self):
        self.do("Next turn")

    def elsewhere(self, *parts):
        """Another program writes to the file."""
        with Fight.open(self.path) as fight:
            play(*parts, fight=fight)

    def lines(self, count=1):
        """The latest steps' commands."""
        with Fight.open(self.path) as fight:
            return [each.command for each in fight.history().tail(count)]

    def who(self, name):
        with Fight.open(self.path) as fight:
            return who(fight, name)

    def board(self):
        with Fight.open(self.path) as fight:
            return board(fight)

    @contextmanager
    def within(self, most):
        self.page.evaluate(_COUNTER)
        yield
        assert 0 < self.page.evaluate("actions") <= most

    @contextmanager
    def holding(self, pattern):
        """Keeps such requests waiting until the block ends."""
        self.page.route(pattern, lambda route: None)
        yield
        self.page.unroute(pattern)
