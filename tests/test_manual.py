import re

import pytest

from core.rules.field.ready import PLANS
from fightlog import Fight
from fightlog.readers.rosters.reader import read_roster
from tests.support import ROOT
from tools import diagrams, hooks, options

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(kind):
    """A block that is marked as continued is joined to the one before it."""
    pattern = rf"^```{kind}\n(.*?)^```"
    texts = {
        page: re.sub(
            rf"^```\n[^`]*(?:`[^`\n]+`[^`]*)*^```{kind} continued\n", "", page.read_text("utf-8"), flags=re.M
        )
        for page in PAGES
    }
    found = [(page, block) for page in PAGES for block in re.findall(pattern, texts[page], re.M | re.S)]
    return [pytest.param(block, id=page.name) for page, block in found]


@pytest.mark.parametrize("script", examples("fightlog"))
def test_each_worked_example_answers_as_the_manual_says(script):
    fight, answer = Fight.in_memory(), ""
    assert "#> " in script
    for line in script.splitlines():
        if line.startswith("#> "):
            assert line[3:] in answer
        else:
            answer = fight.do(line).text


@pytest.mark.parametrize("code", examples("python"))
def test_each_python_example_runs_and_its_assertions_hold(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("text", examples("roster"))
def test_each_example_roster_is_read(text):
    (combatant,) = read_roster(text.encode(), "the manual").combatants
    assert combatant.name in text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def anchors(page):
    titles = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_it(page):
    links = re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []


@pytest.mark.parametrize("name", ["how-to.md", "table.md"])
def test_every_button_that_the_manual_names_is_on_a_page(name):
    scripts = [*(ROOT / "fightlog/pages").rglob("*.*"), ROOT / "fightlog/language/forms/remedies.py"]
    sources = "".join(each.read_text("utf-8") for each in scripts if each.suffix in (".js", ".html", ".py"))
    made = {verb.verb().capitalize() for verb in Fight.rulebook.verbs} | {
        each.title for each in PLANS.values()
    }
    named = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / name).read_text("utf-8"))
    labels = {label.removesuffix("…") for each in named for label in each.split(" › ")}
    assert sorted(label for label in labels - made if label not in sources) == []


def test_the_diagrams_are_drawn_from_the_machines():
    assert (ROOT / "docs/machines.md").read_text("utf-8") == diagrams.page(), "run: make docs"


def test_the_list_of_hooks_is_written_from_the_rulebook():
    assert (ROOT / "docs/hooks.md").read_text("utf-8") == hooks.page(), "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_into_the_source_exists(page):
    pattern = r"`((?:core|events|fightlog|projections|replay|tests|tools)/[\w/.]*)`"
    assert [path for path in re.findall(pattern, page.read_text("utf-8")) if not (ROOT / path).exists()] == []


def test_each_topics_options_are_listed_once_from_their_declarations():
    pages = [page.read_text("utf-8") for page in PAGES]
    assert [options.filled_in(page) for page in pages] == pages, "run: make docs"
    listed = [topic for page in pages for topic in options.TABLE.findall(page)]
    assert sorted(listed) == sorted({each.topic for each in Fight.rulebook.options.values()})
