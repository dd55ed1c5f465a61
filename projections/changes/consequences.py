"""Who falls elsewhere after a correction, and who wins instead. Both are read off the boards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.base import Removal
from events.combat.turns import FightEnded, FightStarted
from events.conditions.health import DyingChanged, HealthChanged
from events.entry import Step, StepPair
from events.setup.combatants import CombatantAdded
from events.text import listed
from projections.campaign.fights import Onlooker
from projections.campaign.labels import fight_name
from projections.changes.report import Changes, Difference
from projections.passages import Audience, Moment

_DEPTHS = ("", "down", "dying", "dead")
_COMINGS_AND_GOINGS = {FightStarted, FightEnded, CombatantAdded, Removal}
Fall = tuple[int, str]  # the entry, and how far


def with_consequences(
    rulebook: Rulebook, changes: Changes, state: State, revised: Iterable[StepPair], tail: Sequence[StepPair]
) -> Changes:
    """`tail` has every step from the first that differs, and `state` is from before that.

    `revised` are those of them that differ, with the new names on both sides.
    """
    then, now = _Walk(rulebook, state.copy()), _Walk(rulebook, state.copy())
    former = {step.number: was for was, step in revised}
    lost, gained, fights = dict[str, list[Fall]](), dict[str, list[Fall]](), {}
    for was, step in tail:
        if was:
            then.follow(was)
        now.follow(step)
        if step.number not in former:
            continue
        fights[step.number] = now.state.fight
        old, new = fallen(former[step.number]), fallen(step)
        for name in old | new:
            depth = _depth(now.state.combatants.get(name))
            if name in new and new[name] != old.get(name) and depth:
                gained.setdefault(name, []).append((step.number, depth))
            # One who no longer falls here may have fallen already.
            is_told = name in gained or _DEPTHS.index(depth) < _DEPTHS.index(old.get(name, ""))
            if name in old and old[name] != new.get(name) and is_told:
                lost.setdefault(name, []).append((step.number, old[name]))
    return replace(
        changes,
        falls=tuple(_falls(name, lost.get(name, []), gained.get(name, [])) for name in lost | gained),
        winners=tuple(_other_winners(then.ended, now.ended, changes.renamed)),
        fights=fights if len(set(fights.values()) - {0}) > 1 else {},
    )


class _Ended(NamedTuple):
    fight: str
    won: list[str]  # the sides, or the names of those who have none


class _Walk:
    def __init__(self, rulebook: Rulebook, state: State) -> None:
        self.state = state
        self.ended: dict[int, _Ended] = {}  # by the step that ends each fight
        self._audience = Audience(rulebook)
        self._onlooker = Onlooker(self._audience)

    def follow(self, step: Step) -> None:
        """Who won depends only on who took part and how they stood at the end, so it looks only then."""
        kinds = _COMINGS_AND_GOINGS.intersection(map(type, step.events))
        if FightStarted in kinds:
            self._onlooker = Onlooker(self._audience)
        elif kinds:
            self._look(replace(step, events=()))
        self._audience.rulebook.evolve_stored(self.state, step.events, step.corrected_by or step.number)
        if kinds:
            self._look(step)
        if FightEnded in kinds:
            sides = list(dict.fromkeys(each.side for each in self._onlooker.winners()))
            self.ended[step.number] = _Ended(fight_name(self.state.fight, self.state.title), sides)

    def _look(self, step: Step) -> None:
        self._onlooker.add(Moment(step, self.state, self.state.fight, self.state.round))


def _other_winners(
    then: Mapping[int, _Ended], now: Mapping[int, _Ended], renamed: Mapping[str, str]
) -> Iterator[Difference]:
    for end, (fight, won) in now.items():
        if end in then and set(had_won := [renamed.get(side, side) for side in then[end].won]) != set(won):
            before, after = (f"won by {listed(sides) or 'nobody'}" for sides in (had_won, won))
            yield Difference(fight, before, after, end)


def fallen(step: Step | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in step.events if step else ():
        if isinstance(each, HealthChanged) and each.health in _DEPTHS:
            found[each.name] = max(found.get(each.name, ""), each.health, key=_DEPTHS.index)
        elif isinstance(each, DyingChanged) and each.line:
            found[each.name] = max(found.get(each.name, ""), "dying", key=_DEPTHS.index)
    return found


def _depth(who: Combatant | None) -> str:
    if not who:
        return ""
    return "dead" if not who.alive else "dying" if who.dying else "down" if who.health == "down" else ""


def _falls(name: str, lost: list[Fall], gained: list[Fall]) -> Difference:
    """All on one line, so that a fall which has only moved is not told as an escape."""
    entry = (gained or lost)[0][0]
    is_one_step = all(number == entry for number, _ in lost + gained)
    before, after = (
        ", then ".join(depth if is_one_step else f"{depth} at entry {number}" for number, depth in some)
        for some in (lost, gained)
    )
    return Difference(name, before, after, entry)
