"""Actors of Foundry VTT's WFRP4e system, old and new. Scripts in them are never run."""

import operator
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Any

from core.basics.skills import AVERAGE, COMBAT_SKILLS
from events.errors import Refusal
from events.text import quote_input, slug
from fightlog.readers.formats.values import cell_text, keyword, parse_integer, quoted_list
from fightlog.readers.rosters.model import Roster, check_count, number_duplicates
from fightlog.readers.rosters.profile import CHARACTERISTICS, Profile, combatant_from_profile
from fightlog.readers.rosters.vocabulary import gear
from fightlog.readers.rosters.vocabulary.skills import Skill

_PARTS = ("initial", "modifier", "advances")
_SHOWN_TO_ALL = ("30", "50")  # a token's name: when anyone hovers over it, and always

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


class _Node:
    """A value in an actor's JSON. Looking up what is missing gives an empty node, and never an error."""

    def __init__(self, value: Any, where: str, path: str = "") -> None:
        self.value = value
        self.where = where
        self.path = path

    def __getitem__(self, name: str) -> "_Node":
        value = self.value.get(name) if isinstance(self.value, dict) else None
        return _Node(value, self.where, f"{self.path}.{name}".lstrip("."))

    def elements(self) -> list["_Node"]:
        items = self.value if isinstance(self.value, list) else []
        return [_Node(item, self.where, f"{self.path}[{at}]") for at, item in enumerate(items)]

    @property
    def system(self) -> "_Node":
        """The game system's own fields, which old files keep under `data`."""
        return self["system"] if self["system"].value else self["data"]

    @property
    def unwrapped(self) -> "_Node":
        """A field is {"value": 3} in some versions and a bare 3 in others."""
        return self["value"] if isinstance(self.value, dict) else self

    @property
    def text(self) -> str:
        return "" if isinstance(self.value, dict | list) else cell_text(self.value)

    @property
    def number(self) -> int:
        text = cell_text(self.value)
        number = 0 if text in ("", "-") else parse_integer(text)
        if number is None:
            raise Refusal(f"{self.where}: {self.path} is {quote_input(text)}, where a whole number belongs.")
        return number


def actors_in(document: Any) -> list[Any]:
    """The actors of an export, a database or an adventure; none if this isn't Foundry's."""
    if isinstance(document, dict):
        document = document["actors"] if isinstance(document.get("actors"), list) else [document]
    is_foundry = any(
        isinstance(_Node(entry, "").system.value, dict) and ("type" in entry or "items" in entry)
        for entry in document
    )
    return document if is_foundry else []


def read_actors(entries: list[Any], source: str, weapons: Collection[str]) -> Roster:
    latest: dict[str, _Node] = {}
    for number, entry in enumerate(entries, 1):
        # A database grows by appending: a later line replaces or deletes the one with its id.
        actor = _Node(entry, f"{source}, actor {number}")
        latest[actor["_id"].text or f"#{number}"] = actor
    actors = [actor for actor in latest.values() if not actor["$$deleted"].value]
    fighters = [actor for actor in actors if actor.system["characteristics"]["ws"].value]
    check_count(len(fighters), source)
    if not fighters:
        raise Refusal(
            f"{source} holds no WFRP4e characters or creatures. In Foundry, use Export Data on an actor."
        )
    combatants = number_duplicates(
        combatant_from_profile(_profile(actor, weapons), actor.where) for actor in fighters
    )
    others = [actor["name"].text for actor in actors if actor not in fighters]
    notes = (f"ignored {quoted_list(others)}: no characteristics",) if others else ()
    return Roster(source, "Foundry VTT actors", combatants, notes)


def _profile(actor: _Node, weapons: Collection[str]) -> Profile:
    profile = Profile(actor["name"].text)
    figures = _apply_effects(actor, _stored_figures(actor), profile)
    for name in CHARACTERISTICS:
        if actor.system["characteristics"][name].value:
            total = sum(figures[f"characteristics.{name}.{part}"] for part in _PARTS)
            profile.characteristics[name] = max(0, total)
    _read_wounds(actor, figures["status.wounds.max"], profile)
    if actor["type"].text == "character":
        profile.side = "heroes"
        profile.notes.append("a player's character, so its side is heroes")
    _read_details(actor, profile)
    ranks: Counter[str] = Counter()  # a talent that is taken twice may be there twice
    for item in actor["items"].elements():
        match item["type"].text:
            case "skill":
                _read_skill(item, profile)
            case "weapon":
                _read_weapon(item, profile, weapons)
            case "armour" if _is_active(item, actor):
                points = item.system["AP"] if item.system["AP"].value else item.system["maxAP"]
                profile.armour_points += points["body"].number
            case "trait" if _is_active(item, actor):
                _read_trait(item, profile, weapons)
            case "talent" if _is_active(item, actor):
                ranks[item["name"].text] += parse_integer(item.system["advances"].unwrapped.text) or 1
    profile.talents += [f"{name} {rank}" if rank > 1 else name for name, rank in ranks.items()]
    return profile


def _read_details(actor: _Node, profile: Profile) -> None:
    if (fate := actor.system["status"]["fate"].unwrapped.text) != "0":
        profile.details.append(("fate", fate))
    token = actor["prototypeToken"] if actor["prototypeToken"].value else actor["token"]
    name = token["name"].text
    if token["displayName"].text in _SHOWN_TO_ALL and keyword(name) not in ("", keyword(profile.name)):
        profile.details.append(("alias", name))
        profile.notes.append(f"its token shows the players {quote_input(name)}, which is taken as its alias")


def _stored_figures(actor: _Node) -> dict[str, int]:
    scores = actor.system["characteristics"]
    return {
        f"characteristics.{name}.{part}": scores[name][part].number
        for name in CHARACTERISTICS
        for part in _PARTS
    } | {"status.wounds.max": actor.system["status"]["wounds"]["max"].number}


def _read_wounds(actor: _Node, maximum: int, profile: Profile) -> None:
    left = actor.system["status"]["wounds"]["value"]
    if maximum > 0:
        stored = actor.system["status"]["wounds"]["max"].number
        profile.wounds = maximum
        profile.wounds_lost = 0 if left.value is None else max(0, min(stored, maximum) - max(0, left.number))
        return
    strength, toughness, will = (profile.characteristics.get(name, 0) // 10 for name in ("s", "t", "wp"))
    profile.wounds = left.number if left.number > 0 else max(1, strength + 2 * toughness + will)
    profile.notes.append(f"its most Wounds aren't stored, and are taken as {profile.wounds}")


def _read_skill(item: _Node, profile: Profile) -> None:
    name = item["name"].text
    skill = Skill.of(name)
    base = item.system["characteristic"].unwrapped.text or skill.characteristic
    try:
        learnt = item.system["advances"].unwrapped.number + item.system["modifier"].unwrapped.number
    except Refusal:
        if skill.name in COMBAT_SKILLS:
            raise
        profile.skills.unread.append(name)
    else:
        profile.skills.add(skill, max(0, profile.characteristics.get(base, AVERAGE) + learnt), name)


def _read_weapon(item: _Node, profile: Profile, weapons: Collection[str]) -> None:
    name, equipped = item["name"].text, bool(item.system["equipped"].unwrapped.value)
    qualities = item.system["qualities"].unwrapped.elements()
    shields = [quality["value"].number for quality in qualities if keyword(quality["name"].text) == "shield"]
    if rating := max(shields, default=0) or gear.shield_rating(name):
        if equipped:
            profile.shield_rating = max(profile.shield_rating, rating)
        else:
            profile.notes.append(f"{quote_input(name)} isn't equipped, and is left out")
        return
    group = item.system["weaponGroup"].unwrapped.text
    group = gear.group_named(group) or slug(group)
    by_group = gear.weapon_of_group(group, bool(item.system["twohanded"].unwrapped.value))
    kind, usual_group = gear.nearest_weapon(name, weapons) or (by_group, "basic")
    profile.carried.append(gear.CarriedWeapon(name, kind, group or usual_group, stowed=not equipped))


def _read_trait(item: _Node, profile: Profile, weapons: Collection[str]) -> None:
    name = item["name"].text
    trait, _, detail = name.partition("(")
    stated = item.system["specification"].unwrapped.text
    is_gear = keyword(trait) in ("weapon", "ranged") and profile.add_gear(detail.rstrip(")"), weapons)
    if keyword(trait) == "armour":
        points = parse_integer(stated.partition("(")[0])
        if points is None:
            profile.notes.append(
                f"the Armour trait's value {quote_input(stated)} is no number, and is left out"
            )
        profile.armour_points += points or 0
    elif not is_gear and keyword(trait) != "weapon":
        profile.talents.append(_with_rating(name, stated))
        return
    profile.unapplied = [other for other in profile.unapplied if other != name]


def _with_rating(name: str, rating: str) -> str:
    """As the books write it: Fear 2, and Corruption (Minor)."""
    if keyword(rating) in keyword(name):
        return name
    return f"{name} ({rating})" if rating[0].isalpha() else f"{name} {rating}"


def _is_active(item: _Node, actor: _Node) -> bool:
    excluded = actor.system["excludedTraits"].value
    if item.system["disabled"].value is True or (
        isinstance(excluded, list) and item["_id"].value in excluded
    ):
        return False
    if item["type"].text not in ("armour", "weapon", "trapping"):
        return True
    states = [item.system[name].unwrapped.value for name in ("equipped", "worn")]
    return any(states) or states == [None, None]


def _apply_effects(actor: _Node, figures: dict[str, int], profile: Profile) -> dict[str, int]:
    """The figures after the actor's effects. Those that can't be applied go in `profile.unapplied`."""
    figures = dict(figures)
    applied: list[str] = []
    for owner, effect in _effects(actor):
        changes = effect["changes"].elements() or effect["system"]["changes"].elements()
        # A calculationBonus only adjusts what Foundry derives, such as Wounds, so it isn't reported.
        done = [_apply(change, figures) for change in changes if "calculationBonus" not in change["key"].text]
        if any(done):
            applied.append(owner)
        if not all(done) or not done or _has_script(effect):
            profile.unapplied.append(owner)
    profile.notes += [f"applied {quote_input(owner)}" for owner in dict.fromkeys(applied)]
    return figures


def _effects(actor: _Node) -> Iterator[tuple[str, _Node]]:
    """Each effect in force, once, with the name of what gives it."""
    items = {item["_id"].text or item.path: item for item in actor["items"].elements()}
    copied: set[str] = set()
    for effect in actor["effects"].elements():
        # Old versions copy an item's effects to its owner, and that copy is the one that counts.
        origin = effect["origin"].text.rpartition(".")[2]
        item = items.get(origin)
        copied.add(origin if item else _name(effect))
        if _is_enabled(effect) and (item is None or _is_active(item, actor)):
            yield item["name"].text if item else _name(effect), effect
    for identity, item in items.items():
        if identity not in copied and _is_active(item, actor):
            for effect in item["effects"].elements():
                if _is_enabled(effect) and _applies_to_owner(effect) and _name(effect) not in copied - {""}:
                    yield item["name"].text, effect


def _name(effect: _Node) -> str:
    return effect["name"].text or effect["label"].text


def _is_enabled(effect: _Node) -> bool:
    return not effect["disabled"].value


def _applies_to_owner(effect: _Node) -> bool:
    """False for an effect that an item has on its target, as a spell or a poison does."""
    flags = effect["flags"]["wfrp4e"]
    for transfer in (effect["system"]["transferData"], flags["applicationData"]):
        if transfer["type"].text:
            return transfer["type"].text == "document" and transfer["documentType"].text != "Item"
    if flags["effectApplication"].text:
        return flags["effectApplication"].text in ("actor", "equipped")
    return effect["transfer"].value is not False


def _has_script(effect: _Node) -> bool:
    flags = effect["flags"]["wfrp4e"]
    return bool(effect["system"]["scriptData"].value or flags["scriptData"].value or flags["script"].value)


def _apply(change: _Node, figures: dict[str, int]) -> bool:
    target = change["key"].text.partition(".")[2]
    mode = change["type"].text or change["mode"].text or "add"
    if target.startswith("characteristics.") and mode in ("add", "2"):
        target = target.replace(".value", ".modifier")
    amount = parse_integer(change["value"].text)
    if target not in figures or mode not in _MODES or amount is None:
        return False
    figures[target] = max(-_MAX_FIGURE, min(_MAX_FIGURE, _MODES[mode](figures[target], amount)))
    return True
