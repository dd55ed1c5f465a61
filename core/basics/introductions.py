"""What the players call a combatant, where its number would count those whom they have not met.

Beside the hidden Goblin1 and Goblin2, Goblin3 is their Goblin1. This is settled as it comes into sight, and
kept from then on. Only folds do it, so it needs no event, and a correction settles it anew.
"""

from collections.abc import Iterable
from string import digits

from core.engine.state import Combatant, State


def label(who: Combatant) -> str:
    """What the GM means them to call it."""
    return who.sheet.alias or who.name


def known_as(who: Combatant) -> str:
    return who.renumbered[1] if who.renumbered and who.renumbered[0] == label(who) else label(who)


def keep_unseen(state: State, who: Combatant) -> None:
    """It is added in hiding. If its number counts others there, it gets a new one even once they are gone."""
    stem = _stem(label(who)).casefold()
    hidden = (each for each in reversed(state.combatants.values()) if each is not who and not each.met)
    if _number(label(who)) > 1 and any(_stem(label(each)).casefold() == stem for each in hidden):
        who.renumbered = label(who), label(who)


def introduce(state: State, who: Combatant) -> None:
    """It has come into sight for the first time, or has a new label."""
    meant, others = label(who), [each for each in state.combatants.values() if each is not who]
    # To unmask one of several is the GM's own telling, so those in disguise count only for a newcomer.
    secret = [
        each for each in others if not each.met or each.renumbered or (each.sheet.alias and not who.met)
    ]
    counts_others = who.renumbered == (meant, meant)
    who.met = who.met or 1 + max((each.met for each in others), default=0)
    theirs = _among(others, secret, who, counts_others=counts_others) if secret or counts_others else meant
    who.renumbered = None if theirs == meant else (meant, theirs)


def _among(others: list[Combatant], secret: list[Combatant], who: Combatant, *, counts_others: bool) -> str:
    meant = label(who)
    stem, number = _stem(meant), _number(meant)
    known = _numbers(stem, (known_as(each) for each in others if each.met))
    unknown = _numbers(
        stem, (name for each in secret for name in {each.name, label(each)} if not _goes_by(each, name))
    )
    counts_others |= number > 1 and any(each < number for each in unknown)
    if not stem or not (counts_others or number in known):
        return meant
    if not known and 0 in unknown and 1 not in unknown:  # as of the Troll2 beside a hidden Troll
        return stem
    gap = meant[len(stem) : len(meant.rstrip(digits))] if number else " " if who.sheet.alias else ""
    return f"{stem}{gap}{max((each or 1 for each in known), default=0) + 1}"


def _goes_by(who: Combatant, name: str) -> bool:
    return bool(who.met) and known_as(who) == name


def _stem(name: str) -> str:
    return name.rstrip(digits).rstrip()


def _number(name: str) -> int:
    """0 for a name that has none."""
    return int(name[len(name.rstrip(digits)) :] or 0)


def _numbers(stem: str, names: Iterable[str]) -> set[int]:
    return {_number(name) for name in names if _stem(name).casefold() == stem.casefold()}
