"""Setting table options, and the GM's notes."""

from itertools import pairwise

from core.options import OPTIONS, severity_thresholds
from core.registry import decides, folds, only_recorded
from core.ruling import Ruling
from core.state import State
from events.errors import Refusal, shown, suggestion
from events.options import Note, Noted, OptionSet, SetOption

only_recorded(Noted)


@folds(OptionSet)
def _option_set(state: State, event: OptionSet) -> None:
    state.options = state.options | {event.key: event.value}


@decides(SetOption)
def set_option(ruling: Ruling, command: SetOption) -> None:
    if not command.settings:
        raise Refusal("Name an option and its value, as in `option criticals=manual`.")
    for key, typed in command.settings.items():
        if key not in OPTIONS:
            raise Refusal(f"There is no option called {shown(key)}. {suggestion(key, OPTIONS)}")
        value = OPTIONS[key].accepted(typed)
        if key == "severities" and any(low >= high for low, high in pairwise(severity_thresholds(value))):
            raise Refusal(f"The severities must rise. Give {OPTIONS[key].form}.")
        ruling.emit(OptionSet(key, value))


@decides(Note)
def note(ruling: Ruling, command: Note) -> None:
    ruling.emit(Noted(command.text, command.public))
