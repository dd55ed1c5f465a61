"""Which of the lines above a stat block is its name."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile
from operator import not_

from fightlog.readers import limits
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.blocks.lists import is_unfinished, label_of
from fightlog.readers.rosters.vocabulary.translations import lookup

_STATUS = r"\b(?:brass|silver|gold|messing|silber|bronze|argent|plata|oro) \d+"
_NAME_LABEL = r"(?:name|npc|character|title) ?:+ ?"
_DECORATION = re.compile(rf"^[# ]+|^{_NAME_LABEL}|\s?\({_STATUS}\)$|:$", re.IGNORECASE)
_FIELD = re.compile(rf"(?!{_NAME_LABEL})[^\W\d_][^\d:,()]{{0,24}}: ?\S", re.IGNORECASE)
_PROPERTY = re.compile(
    r"(?:career|status|class|tags?|source|type|created|updated) ?:|(?!name|title)[\w-]+::", re.IGNORECASE
)
_PERSONALITY = r"description|appearance|looks|motivation|ambitions?|personality|quirks?|background"
_PERSONAL = re.compile(rf"(?i)(?:{_PERSONALITY}|trait|age|sex|gender|height|eyes|hair|race|species) ?(?::|$)")
# Only a career's line has a level, or a status out of brackets. The others may be a stock character's name.
_CAREER = re.compile(rf"{_STATUS}(?!\))|\(\d \w|\b(?:level|tier|rank) \d", re.IGNORECASE)
_MAYBE_CAREER = re.compile(rf"(?i)(?!.* - )(?:.*\({_STATUS}\)|(?:(?:fe)?male|human|dwarf|halfling|elf)\b)")
_CHAPTER = re.compile(r"\d|^the |\b(?:bestiary|npcs|foes|enemies|characters|creatures)\b", re.IGNORECASE)
_TAGS = re.compile(r"#\S+(?: #\S+)*")
_MOST_TRIED = 8  # of the titles above a career, for the name of its bearer


def name_of(line: Line) -> str:
    return _DECORATION.sub("", line.text)


def personality(head: Sequence[Line]) -> list[Line]:
    """Above the table, `Trait: Surly` is no creature trait; nor is `Traits: Surly` beside a motivation."""
    is_a_portrait = any(re.match(_PERSONALITY, line.text, re.IGNORECASE) for line in head)
    trait = re.compile(r"traits? ?:\D+" if is_a_portrait else r"trait ?:\D+", re.IGNORECASE)
    return [line for line in head if trait.fullmatch(line.text)]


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
    has_title = has_default or bool(headings)
    named = [at for at in filled if not _is_aside(lines[at], lines[max(0, at - 1)], has_title=has_title)]
    if not named:
        return last_resort
    *earlier, at = named
    last = lines[at].text
    titles = [each for each in earlier if _is_title(lines[each].text) and lines[each].level <= deepest]
    starts = [each for each in titles if each == above.start or _begins_a_record(lines, each)]
    if last.endswith((".", "!", "?")) and len(last.split()) > 3:
        return next(reversed(headings or starts), last_resort)
    is_wrapped = at > above.start and is_unfinished(lines[at - 1].text)
    if is_wrapped or (label_of(last) and (headings or not last.isalpha())):  # but someone may be called Gear
        return next(reversed(headings or starts), None)
    if lines[at].level or re.match(_NAME_LABEL, last, re.IGNORECASE):
        return at
    likeliest = sorted(titles[-_MOST_TRIED:], key=lambda each: (each in starts, each), reverse=True)
    return next((each for each in likeliest if _is_the_person(lines[each : at + 1], each in starts)), at)


def _begins_a_record(lines: Sequence[Line], at: int) -> bool:
    is_labelled = re.match(_NAME_LABEL, lines[at].text, re.IGNORECASE)
    return bool(is_labelled or lines[at].level or not lines[at - 1].text)


def _is_the_person(record: Sequence[Line], begins_a_record: bool) -> bool:
    """Whether the first of these lines names someone whose career is in the last."""
    name, *between, career = (line.text for line in record)
    paragraph = list(takewhile(bool, dropwhile(not_, between)))
    # One `Description:` could be a place's, but only a person has a `Trait:`.
    personal = sum(1 + text.lower().startswith("trait") for text in paragraph if _PERSONAL.match(text))
    is_a_name = not _CHAPTER.search(name)
    if _CAREER.search(career):
        return bool(personal or (is_a_name and (record[0].level or (begins_a_record and not paragraph))))
    is_likely = _MAYBE_CAREER.match(career) and (personal or (is_a_name and all(between)))
    return begins_a_record and bool(is_likely or personal > 1)


def _is_aside(line: Line, before: Line, *, has_title: bool) -> bool:
    is_subtitle = has_title and (line.is_italic or _TAGS.fullmatch(line.text))
    is_a_row = len(line.cells) - line.cells.count("") > 1
    # By itself, `Boss: Grak` is a name.
    is_a_field = (has_title or before.text) and _FIELD.match(line.text) and not label_of(line.text)
    is_known = ":" in line.text and (_PROPERTY.match(line.text) or _PERSONAL.match(line.text))
    return not line.level and bool(is_subtitle or is_a_row or is_a_field or is_known)


def _is_title(text: str) -> bool:
    is_a_label = label_of(text) or _PERSONAL.match(text)
    return len(text) <= limits.NAME_CHARACTERS and not text.endswith((".", ",")) and not is_a_label
