"""`make lint` type-checks only the scripts that ask for it, so each new one must."""

from tests.support import ROOT

STATIC = ROOT / "fightlog/pages/static"
# They were written before there were types. Add none.
UNTYPED = {
    ".": "folder",
    "common": "board dom hands server slow stream theme working",
    "disputes": "entry hearing loose_ends",
    "forms": "chances dialog fields form questions replies sending sheet verbs",
    "players": "main outbox own record revision seat",
    "players/acting": "defence turn",
    "replay": "evaluation frames live report review stage viewer",
    "screen": "chances combatants command header hotkeys main table timeline waiting",
    "screen/camp": "camp forecasts",
    "screen/turn": "attack draft odds turn",
    "setup": "exports roster seats settings tables",
}


def test_every_new_script_is_type_checked():
    found = {
        each for each in STATIC.rglob("*.js") if not each.read_text("utf-8").startswith("// @ts-check\n")
    }
    assert found == {STATIC / folder / f"{name}.js" for folder in UNTYPED for name in UNTYPED[folder].split()}
