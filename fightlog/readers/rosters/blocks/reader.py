"""Make a combatant of each stat block: a name, a table of characteristics, and lists."""

import re
from itertools import filterfalse, islice
from pathlib import PurePath

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword, list_items
from fightlog.readers.rosters.blocks import scores
from fightlog.readers.rosters.blocks.columns import with_totals
from fightlog.readers.rosters.blocks.line import Line
from fightlog.readers.rosters.blocks.lists import Lists, gather_lists
from fightlog.readers.rosters.blocks.note import RULED_LEVEL, read_note
from fightlog.readers.rosters.blocks.titles import name_of, personality, title_line
from fightlog.readers.rosters.equipment import read_equipment
from fightlog.readers.rosters.model import Notes, Reading, Roster, number_duplicates
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.figures import CHARACTERISTICS
from fightlog.readers.rosters.vocabulary.translations import english_gear

_ITEM = re.compile(r"[^\W\d_][^\d,;+]*|\d\W*(?=\d)")
_FIGURE_WORD = re.compile(r"\d|\b(?:armou?r|shield|weapon|dodge|melee)\b", re.IGNORECASE)
_END_OF_LISTS = Line(0, "", level=1)  # as any heading is


def read_stat_blocks(text: str, reading: Reading) -> Roster | None:
    """None if the text has none."""
    source, notes = reading.source, Notes()
    limits.check(source, text.count("\n"), limits.STAT_BLOCK_LINES, "lines of stat blocks")
    limits.check(source, len(text), limits.STAT_BLOCK_CHARACTERS, "characters of stat blocks")
    note = read_note(text, source)
    lines = [part for line in with_totals(note.lines) for part in scores.split_at_scores(line)]
    tables = list(islice(scores.find_tables(lines), limits.COMBATANTS + 1))
    limits.check(source, len(tables), limits.COMBATANTS, "combatants")
    scores.check_headings(lines, source)
    if not tables and "ws" in map(keyword, note.properties):
        raise Refusal(f"{source} has its characteristics in front matter. Write them in the text.")
    if not tables:
        return None
    figures = [scores.read_scores(table, lines, source) for table in tables]
    named = [key for key in note.properties if keyword(key) in ("name", "title")]
    stem = PurePath(source).stem if source.lower().endswith(".md") else ""
    titles = _titles(lines, tables, source, next(filter(None, map(note.properties.get, named)), stem))
    ignored, gathered = [line.text for line in lines[: max(0, titles[0][0])] if line.text], []
    for table, (start, _), (stop, _) in zip(tables, titles, [*titles[1:], (len(lines), "")], strict=True):
        unused = set(personality(head := lines[start + 1 : table.start]))
        head = [line for line in head if line not in unused]
        gathered.append(gather_lists([*head, _END_OF_LISTS, *lines[table.end : stop]]))
        ignored += sorted(line.text for line in unused)
    listed = ",".join(text for lists, _ in gathered for texts in lists.values() for text in texts)
    limits.check(source, len(_ITEM.findall(listed)), limits.ITEMS, "skills, talents and items")
    combatants = []
    for table, own, (start, name), (lists, rest) in zip(tables, figures, titles, gathered, strict=True):
        profile = Profile(reading, f"{source}, line {lines[max(0, start)].number}", name)
        _read_scores(profile, own, lists)
        _read_lists(profile, table, lists)
        profile.notes.about("in no list, so not used: {}", filter(_bears_on_a_figure, rest))
        ignored += filterfalse(_bears_on_a_figure, rest)
        profile.fill_in()
        combatants.append(profile.combatant("".join(lists["species"][:1])))
    notes.about("ignored the front matter's {}", (key for key in note.properties if key not in named))
    notes.about("ignored what is struck out or a comment: {}", note.hidden)
    notes.about("ignored the lines {}", ignored)
    return Roster(source, "WFRP stat blocks", number_duplicates(combatants), tuple(notes))


def _titles(lines: list[Line], tables: list[scores.Table], source: str, first: str) -> list[tuple[int, str]]:
    """The index of each block's title, and its name. `first` is the note's own name, if it has one."""
    titles, after, deepest, default = [], 0, RULED_LEVEL, first
    for table in tables:
        at = title_line(lines, range(after, table.start), deepest, has_default=bool(default))
        if at is None and not default:
            raise lines[table.start].fault(source, "this stat block has no name. Write one above it.")
        titles.append((-1, default) if at is None else (at, name_of(lines[at])))
        after, deepest, default = table.end, 1 if at is None else lines[at].level, ""
    return titles


def _read_scores(profile: Profile, given: dict[str, str], lists: Lists) -> None:
    profile.values |= {name: int(given[name] or 0) for name in CHARACTERISTICS if name in given}
    if dashes := [name.upper() for name in profile.values if not given[name]]:
        profile.notes.append(f"a dash counts as 0: {', '.join(dashes)}")
    if given.get("w") == "" and not lists["wounds"]:
        raise Refusal(f"{profile.where} ({profile.name}): neither Wounds nor hit points are given.")
    wounds, *others = dict.fromkeys([*filter(None, [given.get("w")]), *lists["wounds"]] or [""])
    profile.notes.about("given twice, so not used: {}", (f"Wounds: {each}" for each in others))
    most_and_left = map(int, reversed(re.findall(r"\d+", wounds)))
    profile.values.update(zip(("wounds", "wounds_left"), most_and_left, strict=False))
    for text in lists["wounds_left"]:
        profile.values["wounds_left"] = int(text.partition("/")[0])
    lists["attacks"] += [given["a"]] if int(given.get("a") or 0) > 1 else []
    lists["fate"] += [given["fp"]] if int(given.get("fp") or 0) else []
    for name in ("attacks", "fate", "alias"):
        for text in lists[name]:
            profile.add_detail(name, text)


def _read_lists(profile: Profile, table: scores.Table, lists: Lists) -> None:
    skills, has_totals = profile.skills, scores.SECOND_EDITION.isdisjoint(table.names)
    length = sum(len(text) for texts in lists.values() for text in texts)
    limits.check(profile.where, length, limits.CELL_CHARACTERS, "letters in its lists")
    profile.notes.about("ignored {} among its characteristics", table.bracketed)
    skills.stand_ins = {} if has_totals else {"i": "int", "dex": "ag"}
    if lacking := skills.add_list(", ".join(lists["skills"]), totals=has_totals):
        advice = "Write it as in Dodge 42."
        raise Refusal(f"{profile.where}: the skill {quote_input(lacking[0])} has no total. {advice}")
    skills.note_the_unknown({"-".join(filter(None, skill)): skill for skill in skills.totals})
    items = {kind: list_items("\n".join(lists[kind])) for kind in ("traits", "trappings", "spells")}
    profile.spells, to_english = items["spells"], gear.in_english if table.language == "en" else english_gear
    read_equipment(profile, items["traits"], items["trappings"], lists["armour"], to_english)


def _bears_on_a_figure(text: str) -> bool:
    """Such a line is named with its combatant, so that it isn't lost among a book's prose."""
    return bool(_FIGURE_WORD.search(text) or gear.weapon_named(text, ()) or gear.armour_points(text))
