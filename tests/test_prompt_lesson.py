"""The manual's fight at the prompt is typed into the real program, and the answers compared."""

import io
import re
import shlex
import sys

from tests.support import ROOT

LESSON = (ROOT / "docs/prompt.md").read_text("utf-8")
TRANSCRIPT = "".join(re.findall(r"^```transcript\n(.*?)^```", LESSON, re.M | re.S))
# What the reader types: a command after the prompt, or an answer after a question.
TYPED = re.compile(r"^(?:>|.*Enter (?:for none|lets the engine roll)\):|.*\[Y/n\]) ?(.*)$", re.M)


class Keyboard(io.StringIO):
    """Standard input that echoes each line as it is read, as a terminal does."""

    def readline(self):
        line = super().readline()
        print(line, end="", flush=True)
        return line


def single_spaced(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines())


def by_command(screen):
    return re.split(r"^(?=> )", single_spaced(screen), flags=re.M)


def assert_quotes(quoted, actual):
    """Every line must match, except that a line of … stands for one or more lines."""
    pattern = "(?:.*\n)+".join(map(re.escape, re.split(r"^…\n", quoted, flags=re.M)))
    assert re.fullmatch(pattern, actual), f"The manual has:\n{quoted}\nThe program says:\n{actual}"


def test_the_lesson_plays_as_one_fight_and_answers_as_it_is_quoted(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "120")
    for part in re.split(r"^\$ ", TRANSCRIPT, flags=re.M)[1:]:
        command, _, quoted = part.partition("\n")
        program, *arguments = shlex.split(command)
        monkeypatch.setattr(sys, "stdin", Keyboard("".join(f"{line}\n" for line in TYPED.findall(quoted))))
        status, screen, errors = cli(*arguments)
        assert (program, status, errors) == ("fightlog", 0, "")
        for expected, actual in zip(by_command(quoted), by_command(screen), strict=True):
            assert_quotes(expected, actual)

    assert "+50 OB" in (tmp_path / "first.html").read_text("utf-8")
    for_players = (tmp_path / "for-the-players.html").read_text("utf-8")
    assert "Grub" in for_players
    assert "+50 OB" not in for_players
