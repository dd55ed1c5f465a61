"""A group's line as one thing: its steps, and those of them that its members were told to take."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.base import TurnPass
from events.combat.defence import Parry
from events.conditions.stun import Resist
from events.entry import Step
from events.text import a_few, counted
from replay.timeline.timeline import Timeline

_MOST_NAMED = 4


class GroupLine(NamedTuple):
    steps: list[Step]
    own: list[Step]  # without the passes, the parries and the checks to resist that came with them

    def passes_within(self) -> list[Step]:
        """From one member to the next, which goes without saying."""
        return [step for step in self.steps[:-1] if isinstance(step.command, TurnPass)]

    @property
    def title(self) -> str:
        names = [name for name in dict.fromkeys(step.command.subject() for step in self.own) if name]
        verb = self.own[0].command.verb()
        if names[1:]:
            return f"{a_few(names, _MOST_NAMED)}: {verb}"
        return f"{''.join(f'{name}: ' for name in names)}{verb}, {counted(len(self.own), 'time')}"


def group_lines(timeline: Timeline, steps: Sequence[Step]) -> Iterator[GroupLine]:
    """Among steps in the order of the fight. One that was put in later doesn't part a line."""
    lines: dict[int, list[Step]] = {}  # by its latest entry so far
    for step in steps:
        is_tied = step.number - 1 in lines and timeline.log.goes_on(step.number)
        lines[step.number] = lines.pop(step.number - 1) if is_tied else []
        lines[step.number].append(step)
    return filter(None, map(_as_a_group, lines.values()))


def group_line_of(timeline: Timeline, number: int) -> GroupLine | None:
    if len(numbers := timeline.log.line_of(number)) == 1:
        return None
    steps = timeline.in_force(timeline.head().number, including=numbers[0]).steps()
    return _as_a_group([step for step in steps if step.number in numbers])


def _as_a_group(steps: list[Step]) -> GroupLine | None:
    acts = [step for step in steps if not (step.dropped or isinstance(step.command, TurnPass))]
    acts = [step for step in acts if not isinstance(step.command, Resist | Parry)] or acts
    verb, count = (Counter(step.command.verb() for step in acts).most_common(1) or [("", 0)])[0]
    return GroupLine(steps, [step for step in acts if step.command.verb() == verb]) if count > 1 else None
