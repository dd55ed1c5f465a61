"""Fix, drop, insert and reroll: one step changes, and the rest are decided again."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from core.engine.dice import without_dice
from core.engine.state import State
from core.rulebook import RULES_VERSION
from events.base import Command
from events.combat.turns import Next, Order, Start
from events.entry import Step
from events.errors import Refusal
from events.history import Correction, Drop, Fix, HistoryCommand, Insert
from replay.corrections.follow_ups import flagged
from replay.corrections.redecide import Redecision, set_aside
from replay.corrections.renaming import renamed, renames
from replay.corrections.renumbering import GONE, Renumbering
from replay.corrections.rounds import PlayedRounds
from replay.timeline.timeline import Position, Timeline


@dataclass(frozen=True)
class Revision:
    state: State
    draws: int
    steps: tuple[Step, ...]  # those that came out differently
    replaced: tuple[Step, ...]  # the same ones as they stood
    by_rules: tuple[int, ...]


def correct(timeline: Timeline, head: Position, correction: Correction, *, ask: bool = False) -> Revision:
    state, target, rest = timeline.cut(head.number, correction.entry)
    standing = [target, *rest]
    number = head.number + 1
    changed = _changed(correction, target, number)
    later = standing if isinstance(correction, Insert) else standing[1:]
    played = standing
    if isinstance(correction, Fix) and (names := renames(target.command, changed.command)):
        later = played = [renamed(step, names) for step in later]
    redecision = Redecision(
        state,
        head.draws,
        timeline.store.header.seed,
        PlayedRounds(state, played),
        corrected=changed.number,
        former=None if isinstance(correction, Insert) else target.command,
        reorders=_sets_order(changed.command) or (later is not standing and _sets_order(target.command)),
        ask=ask,
    )
    old = {step.number: step for step in standing}
    pairs = flagged(_decided_again(redecision, changed, later, old))
    steps = tuple(
        replace(now, corrected_by=number)
        for was, now in pairs
        if now.number == changed.number or _differs(was, now)
    )
    by_rules = _changed_by_rules(state, standing, head.draws, timeline.store.header.seed)
    replaced = tuple(old[step.number] for step in steps if step.number in old)
    return Revision(redecision.state, redecision.draws, steps, replaced, by_rules)


def _decided_again(
    redecision: Redecision, changed: Step, later: list[Step], old: dict[int, Step]
) -> Iterator[tuple[Step | None, Step]]:
    injuries = Renumbering(redecision.state)
    for step in (changed, *later):
        if step is changed or step.dropped:
            now = redecision.again(step)
        elif injuries.has_lost_its_injury(step):
            now = set_aside(step, GONE)
        else:
            now = redecision.again(injuries.applied(step))
        injuries.follow(old.get(step.number), now)
        yield old.get(step.number), now


def _changed(correction: Correction, target: Step, number: int) -> Step:
    if isinstance(correction, Fix | Insert):
        if isinstance(correction.command, HistoryCommand):
            raise Refusal(f"{correction.command.verb()} is not a step of the fight. Type it alone.")
        if isinstance(correction, Insert):
            return Step(number, RULES_VERSION, correction.command)
        return replace(target, command=correction.command, dropped=False)
    if target.dropped:
        raise Refusal(f"Entry {target.number} has been dropped. `fix {target.number} COMMAND` puts it back.")
    if isinstance(correction, Drop):
        return replace(target, dropped=True)
    if not (target.dice or target.spare):
        raise Refusal(f"Entry {target.number} has no dice to roll again. `log` shows which entries have.")
    return replace(target, command=without_dice(target.command), dice=(), spare=())


def _sets_order(command: Command) -> bool:
    return isinstance(command, Start | Order | Next)


def _differs(was: Step | None, now: Step) -> bool:
    return was is None or replace(was, rules=now.rules, corrected_by=0) != now


def _changed_by_rules(state: State, steps: list[Step], draws: int, secret: str) -> tuple[int, ...]:
    """The steps that today's rules decide differently with no correction at all."""
    if all(step.rules == RULES_VERSION for step in steps):
        return ()
    redecision = Redecision(state, draws, secret, PlayedRounds(state, steps))
    return tuple(step.number for step in steps if redecision.again(step).events != step.events)
