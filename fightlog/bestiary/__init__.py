"""Rosters that come with Fightlog, so that a first fight needs no typing. Each is an ordinary roster file."""

from importlib.resources import files

BUILT_IN = ("party", "bestiary")


def source(name: str) -> bytes:
    return files(__name__).joinpath(f"{name}.csv").read_bytes()
