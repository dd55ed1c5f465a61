"""Whether a typed command is to be expanded, or entered as one. Every command loads this, and no more."""

from msgspec.structs import replace

from core.basics.options import PASS_FALLEN
from core.engine.dice import MAIN_ROLL, typed_dice
from core.engine.state import State
from core.rules.attack import area
from core.rules.turns.rounds import STANDING_IS_A_LINE
from events.base import Command, TurnPass
from events.challenges import Uphold
from events.combat.attacks import Attack
from events.combat.turns import End, Next, Start
from events.entry import Step
from events.history import Fix, Insert, Reroll
from events.setup.encounters import Bring
from fightlog.language.naming.groups import groups_in
from replay.timeline.timeline import Timeline


def as_several(state: State, command: Command, *, at_the_table: bool) -> Command | None:
    """The command to expand, if it may become several entries."""
    if isinstance(command, Fix | Insert) and isinstance(step := command.command, Next) and step.standing:
        raise STANDING_IS_A_LINE()
    if groups_in(command) or is_of_an_encounter(command.command if isinstance(command, Insert) else command):
        return command
    if isinstance(command, Uphold) and not command.unchanged:
        return command
    if not isinstance(command, TurnPass):
        return None
    asked = command.standing if isinstance(command, Next) else None
    is_standing = at_the_table and PASS_FALLEN.of(state) if asked is None else asked
    return _plain(command) if is_standing else None


def is_of_an_encounter(command: Command) -> bool:
    """Whether it brings a whole encounter on, or clears one away."""
    match command:
        case Bring():
            return not command.is_settled()
        case Start():
            return bool(command.encounter)
    return isinstance(command, End) and command.retire


def as_one(timeline: Timeline, at: int, command: Command) -> Command:
    return _at_the_shared_roll(timeline, at, _plain(command))


def _plain(command: Command) -> Command:
    return replace(command, standing=None) if isinstance(command, Next) else command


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
