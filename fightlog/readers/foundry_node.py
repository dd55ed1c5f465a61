"""A place in an actor's JSON, in which anything may be missing or of another shape."""

from typing import Any

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers.values import cell_text, whole


class Node:
    def __init__(self, value: Any, where: str, path: str = "") -> None:
        self.value = value
        self.where = where
        self.path = path

    def __getitem__(self, name: str) -> "Node":
        value = self.value.get(name) if isinstance(self.value, dict) else None
        return Node(value, self.where, f"{self.path}.{name}".lstrip("."))

    def each(self) -> list["Node"]:
        items = self.value if isinstance(self.value, list) else []
        return [Node(item, self.where, f"{self.path}[{at}]") for at, item in enumerate(items)]

    @property
    def system(self) -> "Node":
        """Old files call it data."""
        return self["system"] if self["system"].value else self["data"]

    @property
    def inner(self) -> "Node":
        """A field is {"value": 3} in some versions and a bare 3 in others."""
        return self["value"] if isinstance(self.value, dict) else self

    @property
    def text(self) -> str:
        return "" if isinstance(self.value, dict | list) else cell_text(self.value)

    @property
    def number(self) -> int:
        text = cell_text(self.value)
        number = 0 if text in ("", "-") else whole(text)
        if number is None:
            raise Refusal(f"{self.where}: {self.path} is {quote_input(text)}, where a whole number belongs.")
        return number
