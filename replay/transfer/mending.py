"""Telling which rows of a damaged log are as they were written, and mending those that are one bit off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from events.storage.codec import UNREADABLE, chain
from events.storage.safety import Row

_LONGEST_MENDED = 8192  # bytes; trying each bit takes the square of the length
_LONGEST_GAP = 100_000  # entries; a row further on than that has a damaged number


class Found(NamedTuple):
    body: bytes
    digest: bytes
    is_mended: bool = False


class _Numbered(msgspec.Struct):
    number: int = 0  # the header has none
    format: int = 0


def sound_rows(rows: Iterable[Row]) -> list[Found | None]:
    """By number, from the header to the last that is sound. None stands for one that is lost."""
    candidates: dict[int, list[Found]] = defaultdict(list)
    for number, body, digest in rows:
        if isinstance(body, bytes) and isinstance(digest, bytes) and len(digest) == 32:
            for each in {number, _own_number(body)} - {-1}:
                candidates[each].append(Found(body, digest))
    found: list[Found | None] = []
    for number in sorted(candidates):
        if number > len(found) + _LONGEST_GAP:
            break
        before = found[number - 1] if 0 < number == len(found) else None
        # A row whose body has the wrong length has other bytes in place of its hash.
        previous = [
            each.digest
            for each in ([before] if before else candidates.get(number - 1, ()))
            if each.body.endswith(b"}")
        ]
        if row := _sound(
            number, candidates[number], previous if number else [b""], candidates.get(number + 1, [])
        ):
            found += [*[None] * (number - len(found)), row]
    return found


def _own_number(body: bytes) -> int:
    with suppress(*UNREADABLE):
        stated = msgspec.json.decode(body, type=_Numbered)
        return stated.number if stated.number > 0 or stated.format else -1
    return -1


def _sound(
    number: int, candidates: list[Found], previous: list[bytes], following: list[Found]
) -> Found | None:
    pairs = [(each, before) for each in candidates for before in previous]
    for each, before in pairs:
        digest = chain(before, each.body)
        if digest == each.digest:
            return each
        # No other body could come so near to its hash, or lead to the next, so the hash is damaged.
        is_near = sum(ours == theirs for ours, theirs in zip(digest, each.digest, strict=False)) >= 16
        if is_near or any(chain(digest, after.body) == after.digest for after in following):
            return Found(each.body, digest, is_mended=True)
    for each, before in pairs:
        for body in _one_bit_off(each.body):
            if chain(before, body) == each.digest:
                return Found(body, each.digest, is_mended=True)
    # With the hash before it lost, nothing can prove it. It is taken if it reads as the right entry.
    return next((each for each in candidates if not previous and _own_number(each.body) == number), None)


def _one_bit_off(body: bytes) -> Iterator[bytes]:
    for place in range(len(body) if len(body) <= _LONGEST_MENDED else 0):
        for bit in range(8):
            yield b"%s%c%s" % (body[:place], body[place] ^ 1 << bit, body[place + 1 :])
