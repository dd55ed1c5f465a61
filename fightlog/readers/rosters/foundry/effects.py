"""What an actor's effects do to its figures. Their scripts are never run."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fightlog.readers.formats.values import parse_integer
from fightlog.readers.rosters.foundry.node import Node, is_equipped, is_switched_on

_MAX_FIGURE = 10**9
_MODES_BY_NAME: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
# Old files number the modes from 1, in the order above.
_MODES = _MODES_BY_NAME | {str(number): change for number, change in enumerate(_MODES_BY_NAME.values(), 1)}
Figures = dict[str, int]  # those that an effect can change, by their paths in the actor


class Effect(NamedTuple):
    owner: str  # the name of what gives it
    changes: list[Node]
    triggers: list[str]  # when each of its scripts would run
    in_force: bool


def effects_of(actor: Node) -> Iterator[Effect]:
    """Each effect on the actor, once."""
    items = {item["_id"].text or item.path: item for item in actor["items"].elements()}
    copied: set[str] = set()
    for effect in actor["effects"].elements():
        origin = effect["origin"].text.rpartition(".")[2]
        if origin:
            copied.add(origin if origin in items else _name(effect))
        yield _effect(effect, items.get(origin), actor)
    for identity, item in items.items():
        for effect in () if item.kind == "ammunition" else item["effects"].elements():
            # Old versions copy an item's effects to its owner, and that copy is the one that counts.
            is_copied = not _transfer(effect).value and {identity, _name(effect)} & copied
            if _applies_to_owner(effect) and not is_copied:
                yield _effect(effect, item, actor)


def _effect(effect: Node, item: Node | None, actor: Node) -> Effect:
    flags = effect["flags"]["wfrp4e"]
    scripts = effect["system"]["scriptData"].elements() or flags["scriptData"].elements()
    in_old_files = [flags["effectTrigger"].text] if flags["script"].value else []
    return Effect(
        item.name if item else _name(effect),
        effect["changes"].elements() or effect["system"]["changes"].elements(),
        [script["trigger"].text for script in scripts] or in_old_files,
        not effect["disabled"].value and (item is None or _is_at_work(item, effect, actor)),
    )


def _is_at_work(item: Node, effect: Node, actor: Node) -> bool:
    if item.kind == "disease":  # whose symptoms wait while it incubates
        return bool(item.system["duration"]["active"].value)
    in_old_files = effect["flags"]["wfrp4e"]["effectApplication"].text == "equipped"
    needs_equipping = in_old_files or _transfer(effect)["equipTransfer"].value
    return is_switched_on(item, actor) and (is_equipped(item) or not needs_equipping)


def _name(effect: Node) -> str:
    return effect.name or effect["label"].text


def _transfer(effect: Node) -> Node:
    transfer = effect["system"]["transferData"]
    return transfer if transfer.value else effect["flags"]["wfrp4e"]["applicationData"]


def _applies_to_owner(effect: Node) -> bool:
    """False for an effect that an item has on its target, as a spell or a poison does."""
    transfer, in_old_files = _transfer(effect), effect["flags"]["wfrp4e"]["effectApplication"].text
    if transfer["type"].text:
        return transfer["type"].text == "document" and transfer["documentType"].text != "Item"
    return in_old_files in ("actor", "equipped") if in_old_files else effect["transfer"].value is not False


def apply_change(change: Node, figures: Figures) -> bool:
    """False if it is no plain change to one of these figures."""
    target = change["key"].text.partition(".")[2]
    mode = change["type"].text or change["mode"].text or "add"
    if target.startswith("characteristics.") and mode in ("add", "2"):
        target = target.replace(".value", ".modifier")
    amount = parse_integer(change["value"].text)
    if target not in figures or mode not in _MODES or amount is None:
        return False
    figures[target] = max(-_MAX_FIGURE, min(_MAX_FIGURE, _MODES[mode](figures[target], amount)))
    return True
