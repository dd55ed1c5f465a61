"""A critical's cell as named fields: its prose, and figures from columns or from JSON such as Foundry's."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from core.notation import one_line, read_effects
from core.rules.conditions.settling import KNOCKED_OUT
from events.conditions.effects import STUN_LEVELS, Effects
from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input, slug
from fightlog.readers.formats.values import cell_text, clean_text, is_blank, keyword, normalise, parse_integer
from fightlog.readers.tables.cells import Given, understand
from fightlog.readers.tables.ranges import is_yes
from fightlog.readers.tables.words import within_the_stun

# What each figure may be called, as keywords.
_NAMES = {
    "hits": "hits hp extrahits damage dmg",
    "bleed": "bleed bleeding hitsrnd hitsround hitsperround hpr",
    "stunned": "stunned stun",
    "no-parry": "noparry np unabletoparry",
    "must-parry": "parry mustparry prounds",
    "parry penalty": "pvalue",
    "downed": "downed down",
    "unconscious": "unconscious ooo",
    "injury": "injury penalty pe",
    "mod": "mod modifier",
    "penalty rounds": "penaltyrounds perounds",
    "bonus": "bonus modattacker",
    "bonus rounds": "bonusrounds",
    "dies": "die dies dying death",
    "dead": "dead killed instantdeath",
}
# A figure may be an object's member, as Foundry's STUN.ROUNDS is.
FIGURES = {
    name + member: figure
    for figure, names in _NAMES.items()
    for name in names.split()
    for member in ("", "value", "amount", *["rounds", "duration"] * (figure in (*STUN_LEVELS, "dies")))
}
PROSE = {"effect", "effects", "result", "text", "description", "message", "notation", "outcome", "critical"}
LOCATIONS = {"location", "hitlocation", "bodypart"}
_GROUPS = {*PROSE, "metadata", "debuffs", "conditions", "status"}  # their members go by their own names
_EITHER_OR = ("cover", "alternate")
KNOWN = {*FIGURES, *LOCATIONS, *_GROUPS, *_EITHER_OR}
_COUNTS = ("hits", "bleed", *STUN_LEVELS, "bonus")
_PLACE = re.compile(r"[A-Za-zÀ-ÿ ]{1,30}")
_WITHOUT = re.compile(r"\b(?:without|w/o|no|not|otherwise|sin|ohne|sans)\b")
_WITH = re.compile(r"^(?:with|w/|con|mit|avec) ")
# Windows-1252 has no ∑, so saving a table in it turns 2∑ into 2?.
_LOST_SYMBOL = re.compile(r"(?:^|[\s\d(])\?|\ufffd")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+|=.*")


class Field(NamedTuple):
    name: str
    value: str
    branch: str = ""  # Foundry's DESC, such as "With helmet"; a field without one is for both


def read_fields(cell: Iterable[Field], zero_kills: bool) -> Effects:
    fields = [each for field in cell if field.value for each in _unpacked(field)]
    prose = [each for each in fields if keyword(each.name) in PROSE and not each.branch]
    text, fields = " ".join(_prose(each.value) for each in prose), [f for f in fields if f not in prose]
    if any(each.branch for each in fields):
        return _by_description(text, fields)
    named = {keyword(name): value for name, value, _ in fields if not is_blank(value)}
    cover, alternate = named.get("cover", ""), named.get("alternate", "")
    own = _given([each for each in fields if keyword(each.name) not in _EITHER_OR], zero_kills)
    if not alternate:
        unused = [f"It has a cover, {quote_input(cover)}, but no alternate."] if cover else []
        return understand(text, Given(own.effects, [*own.doubts, *unused]))
    # The row is for the covered, and its alternate for the rest.
    pairs = [re.split("[:=]", each) for each in re.split("[;,]", alternate) if each.strip()]
    other = Given((), [f"{quote_input(alternate)} is not applied: each part must be NAME:NUMBER."])
    if all(len(pair) == 2 for pair in pairs):
        other = _given([Field(*pair) for pair in pairs], zero_kills=True)
    return understand(text, own, other, f"{cover} armour".strip() if " " not in cover else cover)


def _unpacked(field: Field) -> list[Field]:
    """What was an object or a list in a JSON table is JSON still."""
    try:
        return list(_members(field.name, json.loads(field.value), "")) if field.value[0] in "{[" else [field]
    except (ValueError, RecursionError):
        return [field]


def _members(name: str, value: Any, branch: str) -> Iterator[Field]:
    if isinstance(value, list):
        for item in value:
            keys = ("status", "type", "name", "effect") if isinstance(item, dict) else ()
            key = next((key for key in keys if isinstance(item.get(key), str)), "")
            # {"status": "bleeding", "value": 2} is {"bleeding": {"value": 2}}.
            named = {item[key]: {k: v for k, v in item.items() if k != key} or True} if key else item
            yield from _members(name, named, branch)
    elif isinstance(value, dict):
        if description := cell_text(value.get("DESC")):
            yield Field("hits", "0", branch := description)  # since a branch may have no figure
        for key in filter("DESC".__ne__, value):
            yield from _members(key if keyword(name) in _GROUPS else f"{name}.{key}", value[key], branch)
    elif value:
        yield Field(name, cell_text(value), branch)


def _prose(text: str) -> str:
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise Refusal(f"the spreadsheet made {quote_input(text)} of it. Type it again with ' in front.")
    if _LOST_SYMBOL.search(text):
        raise Refusal("a ? stands where ∑, ∏, ∫ or π was. Type it again, and save as UTF-8 or xlsx.")
    return re.sub(r"^'(?=[-+=])", "", clean_text(text))  # which keeps +5H from being taken for a formula


def _by_description(text: str, fields: Sequence[Field]) -> Effects:
    names = list(dict.fromkeys(each.branch for each in fields if each.branch))
    sides = {not _WITHOUT.search(normalise(name)): name for name in names}
    if len(sides) < len(names) or not (False in sides or _WITH.match(normalise(names[0]))):
        both = _given([each for each in fields if not each.branch], zero_kills=False)
        listed = (f"{quote_input(name)}: {_as_written(fields, name)}" for name in names[:5])
        doubt = f"No branch is applied, of {'; '.join(listed)}."
        return understand(text, Given(both.effects, [*both.doubts, doubt]))
    covered, uncovered = (
        _given([each for each in fields if each.branch in ("", sides.get(side))], zero_kills=False)
        for side in (True, False)
    )
    cover = _WITH.sub("", normalise(sides[max(sides)]))
    return understand(text, covered, uncovered, _WITHOUT.split(cover)[-1].strip(" :.")[:60])


def _as_written(fields: Iterable[Field], branch: str | None = None) -> str:
    """In full, since it is all that the GM will see of them."""
    shown = (each for each in fields if each.value != "0" and branch in (None, each.branch))
    return one_line(", ".join(f"'{name} {value}'" for name, value, _ in shown))


def _given(fields: Sequence[Field], zero_kills: bool) -> Given:
    filled = [each for each in fields if not (is_blank(each.value) or each.value.lower() in ("false", "no"))]
    places = [each for each in filled if keyword(each.name) in LOCATIONS and _PLACE.fullmatch(each.value)][:1]
    # Beside a stun's rounds, its value is something else.
    spare = {name[:-6] + "value" for name, *_ in filled if re.fullmatch(r"stun\w*\.rounds", name)}
    known = {each for each in filled if keyword(each.name) in FIGURES and each.name not in spare}
    unknown = _as_written(each for each in filled if each not in known and each not in places)
    doubts = [f"{unknown} is not understood, and not applied."] if unknown else []
    try:
        effects = _in_notation(_values(each for each in filled if each in known), zero_kills, doubts)
        effects += [f"at:{slug(each.value)}" for each in places]
        read_effects(" ".join(effects) or "none")  # which refuses a figure that is out of range
    except Refusal as refusal:
        return Given((), [f"{refusal} None of {_as_written(filled)} is applied."])
    return Given(effects, doubts)


def _values(fields: Iterable[Field]) -> Counter[str]:
    values = Counter[str]()
    for name, value, _ in fields:
        figure, number = FIGURES[keyword(name)], parse_integer(re.sub(r"(?i) ?(?:rounds?|rnds?)$", "", value))
        if is_yes(value) and figure in (*STUN_LEVELS, "dies", "dead"):
            figure, number = figure.replace("dies", "dead"), KNOCKED_OUT if figure == "unconscious" else 1
        if number is None or (number < 0 and figure in _COUNTS) or (number > 0 and figure == "mod"):
            raise Refusal(f"{quote_input(value)} can't be the figure for {quote_input(name)}.")
        values[figure] += number
    return values


def _in_notation(values: Counter[str], zero_kills: bool, doubts: list[str]) -> list[str]:
    counts = {key: values[key] for key in _COUNTS if values.get(key)}
    if counts.get("unconscious", 0) > MOST:  # a table's way to say "for good"
        doubts.append(f"{counts['unconscious']} rounds unconscious count as {MOST}.")
        counts["unconscious"] = MOST
    effects = within_the_stun([f"{key}:{count}" for key, count in counts.items()])
    if penalty := abs(values["parry penalty"]):
        effects.append(f"penalty:{penalty}:{values.get('must-parry') or 1}")
    if penalty := abs(values["injury"]) - values["mod"]:
        rounds = values.get("penalty rounds")
        effects.append(f"penalty:{penalty}:{rounds}" if rounds else f"injury:{penalty}")
    if values.get("bonus rounds", 1) > 1:
        doubts.append(f"A bonus for {values['bonus rounds']} rounds counts for the next attack only.")
    if (dies := values.get("dies", -1)) > 0 or (dies == 0 and zero_kills):
        effects.append(f"dies:{dies}" if dies else "dead")
    return effects + ["dead"] * (values["dead"] > 0)
