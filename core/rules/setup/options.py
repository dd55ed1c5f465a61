"""Setting table options, and the GM's notes."""

from itertools import pairwise

from core.basics.options import OPTIONS, severity_thresholds
from core.engine.decision import Decision
from core.engine.registry import decides, folds, only_recorded
from core.engine.state import State
from events.errors import Refusal
from events.setup.options import Note, Noted, OptionSet, SetOption
from events.text import quote_input, suggestion

only_recorded(Noted)


@folds(OptionSet)
def _option_set(state: State, event: OptionSet) -> None:
    state.options = state.options | {event.key: event.value}


@decides(SetOption)
def set_option(decision: Decision, command: SetOption) -> None:
    if not command.settings:
        raise Refusal("Name an option and its value, as in `option criticals=manual`.")
    for key, typed in command.settings.items():
        if key not in OPTIONS:
            raise Refusal(f"There is no option called {quote_input(key)}. {suggestion(key, OPTIONS)}")
        value = OPTIONS[key].accepted(typed)
        if key == "severities" and any(low >= high for low, high in pairwise(severity_thresholds(value))):
            raise Refusal(f"The severities must rise. Give {OPTIONS[key].form}.")
        decision.emit(OptionSet(key, value))


@decides(Note)
def note(decision: Decision, command: Note) -> None:
    decision.emit(Noted(command.text, command.public))
