"""Commands name an injury by its place in a list. When a correction shifts the list, they follow it.

While each injury that a field names is there, the field is given the new numbers. Otherwise it stays as it
is, and the step remembers the injuries by their origins, so that it finds them again if they come back.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from core.rules.corrections import INJURY_GONE
from events.base import Command
from events.dice import Roll
from events.entry import Step
from events.references import InjuryOrigin, OwnedDie, named_injury, rollers_injuries
from replay.corrections.references.origins import Origins

_TYPED_DICE = "rolls"

Reference = tuple[str, int | None]  # a patient, and a number unless it was left out


class Followed(NamedTuple):
    step: Step  # as it is to be stored
    playable: Command | None  # with today's numbers; None if the injury that it treats has gone
    short_of: tuple[str, ...] = ()  # the fields, such as `exempt`, that have to do without an injury


class Renumbering:
    """Follows the fight as it stood and as it now goes, side by side."""

    def __init__(self, state: State, earlier: Callable[[], Iterable[Step]] | None) -> None:
        """`earlier` gives the steps that led to `state`. They are many, so are read only if needed.

        It may be None if no step remembers an injury, and none is to be stored.
        """
        self._old, self._new = Origins(state), Origins(state)
        self._earlier = earlier
        self._stood: list[Step] = []
        self._stand: list[Step] = []

    @classmethod
    def between(cls, then: Iterable[Step], now: Iterable[Step], step: Step) -> Step:
        """A step that came after the steps `then`, as it would stand after those `now`."""
        if not (_references(step.command, ()) or step.command.rolls or _has_injury_dice(step)):
            return step
        renumbering = cls(State(), tuple)
        for was, stands in zip_longest(then, now):
            renumbering.follow(was, stands)
        return renumbering.followed(step, ()).step

    def follow(self, was: Step | None, now: Step | None) -> None:
        for step, origins, steps in ((was, self._old, self._stood), (now, self._new, self._stand)):
            if step:
                origins.follow(step)
                steps.append(step)

    def followed(self, step: Step, names: Collection[str]) -> Followed:
        """`names` are those of the combatants who are there now."""
        if step.command.rolls:
            names = {*names, *self._old.patients(), *(o.patient for o in _remembered(step))}
        references = _references(step.command, names)
        if not (references or _has_injury_dice(step)):
            return Followed(step, step.command)
        if step.memory.injuries or any(roll.awaits for roll in step.spare):
            self._trace()
        found = self._followed(step, references, names)
        if found.step.memory.injuries or any(roll.awaits for roll in found.step.rolls):
            return self._followed(step, references, names) if self._trace() else found
        return found

    def _trace(self) -> bool:
        """Find the origins of the earlier injuries, for which a stand-in will not do once it is stored."""
        if not self._earlier:
            return False
        earlier, self._earlier = list(self._earlier()), None
        self._old, self._new = (Origins(State(), earlier + steps) for steps in (self._stood, self._stand))
        return True

    def _followed(
        self, step: Step, references: dict[str, list[Reference]], names: Collection[str]
    ) -> Followed:
        command, playable = step.command, step.command
        remembered: dict[str, tuple[InjuryOrigin | None, ...]] = {}
        short_of = []
        for field, named in references.items():
            origins = step.memory.injuries.get(field) or tuple(self._old.of(*each) for each in named)
            numbers = [self._number(origin, *each) for origin, each in zip(origins, named, strict=False)]
            value = _with_numbers(step.command, field, numbers, names)
            playable = replace(playable, **{field: value})
            if 0 in numbers:
                short_of.append(field)
            if 0 in numbers or (named[0][1] is None and value):
                remembered[field] = origins
            else:
                command = replace(command, **{field: value})
        treated = named_injury(step.command)
        if treated and _awaits_any_injury(step):
            command = playable = replace(command, **{treated.field: treated.number})
            put_back = self._new.of(treated.patient, treated.number or 1)
            short_of = [] if put_back and not self._old.number_of(put_back) else [treated.field]
            remembered = {}
        dice, spare = (tuple(map(self._roll, rolls)) for rolls in (step.dice, step.spare))
        step = replace(step, command=command, dice=dice, spare=spare).remembering(injuries=remembered)
        if treated and treated.field in short_of:
            return Followed(step, None)
        return Followed(step, playable, tuple(field for field in short_of if field != _TYPED_DICE))

    def _number(self, origin: InjuryOrigin | None, patient: str, given: int | None) -> int | None:
        """0 if the injury has gone, and None if it is the only one and its number was left out."""
        if not origin:
            return given
        number = self._new.number_of(origin) or 0
        return None if given is None and number == self._new.count(patient) == 1 else number

    def _roll(self, roll: Roll) -> Roll:
        if not (roll.die and roll.die.injury):
            return roll
        origin = roll.awaits or self._old.of(roll.die.owner, roll.die.injury)
        if origin and (number := self._new.number_of(origin)):
            return replace(roll.given_to(replace(roll.die, injury=number)), awaits=None)
        return replace(roll, awaits=origin)


def _references(command: Command, names: Collection[str]) -> dict[str, list[Reference]]:
    """The injuries that each field names."""
    found: dict[str, list[Reference]] = {}
    if treated := named_injury(command):
        found[treated.field] = [(treated.patient, treated.number)]
    for field, numbers in rollers_injuries(command).items():
        if numbers:
            found[field] = [(command.subject(), number) for number in numbers]
    if typed := _typed_for_injuries(command, names):
        found[_TYPED_DICE] = [(die.owner, die.injury) for die in typed.values()]
    return found


def _typed_for_injuries(command: Command, names: Collection[str]) -> dict[str, OwnedDie]:
    dice = {slot: OwnedDie.in_slot(slot, names, bare=command.rolls_for_each) for slot in command.rolls}
    return {slot: die for slot, die in dice.items() if die and die.injury}


def _with_numbers(command: Command, field: str, numbers: Sequence[int | None], names: Collection[str]) -> Any:
    """The field's value with these numbers in place of its own, and without those that are 0."""
    if field in rollers_injuries(command):
        return tuple(filter(None, numbers))
    if field != _TYPED_DICE:
        return numbers[0]
    slots = {
        slot: slot if number == die.injury else number and replace(die, injury=number).slot
        for (slot, die), number in zip(_typed_for_injuries(command, names).items(), numbers, strict=False)
    }
    return {new: faces for slot, faces in command.rolls.items() if (new := slots.get(slot, slot))}


def _has_injury_dice(step: Step) -> bool:
    return any(roll.die and roll.die.injury for roll in step.rolls)


def _remembered(step: Step) -> list[InjuryOrigin]:
    return [origin for origins in step.memory.injuries.values() for origin in origins if origin]


def _awaits_any_injury(step: Step) -> bool:
    """A conflict that does not remember which injury it lost takes any that is put in its place."""
    return bool(step.cause and step.cause.code == INJURY_GONE.code and not step.memory.injuries)
