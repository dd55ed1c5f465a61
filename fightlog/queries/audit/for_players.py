"""The players' audit, from their passages just before and just after each time that the GM went back."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from events.history import Redo, Reroll, Rewind, Undo
from fightlog.queries.players_log import PlayersLog, Told
from projections.audit.dice import runs
from projections.audit.doubts import Doubt, Kind, PlayersAudit, quoted
from projections.players.sight import UNSEEN
from replay.timeline.timeline import Timeline

_KINDS: dict[type, Kind] = {Undo: "undone", Rewind: "undone", Redo: "redone", Reroll: "rerolled"}
_MOST_NEAR = 200  # passages, of which the latest that still stands marks the place


class _Change(NamedTuple):
    """What one undo, redo, rewind or correction did to their passages."""

    kind: Kind
    near: Sequence[Told]  # those up to where it happened, as they then stood
    was: Sequence[Told]
    now: Sequence[Told]
    rerolled: Told | None


def players_audit(timeline: Timeline, fights: range | None = None, since: int = 0) -> PlayersAudit:
    """Of those fights with what followed each, or of what was done after an entry, or else of everything."""
    log, at = PlayersLog(timeline), timeline.head().number
    with timeline.store.held():
        lines = _lines_of_history(timeline, at, since)
        changes = [each for line in lines if (each := _change(timeline, log, line))]
        account = _Account(told := log.after(at))
    doubts = [
        doubt
        for each in changes
        if (fights is None or (each.rerolled or (*each.was, *each.now)[0]).fight in fights)
        and (doubt := account.doubt(each))
    ]
    told = [each for each in told if each.entry > since and (fights is None or each.fight in fights)]
    doubts += (
        Doubt("overridden", each.passage.entry, [], [" ".join([*each.passage.lines[:1], *each.overrides])])
        for each in told
        if each.overrides
    )
    rolls = [roll for each in told for roll in each.rolls]
    foes = [each.is_typed for each in rolls if not each.who]
    return PlayersAudit(
        sorted(doubts, key=lambda each: each.passage), list(runs(rolls)), len(foes), sum(foes)
    )


class _Account:
    """Their passages as these now stand. A name that is not in them is a secret, even if it once was."""

    def __init__(self, told: Sequence[Told]) -> None:
        self._by_entry = {each.entry: each for each in told}
        self._ambushes = {each.fight for each in told if each.outcome and UNSEEN in each.outcome.names}

    def doubt(self, change: _Change) -> Doubt | None:
        place = next((self._by_entry[each.entry] for each in reversed(change.near) if self._has(each)), None)
        sides = [
            {each.entry: self._retold(each, place) for each in some} for some in (change.was, change.now)
        ]
        withheld = {entry for side in sides for entry, text in side.items() if not text}
        old, new = (Counter(text for entry, text in side.items() if entry not in withheld) for side in sides)
        was, now = list((old - new).elements()), list((new - old).elements())
        is_a_reroll = change.rerolled and self._retold(change.rerolled, place)
        if not (was or now or is_a_reroll):
            return None
        kind = change.kind
        if not is_a_reroll and (kind == "rerolled" or (was and now) or (now and kind == "undone")):
            kind = "corrected"  # such as by the undo of a correction
        number = place.passage.entry if place else 0
        is_followed = not (change.now or change.rerolled) and number < len(self._by_entry)
        return Doubt(kind, number + is_followed, quoted(was), quoted(now))

    def _has(self, told: Told) -> bool:
        return told.entry in self._by_entry

    def _retold(self, told: Told, place: Told | None) -> str:
        """Its outcome, with any name that has been corrected since. Nothing if it may hold a secret."""
        then = self._by_entry.get(told.entry, place)
        in_sight = then.in_sight if then else {}
        known = {*in_sight, *([UNSEEN] if told.fight in self._ambushes else [])}
        if not told.outcome or not (unknown := told.outcome.names - known):
            return told.outcome.text if told.outcome else ""
        new_names = {each.first: name for name, each in in_sight.items()}
        names = {
            name: new_names.get(was.first, "") if (was := told.in_sight.get(name)) else "" for name in unknown
        }
        return told.outcome.renamed(names) if all(names.values()) else ""


def _lines_of_history(timeline: Timeline, at: int, since: int) -> list[list[int]]:
    """The undos, redos, rewinds and corrections in order, with those of one line together."""
    lines: list[list[int]] = []
    for number in timeline.log.history(at, since):
        if lines and lines[-1][-1] == number - 1 and timeline.log.goes_on(number):
            lines[-1].append(number)
        else:
            lines.append([number])
    return lines


def _change(timeline: Timeline, log: PlayersLog, line: list[int]) -> _Change | None:
    entries = [timeline.log.entry(number) for number in line]
    if all(each.only_shows_dice for each in entries):
        return None
    before, after = log.after(line[0] - 1), log.after(line[-1])
    same = _alike_at_first(before, after)
    was, now = _only_in(before[same:], after[same:]), _only_in(after[same:], before[same:])
    kind = _KINDS.get(type(entries[0].command), "corrected")
    named = {each.revisions[0].number for each in entries if kind == "rerolled" and each.revisions}
    rerolled = next((each for each in after[same:] if each.entry in named and each.rolls), None)
    if not (first := rerolled or (now and now[0]) or (was and was[0])):
        return None
    last = first.passage.entry - (not (rerolled or now))
    return _Change(kind, after[max(0, last - _MOST_NEAR) : last], was, now, rerolled)


def _only_in(some: list[Told], others: list[Told]) -> list[Told]:
    """Those with an outcome that the same entry does not have among the others."""
    known = {each.entry: each.outcome for each in others}
    return [each for each in some if each.outcome and each.outcome != known.get(each.entry)]


def _alike_at_first(one: list[Told], other: list[Told]) -> int:
    """How many they share. Those that were not read again are the very same objects."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda n: one[n] is not other[n])
