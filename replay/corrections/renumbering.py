"""Commands name an injury by its place in a list. When a correction shifts the list, they follow it."""

from collections import defaultdict

from msgspec.structs import replace

from core.basics.corrections import INJURY_GONE
from core.engine.state import State
from events.base import Command
from events.conditions.recovery import Injured, InjuryHealed
from events.dice import Roll
from events.entry import Step
from events.references import NamedInjury, OwnedDie, named_injury, rewrite_rollers_injuries
from events.setup.combatants import WoundsCarried

# Format 1 stored no codes, so there this conflict is known by its words.
_GONE_IN_FORMAT_1 = "The injury that it names is no longer there."

Origin = tuple[int, int]  # the step that caused it, and which of that step's it is


class _Origins:
    """Where each injury in each combatant's list came from. That stays the same when its number changes."""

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

    def _treated(self, command: Command) -> NamedInjury | None:
        """Where the patient had only one injury, the command need not have said which."""
        named = named_injury(command)
        if named and not named.number and len(self._old.of[named.patient]) == 1:
            return named._replace(number=1)
        return named

    def has_lost_its_injury(self, step: Step) -> bool:
        if not (named := self._treated(step.command)) or not named.number:
            return False
        old, new = self._old.of[named.patient], self._new.of[named.patient]
        if _had_lost_its_injury(step):  # until another correction puts an injury back in that place
            return named.number > len(new) or new[named.number - 1] in old
        return self._moved(named.patient, named.number) is None

    def applied(self, step: Step) -> Step:
        """The step with its injuries' new numbers, ready to be decided again."""
        command, named = step.command, self._treated(step.command)
        shifted = named and self._old.of[named.patient] != self._new.of[named.patient]
        if named and named.number and shifted and not _had_lost_its_injury(step):
            command = replace(command, **{named.field: self._moved(named.patient, named.number)})
        command = rewrite_rollers_injuries(
            command, lambda number: self._moved(step.command.subject(), number)
        )
        rolls = {slot: faces for typed, faces in command.rolls.items() if (slot := self._slot(typed))}
        command = replace(command, rolls=rolls)
        return replace(step, command=command, dice=self._dice(step.dice), spare=self._dice(step.spare))

    def _dice(self, rolls: tuple[Roll, ...]) -> tuple[Roll, ...]:
        return tuple(replace(roll, slot=slot) for roll in rolls if (slot := self._slot(roll.slot)))

    def _slot(self, slot: str) -> str:
        """An injury's die follows the injury, and has no slot once that has gone."""
        die = OwnedDie.in_slot(slot)
        owners = (name for name in tuple(self._old.of) if name.casefold() == die.owner.casefold())
        if not (die.injury and (owner := next(owners, ""))):
            return slot
        number = self._moved(owner, die.injury)
        return die._replace(injury=number).slot if number else ""


def _had_lost_its_injury(step: Step) -> bool:
    return step.cause.code == INJURY_GONE.code if step.cause else step.conflict == _GONE_IN_FORMAT_1
