"""The corrections in force: which came from one line, which were taken back, and which clean up after which.

A correction may leave a later step as a loose end: a conflict, or an effect of a hit that now misses. The
`drop` or `fix` that settles that step is a clean-up, and belongs to the correction that left it loose. None
of this is stored, since the corrections' own revisions tell it.
"""

from collections.abc import Iterable

from events.base import Command
from events.entry import Entry, Step
from events.history import Drop, Insert
from replay.timeline.timeline import Timeline


def is_loose(step: Step) -> bool:
    return not step.dropped and bool(step.conflict or any(flag.kind == "follow-up" for flag in step.flags))


def takes_back(entry: Entry) -> bool:
    """Whether it is a `drop` of a correction, and not of a step."""
    return isinstance(entry.command, Drop) and entry.command.entry != entry.revisions[0].number


class Corrections:
    def __init__(self, timeline: Timeline, at: int, including: int = 1) -> None:
        """It leaves out those that were made long before the step `including`."""
        in_force = timeline.in_force(at, including=including)
        self.entries = {number: timeline.log.entry(number) for number in in_force.corrections()}
        self._line: dict[int, int] = {}  # of each, by its first entry
        for number, entry in self.entries.items():
            self._line[number] = self._line.get(number - 1, number) if entry.tied else number
        self.called_for_by: dict[int, int] = {}  # of each clean-up
        self.former: dict[int, Command] = {}  # of each, the command of its step until then, if revised
        self._taken_back = {step.number for step in in_force.revised() if step.dropped}
        self._follow_loose_ends()
        for number, entry in reversed(self.entries.items()):
            if number not in self._taken_back and isinstance(entry.command, Drop) and takes_back(entry):
                self._taken_back.add(entry.command.entry)

    def _follow_loose_ends(self) -> None:
        left_by: dict[int, int] = {}
        commands: dict[int, Command] = {}
        for number, entry in self.entries.items():
            own = entry.revisions[0]
            if own.number in commands:
                self.former[number] = commands[own.number]
            is_settled = own.number in left_by and not is_loose(own) and not takes_back(entry)
            if is_settled and self._line[left_by[own.number]] != self._line[number]:
                self.called_for_by[number] = left_by[own.number]
            for step in entry.revisions:
                commands[step.number] = step.command
                if is_loose(step):
                    left_by.setdefault(step.number, number)
                else:
                    left_by.pop(step.number, None)

    def line_of(self, number: int) -> list[int]:
        return [each for each, first in self._line.items() if first == self._line[number]]

    def clean_ups(self, numbers: Iterable[int]) -> list[int]:
        """Those that still stand, with their own in turn."""
        found = set(numbers := list(numbers))
        for number, cause in self.called_for_by.items():
            if cause in found and number not in self._taken_back:
                found.add(number)
        return sorted(found.difference(numbers))

    def taken_back_with(self, number: int) -> list[int]:
        """What a `drop` of it takes. An inserted step goes without the rest of its line."""
        is_a_step = isinstance(self.entries[number].command, Insert)
        own = [number] if is_a_step else self._still_there(self.line_of(number)) or [number]
        return own + self.clean_ups(own)

    def lines(self) -> list[list[Entry]]:
        """Each correction as it was made, but for clean-ups. One that is taken back goes, with its `drop`."""
        standing = set(self._still_there(self.entries))
        found: dict[int, list[Entry]] = {}
        for number in sorted(standing):
            entry = self.entries[number]
            undoes = isinstance(entry.command, Drop) and entry.command.entry in self.entries
            if not undoes and self.called_for_by.get(number) not in standing:
                found.setdefault(self._line[number], []).append(entry)
        return list(found.values())

    def _still_there(self, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if number not in self._taken_back]
