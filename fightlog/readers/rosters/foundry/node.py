"""Look into an actor's JSON, whichever version of Foundry wrote it."""

from typing import Any

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers.formats.values import cell_text, keyword, parse_integer


class Node:
    """A value in an actor's JSON. Looking up what is missing gives an empty node, and never an error."""

    def __init__(self, value: Any, where: str, path: str = "") -> None:
        self.value = value
        self.where = where
        self.path = path

    def __getitem__(self, name: str) -> "Node":
        value = self.value.get(name) if isinstance(self.value, dict) else None
        return Node(value, self.where, f"{self.path}.{name}".lstrip("."))

    def elements(self) -> list["Node"]:
        items = self.value if isinstance(self.value, list) else []
        return [Node(item, self.where, f"{self.path}[{at}]") for at, item in enumerate(items)]

    @property
    def length(self) -> int:
        return len(self.value) if isinstance(self.value, list) else 0

    @property
    def system(self) -> "Node":
        """The game system's own fields, which old files keep under `data`."""
        return self["system"] if self["system"].value else self["data"]

    @property
    def unwrapped(self) -> "Node":
        """A field is {"value": 3} in some versions and a bare 3 in others."""
        return self["value"] if isinstance(self.value, dict) else self

    def field(self, name: str) -> "Node":
        return self.system[name].unwrapped

    @property
    def name(self) -> str:
        return self["name"].text

    @property
    def kind(self) -> str:
        return keyword(self["type"].text)

    @property
    def text(self) -> str:
        return "" if isinstance(self.value, dict | list) else cell_text(self.value)

    @property
    def number(self) -> int:
        text = cell_text(self.value)
        number = 0 if text in ("", "-") else parse_integer(text)
        if number is None:
            raise Refusal(f"{self.where}: {self.path} is {quote_input(text)}, where a whole number belongs.")
        return number


def is_switched_on(item: Node, actor: Node) -> bool:
    """Only where an item is too old to say does the actor's list of excluded traits count."""
    disabled, excluded = item.system["disabled"].value, actor.system["excludedTraits"].value
    if disabled is None:
        return not (isinstance(excluded, list) and item["_id"].value in excluded)
    return disabled is not True


def is_equipped(item: Node) -> bool:
    """True too of whatever can't be taken off."""
    states = [item.field(name).value for name in ("equipped", "worn")]
    return item.kind not in ("armour", "weapon", "trapping") or any(states) or states == [None, None]
