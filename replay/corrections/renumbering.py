"""Commands name an injury by its place in a list. When a correction shifts the list, they follow it."""

from collections import defaultdict

from msgspec.structs import replace

from core.engine.state import State
from events.base import Command
from events.conditions.recovery import Injured, InjuryHealed
from events.dice import Roll
from events.entry import Step
from events.setup.combatants import WoundsCarried

GONE = "The injury that it names is no longer there."

Origin = tuple[int, int]  # the step that caused it, and which of that step's it is


class _Origins:
    def __init__(self, state: State) -> None:
        self.of: dict[str, list[Origin]] = defaultdict(list)
        for who in state.combatants.values():
            self.of[who.name] = [(0, place) for place in range(len(who.injuries))]

    def follow(self, step: Step) -> None:
        for event in step.events:
            if isinstance(event, InjuryHealed):
                del self.of[event.name][event.number - 1 : event.number]
            elif isinstance(event, Injured | WoundsCarried):
                held = self.of[event.name]
                first = sum(number == step.number for number, _ in held)
                count = 1 if isinstance(event, Injured) else len(event.carried.injuries)
                held += [(step.number, first + place) for place in range(count)]


class Renumbering:
    """Follows the fight as it stood and as it now goes, side by side."""

    def __init__(self, state: State) -> None:
        self._old, self._new = _Origins(state), _Origins(state)

    def follow(self, was: Step | None, now: Step) -> None:
        if was:
            self._old.follow(was)
        self._new.follow(now)

    def _moved(self, name: str, number: int) -> int | None:
        """None if that injury is not there now."""
        old, new = self._old.of[name], self._new.of[name]
        if number > len(old):
            return number
        return new.index(old[number - 1]) + 1 if old[number - 1] in new else None

    def has_lost_its_injury(self, step: Step) -> bool:
        name, number = self._named(step.command)
        old, new = self._old.of[name], self._new.of[name]
        if not number:
            return False
        if step.conflict == GONE:  # until another correction puts an injury back in that place
            return number > len(new) or new[number - 1] in old
        return self._moved(name, number) is None

    def _named(self, command: Command) -> tuple[str, int]:
        """The patient and the injury. Where it had only one, the command need not have said."""
        if not hasattr(command, "injury") or getattr(command, "what", None):
            return "", 0
        name: str = getattr(command, "name", "")
        return name, command.injury or int(len(self._old.of[name]) == 1)

    def applied(self, step: Step) -> Step:
        command = step.command
        name, number = self._named(command)
        if number and step.conflict != GONE and self._old.of[name] != self._new.of[name]:
            command = replace(command, injury=self._moved(name, number))
        roller = getattr(command, "actor", "") or getattr(command, "name", "")
        for key in ("exempt", "invoke"):
            if numbers := getattr(command, key, ()):
                moved = (self._moved(roller, each) for each in numbers)
                command = replace(command, **{key: tuple(filter(None, moved))})
        rolls = {slot: faces for typed, faces in command.rolls.items() if (slot := self._slot(typed))}
        command = replace(command, rolls=rolls)
        return replace(step, command=command, dice=self._dice(step.dice), spare=self._dice(step.spare))

    def _dice(self, rolls: tuple[Roll, ...]) -> tuple[Roll, ...]:
        return tuple(replace(roll, slot=slot) for roll in rolls if (slot := self._slot(roll.slot)))

    def _slot(self, slot: str) -> str:
        """A recovery roll's is NAME.INJURY. It is empty if that injury has gone."""
        typed, _, digits = slot.rpartition(".")
        names = (name for name in tuple(self._old.of) if name.casefold() == typed.casefold())
        if not (digits.isdecimal() and int(digits) and (name := next(names, ""))):
            return slot
        return f"{typed}.{number}" if (number := self._moved(name, int(digits))) else ""
