"""Keeping a fight's safety copy in step with its file, and saying when the file has less than the copy."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Literal, Protocol

from msgspec import Struct

from events.errors import Busy, FileProblem
from events.storage import safety
from events.storage.codec import last_shared
from events.storage.safety import FAILURES, History, Row, SafetyCopy
from events.text import counted, encodable, for_a_shell

_PRUNE_EVERY = 1000  # entries

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class Notice(Struct, frozen=True):
    """Something that the GM should know of a fight's file. Play can go on."""

    kind: Literal["older", "different", "unrelated", "earlier", "damaged", "altered", "gone", "not-kept"]
    what: str
    advice: str = ""  # for someone at a terminal
    entries: int = 0  # that the safety copy can give back
    copy: int = 0  # which of its histories has them

    def __str__(self) -> str:
        return f"{self.what} {self.advice}".strip()


@contextmanager
def reporting(listener: Callable[[str], None] | None) -> Iterator[None]:
    """Inside the block, `listener` is given each notice about a file that is opened, or fails."""
    before = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(before)


class Source(Protocol):
    """The fight's file."""

    def head(self) -> tuple[int, bytes]: ...
    def hash_of(self, number: int) -> bytes: ...
    def readable_rows(self, first: int, last: int) -> Iterator[Row]: ...
    def seating(self) -> bytes: ...


class Keeper:
    def __init__(self, path: str) -> None:
        self.copy = SafetyCopy(path)
        self._name = encodable(path)
        self._typed = for_a_shell(self._name)
        self._trouble: Notice | None = None
        self._pruned_at = -_PRUNE_EVERY

    def prepare(self, source: Source, size: int, *, is_new: bool) -> None:
        """Call it just before the file's commit, so that nothing can replace the entries in between."""
        with self._play_goes_on():
            if size > safety.MOST_BYTES:
                raise safety.TooLarge
            self.copy.begin()
            histories, head = self.copy.histories(), source.head()
            if is_new:  # the user has begun another fight under an old name
                self.copy.settle(histories, "earlier")
            own, first = self._history_for(source, histories)
            self.copy.extend(own, source.readable_rows(first, head[0]), head, _seating(source))
            if head[0] - self._pruned_at >= _PRUNE_EVERY or own not in (each.id for each in histories):
                self._pruned_at = head[0]
                self.copy.prune(own)
            self._trouble = None

    @contextmanager
    def with_commit(self) -> Iterator[None]:
        """What is prepared inside the block counts only if the block, and so the file's commit, succeeds."""
        keep = False
        try:
            yield
            keep = True
        finally:
            with self._play_goes_on():
                self.copy.end(keep=keep)

    @contextmanager
    def _play_goes_on(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            with suppress(*FAILURES):
                self.copy.close()
                self.copy.put_aside_if_damaged(error)
            cause = getattr(error, "strerror", None) or error
            what = f"No safety copy of {self._name} can be kept in {encodable(self.copy.folder)}: {cause}."
            before, self._trouble = self._trouble, Notice("not-kept", f"{what} The fight itself is saved.")
            if self._trouble != before and (listener := _listener.get()):
                listener(str(self._trouble))

    def revoke(self, digest: str) -> None:
        with self._play_goes_on():
            safety.revoke(digest)

    def _history_for(self, source: Source, histories: list[History]) -> tuple[int, int]:
        """The one to extend, and the first entry that it lacks."""
        if within := [each for each in histories if has(source, each)]:
            for shorter in within[1:]:
                self.copy.drop(shorter.id)
            return within[0].id, within[0].entries + 1
        shared = {each: self._shared(source, each) for each in histories}
        nearest = max(shared, key=shared.__getitem__, default=None)
        last = shared[nearest] if nearest else -1
        return self.copy.branch(nearest, last), last + 1

    def _shared(self, source: Source, history: History) -> int:
        up_to = min(history.entries, source.head()[0])
        return last_shared(partial(_hash, source), partial(self.copy.hash_of, history), up_to)

    def report(self, source: Source | None) -> None:
        if listener := _listener.get():
            for notice in self.notices(source):
                listener(str(notice))

    def notices(self, source: Source | None, damage: str = "") -> list[Notice]:
        """Without a `source`, the file can't be read."""
        found = [self._trouble] if self._trouble else []
        try:
            found += self._compared(source, [each for each in self.copy.histories() if each.entries], damage)
        except Busy:
            pass
        except FAILURES as error:
            if safety.is_damage(error):
                what = f"The safety copy of {self._name} is damaged, so it can't tell if anything is missing."
                found.append(Notice("not-kept", f"{what} The next entry begins a new one."))
        return found

    def _compared(self, source: Source | None, histories: list[History], damage: str) -> list[Notice]:
        unsettled = [each for each in histories if not each.settled]
        try:
            if not source:
                return self._unreadable(unsettled, damage)
            if not source.head()[0] and histories and not unsettled:
                return [self._earlier(max(histories, key=lambda each: each.written))]
            lacking = [self._lacking(source, each) for each in unsettled if not has(source, each)]
        except Busy:
            raise
        except FileProblem:
            return self._unreadable(unsettled, damage)
        return lacking + (
            self._unreadable([e for e in unsettled if has(source, e)], damage) if damage else []
        )

    def _recover(self, history: History) -> str:
        is_plain = len(self.copy.histories()) == 1 and os.path.exists(self.copy.path)  # or one may be begun
        return f"`fightlog recover {self._typed} NEW{'' if is_plain else f' --copy {history.id}'}`"

    def _lacking(self, source: Source, history: History) -> Notice:
        shared, name, when = self._shared(source, history), self._name, written_at(history)
        count, recover = history.entries - max(shared, 0), self._recover(history)
        entries = counted(count, "entry", "entries")
        forget = f"If you don't want that, `fightlog recover {self._typed} --forget` deletes the copy."
        if shared < 0:
            what = f"{name} is another fight than the one of {entries} that this computer wrote to on {when}."
            return Notice("unrelated", what, f"{recover} gets that one back. {forget}", count, history.id)
        is_older = shared == source.head()[0]
        what = f"{name} {'is older than' if is_older else 'differs from'} what this computer had on {when}."
        return Notice(
            "older" if is_older else "different",
            f"{what} It lacks {entries}, which the safety copy has.",
            f"Type {recover}, and then `fightlog merge {self._typed} NEW`. {forget}",
            count,
            history.id,
        )

    def _earlier(self, history: History) -> Notice:
        entries = counted(history.entries, "entry", "entries")
        what = f"{self._name} is new. The fight that had this name on {written_at(history)} had {entries}."
        return Notice("earlier", what, f"{self._recover(history)} gets it back.", history.entries, history.id)

    def _unreadable(self, histories: list[History], damage: str) -> list[Notice]:
        is_gone = not os.path.exists(self.copy.path)
        what = f"{self._name} {'is gone' if is_gone else f'is damaged{damage}'}."
        if not histories:
            salvage = f"`fightlog audit {self._typed} --salvage NEW` saves all that can be read."
            return [Notice("damaged", what, salvage)] if damage else []
        fullest = histories[0]
        kept = f"This computer has a safety copy, with {counted(fullest.entries, 'entry', 'entries')}."
        advice = f"{self._recover(fullest)} writes it out."
        return [
            Notice("gone" if is_gone else "damaged", f"{what} {kept}", advice, fullest.entries, fullest.id)
        ]


def has(source: Source, history: History) -> bool:
    """Whether the file has all of a history. Each hash stands for every entry before it."""
    return _hash(source, history.entries) == history.hash


def written_at(history: History) -> str:
    return time.strftime("%Y-%m-%d at %H:%M", time.localtime(history.written))


def _hash(source: Source, number: int) -> bytes | None:
    try:
        return source.hash_of(number)
    except Busy:
        raise
    except FileProblem:
        return None


def _seating(source: Source) -> bytes:
    with suppress(FileProblem):
        return source.seating()
    return b""
