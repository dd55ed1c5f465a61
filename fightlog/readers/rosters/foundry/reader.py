"""Find the actors in a file of Foundry's, and make a combatant of each."""

import re
from typing import Any

from msgspec.structs import replace

from events.errors import Refusal
from events.text import quote_input
from fightlog.readers import limits
from fightlog.readers.formats.values import keyword
from fightlog.readers.rosters.foundry import wounds
from fightlog.readers.rosters.foundry.effects import Effect, Figures, apply_change, effects_of
from fightlog.readers.rosters.foundry.items import Items
from fightlog.readers.rosters.foundry.node import Node, is_switched_on
from fightlog.readers.rosters.model import Notes, Reading, Roster, RosterCombatant, number_duplicates
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary.figures import CHARACTERISTICS
from fightlog.readers.rosters.vocabulary.translations import trait_name

_PARTS = ("initial", "modifier", "advances")
_SHOWN_TO_ALL = ("30", "50")  # a token's name: when anyone hovers over it, and always
# Since version 11, Foundry keeps its packs and worlds in LevelDB. These are that database's files.
_PACK_FILE = re.compile(r"(?:\.ldb|(?:^|[/\\])(?:\d{6}\.log|MANIFEST-\d+|CURRENT))$")
_TABLE_END = bytes.fromhex("57fb808b247547db")


def is_pack(data: bytes, source: str) -> bool:
    return data.endswith(_TABLE_END) or bool(_PACK_FILE.search(source))


def read_actors(document: Any, reading: Reading) -> Roster | None:
    """Those of an export, a database or an adventure; None if this isn't Foundry's."""
    source, notes = reading.source, Notes()
    if isinstance(document, dict):
        document = document["actors"] if isinstance(document.get("actors"), list) else [document]
    systems = (each for each in document if isinstance(Node(each, "").system.value, dict))
    if not any("type" in each or "items" in each for each in systems):
        return None
    nodes = (Node(entry, f"{source}, actor {number}") for number, entry in enumerate(document, 1))
    # A database grows by appending: a later line replaces or deletes the one with its id.
    latest = {actor["_id"].text or actor.where: actor for actor in nodes}
    actors = [actor for actor in latest.values() if not actor["$$deleted"].value]
    fighters = [actor for actor in actors if actor.system["characteristics"]["ws"].value]
    limits.check(source, len(fighters), limits.COMBATANTS, "combatants")
    listed = sum(each[part].length for each in fighters for part in ("items", "effects"))
    limits.check(source, listed, limits.ITEMS, "skills, talents and items")
    effects = sum(item["effects"].length for each in fighters for item in each["items"].elements())
    limits.check(source, effects, limits.ITEMS, "effects")
    if not fighters:
        raise Refusal(f"{source} holds no WFRP4e characters or creatures. Use Export Data on an actor.")
    combatants = number_duplicates(_combatant(actor, reading) for actor in fighters)
    notes.about("ignored {}: no characteristics", (actor.name for actor in actors if actor not in fighters))
    return Roster(source, "Foundry VTT actors", combatants, tuple(notes))


def _combatant(actor: Node, reading: Reading, *, with_damage: bool = True) -> RosterCombatant:
    profile = Profile(reading, actor.where, actor.name)
    if any(isinstance(each.value, str) for part in ("items", "effects") for each in actor[part].elements()):
        raise Refusal(
            f"{actor.where}: the items or effects of {quote_input(profile.name)} are in other files, so its "
            "figures would be wrong. In Foundry, use Export Data on the actor, which saves them with it."
        )
    figures, effects = _stored_figures(actor), list(effects_of(actor))
    items = Items(profile, with_damage=with_damage)
    unapplied = _apply(actor, effects, figures, profile)
    for name in CHARACTERISTICS:
        if actor.system["characteristics"][name].value:
            profile.values[name] = max(0, sum(figures[f"characteristics.{name}.{part}"] for part in _PARTS))
    items.read(actor)
    wounds.read_wounds(actor, figures, effects, profile)
    _read_details(actor, profile)
    profile.fill_in()
    idle = [each.owner for each in effects if not each.in_force and (each.changes or each.triggers)]
    profile.notes.about("left out, as not equipped or switched off: {}", idle + items.left_out)
    others = (each for each in unapplied if each not in items.as_figures and trait_name(each) != "hardy")
    profile.notes.about("the file's own effects are not applied: {}", others)
    profile.notes.about("damage is taken off {}, unless it is added fresh", items.damaged)
    undamaged = _combatant(actor, reading, with_damage=False) if items.damaged else None
    return replace(profile.combatant(), undamaged=undamaged)


def _apply(actor: Node, effects: list[Effect], figures: Figures, profile: Profile) -> list[str]:
    """Change the figures by its templates and effects. Return the owners of those that do more than that."""
    applied, unapplied = [], []
    for item in actor["items"].elements():
        if item.kind == "template" and is_switched_on(item, actor):
            applied.append(item.name)
            for name in CHARACTERISTICS:
                figures[f"characteristics.{name}.modifier"] += item.system["characteristics"][name].number
    for effect in (each for each in effects if each.in_force):
        done = [apply_change(change, figures) for change in effect.changes]
        applied += [effect.owner] if any(done) else []
        unapplied += [] if done and all(done) and not effect.triggers else [effect.owner]
    profile.notes += [f"applied {quote_input(owner)}" for owner in dict.fromkeys(applied)]
    return unapplied


def _read_details(actor: Node, profile: Profile) -> None:
    if actor.kind == "character":
        profile.values["side"] = "heroes"
        profile.notes.append("a player's character, so its side is heroes")
    if (fate := actor.system["status"]["fate"].unwrapped.text) != "0":
        profile.add_detail("fate", fate)
    token = actor["prototypeToken"] if actor["prototypeToken"].value else actor["token"]
    name = token.name
    if token["displayName"].text in _SHOWN_TO_ALL and keyword(name) not in ("", keyword(profile.name)):
        profile.add_detail("alias", name)
        profile.notes.append(f"its token shows the players {quote_input(name)}, which is taken as its alias")


def _stored_figures(actor: Node) -> Figures:
    """Wounds that Foundry works out are not among them."""
    scores = actor.system["characteristics"]
    figures = {
        f"characteristics.{name}.{part}": scores[name][part].number
        for name in CHARACTERISTICS
        for part in (*_PARTS, *wounds.BONUS_PARTS)
    }
    if not wounds.is_automatic(actor):
        figures[wounds.MOST] = actor.system["status"]["wounds"]["max"].number
    return figures
