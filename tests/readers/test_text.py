import os
import random

import pytest

from events.errors import Refusal
from fightlog.readers import limits
from fightlog.readers.formats.files import read_bytes
from fightlog.readers.formats.text import as_utf8, decode, read_lines
from fightlog.readers.formats.values import parse_integer

TEXT = "name\nJörg “the Eel” – 5\n"
UNICODE = ["utf-8", "utf-16-le", "utf-16-be"]
EXPORT_START = '{"fightlog":"export","format":1,"entries":1,"head":"' + "0" * 64 + '"}\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_is_the_same_in_any_encoding_and_with_any_line_ends(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize(
    ("encoding", "mark"), [("cp1252", ""), *((name, mark) for name in UNICODE for mark in ("", "\ufeff"))]
)
@pytest.mark.parametrize(
    "name", ["Zoë", "Œil", "ÄÖÜ", "ýr", "Šárka", "O’Dare", "Bo™ ½", "\x1b[31mRed\x1b[0m"]
)
def test_a_few_accents_or_symbols_never_make_a_short_or_long_file_pass_for_another_encoding(
    name, encoding, mark
):
    for text in (f"{name},12", f"Name,W\n{name},1\n", f"Name,W\n{name},12\n", f"{name} 1,12\n" * 700):
        assert decode((mark + text).encode(encoding), "f") == text


def test_a_damaged_file_with_a_byte_order_mark_is_not_read_as_windows_1252():
    with pytest.raises(Refusal, match="f is not text"):
        decode("Name,W\nZoë,1\n".encode("utf-8-sig") + "Jörg,2\n".encode("cp1252"), "f")


def test_an_encoding_that_the_text_itself_names_is_not_believed():
    assert decode("# coding: cp1252\nadd Jörg hp=4".encode(), "f").endswith("Jörg hp=4")


@pytest.mark.parametrize(("name", "encoding"), [("Éowyn", "cp850"), ("Björn Åsgård", "mac_roman")])
def test_a_dos_or_mac_file_that_cannot_be_windows_1252_is_read_once_its_encoding_is_named(name, encoding):
    text = f"Name,W\n{name},12\n"
    with pytest.raises(Refusal, match="--encoding"):
        decode(text.encode(encoding), "f")
    assert decode(as_utf8(text.encode(encoding), "f", encoding), "f") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_at_the_end_of_a_long_file(encoding):
    assert decode(("Rat,1\n" * 100_000 + "Zoë,1").encode(encoding), "f").endswith("\nZoë,1")


def test_the_ctrl_z_that_ends_a_dos_file_is_left_out():
    assert decode(b"Name,W\r\nBo,1\r\n\x1a", "f") == "Name,W\nBo,1\n"


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_a_file_with_at_most_a_byte_order_mark_is_empty_text(data):
    assert decode(data, "f") == ""


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_lines_of_an_export_come_back_byte_for_byte_however_it_was_saved(
    tmp_path, encoding, mark, line_end
):
    lines = [EXPORT_START, '{"note":"Zoë 🐀 \u2028 \x85 \ufeff"}\n']
    (tmp_path / "f").write_bytes((mark + "".join(lines).replace("\n", line_end)).encode(encoding))
    assert list(read_lines(str(tmp_path / "f"), "f")) == [line.encode() for line in lines]


@pytest.mark.parametrize("data", [f"{EXPORT_START}Zoë\n".encode("cp1252"), b"SQLite format 3\0\x10\0"])
def test_an_export_that_is_not_unicode_is_refused(tmp_path, data):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(Refusal, match="f is not UTF-8 or UTF-16 text"):
        list(read_lines(str(tmp_path / "f"), "f"))


def test_an_export_is_limited_by_the_line_and_not_by_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_LINE_BYTES", 1_000_000)
    (tmp_path / "f").write_text(("x" * 900_000 + "\n") * 25 + "x" * 1_000_001)
    lines = read_lines(str(tmp_path / "f"), "f")
    assert [len(next(lines)) for _ in range(25)] == [900_001] * 25
    with pytest.raises(Refusal, match="a line over the limit of 1 MB"):
        next(lines)


@pytest.mark.parametrize("size", [256, 257, 5_000])
def test_random_bytes_are_refused_as_not_text(size):
    for seed in range(20):
        with pytest.raises(Refusal, match="f is not text"):
            decode(random.Random(seed).randbytes(size), "f")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"SQLite format 3\0\x10\0", b"\xff\xfea"])
def test_a_binary_file_is_refused(data):
    with pytest.raises(Refusal, match="f is not text"):
        decode(data, "f")


def test_a_missing_file_a_folder_and_a_file_past_the_limit_are_each_named(tmp_path):
    (tmp_path / "full").write_bytes(b"x" * limits.FILE_BYTES)
    (tmp_path / "big").write_bytes(b"x" * (limits.FILE_BYTES + 1))
    assert len(read_bytes(tmp_path / "full")) == limits.FILE_BYTES
    for name, cause in [("none", "There is no file"), ("", "is a folder"), ("big", "larger than the limit")]:
        with pytest.raises(Refusal, match=cause):
            read_bytes(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_on(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"):
        read_bytes(tmp_path / "pipe")


@pytest.mark.parametrize("text", ["12", "+12", " 12.0", "12,00", "12%", "1.2E+01", "１２", "'12"])
def test_a_whole_number_may_be_spelt_as_spreadsheets_spell_it(text):
    assert parse_integer(text) == 12


@pytest.mark.parametrize("text", ["-5", "−5", "–5", "(5)", "5-", "- 5"])
def test_a_minus_sign_may_be_any_dash_or_brackets(text):
    assert parse_integer(text) == -5


@pytest.mark.parametrize("text", ["12.5", "1.000", "1,000", "NaN", "inf", "about 12", "1_2", "", "#REF!"])
def test_a_fraction_a_word_or_an_ambiguous_number_is_no_whole_number(text):
    assert parse_integer(text) is None


def test_utf8_text_needs_no_ascii_in_it():
    assert decode("李逵，黑旋風".encode(), "f") == "李逵，黑旋風"
