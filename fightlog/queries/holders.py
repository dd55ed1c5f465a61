"""Giving a seat, knowing one by its token, and finding its character."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from core.engine.state import Combatant
from events.entry import Step
from events.errors import Refusal
from events.setup.combatants import CombatantAdded
from fightlog.language.naming.names import resolve
from fightlog.queries.waiting import Record, SeatRecord
from projections.players.sight import is_known
from replay.timeline.timeline import Timeline

_TOKEN_BYTES = 24


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def seat_with(record: Record, digest: str) -> SeatRecord | None:
    found = [each for each in record.seats if secrets.compare_digest(each.digest.encode(), digest.encode())]
    return found[0] if found else None


def _added_by(step: Step) -> int:
    return sum(isinstance(event, CombatantAdded) for event in step.events)


class Holders:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._since = b""  # the hash of the latest undo or correction, which alone can change a serial number
        self._serials: dict[tuple[int, int], int | None] = {}

    def give(self, record: Record, typed: str) -> tuple[str, str]:
        """The character's name and a new token. Any earlier token for it no longer works."""
        head = self._timeline.head()
        who = head.state.combatants[resolve(typed, head.state.combatants, "combatant")]
        if not is_known(head.state, who.name):
            raise Refusal(
                f"A seat is for one of the party who is in sight, and {who.name} is not. "
                "The party is the side called heroes, or the one that `option party=SIDE` names."
            )
        token, place = secrets.token_urlsafe(_TOKEN_BYTES), who.serial
        for step in self._timeline.steps(head.number):
            if place < _added_by(step):
                break
            place -= _added_by(step)
        self.revoke(record, who.name)
        record.seats.append(SeatRecord(digest_of(token), who.name, step.number, place))
        return who.name, token

    def revoke(self, record: Record, name: str) -> None:
        gone = {digest for digest, own in self.names(record).items() if own == name}
        record.seats = [each for each in record.seats if each.digest not in gone]
        record.waiting = [each for each in record.waiting if each.seat not in gone]

    def names(self, record: Record) -> dict[str, str]:
        """By each seat's digest."""
        present = self.characters(record.seats)
        return {
            each.digest: who.name if (who := present.get(each.digest)) else each.name for each in record.seats
        }

    def seated(self, record: Record) -> set[str]:
        return {who.name for who in self.characters(record.seats).values()}

    def characters(self, seats: Sequence[SeatRecord]) -> dict[str, Combatant]:
        """By each seat's digest, without those who are no longer there, or of the party and in sight."""
        if not seats:
            return {}
        head = self._timeline.head()
        if (since := self._timeline.store.hash_of(head.last_history)) != self._since:
            self._since, self._serials = since, {}
        for key in {(each.entry, each.place) for each in seats} - self._serials.keys():
            self._serials[key] = self._serial(head.number, *key)
        party: dict[int | None, Combatant] = {
            who.serial: who for name, who in head.state.combatants.items() if is_known(head.state, name)
        }
        return {
            each.digest: who for each in seats if (who := party.get(self._serials[each.entry, each.place]))
        }

    def _serial(self, at: int, entry: int, place: int) -> int | None:
        with suppress(Refusal):  # it was undone
            provenance, step = self._timeline.look_up(at, entry)
            return provenance.state.added + place if place < _added_by(step) else None
        return None
