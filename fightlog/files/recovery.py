"""Getting a fight back: from its safety copy, from another copy of the file, or from its remains."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from core.engine.book import Rulebook
from events.errors import FileProblem, Refusal, Unreadable
from events.storage.carving import rows_in
from events.storage.failures import require_file
from events.storage.keeper import Keeper, has, reporting, written_at
from events.storage.safety import FAILURES, History, paths_with_copies
from events.storage.store import Store
from events.text import counted, encodable, entries_named, for_a_shell
from fightlog.commands.transactions import transaction
from fightlog.language.writer import write
from fightlog.queries.entries import LONGEST_COMMAND
from fightlog.results import Reply
from projections.changes.boards import between
from replay.audit.audit import Audit, audit
from replay.timeline.timeline import Progress, Timeline
from replay.transfer.merge import merge as merge_logs
from replay.transfer.merge import shared_by
from replay.transfer.salvage import Salvaged, header_for, readable
from replay.transfer.salvage import salvage as salvage_rows

_PREFERRED = {"lacking": 0, "current": 1, "earlier": 1, "merged": 2}


class Kept(Struct, frozen=True):
    """One history that this computer has had of a file."""

    copy: int
    entries: int
    written: str
    head: str
    standing: str  # lacking, current, earlier or merged


class Recovery:
    """The safety copy of the fight at one path, whether or not a file is still there."""

    def __init__(self, path: str, rulebook: Rulebook) -> None:
        self._path, self._rulebook = path, rulebook
        self._name = encodable(path)

    @staticmethod
    def paths() -> list[str]:
        """Of all the fights that have a safety copy."""
        return sorted(map(encodable, paths_with_copies()))

    @contextmanager
    def _keeper(self) -> Iterator[Keeper]:
        keeper = Keeper(self._path)
        try:
            with closing(keeper.copy):
                yield keeper
        except FAILURES as error:
            raise FileProblem(f"The safety copy of {self._name} can't be used: {error}.") from None

    def histories(self) -> list[Kept]:
        """The one that `write` takes by default comes first: the longest of those that the file lacks."""
        with self._keeper() as keeper:
            found = [each for each in keeper.copy.histories() if each.entries]
        within = set[History]()
        with suppress(FileProblem), reporting(None), Store.open(self._path) as store:
            within = {each for each in found if has(store, each)}
        standing = {each: "current" if each in within else each.settled or "lacking" for each in found}
        return [
            Kept(each.id, each.entries, written_at(each), each.hash.hex(), standing[each])
            for each in sorted(found, key=lambda each: _PREFERRED[standing[each]])
        ]

    def _chosen(self, keeper: Keeper, copy: int | None) -> History:
        if not (kept := self.histories()):
            raise Refusal(
                f"This computer has no safety copy of {self._name}. It keeps one under the path that a "
                "fight had when it wrote to it: `fightlog recover --list` names them.\n"
                "`fightlog audit FILE --salvage NEW` saves all that can be read of a damaged file."
            )
        wanted = kept[0].copy if copy is None else copy
        if not (found := next((each for each in keeper.copy.histories() if each.id == wanted), None)):
            raise Refusal(f"There is no copy {copy} of {self._name}. `--list` shows those that there are.")
        return found

    def write(self, new_path: str, copy: int | None = None) -> Salvaged:
        """Make a new file of a history, with its seats."""
        with self._keeper() as keeper:
            history = self._chosen(keeper, copy)
            rows, seating = readable(keeper.copy.rows(history), self._name), keeper.copy.seating(history)
        with reporting(None), Store.building(new_path, header_for(rows, self._name)) as store:
            if seating:
                store.keep_seating(seating)
            return salvage_rows(rows, store, self._rulebook)

    @contextmanager
    def opened(self, copy: int) -> Iterator[Store]:
        """A history, as a fight that is saved nowhere."""
        with self._keeper() as keeper:
            rows = readable(keeper.copy.rows(self._chosen(keeper, copy)), self._name)
        with Store.in_memory(header_for(rows, self._name)) as store, store.writing():
            salvage_rows(rows, store, self._rulebook)
            yield store

    def dismiss(self, copy: int) -> None:
        """End the notice about a history. It is still kept."""
        with self._keeper() as keeper:
            keeper.copy.settle([self._chosen(keeper, copy)])

    def forget(self) -> int:
        """Delete every history, and say how many there were."""
        count = 0
        with suppress(FileProblem):  # a damaged copy can be deleted too
            count = len(self.histories())
        with self._keeper() as keeper:
            keeper.copy.forget()
        return count


def audit_file(store: Store, rulebook: Rulebook, head: str, progress: Progress | None = None) -> Audit:
    """If it is damaged, the user also hears of its safety copy."""
    with store.held():
        with suppress(FileProblem):  # which the audit will meet too, and report
            store.head()  # so that it is of the file as it is now
        report = audit(store, rulebook, head, progress)
    if report.first_bad is not None and store.keeper:
        store.keeper.report(None)
    return report


def salvage(path: str, rulebook: Rulebook, new_path: str) -> Salvaged:
    require_file(path, create=False)
    with suppress(Unreadable), reporting(None), Store.open(path, salvage=True):
        pass  # SQLite has now played back any journal that the file needs
    rows = readable(rows_in(Path(path).read_bytes()), encodable(path))
    with Store.building(new_path, header_for(rows, path)) as store:
        return salvage_rows(rows, store, rulebook)


def merge(timeline: Timeline, other: Store, name: str, *, dry_run: bool) -> Reply:
    theirs = Timeline(other, timeline.rulebook)
    with other.held():
        if not (report := audit(other, timeline.rulebook)).ok:
            raise Refusal(
                f"{name} fails its audit, so nothing was merged. {report.faults[0]}\n"
                f"`fightlog audit {for_a_shell(name)} --salvage NEW` saves what can be read, to merge."
            )
        with transaction(timeline, dry_run=dry_run):
            timeline.store.verify()
            if (shared := shared_by(timeline, theirs)) < 0:
                raise Refusal(
                    f"{name} is another fight than {timeline.store.name}, and no copy of it, so nothing was "
                    "merged. `fightlog roster` brings combatants over from another fight."
                )
            reply = _merged(timeline, theirs, shared, name, written=not dry_run)
        if not dry_run and (keeper := timeline.store.keeper):
            with suppress(*FAILURES):
                keeper.copy.settle(each for each in keeper.copy.histories() if _came_with(other, each))
    return reply


def _came_with(other: Store, history: History) -> bool:
    """A history that had to be salvaged has other hashes, but its copied entries remember theirs."""
    return has(other, history) or history.hash.hex().encode() in other.body(
        min(history.entries, other.head()[0])
    )


def _merged(timeline: Timeline, theirs: Timeline, shared: int, name: str, *, written: bool) -> Reply:
    before = timeline.head()
    if not (merged := merge_logs(timeline, theirs, shared, Path(name).name)):
        return Reply(before.number, "", [f"{name} has nothing that {timeline.store.name} lacks."])
    after, (entries, left_out, changed) = timeline.head(), merged
    span = f", as entries {entries[0]} to {entries[-1]}" if entries[1:] else ""
    lines = [
        f"Merged {counted(len(entries), 'entry', 'entries')} from {name}{span}. `undo` takes it all back."
    ]
    if len(entries) + len(left_out) < theirs.head().number - shared:
        lines.append("Its other entries were undone there, or are here already.")
    if changed:
        lines.append(f"With the same dice, it comes out differently here in {entries_named(changed)}.")
    if left_out:
        lines.append(f"Left out, as no longer legal, by their numbers in {name}:")
        lines += (f"! Entry {n}, {write(command)[:LONGEST_COMMAND]}: {why}" for n, command, why in left_out)
    lines += map(str, between(timeline.rulebook, before.state, after.state))
    return Reply(after.number, "", lines, written, entries=(*entries, after.number))
