"""Which of the lines above a stat block is its name."""

import re
from collections.abc import Sequence

from fightlog.readers import limits
from fightlog.readers.rosters.blocks.lists import is_unfinished, label_of
from fightlog.readers.rosters.blocks.markdown import Line
from fightlog.readers.rosters.vocabulary.translations import lookup

_DECORATION = re.compile(r"^[# ]+|^name ?:+ ?|\s?\((?:brass|silver|gold) \d+\)$|:$", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?:career|race|species|status|class|tags?|source|type) ?:|#\S+(?: #\S+)*$", re.IGNORECASE
)


def name_of(line: Line) -> str:
    return _DECORATION.sub("", line.text)


def title_line(lines: Sequence[Line], after: int, before: int, *, has_default: bool) -> int | None:
    """The index of the last line above the table, or if that is no name, of the title above it.

    Prose or an aside is taken only as a last resort, and so not if there is a default.
    """
    filled = [at for at in range(after, before) if lines[at].text]
    sections = [at for at in filled if lookup(lines[at].text, "lists") == "Profile"]
    filled = sorted({*filled} - {*sections})
    headings = [at for at in filled if lines[at].level and not label_of(lines[at].text)]
    # Under `## Stats`, the name is the heading that this is a section of.
    level = lines[sections[-1]].level if sections else 0
    if level and (outer := [at for at in headings if at < sections[-1] and lines[at].level < level]):
        is_named_inside = filled[-1] > sections[-1] and _is_title(lines[filled[-1]].text)
        return filled[-1] if is_named_inside else outer[-1]
    last_resort = None if has_default or not filled else filled[-1]
    named = [
        at for at in filled if lines[at].level or not (lines[at].is_italic or _ASIDE.match(lines[at].text))
    ]
    if not named:
        return last_resort
    last = lines[named[-1]].text
    if last.endswith((".", "!", "?")) and len(last.split()) > 3:
        alone = [
            at for at in named[:-1] if (at == after or not lines[at - 1].text) and _is_title(lines[at].text)
        ]
        return next(reversed(headings or alone), last_resort)
    is_wrapped = named[-1] > after and is_unfinished(lines[named[-1] - 1].text)
    if label_of(last) or is_wrapped:
        return next(reversed(headings), None)
    return named[-1]


def _is_title(text: str) -> bool:
    return len(text) <= limits.NAME_CHARACTERS and not text.endswith((".", ",")) and not label_of(text)
