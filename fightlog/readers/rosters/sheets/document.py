"""A roster in TOML or JSON: a list of combatants, or combatants under their names, at any depth."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

from fightlog.readers import limits
from fightlog.readers.formats.values import cell_text, keyword
from fightlog.readers.rosters.model import Notes, Reading, Roster
from fightlog.readers.rosters.sheets.fields import Record, read_records
from fightlog.readers.rosters.sheets.headings import LISTS, field_of, is_extra
from fightlog.readers.rosters.vocabulary.figures import PARTS, total_of

_SECTIONS = {"characteristics", "attributes", "stats", "figures", "sheet", "combat", "defence", "defense"}
_SIDES = {"heroes", "party", "players", "foes", "enemies", "monsters", "allies"}
_NAMES = ("name", "itemid", "skillid", "skill", "weapon", "id")  # the keys that may name an item of a list
_OBS = ("ob", "offensivebonus", "attackbonus")
_PLACES, _IN_HAND = ("position", "slot", "location"), ("mainhand", "righthand", "bothhands")
_Pairs = list[tuple[str, Any]]


def read_document(document: Any, kind: str, reading: Reading) -> Roster:
    ignored, notes = list[str](), Notes()

    def record(number: int, pairs: _Pairs) -> Record:
        ignored.extend(key for key, value in pairs if not field_of(key) or _holds_tables(value))
        texts = [(key, _text(value)) for key, value in pairs if not _holds_tables(value)]
        return f"{reading.source}, combatant {number}", texts

    combatants = read_records(starmap(record, enumerate(_records(document, "", "", ignored), 1)), reading)
    notes.about("ignored the keys {}", ignored)
    return Roster(reading.source, kind, combatants, tuple(notes))


def _records(value: Any, name: str, side: str, ignored: list[str]) -> Iterator[_Pairs]:
    """Each combatant's keys and values, found at any depth.

    `name` is the key that holds `value`, and `side` is inherited from the tables around it. Both are
    defaults for a combatant that doesn't give its own.
    """
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from _records(item, "", side, ignored)
            else:
                ignored.append(name or cell_text(item))
    elif not isinstance(value, dict):
        ignored.append(name)
    elif _is_record(value, pairs := list(_pairs(value)), in_list=not name):
        given = {field_of(heading) for heading, inner in pairs if inner is not None}
        yield pairs + [pair for pair in (("name", name), ("side", side)) if pair[0] not in given]
    else:
        side = next((cell_text(inner) for heading, inner in pairs if field_of(heading) == "side"), side)
        for heading, inner in value.items():
            if field_of(heading) != "side":
                yield from _records(inner, heading, heading if keyword(heading) in _SIDES else side, ignored)


def _pairs(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The keys and values, with sections such as `skills` flattened into them, as a spreadsheet has them."""
    for heading, value in table.items():
        field, is_table = field_of(heading), isinstance(value, dict)
        if not _holds_tables(value) or field in ("name", "side") or len(value) > limits.COLUMNS:
            yield heading, value
        elif keyword(heading) in _SECTIONS or (is_table and field == "trappings"):
            yield from _pairs(_by_name(value))
        elif field in ("trappings", "weapon", "attacks"):
            items = _by_name([value] if _given(value, *_NAMES) else value)
            yield from _gear(heading, items, [] if _given(table, "weapon") else _in_hand(items))
        elif field == "skill":
            for name, item in _by_name(value).items():
                is_a_heading = is_table and field_of(name) not in (None, "weapon", "armour", "shield")
                key = name if is_a_heading else f"skill.{name}"
                yield (key, figure) if (figure := _figure(item)) else (heading, name)
        elif field in LISTS:
            listed = (pair for pair in _by_name(value).items() if pair[1] is not False)
            yield heading, [f"{name} {_figure(item)}" for name, item in listed]
        elif field in ("wounds", "hp"):
            yield heading, f"{_given(value, 'current', 'value')}/{_given(value, 'max', 'total')}".strip("/")
        elif field and (total := total_of(_texts(value))):
            yield heading, total
        elif is_table and (field or keyword(heading) in PARTS):  # as in {"armour": {"type": 8}}
            yield from ((f"{heading} {key}", inner) for key, inner in value.items())
        else:
            yield heading, value


def _in_hand(items: dict[str, Any]) -> list[str]:
    """What is in the main hand, or else the weapons that are equipped, or else the only weapon."""
    placed = [name for name, item in items.items() if keyword(_given(item, *_PLACES)) in _IN_HAND]
    typed = (name for name, item in items.items() if _given(item, "type").lower() == "weapon")
    weapons = {name: state for name in typed if (state := _given(items[name], "equipped")) != "False"}
    return placed or [name for name, is_equipped in weapons.items() if is_equipped or len(weapons) == 1]


def _gear(heading: str, items: dict[str, Any], held: list[str]) -> Iterator[tuple[str, Any]]:
    """One may be packed away, and a weapon or an attack may have an OB of its own."""
    obs = []
    if held:  # Its skill tells what kind it is, if its name doesn't.
        skill = _given(items[held[0]], "skill")
        yield "weapon", ", ".join(held) + (f" ({skill})" if skill[:1].isalpha() and skill != held[0] else "")
    for name, item in sorted(items.items(), key=lambda pair: pair[0] not in held):
        if _given(item, "equipped") == "False":
            yield f"{heading}: {name}", item  # which is listed as ignored
            continue
        if isinstance(item, str) and item[:1].isalpha():  # as in {"melee": "Sword"}
            name, item = item, True
        if name not in held:
            yield "trappings", name
        is_a_figure = field_of(heading) == "attacks" or not isinstance(item, dict)
        obs += [f"{ob} {name}"] if (ob := _figure(item) if is_a_figure else _given(item, *_OBS)) else []
    yield "attacks", " / ".join(obs)


def _by_name(value: Any) -> dict[str, Any]:
    """A table as it is, or a list's items under their names."""
    if isinstance(value, dict):
        return value
    return dict((_given(it, *_NAMES) or "?", it) if _holds_tables(it) else (_text(it), True) for it in value)


def _figure(item: Any) -> str:
    """Of `"Fear": 2`, or of {"name": "Fear", "rating": 2}."""
    if not isinstance(item, dict):
        return "" if item is True else _text(item)
    name = _given(item, *_NAMES)
    figures = {key: text for key, text in _texts(item).items() if text != name}
    return total_of(figures) or _given(item, *_OBS, "bonus", "rank", "times", "timestaken", "taken")


def _given(item: Any, *keys: str) -> str:
    """The value of the first of these keys that it has."""
    return next(filter(None, map(_texts(item).get, keys)), "")


def _texts(item: Any) -> dict[str, str]:
    pairs = item.items() if isinstance(item, dict) else ()
    return {keyword(key): _text(value) for key, value in pairs if not _holds_tables(value)}


def _text(value: Any) -> str:
    return ", ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)


def _is_record(table: dict[str, Any], pairs: _Pairs, in_list: bool) -> bool:
    """Whether a table is one combatant, as opposed to a group of them.

    A list item with only a name counts, so that it is refused for having no figures and not passed over.
    """
    fields = {field_of(heading) for heading, value in pairs if not _holds_tables(value)}
    has_figures = any(not is_extra(field) for field in fields - {"name", "side", "count"})
    return has_figures or (in_list and "name" in fields and not any(map(_holds_tables, table.values())))


def _holds_tables(value: Any) -> bool:
    return any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value]))
