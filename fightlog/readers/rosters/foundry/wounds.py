"""An actor's Wounds. Foundry works them out as it opens an actor, so those in a file may be stale."""

from collections.abc import Mapping

from events.text import quote_input
from fightlog.readers.formats.values import keyword, parse_integer
from fightlog.readers.rosters.foundry.effects import effects_of, triggers
from fightlog.readers.rosters.foundry.items import english_name
from fightlog.readers.rosters.foundry.node import Node, is_switched_on
from fightlog.readers.rosters.profile import Profile
from fightlog.readers.rosters.vocabulary.translations import english

MOST = "status.wounds.max"
BONUS_PARTS = ("bonusMod", "calculationBonusModifier")

# By size: how many times the bonuses of S, T and WP count, and what multiplies their sum.
_SIZES = {
    "tiny": (0, 0, 0, 1),
    "little": (0, 1, 0, 1),
    "small": (0, 2, 1, 1),
    "average": (1, 2, 1, 1),
    "large": (1, 2, 1, 2),
    "enormous": (1, 2, 1, 4),
    "monstrous": (1, 2, 1, 8),
}
_SIZE_CODES = dict(zip(("tiny", "ltl", "sml", "avg", "lrg", "enor", "mnst"), _SIZES, strict=True))
_SWARM = 5  # times the Wounds of one of its creatures


def is_automatic(actor: Node, figure: str = "wounds") -> bool | None:
    """Whether Foundry is set to work a figure out, or None if the file doesn't say."""
    settings = (actor.system["settings"]["autoCalc"][figure], actor["flags"][f"autoCalc{figure.title()}"])
    return next((bool(each.value) for each in settings if each.value is not None), None)


def read_wounds(actor: Node, figures: Mapping[str, int], profile: Profile, wound_hp: int) -> None:
    left = actor.system["status"]["wounds"]["value"]
    stored = actor.system["status"]["wounds"]["max"].number
    most = figures.get(MOST, stored)
    if is_automatic(actor) or (most <= 0 and left.number <= 0):
        worked_out, doubt = _worked_out(actor, figures, profile)
        if doubt and most > 0:
            profile.notes.append(f"its Wounds are the stored {most}, as {doubt}")
        elif worked_out != most:
            was = f"and not the stored {most}" if most > 0 else "as none are stored"
            profile.notes.append(f"its Wounds are worked out as {worked_out}, {was}{doubt and '; ' + doubt}")
            most = worked_out
    elif most <= 0:
        most = left.number
        profile.notes.append(f"its most Wounds aren't stored, and are taken as {most}")
    profile.wounds = most
    # What is left was counted down from the stored figure, unless it is more than that.
    full = most if left.number > stored > 0 else min(stored, most)
    profile.hp_lost = 0 if left.value is None else wound_hp * max(0, full - max(0, left.number))


def _worked_out(actor: Node, figures: Mapping[str, int], profile: Profile) -> tuple[int, str]:
    """The Wounds by Warhammer's rules, and why they may be wrong, if they may."""
    items = [
        (english_name(item), item)
        for item in actor["items"].elements()
        if item.kind in ("trait", "talent") and is_switched_on(item, actor)
    ]
    names = {name for name, _ in items}
    strength, toughness, will = (
        profile.characteristics.get(name, 0) // 10
        + sum(figures[f"characteristics.{name}.{part}"] for part in BONUS_PARTS)
        for name in ("s", "t", "wp")
    )
    written = _size(actor, dict(items))
    size = _SIZE_CODES.get(written, keyword(english(written, "traits")))
    s, t, wp, times = _SIZES.get(size, _SIZES["average"])
    t += sum(
        parse_integer(item.system["advances"].unwrapped.text) or 1 for name, item in items if name == "hardy"
    )
    total = (
        (size == "tiny") + s * strength + t * toughness + wp * (strength if "construct" in names else will)
    )
    wounds = max(1, total * times * (_SWARM if "swarm" in names else 1))
    if size not in _SIZES:
        return wounds, f"its size {quote_input(written)} is unknown"
    understood = {
        item["name"].text for name, item in items if name in ("hardy", "construct", "swarm", "size")
    }
    for owner, effect, in_force in effects_of(actor):
        if in_force and owner not in understood and {"preWoundCalc", "woundCalc"} & {*triggers(effect)}:
            return wounds, f"a script of {quote_input(owner)} changes them"
    profile.unapplied = [owner for owner in profile.unapplied if english(owner, "traits") != "Hardy"]
    return wounds, ""


def _size(actor: Node, items: Mapping[str, Node]) -> str:
    """As the file writes it. A trait or the talent Small wins, unless the GM set the size by hand."""
    stored = actor.system["details"]["size"].unwrapped.text or "avg"
    if is_automatic(actor, "size") is False:
        return stored
    if trait := items.get("size"):
        in_name = trait["name"].text.partition("(")[2].rstrip(")")
        return trait.system["specification"].unwrapped.text or in_name or stored
    return "sml" if "small" in items else stored
