"""Find the actors in a file of Foundry's, and make a combatant of each."""

import re
from collections.abc import Collection
from typing import Any

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers.formats.values import keyword, quoted_list
from fightlog.readers.rosters.foundry import wounds
from fightlog.readers.rosters.foundry.effects import apply_effects
from fightlog.readers.rosters.foundry.items import read_items
from fightlog.readers.rosters.foundry.node import Node
from fightlog.readers.rosters.model import Roster, check_count, check_items, number_duplicates
from fightlog.readers.rosters.profile import CHARACTERISTICS, Profile, combatant_from_profile

_PARTS = ("initial", "modifier", "advances")
_SHOWN_TO_ALL = ("30", "50")  # a token's name: when anyone hovers over it, and always
# Since version 11, Foundry keeps its packs and worlds in LevelDB. These are that database's files.
_PACK_FILE = re.compile(r"(?:\.ldb|(?:^|[/\\])(?:\d{6}\.log|MANIFEST-\d+|CURRENT))$")
_TABLE_END = bytes.fromhex("57fb808b247547db")


def is_pack(data: bytes, source: str) -> bool:
    return data.endswith(_TABLE_END) or bool(_PACK_FILE.search(source))


def actors_in(document: Any) -> list[Any]:
    """The actors of an export, a database or an adventure; none if this isn't Foundry's."""
    if isinstance(document, dict):
        document = document["actors"] if isinstance(document.get("actors"), list) else [document]
    is_foundry = any(
        isinstance(Node(entry, "").system.value, dict) and ("type" in entry or "items" in entry)
        for entry in document
    )
    return document if is_foundry else []


def read_actors(entries: list[Any], source: str, weapons: Collection[str], wound_hp: int) -> Roster:
    latest: dict[str, Node] = {}
    for number, entry in enumerate(entries, 1):
        # A database grows by appending: a later line replaces or deletes the one with its id.
        actor = Node(entry, f"{source}, actor {number}")
        latest[actor["_id"].text or f"#{number}"] = actor
    actors = [actor for actor in latest.values() if not actor["$$deleted"].value]
    fighters = [actor for actor in actors if actor.system["characteristics"]["ws"].value]
    check_count(len(fighters), source)
    check_items(sum(each[part].length for each in fighters for part in ("items", "effects")), source)
    check_items(sum(item["effects"].length for each in fighters for item in each["items"].elements()), source)
    if not fighters:
        raise Refusal(
            f"{source} holds no WFRP4e characters or creatures. In Foundry, use Export Data on an actor."
        )
    combatants = number_duplicates(
        combatant_from_profile(_profile(actor, weapons, wound_hp), actor.where) for actor in fighters
    )
    others = [actor["name"].text for actor in actors if actor not in fighters]
    notes = (f"ignored {quoted_list(others)}: no characteristics",) if others else ()
    return Roster(source, "Foundry VTT actors", combatants, notes)


def _profile(actor: Node, weapons: Collection[str], wound_hp: int) -> Profile:
    profile = Profile(actor["name"].text)
    if any(isinstance(each.value, str) for part in ("items", "effects") for each in actor[part].elements()):
        raise Refusal(
            f"{actor.where}: the items or effects of {quote_input(profile.name)} are in other files, so its "
            "figures would be wrong. In Foundry, use Export Data on the actor, which saves them with it."
        )
    figures = apply_effects(actor, _stored_figures(actor), profile)
    for name in CHARACTERISTICS:
        if actor.system["characteristics"][name].value:
            total = sum(figures[f"characteristics.{name}.{part}"] for part in _PARTS)
            profile.characteristics[name] = max(0, total)
    wounds.read_wounds(actor, figures, profile, wound_hp)
    if actor.kind == "character":
        profile.side = "heroes"
        profile.notes.append("a player's character, so its side is heroes")
    _read_details(actor, profile)
    read_items(actor, profile, weapons)
    return profile


def _read_details(actor: Node, profile: Profile) -> None:
    if (fate := actor.system["status"]["fate"].unwrapped.text) != "0":
        profile.details.append(("fate", fate))
    token = actor["prototypeToken"] if actor["prototypeToken"].value else actor["token"]
    name = token["name"].text
    if token["displayName"].text in _SHOWN_TO_ALL and keyword(name) not in ("", keyword(profile.name)):
        profile.details.append(("alias", name))
        profile.notes.append(f"its token shows the players {quote_input(name)}, which is taken as its alias")


def _stored_figures(actor: Node) -> dict[str, int]:
    """Those that an effect can change. Wounds that Foundry works out are not among them."""
    scores = actor.system["characteristics"]
    figures = {
        f"characteristics.{name}.{part}": scores[name][part].number
        for name in CHARACTERISTICS
        for part in (*_PARTS, *wounds.BONUS_PARTS)
    }
    if not wounds.is_automatic(actor):
        figures[wounds.MOST] = actor.system["status"]["wounds"]["max"].number
    return figures
