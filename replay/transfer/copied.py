"""Playing one log's entry on another, for a merge or a salvage."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from events.base import Command
from events.dice import Roll
from events.entry import Copied, Entry, Step
from events.errors import Refusal
from events.history import Correction, Fix, Insert
from replay.corrections.rounds.dice import with_rounds
from replay.proposals import Proposal, propose
from replay.timeline.timeline import Position, Timeline

Renumber = Callable[[int], int]  # from an entry's number there to its number here


def identity(entry: Entry, digest: bytes) -> str:
    """The same for an entry and all copies of it."""
    return entry.copied.source if entry.copied and entry.copied.source else digest.hex()


def propose_copy(
    timeline: Timeline,
    head: Position,
    entry: Entry,
    digest: bytes,
    draws: int,
    renumber: Renumber,
    *,
    may_conflict: bool = False,
) -> Proposal:
    """It made so many `draws` there. A step that is not legal becomes a conflict, and all else a Refusal."""
    command = _renumbered(entry.command, renumber)
    kept = replace(entry.copied, step=None, dice={}) if entry.copied else Copied()
    copied = replace(kept, source=identity(entry, digest), draws=max(0, draws))
    if isinstance(command, Correction):
        revised = [with_rounds(step) for step in entry.revisions]
        copied = replace(
            copied,
            may_conflict=may_conflict,
            dice=_rolled_for(revised, entry.number, head.number + 1, renumber),
        )
    elif not entry.is_history:
        step = with_rounds(entry.as_step())
        command, rules = _renumbered(step.command, renumber), entry.first_rules
        copied = replace(copied, step=Step(0, rules, command, step.dice, spare=step.spare, seat=entry.seat))
    proposal = propose(timeline, head, command, copied=copied)
    return proposal._replace(entry=replace(proposal.entry, time=entry.time, seat=entry.seat))


def _renumbered(command: Command, renumber: Renumber) -> Command:
    if isinstance(command, Fix | Insert):
        command = replace(command, command=_renumbered(command.command, renumber))
    if isinstance(command, Correction):
        return replace(command, entry=renumber(command.entry))
    return command.renumbered(renumber)


def _rolled_for(
    revised: list[Step], there: int, here: int, renumber: Renumber
) -> dict[int, tuple[Roll, ...]]:
    """By step, the dice of the correction that has these two numbers."""
    found = {}
    for step in revised:
        with suppress(Refusal):  # that step is not here
            if late := tuple(roll for roll in step.rolls if roll.late):
                found[here if step.number == there else renumber(step.number)] = late
    return found
