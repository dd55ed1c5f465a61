"""A mob's turn as one passage for the players.

Each blow keeps its own number, so that it can still be asked about or challenged. The passage goes by whose
turn the players saw it to be, and never by how the GM entered it, so it tells no more than its steps do.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from string import digits
from typing import NamedTuple

from msgspec import Struct

from core.engine.book import Rulebook
from events.base import CombatantEvent, Event
from events.combat.attacks import AttackResolved
from events.combat.criticals import CriticalScored
from events.combat.turns import TurnReached
from events.conditions.health import DamageTaken, HealthChanged
from events.text import counted, listed
from projections.board.rows import mob_of
from projections.narration.story import story
from projections.passages import Moment, Passage
from projections.players.perception import with_glimpses_joined
from projections.players.sentences import Glimpse, Teller
from projections.players.sight import is_known, is_seen


class Blows(NamedTuple):
    """What one step's attacks did to one target."""

    target: str
    attacks: int
    hits: int
    damage: int  # 0 where the players are not told it
    health: list[str]
    criticals: list[str]
    effects: list[str]


class MobStep(NamedTuple):
    member: str  # whose turn it is afterwards
    blows: list[Blows]
    lines: list[str]  # all else, but for the passing of the turn


class MobLine(Struct, frozen=True):
    """A screen with too little room leaves out the effects, which its board shows, and then the criticals."""

    text: str
    criticals: str
    effects: str
    steps: list[int]


class MobTurn(Struct, frozen=True):
    """It stands for the passages from `first` to `last`."""

    first: int
    last: int
    heading: str
    lines: list[MobLine]
    notes: list[str]
    steps: list[int]  # those that do more than pass the turn


def mob_step(rulebook: Rulebook, moment: Moment) -> MobStep | None:
    """Of a players' moment, if it leaves the turn with one of a mob."""
    state, events = moment.state, moment.step.events
    if not (state.round and mob_of(member := state.active)) or is_known(state, member):
        return None
    teller, joined = Teller(rulebook, state, events), tuple(with_glimpses_joined(state, events))
    attacks = [
        each
        for each in events
        if isinstance(each, AttackResolved) and each.name == member and is_seen(state, each.target)
    ]
    targets = dict.fromkeys(each.target for each in attacks)

    def told(is_wanted: Callable[[Event], bool]) -> list[str]:
        return story(rulebook, joined, lambda event: teller(event) if is_wanted(event) else "")

    def blows(target: str) -> Blows:
        own = [each for each in joined if _about(each) == target]
        results = [each.result for each in attacks if each.target == target]
        return Blows(
            target,
            len(results),
            results.count("hit"),
            sum(each.amount for each in own if isinstance(each, DamageTaken) and is_known(state, target)),
            told(lambda event: event in own and isinstance(event, HealthChanged)),
            told(lambda event: event in own and isinstance(event, CriticalScored)),
            told(
                lambda event: (
                    event in own and not isinstance(event, CriticalScored | DamageTaken | HealthChanged)
                )
            ),
        )

    rest = told(
        lambda event: not (isinstance(event, TurnReached) or event in attacks or _about(event) in targets)
    )
    return MobStep(member, list(map(blows, targets)), rest)


def _about(event: Event) -> str:
    if isinstance(event, CriticalScored):
        return event.target
    return event.name if isinstance(event, CombatantEvent | Glimpse) else ""


def mob_turns(told: Iterable[tuple[Passage, MobStep | None]]) -> Iterator[MobTurn]:
    for (mob, _), group in groupby(told, lambda each: (each[1] and mob_of(each[1].member), each[0].chapter)):
        run = [(passage, step) for passage, step in group if step]
        if mob and len({step.member for _, step in run}) > 1:
            # The pass that leads to it may have news of its own, such as a new round.
            yield _turn(
                run[1:] if run[0][1].lines and not run[0][1].blows else run, [step.member for _, step in run]
            )


def _turn(run: Sequence[tuple[Passage, MobStep]], members: Sequence[str]) -> MobTurn:
    blows = [each for _, step in run for each in step.blows]
    return MobTurn(
        run[0][0].entry,
        run[-1][0].entry,
        f"{_numbered(members)} take their turn{f': {_tally(blows)}' if blows else ''}.",
        [*_by_target(run), *_all_else(run)],
        list(dict.fromkeys(note for passage, _ in run for note in passage.notes)),
        [passage.entry for passage, step in run if step.blows or step.lines],
    )


def _tally(blows: Sequence[Blows]) -> str:
    hits = sum(each.hits for each in blows)
    attacks = sum(each.attacks for each in blows)
    return f"{counted(attacks, 'attack')}, {counted(hits, 'hit') if hits else 'no hit'}"


def _by_target(run: Sequence[tuple[Passage, MobStep]]) -> Iterator[MobLine]:
    struck = [(passage.entry, each) for passage, step in run for each in step.blows]
    for target in dict.fromkeys(each.target for _, each in struck):
        own = [each for _, each in struck if each.target == target]
        damage = sum(each.damage for each in own)
        tally = f"On {target}: {_tally(own)}{f', {damage} damage' if damage else ''}."
        effects = Counter(line for each in own for line in each.effects)
        yield MobLine(
            " ".join([tally, *[line for each in own for line in each.health][-1:]]),
            " ".join(line for each in own for line in each.criticals),
            " ".join(f"{line[:-1]} (×{times})." if times > 1 else line for line, times in effects.items()),
            [entry for entry, each in struck if each.target == target],
        )


def _all_else(run: Sequence[tuple[Passage, MobStep]]) -> Iterator[MobLine]:
    """What several of the mob do alike is told once."""
    alike: dict[tuple[str, int], list[tuple[int, str]]] = {}
    repeats: Counter[str] = Counter()
    for passage, step in run:
        for line in step.lines:
            deed = line.removeprefix(f"{step.member} ")
            repeats[line] += 1
            alike.setdefault((deed, repeats[line]), []).append(
                (passage.entry, step.member if deed != line else "")
            )
    for (deed, _), done in alike.items():
        names = [name for _, name in done]
        who = f"Each of {_numbered(names)}" if names[1:] else names[0]
        yield MobLine(f"{who} {deed}".lstrip(), "", "", [entry for entry, _ in done])


def _numbered(names: Sequence[str]) -> str:
    """As in Rat1–4, 7 and 9."""
    stem = names[0].rstrip(digits)
    numbers = sorted({name.removeprefix(stem) for name in names}, key=lambda each: (len(each), each))
    runs: list[list[str]] = []
    for number in numbers:
        if runs and number.isdecimal() and runs[-1][-1] == str(int(number) - 1):
            runs[-1].append(number)
        else:
            runs.append([number])
    return stem + listed([f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs])


def with_mobs_joined(passages: Iterable[Passage], turns: Iterable[MobTurn]) -> Iterator[Passage]:
    """For plain text, where each line cites its steps. A turn whose beginning is cut off stays as it is."""
    beginning_at, told_up_to = {each.first: each for each in turns}, 0
    for passage in passages:
        if turn := beginning_at.get(passage.entry):
            told_up_to = turn.last
            lines = (
                " ".join(filter(None, (each.text, each.criticals, each.effects)))
                + f" ({', '.join(f'p{step}' for step in each.steps)})"
                for each in turn.lines
            )
            yield Passage(turn.first, [turn.heading, *lines], turn.notes, chapter=passage.chapter)
        elif passage.entry > told_up_to:
            yield passage
