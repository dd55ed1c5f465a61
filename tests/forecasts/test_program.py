import json

import pytest

from tests.forecasts.scene import paper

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
    assert [" ".join(line.split()) for line in out.splitlines() if line][:5] == [
        "From entry 6, in round 1: 100 runs, with simple tactics.",
        "Overwhelming. The party wins 0% of the time (±4), and the chance of a death in it is 100%. "
        "The fight is likely to last 1 round.",
        "Falls Dies Falls if changed Dies if changed",
        "Ann 100% 100% 0% 0%",
        "With the change, the chance to win rises from 0% to 100% (±3), and that of a death falls from "
        "100% to 0% (±3). It is then easy.",
    ]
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
        (["--at", "0"], 1, "side=heroes"),
    ],
)
def test_a_bad_request_names_its_cause(cli, bridge, arguments, status, cause):
    result = cli("forecast", bridge, *arguments)
    assert (result[0], result[1]) == (status, "")
    assert cause in result[2]


def test_a_forecast_creates_no_file(cli, tmp_path):
    assert cli("forecast", "missing.fight")[0] == 1
    assert list(tmp_path.iterdir()) == []
