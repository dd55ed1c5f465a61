"""What a line from another copy of a fight means here: the same combatants, in the same fight and turn."""

from collections.abc import Callable, Iterable

from events.base import Action, Ordering, Setting, TurnPass
from events.entry import Entry, Step
from events.errors import Refusal
from events.references import names_in
from events.setup.combatants import CombatantAdded
from replay.timeline.timeline import Position, Timeline

Origin = tuple[int, int]  # the step that added a combatant, and its place among those that it added


class Origins:
    """Of one log, read on from where it was last asked. Only an undo or a correction makes it begin again."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._read = 0, -1  # up to this entry, whose latest undo or correction was that
        self.by_serial: list[Origin] = []
        self.start = 0  # the step that began the latest fight

    def at(self, position: Position) -> "Origins":
        number, last_history = self._read
        if last_history == position.last_history and number <= position.number:
            steps: Iterable[Step] = (
                each.as_step() for each in self._timeline.log.entries(number + 1, position.number)
            )
        else:
            steps, self.by_serial, self.start = self._timeline.steps(position.number), [], 0
        for step in steps:
            added = sum(isinstance(event, CombatantAdded) for event in step.events)
            self.by_serial += ((step.number, place) for place in range(added))
            self.start = step.number if step.events and step.command.fight_role == "starts" else self.start
        self._read = position.number, position.last_history
        return self


class Counterparts:
    def __init__(self, ours: Timeline, theirs: Timeline, number_here: Callable[[int], int]) -> None:
        """`number_here` gives 0 for an entry of theirs that is not here."""
        self._ours, self._theirs, self._number_here = Origins(ours), Origins(theirs), number_here

    def names(self, entry: Entry, there: Position, here: Position) -> dict[str, str]:
        """What each is called here, where that differs. Raises Refusal if the entry would hit a namesake."""
        ours, theirs = self._ours.at(here).by_serial, self._theirs.at(there).by_serial
        here_called = {ours[who.serial]: name for name, who in here.state.combatants.items()}
        found, named = {}, names_in(entry.command)
        for name, who in there.state.combatants.items():
            step, place = theirs[who.serial]
            if own := here_called.get((self._number_here(step), place)):
                found[name] = own
            elif name in named and name in here.state.combatants:
                raise Refusal(f"It is about another {name} than the one who is here.")
        return {old: new for old, new in found.items() if old != new}

    def require_same_moment(
        self, entry: Entry, there: Position, here: Position, names: dict[str, str]
    ) -> None:
        """The rules would take these lines, but in another fight or turn than was meant."""
        command, state = entry.command, there.state
        if entry.is_history or not state.round or isinstance(command, Setting) or command.prepares():
            return
        if not (start := self._number_here(self._theirs.at(there).start)):
            raise Refusal("It belongs to a fight that could not be started here.")
        is_same_fight = here.state.round and start == self._ours.at(here).start
        if not is_same_fight and (isinstance(command, Action | Ordering) or command.fight_role):
            raise Refusal("It belongs to a fight that is over here.")
        turn = state.round, names.get(state.active, state.active)
        if isinstance(command, TurnPass) and turn != (here.state.round, here.state.active):
            raise Refusal(f"It ends {turn[1]}'s turn in round {turn[0]}, and the fight is not there.")
