"""What an actor's talents, traits and other effects do to its characteristics."""

import operator
from collections.abc import Callable, Iterator

from events.text import quote_input
from fightlog.readers.foundry_node import Node
from fightlog.readers.profile import Profile
from fightlog.readers.values import whole

_MOST = 10**9
_BY_NAME: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, new: new,
}
_MODES = _BY_NAME | {str(number): change for number, change in enumerate(_BY_NAME.values(), 1)}


def is_active(item: Node, actor: Node) -> bool:
    excluded = actor.system["excludedTraits"].value
    if item.system["disabled"].value is True or (
        isinstance(excluded, list) and item["_id"].value in excluded
    ):
        return False
    if item["type"].text not in ("armour", "weapon", "trapping"):
        return True
    states = [item.system[name].inner.value for name in ("equipped", "worn")]
    return any(states) or states == [None, None]


def changed(actor: Node, figures: dict[str, int], profile: Profile) -> dict[str, int]:
    """The figures after every plain change. What can't be applied goes on the profile's list."""
    figures = dict(figures)
    applied: list[str] = []
    for owner, effect in _effects(actor):
        changes = effect["changes"].each() or effect["system"]["changes"].each()
        # A characteristic's bonus for working out Wounds, say, is nothing to us.
        done = [_apply(change, figures) for change in changes if "calculationBonus" not in change["key"].text]
        if any(done):
            applied.append(owner)
        if not all(done) or not done or _has_script(effect):
            profile.unapplied.append(owner)
    profile.notes += [f"applied {quote_input(owner)}" for owner in dict.fromkeys(applied)]
    profile.unapplied += [
        item["name"].text
        for item in actor["items"].each()
        if item["type"].text in ("talent", "trait")
        and is_active(item, actor)
        and item["name"].text not in applied
    ]
    return figures


def _effects(actor: Node) -> Iterator[tuple[str, Node]]:
    """Each effect in force, once, with the name of what gives it."""
    items = {item["_id"].text or item.path: item for item in actor["items"].each()}
    copied: set[str] = set()
    for effect in actor["effects"].each():
        # Old versions copy an item's effects to its owner, and that copy is the one that counts.
        origin = effect["origin"].text.rpartition(".")[2]
        item = items.get(origin)
        copied.add(origin if item else _name(effect))
        if _is_on(effect) and (item is None or is_active(item, actor)):
            yield item["name"].text if item else _name(effect), effect
    for identity, item in items.items():
        if identity not in copied and is_active(item, actor):
            for effect in item["effects"].each():
                if _is_on(effect) and _reaches_owner(effect) and _name(effect) not in copied - {""}:
                    yield item["name"].text, effect


def _name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text


def _is_on(effect: Node) -> bool:
    return not effect["disabled"].value


def _reaches_owner(effect: Node) -> bool:
    """As opposed to a target: a spell's or a poison's effect is stored on the item too."""
    flags = effect["flags"]["wfrp4e"]
    for transfer in (effect["system"]["transferData"], flags["applicationData"]):
        if transfer["type"].text:
            return transfer["type"].text == "document" and transfer["documentType"].text != "Item"
    if flags["effectApplication"].text:
        return flags["effectApplication"].text in ("actor", "equipped")
    return effect["transfer"].value is not False


def _has_script(effect: Node) -> bool:
    flags = effect["flags"]["wfrp4e"]
    return bool(effect["system"]["scriptData"].value or flags["scriptData"].value or flags["script"].value)


def _apply(change: Node, figures: dict[str, int]) -> bool:
    target = change["key"].text.partition(".")[2]
    mode = change["type"].text or change["mode"].text or "add"
    if target.startswith("characteristics.") and mode in ("add", "2"):
        target = target.replace(".value", ".modifier")
    amount = whole(change["value"].text)
    if target not in figures or mode not in _MODES or amount is None:
        return False
    figures[target] = max(-_MOST, min(_MOST, _MODES[mode](figures[target], amount)))
    return True
