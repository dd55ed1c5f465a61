"""What a change would have done: each fight's record decided again, and then forecasts with and without."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from core.forecast.tally import Plan, Tallies
from events.entry import Step
from events.errors import Refusal
from events.text import a_few, entries_named
from fightlog.forecasts.changed_fight import ChangedFight, changed_fight, require_setting_up, tried
from fightlog.forecasts.forecast import situation_of, stop_for
from fightlog.forecasts.forecaster import Forecaster
from fightlog.queries.history.fights import from_and_to
from projections.campaign.fights import FightRecord, records
from projections.campaign.labels import result
from projections.changes.blows import blows, spared
from projections.changes.outcomes import new_dice
from projections.forecasts import whatif
from projections.forecasts.omissions import omissions
from projections.forecasts.whatif import FightTried, Unfit, WhatIf
from projections.passages import Audience, conflict_reason
from replay.corrections.supposing import Supposed, supposed
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Progress, Timeline

MOST_LINES = 200
_SCALE = 1000  # of progress
_READING = 20  # about what falls to deciding the records again


class _Course(NamedTuple):
    """How some steps of a fight went."""

    begun: State | None  # right after its `start`
    last: State  # before its `end`, if it has one
    record: FightRecord | None


class Supposing:
    """It reads the fights as it is made. Calling it is the slow part, which may be done in another thread."""

    def __init__(
        self,
        timeline: Timeline,
        lines: Sequence[str],
        which: int | str | None,
        margin: float,
        progress: Progress | None = None,
    ) -> None:
        head = timeline.head()
        if not 1 <= len(lines) <= MOST_LINES:
            raise Refusal(f"Give from 1 to {MOST_LINES} lines to try, such as `option armour=severity`.")
        for line in lines:
            require_setting_up(timeline.rulebook, line)
        self._lines, self._stop = list(lines), stop_for(None, margin)
        self._fights: list[FightTried] = []
        self._plans: list[tuple[int, Plan, bool]] = []  # with its fight's place, and whether from the start
        self._notes: dict[str, None] = {}
        starts = (index := timeline.index(head.number)).fights()
        if which is not None and which != "all":
            first, last = from_and_to(starts, which)
            starts = starts[first.fight - 1 : last.fight]
        for done, start in enumerate(starts):
            if progress:
                progress(_READING * done // len(starts), _SCALE)
            self._read(
                timeline, head.number, start, changed_fight(timeline, head.number, index, start, lines)
            )
        self._refuse_what_fits_nowhere(timeline, head.state)

    def _refuse_what_fits_nowhere(self, timeline: Timeline, now: State) -> None:
        """A line that is not legal now either is a mistake, and no answer."""
        unfit = [{each.line for each in fight.unfit} for fight in self._fights]
        if nowhere := set(self._lines).intersection(*unfit):
            for line, found in zip(self._lines, tried(timeline.rulebook, now, self._lines), strict=True):
                if line in nowhere and isinstance(found, Refusal):
                    raise found

    def _read(self, timeline: Timeline, at: int, start: FightStart, fight: ChangedFight) -> None:
        record = [was for was, _ in fight.pairs if was]
        found = supposed(timeline, at, fight.state, fight.pairs) if fight.lines else Supposed([], None, [])
        own = [step for was, step in found.pairs if not was]
        unfit = [
            Unfit(fight.lines[s.number], conflict_reason(timeline.rulebook, s)) for s in own if s.conflict
        ]
        played = _course(timeline, fight.state, record)
        changed = _course(timeline, fight.state, [step for _, step in found.pairs]) if fight.lines else played
        assert played.begun
        assert played.record
        flipped, conflict = blows(found.pairs), found.conflict
        row = FightTried(
            start.fight,
            start.title,
            applies=bool(fight.lines),
            unfit=list(dict.fromkeys([*fight.unfit, *unfit])),
            flipped=[each.entry for each in flipped],
            blows=flipped,
            holds_until=conflict.number if conflict else None,
            conflict=conflict_reason(timeline.rulebook, conflict) if conflict else "",
            result=result(played.record),
            result_changed=result(changed.record) if changed.record and not conflict else None,
            notes=list(_notes(fight, found, record)),
        )
        place = len(self._fights)
        try:
            plain = situation_of(timeline, at, played.begun, "")
            other = situation_of(timeline, at, changed.begun or changed.last, "") if fight.lines else None
            self._plans.append((place, Plan(plain, other), True))
            self._notes |= dict.fromkeys(omissions(timeline.rulebook, (other or plain).state))
        except Refusal as refusal:
            row = replace(row, no_forecast=str(refusal))
        if conflict or (played.record.won and changed.record and not changed.record.won):
            with suppress(Refusal):
                self._plans.append((place, Plan(situation_of(timeline, at, changed.last, "")), False))
        self._fights.append(whatif.summarised(row))

    def __call__(
        self,
        forecaster: Forecaster,
        progress: Progress | None = None,
        so_far: Callable[[WhatIf], None] | None = None,
    ) -> WhatIf:
        """`so_far` is given the records at once, and then each estimate on the way."""
        fights = list(self._fights)

        def answer() -> WhatIf:
            return WhatIf(self._lines, list(fights), whatif.overall(fights), list(self._notes))

        def look(nth: int, tallies: Tallies) -> None:
            place, _, is_from_the_start = self._plans[nth]
            filled_in = whatif.with_chances if is_from_the_start else whatif.with_chance_from_there
            fights[place] = filled_in(fights[place], tallies, self._stop)
            if so_far:
                so_far(answer())

        def advance(done: int, total: int) -> None:
            if progress:
                progress(_READING + (_SCALE - _READING) * done // total, _SCALE)

        if so_far:
            so_far(answer())
        forecaster.tallies([plan for _, plan, _ in self._plans], self._stop, advance, look)
        return answer()


def _course(timeline: Timeline, before: State, steps: Sequence[Step]) -> _Course:
    audience, state = Audience(timeline.rulebook), before.copy()
    begun = last = None

    def watched() -> Iterator[Step]:
        """Each is folded into `state` before the next is asked for."""
        nonlocal begun, last
        for step in steps:
            last = state.copy() if step.command.fight_role == "ends" and step.events else last
            yield step
            begun = begun or (state.copy() if state.round else None)

    found = list(records(audience, audience.moments(watched(), state)))
    return _Course(begun, last or state, found[0] if found else None)


def _notes(fight: ChangedFight, found: Supposed, record: Sequence[Step]) -> Iterator[str]:
    held = [(was, now) for was, now in found.pairs if was]
    during = list(dropwhile(lambda step: not step.command.fight_role, record))
    loose = [now.number for was, now in held if _is_loose(now) and not _is_loose(was)]
    entries = {
        "The change is kept in force past {}, which set the same thing.": fight.overruled,
        "The record lacks a die for {}, which got a sample.": [number for number, *_ in new_dice(held)],
        "What was typed for a hit still counts, though that is no hit now: {}.": loose,
        "Today's rules change {} by themselves, which is not counted.": [
            e.entry for e in blows(found.drifted)
        ],
    }
    yield from (text.format(entries_named(numbers)) for text, numbers in entries.items() if numbers)
    if names := spared(held):
        yield f"Whoever no longer falls still does only what the record has: {a_few(names)}."
    if late := [name for step in during if step.events for name in step.command.newcomers()]:
        yield f"The chances from the start leave out those who came later: {a_few(late)}."


def _is_loose(step: Step) -> bool:
    return any(flag.kind == "follow-up" for flag in step.flags)
