"""Following one combatant through the moments of a fight, whatever it is called at the time."""

from collections.abc import Iterable, Iterator

from core.engine.state import Combatant, State
from events.combat.turns import FightStarted
from projections.passages import Audience, Moment, without_bygones


def bearers(audience: Audience, moments: Iterable[Moment]) -> dict[str, list[int]]:
    """Each name that the audience has heard, with the serial numbers of its bearers, the latest last."""
    found: dict[str, list[int]] = {}
    for moment in moments:
        state, names = moment.state, audience.concerned(moment)
        if any(isinstance(event, FightStarted) for event in moment.step.events):  # who may never get to act
            names |= {name for name in without_bygones(state).combatants if audience.sees(state, name)}
        for name in sorted(names):
            if (who := state.combatants.get(name)) and who.serial not in found.setdefault(name, []):
                found[name].append(who.serial)
    return found


def with_serial(state: State, serial: int, last_known: str = "") -> Combatant | None:
    if (who := state.combatants.get(last_known)) and who.serial == serial:
        return who
    return next((who for who in state.combatants.values() if who.serial == serial), None)


def about(audience: Audience, moments: Iterable[Moment], serial: int) -> Iterator[Moment]:
    """Those in which it acts, or in which something happens to it."""
    name = ""
    for moment in moments:
        who = with_serial(moment.state, serial, name) if name or serial < moment.state.added else None
        former, name = name, who.name if who else ""
        if (former or name) and not audience.concerned(moment).isdisjoint({former, name} - {""}):
            yield moment
