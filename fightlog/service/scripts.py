"""A script's lines. An exported one is stored data, and keeps the defaults that it was made under."""

import re
from typing import NamedTuple

from events.entry import defaults_of
from events.setup.settings import SetOption
from fightlog.language.writer import write
from replay.timeline.timeline import Timeline

_HEADER = re.compile(r"# A Fightlog script(?:, of rules version ([0-9]{1,4}))?\. `fightlog run ")
_DEFAULTS = re.compile(r"option((?: [a-z-]+=[^\s\"#]+)+) +# the defaults")
_RELEASED = 2  # the last rules, and the last format, whose scripts did not spell out their defaults


class Script(NamedTuple):
    lines: list[str]
    rules: int = 0  # the version that an export was played under
    defaults: dict[str, str] | None = None
    is_released: bool = False  # its header names no version


def read_script(text: str) -> Script:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not (header := _HEADER.match(lines[0])):
        return Script(lines)
    if not header[1]:
        return Script(lines, _RELEASED, defaults_of(_RELEASED), is_released=True)
    if not (spelled := _DEFAULTS.match("".join(lines[1:2]))):
        return Script(lines, int(header[1]))
    pairs = (each.partition("=") for each in spelled[1].split())
    return Script([lines[0], "", *lines[2:]], int(header[1]), {key: value for key, _, value in pairs})


def take_defaults(timeline: Timeline, defaults: dict[str, str]) -> str:
    """An empty fight begins anew with them, so that entries keep their numbers. Any other needs this line."""
    known, own = timeline.rulebook.options, timeline.log.beginning().options
    other = {k: v for k, v in defaults.items() if k not in known or v != own.get(k, known[k].default)}
    if other and not timeline.head().number and other.keys() <= known.keys():
        timeline.store.begin_anew(own | {key: known[key].accepted(value) for key, value in other.items()})
        return ""
    return write(SetOption(other)) if other else ""
