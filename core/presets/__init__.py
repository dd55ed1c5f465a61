"""The presets that come with Fightlog. docs/rules.md says what each does."""

from collections.abc import Mapping
from functools import cache

from msgspec import toml

from events.conditions.marks import MarkKeys, Preset
from events.text import slug


@cache
def built_in() -> Mapping[str, Preset]:
    """By the slug of each one's name, in the order of the file."""
    from importlib.resources import files

    listed = toml.decode(files(__name__).joinpath("presets.toml").read_bytes(), type=dict[str, MarkKeys])
    return {slug(name): Preset(name, keys) for name, keys in listed.items()}
