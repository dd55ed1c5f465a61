"""A past fight's steps, with the lines of a change put in among them."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import Command, Setting
from events.combat.turns import FightEnded, FightStarted
from events.entry import Step, StepPair
from events.errors import Refusal
from events.setup.combatants import Add
from events.setup.encounters import Revise
from events.setup.settings import SetOption
from events.storage.store import Store
from events.text import listed, quote_input, slug
from fightlog.commands.pipeline import do
from fightlog.language.grammar import commands, grammar_of
from fightlog.language.reader import clause_of
from fightlog.language.tokens import split, tidy
from projections.forecasts.whatif import Unfit
from replay.timeline.index import Index
from replay.timeline.sections import FightStart
from replay.timeline.timeline import Timeline

# Besides the settings: those that say who fights, with what and where.
_SETTING_THE_SCENE = ("add", "edit", "revise", "mark", "premark", "unmark", "wear", "zone", "place", "field")

_OTHER_LINE_UP = (
    "The record says who came on from an encounter. `add` puts someone else into the fight, and "
    "`forecast --encounter NAME --if LINE` tries another line-up."
)

Tried = list[Step] | Refusal  # what a line came to


class ChangedFight(NamedTuple):
    state: State  # before its `start`, and before those whom that line brought on
    pairs: list[StepPair]  # each step as it stands, unless it is the change's, and as it is to be decided
    lines: dict[int, str]  # of the change's steps, by their numbers
    unfit: list[Unfit]
    overruled: list[int]  # the entries in the fight that would have undone the change


def require_setting_up(rulebook: Rulebook, line: str) -> None:
    """A word that is no verb is left to the reader, which has advice for it."""
    tokens = split(tidy(line))
    verb, kinds = clause_of(rulebook, tokens).verb, commands(rulebook)
    allowed = [*(name for name, kind in kinds.items() if issubclass(kind, Setting)), *_SETTING_THE_SCENE]
    if not tokens or (verb and verb not in allowed):
        raise Refusal(
            f"{quote_input(line)} sets nothing up. A line can begin with any of {listed(allowed)}. "
            "For a correction, use `forecast --if`."
        )


def tried(rulebook: Rulebook, state: State, lines: Sequence[str]) -> list[Tried]:
    """Each line in turn, typed into a fight in memory that begins at this state."""
    found: list[Tried] = []
    scratch = Timeline(store := Store.in_memory(), rulebook, origin=state)
    scratch.seeds.are_samples = True
    try:
        for line in lines:
            first = scratch.head().number + 1
            try:
                do(scratch, line)
                steps = [each.as_step() for each in scratch.log.entries(first, scratch.head().number)]
                found.append(Refusal(_OTHER_LINE_UP) if any(map(_changes_a_line_up, steps)) else steps)
            except Refusal as refusal:
                found.append(refusal)
    finally:
        store.close()
    return found


def _changes_a_line_up(step: Step) -> bool:
    command = step.command
    return bool(
        command.count if isinstance(command, Revise) else isinstance(command, Add) and command.encounter
    )


def changed_fight(
    timeline: Timeline, at: int, index: Index, start: FightStart, lines: Sequence[str]
) -> ChangedFight:
    state, record = _record(timeline, index, start)
    placed, unfit = _placed(timeline, state.copy(), record, lines)
    found, numbers = ChangedFight(state, [], {}, unfit, []), count(at + 1)
    in_force: list[tuple[str, Step]] = []

    def put_in(steps: Sequence[tuple[str, Step]]) -> None:
        for (line, step), number in zip(steps, numbers, strict=False):
            found.pairs.append((None, replace(step, number=number, command=step.command.numbered(number))))
            found.lines[number] = line

    for place, step in enumerate(record):
        put_in(placed.get(place, ()))
        in_force += placed.get(place, ())
        undone = [(line, own) for line, own in in_force if step.events and _undoes(step.command, own.command)]
        found.overruled.extend([step.number] if undone else ())
        if undone and isinstance(step.command, SetOption):
            found.pairs.append((step, _without_options(step, [own.command for _, own in undone])))
        else:
            found.pairs.append((step, step))
            put_in(undone)
    put_in(placed.get(len(record), ()))
    return found


def _record(timeline: Timeline, index: Index, start: FightStart) -> tuple[State, list[Step]]:
    """From the line that started it to its `end`. Nothing later is read."""
    state, steps = index.state_before(timeline.log.line_of(start.place).start)
    record: list[Step] = []
    for step in steps:
        if any(isinstance(event, FightStarted) and event.fight == start.fight for event in step.events):
            return state, [*record, step, *_to_the_end(steps)]
        record.append(step)
        if not (step.command.newcomers() and state.round == 0) or step.number >= start.place:
            while record:
                timeline.log.fold_step(state, record.pop(0))
    raise Refusal("This file's index is wrong. `fightlog fork` makes a copy with a new one.")


def _to_the_end(steps: Iterator[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if step.command.fight_role and FightEnded() in step.events:
            return


def _placed(
    timeline: Timeline, state: State, record: Sequence[Step], lines: Sequence[str]
) -> tuple[dict[int, list[tuple[str, Step]]], list[Unfit]]:
    """The change's steps, by the place in the record that they go before.

    What bears on an encounter goes before that comes on, and the rest just before the `start`. A line that
    does not fit there is tried again whenever someone joins.
    """
    start = sum(1 for _ in takewhile(lambda step: not step.command.fight_role, record))
    later = (place + 1 for place, step in enumerate(record) if place > start and step.command.newcomers())
    placed: dict[int, list[tuple[str, Step]]] = {}
    left, folded = dict.fromkeys(range(len(lines)), ""), 0  # with why each does not fit
    for place in dict.fromkeys((0, start, *later)):
        if not left:
            break
        for step in record[folded:place]:
            timeline.log.fold_step(state, step)
        folded = place
        for nth, found in enumerate(tried(timeline.rulebook, state, lines)):
            if nth in left and isinstance(found, Refusal):
                left[nth] = str(found) if place <= start else left[nth]
            elif nth in left and isinstance(found, list) and (place >= start or _goes_first(found)):
                placed.setdefault(place, []).extend((lines[nth], step) for step in found)
                del left[nth]
    return placed, [Unfit(lines[nth], why) for nth, why in left.items()]


def _goes_first(steps: Sequence[Step]) -> bool:
    return all(isinstance(step.command, Setting) or getattr(step.command, "encounter", "") for step in steps)


def _undoes(typed: Command, own: Command) -> bool:
    """Whether a command of the record sets the same thing as one of the change."""
    if isinstance(typed, SetOption) and isinstance(own, SetOption):
        return not typed.settings.keys().isdisjoint(own.settings)
    if not (isinstance(own, Setting) and type(typed) is type(own)):
        return False
    naming = grammar_of(type(own)).positionals[:1]
    return any(slug(str(each.value_in(typed))) == slug(str(each.value_in(own))) for each in naming)


def _without_options(step: Step, own: Sequence[Command]) -> Step:
    assert isinstance(step.command, SetOption)
    changed = {key for each in own if isinstance(each, SetOption) for key in each.settings}
    rest = {key: value for key, value in step.command.settings.items() if key not in changed}
    return replace(step, command=SetOption(rest)) if rest else replace(step, dropped=True)
