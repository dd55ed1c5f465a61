"""Flagging what the GM typed for a hit that is a hit no longer."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from core.basics.corrections import HIT_GONE
from events.combat.attacks import AttackResolved
from events.entry import Flag, Step


def _targets_hit(step: Step) -> set[str]:
    attacks = (event for event in step.events if isinstance(event, AttackResolved))
    return {attack.target for attack in attacks if attack.result == "hit"}


def flagged(pairs: Iterable[tuple[Step | None, Step]]) -> Iterator[tuple[Step | None, Step]]:
    """Each step as it was and as it now is, with a flag on those that have lost their attack."""
    attack: tuple[set[str], Step] | None = None  # whom it used to hit, and the step as it now is
    for old, new in pairs:
        command = new.command
        if command.attack_role == "attack" or (old and old.command.attack_role == "attack"):
            attack = (_targets_hit(old) if old else set(), new)
        elif command.attack_role == "effect":
            if old and new.events and (flags := _flags(attack, old, command.subject())):
                new = replace(new, flags=new.flags + flags)
        elif command.attack_role != "aside":
            attack = None
        yield old, new


def _flags(attack: tuple[set[str], Step] | None, old: Step, name: str) -> tuple[Flag, ...]:
    standing = tuple(flag for flag in old.flags if flag.kind == "follow-up")
    if not attack:
        return standing
    was_hit, now = attack
    if name in _targets_hit(now) or not (standing or name in was_hit):
        return ()
    return (Flag("follow-up", *HIT_GONE.say(attack=now.number, name=name, entry=old.number)),)
