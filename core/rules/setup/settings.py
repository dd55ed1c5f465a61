"""Setting table options, and the GM's notes."""

from core.engine.decision import Decision
from core.engine.messages import refuse
from core.engine.rule import Rule
from core.engine.state import State
from events.setup.settings import Note, Noted, OptionSet, SetOption
from events.text import suggestion

RULE = Rule("options and notes", "Set-up and turns")
NO_OPTION_NAMED = RULE.message(
    "no-option-named", "Name an option and its value.", "For example: `option criticals=manual`"
)
NO_SUCH_OPTION = RULE.message("no-such-option", "There is no option called {key:quoted}.")
RULE.records(Noted)


@RULE.folds(OptionSet)
def _option_set(state: State, event: OptionSet) -> None:
    state.options = state.options | {event.key: event.value}


@RULE.decides(SetOption)
def set_option(decision: Decision, command: SetOption) -> None:
    if not command.settings:
        raise NO_OPTION_NAMED()
    known = decision.rules.options
    for key, typed in command.settings.items():
        if key not in known:
            raise NO_SUCH_OPTION(suggestion(key, known), key=key)
        decision.emit(OptionSet(key, known[key].accepted(typed)))
    for order in decision.rules.orders:
        refuse(order.broken_in(decision.state))


@RULE.decides(Note)
def note(decision: Decision, command: Note) -> None:
    decision.emit(Noted(command.text, command.public))
