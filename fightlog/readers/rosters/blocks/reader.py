"""Make a combatant of each stat block: a name, a table of characteristics, and lists."""

import re
from collections.abc import Collection
from itertools import islice
from pathlib import PurePath

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import clean_line, is_rule, keyword, quoted_list
from fightlog.readers.rosters.blocks.contents import Contents
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.blocks.lists import gather_lists
from fightlog.readers.rosters.blocks.note import RULED_LEVEL, Note, read_note
from fightlog.readers.rosters.blocks.scores import Table, find_tables, read_scores, stray_headings
from fightlog.readers.rosters.blocks.titles import name_of, title_line
from fightlog.readers.rosters.model import Roster, check_count, check_items, number_duplicates
from fightlog.readers.rosters.profile import CHARACTERISTICS, Profile, combatant_from_profile
from fightlog.readers.rosters.sheets.headings import field_of
from fightlog.readers.rosters.vocabulary import gear

# Enough to tell the format, without parsing every spreadsheet as Markdown.
_MARKUP = re.compile(r"\[\[[^\[\]|]*+\||\]\([^()]*+\)|<[^<>]*+>|^[-+] (?=[^-\d])|==|[*_\[\]>#`\\]")
_FIRST_CELL = re.compile(r'^[|" ]*+([^,;\t|\n]{1,40})[,;\t|]', re.MULTILINE)
_SEPARATOR = re.compile(r"[,;]")
_ITEM = re.compile(r"[^\W\d_][^\d,;+]*|\d\W*(?=\d)")
_TOP = 50_000  # characters
_FIGURE_WORD = re.compile(r"\d|\b(?:armou?r|shield|weapon|dodge|melee)\b", re.IGNORECASE)


def is_stat_block(text: str) -> bool:
    """The top of the file is tried first, since that is nearly always enough."""
    return any(_has_table(text[:length]) for length in (_TOP, limits.STAT_BLOCK_CHARACTERS))


def _has_table(text: str) -> bool:
    raw = text.split("\n", limits.STAT_BLOCK_LINES)[: limits.STAT_BLOCK_LINES]
    cleaned = (clean_line(line[:2000]) for line in raw)
    lines = [Line(0, _MARKUP.sub(" ", line)) for line in cleaned if not is_rule(line)]
    table = next(find_tables(lines), None)
    if table and table.is_paired:  # as in a spreadsheet that has a column for each combatant
        return not any(field_of(cell[1]) == "name" for cell in _FIRST_CELL.finditer(text))
    return table is not None or any(
        stray_headings(line for line in lines if not _SEPARATOR.search(line.text))
    )


def read_stat_blocks(text: str, source: str, weapons: Collection[str]) -> Roster:
    if text.count("\n") > limits.STAT_BLOCK_LINES or len(text) > limits.STAT_BLOCK_CHARACTERS:
        raise Refusal(
            f"{source} is past the limit of {limits.STAT_BLOCK_LINES:,} lines or "
            f"{limits.STAT_BLOCK_CHARACTERS:,} characters of stat blocks. Split it."
        )
    note = read_note(text, source)
    lines, tables = note.lines, list(islice(find_tables(note.lines), limits.COMBATANTS + 1))
    check_count(len(tables), source)
    # Or else the lists of a block that was passed over would go to the one before.
    for line, word in stray_headings(lines):
        raise Refusal(
            f"{source}, line {line.number}: {quote_input(word)} is not a characteristic. Correct it, or "
            "remove it and its figure."
        )
    if not tables:
        raise Refusal(f"{source} has its characteristics in front matter or markup. Write them in the text.")
    scores = [read_scores(table, lines, source) for table in tables]
    titles = _titles(note, tables, source)
    ignored = [line.text for line in lines[: max(0, titles[0][0])] if line.text]
    combatants = []
    stops = [*(at for at, _ in titles[1:]), len(lines)]
    gathered = [
        (gather_lists(lines[start + 1 : table.start]), gather_lists(lines[table.end : stop]))
        for table, (start, _), stop in zip(tables, titles, stops, strict=True)
    ]
    listed = (text for both in gathered for lists, _ in both for _, text in lists)
    check_items(len(_ITEM.findall(",".join(listed))), source)
    for table, figures, (start, name), (above, below) in zip(tables, scores, titles, gathered, strict=True):
        where = f"{source}, line {lines[max(0, start)].number}"
        profile = _profile(name, figures, table)
        lists, left_over = above[0] + below[0], above[1] + below[1]
        Contents(profile, table, weapons).read(lists, where)
        if unused := [line for line in left_over if _bears_on_a_figure(line)]:
            profile.notes.append(f"in no list, so not used: {quoted_list(unused)}")
        named = set(unused)
        ignored += [line for line in left_over if line not in named]
        combatants.append(combatant_from_profile(profile, where))
    return Roster(source, "WFRP stat blocks", number_duplicates(combatants), _notes(note, ignored))


def _titles(note: Note, tables: list[Table], source: str) -> list[tuple[int, str]]:
    """Each block's name, and the index of its line. A note's own title may name the first."""
    given = (value for key, value in note.properties.items() if keyword(key) in ("name", "title") and value)
    default = next(given, PurePath(source).stem if source.lower().endswith(".md") else "")
    titles, after, deepest = [], 0, RULED_LEVEL
    for table in tables:
        at = title_line(note.lines, range(after, table.start), deepest, has_default=bool(default))
        if at is None and not default:
            raise Refusal(
                f"{source}, line {note.lines[table.start].number}: this stat block has no name. "
                "Write one on the line above it."
            )
        titles.append((-1, default) if at is None else (at, name_of(note.lines[at])))
        after, deepest, default = table.end, 1 if at is None else note.lines[at].level, ""
    return titles


def _profile(name: str, scores: dict[str, int | None], table: Table) -> Profile:
    profile = Profile(name, wounds=scores.get("w"))
    profile.characteristics = {name: scores[name] or 0 for name in CHARACTERISTICS if name in scores}
    if dashes := [name.upper() for name in profile.characteristics if scores[name] is None]:
        profile.notes.append(f"a dash counts as 0: {', '.join(dashes)}")
    if table.bracketed:
        profile.notes.append(f"ignored {quoted_list(table.bracketed)} among its characteristics")
    if (scores.get("a") or 0) > 1:
        profile.details.append(("attacks", str(scores["a"])))
    if scores.get("fp"):
        profile.details.append(("fate", str(scores["fp"])))
    return profile


def _bears_on_a_figure(text: str) -> bool:
    """Such a line is named with its combatant, so that it isn't lost among a book's prose."""
    return bool(_FIGURE_WORD.search(text) or gear.nearest_weapon(text, ()) or gear.armour_points(text))


def _notes(note: Note, ignored: list[str]) -> tuple[str, ...]:
    unused = {
        "the front matter's": [key for key in note.properties if keyword(key) not in ("name", "title")],
        "what is struck out or a comment:": note.hidden,
    }
    notes = [f"ignored {what} {quoted_list(texts)}" for what, texts in unused.items() if texts]
    return (*notes, f"ignored the lines {quoted_list(ignored, 5)}") if ignored else tuple(notes)
