"""The index's sections, as they are stored. Like a snapshot, a bad one is passed over."""

from contextlib import suppress

import msgspec
from msgspec import Raw, Struct

from events.errors import FileProblem
from events.storage.store import Store
from replay.timeline.snapshots import CORRUPT, FOLD_VERSION, packed, seal_of, unpacked


class FightStart(Struct, frozen=True, array_like=True):
    fight: int
    title: str
    place: int
    secret: bool = False  # the title is only for the GM


class Section(Struct, frozen=True):
    """Some consecutive places of the fight as it stood after entry `at`, and all that led up to them."""

    at: int
    first: int
    until: int  # where the next one begins
    state: Raw  # before the first place; this and the next two are decoded only if they are needed
    sources: Raw
    revised: dict[int, Raw]  # the steps of each place that is not just its entry as written
    places: list[int]
    fights: list[FightStart]


class StoredSections:
    def __init__(self, store: Store) -> None:
        self._store = store

    def latest(self, first_at_most: int) -> Section | None:
        with suppress(FileProblem):
            while row := self._store.section(first_at_most, FOLD_VERSION):
                if section := self._opened(*row):
                    return section
                first_at_most = row[0] - 1
        return None

    def _opened(self, first: int, fights: object, seal: object, body: object) -> Section | None:
        with suppress(*CORRUPT, FileProblem, OverflowError):
            if isinstance(body, bytes):
                section = unpacked(body, Section)
                is_sealed = seal == seal_of(self._store.hash_of(section.at), body)
                if is_sealed and (first, fights) == (section.first, msgspec.json.encode(section.fights)):
                    return section
        return None

    def firsts(self) -> list[int]:
        return [first for first, _ in self._store.section_fights(FOLD_VERSION)]

    def fights(self, before: int) -> list[FightStart]:
        """Those that begin in the sections before this place. No section is opened, so none is checked."""
        with suppress(*CORRUPT, FileProblem):
            lists = (each for first, each in self._store.section_fights(FOLD_VERSION) if first < before)
            joined = b",".join(each for each in lists if isinstance(each, bytes))
            return [
                start
                for each in msgspec.json.decode(b"[%b]" % joined, type=list[list[FightStart]])
                for start in each
            ]
        return []

    def drop_from(self, first: int) -> None:
        self._store.drop_sections(first)

    def keep(self, section: Section) -> None:
        body = packed(section)
        seal = seal_of(self._store.hash_of(section.at), body)
        self._store.keep_section(section.first, FOLD_VERSION, msgspec.json.encode(section.fights), seal, body)
