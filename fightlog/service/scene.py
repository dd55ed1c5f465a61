"""A fight as the command language sees it."""

from collections.abc import Sequence

from core.basics.weapons import weapons
from core.engine.state import State
from events.base import Command
from events.entry import Step
from replay.timeline.timeline import Timeline


class FightScene:
    def __init__(self, timeline: Timeline, at: int, state: State) -> None:
        self.state = state
        self._timeline = timeline
        self._at = at
        self._cuts: dict[int, tuple[State, Step]] = {}

    def names(self) -> Sequence[str]:
        return list(self.state.combatants)

    def weapons(self) -> Sequence[str]:
        return list(weapons(self.state))

    def before(self, entry: int) -> "FightScene":
        return FightScene(self._timeline, self._at, self._cut(entry)[0])

    def command(self, entry: int) -> Command:
        return self._cut(entry)[1].command

    def _cut(self, entry: int) -> tuple[State, Step]:
        if entry not in self._cuts:
            self._cuts[entry] = self._timeline.cut(self._at, entry)[:2]
        return self._cuts[entry]
