"""What the rules say when they refuse, advise or flag: a code, which is stored, and words for it."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from events.errors import Refusal
from events.facts import Cause
from events.text import counted, quote_input

Value = str | int | tuple[str, ...]


class Statement(NamedTuple):
    """A message with its values filled in."""

    text: str
    cause: Cause


class RuleRefusal(Refusal):
    """A rule's reason why something can't be done. A rule may raise one, or return it to a query."""

    reason: Statement  # without the advice, which is only for someone typing the command now
    forcible = False
    since = 0  # the version of the rules that brought this ruling, if earlier ones allowed the command
    retry_fields: Mapping[str, Any] = {}
    offers: Mapping[str, Mapping[str, Any]] = {}  # by label, the fields with which the command would do

    def advising(self, advice: str) -> Self:
        if self.forcible:
            advice = f"{advice}, or add `force`." if advice else "Add `force` to override."
        self.args = (f"{self.reason.text} {advice}" if advice else self.reason.text,)
        return self

    def without_force(self, advice: str) -> Self:
        """For a command that has no `force`."""
        self.forcible = False
        return self.advising(advice)

    def offering(self, label: str, **fields: Any) -> Self:
        """A way round it that a form can show as a button."""
        self.offers = {**self.offers, label: fields}
        return self

    def retry_with(self, **fields: Any) -> Self:
        """Only a part of the command is refused. A correction tries it again with these fields."""
        self.retry_fields = fields
        return self


class Message(NamedTuple):
    """`text` is what the user reads, with its values in braces.

    The text is plain words, as every page may show it. Only the `advice` quotes the language, between
    backticks, and a page is given the names of its own controls in their place.

    `{name:quoted}` quotes what a user typed, `{days:day}` counts, and `{names: or }` joins a tuple.
    A value that is itself only wording must be called `label`, so that the audit leaves it out.
    """

    code: str
    text: str
    advice: str = ""
    forcible: bool = False  # `force` overrides it, and the advice goes on to say so
    since: int = 0

    def fill(self, values: Mapping[str, Value]) -> str:
        return _filled(self.text, values)

    def advice_for(self, values: Mapping[str, object]) -> str:
        return _filled(self.advice, values)

    def say(self, **values: Value | RuleRefusal) -> Statement:
        words = {key: v.reason.text if isinstance(v, RuleRefusal) else v for key, v in values.items()}
        stored = {key: v.reason.cause if isinstance(v, RuleRefusal) else v for key, v in values.items()}
        return Statement(self.fill(words), Cause(self.code, stored))

    def __call__(self, advice: str = "", /, **values: Value | RuleRefusal) -> RuleRefusal:
        """A refusal for this reason. `advice` takes the place of the usual advice."""
        refusal = RuleRefusal()
        refusal.reason, refusal.forcible = self.say(**values), self.forcible
        refusal.code, refusal.since = self.code, self.since
        return refusal.advising(advice or self.advice_for(values))


def refuse(refusal: RuleRefusal | None) -> None:
    """Raise the refusal, if there is one."""
    if refusal:
        raise refusal


class _Formatted(NamedTuple):
    value: object

    def __format__(self, style: str) -> str:
        if isinstance(self.value, tuple):
            return style.join(self.value)
        if isinstance(self.value, int) and style:
            return counted(self.value, style)
        return quote_input(str(self.value)) if style == "quoted" else str(self.value)


def _filled(template: str, values: Mapping[str, object]) -> str:
    if ":" not in template and tuple not in map(type, values.values()):  # no value has a style
        return template.format_map(values)
    return template.format_map({key: _Formatted(value) for key, value in values.items()})


# The engine's own messages. Each rule declares the rest.
NOBODY_CALLED = Message("nobody-called", "There is nobody called {name:quoted}.")
IS_DEAD = Message("dead", "{name} is dead.", "If that was a mistake, `undo` or `fix` the entry that did it.")
ROLL_AND_TOTAL = Message(
    "roll-and-total", "Give the roll's faces or its total, not both.", "Leave out `total=`."
)
UNUSED_DIE = Message("unused-die", "No die called {slot:quoted} is rolled here.", "Leave it out.")
NOT_A_FACE = Message("not-a-face", "{face} is not a face of the d{sides} for {label}.")
TOO_MANY_FACES = Message(
    "too-many-faces", "Too many faces for {label}: the roll ends at {faces}.", "Leave out the rest."
)
TOO_FEW_FACES = Message(
    "too-few-faces",
    "There are {count} dice for {label}, and fewer faces.",
    "Give each one's face, as in 3,4, or end with ? for the engine to roll the rest.",
)
BAD_OPTION_VALUE = Message("bad-option-value", "{value:quoted} is not a value of the option {key}.")
OPTIONS_CONTRADICT = Message(
    "options-contradict", "These options contradict each other: {label}.", "Change both at once."
)
MODULE_OFF = Message(
    "module-off", "That is one of the {module} rules.", "Turn them on with `option {module}=on`."
)
ENDLESS_CHAIN = Message(
    "endless-chain",
    "That sets off a chain of more than {most} triggers.",
    "Shorten it with `preset` or `unmark`.",
)
ENGINE_MESSAGES = (
    ENDLESS_CHAIN,
    NOBODY_CALLED,
    IS_DEAD,
    ROLL_AND_TOTAL,
    UNUSED_DIE,
    NOT_A_FACE,
    TOO_MANY_FACES,
    TOO_FEW_FACES,
    BAD_OPTION_VALUE,
    OPTIONS_CONTRADICT,
    MODULE_OFF,
)
