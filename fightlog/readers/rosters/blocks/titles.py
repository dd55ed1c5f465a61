"""Which of the lines above a stat block is its name."""

import re
from collections.abc import Sequence

from fightlog.readers import limits
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.blocks.lists import is_unfinished, label_of
from fightlog.readers.rosters.vocabulary.translations import lookup

_DECORATION = re.compile(
    r"^[# ]+|^(?:name ?:+|title::) ?|\s?\((?:brass|silver|gold) \d+\)$|:$", re.IGNORECASE
)
_ASIDE = re.compile(
    r"(?:career|race|species|status|class|tags?|source|type|created|updated) ?:|(?!name|title)[\w-]+::",
    re.IGNORECASE,
)
_TAGS = re.compile(r"#\S+(?: #\S+)*")


def name_of(line: Line) -> str:
    return _DECORATION.sub("", line.text)


def title_line(lines: Sequence[Line], above: range, deepest: int, *, has_default: bool) -> int | None:
    """The index of the last line above the table, or if that is no name, of the title above it.

    A heading below the level `deepest` is a section of the block before. Prose or an aside is only
    taken as a last resort, and so not if there is a default.
    """
    sections = [at for at in above if lookup(lines[at].text, "lists") == "Profile"]
    filled = sorted({at for at in above if lines[at].text} - {*sections})
    headings = [at for at in filled if lines[at].level and not label_of(lines[at].text)]
    # Under `## Stats`, the name is the heading that this is a section of.
    level = lines[sections[-1]].level if sections else 0
    if outer := [at for at in headings if lines[at].level < level and at < sections[-1]]:
        return filled[-1] if filled[-1] > sections[-1] and _is_title(lines[filled[-1]].text) else outer[-1]
    headings = [at for at in headings if lines[at].level <= deepest]
    last_resort = None if has_default or not filled else filled[-1]
    named = [at for at in filled if not _is_aside(lines[at], has_title=has_default or bool(headings))]
    if not named:
        return last_resort
    last = lines[named[-1]].text
    if last.endswith((".", "!", "?")) and len(last.split()) > 3:
        starts = (at for at in named[:-1] if at == above.start or not lines[at - 1].text)
        return next(reversed(headings or [at for at in starts if _is_title(lines[at].text)]), last_resort)
    is_wrapped = named[-1] > above.start and is_unfinished(lines[named[-1] - 1].text)
    if is_wrapped or (label_of(last) and (headings or not last.isalpha())):  # but someone may be called Gear
        return next(reversed(headings), None)
    return named[-1]


def _is_aside(line: Line, *, has_title: bool) -> bool:
    is_subtitle = has_title and (line.is_italic or _TAGS.fullmatch(line.text))
    is_a_row = len(line.cells) - line.cells.count("") > 1
    return not line.level and bool(is_subtitle or is_a_row or _ASIDE.match(line.text))


def _is_title(text: str) -> bool:
    return len(text) <= limits.NAME_CHARACTERS and not text.endswith((".", ",")) and not label_of(text)
