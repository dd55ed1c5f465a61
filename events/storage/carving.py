"""Finding a fight's rows in the bytes of its file, where SQLite can't reach them or would stop at the first.

No page need be sound but the one that holds the row. The layout is that of SQLite's "Database File Format":
a cell has its size, its row id, a header with each column's type, and then the columns. What does not fit
in its page goes on in a chain of others.
"""

import re
from collections.abc import Iterator

from events.storage.safety import Row

_VARINT = rb"([\x81-\xff][\x80-\xff]{0,3}[\x00-\x7f]|[\x00-\x7f])"
_HASH_BYTES = 32
# The row id, the header's size, and the types: null for the number, any length for the body, and 32 bytes.
_CELL = re.compile(_VARINT + rb"([\x04-\x08])\x00" + _VARINT + rb"[\x4c\x4d]")
_USUAL_PAGE = 4096


def rows_in(data: bytes) -> Iterator[Row]:
    """In no order, and unchecked. A number may come twice, and other bytes may happen to look like a row."""
    page_size = _page_size(data)
    for cell in _CELL.finditer(data):
        header, length = cell[2][0], (_number(cell[3]) - 12) // 2
        if header == len(cell[3]) + 3 and 0 < length < len(data):
            payload = _payload(data, cell.start(2), header + length + _HASH_BYTES, page_size)
            yield _number(cell[1]), payload[header : header + length], payload[header + length :]


def _page_size(data: bytes) -> int:
    """The file says, but that may be the very bit that has flipped."""
    stated = int.from_bytes(data[16:18])
    return 65536 if stated == 1 else stated if stated >= 512 and stated.bit_count() == 1 else _USUAL_PAGE


def _number(varint: bytes) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(reversed(varint)))


def _payload(data: bytes, start: int, size: int, page_size: int) -> bytes:
    most, least = page_size - 35, (page_size - 12) * 32 // 255 - 23
    if size <= most:
        return data[start : start + size]
    local = least + (size - least) % (page_size - 4)
    end = start + (local if local <= most else least)
    parts, link = [data[start:end]], data[end : end + 4]
    for _ in range(-((end - start - size) // (page_size - 4))):
        if not (page := int.from_bytes(link)):
            break
        following = data[(page - 1) * page_size : page * page_size]
        link = following[:4]
        parts.append(following[4:])
    return b"".join(parts)[:size]
