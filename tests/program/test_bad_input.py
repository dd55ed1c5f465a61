from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("atack Nob", "Did you mean attack"),
        ("attack Knob", "Did you mean Nob"),
        ("attack Nob rol=50", "roll"),
        ("attack Nob roll=101", "1 to 100"),
        ("Nob: attack Aldric", "Aldric's turn"),
        ("fix 99 shield", "no entry 99"),
        ("", "no command"),
    ],
)
def test_a_bad_line_gets_its_cause_and_a_suggestion_and_writes_nothing(cli, bridge, line, advice):
    stored = bridge.read_bytes()
    status, out, errors = cli("do", bridge, line)
    assert (status, out, bridge.read_bytes()) == (1, "", stored)
    assert advice in errors
    assert len(errors.splitlines()) <= 2


def test_a_script_is_all_or_nothing_and_names_the_line(cli, bridge):
    Path("s.txt").write_text("add Ann hp=5\n\n# a comment\nfrobnicate\n")
    stored = bridge.read_bytes()
    for path in (bridge, "new.fight"):
        status, _, errors = cli("run", path, "s.txt")
        assert (status, "line 4" in errors) == (1, True)
    assert (bridge.read_bytes(), sorted(path.name for path in Path().iterdir())) == (
        stored,
        ["bridge.fight", "s.txt"],
    )


@pytest.mark.parametrize(
    "command",
    [
        "status",
        "log",
        "replay --round 1",
        "why 1",
        "audit",
        "export --format csv",
        "fork new",
        "odds a",
        "carry new",
    ],
)
def test_looking_at_a_missing_file_does_not_create_it(cli, command):
    verb, *rest = command.split()
    status, _, errors = cli(verb, "absent.fight", *rest)
    assert (status, "no file absent.fight" in errors, list(Path().iterdir())) == (1, True, [])


@pytest.mark.parametrize(
    "command",
    ["export FILE --format csv -o OUT", "fork FILE OUT", "carry FILE OUT", "new OUT", "import OUT x.jsonl"],
)
def test_nothing_overwrites_a_file_unasked(cli, bridge, command):
    cli("export", bridge, "-o", "x.jsonl")
    Path("OUT").write_text("precious")
    assert cli(*command.replace("FILE", bridge.name).split())[0] == 1
    assert Path("OUT").read_text() == "precious"


def test_an_export_never_replaces_a_fight_even_when_forced(cli, bridge):
    stored = bridge.read_bytes()
    assert cli("export", bridge, "--format", "csv", "-o", bridge, "--force")[0] == 1
    assert bridge.read_bytes() == stored


def test_an_export_that_was_cut_short_is_not_imported(cli, bridge):
    Path("x.jsonl").write_text(
        "\n".join(cli("export", bridge, "--format", "jsonl")[1].splitlines()[:-1]), "utf-8"
    )
    status, _, errors = cli("import", "copy.fight", "x.jsonl")
    assert (status, "cut short" in errors, Path("copy.fight").exists()) == (1, True, False)


@pytest.mark.parametrize(
    "arguments", [["status"], ["frobnicate"], ["status", "a", "--at", "x"], ["export", "a"]]
)
def test_wrong_usage_exits_with_2(cli, arguments):
    assert cli(*arguments)[0] == 2


def test_a_name_is_never_read_as_terminal_markup(cli):
    cli("do", "new.fight", 'add "[red]x[/blue]" hp=5')
    assert "[red]x[/blue]" in cli("status", "new.fight")[1]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("do new.fight help", 0),
        ("do new.fight status", 0),
        ("do new.fight log", 0),
        ("run new.fight questions.txt", 0),
        ("do new.fight add Ann hp=5 --dry-run", 0),
        ("do new.fight why 1", 1),
        ("do new.fight next", 1),
        ("roster new.fight bestiary --pick nobody", 1),
        ("new new.fight --like absent.fight", 1),
    ],
)
def test_a_question_or_a_refusal_leaves_no_new_file(cli, command, status):
    Path("questions.txt").write_text("help\nstatus\n")
    assert (cli(*command.split())[0], [path.name for path in Path().iterdir()]) == (status, ["questions.txt"])


def test_a_script_with_no_lines_still_begins_a_fight(cli):
    Path("s.txt").write_text("# nothing yet\n")
    assert (cli("run", "new.fight", "s.txt")[0], cli("status", "new.fight")[0]) == (0, 0)


@pytest.mark.parametrize("number", ["9" * 5000, "9" * 400, str(2**63), f"-{2**64}"], ids=len)
@pytest.mark.parametrize(
    "command",
    [
        "status FILE --at=N",
        "fork FILE new.fight --at=N",
        "replay FILE --round=N",
        "replay FILE --round=1 --fight=N",
        "why FILE -- N",
        "do FILE damage Nob N",
        "roster FILE bestiary --pick=rat:N",
        "serve FILE --port=N",
        "armour --natural=N",
        "armour --save=4 --move=N",
    ],
)
def test_a_number_of_any_length_is_refused_in_words(cli, bridge, command, number):
    stored = bridge.read_bytes()
    words = command.replace("FILE", bridge.name).split()
    status, out, errors = cli(*(word[:-1] + number if word.endswith("N") else word for word in words))
    assert (status in (1, 2), out, bool(errors), bridge.read_bytes()) == (True, "", True, stored)
