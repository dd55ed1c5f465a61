"""Setting a fight up from elsewhere: a roster's recruits, another file's settings, a party and its wounds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.basics.sides import in_party
from core.engine.dice import Dice
from core.engine.extension import LASTING_POCKETS
from core.engine.state import Combatant, State
from core.rulebook import decide
from core.rules.setup.combatants import first_free
from events.base import Command, Setting
from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.setup.options import SetOption
from fightlog.language.names import resolve
from fightlog.readers.picking import command_for
from fightlog.readers.recruits import Recruit
from projections.board.status import CombatantStatus, status_of
from replay.timeline.timeline import Timeline


class Converted(NamedTuple):
    recruit: Recruit
    figures: CombatantStatus


def preview(state: State, recruits: Iterable[Recruit]) -> list[Converted]:
    """Each recruit's figures as they would be in this fight."""
    bare = replace(state, combatants={}, round=0, active="", order=(), next_order=())
    converted = []
    for recruit in recruits:
        command = replace(command_for(recruit), count=None)
        after = decide(bare, command, Dice(command, "")).state
        converted.append(Converted(recruit, status_of(after, after.combatants[recruit.name])))
    return converted


def additions(state: State, recruits: Iterable[Recruit]) -> list[Add]:
    """Reinforcements are numbered on from those already there."""
    commands = map(command_for, recruits)
    return [replace(each, first=first_free(state, each.name)) if each.count else each for each in commands]


def settings_of(timeline: Timeline) -> Iterator[Command]:
    """The options, weapons and tables in force. The seed stays behind, or the same dice would come again."""
    for step in timeline.steps(timeline.head().number):
        command = step.command
        if not isinstance(command, Setting) or step.dropped or step.conflict:
            continue
        if not isinstance(command, SetOption):
            yield command
        elif kept := {key: value for key, value in command.settings.items() if key != "seed"}:
            yield SetOption(kept)


def party_of(state: State, names: Sequence[str]) -> list[Add]:
    """Those named, or else the players' living characters, with their wounds."""
    named = dict.fromkeys(resolve(name, state.combatants, "combatant") for name in names)
    chosen = [state.living(name) for name in named] or [
        who for who in state.combatants.values() if who.alive and in_party(state, who)
    ]
    if not chosen:
        raise Refusal("Nobody living is on the players' side (heroes, party or players). Name who to carry.")
    return [_carried(who) for who in chosen]


def _carried(who: Combatant) -> Add:
    pockets = {key: kept for key, kept in who.pockets.items() if key in LASTING_POCKETS}
    wounds = Carried(who.figures.max_hp - who.hp, who.bleed, who.dying, who.injuries, pockets)
    return Add(
        who.name, replace(who.sheet, weapon=who.weapon), carried=None if wounds == Carried() else wounds
    )
