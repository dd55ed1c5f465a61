"""A table option: stored as the text that the GM typed, and read as a value of its own type.

Help, `why`, Settings, the summary sheet and the manual's tables are all made from these declarations.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from core.engine.messages import BAD_OPTION_VALUE, OPTIONS_CONTRADICT, RuleRefusal
from core.engine.state import State
from events.text import number, suggestion

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)

# In the order in which they are listed.
Topic = Literal[
    "Attacks",
    "Damage and criticals",
    "Defence",
    "Stun",
    "Health",
    "Activity",
    "Rounds",
    "Dice and checks",
    "Combatants",
    "Recovery",
    "The field",
    "The table",
    "Gritty",
    "Armoury",
]
DEFAULT = "default"  # typed as a value, and stored as an empty one


class Option(Generic[T]):
    topic: Topic = "The table"  # its rule sets this
    follows: "Option[T] | None" = None  # whose value it has, until it is given its own

    def __init__(
        self,
        key: str,
        default: str,
        help: str,
        read: Callable[[str], T],
        *,
        choices: tuple[str, ...] = (),
        pattern: str = r".{0,40}",
        form: str = "up to 40 characters",
    ) -> None:
        """Without `choices`, a value must match `pattern`, which `form` describes. `read` may refuse too."""
        self.key = key
        self.default = default
        self.help = help
        self.choices = choices
        self.form = form
        self._read = lru_cache(maxsize=16)(read)
        self._pattern = pattern
        self._usual = read(default)

    def of(self, state: State) -> T:
        if self.key in state.options and (text := state.options[self.key]):
            return self._read(text)
        return self.follows.of(state) if self.follows else self._usual

    def usual_text(self, state: State) -> str:
        return self.follows.text(state) if self.follows else self.default

    def text(self, state: State) -> str:
        """The value in force, as it would be typed."""
        return state.options.get(self.key) or self.usual_text(state)

    def is_changed(self, state: State) -> bool:
        """One that was given its own value stays changed, even if that which it followed comes to agree."""
        return bool(state.options.get(self.key)) and bool(self.follows or self.of(state) != self._usual)

    def accepted(self, typed: str) -> str:
        """The text to store for what was typed. Nothing at all puts it back to its default."""
        if not typed or (self.default and typed.lower() == DEFAULT):
            return ""
        if "," in self.default:  # a list, however it is spaced
            typed = re.sub(r"[\s,;]+", ",", typed).strip(",")
        if self.choices and typed.lower() not in self.choices:
            raise BAD_OPTION_VALUE(suggestion(typed, self.choices), value=typed, key=self.key)
        if not self._fits(typed):
            raise BAD_OPTION_VALUE(f"Give {self.form}.", value=typed, key=self.key)
        text = typed.lower() if self.choices else typed
        self._read(text)
        return text

    def _fits(self, typed: str) -> bool:
        return bool(re.fullmatch(self._pattern, typed))


class Number(Option[int]):
    def __init__(self, key: str, default: "int | Number", help: str, low: int = 0, high: int = 999) -> None:
        """A `default` that is another option is followed."""
        self.follows = None if isinstance(default, int) else default
        self.low, self.high = low, high
        form = f"a whole number from {number(low)} to {number(high)}"
        text = str(default) if isinstance(default, int) else default.default
        super().__init__(key, text, help, int, pattern=r"[+-]?[0-9]{1,4}", form=form)

    def accepted(self, typed: str) -> str:
        return super().accepted(typed.replace("−", "-"))

    def _fits(self, typed: str) -> bool:
        return super()._fits(typed) and self.low <= int(typed) <= self.high

    def share(self, state: State, amount: int, *, round_up: bool = False) -> int:
        """For an option that is a percentage."""
        return (amount * self.of(state) + (99 if round_up else 0)) // 100


class Rising(NamedTuple):
    """Numbers that would contradict each other if they did not rise in this order."""

    reason: str
    options: tuple[Number, ...]
    may_tie: bool

    def broken_in(self, state: State) -> RuleRefusal | None:
        for lower, higher in pairwise(self.options):
            if higher.of(state) - lower.of(state) < (0 if self.may_tie else 1):
                one, other = (f"{each.key} ({each.text(state)})" for each in (lower, higher))
                must = "at most" if self.may_tie else "less than"
                return OPTIONS_CONTRADICT(label=f"{one} must be {must} {other}, since {self.reason}")
        return None


def by_the_options(derive: Callable[[State], T]) -> Callable[[State], T]:
    """For what depends on the options alone, and is wanted at every blow. The latest answer is kept.

    A state's options are replaced and never changed in place, so the same ones need no second look.
    """
    latest: list[tuple[object, Any]] = [(None, None)]

    def answer(state: State) -> T:
        found: T
        options, found = latest[0]
        if options is not state.options:
            latest[0] = state.options, (found := derive(state))
        return found

    return answer


def one_of(key: str, choices: tuple[Choice, ...], help: str) -> Option[Choice]:
    """The first choice is the default."""
    by_text: dict[str, Choice] = {choice: choice for choice in choices}
    return Option(key, choices[0], help, lambda text: by_text.get(text, choices[0]), choices=choices)


def switch(key: str, help: str, *, default: bool = False) -> Option[bool]:
    choices = ("on", "off") if default else ("off", "on")
    return Option(key, choices[0], help, lambda text: text == "on", choices=choices)
