"""What an actor's templates and effects do to its figures. Their scripts are never run."""

import operator
from collections.abc import Callable, Iterator

from events.text import quote_input
from fightlog.readers.formats.values import parse_integer
from fightlog.readers.rosters.foundry.node import Node, is_equipped, is_switched_on
from fightlog.readers.rosters.profile import CHARACTERISTICS, Profile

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


def apply_effects(actor: Node, figures: dict[str, int], profile: Profile) -> dict[str, int]:
    """The figures after its templates and effects. Those that can't be applied go in `profile.unapplied`."""
    figures = dict(figures)
    applied: list[str] = []
    for item in actor["items"].elements():
        if item.kind == "template" and is_switched_on(item, actor):
            applied.append(item["name"].text)
            for name in CHARACTERISTICS:
                figures[f"characteristics.{name}.modifier"] += item.system["characteristics"][name].number
    for owner, effect, in_force in effects_of(actor):
        changes = effect["changes"].elements() or effect["system"]["changes"].elements()
        if not in_force:
            profile.left_out += [owner] if changes or triggers(effect) else []
            continue
        done = [_apply(change, figures) for change in changes]
        if any(done):
            applied.append(owner)
        if not all(done) or not done or triggers(effect):
            profile.unapplied.append(owner)
    profile.notes += [f"applied {quote_input(owner)}" for owner in dict.fromkeys(applied)]
    return figures


def effects_of(actor: Node) -> Iterator[tuple[str, Node, bool]]:
    """Each effect on the actor, once: the name of what gives it, the effect, and whether it is in force."""
    items = {item["_id"].text or item.path: item for item in actor["items"].elements()}
    copied: set[str] = set()
    for effect in actor["effects"].elements():
        # Old versions copy an item's effects to its owner, and that copy is the one that counts.
        origin = effect["origin"].text.rpartition(".")[2]
        item = items.get(origin)
        copied.add(origin if item else _name(effect))
        yield item["name"].text if item else _name(effect), effect, _is_in_force(effect, item, actor)
    copied.discard("")
    for identity, item in items.items():
        for effect in () if identity in copied else item["effects"].elements():
            if _applies_to_owner(effect) and _name(effect) not in copied:
                yield item["name"].text, effect, _is_in_force(effect, item, actor)


def triggers(effect: Node) -> list[str]:
    """When each of the effect's scripts would run."""
    flags = effect["flags"]["wfrp4e"]
    scripts = effect["system"]["scriptData"].elements() or flags["scriptData"].elements()
    in_old_files = [flags["effectTrigger"].text] if flags["script"].value else []
    return [script["trigger"].text for script in scripts] or in_old_files


def _is_in_force(effect: Node, item: Node | None, actor: Node) -> bool:
    if effect["disabled"].value or (item and not is_switched_on(item, actor)):
        return False
    flags = effect["flags"]["wfrp4e"]
    needs_equipping = flags["effectApplication"].text == "equipped" or any(
        transfer["equipTransfer"].value
        for transfer in (effect["system"]["transferData"], flags["applicationData"])
    )
    return item is None or is_equipped(item) or not needs_equipping


def _name(effect: Node) -> str:
    return effect["name"].text or effect["label"].text


def _applies_to_owner(effect: Node) -> bool:
    """False for an effect that an item has on its target, as a spell or a poison does."""
    flags = effect["flags"]["wfrp4e"]
    for transfer in (effect["system"]["transferData"], flags["applicationData"]):
        if transfer["type"].text:
            return transfer["type"].text == "document" and transfer["documentType"].text != "Item"
    if flags["effectApplication"].text:
        return flags["effectApplication"].text in ("actor", "equipped")
    return effect["transfer"].value is not False


def _apply(change: Node, figures: dict[str, int]) -> bool:
    target = change["key"].text.partition(".")[2]
    mode = change["type"].text or change["mode"].text or "add"
    if target.startswith("characteristics.") and mode in ("add", "2"):
        target = target.replace(".value", ".modifier")
    amount = parse_integer(change["value"].text)
    if target not in figures or mode not in _MODES or amount is None:
        return False
    figures[target] = max(-_MAX_FIGURE, min(_MAX_FIGURE, _MODES[mode](figures[target], amount)))
    return True
