"""Find a stat block's characteristics: in rows, a cell to a line, or each heading before its figure."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from events.text import quote_input
from fightlog.readers.formats.values import normalise
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.vocabulary import translations

SECOND_EDITION = {"a", "sb", "tb", "mag", "ip", "fp"}

_HEADINGS = {language: translations.names("headings", language) for language in translations.LANGUAGES}
_EVERY_HEADING = translations.names("headings").keys()
_WS = r"(?:ws|cc|kg|weapon ?skill)(?![a-z])"
WEAPON_SKILL = re.compile(rf"(?<![a-z]){_WS}", re.IGNORECASE)
_NO_WORD = re.compile(
    r"""[ ](?=skill\b|power\b)                       # the gap in Weapon Skill
    | ^(?:characteristic|stat|attribute)s?\b         # the heading over a column of labels
    | \((?:[a-z]{1,3}|(?:bonus|[a-z]+b):?[ ]\d+)\)   # as in Strength (S) 35 (Bonus 3)
    | \.{2,}""",
    re.VERBOSE,
)
_WORD = re.compile(r"[a-z]+(?=\d)|[^\s|,;:=]+")
_FIGURE = re.compile(r"-+|[0-9]{1,4}[*%†]{0,2}")
_ANY, _GAP = rf"(?:{'|'.join(_EVERY_HEADING)}|ballistic skill)(?![a-z])", r"[ ,;:=|/]*+"
_SCORE = rf"{_GAP}(?:\d[\w%*†]*+(?: ?\(\d++\))?+|-++)"
_START = rf"(?:(?:m|b|move|movement)(?:{_SCORE})?{_GAP})?{_WS}"
_TO_THE_LAST_FIGURE = rf"(?:(?:{_GAP}{_ANY}){{0,18}}+{_SCORE}){{5,40}}+"
_A_MISTYPED_HEADING = rf"{_GAP}\w+{_SCORE}{_GAP}{_ANY}{_SCORE}"
_ONLY_HEADINGS = rf"(?: {_ANY}){{5,18}}+$"  # whose figures are on the next line
_RUN = re.compile(rf"(?i)\b({_START}(?:{_TO_THE_LAST_FIGURE}(?!{_A_MISTYPED_HEADING})|{_ONLY_HEADINGS}))")
_BEFORE_A_NAME = re.compile(r"(?<=\.) (?=[A-Z][^.:]{0,60}:? ?$)|(?<=[\d)]) (?=[A-Z][^\d.:,]{0,60}$)")
_LIKE_A_FIGURE = re.compile(r"-+|\(?[+-]?[0-9][^/]*")
_FEWEST = 5  # headings that make a stat block
_Row = tuple[int, list[str]]  # a line's index, and its words


@dataclass
class Table:
    """Headings and figures, in groups that should each have as many of the one as of the other."""

    language: str
    start: int  # line indexes
    end: int
    groups: list[tuple[list[str], list[tuple[int, str]]]] = field(default_factory=list)
    bracketed: list[str] = field(default_factory=list)  # as the (4) of 3 (4)
    is_paired: bool = False  # some line has both headings and figures

    @property
    def names(self) -> list[str]:
        return [name for names, _ in self.groups for name in names]

    @property
    def wants_figures(self) -> bool:
        return any(len(figures) < len(names) for names, figures in self.groups[-1:])


def split_at_scores(line: Line) -> list[Line]:
    """A paste may have lost its line ends, so that names and lists share a line with the characteristics."""
    first, *rest = _RUN.split(line.text)
    if line.cells or not rest or (first and _is_figures(set(_words(first)) - _EVERY_HEADING)):
        return [line]
    texts = [first, *(text for part in rest[:-1] for text in _BEFORE_A_NAME.split(part)), rest[-1]]
    tidied = (text.replace(" / ", " ").lstrip(").,;| ") for text in texts)
    return [line._replace(text=re.sub(r" - $|[ (,;|]{1,3}$", "", text)) for text in tidied if text]


def find_tables(lines: Sequence[Line]) -> Iterator[Table]:
    rows = [(at, words) for at, line in enumerate(lines) if (words := _words(line.text))]
    for place, ((at, words), (_, below)) in enumerate(pairwise([*rows, (0, [])])):
        if lines[at].level and len(words) == 1 and not (len(below) == 1 and _is_figures(below)):
            rows[place] = (at, ["#"])  # a section such as Movement, and no characteristic
    first = 0
    while first < len(rows):
        if rows[first][1][0] not in _EVERY_HEADING:
            first += 1
            continue
        tables = (_table(rows, first, *each) for each in _HEADINGS.items() if rows[first][1][0] in each[1])
        found = (each for each in tables if "ws" in each[0].names and len(each[0].names) >= _FEWEST)
        table, first = next(found, (None, first + 1))
        if table:
            yield table


def read_scores(table: Table, lines: Sequence[Line], source: str) -> dict[str, str]:
    """Each characteristic's digits, or nothing for a dash."""
    scores: dict[str, str] = {}
    for names, figures in table.groups:
        if len(names) == 1 and len(figures) == 2 and figures[1][1] == (figures[0][1][:-1] or "0"):
            figures = figures[:1]  # the second is its bonus
        for at, word in figures:
            if not _FIGURE.fullmatch(word):
                raise lines[at].fault(
                    source, f"{quote_input(word)} is not a figure. Write a number or a dash."
                )
        new = set(names) - scores.keys()
        if not len(figures) == len(names) == len(new):
            at = figures[0][0] if figures else min(table.end, len(lines) - 1)
            counts = f"there are {len(figures)} figures for {len(new)} characteristics"
            raise lines[at].fault(source, f"{counts}. Give one for each, with a dash for none.")
        if not table.is_paired:
            _check_columns(lines[table.start : figures[0][0] + 1], source)
        scores |= {name: word.strip("*%†-") for name, (_, word) in zip(names, figures, strict=True)}
    return scores


def _check_columns(lines: Sequence[Line], source: str) -> None:
    """The last line has figures. They are taken in order, so a blank cell would move those after it."""
    *_, headings, figures = (line for line in lines if _words(line.text))
    for heading, cell in zip(headings.cells, figures.cells, strict=False):
        if _words(heading) and not cell:
            raise figures.fault(
                source, f"there is no figure under {quote_input(heading)}. Give one, or a dash."
            )


def check_headings(lines: Iterable[Line], source: str) -> None:
    """Or else the lists of a block that was passed over would go to the one before."""
    for (line, words), (_, below) in pairwise((line, _words(line.text)) for line in lines if line.text):
        is_likely = below and not _EVERY_HEADING.isdisjoint(words) and _is_figures(below)
        for headings in _HEADINGS.values() if is_likely else ():
            strays = [word for word in words if word not in headings and not _is_figures([word])]
            if strays and len(headings.keys() & words) > max(_FEWEST, 2 * len(strays)):
                advice = "Correct it, or remove it and its figure."
                raise line.fault(source, f"{quote_input(strays[0])} is not a characteristic. {advice}")


def _words(text: str) -> list[str]:
    """None of a line such as `Secondary Profile`, which may stand in the middle of a table."""
    if not text or translations.lookup(text, "lists") == "Profile":
        return []
    text = _NO_WORD.sub("", normalise(text[:400]))
    return [word.removesuffix(".") for word in _WORD.findall(text) if word != "%"]


def _table(rows: list[_Row], first: int, language: str, headings: Mapping[str, str]) -> tuple[Table, int]:
    """The table that begins at a row, and the first row after it."""
    table, row = Table(language, rows[first][0], rows[first][0]), first
    while row < len(rows) and _goes_on(table, rows[row][1], headings):
        at, words = rows[row]
        table.is_paired |= words[0] in headings and not all(word in headings for word in words)
        for word in words:
            if word in headings and words[0] in headings:
                if not table.groups or table.groups[-1][1]:
                    table.groups.append(([], []))
                table.groups[-1][0].append(headings[word])
            elif word.startswith("(") and word.endswith(")"):
                table.bracketed.append(word)
            else:
                table.groups[-1][1].append((at, word))
        table.end, row = at + 1, row + 1
    return table, row


def _goes_on(table: Table, words: list[str], headings: Mapping[str, str]) -> bool:
    if words[0] not in headings:
        return table.wants_figures and bool(_FIGURE.fullmatch(words[0]) or _is_figures(words))
    name, names = headings[words[0]], table.names
    # A lone A before a table, or after a whole one, is somebody's name.
    is_a_name = (
        name in SECOND_EDITION and len(words) == 1 and (not names or ("w" in names and "a" not in names))
    )
    is_new = not any(headings.get(word) in names for word in words)
    return is_new and not is_a_name and _is_figures([word for word in words if word not in headings])


def _is_figures(words: Iterable[str]) -> bool:
    return all(map(_LIKE_A_FIGURE.fullmatch, words))
