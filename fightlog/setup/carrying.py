"""What another fight can take from this one: its settings, and a party with its wounds."""

from collections.abc import Iterator, Sequence

from core.basics.figures import sheet_as_armed
from core.basics.options import is_friend
from core.engine.state import Combatant, State
from events.base import Command, Setting
from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.setup.settings import SetOption
from fightlog.language.naming.names import resolve
from replay.timeline.timeline import Timeline


def settings(timeline: Timeline) -> Iterator[Command]:
    """The seed is left out, or the new fight would roll the same dice again."""
    for step in timeline.steps(timeline.head().number):
        command = step.command
        if not isinstance(command, Setting) or step.dropped or step.conflict:
            continue
        if not isinstance(command, SetOption):
            yield command
        elif kept := {key: value for key, value in command.settings.items() if key != "seed"}:
            yield SetOption(kept)


def party(timeline: Timeline, names: Sequence[str]) -> list[Add]:
    state = timeline.head().state
    named = dict.fromkeys(resolve(name, state.combatants, "combatant") for name in names)
    chosen = [state.living(name) for name in named] or [
        who for who in state.combatants.values() if who.alive and is_friend(state, who)
    ]
    if not chosen:
        raise Refusal("Nobody living is on the players' side (heroes, party or players). Name who to carry.")
    return [_carried(state, who, timeline.rulebook.carried(who)) for who in chosen]


def _carried(state: State, who: Combatant, wounds: Carried) -> Add:
    return Add(who.name, sheet_as_armed(state, who), carried=None if wounds == Carried() else wounds)
