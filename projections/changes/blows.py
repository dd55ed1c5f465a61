"""The steps whose result is another under a change of the rules. A total alone is not a result."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from core.machines.stun import COLLAPSED
from events.base import RollEvent
from events.combat.attacks import ZoneAttacked
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.stun import StunChanged
from events.entry import Step, StepPair
from projections.changes.consequences import fallen
from projections.changes.outcomes import outcome, subject, verdicts
from projections.narration.sentences import verdict


class Blow(Struct, frozen=True):
    entry: int
    what: str
    before: str
    after: str
    decisive: bool  # a roll goes the other way, or a fall comes or goes


def blows(pairs: Iterable[StepPair]) -> list[Blow]:
    return [
        Blow(now.number, subject(now), _told(was), _told(now), _gist(was) != _gist(now))
        for was, now in pairs
        if was and not now.dropped and _result(was) != _result(now)
    ]


def spared(pairs: Sequence[tuple[Step, Step]]) -> list[str]:
    """Those who fell in these steps, and now fall in none of them."""
    still = {name for _, now in pairs for name in _fallen(now)}
    return list(dict.fromkeys(name for was, _ in pairs for name in _fallen(was) if name not in still))


def _fallen(step: Step) -> dict[str, str]:
    changes = (each for each in step.events if isinstance(each, StunChanged) and each.was not in COLLAPSED)
    return {each.name: "collapsed" for each in changes if each.state in COLLAPSED} | fallen(step)


def _falls(step: Step) -> list[str]:
    return [f"{name} {depth}" for name, depth in _fallen(step).items()]


def _gist(step: Step) -> object:
    rolls = () if step.command.rolls_for_each else verdicts(step)
    return bool(step.conflict), rolls, sorted(_falls(step))


def _result(step: Step) -> object:
    rolls = (each for each in step.events if isinstance(each, RollEvent))
    return (
        _gist(step),
        [verdict(each) for each in rolls if not isinstance(each, InitiativeRolled | ZoneAttacked)],
        [each.severity for each in step.events if isinstance(each, CriticalScored)],
    )


def _told(step: Step) -> str:
    has_a_roll = any(
        isinstance(each, RollEvent) and not isinstance(each, InitiativeRolled) for each in step.events
    )
    parts = [outcome(step)] if has_a_roll or step.conflict else []
    return "; ".join([*parts, *_falls(step)]) or ("nobody falls" if step.events else "nothing")
