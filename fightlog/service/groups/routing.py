"""Whether a typed command is to be expanded, or entered as one. Every command loads this, and no more."""

from msgspec.structs import replace

from core.basics.options import PASS_FALLEN
from core.engine.dice import MAIN_ROLL, typed_dice
from core.engine.state import State
from core.rules.attack import area
from core.rules.turns.rounds import STANDING_IS_A_LINE
from events.base import Command, TurnPass
from events.combat.attacks import Attack
from events.combat.turns import Next
from events.history import Fix, Insert
from fightlog.language.naming.groups import groups_in
from replay.timeline.timeline import Timeline


def as_several(state: State, command: Command, *, at_the_table: bool) -> Command | None:
    """The command to expand, if it may become several entries."""
    if isinstance(command, Fix | Insert) and isinstance(step := command.command, Next) and step.standing:
        raise STANDING_IS_A_LINE()
    if groups_in(command):
        return command
    if not isinstance(command, TurnPass):
        return None
    asked = command.standing if isinstance(command, Next) else None
    is_standing = at_the_table and PASS_FALLEN.of(state) if asked is None else asked
    return _plain(command) if is_standing else None


def as_one(timeline: Timeline, at: int, command: Command) -> Command:
    return _at_the_shared_roll(timeline, at, _plain(command))


def _plain(command: Command) -> Command:
    return replace(command, standing=None) if isinstance(command, Next) else command


def _at_the_shared_roll(timeline: Timeline, at: int, command: Command) -> Command:
    """A new roll for any target of an area attack is one for the entry that holds their roll."""
    if not (isinstance(command, Fix) and isinstance(new := command.command, Attack)):
        return command
    if not (area.shares_a_roll(new) and area.has_typed_roll(new)):
        return command
    roll = {MAIN_ROLL: typed_dice(new).get(MAIN_ROLL, ()), "total": new.total}
    old = timeline.step(command.entry, at).command
    holders = [
        step
        for step in timeline.steps_before(command.entry, at)
        if isinstance(step.command, Attack) and step.command.area and not step.dropped
    ]
    if not (holders and isinstance(old, Attack) and replace(old, **roll) == new):
        return command
    return Fix(holders[-1].number, replace(holders[-1].command, **roll))
