"""What the players call a combatant, where its number would count those whom they have not met.

Beside the hidden Goblin1 and Goblin2, Goblin3 is their Goblin1. This is settled as it comes into sight, and
kept from then on. Only folds call `introduce`, so it needs no event, and a correction settles it anew.
"""

from collections.abc import Iterable
from string import digits

from core.engine.state import Combatant, State


def label(who: Combatant) -> str:
    """What the GM means them to call it."""
    return who.sheet.alias or who.name


def known_as(who: Combatant) -> str:
    return who.renumbered[1] if who.renumbered and who.renumbered[0] == label(who) else label(who)


def introduce(state: State, who: Combatant) -> None:
    """It has come into sight for the first time, or has a new label."""
    others = [each for each in state.combatants.values() if each is not who]
    # To unmask one of several is the GM's own telling, so those in disguise count only for a newcomer.
    secret = [
        each for each in others if not each.met or each.renumbered or (each.sheet.alias and not who.met)
    ]
    who.met = who.met or 1 + max((each.met for each in others), default=0)
    theirs = _among(others, secret, label(who), " " if who.sheet.alias else "") if secret else label(who)
    who.renumbered = None if theirs == label(who) else (label(who), theirs)


def _among(others: list[Combatant], secret: list[Combatant], meant: str, gap: str) -> str:
    stem, number = meant.rstrip(digits).rstrip(), _number(meant)
    known = _numbers(stem, (known_as(each) for each in others if each.met))
    unknown = _numbers(
        stem, (name for each in secret for name in {each.name, label(each)} if not _goes_by(each, name))
    )
    if not stem or not (number in known or (number > 1 and any(each < number for each in unknown))):
        return meant
    if not known and 0 in unknown and 1 not in unknown:  # as of the Troll2 beside a hidden Troll
        return stem
    gap = meant[len(stem) : len(meant.rstrip(digits))] if number else gap
    return f"{stem}{gap}{max((each or 1 for each in known), default=0) + 1}"


def _goes_by(who: Combatant, name: str) -> bool:
    return bool(who.met) and known_as(who) == name


def _number(name: str) -> int:
    """0 for a name that has none."""
    return int(name[len(name.rstrip(digits)) :] or 0)


def _numbers(stem: str, names: Iterable[str]) -> set[int]:
    return {_number(name) for name in names if name.rstrip(digits).rstrip().casefold() == stem.casefold()}
