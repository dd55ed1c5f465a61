"""Carrying a corrected name over into the steps that follow.

A name changes when the step that gave it is corrected, and when a step that renames is put in or taken out.
The change holds until a later step renames or retires that combatant: then the old name may be another's.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from core.engine.state import State
from core.rules.field.zones import zones_of
from events.base import Command, Removal, Renaming
from events.dice import Roll
from events.entry import Entry, Step
from events.errors import Refusal
from events.facts import Cause
from events.history import Insert
from events.references import OwnedDie, RefersTo, names_in, rewrite
from events.setup.combatants import CombatantAdded, Renamed
from events.setup.field import ZoneRemoved
from replay.timeline.timeline import Timeline


def names_changed(was: Step | None, now: Step) -> dict[str, str]:
    """What the later steps call anyone, and what they must call them once `now` replaces `was`."""
    before, after = (renaming_by(step) if step else {} for step in (was, now))
    names = {old: new for old, new in after.items() if old not in before}
    names |= {called: after.get(old, old) for old, called in before.items()}
    names |= now.command.renames(was.command) if was else {}
    return {old: new for old, new in names.items() if old != new}


def renaming_by(step: Step) -> dict[str, str]:
    """A conflict counts, since the steps after it were typed when it was legal."""
    return {} if step.dropped else step.command.renaming()


def retired_by(step: Step) -> list[str]:
    return [event.name for event in step.events if isinstance(event, Removal)]


def still_changed(names: Mapping[str, str], step: Step) -> Mapping[str, str]:
    """Those that hold after a later step, as it stood."""
    ended = {*renaming_by(step), *retired_by(step)}
    return {old: new for old, new in names.items() if old not in ended} if ended else names


def carried_through(later: Iterable[Step], names: Mapping[str, str], giver: int = 0) -> Iterator[Step]:
    """`giver` is the step that gave the old names, if it is among them."""
    for step in later:
        # Someone whose `add` had been dropped was never retired, and yet the name was free.
        if names and step.events and step.number != giver and (given := step.command.newcomers()):
            names = {old: new for old, new in names.items() if old not in given}
        yield renamed(step, names) if names else step
        names = still_changed(names, step)


def with_renamings_of(now: Step, was: Step | None) -> Step | None:
    """The corrected step as it stood, made to fit the later ones, which have been given today's names."""
    if renaming_by(now) == (renaming_by(was) if was else {}):
        return was
    others = (event for event in (was.events if was else ()) if not isinstance(event, Renaming))
    return replace(was or now, events=(*others, *starmap(Renamed, renaming_by(now).items())))


def renamed(step: Step, names: Mapping[str, str]) -> Step:
    """The step with each old name changed to its new one, in its dice too."""
    dice, spare = (tuple(_renamed_roll(roll, names) for roll in rolls) for rolls in (step.dice, step.spare))
    slots = {old.slot: new.slot for old, new in zip(step.dice, dice, strict=True)}
    shorthands = {
        roll.slot
        for roll in (*dice, *spare)
        if roll.die and "." not in roll.slot and roll.slot != roll.die.slot
    }

    def typed_slot(slot: str) -> str:
        return slot if slot in shorthands else _renamed_slot(slot, names, bare=step.command.rolls_for_each)

    new = rewrite(step, RefersTo.COMBATANT, lambda name: names.get(name, name))
    new = rewrite(new, RefersTo.ANYTHING, lambda value: _renamed_value(value, names))
    events = tuple(rewrite(event, RefersTo.DIE, lambda slot: slots.get(slot, slot)) for event in new.events)
    command = rewrite(new.command, RefersTo.DIE, typed_slot)
    return replace(new, command=command, events=events, dice=dice, spare=spare)


def with_own_dice_renamed(step: Step, former: Command, names: Mapping[str, str]) -> Step:
    """The step that gives the names, whose new command may still have dice typed under the old ones."""
    new = renamed(step, names)
    rolls = new.command.rolls if step.command.rolls == former.rolls else step.command.rolls
    return replace(new, command=replace(step.command, rolls=rolls))


def _renamed_roll(roll: Roll, names: Mapping[str, str]) -> Roll:
    new = rewrite(roll, RefersTo.COMBATANT, lambda name: names.get(name, name))
    if new.die and new.die.mark:
        return replace(new, slot=_renamed_slot(roll.slot, names))
    return replace(roll.given_to(new.die), awaits=new.awaits) if new.die else roll


def _renamed_slot(slot: str, names: Mapping[str, str], *, bare: bool = False) -> str:
    """Its owner's name comes first, and a source's may follow the test, as in `Ann.cool.Wight`."""
    for old, new in names.items():
        if found := re.fullmatch(rf"(?i)(.+\.[^.]+\.){re.escape(old)}(\.[^.]+)?", slot):
            slot = found[1] + new + (found[2] or "")
            break
    die = OwnedDie.in_slot(slot, names, bare=bare)
    return replace(die, owner=names[die.owner]).slot if die else slot


def _renamed_value(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, Cause):
        return replace(value, values=_renamed_value(value.values, names))
    if isinstance(value, dict):
        return {key: _renamed_value(each, names) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(_renamed_value(each, names) for each in value)
    return names.get(value, value)


def refuse_taken(later: Iterable[Step], names: Mapping[str, str]) -> None:
    """Were two combatants to share a name, the commands of one would pass to the other."""
    for step in later:
        wanted = {name.casefold() for name in names.values()}
        for event in step.events:
            if isinstance(event, CombatantAdded) and event.name.casefold() in wanted:
                raise _taken(step.number, f"adds another {event.name}", step.command.naming_key)
            if isinstance(event, Renaming) and event.new.casefold() in wanted and event.name not in names:
                raise _taken(step.number, f"calls somebody else {event.new}", "new")
        names = still_changed(names, step)


def refuse_given_back(later: Sequence[Step], names: Mapping[str, str], own: Command) -> None:
    """The same for a name that its first bearer gets back, from a newcomer whose `add` has been dropped."""
    given_back = set(names.values()) - {*own.renaming().values(), *own.newcomers()}
    for place, step in enumerate(later):
        for name in given_back.intersection(step.command.newcomers()) if step.dropped else ():
            if any(name in names_in(each) for each in later[place + 1 :]):
                raise Refusal(
                    f"Entry {step.number}, though dropped, added another {name}, whom later entries name. "
                    f"First put it back under another name, with `fix {step.number}` and its whole line."
                )
        given_back &= {*(names := still_changed(names, step)).values()}


def _taken(entry: int, what: str, key: str) -> Refusal:
    return Refusal(
        f"Entry {entry} {what}. Choose another name, or first change that one with `fix {entry} {key}=…`."
    )


def following_prepared(later: Iterable[Step], former: Command, command: Command) -> Iterator[Step]:
    """A prepared kind's corrected name, or its encounter's, holds until another is prepared under the old."""
    old, new = former.prepares(), command.prepares()
    for step in later:
        if step.events and step.command.prepares() == old:
            old = None
        yield replace(step, command=step.command.following(old, new)) if old and new else step
        if step.events and (names := step.command.renames_encounter()):
            old, new = (
                (names[1], each[1]) if each and each[0].casefold() == names[0].casefold() else each
                for each in (old, new)
            )


def following_an_encounter(later: Iterable[Step], former: Command, command: Command) -> Iterator[Step]:
    """A correction of the name that an encounter was renamed to holds until it is renamed again."""
    (source, old), (still, new) = (each.renames_encounter() or ("", "") for each in (former, command))
    holds = bool(old and new) and source == still
    for step in later:
        yield replace(step, command=step.command.following_an_encounter(old, new)) if holds else step
        if step.events and (names := step.command.renames_encounter()):
            holds &= names[0].casefold() != old.casefold()


def following_a_zone(
    later: Iterable[Step], former: Command, command: Command, state: State
) -> Iterator[Step]:
    """A zone's corrected name holds until that zone is removed. `state` is the one before it was laid."""
    (encounter, old), (still, new) = (each.zone_named() or ("", "") for each in (former, command))
    known = {name.casefold() for name in zones_of(state, encounter)}
    is_renamed = (
        bool(old and new) and encounter == still and known.isdisjoint((old.casefold(), new.casefold()))
    )
    for step in later:
        # An encounter's zones may come on at any time, and are then spoken of as the field's own.
        its_own, _ = step.command.zone_named() or step.command.prepares() or ("", "")
        if is_renamed and its_own.casefold() in ("", encounter):
            command = rewrite(
                step.command, RefersTo.ZONE, lambda z: new if z.casefold() == old.casefold() else z
            )
            is_renamed = not any(isinstance(e, ZoneRemoved) and e.zone == old for e in step.events)
            step = replace(step, command=command)
        yield step


def renamed_by(timeline: Timeline, correction: Entry) -> dict[str, str]:
    """The old and new names of anyone whom a correction renamed."""
    step = correction.revisions[0]
    is_new = isinstance(correction.command, Insert)
    return names_changed(None if is_new else timeline.step(step.number, at=correction.number - 1), step)


def renamings(timeline: Timeline, after: int, at: int) -> Iterator[tuple[int, dict[str, str]]]:
    """Those made since entry `after` that are in force after entry `at`, the earliest first.

    Each comes with the step that it holds from.
    """
    for number in timeline.in_force(at, including=after).corrections():
        if number > after and (names := renamed_by(timeline, entry := timeline.log.entry(number))):
            yield (
                entry.command.entry if isinstance(entry.command, Insert) else entry.revisions[0].number,
                names,
            )
