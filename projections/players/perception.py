"""Which of a step's events reach the players. The rest are gone before anything is worded or counted."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.renaming import same_combatants
from core.engine.state import State
from events.base import Action, CombatantEvent, Event, RollEvent
from events.combat.abilities import Use
from events.combat.attacks import AttackResolved, HarmLanded
from events.combat.checks import CheckForced
from events.combat.criticals import CriticalScored
from events.combat.turns import FightEnded, Joined, RoundBegan, TurnReached
from events.conditions.health import Heal, Healed
from events.conditions.marks import MarkEnded, MarkPlaced, MarkUnstacked
from events.entry import Step
from events.setup.combatants import CombatantAdded, Renamed, SheetEdited
from events.text import listed
from projections.players import field, foes
from projections.players.disguise import without_secret_sources
from projections.players.sentences import Glimpse, Teller
from projections.players.sight import is_known, is_seen

# After one of these, a foe's change of look has a new cause, and is told apart from an earlier one.
_NEW_CAUSES = (TurnReached, FightEnded, HarmLanded, RollEvent, RoundBegan)


def _with_arrivals_joined(state: State, events: Iterable[Event]) -> Iterator[Event]:
    def arrival(event: Event) -> str:
        if isinstance(event, CombatantAdded):
            return event.name if _is_a_foe(state, event.name) else ""
        return event.name if isinstance(event, Glimpse) and event.words == "appears" else ""

    for are_arrivals, group in groupby(events, lambda event: bool(arrival(event))):
        run = list(group)
        yield from [Glimpse("", listed([*map(arrival, run)]), "appear")] if are_arrivals and run[1:] else run


def with_glimpses_joined(state: State, events: Iterable[Event]) -> Iterator[Event]:
    """What is noticed of one combatant in a row becomes one sentence, and so do those who appear together."""
    events = _with_arrivals_joined(state, events)
    for name, run in groupby(events, lambda event: event.name if isinstance(event, Glimpse) else ""):
        if not name:
            yield from run
            continue
        first, *more = (each.words for each in run if isinstance(each, Glimpse))
        if all(words.startswith("is ") for words in (first, *more)):
            more = [words.removeprefix("is ") for words in more]
        yield Glimpse("", name, listed((first, *more)))


def perceived(rulebook: Rulebook, step: Step, before: State, after: State) -> tuple[Event, ...]:
    if any(isinstance(event, SheetEdited) for event in step.events) and (
        news := _comings_and_goings(before, after)
    ):
        # Of the rest, they get only what the meeting sets off.
        sequel = tuple(dropwhile(lambda event: not isinstance(event, CheckForced | MarkPlaced), step.events))
        renamed = (event for event in step.events if isinstance(event, Renamed))
        return (*renamed, *news, *perceived(rulebook, replace(step, events=sequel), before, after))
    teller = Teller(rulebook, after)
    events = [
        event
        for event in field.as_perceived(_without_giveaways(step, after), before, after)
        if (_changes_a_foes_look(after, event) or _is_about_the_party(after, event) or teller(event))
        and not _ends_a_foes_trait(before, event)
    ]
    return tuple(_with_plain_criticals(after, _with_looks(step, events, before, after)))


def _comings_and_goings(before: State, after: State) -> list[Glimpse]:
    """Someone's name in the two states may differ, since only those in sight go by an alias."""
    tag = SheetEdited.tag()
    return [
        Glimpse(tag, new, "appears") if is_seen(after, new) else Glimpse(tag, old, "is no longer in sight")
        for old, new in same_combatants(before, after)
        if is_seen(before, old) != is_seen(after, new)
    ]


def _is_about_the_party(state: State, event: Event) -> bool:
    """A critical is its target's affair, and that may be someone hidden."""
    is_own = isinstance(event, CombatantEvent) and is_known(state, event.name)
    return is_own and not isinstance(event, CriticalScored)


def _is_a_foe(state: State, name: str) -> bool:
    return is_seen(state, name) and not is_known(state, name)


def _ends_a_foes_trait(before: State, event: Event) -> bool:
    if not (isinstance(event, MarkEnded | MarkUnstacked) and _is_a_foe(before, event.name)):
        return False
    return event.mark in before.combatants[event.name].traits


def _changes_a_foes_look(state: State, event: Event) -> bool:
    return isinstance(event, foes.CHANGES_A_LOOK) and _is_a_foe(state, event.name)


def _without_giveaways(step: Step, state: State) -> Iterator[Event]:
    """Leave out what only the rest of its step makes secret, or needless."""
    by_the_hidden = isinstance(step.command, Action) and not is_seen(state, step.command.subject())
    arrived = {event.name for event in step.events if isinstance(event, CombatantAdded)}
    for event in (without_secret_sources(state, each) for each in step.events):
        # An opposed roll, such as Spot against a hidden stalker's Sneak, would say that someone is there.
        opposes = isinstance(event, RollEvent) and event.sum.needed is None and is_seen(state, event.name)
        has_just_appeared = (
            isinstance(event, Joined) and event.name in arrived and _is_a_foe(state, event.name)
        )
        if not ((by_the_hidden and opposes) or has_just_appeared):
            yield event


def _with_looks(step: Step, events: Iterable[Event], before: State, after: State) -> Iterator[Event]:
    """All that one cause does to a foe's condition is told at once, where it begins."""
    looks: dict[str, foes.Look] = {}
    for run in _by_cause(events):
        waiting: dict[str, list[Event]] = {}
        for event in run:
            if isinstance(event, CombatantEvent) and _changes_a_foes_look(after, event):
                waiting.setdefault(event.name, []).append(event)
        for event in run:
            if not (isinstance(event, CombatantEvent) and _changes_a_foes_look(after, event)):
                yield event
            elif own := waiting.pop(event.name, None):
                # Only when the GM heals is it told: that a rest gave nothing back would be a figure.
                if isinstance(event, Healed) and isinstance(step.command, Heal | Use):
                    yield Glimpse(event.tag(), event.name, "receives healing")
                was = looks.get(event.name) or foes.Look.of(before.combatants.get(event.name))
                looks[event.name] = now = was.after(own)
                for kind, words in foes.changes(was, now):
                    yield Glimpse(kind.tag(), event.name, words)


def _by_cause(events: Iterable[Event]) -> list[list[Event]]:
    runs: list[list[Event]] = [[]]
    for event in events:
        if isinstance(event, _NEW_CAUSES):
            runs.append([])
        runs[-1].append(event)
    return runs


def _with_plain_criticals(state: State, events: Iterable[Event]) -> Iterator[Event]:
    """Criticals on a foe that have no prose are told as one, since their number hints at the total.

    A foe who dies gets only the prose of a deadly one, whether or not the blow alone was enough.
    """
    has_one = False
    for event in events:
        has_one &= not isinstance(event, AttackResolved)
        if not isinstance(event, CriticalScored) or is_known(state, event.target):
            yield event
        elif event.effects and (
            event.effects.dead or event.effects.dies or state.combatants[event.target].alive
        ):
            has_one = True
            yield event
        elif not has_one:
            has_one = True
            yield replace(event, face=None, effects=None)
