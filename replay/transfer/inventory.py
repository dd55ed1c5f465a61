"""What one copy of a fight has, by each entry's identity, which is the same in all copies."""

from events.entry import Entry
from events.history import Drop
from events.storage.codec import chain
from replay.timeline.timeline import Timeline
from replay.transfer.copied import identity


class Inventory:
    """After entry `at`. An entry that came with a merge which was undone is not had at all."""

    def __init__(self, timeline: Timeline, at: int) -> None:
        in_force = {entry.number for entry in timeline.in_force(at, including=1).entries()}
        self.identities = [""]  # by number
        self.hashes: set[str] = set()
        self.standing: dict[str, Entry] = {}
        self.left_out: set[str] = set()
        self.drops: dict[str, Entry] = {}  # that a merge made, since the other copy had undone that entry
        self.dice_brought: list[Entry] = []
        undone: dict[int, str] = {}
        digest = timeline.store.hash_of(0)
        for number, body in enumerate(timeline.log.bodies(1, at), 1):
            entry, digest = timeline.log.decoded(number, body), chain(digest, body)
            self.hashes.add(digest.hex())
            self.identities.append(identity(entry, digest))
            copied, is_in_force = entry.copied, number in in_force
            if copied and copied.merged_onto is not None:
                self.left_out.update(copied.left_out if is_in_force else ())
                for each in () if is_in_force else range(copied.merged_onto + 1, number):
                    undone.pop(each, None)
            elif copied and entry.only_shows_dice:
                self.dice_brought.append(entry)
            elif copied and copied.undone_in and isinstance(entry.command, Drop):
                self._note_drop(entry, entry.command.entry, is_in_force)
            elif is_in_force:
                self.standing[self.identities[number]] = entry
            else:
                undone[number] = self.identities[number]
        self.undone = {each: number for number, each in undone.items() if each not in self.standing}

    def _note_drop(self, entry: Entry, target: int, is_in_force: bool) -> None:
        """It may also be the `drop` of such a `drop`, once the other copy has redone the entry."""
        if is_in_force:
            others = {each: drop for each, drop in self.drops.items() if drop.number != target}
            self.drops = (
                others if len(others) < len(self.drops) else others | {self.identities[target]: entry}
            )
