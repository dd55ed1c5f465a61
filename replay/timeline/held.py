"""The held dice as the log stores them: a chain of changes that begins with a full list."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from events.dice import Face, HeldChange
from events.errors import Damaged
from replay.timeline.log import Log

_LONGEST_CHAIN = 50


class Held(NamedTuple):
    faces: tuple[Face, ...] = ()  # of one purpose, the first is used first
    entry: int = 0  # that last changed them
    chain: int = 0  # how many entries a reader needs for them

    def read_on(self, log: Log, last_held: int) -> "Held":
        """Those after a later entry of the same log. It starts from these, if its chain leads here."""
        changes, number = list[HeldChange](), last_held
        while number and number != self.entry:
            if not (change := log.entry(number).held) or not 0 <= change.previous < number:
                raise Damaged(number, "it lacks the dice that it is said to hold")
            changes.append(change)
            number = change.previous
        faces, _, chain = self if number else Held()
        for change in reversed(changes):
            faces = _changed(faces, change)
        return Held(faces, last_held, chain + len(changes))

    def change_to(self, faces: tuple[Face, ...], entry: int) -> tuple[HeldChange | None, int]:
        """What that entry stores, as its `held` and its `last_held`."""
        if faces == self.faces:
            return None, self.entry
        if not faces:
            return None, 0
        kept = {each.identity for each in faces}
        removed = tuple(each.identity for each in self.faces if each.identity not in kept)
        change = HeldChange(tuple(each for each in faces if each.since == entry), removed, self.entry)
        # A full list on every entry would be huge after a long rewind, and an endless chain slow to read.
        is_short = self.chain < min(len(faces), _LONGEST_CHAIN)
        return change if is_short and _changed(self.faces, change) == faces else HeldChange(faces), entry


def _changed(faces: tuple[Face, ...], change: HeldChange) -> tuple[Face, ...]:
    removed = set(change.removed)
    return change.added + tuple(each for each in faces if each.identity not in removed)


def held_since(entry: int, faces: Iterable[Face]) -> tuple[Face, ...]:
    return tuple(replace(each, since=entry, order=order) for order, each in enumerate(faces))


def followed(faces: tuple[Face, ...], before: State, after: State) -> tuple[Face, ...]:
    """With each owner's name and serial number as an entry leaves them."""
    if not faces:
        return faces
    here = after.combatants
    new_names = {who.serial: name for name, who in here.items() if name not in before.combatants}

    def follow(face: Face) -> Face:
        if abs(face.fight) < after.fight:  # its owner may have retired, and the fight is over
            return face
        name = face.name if face.name in here else new_names.get(face.serial, face.name)
        serial = here[name].serial if name in here else -1
        return face if (name, serial) == (face.name, face.serial) else replace(face, name=name, serial=serial)

    return tuple(map(follow, faces))
