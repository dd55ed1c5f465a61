"""A line of a paste or a note, and the marks that show it to be Markdown."""

import re
from typing import NamedTuple

from events.errors import Refusal

INLINE_MARK = re.compile(r"[*_\[<`\\&^]|~~|%%|\{#|(?<!=)==(?!=)")
# A dash for a missing figure is no bullet, so a line must have a letter.
BLOCK_MARK = re.compile(r"(?:[>#]|\[[^\[\]^]+\]: |(?:[-+*]|\d+[.)]) (?=.*[^\W\d_]))")
# Until a line is cut into cells, these stand for a <br> and for a pipe that divides no cells.
# No cleaned line has them, since they count as white space.
BREAK, LITERAL_PIPE = "\x1e", "\x1f"


class Line(NamedTuple):
    number: int  # in the file, for messages
    text: str
    level: int = 0  # of a heading
    is_item: bool = False  # it begins with a bullet, or is a row of a table
    is_italic: bool = False
    is_bold: bool = False
    depth: int = 0  # of the lists and quotes around it
    cells: tuple[str, ...] = ()  # of a table's row

    def fault(self, source: str, cause: str) -> Refusal:
        return Refusal(f"{source}, line {self.number}: {cause}")
