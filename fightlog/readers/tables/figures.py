"""A critical's effects as named figures: a column for each, or the metadata of Foundry's RMSS system."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from core.notation import read_effects
from events.conditions.effects import Effects
from events.errors import Refusal
from events.syntax import MOST
from events.text import quote_input
from fightlog.readers.formats.values import (
    cell_text,
    clean_text,
    is_blank,
    keyword,
    normalise,
    parse_integer,
    quoted_list,
)
from fightlog.readers.tables.cells import Given, understand
from fightlog.readers.tables.words import within_the_stun

# What each figure may be called, as keywords. `stunrounds` is also Foundry's STUN.ROUNDS.
_NAMES = {
    "hits": "hits hp extrahits damage",
    "bleed": "bleed bleeding hitsrnd hitsround hitsperround hpr",
    "stunned": "stunned stun stunrounds",
    "no-parry": "noparry np nprounds unabletoparry",
    "must-parry": "parry mustparry prounds",
    "parry penalty": "pvalue",
    "downed": "downed down",
    "unconscious": "unconscious ooo",
    "injury": "injury penalty pevalue",
    "mod": "mod modifier",
    "penalty rounds": "penaltyrounds perounds",
    "bonus": "bonus modattacker bonusvalue",
    "bonus rounds": "bonusrounds",
    "dies": "die dies death",
}
FIGURES = {name: figure for figure, names in _NAMES.items() for name in names.split()}
BRANCH_HEADINGS = ("cover", "alternate")
_COUNTS = ("hits", "bleed", "stunned", "no-parry", "must-parry", "downed", "unconscious", "bonus")
_WITHOUT = re.compile(r"\b(?:without|w/o|no|not|otherwise|sin|ohne|sans)\b")
_WITH = re.compile(r"^(?:with|w/|con|mit|avec) ")

Figures = Iterable[tuple[str, str]]  # each name and value, as the file has them


def from_columns(text: str, cells: Sequence[tuple[str, str]], *, zero_kills: bool) -> Effects:
    """`cells` are headings and values. A row is for the covered, and its `alternate` for the others."""
    cover, alternate = (
        next((cell for name, cell in cells if keyword(name) == heading and not is_blank(cell)), "")
        for heading in BRANCH_HEADINGS
    )
    own = _given(((name, cell) for name, cell in cells if keyword(name) in FIGURES), zero_kills)
    if not alternate:
        unused = [f"It has a cover, {quote_input(cover)}, but no alternate."] if cover else []
        return understand(text, Given(own.effects, [*own.doubts, *unused]))
    pairs = [re.split("[:=]", each) for each in re.split("[;,]", alternate) if each.strip()]
    other = (
        _given(((name, value) for name, value in pairs), zero_kills=True)
        if all(len(pair) == 2 for pair in pairs)
        else Given((), [f"{quote_input(alternate)} is not applied: each part must be NAME:NUMBER."])
    )
    return understand(text, own, other, f"{cover} armour".strip() if " " not in cover else cover)


def from_json(cell: dict[str, Any]) -> Effects:
    """Metadata with a DESC is one branch, and any without is for both."""
    text, metadata = clean_text(cell_text(cell.get("text"))), cell.get("metadata") or []
    shared = list(_flat({key: value for key, value in cell.items() if key not in ("text", "metadata")}))
    branches: list[tuple[str, list[tuple[str, str]]]] = []
    for item in metadata if isinstance(metadata, list) else [metadata]:
        figures = dict(_flat(item))
        if description := figures.pop("DESC", ""):
            branches.append((description, list(figures.items())))
        else:
            shared += figures.items()
    if not branches:
        return understand(text, _given(shared, zero_kills=False))
    sides = {not _WITHOUT.search(normalise(name)): figures for name, figures in branches}
    names = [normalise(name) for name, _ in branches]
    if len(sides) < len(branches) or not any(_WITHOUT.search(name) or _WITH.match(name) for name in names):
        both = _given(shared, zero_kills=False)
        listing = "; ".join(f"{quote_input(name)}: {_as_written(figures)}" for name, figures in branches[:5])
        return understand(text, Given(both.effects, [*both.doubts, f"No branch is applied, of {listing}."]))
    covered, uncovered = (_given([*shared, *sides.get(side, ())], zero_kills=False) for side in (True, False))
    cover = _WITH.sub("", min(names, key=lambda name: bool(_WITHOUT.search(name))))
    return understand(text, covered, uncovered, _WITHOUT.split(cover)[-1].strip(" :.")[:60])


def nested(text: str) -> dict[str, Any] | None:
    """The object that a JSON table had in this cell, if it had one."""
    try:
        return json.loads(text) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return None


def _flat(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flat(inner, f"{name}.{key}" if name else key)
    elif value:
        yield name or "metadata", cell_text(value)


def _as_written(figures: Figures) -> str:
    return quoted_list(f"{name} {value}" for name, value in figures)


def _given(figures: Figures, zero_kills: bool) -> Given:
    filled = [(name, value) for name, value in figures if not is_blank(value)]
    unknown = [(name, value) for name, value in filled if keyword(name) not in FIGURES and value != "0"]
    doubts = [f"{_as_written(unknown)} is not understood, and not applied."] if unknown else []
    values: dict[str, int] = {}
    try:
        for name, value in filled:
            if figure := FIGURES.get(keyword(name)):
                values[figure] = values.get(figure, 0) + _number(figure, name, value)
        effects = _in_notation(values, zero_kills, doubts)
        read_effects(" ".join(effects) or "none")  # which refuses a figure that is out of range
    except Refusal as refusal:
        given = _as_written(each for each in filled if each[1] != "0")
        return Given((), [f"{refusal} None of {given} is applied."])
    return Given(effects, doubts)


def _number(figure: str, name: str, value: str) -> int:
    number = parse_integer(re.sub(r"(?i) ?(?:rounds?|rnds?)$", "", value))
    if number is None or (number < 0 and figure in _COUNTS) or (number > 0 and figure == "mod"):
        raise Refusal(f"{quote_input(value)} can't be the figure for {quote_input(name)}.")
    return number


def _in_notation(values: Mapping[str, int], zero_kills: bool, doubts: list[str]) -> list[str]:
    counts = {key: values[key] for key in _COUNTS if values.get(key)}
    if counts.get("unconscious", 0) > MOST:  # a table's way to say "for good"
        doubts.append(f"{counts['unconscious']} rounds unconscious count as {MOST}.")
        counts["unconscious"] = MOST
    effects = within_the_stun([f"{key}:{count}" for key, count in counts.items()])
    if penalty := abs(values.get("parry penalty", 0)):
        effects.append(f"penalty:{penalty}:{values.get('must-parry') or 1}")
    if penalty := abs(values.get("injury", 0)) - values.get("mod", 0):
        rounds = values.get("penalty rounds")
        effects.append(f"penalty:{penalty}:{rounds}" if rounds else f"injury:{penalty}")
    if values.get("bonus rounds", 1) > 1:
        doubts.append(f"A bonus for {values['bonus rounds']} rounds counts for the next attack only.")
    if (dies := values.get("dies", -1)) > 0 or (dies == 0 and zero_kills):
        effects.append(f"dies:{dies}" if dies else "dead")
    return effects
