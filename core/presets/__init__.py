"""The presets and abilities that come with Fightlog. docs/conditions.md says what each does."""

from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from msgspec import toml
from msgspec.structs import replace

from events.combat.abilities import Ability
from events.conditions.marks import MarkKeys, Preset
from events.text import slug

T = TypeVar("T")


def _read(file: str, kind: type[T]) -> T:
    from importlib.resources import files

    return toml.decode(files(__name__).joinpath(file).read_bytes(), type=kind)


@cache
def built_in(*, automatic: bool = True) -> Mapping[str, Preset]:
    """By the slug of each one's name."""
    listed = _read("presets.toml", dict[str, dict[str, MarkKeys]])
    chosen = listed["always"] | listed["automatic" if automatic else "reminders"]
    return {slug(name): Preset(name, keys) for name, keys in sorted(chosen.items())}


@cache
def abilities() -> Mapping[str, Ability]:
    return {
        name: replace(each, name=name) for name, each in _read("abilities.toml", dict[str, Ability]).items()
    }
