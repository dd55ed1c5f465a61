"""Fix, drop, insert and reroll: one step changes, and the rest are decided again."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from core.basics.corrections import INJURY_GONE
from core.engine.dice import without_dice
from core.engine.state import State
from events.base import Ordering
from events.entry import Step
from events.errors import Refusal
from events.facts import same_facts, same_facts_and_words
from events.history import Correction, Drop, Fix, HistoryCommand, Insert
from replay.corrections.follow_ups import flagged
from replay.corrections.redecide import Redecision
from replay.corrections.renaming import renamed
from replay.corrections.renumbering import Renumbering
from replay.corrections.rounds import PlayedRounds
from replay.timeline.timeline import Position, Timeline

StepPair = tuple[Step | None, Step]  # as it stood, unless it is inserted, and as it now comes out


class Revision(NamedTuple):
    state: State
    draws: int
    steps: tuple[Step, ...]  # those that came out differently, the corrected one first
    redecided: tuple[StepPair, ...]
    by_rules: tuple[int, ...]


def correct(timeline: Timeline, head: Position, correction: Correction, *, ask: bool = False) -> Revision:
    state, target, rest = timeline.cut(head.number, correction.entry)
    standing, number = [target, *rest], head.number + 1
    rulebook, secret = timeline.rulebook, timeline.store.header.seed
    changed = _changed(correction, target, number)
    former = None if isinstance(correction, Insert) else target.command
    later = standing[1:] if former else standing
    played = standing
    if former and (names := changed.command.renames(former)):
        later = played = [renamed(step, names) for step in later]
    redecision = Redecision(
        rulebook,
        state,
        head.draws,
        secret,
        PlayedRounds(state, played),
        corrected=changed.number,
        former=former,
        reorders=isinstance(changed.command, Ordering) or isinstance(former, Ordering),
        ask=ask,
    )
    old = {step.number: step for step in standing}
    pairs = tuple(flagged(_decided_again(redecision, changed, later, old)))
    steps = tuple(
        replace(now, corrected_by=number)
        for was, now in pairs
        if now.number == changed.number or _differs(was, now)
    )
    uncorrected = Redecision(rulebook, state, head.draws, secret, PlayedRounds(state, standing))
    return Revision(
        redecision.state, redecision.draws, steps, pairs, _changed_by_rules(uncorrected, standing)
    )


def _decided_again(
    redecision: Redecision, changed: Step, later: list[Step], old: dict[int, Step]
) -> Iterator[StepPair]:
    injuries = Renumbering(redecision.state)
    for step in (changed, *later):
        if step is changed or step.dropped:
            now = redecision.again(step)
        elif injuries.has_lost_its_injury(step):
            now = redecision.set_aside(step, *INJURY_GONE.say())
        else:
            now = redecision.again(injuries.applied(step))
        injuries.follow(old.get(step.number), now)
        yield old.get(step.number), now


def _changed(correction: Correction, target: Step, number: int) -> Step:
    """The one step that the correction itself changes or adds, not yet decided."""
    if isinstance(correction, Fix | Insert):
        if isinstance(correction.command, HistoryCommand):
            raise Refusal(f"{correction.command.verb()} is not a step of the fight. Type it alone.")
        if isinstance(correction, Insert):
            return Step(number, target.rules, correction.command)
        return replace(target, command=correction.command, dropped=False)
    if target.dropped:
        raise Refusal(f"Entry {target.number} has been dropped. `fix {target.number} COMMAND` puts it back.")
    if isinstance(correction, Drop):
        return replace(target, dropped=True)
    if not (target.dice or target.spare):
        raise Refusal(f"Entry {target.number} has no dice to roll again. `log` shows which entries have.")
    return replace(target, command=without_dice(target.command), dice=(), spare=())


def _differs(was: Step | None, now: Step) -> bool:
    return was is None or not same_facts_and_words(was.outcome(), now.outcome())


def _changed_by_rules(uncorrected: Redecision, steps: list[Step]) -> tuple[int, ...]:
    """The steps that today's rules decide differently with no correction at all."""
    if all(step.rules == uncorrected.rulebook.version for step in steps):
        return ()
    return tuple(step.number for step in steps if not same_facts(uncorrected.again(step).events, step.events))
