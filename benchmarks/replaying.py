"""Replay with no snapshot, against the `eventsourcing` package and against bare decoding."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.measuring import Figure, best_of, call
from core.rulebook import STANDARD
from events.base import Event
from fightlog import Fight
from replay.timeline.log import codec_for
from replay.timeline.snapshots import MemorySnapshots
from replay.timeline.timeline import Timeline

EVENTS = 100_000


class Rival(Aggregate):
    """It is given each of our events with the same fields, and does less with them than our folds do."""

    def __init__(self) -> None:
        self.hit_points: dict[str, int] = {}

    @event("Happened")
    def happen(self, fields: dict[str, Any]) -> None:
        if "hp" in fields:
            self.hit_points[fields["name"]] = fields["hp"]


def _first_events(fight: Fight) -> tuple[int, list[Event]]:
    """The entry by which that many events are in force, and those events."""
    events: list[Event] = []
    for step in fight._timeline.steps(fight._timeline.head().number):
        events += step.events
        if len(events) >= EVENTS:
            return step.number, events
    raise ValueError(f"The fight has only {len(events)} events.")


def figures(path: Path) -> Iterator[Figure]:
    with Fight.open(path) as fight:
        last, events = _first_events(fight)
        expected = fight._timeline.at(last).state
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.sqlite",
        "SQLITE_DBNAME": str(path.with_name("rival.db")),
    }
    application: Any = Application(env=settings)
    rival = Rival()
    for each in events:
        rival.happen(msgspec.to_builtins(each))
    application.save(rival)
    identity = rival.id
    del events, rival  # or the collector would walk them during each measurement

    def ours() -> None:
        with Fight.open(path) as fight:
            assert Timeline(fight._timeline.store, STANDARD, MemorySnapshots()).at(last).state == expected

    def theirs() -> None:
        assert application.repository.get(identity).version > EVENTS

    def bare() -> None:
        decode = msgspec.json.Decoder(codec_for(STANDARD).entry_type).decode
        with closing(sqlite3.connect(path)) as database:
            for (body,) in database.execute("SELECT body FROM entries WHERE number BETWEEN 1 AND ?", (last,)):
                decode(body)

    replayed, rebuilt, decoded = best_of(5, lambda: call(ours), lambda: call(theirs), lambda: call(bare))
    yield Figure(
        "Replay of 100,000 events: speed against `eventsourcing`",
        rebuilt.seconds / replayed.seconds,
        at_least=10,
    )
    yield Figure(
        "The same replay: time against bare msgspec decoding of its rows", replayed.seconds / decoded.seconds
    )
