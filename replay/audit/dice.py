"""Each of the engine's dice that was seen and then taken back, and what became of it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from core.basics import options
from core.engine.dice import without_dice
from events.base import Command
from events.dice import Face
from events.entry import Entry
from events.history import Correction, Fix, Insert, Show
from events.references import first_named
from events.text import listed
from projections.changes.faces import roll_named, rolls_in
from replay.audit.notable import Notable
from replay.proposals import Proposal
from replay.timeline.timeline import Position, Timeline


class _Seen(Struct):
    entry: int  # that showed it, or took it back
    roll: Sequence[Face]
    fates: dict[str, None]  # each once, in order
    how: str
    shown_for: Command | None = None  # while that may still be answered


class TakenBackDice:
    """Give it each entry in turn."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._seen: list[_Seen] = []
        self._asked: list[_Seen] = []
        self._held: dict[tuple[int, int], _Seen] = {}  # by each face's identity
        self._in_sequence: dict[tuple[str | None, int], _Seen] = {}  # by a fixed sequence, and a draw of it

    def examine(self, entry: Entry, before: Position, after: Position, proposal: Proposal | None) -> None:
        if before.last_held != after.last_held:
            self._follow_held(entry, *(self._timeline.held(each).faces for each in (before, after)))
        if not entry.only_shows_dice:  # whatever comes now, it is no answer to those questions
            while self._asked:
                self._asked.pop().shown_for = None
        sequence = self._sequence(entry, before)
        if self._in_sequence:
            for draw in range(before.draws + 1, after.draws + 1):
                if seen := self._in_sequence.pop((sequence, draw), None):
                    seen.fates[_use(entry, seen)] = None
        taken = proposal.taken_back if proposal else ()
        draws = iter(range(after.draws + 1, before.draws + 1))
        fixed = (each.face for each in taken if each.is_seeded or self._has_the_files_seed(entry))
        for seen in self._note(entry, fixed):
            for _, draw in zip(seen.roll, draws, strict=False):
                self._in_sequence[sequence, draw] = seen

    def found(self) -> Iterator[Notable]:
        for each in self._seen:
            if fates := listed(filter(None, each.fates)) or ("" if each.fates else "has not been used since"):
                roll = roll_named(each.roll)
                yield Notable(
                    each.entry, "taken-back", f"{roll[0].upper()}{roll[1:]} {each.how}. It {fates}."
                )

    def _has_the_files_seed(self, entry: Entry) -> bool:
        return entry.seed == self._timeline.store.header.seed

    def _sequence(self, entry: Entry, before: Position) -> str | None:
        """The seed that its dice share with other entries', if there is one."""
        return options.SEED.of(before.state) or (entry.seed if self._has_the_files_seed(entry) else None)

    def _note(self, entry: Entry, faces: Iterable[Face]) -> list[_Seen]:
        shown_for = entry.command.command if isinstance(entry.command, Show) else None
        new = [_Seen(entry.number, roll, {}, _how(entry, roll), shown_for) for roll in rolls_in(faces)]
        self._seen += new
        self._asked += new if shown_for else ()
        return new

    def _follow_held(self, entry: Entry, before: Sequence[Face], after: Sequence[Face]) -> None:
        for seen in self._note(entry, (each for each in after if each.since == entry.number)):
            self._held |= {each.identity: seen for each in seen.roll}
        left = {each.identity for each in after}
        for face in before:
            if face.identity not in left and (used := self._held.pop(face.identity, None)):
                used.fates[_replacement(entry, face) or _use(entry, used)] = None


def _how(entry: Entry, roll: Sequence[Face]) -> str:
    if not entry.only_shows_dice:
        return f"in entry {roll[0].entry} was taken back"
    return (
        "was seen in a copy that was merged" if entry.copied else "was shown for a line that was not finished"
    )


def _replacement(entry: Entry, face: Face) -> str:
    """Nothing if the entry rolled that face."""
    rolls = [roll for roll in entry.dice if entry.command.purpose_of(roll) == (face.name, face.kind)]
    if not rolls or any(roll.engine_faces.get(face.place) == face.face for roll in rolls):
        return ""
    typed = ",".join(map(str, rolls[0].faces[: rolls[0].typed])) or rolls[0].total
    return f"was replaced by a typed {typed} in entry {entry.number}"


def _use(entry: Entry, seen: _Seen) -> str:
    """Nothing if the entry only finishes the line that the die was shown for."""
    command = entry.command.command if isinstance(entry.command, Fix | Insert) else entry.command
    if seen.shown_for and without_dice(command).unanswered() == without_dice(seen.shown_for).unanswered():
        return ""
    if entry.is_history and not isinstance(entry.command, Correction):
        return f"came back with the `{command.verb()}` in entry {entry.number}"
    return _named(entry)


def _named(entry: Entry) -> str:
    command = entry.command
    if isinstance(command, Correction):
        return f"was used next in entry {entry.number}, for a `{command.verb()}` of entry {command.entry}"
    actor, target = command.subject(), first_named(command)
    line = f"{actor}: {command.verb()} {target}" if actor != target else f"{command.verb()} {target}"
    return f"was used next in entry {entry.number}, for `{line.strip()}`"
