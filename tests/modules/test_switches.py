import pytest

from core.hooks import HookPoint
from tests.support import BRIDGE, duel, lost, play, refused


@pytest.mark.parametrize(
    ("line", "module"), [("grapple Bob", "gritty"), ("luck Ann", "gritty"), ("wear Ann flak", "armoury")]
)
def test_a_module_is_off_unless_the_table_turns_it_on(line, module):
    refused(duel(), line, f"option {module}=on")
    refused(duel(f"option {module}=on; option {module}=off"), line, f"option {module}=on")


def test_with_the_modules_off_a_fight_has_the_same_events_as_with_no_modules_at_all(monkeypatch):
    def played():
        return [reply.events for reply in play().run(BRIDGE)]

    with_modules_off = played()
    monkeypatch.setattr(HookPoint, "hooks", lambda point, state: [])
    assert played() == with_modules_off


def test_a_modules_action_is_corrected_and_explained_like_any_other():
    fight = duel(options="gritty=on")
    prepared = fight.do("prepare bonus").number
    attack = play("next; next", fight=fight).do("attack Bob roll=60").number
    assert any("prepared" in row and f"entry {prepared}" in row for row in fight.why(attack).splitlines())
    fight.do(f"fix {prepared} damage")
    assert lost(fight) == 20
    assert fight.audit().ok
