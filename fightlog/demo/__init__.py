"""The fight that `fightlog demo` plays, and the dispute that it settles."""

from importlib.resources import files

COMPLAINT = "Aldric's player: “But I had my shield up against Nob!”"
DISPUTED = 28
CORRECTION = f"fix {DISPUTED} shield"


def script() -> str:
    return files(__name__).joinpath("bridge.txt").read_text(encoding="utf-8")
