"""A parry claimed afterwards. It goes into the defender's last turn, and its pool onto the attack."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.state import State
from core.queries.actions import defences, most_to_parry
from events.base import TurnPass
from events.combat.attacks import Attack
from events.combat.defence import Parry
from events.combat.turns import ActivationBegan, FightStarted
from events.entry import Step
from events.errors import Refusal
from fightlog.commands.pipeline import do
from fightlog.commands.transactions import transaction
from fightlog.language.writer import write
from replay.timeline.in_force import place_of
from replay.timeline.timeline import Timeline

_FIRST_LOOK = 50  # entries back


class _Place(NamedTuple):
    attack: Attack
    step: Step  # the defender's parry, or else the step that one would have come before


def limit(timeline: Timeline, number: int) -> int:
    """The most OB that the defender could have given up."""
    attack, step = _place(timeline, number)
    state = _before(timeline, step.number)
    if most := most_to_parry(timeline.rulebook, state, state.named(attack.target)):
        return most
    raise Refusal(f"{attack.target} could not have parried in their last turn before this attack.")


def lines(timeline: Timeline, number: int, amount: int) -> list[str]:
    attack, step = _place(timeline, number)
    parry = (
        f"fix {step.number} amount={amount}"
        if isinstance(step.command, Parry)
        else f"insert {step.number} {write(Parry(amount, actor=attack.target))}"
    )
    with transaction(timeline, dry_run=True):
        do(timeline, parry)
        held = defences(timeline.rulebook, _before(timeline, number), replace(attack, force=True))
    if not held.pool:
        missile = " A missile meets a pool only behind a shield." if held.pool_needs_shield else ""
        raise Refusal(f"{attack.target} would have had no pool left for this attack.{missile}")
    shield = " shield" if held.pool_needs_shield and not attack.shield else ""
    return (
        [parry]
        if held.pool == attack.pool and not shield
        else [parry, f"fix {number} pool={held.pool}{shield}"]
    )


def _before(timeline: Timeline, number: int) -> State:
    return timeline.look_up(timeline.head().number, number)[0].state


def _place(timeline: Timeline, number: int) -> _Place:
    attack = timeline.look_up(timeline.head().number, number)[1].command
    if not isinstance(attack, Attack):
        raise Refusal(f"Entry {number} is not an attack.")
    for step in _since_their_turn_began(timeline, number, attack.target):
        is_too_late = isinstance(step.command, Attack | Parry) and step.command.actor == attack.target
        if step.events and (is_too_late or isinstance(step.command, TurnPass)):
            return _Place(attack, step)
    return _Place(attack, timeline.look_up(timeline.head().number, number)[1])  # it came in their own turn


def _since_their_turn_began(timeline: Timeline, number: int, name: str) -> list[Step]:
    index, place, span = timeline.index(timeline.head().number), place_of(timeline.log, number), _FIRST_LOOK
    while True:
        steps = list(takewhile(lambda step: step.number != number, index.state_before(place - span)[1]))
        for count, step in reversed(list(enumerate(steps, 1))):
            if any(isinstance(event, ActivationBegan) and event.name == name for event in step.events):
                return steps[count:]
            if any(isinstance(event, FightStarted) for event in step.events):
                span = place
                break
        if span >= place:
            raise Refusal(
                f"{name} had not yet had a turn in this fight, and a parry is made in one's own turn."
            )
        span *= 4
