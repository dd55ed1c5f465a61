"""A table option: stored as the text that the GM typed, and read as a value of its own type."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from core.engine.messages import BAD_OPTION_VALUE
from core.engine.state import State
from events.text import suggestion

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)


class Option(Generic[T]):
    def __init__(
        self,
        key: str,
        default: str,
        help: str,
        read: Callable[[str], T],
        *,
        choices: tuple[str, ...] = (),
        pattern: str = r".{1,40}",
        form: str = "up to 40 characters",
    ) -> None:
        """Without `choices`, a value must match `pattern`, which `form` describes. `read` may refuse too."""
        self.key = key
        self.default = default
        self.help = help
        self.choices = choices
        self._read = read
        self._pattern = pattern
        self._form = form
        self._usual = read(default)

    def of(self, state: State) -> T:
        if self.key in state.options:
            return self._read(state.options[self.key] or self.default)
        return self._usual

    def accepted(self, typed: str) -> str:
        """The text to store for what was typed."""
        if self.choices and typed.lower() not in self.choices:
            raise BAD_OPTION_VALUE(suggestion(typed, self.choices), value=typed, key=self.key)
        if not re.fullmatch(self._pattern, typed):
            raise BAD_OPTION_VALUE(f"Give {self._form}.", value=typed, key=self.key)
        text = typed.lower() if self.choices else typed
        self._read(text)
        return text


def one_of(key: str, choices: tuple[Choice, ...], help: str) -> Option[Choice]:
    """The first choice is the default."""
    by_text: dict[str, Choice] = {choice: choice for choice in choices}
    return Option(key, choices[0], help, lambda text: by_text.get(text, choices[0]), choices=choices)


def switch(key: str, help: str, *, default: bool = False) -> Option[bool]:
    choices = ("on", "off") if default else ("off", "on")
    return Option(key, choices[0], help, lambda text: text == "on", choices=choices)


def whole_number(key: str, default: int, help: str) -> Option[int]:
    return Option(key, str(default), help, int, pattern=r"[+-]?[0-9]{1,3}", form="a whole number under 1000")
