"""Where each injury in each combatant's list came from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.engine.state import State
from events.combat.attacks import HarmDeferred, HarmLanded
from events.conditions.recovery import Injured, Injury, InjuryHealed
from events.entry import Step
from events.references import InjuryOrigin
from events.setup.combatants import Renamed, Retired, WoundsCarried

_OF_INTEREST = frozenset((HarmDeferred, HarmLanded, Injured, InjuryHealed, Renamed, Retired, WoundsCarried))


class Origins:
    """Give it each step in turn. What is in `state` already gets a stand-in for its entry, 0 or less."""

    def __init__(self, state: State, steps: Iterable[Step] = ()) -> None:
        self._held: dict[str, list[InjuryOrigin]] = defaultdict(list)
        for who in state.combatants.values():
            locations = tuple(injury.location for injury in who.injuries)
            self._held[who.name] = [InjuryOrigin(who.name, 0, locations, n) for n in range(len(locations))]
        self._deferred = [-1 - place for place in range(len(state.deferred))]  # the attacks yet to land
        for step in steps:
            self.follow(step)

    def patients(self) -> list[str]:
        return [name for name, held in self._held.items() if held]

    def count(self, patient: str) -> int:
        return len(self._held[patient])

    def of(self, patient: str, number: int | None) -> InjuryOrigin | None:
        """Without a number, that of the patient's only injury."""
        held = self._held[patient]
        if number is None:
            return held[0] if len(held) == 1 else None
        return held[number - 1] if 0 < number <= len(held) else None

    def number_of(self, origin: InjuryOrigin) -> int | None:
        held = enumerate(self._held[origin.patient], 1)
        return next((number for number, each in held if each.is_same_as(origin)), None)

    def follow(self, step: Step) -> None:
        if _OF_INTEREST.isdisjoint(map(type, step.events)):
            return
        caused: dict[tuple[str, int], list[str]] = defaultdict(list)
        changes = list(self._changes(step))
        for patient, entry, change in changes:
            if isinstance(change, Injury):
                caused[patient, entry].append(change.location)
        places = {key: iter(range(len(locations))) for key, locations in caused.items()}
        for patient, entry, change in changes:
            if isinstance(change, Injury):
                locations, place = tuple(caused[patient, entry]), next(places[patient, entry])
                self._held[patient].append(InjuryOrigin(patient, entry, locations, place))
            else:
                del self._held[patient][change - 1 : change]
        for event in step.events:
            if isinstance(event, Retired):
                self._held.pop(event.name, None)
            elif isinstance(event, Renamed):
                self._held[event.new] = [
                    replace(each, patient=event.new) for each in self._held.pop(event.name, ())
                ]

    def _changes(self, step: Step) -> Iterator[tuple[str, int, Injury | int]]:
        """Each new injury or healed one's number, with its patient and the entry behind it."""
        entry = step.number
        for event in step.events:
            match event:
                case HarmDeferred():
                    self._deferred.append(step.number)
                case HarmLanded() if self._deferred:
                    entry = self._deferred.pop(0)
                case Injured():
                    yield event.name, entry, event.injury
                case WoundsCarried():
                    yield from ((event.name, entry, injury) for injury in event.carried.injuries)
                case InjuryHealed():
                    yield event.name, entry, event.number
