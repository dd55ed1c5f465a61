"""Rosters that come with Fightlog, so that a first fight needs no typing. Each is an ordinary roster file."""

BUILT_IN = ("party", "bestiary")


def source(name: str) -> bytes:
    from importlib.resources import files

    return files(__name__).joinpath(f"{name}.csv").read_bytes()
