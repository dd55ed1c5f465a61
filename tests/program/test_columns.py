from fightlog.display import columns
from tests.support import duel


def test_columns_line_up_by_width_on_the_screen():
    assert columns([("5", "鬼", "a"), ("−10", "Orc", "")], indent=2, first_right=True) == [
        "    5  鬼   a",
        "  −10  Orc",
    ]


def test_only_the_last_column_wraps_and_it_keeps_its_margin():
    assert columns([("a b", "one two-three four")], first_width=4, wrap_at=16) == [
        "a b   one",
        "      two-three",
        "      four",
    ]


def test_the_terminals_width_and_colours_never_change_an_answer(monkeypatch):
    fight = duel("attack Bob roll=70")
    usual = fight.why(5), fight.screen().help("attack")
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert (fight.why(5), fight.screen().help("attack")) == usual


def test_a_users_text_in_a_column_is_never_read_as_markup():
    name = "[red]x[/blue]"
    assert columns([(name, ":smile:")]) == [f"{name}  :smile:"]
    assert f"{name}'s" in duel(f'add "{name}" hp=9', f'"{name}": attack Bob total=120 force').why("Bob.hp")
