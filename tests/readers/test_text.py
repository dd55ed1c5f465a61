import os

import pytest

from events.errors import Refusal
from fightlog.readers.files import read_bytes
from fightlog.readers.text import decode
from fightlog.readers.values import whole

TEXT = "name\nJörg “the Eel” – 5\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_is_the_same_in_any_encoding_and_with_any_line_ends(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"SQLite format 3\0\x10\0", b"\xff\xfea"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(Refusal, match="f is not text"):
        decode(data, "f")


def test_a_missing_file_a_folder_and_a_file_past_the_limit_are_each_named(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 11)
    assert read_bytes(tmp_path / "big", 11) == b"x" * 11
    for name, cause in [("none", "There is no file"), ("", "is a folder"), ("big", "larger than the limit")]:
        with pytest.raises(Refusal, match=cause):
            read_bytes(tmp_path / name, 10)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"):
        read_bytes(tmp_path / "pipe")


@pytest.mark.parametrize("text", ["12", "+12", " 12.0", "12,00", "12%", "1.2E+01", "１２", "'12"])
def test_a_whole_number_may_be_spelt_as_spreadsheets_spell_it(text):
    assert whole(text) == 12


@pytest.mark.parametrize("text", ["-5", "−5", "–5", "(5)", "5-", "- 5"])
def test_a_minus_sign_may_be_any_dash_or_brackets(text):
    assert whole(text) == -5


@pytest.mark.parametrize("text", ["12.5", "1.000", "1,000", "NaN", "inf", "about 12", "1_2", "", "#REF!"])
def test_a_fraction_a_word_or_an_ambiguous_number_is_no_whole_number(text):
    assert whole(text) is None
