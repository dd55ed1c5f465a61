import pytest

from fightlog import Fight


def row(text, *words):
    return any(all(word in line for word in words) for line in text.splitlines())


@pytest.fixture
def fight(bridge):
    with Fight.open(bridge) as opened:
        yield opened


def test_why_gives_each_term_its_rule_and_the_entry_that_it_came_from(fight):
    assert row(fight.why(28), "−10", "parry", "23", "Pool that the defender spends")
    assert row(fight.why(30), "−20", "wounded", "entry 28")


def test_why_says_who_rolled_and_how_near_it_was(fight):
    assert row(fight.why(30), "60", "table")
    assert "5 more would have resisted" in fight.why(30)


def test_a_figures_ledger_lists_what_changed_it(fight):
    assert row(fight.why("Brynn.hp"), "−20", "entry 18")
    assert row(fight.why("Brynn.hp"), "31")


@pytest.mark.parametrize("figure", ["hp", "db", "ob", "penalty", "pool", "stun", "bleed", "activity"])
def test_every_figure_has_a_ledger_and_asking_writes_nothing(fight, figure):
    assert "Aldric" in fight.do(f"why Aldric.{figure}").text
    assert fight.status().entry == 35
