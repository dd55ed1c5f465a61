"""A roster in TOML or JSON: a list of combatants, or combatants under their names, at any depth."""

from collections.abc import Collection, Iterator
from typing import Any

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers.formats.values import cell_text, keyword, quoted_list
from fightlog.readers.rosters.model import Roster, RosterCombatant, check_count
from fightlog.readers.rosters.sheets.fields import check_unique_names, combatant_from_fields
from fightlog.readers.rosters.sheets.headings import LISTS, field_of, is_extra

_SECTIONS = {"characteristics", "stats", "figures", "sheet", "gear", "equipment", "combat"}
_SIDES = {"heroes", "party", "players", "foes", "enemies", "monsters", "allies"}
_Pairs = list[tuple[str, Any]]


def read_document(document: Any, source: str, kind: str, weapons: Collection[str], wound_hp: int) -> Roster:
    located: list[tuple[str, RosterCombatant]] = []
    ignored: list[str] = []
    for number, pairs in enumerate(_records(document, "", "", ignored), 1):
        check_count(number, source)
        where = f"{source}, combatant {number}"
        texts = [(heading, _text(value, heading, where)) for heading, value in pairs]
        ignored += [heading for heading, text in texts if text is None]
        known = [(heading, text) for heading, text in texts if text is not None]
        located.append((where, combatant_from_fields(known, where, weapons, wound_hp)))
    return Roster(
        source,
        kind,
        check_unique_names(located),
        (f"ignored the keys {quoted_list(ignored)}",) if ignored else (),
    )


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
    elif _is_record(pairs := _pairs(value), in_list=not name):
        given = {field_of(heading) for heading, inner in pairs if inner is not None}
        yield pairs + [pair for pair in (("name", name), ("side", side)) if pair[0] not in given]
    else:
        side = next((cell_text(inner) for heading, inner in pairs if field_of(heading) == "side"), side)
        for heading, inner in value.items():
            if field_of(heading) != "side":
                yield from _records(inner, heading, heading if keyword(heading) in _SIDES else side, ignored)


def _pairs(table: dict[str, Any]) -> _Pairs:
    """The keys and values, with sections such as `skills` flattened into them."""
    pairs: _Pairs = []
    for heading, value in table.items():
        if isinstance(value, dict) and field_of(heading) == "skill":
            pairs += [(key if field_of(key) else f"skill.{key}", inner) for key, inner in _pairs(value)]
        elif isinstance(value, dict) and keyword(heading) in _SECTIONS:
            pairs += _pairs(value)
        else:
            pairs.append((heading, value))
    return pairs


def _is_record(pairs: _Pairs, in_list: bool) -> bool:
    """Whether a table is one combatant, as opposed to a group of them.

    A list item with only a name counts, so that it is refused for having no figures and not passed over.
    """
    fields = {field_of(heading) for heading, value in pairs if not _holds_tables(value)}
    has_figures = any(not is_extra(field) for field in fields - {"name", "side", "count"})
    if any(_holds_tables(value) for _, value in pairs):
        return has_figures
    return has_figures or (in_list and "name" in fields)


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and any(isinstance(item, dict) for item in value)
    )


def _text(value: Any, heading: str, where: str) -> str | None:
    """The value as a spreadsheet's cell would have it, or None if it is of no use."""
    field = field_of(heading)
    if field and not _holds_tables(value):
        return ", ".join(map(cell_text, value)) if isinstance(value, list) else cell_text(value)
    if not is_extra(field):
        raise Refusal(f"{where}: {quote_input(heading)} holds a table, where a word or a number belongs.")
    if field not in LISTS:
        return None
    if isinstance(value, dict):
        value = [{"name": name, "value": inner} for name, inner in value.items() if inner is not False]
    items = [_list_item(item) for item in value]
    return ", ".join(items) if all(items) else None


def _list_item(item: Any) -> str:
    """A table such as {"name": "Fear", "rating": 2} is `Fear 2`."""
    if not isinstance(item, dict):
        return cell_text(item)
    keys = {keyword(key): value for key, value in item.items() if type(value) in (str, int, float)}
    figure = next((keys[key] for key in ("total", "value", "rating", "rank") if key in keys), None)
    return f"{cell_text(keys['name'])} {cell_text(figure)}".strip() if "name" in keys else ""
