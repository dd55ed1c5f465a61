"""WFRP stat blocks, as they come out of a PDF: a name, a row of headings, a row of figures, and lists."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import (
    clean_line,
    keyword,
    list_items,
    normalise,
    parse_integer,
    quoted_list,
)
from fightlog.readers.rosters.model import DETAILS, Roster, check_count, number_duplicates
from fightlog.readers.rosters.profile import CHARACTERISTICS, Profile, combatant_from_profile
from fightlog.readers.rosters.vocabulary import gear

_HEADINGS = {name: name for name in "m ws bs s t i ag dex int wp fel w".split()} | {"agi": "ag"}  # noqa: SIM905
_SEPARATOR = re.compile(r"[\s|,;]+")
_FIGURE = re.compile(r"-+|[0-9]{1,4}[*%†]{0,2}")
_STATUS = re.compile(r"\s?\((?:brass|silver|gold) \d+\)$", re.IGNORECASE)

_KINDS = (
    r"skills?|talents?|traits?|trappings?|possessions|equipment|weapons?|armou?r|optional(?: traits)?|spells?"
)
_LIST_START = re.compile(rf"({_KINDS}) ?:|(skills|talents|traits|trappings)\b", re.IGNORECASE)
_NEXT_LIST = re.compile(r" (?=(?:Skills|Talents|(?<!Optional )Traits|Trappings|Optional) ?:)")
_OTHER_LIST = re.compile(r"[A-Z][\w ()]{2,30}:(?! ?\d)")
_DETAIL = re.compile(
    r"(fate|attacks)(?: points)? ?:? ?(\d+)(?:$|[,;.] ?(.*))|(alias) ?: ?(.+)", re.IGNORECASE
)


class _Headings(NamedTuple):
    start: int  # line indexes
    end: int
    names: list[str]


def is_stat_block(text: str) -> bool:
    lines = text.split("\n", limits.STAT_BLOCK_LINES)[: limits.STAT_BLOCK_LINES]
    return next(_headings(lines), None) is not None


def read_stat_blocks(text: str, source: str, weapons: Collection[str]) -> Roster:
    if text.count("\n") > limits.STAT_BLOCK_LINES:
        raise Refusal(f"{source} is past the limit of {limits.STAT_BLOCK_LINES:,} lines. Split it.")
    # Bold is removed even where Markdown would not accept it, as in **Skills:**Dodge.
    lines = [clean_line(line).replace("**", "") for line in text.split("\n")]
    blocks = list(_headings(lines))
    check_count(len(blocks), source)
    figures = [_figures(lines, block, source) for block in blocks]
    ends = [end for _, end in figures]
    names = [
        _name_line(lines, after, block.start, source)
        for after, block in zip([0, *ends], blocks, strict=False)
    ]
    ignored = [line for line in lines[: names[0]] if line]
    combatants = []
    for block, (scores, end), name, stop in zip(
        blocks, figures, names, [*names[1:], len(lines)], strict=True
    ):
        where = f"{source}, line {name + 1}"
        profile = _profile(lines[name], scores)
        ignored += filter(None, lines[name + 1 : block.start])
        ignored += _read_lists(lines[end:stop], profile, where, weapons)
        combatants.append(combatant_from_profile(profile, where))
    notes = (f"ignored the lines {quoted_list(ignored, 5)}",) if ignored else ()
    return Roster(source, "WFRP stat blocks", number_duplicates(combatants), notes)


def _tokens(line: str) -> list[str]:
    return [token for token in _SEPARATOR.split(normalise(line[:400])) if token]


def _headings(lines: list[str]) -> Iterator[_Headings]:
    """Runs of characteristic names. Text copied from some PDFs has one cell to a line."""
    start, names = 0, list[str]()
    for at, line in enumerate([*lines, "end"]):
        tokens = _tokens(line) if line else []
        if all(token in _HEADINGS for token in tokens):
            start = start if names else at
            names += [_HEADINGS[token] for token in tokens]
            continue
        if "ws" in names and len(names) >= 5:
            yield _Headings(start, at, names)
        names = []


def _figures(lines: list[str], block: _Headings, source: str) -> tuple[dict[str, int | None], int]:
    """Each characteristic, None for a dash, and the index of the line after them."""
    tokens: list[str] = []
    at = block.end
    while at < len(lines) and len(tokens) < len(block.names):
        more = [] if "---" in lines[at] else _tokens(lines[at])
        if invalid := next((token for token in more if not _FIGURE.fullmatch(token)), None):
            if _FIGURE.fullmatch(more[0]):
                raise Refusal(
                    f"{source}, line {at + 1}: {quote_input(invalid)} is not a figure. "
                    "Write a number or a dash."
                )
            break
        tokens += more
        at += 1
    if len(tokens) != len(block.names) or len(set(block.names)) < len(tokens):
        raise Refusal(
            f"{source}, line {block.end + 1}: there are {len(tokens)} figures for {len(set(block.names))} "
            "characteristics. Give one for each, with a dash for none."
        )
    return {
        name: parse_integer(token.rstrip("*%†")) for name, token in zip(block.names, tokens, strict=True)
    }, at


def _name_line(lines: list[str], after: int, before: int, source: str) -> int:
    """The index of the name: the last line above the headings, or if that is prose, the title above it."""
    filled = [at for at in range(after, before) if lines[at]]
    if filled and lines[filled[-1]].endswith((".", "!", "?")) and len(lines[filled[-1]].split()) > 3:
        titles = [at for at in filled[:-1] if (at == after or not lines[at - 1]) and _is_title(lines[at])]
        filled = titles[-1:] or filled
    wrapped = len(filled) > 1 and filled[-2] == filled[-1] - 1 and _is_unfinished(lines[filled[-2]])
    if not filled or _LIST_START.match(lines[filled[-1]]) or wrapped:
        raise Refusal(
            f"{source}, line {before + 1}: this stat block has no name. Write one on the line above it."
        )
    return filled[-1]


def _is_title(line: str) -> bool:
    return (
        len(line) <= limits.NAME_CHARACTERS and not line.endswith((".", ",")) and not _LIST_START.match(line)
    )


def _profile(title: str, scores: dict[str, int | None]) -> Profile:
    profile = Profile(_STATUS.sub("", title.lstrip("# ")).rstrip(":"), wounds=scores.get("w"))
    profile.characteristics = {name: scores[name] or 0 for name in CHARACTERISTICS if name in scores}
    if dashes := [name.upper() for name in profile.characteristics if scores[name] is None]:
        profile.notes.append(f"a dash counts as 0: {', '.join(dashes)}")
    return profile


def _is_unfinished(line: str) -> bool:
    return line.endswith((",", ";")) or line.count("(") > line.count(")")


def _read_lists(lines: list[str], profile: Profile, where: str, weapons: Collection[str]) -> list[str]:
    """Read skills, talents, traits and trappings into the profile. Return the lines that are in no list."""
    lists, ignored = _gather_lists(lines)
    if any(len(text) > limits.CELL_CHARACTERS for _, text in lists):
        raise Refusal(f"{where}: a list is longer than the limit of {limits.CELL_CHARACTERS:,} letters.")
    trappings: list[str] = []
    for kind, text in lists:
        items = list_items(text)
        if kind == "skill":
            if lacking := profile.skills.add_list(text, profile.characteristics):
                raise Refusal(
                    f"{where}: the skill {quote_input(lacking[0])} has no total. Write it as in Dodge 42."
                )
        elif kind in DETAILS:
            profile.details.append((kind, text))
        elif kind in ("trait", "talent"):
            profile.talents += [item for item in items if not _read_trait(item, profile, weapons)]
        elif kind == "armour" and _read_trait(f"Armour {text}", profile, weapons):
            continue
        elif kind in ("trapping", "possession", "equipment", "weapon", "armour"):
            trappings += items
        else:
            ignored.append(f"{kind}: {text}")
    _read_trappings(trappings, profile, weapons)
    return ignored


def _gather_lists(lines: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each list's kind and its text, with wrapped lines joined; and the lines left over."""
    lists: list[tuple[str, list[str]]] = []
    ignored: list[str] = []
    current: list[str] = []
    gap = False
    for line in (part for full_line in lines for part in _NEXT_LIST.split(full_line)):
        if start := _LIST_START.match(line):
            current = [line[start.end() :].strip()]
            lists.append((keyword(start[1] or start[2]).removesuffix("s"), current))
        elif detail := _DETAIL.fullmatch(line):
            current = []
            lists.append((keyword(detail[1] or detail[4]), [detail[2] or detail[5]]))
            ignored += filter(None, [detail[3]])
        elif line and current and not _OTHER_LIST.match(line) and (not gap or _continues(current[-1], line)):
            current.append(line)
        elif line:
            current = []
            ignored.append(line)
        gap = not line
    return [(kind, _join_lines(parts)) for kind, parts in lists], ignored


def _continues(last: str, line: str) -> bool:
    """Whether a line after an empty one still belongs to the list that ended with `last`."""
    return not last or _is_unfinished(last) or line[0].isdigit() or line[0] in "(+"


def _join_lines(parts: list[str]) -> str:
    unbroken = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(parts))
    return unbroken.replace("\n", " ").strip()


def _read_trait(item: str, profile: Profile, weapons: Collection[str]) -> bool:
    # The first number is the armour; a second, in brackets, has the Toughness Bonus added.
    if armour := re.match(r"armou?r\b\D{0,40}(\d{1,2})\b", normalise(item)):
        profile.armour_points = max(profile.armour_points, int(armour[1]))
        profile.add_gear(item, ())
        return True
    if weapon := re.match(r"(weapon|ranged)\b[^(]*(?:\(([^\d()][^()]*)\))?", item, re.IGNORECASE):
        return profile.add_gear(weapon[2], weapons) if weapon[2] else keyword(weapon[1]) == "weapon"
    return False


def _read_trappings(items: list[str], profile: Profile, weapons: Collection[str]) -> None:
    worn = [item for item in items if gear.armour_points(item)]
    if worn and not profile.armour_points:
        profile.armour_points = max(map(gear.armour_points, worn))
        profile.notes.append(
            f"{quoted_list(worn)} is taken as {gear.armour_of(profile.armour_points)} armour"
        )
    if unused := [item for item in items if not profile.add_gear(item, weapons) and item not in worn]:
        profile.notes.append(f"ignored the trappings {quoted_list(unused)}")
