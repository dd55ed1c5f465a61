import json

import pytest

from tests.forecasts.scene import paper
from tests.support import has

KEYS = {"runs", "party_wins", "any_death", "margin", "rounds", "combatants"}


def test_the_json_has_the_promised_keys_and_the_same_again_with_a_change(cli, bridge):
    status, out, _ = cli("forecast", bridge, "--runs", 4, "--json")
    plain = json.loads(out)
    assert (status, plain["runs"], "changed" in plain) == (0, 4, False)
    assert plain.keys() >= KEYS
    assert [each["name"] for each in plain["combatants"]] == ["Aldric", "Brynn", "Grub", "Nob", "Snik"]
    assert {key: plain["combatants"][4][key] for key in ("dropped", "dead")} == {"dropped": 1, "dead": 1}
    both = json.loads(cli("forecast", bridge, "--runs", 4, "--json", "--if", "fix 28 shield")[1])
    assert both["changed"].keys() >= KEYS


def test_the_text_has_the_verdict_the_chances_each_heros_risk_and_what_is_left_out(cli):
    paper("ob=900", "ob=900", "next").copies().fork("a.fight")
    status, out, _ = cli("forecast", "a.fight", "--runs", 100, "--if", "drop 6", "--tactics", "SIMPLE")
    assert status == 0
    about, verdict, headings, ann, change, *_ = (" ".join(line.split()) for line in out.splitlines() if line)
    assert has(about, "entry 6", "round 1", "100 runs", "simple")
    assert has(verdict, "Overwhelming", "wins", "0%", "±4", "death", "100%", "1 round")
    assert (has(headings, "Falls", "Dies", "Falls", "Dies", "changed"), ann) == (True, "Ann 100% 100% 0% 0%")
    assert has(change, "win", "rises", "0%", "100%", "±3", "death", "falls", "100%", "0%", "±3", "easy")
    assert "position, flight and cunning" in out


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--show", "worst"], 2, "go together"),
        (["-o", "new.fight"], 2, "go together"),
        (["--runs", "-5"], 1, "from 1 to"),
        (["--runs", "many"], 2, "--runs"),
        (["--encounter", "ford"], 1, "no encounter"),
        (["--if", ""], 1, "changes nothing"),
        (["--at", "0"], 1, "side heroes"),
    ],
)
def test_a_bad_request_names_its_cause(cli, bridge, arguments, status, cause):
    result = cli("forecast", bridge, *arguments)
    assert (result[0], result[1]) == (status, "")
    assert cause in result[2]


def test_a_forecast_creates_no_file(cli, tmp_path):
    assert cli("forecast", "missing.fight")[0] == 1
    assert list(tmp_path.iterdir()) == []
