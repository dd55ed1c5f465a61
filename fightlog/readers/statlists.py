"""The lists under a stat block: skills, talents, traits and trappings."""

import re
from collections.abc import Collection, Iterator

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import gear, limits
from fightlog.readers.profile import SKILLS, Profile
from fightlog.readers.values import folded, key, listed

_KINDS = (
    r"skills?|talents?|traits?|trappings?|possessions|equipment|weapons?|armou?r|optional(?: traits)?|spells?"
)
LIST_START = re.compile(rf"({_KINDS}) ?:|(skills|talents|traits|trappings)\b", re.IGNORECASE)
_NEXT_LIST = re.compile(r" (?=(?:Skills|Talents|(?<!Optional )Traits|Trappings|Optional) ?:)")
_OTHER_LIST = re.compile(r"[A-Z][\w ()]{2,30}:(?! ?\d)")
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;])+")
_USED_SKILL = re.compile(
    rf"(?<![\w(])({'|'.join(SKILLS)})\b ?(?:\((?=[a-z])([^()]*)\))?[ :]*(?:\(?(\+?) ?(\d+))?"
)
_GROUP = re.compile(r"([^\d+]*)(\+?) ?(\d+)?")


def is_unfinished(line: str) -> bool:
    return line.endswith((",", ";")) or line.count("(") > line.count(")")


def read_lists(lines: list[str], profile: Profile, where: str, weapons: Collection[str]) -> list[str]:
    """Fill in the profile, and return the lines that belong to no list."""
    lists, ignored = _gathered(lines)
    if any(len(text) > limits.CELL_LETTERS for _, text in lists):
        raise Refusal(f"{where}: a list is longer than the limit of {limits.CELL_LETTERS:,} letters.")
    trappings: list[str] = []
    for kind, text in lists:
        items = [item for match in _ITEM.findall(text) if (item := match.strip(" ."))]
        if kind == "skill":
            _read_skills(folded(text), profile, where)
        elif kind in ("trait", "talent"):
            profile.unapplied += [item for item in items if not _read_trait(item, profile, weapons)]
        elif kind == "armour" and _read_trait(f"Armour {text}", profile, weapons):
            continue
        elif kind in ("trapping", "possession", "equipment", "weapon", "armour"):
            trappings += items
        else:
            ignored.append(f"{kind}: {text}")
    _read_trappings(trappings, profile, weapons)
    return ignored


def _gathered(lines: list[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """Each list's kind and its text, with wrapped lines joined; and the lines left over."""
    lists: list[tuple[str, list[str]]] = []
    ignored: list[str] = []
    growing: list[str] = []
    gap = False
    for line in (part for whole_line in lines for part in _NEXT_LIST.split(whole_line)):
        if start := LIST_START.match(line):
            growing = [line[start.end() :].strip()]
            lists.append((key(start[1] or start[2]).removesuffix("s"), growing))
        elif line and growing and not _OTHER_LIST.match(line) and (not gap or _runs_on(growing[-1], line)):
            growing.append(line)
        elif line:
            growing = []
            ignored.append(line)
        gap = not line
    return [(kind, _joined(parts)) for kind, parts in lists], ignored


def _runs_on(last: str, line: str) -> bool:
    return not last or is_unfinished(last) or line[0].isdigit() or line[0] in "(+"


def _joined(parts: list[str]) -> str:
    unbroken = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(parts))
    return unbroken.replace("\n", " ").strip()


def _read_skills(text: str, profile: Profile, where: str) -> None:
    for match in _USED_SKILL.finditer(text):
        skill = match[1]
        for group, plus, digits in _totals(match):
            if not digits or len(digits) > 4:
                raise Refusal(
                    f"{where}: the skill {quote_input(match[0].strip())} has no total. Write it as in Dodge 42."
                )
            total = int(digits)
            if plus:
                total += profile.characteristics.get(SKILLS[skill][1], 0)
                profile.notes.append(f"{skill.title()} +{digits} is taken as advances, making {total}")
            profile.learn(skill, group, total)


def _totals(match: re.Match[str]) -> Iterator[tuple[str, str, str | None]]:
    """Melee (Basic) 48, Melee (Basic, Flail) 48 and Melee (Basic 48, Flail 40) all occur."""
    for group in (match[2] or "").split(","):
        if own := _GROUP.match(group):
            yield (own[1], own[2], own[3]) if own[3] else (own[1], match[3], match[4])


def _read_trait(item: str, profile: Profile, weapons: Collection[str]) -> bool:
    # The first number is the armour; a second, in brackets, has the Toughness Bonus added.
    if armour := re.match(r"armou?r\b\D{0,40}(\d{1,2})\b", folded(item)):
        profile.armour_points = max(profile.armour_points, int(armour[1]))
        profile.carry(item, ())
        return True
    if weapon := re.match(r"(weapon|ranged)\b[^(]*(?:\(([^\d()][^()]*)\))?", item, re.IGNORECASE):
        return profile.carry(weapon[2], weapons) if weapon[2] else key(weapon[1]) == "weapon"
    return False


def _read_trappings(items: list[str], profile: Profile, weapons: Collection[str]) -> None:
    worn = [item for item in items if gear.armour_points(item)]
    if worn and not profile.armour_points:
        profile.armour_points = max(map(gear.armour_points, worn))
        profile.notes.append(f"{listed(worn)} is taken as {gear.armour_of(profile.armour_points)} armour")
    if unused := [item for item in items if not profile.carry(item, weapons) and item not in worn]:
        profile.notes.append(f"ignored the trappings {listed(unused)}")
