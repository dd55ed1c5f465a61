"""The answer to a line of several entries: a row for each member, and who was passed over."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import Event, RollEvent, TurnPass
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.checks import CheckForced
from events.combat.turns import TurnReached
from events.conditions.stun import OfferClosed, OfferOpened, Resist, ResistanceChecked, StunTicked
from events.entry import Entry
from events.references import RefersTo, rewrite
from events.text import a_few, listed, number, signed
from fightlog.display import columns
from fightlog.language.writer import quote
from projections.narration.sentences import verdict
from projections.narration.story import story
from projections.narration.wording import faces

_MOST_NAMED = 12
_DEFENCES = ("pool", "shield", "guard", "screen", "reaction")
_EVERY_TURN = (TurnReached, OfferOpened, StunTicked)  # not worth a line where the turn passes on again


class _Row(NamedTuple):
    number: int
    told: str
    who: str = ""
    rolled: tuple[str, str] | None = None  # by or against whom, and the sum
    alike: str = ""  # the same words for anyone, so that equal rows can be joined


class Summary:
    """Give it each entry with the state after it."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.notes: list[str] = []
        self.has_actions = False  # besides resisting and passing
        self.offers: dict[str, int] = {}  # to resist, each with the entry of this line that opened it
        self._rulebook = rulebook
        self._rows: list[_Row] = []
        self._last_pass: list[_Row] = []  # in full, which takes its row's place if nothing follows
        self._absent: dict[str, dict[str, None]] = {}  # by reason
        self._refused: dict[str, list[str]] = {}  # by the rules' reason
        self._missed: dict[str, int] = {}

    def absent(self, name: str, reason: str) -> None:
        self._absent.setdefault(reason, {})[name] = None

    def pass_over(self, name: str, reason: str) -> None:
        self._refused.setdefault(reason, []).append(name)

    def add(self, entry: Entry, state: State) -> None:
        step = entry.revisions[0] if entry.revisions else entry.as_step()
        context, events = None if entry.revisions else state, step.events
        if isinstance(step.command, TurnPass):
            self._last_pass = [
                _Row(entry.number, line) for line in story(self._rulebook, events, state=context)
            ]
            self._rows.append(self._plain_row(entry.number, _news(events), "", context))
        elif step.command.fight_role or step.command.newcomers():
            self._last_pass = []
            self._rows += [_Row(entry.number, line) for line in story(self._rulebook, events, state=context)]
        else:
            self._last_pass = []
            self._rows.append(self._row(entry.number, events, step.command.subject(), context))
            self.has_actions |= not any(isinstance(event, ResistanceChecked) for event in events)
        self._follow_offers(entry)

    def skip(self, entry: Entry) -> None:
        """It was told when the line stopped, and so was all that came before it."""
        self._follow_offers(entry)
        self.has_actions = True
        self.notes, self._absent, self._refused, self._missed = [], {}, {}, {}

    def _follow_offers(self, entry: Entry) -> None:
        for event in entry.events:
            if isinstance(event, OfferOpened) and not isinstance(entry.command, TurnPass):
                self.offers[event.name] = entry.number
            elif isinstance(event, OfferClosed):
                opened = self.offers.pop(event.name, entry.number)
                if opened < entry.number and not isinstance(entry.command, Resist):
                    self._missed.setdefault(event.name, entry.number)

    def _row(self, entry: int, events: tuple[Event, ...], who: str, state: State | None) -> _Row:
        rolls = [
            event for event in events if isinstance(event, RollEvent) and not isinstance(event, CheckForced)
        ]
        if not rolls or len({event.name for event in rolls}) > 2 or ZoneAttacked in map(type, rolls):
            return self._plain_row(entry, events, who, state)
        roll = next((event for event in rolls if isinstance(event, AttackResolved)), rolls[0])
        total, result = roll.sum, verdict(roll)
        used = [f"{signed(t.value)} {self._rulebook.label(t)}" for t in total.terms if t.rule in _DEFENCES]
        told = [f"{result[:1].upper()}{result[1:]}{f' ({listed(used)})' if used else ''}."]
        told += story(self._rulebook, events, state=state, rolls=False, forced=True)
        title = f"{roll.name} resists" if isinstance(roll, ResistanceChecked) else roll.name
        title += f" → {roll.target}" if isinstance(roll, AttackResolved) else ""
        working = f"{faces(total)} {signed(total.total - total.roll)} = {number(total.total)}"
        return _Row(entry, " ".join(told), who, (title, working))

    def _plain_row(self, entry: int, events: tuple[Event, ...], who: str, state: State | None) -> _Row:
        told = " ".join(story(self._rulebook, events, state=state))
        anyones = tuple(
            rewrite(e, RefersTo.COMBATANT, lambda n: "Each one" if n == who else n) for e in events
        )
        alike = " ".join(story(self._rulebook, anyones)) if who else ""
        return _Row(entry, told if who in told else f"{who}: {told or 'nothing changes.'}", who, alike=alike)

    def lines(self, more: Iterable[str] = ()) -> list[str]:
        rows = [*self._rows[:-1], *self._last_pass] if self._last_pass else self._rows
        numbered = list(_joined([row for row in rows if row.told]))
        table = iter(columns((*row.rolled, row.told) for _, row in numbered if row.rolled))
        margin = max((2, *(len(label) for label, _ in numbered)))
        lines, previous = [], ""
        for label, row in numbered:
            lines.append(
                f"{'' if label == previous else label:>{margin}}  {next(table) if row.rolled else row.told}"
            )
            previous = label
        return lines + [f"{'':{margin}}  {note}" for note in (*self.remarks(), *more)]

    def remarks(self) -> list[str]:
        absent = "; ".join(f"{_names(list(names))} ({reason})" for reason, names in self._absent.items())
        refused = list(self._refused.items())
        if rest := [name for _, names in refused[_MOST_NAMED:] for name in names]:
            refused[_MOST_NAMED:] = [("The rules refuse them too.", rest)]
        return [
            *([f"Passed over: {absent}."] if absent else []),
            *(f"Passed over: {_names(names)}. {reason}" for reason, names in refused),
            *dict.fromkeys(self.notes),
            *(
                f"{name}'s chance to resist went by. "
                f"It can be put in, as in `insert {entry} resist {quote(name)}`."
                for name, entry in self._missed.items()
            ),
        ]


def _news(events: tuple[Event, ...]) -> tuple[Event, ...]:
    return tuple(event for event in events if not isinstance(event, _EVERY_TURN))


def _joined(rows: list[_Row]) -> list[tuple[str, _Row]]:
    """Each row with its numbers. Members in a row to whom the very same happened share one."""
    joined = []
    for alike, group in groupby(rows, lambda row: row.alike):
        run = list(group)
        if alike and len(run) > 1:
            told = f"{_names([row.who for row in run])}. {alike}"
            joined.append((f"{run[0].number}–{run[-1].number}", _Row(run[0].number, told)))
        else:
            joined += [(str(row.number), row) for row in run]
    return joined


def _names(names: list[str]) -> str:
    return a_few(names, _MOST_NAMED)
