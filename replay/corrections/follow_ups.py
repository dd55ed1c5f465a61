"""Flagging what the GM typed for a hit that is a hit no longer."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from core.rules.corrections import HIT_GONE
from events.combat.attacks import AttackResolved
from events.entry import Flag, Step, StepPair

# A step as it stood right after an entry, given their two numbers.
StepAt = Callable[[int, int], Step]


def _hits(attack: Step, effect: Step) -> bool:
    hits = (event for event in attack.events if isinstance(event, AttackResolved) and event.result == "hit")
    return any(hit.target == effect.command.subject() for hit in hits)


def flagged(pairs: Iterable[StepPair], step_at: StepAt) -> Iterator[StepPair]:
    """Each step as it was and as it now is, with a flag on those that have lost their attack."""
    attacks: dict[int, StepPair] = {}
    latest = 0  # the attack that an effect would follow
    for was, now in pairs:
        if not was:  # a step put in afterwards does not part an attack from what was typed for it
            yield was, now
            continue
        roles = (was.command.attack_role, now.command.attack_role)
        if "attack" in roles:
            attacks[now.number], latest = (was, now), now.number
        elif "effect" in roles:
            flags = tuple(flag for flag in was.flags if flag.kind == "follow-up")
            if attack := attacks.get(_attack_of(flags) or latest):
                flags = _flags(attack, (was, now), flags, step_at)
            now = replace(now, flags=now.flags + flags) if flags and roles[1] == "effect" else now
        elif "aside" not in roles:
            latest = 0
        yield was, now


def _attack_of(flags: tuple[Flag, ...]) -> int:
    attack = flags[0].cause.values.get("attack") if flags and flags[0].cause else 0
    return attack if isinstance(attack, int) else 0


def _flags(
    attacks: StepPair, effects: StepPair, standing: tuple[Flag, ...], step_at: StepAt
) -> tuple[Flag, ...]:
    (attack_was, attack), (effect_was, effect) = attacks, effects
    if _hits(attack, effect) or not (attack_was and effect_was):
        return ()
    if not standing:
        if not _hits(attack_was, effect_was) or attack.number > effect.number:
            return ()
        # If only a later correction made it a hit, then the effect was not typed for it.
        typed_at = effect.number
        if attack_was.corrected_by > typed_at and not _hits(
            *(step_at(n, typed_at) for n in (attack.number, typed_at))
        ):
            return ()
    said = HIT_GONE.say(attack=attack.number, name=effect.command.subject(), entry=effect.number)
    return (Flag("follow-up", *said),)
