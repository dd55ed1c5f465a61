"""Gather a stat block's lists from its lines, and tell them from the prose around them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from fightlog.readers.formats.values import keyword
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.sheets.headings import field_of
from fightlog.readers.rosters.vocabulary import gear, translations
from fightlog.readers.rosters.vocabulary.figures import CHARACTERISTICS

_LABEL = re.compile(r"[*_]?([^\W\d_][^\d:(),]{0,30}?) ?[*_]?(?::+[*_]?|$)")
_BARE_LABEL = re.compile(r"(skills|talents|traits|trappings)\b", re.IGNORECASE)
_LATER_LABEL = re.compile(
    r"(?<!Optional) (?=((?:Optional )?[A-ZÉ]\w{3,20}) ?:|(Skills|Talents|Traits|Trappings) [A-Z])"
)
_OTHER_LIST = re.compile(r"[A-Z][\w ()]{2,30}:(?! ?\+?\d)")
_OWN_FIGURES = {*CHARACTERISTICS, "wounds", "wounds_left", "hp", "hp_left", "ob", "ranged_ob", "db", "at"}
_DETAIL = re.compile(
    r"\b(fate|attacks|(?:max |total |current )?wounds|w)(?: points)? ?[:=]? ?(\d{1,4}(?: ?/ ?\d{1,4})?)"
    r"(?:$|[,;.|] ?| (?=[(|]|\w+ ?:))|^(alias|species|race) ?: ?(.+)",
    re.IGNORECASE,
)
_BEGINS_DETAILS = re.compile(r"(?i)(?:fate|attacks|alias|species|race|\w* ?wounds|w|m|move|movement)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-ZÀ-Ý])")
_BRACKETS = re.compile(r"\([^()]*\)")
_JOINING_WORDS = {"a", "an", "of", "with", "for", "in", "on", "de", "à", "en", "un", "une", "avec", "mit"}
Lists = dict[str, list[str]]  # by their names in translations.toml, in lower case; and details, by field


def label_of(text: str) -> tuple[str, str] | None:
    """The kind of list that a line begins, and the rest of the line."""
    for pattern in (_LABEL, _BARE_LABEL):
        if (found := pattern.match(text)) and (kind := translations.lookup(found[1], "lists")):
            return (kind.lower(), text[found.end() :].strip()) if kind != "Profile" else None
    return None


def is_unfinished(text: str) -> bool:
    return text.endswith((",", ";")) or text.count("(") > text.count(")")


def _is_prose(text: str) -> bool:
    """Whether it is a clause, or runs on between its commas for longer than items would."""
    parts = [part.split() for part in gear.pieces(_BRACKETS.sub("", text[:400]))]
    lengths = [sum(word.islower() and word not in _JOINING_WORDS for word in part) for part in parts]
    runs_on = max(lengths, default=0) > 2 if text.endswith((".", "!", "?")) else sum(lengths) > 3 * len(parts)
    return runs_on or translations.is_clause(text)


def gather_lists(lines: Sequence[Line]) -> tuple[Lists, list[str]]:
    """Each list with its wrapped lines joined, and the text that is in no list."""
    found: list[tuple[str, list[Line]]] = []
    lists, ignored = defaultdict[str, list[str]](list), list[str]()
    current, gap = list[Line](), False
    for line in (part for whole in lines for part in _split_at_labels(whole)):
        # A wrapped `Hand / Weapon` leaves a word on its own line that could be a label.
        is_word = line.text in ("Weapon", "Armour", "Armor", "weapon", "armour", "armor")
        label = None if is_word and current and not (gap or line.level) else label_of(line.text)
        if label and label[0] != "unused":
            current = [line._replace(text=label[1])]
            found.append((label[0], current))
        elif _BEGINS_DETAILS.match(line.text) and (details := _DETAIL.findall(line.text)):
            current = []
            for key, figure, other, text in details:
                lists[field_of(key or other) or ""].append(figure or text)
            ignored.append(_DETAIL.sub("", line.text).strip(" ,;|"))
        elif line.text and current and not label and _continues(current, line, gap):
            current.append(line)
        elif line.text or line.level:
            current = []
            ignored += [] if translations.lookup(line.text, "lists") == "Profile" else [line.text]
        gap = not line.text
    for kind, parts in found:
        lists[kind].append(_without_prose(_joined(parts), ignored))
    return lists, list(filter(None, ignored))


def _split_at_labels(line: Line) -> Iterator[Line]:
    """Some PDFs run one list into the next."""
    start = 0
    for found in _LATER_LABEL.finditer(line.text):
        word, before = found[1] or found[2], line.text[max(start, found.start() - 40) : found.start()]
        # In `Basic Skills:` and `Hand Weapon: +7`, the last word is no label of its own.
        is_in_a_name = keyword(word) in ("weapon", "armour", "wounds") and before[-1:].isalpha()
        is_in_a_name |= bool(re.search(r"(?i)traits?:$", before))  # `Traits: Armour: 2`
        is_label = translations.lookup(word, "lists") or keyword(word) in ("fate", "wounds", "attacks")
        if is_label and not is_in_a_name and not translations.lookup(f"{before} {word}", "lists"):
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
