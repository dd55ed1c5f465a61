"""Any name that the system allows will do for a file."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from fightlog.exports import FORMATS
from fightlog.fight_file import FightFile
from fightlog.web.app import create_app
from fightlog.web.shared import SharedFight
from tests.mishaps import half_copied
from tests.support import PROGRAM

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such names")

LATIN_1 = b"caf\xe9".decode(errors="surrogateescape")


@pytest.fixture
def odd(bridge):
    return bridge.rename(bridge.with_name(f"{LATIN_1}.fight"))


@pytest.mark.parametrize("name", ["what?.fight", "#1.fight", "100%41.fight", "file:a", ":memory:", LATIN_1])
def test_a_fight_is_kept_under_exactly_the_name_given(cli, name):
    assert [cli("do", name, f"add {who} hp=5")[0] for who in ("Ann", "Bob")] == [0, 0]
    assert ([path.name for path in Path().iterdir()], FightFile(name).audit().entries) == ([name], 2)


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_an_exports_title_has_a_question_mark_for_a_byte_that_is_not_utf_8(cli, odd, format):
    status, out, _ = cli("export", odd, "--format", format)
    assert (status, "caf?" in out) == (0, True)


def test_json_can_name_such_a_file(cli):
    Path(LATIN_1).write_text("my campaign notes")
    status, out, _ = cli("audit", LATIN_1, "--json")
    assert (status, json.loads(out)["faults"][0].startswith("caf? is not a fight")) == (1, True)


@pytest.mark.parametrize(("source", "name"), [(f"{LATIN_1}.csv", "heat"), ("heat.csv", LATIN_1)])
def test_a_table_can_be_loaded_from_such_a_file_or_under_such_a_name(cli, source, name):
    cli("tables", "--write", "slash", "-o", source)
    assert cli("tables", "new.fight", source, "--critical", name)[0] == 0
    assert "caf?" in cli("export", "new.fight", "--format", "jsonl")[1]


def test_the_servers_pages_downloads_and_errors_can_name_such_a_file(odd):
    with closing(SharedFight(str(odd))) as shared:
        client = TestClient(create_app(shared), "http://127.0.0.1")
        assert "<title>caf? " in client.get("/").text
        for format, (suffix, _) in FORMATS.items():
            assert client.get(f"/export/{format}").headers["Content-Disposition"].endswith(f"caf%3F.{suffix}")
        with half_copied(odd):
            assert "caf?.fight is damaged" in client.get("/api/view").json()["error"]


def test_the_prompt_refuses_a_line_that_is_not_utf_8_and_goes_on(bridge):
    result = subprocess.run(
        [*PROGRAM, "play", bridge],
        input=b"note caf\xe9\nnote fine\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "utf-8:strict"},
    )
    assert (result.returncode, b"Type it again" in result.stdout) == (0, True)
    assert b"36  Note: fine" in result.stdout
