"""Which of the table's own options made a difference, and the entries that set them.

Each is tried at its default, to see whether the outcome changes. So no rule need say which options it read.
"""

from collections.abc import Callable

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.dice import Dice, spelled_out
from core.engine.state import State
from events.entry import Step
from events.errors import Refusal
from events.setup.settings import SetOption
from events.text import sentence
from projections.explanations.explanation import Row, Section
from projections.explanations.provenance import Provenance


def behind(rulebook: Rulebook, provenance: Provenance, outcome: Callable[[State], object]) -> list[Section]:
    state, switches = provenance.state, [module.switch for module in rulebook.modules]
    changed = [each for each in rulebook.options.values() if each.is_changed(state) and each not in switches]
    actual = outcome(state) if changed else None
    rows = [
        Row(each.text(state), each.key, entries, f"{_capital(each.help)} Usually {each.usual_text(state)}.")
        for each in changed
        if each.default
        and (entries := provenance.option(each.key))
        and outcome(replace(state, options=state.options | {each.key: ""})) != actual
    ]
    return [Section("House rules", rows)] if rows else []


def behind_a_step(rulebook: Rulebook, provenance: Provenance, step: Step) -> list[Section]:
    """`provenance` has followed the fight up to the step."""
    if not step.events or isinstance(step.command, SetOption) or type(step.command) not in rulebook.verbs:
        return []
    command = spelled_out(step.command, step.dice)

    def events(state: State) -> object:
        try:
            return rulebook.decide(state, command, Dice(command, "", lenient=True), step.rules).events
        except Refusal:
            return None

    return behind(rulebook, provenance, events)


def _capital(words: str) -> str:
    return sentence(words[:1].upper() + words[1:])
