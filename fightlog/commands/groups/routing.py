"""Whether a typed command is to be expanded, or entered as one. Every command loads this, and no more."""

from typing import TypeVar, cast

from msgspec.structs import replace

from core.basics.options import PASS_FALLEN
from core.engine.dice import MAIN_ROLL, typed_dice
from core.engine.state import State
from core.rules.attack import area
from core.rules.turns.rounds import PASSES_ARE_A_LINE
from events.base import Command, TurnPass
from events.challenges import Uphold
from events.combat.attacks import Attack
from events.combat.turns import End, Next, Start
from events.entry import Step
from events.history import Correction, Drop, Fix, Insert, Reroll
from events.setup.encounters import Bring
from fightlog.language.naming.groups import groups_in
from fightlog.language.naming.selections import Selection
from replay.timeline.timeline import Timeline

C = TypeVar("C", bound=Command)


def as_several(timeline: Timeline, state: State, command: Command, *, at_the_table: bool) -> Command | None:
    """The command to expand, if it may become several entries."""
    if isinstance(command, Fix) and passes_on(command.command):
        raise PASSES_ARE_A_LINE()
    if is_of_many(timeline, command):
        return command
    step = command.command if isinstance(command, Insert) else command
    if groups_in(command) or is_of_an_encounter(step) or passes_on(step):
        return command
    if isinstance(command, Uphold) and not command.unchanged:
        return command
    if not isinstance(command, TurnPass):
        return None
    is_declined = isinstance(command, Next) and command.standing is False
    return command if at_the_table and PASS_FALLEN.of(state) and not is_declined else None


def passes_on(command: Command) -> bool:
    return isinstance(command, Next) and bool(command.standing or command.until)


def is_of_many(timeline: Timeline, command: Command) -> bool:
    """Whether it corrects a selection, or takes back a correction, which may be several entries."""
    if not isinstance(command, Correction):
        return False
    if isinstance(command.entry, Selection):
        return True
    named = timeline.require(command.entry, lowest=1)
    return isinstance(command, Drop) and isinstance(timeline.log.link(named).command, Correction)


def is_of_an_encounter(command: Command) -> bool:
    """Whether it brings a whole encounter on, or clears one away."""
    match command:
        case Bring():
            return not command.is_settled()
        case Start():
            return bool(command.encounter)
    return isinstance(command, End) and command.retire


def as_one(timeline: Timeline, at: int, command: C) -> C:
    return cast(C, _at_the_shared_roll(timeline, at, plain(command)))


def plain(command: C) -> C:
    return replace(command, standing=None, until="") if isinstance(command, Next) else command


def _at_the_shared_roll(timeline: Timeline, at: int, command: Command) -> Command:
    """A new roll for any target of an area attack is one for the entry that holds their roll."""
    if isinstance(command, Reroll):
        step = timeline.step(command.entry, at)
        holder = None if step.rolls else _holder(timeline, at, step)
        return Reroll(holder.number) if holder else command
    if not (isinstance(command, Fix) and isinstance(new := command.command, Attack)):
        return command
    if not (area.shares_a_roll(new) and area.has_typed_roll(new)):
        return command
    roll = {MAIN_ROLL: typed_dice(new).get(MAIN_ROLL, ()), "total": new.total}
    step = timeline.step(command.entry, at)
    if (holder := _holder(timeline, at, step)) and replace(step.command, **roll) == new:
        return Fix(holder.number, replace(holder.command, **roll))
    return command


def _holder(timeline: Timeline, at: int, step: Step) -> Step | None:
    if not (isinstance(step.command, Attack) and area.shares_a_roll(step.command)):
        return None
    earlier = (each for each in timeline.steps_before(step.number, at) if not each.dropped)
    attacks = (each for each in earlier if isinstance(each.command, Attack) and each.command.area)
    holders = [each for each in attacks if each.command.subject() == step.command.subject()]
    return holders[-1] if holders else None
