"""Flagging what the GM typed for a hit that is a hit no longer."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from events.combat.attacks import Attack, AttackResolved
from events.conditions.effects import Effect
from events.conditions.health import Bleed, Damage, Kill
from events.conditions.recovery import Injure
from events.conditions.stun import Resist, Stun
from events.entry import Flag, Step
from events.setup.options import Note

_FOLLOW_UPS = (Stun, Bleed, Injure, Effect, Damage, Kill)


def _hit(step: Step) -> set[str]:
    attacks = (event for event in step.events if isinstance(event, AttackResolved))
    return {attack.target for attack in attacks if attack.result == "hit"}


def flagged(pairs: Iterable[tuple[Step | None, Step]]) -> Iterator[tuple[Step | None, Step]]:
    """Each step as it was and as it now is, with a flag on those that have lost their attack."""
    attack: tuple[set[str], Step] | None = None  # whom it used to hit, and the step as it now is
    for old, new in pairs:
        command = new.command
        if isinstance(command, Attack) or (old and isinstance(old.command, Attack)):
            attack = (_hit(old) if old else set(), new)
        elif isinstance(command, _FOLLOW_UPS):
            if old and new.events and (flags := _flags(attack, old, command.name)):
                new = replace(new, flags=new.flags + flags)
        elif not isinstance(command, Resist | Note):
            attack = None
        yield old, new


def _flags(attack: tuple[set[str], Step] | None, old: Step, name: str) -> tuple[Flag, ...]:
    standing = tuple(flag for flag in old.flags if flag.kind == "follow-up")
    if not attack:
        return standing
    was_hit, now = attack
    if name in _hit(now) or not (standing or name in was_hit):
        return ()
    cause = f"It follows entry {now.number}, which no longer hits {name}."
    return (Flag("follow-up", f"{cause} `drop {old.number}` takes it out."),)
