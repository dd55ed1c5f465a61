"""Gather a stat block's lists from its lines, and tell them from the prose around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fightlog.readers.formats.values import keyword
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.profile import CHARACTERISTICS
from fightlog.readers.rosters.sheets.headings import field_of
from fightlog.readers.rosters.vocabulary import gear, translations

_LABEL = re.compile(r"[*_]?([^\W\d_][^\d:(),]{0,30}?) ?[*_]?(?::+[*_]?|$)")
_BARE_LABEL = re.compile(r"(skills|talents|traits|trappings)\b", re.IGNORECASE)
_LATER_LABEL = re.compile(r"(?<!Optional) (?=((?:Optional )?[A-ZÉ]\w{3,20}) ?:)")
_OTHER_LIST = re.compile(r"[A-Z][\w ()]{2,30}:(?! ?\+?\d)")
_OWN_FIGURES = {*CHARACTERISTICS, "wounds", "wounds_left", "hp", "hp_left", "ob", "ranged_ob", "db", "at"}
_TOTAL_HEADINGS = ("total", "skill", "value", "score")
_HEADINGS = {*_TOTAL_HEADINGS, "ap", "advances", "level", "rating", "damage", "group", "description", "notes"}
_DETAIL = re.compile(
    r"(fate|attacks)(?: points)? ?:? ?(\d+)(?:$|[,;.] ?(.*))|(alias) ?: ?(.+)", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-ZÀ-Ý])")
_BRACKETS = re.compile(r"\([^()]*\)")
_PROSE_WORDS = {word for each in translations.LANGUAGES.values() for word in each.get("prose", ())}
_JOINING_WORDS = {"a", "an", "of", "with", "for", "in", "on", "de", "à", "en", "un", "une", "avec", "mit"}


class Listed(NamedTuple):
    kind: str  # as the lists are named in translations.toml, in lower case; or else a detail's key
    text: str


def label_of(text: str) -> tuple[str, str] | None:
    """The kind of list that a line begins, and the rest of the line."""
    for pattern in (_LABEL, _BARE_LABEL):
        if (found := pattern.match(text)) and (kind := translations.lookup(found[1], "lists")):
            return (kind.lower(), text[found.end() :].strip()) if kind != "Profile" else None
    return None


def is_unfinished(text: str) -> bool:
    return text.endswith((",", ";")) or text.count("(") > text.count(")")


def is_clause(text: str) -> bool:
    """Whether it has a word that only sentences have, such as `she` or `was`."""
    words = _BRACKETS.sub("", text[:400]).casefold().split()
    return len(words) > 2 and not _PROSE_WORDS.isdisjoint(words)


def _is_prose(text: str) -> bool:
    """Whether it is a clause, or runs on between its commas for longer than items would."""
    parts = [part.split() for part in gear.pieces(_BRACKETS.sub("", text[:400]))]
    lengths = [sum(word.islower() and word not in _JOINING_WORDS for word in part) for part in parts]
    runs_on = max(lengths, default=0) > 2 if text.endswith((".", "!", "?")) else sum(lengths) > 3 * len(parts)
    return runs_on or is_clause(text)


def gather_lists(lines: Sequence[Line]) -> tuple[list[Listed], list[str]]:
    """Each list with its wrapped lines joined, and the text that is in no list."""
    lists: list[tuple[str, list[Line]]] = []
    ignored: list[str] = []
    current: list[Line] = []
    gap = False
    for line in (part for whole in _rows_as_items(lines) for part in _split_at_labels(whole)):
        # A wrapped `Hand / Weapon` leaves a word on its own line that could be a label.
        is_word = line.text in ("Weapon", "Armour", "Armor", "weapon", "armour", "armor")
        label = None if is_word and current and not (gap or line.level) else label_of(line.text)
        if label and label[0] != "unused":
            current = [line._replace(text=label[1])]
            lists.append((label[0], current))
        elif detail := _DETAIL.fullmatch(line.text):
            current = []
            lists.append((keyword(detail[1] or detail[4]), [Line(line.number, detail[2] or detail[5])]))
            ignored += filter(None, [detail[3]])
        elif line.text and current and not label and _continues(current, line, gap):
            current.append(line)
        elif line.text:
            current = []
            ignored += [] if translations.lookup(line.text, "lists") == "Profile" else [line.text]
        gap = not line.text
    return [Listed(kind, _without_prose(_joined(parts), ignored)) for kind, parts in lists], ignored


def _rows_as_items(lines: Sequence[Line]) -> Iterator[Line]:
    """Of a table of skills, only the totals count; and of a table of armour, the points."""
    headings: list[str] = []
    for line in lines:
        words = [keyword(cell) for cell in line.cells]
        row = dict(zip(headings[1:], line.cells[1:], strict=False))
        if _HEADINGS.intersection(words[1:]) and not any(map(str.isdigit, line.text)):
            headings, line = words, Line(line.number, line.cells[0] if label_of(line.cells[0]) else "")
        elif total := next((row[each] for each in _TOTAL_HEADINGS if row.get(each, "").isdigit()), ""):
            line = line if "ap" in row else line._replace(text=f"{line.cells[0]} {total}")
        elif line.text and not line.cells:
            headings = []
        if points := row.pop("ap", ""):
            line = line._replace(text=f"{line.cells[0]} ({', '.join([f'{points} AP', *row.values()])})")
        yield line


def _split_at_labels(line: Line) -> Iterator[Line]:
    """Some PDFs run one list into the next."""
    start = 0
    for found in _LATER_LABEL.finditer(line.text):
        # In `Basic Skills:` and `Hand Weapon: +7`, the last word is no label of its own.
        is_label = translations.lookup(found[1], "lists") and keyword(found[1]) not in ("weapon", "armour")
        if is_label and not translations.lookup(line.text[start : found.end(1)], "lists"):
            yield line._replace(text=line.text[start : found.start()])
            start = found.end()
    yield line._replace(text=line.text[start:])


def _continues(so_far: Sequence[Line], line: Line, gap: bool) -> bool:
    """Whether a line still belongs to a list. The first line of that is what follows its label."""
    label, last = so_far[0], so_far[-1]
    if line.level or (_OTHER_LIST.match(line.text) and not line.is_item):
        return False
    if ":" in line.text and field_of(line.text[:40].partition(":")[0]) in _OWN_FIGURES:
        return False
    if line.is_item:
        # Where the label has a bullet too, the next bullet beside it begins something else.
        is_beside = label.is_item and line.depth <= label.depth and (label.text or last.depth > label.depth)
        if is_beside and line.cells[:1] != ("",):
            return is_unfinished(last.text)
        return last.is_item or not (gap and last.text)
    if line.is_bold and last.text and not (last.is_bold or is_unfinished(last.text)):
        return False
    if is_unfinished(last.text) or line.text[0].isdigit() or line.text[0] in "(+":
        return True
    is_wrapped = last.text and not gap and line.text[0].islower()
    return bool(is_wrapped) or not ((gap and last.text) or _is_prose(line.text))


def _joined(parts: list[Line]) -> str:
    """Under a label that has a line to itself, lines without commas are an item each."""
    one_a_line = not parts[0].text and not any("," in _BRACKETS.sub("", part.text) for part in parts)
    text = "".join(
        (", " if part.is_item or (one_a_line and part.text[:1].isupper()) else "\n") + part.text
        for part in parts
    )
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text).replace("\n", " ").strip(" ,")


def _without_prose(text: str, ignored: list[str]) -> str:
    """A description may follow a list's full stop."""
    first, *later = _SENTENCE_END.split(text)
    end = next((at for at, sentence in enumerate(later) if _is_prose(sentence)), len(later))
    ignored += later[end:]
    return " ".join([first, *later[:end]])
