"""Actors of Foundry VTT's WFRP4e system, old and new. Scripts in them are never run."""

from collections.abc import Collection
from typing import Any

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import gear
from fightlog.readers.foundry_effects import changed, is_active
from fightlog.readers.foundry_node import Node
from fightlog.readers.profile import SKILLS, Arm, Profile, recruit_from
from fightlog.readers.recruits import Roster, check_count, numbered_apart
from fightlog.readers.values import key, listed, whole

_CHARACTERISTICS = ("ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel")
_PARTS = ("initial", "modifier", "advances")


def actors_in(document: Any) -> list[Any]:
    """The actors of an export, a database or an adventure; none if this isn't Foundry's."""
    if isinstance(document, dict):
        document = document["actors"] if isinstance(document.get("actors"), list) else [document]
    is_foundry = any(
        isinstance(Node(entry, "").system.value, dict) and ("type" in entry or "items" in entry)
        for entry in document
    )
    return document if is_foundry else []


def read_actors(entries: list[Any], source: str, weapons: Collection[str]) -> Roster:
    latest: dict[str, Node] = {}
    for number, entry in enumerate(entries, 1):
        # A database grows by appending: a later line replaces or deletes the one with its id.
        actor = Node(entry, f"{source}, actor {number}")
        latest[actor["_id"].text or f"#{number}"] = actor
    actors = [actor for actor in latest.values() if not actor["$$deleted"].value]
    fighters = [actor for actor in actors if actor.system["characteristics"]["ws"].value]
    check_count(len(fighters), source)
    if not fighters:
        raise Refusal(
            f"{source} holds no WFRP4e characters or creatures. In Foundry, use Export Data on an actor."
        )
    recruits = numbered_apart(recruit_from(_profile(actor, weapons), actor.where) for actor in fighters)
    others = [actor["name"].text for actor in actors if actor not in fighters]
    notes = (f"ignored {listed(others)}: no characteristics",) if others else ()
    return Roster(source, "Foundry VTT actors", recruits, notes)


def _profile(actor: Node, weapons: Collection[str]) -> Profile:
    profile = Profile(actor["name"].text)
    figures = changed(actor, _stored_figures(actor), profile)
    for name in _CHARACTERISTICS:
        if actor.system["characteristics"][name].value:
            total = sum(figures[f"characteristics.{name}.{part}"] for part in _PARTS)
            profile.characteristics[name] = max(0, total)
    _read_wounds(actor, figures["status.wounds.max"], profile)
    if actor["type"].text == "character":
        profile.side = "heroes"
        profile.notes.append("a player's character, so its side is heroes")
    for item in actor["items"].each():
        match item["type"].text:
            case "skill":
                _read_skill(item, profile)
            case "weapon":
                _read_weapon(item, profile, weapons)
            case "armour" if is_active(item, actor):
                points = item.system["AP"] if item.system["AP"].value else item.system["maxAP"]
                profile.armour_points += points["body"].number
            case "trait" if is_active(item, actor):
                _read_trait(item, profile, weapons)
    return profile


def _stored_figures(actor: Node) -> dict[str, int]:
    scores = actor.system["characteristics"]
    return {
        f"characteristics.{name}.{part}": scores[name][part].number
        for name in _CHARACTERISTICS
        for part in _PARTS
    } | {"status.wounds.max": actor.system["status"]["wounds"]["max"].number}


def _read_wounds(actor: Node, most: int, profile: Profile) -> None:
    left = actor.system["status"]["wounds"]["value"]
    if most > 0:
        stored = actor.system["status"]["wounds"]["max"].number
        profile.wounds = most
        profile.wounds_lost = 0 if left.value is None else max(0, min(stored, most) - max(0, left.number))
        return
    strength, toughness, will = (profile.characteristics.get(name, 0) // 10 for name in ("s", "t", "wp"))
    profile.wounds = left.number if left.number > 0 else max(1, strength + 2 * toughness + will)
    profile.notes.append(f"its most Wounds aren't stored, and are taken as {profile.wounds}")


def _read_skill(item: Node, profile: Profile) -> None:
    skill, _, group = item["name"].text.partition("(")
    if key(skill) in SKILLS:
        base = item.system["characteristic"].inner.text or SKILLS[key(skill)][1]
        learnt = item.system["advances"].inner.number + item.system["modifier"].inner.number
        profile.learn(skill, group, max(0, profile.characteristics.get(base, 30) + learnt))


def _read_weapon(item: Node, profile: Profile, weapons: Collection[str]) -> None:
    name, equipped = item["name"].text, bool(item.system["equipped"].inner.value)
    qualities = item.system["qualities"].inner.each()
    shields = [quality["value"].number for quality in qualities if key(quality["name"].text) == "shield"]
    if rating := max(shields, default=0) or gear.shield_rating(name):
        if equipped:
            profile.shield_rating = max(profile.shield_rating, rating)
        else:
            profile.notes.append(f"{quote_input(name)} isn't equipped, and is left out")
        return
    group = key(item.system["weaponGroup"].inner.text)
    by_group = gear.weapon_of_group(group, bool(item.system["twohanded"].inner.value))
    ours, usual_group = gear.nearest_weapon(name, weapons) or (by_group, "basic")
    profile.arms.append(Arm(name, ours, group or usual_group, stowed=not equipped))


def _read_trait(item: Node, profile: Profile, weapons: Collection[str]) -> None:
    name = item["name"].text
    trait, _, detail = name.partition("(")
    if key(trait) == "armour":
        stated = item.system["specification"].inner.text
        points = whole(stated.partition("(")[0])
        if points is None:
            profile.notes.append(
                f"the Armour trait's value {quote_input(stated)} is no number, and is left out"
            )
        profile.armour_points += points or 0
    elif key(trait) in ("weapon", "ranged"):
        profile.carry(detail.rstrip(")"), weapons)
    else:
        return
    profile.unapplied = [other for other in profile.unapplied if other != name or key(trait) == "ranged"]
