"""The lossless export: a header line, then a line for each entry with its stored bytes and its hash."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

import msgspec

from core.engine.book import Rulebook
from events.entry import Header
from events.errors import Damaged, Refusal
from events.storage.codec import UNREADABLE, chain
from events.storage.store import Store, read_header, require_known_format
from replay.timeline.log import Log, codec_for
from replay.timeline.timeline import Progress
from replay.transfer.copies import fill

T = TypeVar("T")


class Opening(msgspec.Struct, Generic[T]):
    """The first line. `entries` and `head` show an export that was cut short."""

    fightlog: Literal["export"]
    format: int
    entries: int
    head: str
    header: T


class Line(msgspec.Struct, Generic[T]):
    """`hash` is the SHA-256 of the previous hash's 32 bytes and then the bytes of `entry`."""

    hash: str
    entry: T


class _Versioned(msgspec.Struct):
    fightlog: Literal["export"]
    format: int


def export_lines(log: Log) -> Iterator[str]:
    store = log.store
    count, head = store.head()
    header = store.body(0)
    yield _encoded(Opening("export", store.header.format, count, head.hex(), msgspec.Raw(header)))
    digest = chain(b"", header)
    for body in log.bodies(1, count):
        digest = chain(digest, body)
        yield _encoded(Line(digest.hex(), msgspec.Raw(body)))


def _encoded(line: msgspec.Struct) -> str:
    return msgspec.json.encode(line).decode(errors="replace") + "\n"


def schema(rulebook: Rulebook) -> dict[str, Any]:
    """A JSON Schema that each line of an export satisfies."""
    line: Any = Line
    references, definitions = msgspec.json.schema_components(
        [Opening[Header], line[codec_for(rulebook).entry_type]]
    )
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A line of a Fightlog export",
        "anyOf": list(references),
        "$defs": definitions,
    }
    # msgspec names a generic type with all its parameters, as this version of Python spells them.
    text = json.dumps(whole)
    for name, definition in sorted(definitions.items(), key=lambda each: -len(each[0])):
        plain, is_generic, _ = definition.get("title", "").partition("[")
        if is_generic:
            text = text.replace(definition["title"], plain).replace(name, plain)
    return dict(json.loads(text))


def import_lines(
    rulebook: Rulebook, lines: Iterable[bytes], source: str, path: str, progress: Progress | None = None
) -> int:
    """Make a new fight file at `path`, and say how many entries it has."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    opening = _opening(next(numbered, (0, b""))[1], source)
    header = bytes(opening.header)
    try:
        read_header(header, source)
        with (Store.refilling if Path(path).is_file() else Store.building)(path, header) as store:
            head = fill(
                store, rulebook, _bodies(numbered, chain(b"", header), source), opening.entries, progress
            )
            if (head.number, head.hash.hex()) != (opening.entries, opening.head):
                raise Refusal(
                    f"{source} is cut short or altered: it has {head.number} entries of {opening.entries}, "
                    "and does not end on its head hash. Export the fight again."
                )
    except Damaged as damage:
        where = f"entry {damage.entry}" if damage.entry else "its header"
        raise Refusal(f"{source} is damaged at {where}: {damage.cause}. Export the fight again.") from None
    return head.number


def _opening(line: bytes, source: str) -> Opening[msgspec.Raw]:
    try:
        require_known_format(msgspec.json.decode(line, type=_Versioned).format, source)
        return msgspec.json.decode(line, type=Opening[msgspec.Raw])
    except UNREADABLE:
        advice = "`fightlog export FILE --format jsonl` writes one; a script goes through `fightlog run`."
        raise Refusal(f"{source} does not begin as a Fightlog export does.\n{advice}") from None


def _bodies(lines: Iterable[tuple[int, bytes]], digest: bytes, source: str) -> Iterator[bytes]:
    decoder = msgspec.json.Decoder(Line[msgspec.Raw])
    for entry, (number, text) in enumerate(lines, 1):
        try:
            line = decoder.decode(text)
        except UNREADABLE:
            raise Damaged(entry, f"line {number} is cut short, or is not an entry") from None
        body = bytes(line.entry)
        digest = chain(digest, body)
        if digest.hex() != line.hash:
            raise Damaged(entry, f"line {number} does not match its hash, so it was edited or reformatted")
        yield body
