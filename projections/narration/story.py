"""A step's events as a few lines: what was rolled, then what came of it."""

from collections.abc import Callable

from core.engine.book import Rulebook
from core.engine.state import State
from events.base import Advised, Event, Overridden, RollEvent
from events.combat.abilities import AbilityUsed
from events.combat.activity import ActivitySpent, FootingChanged, TaskEnded, WeaponEmptied
from events.combat.attacks import FinishingBlowStruck, HarmLanded
from events.combat.checks import CheckForced
from events.combat.criticals import CriticalScored
from events.combat.defence import PoolChanged, PoolSpent, ShieldUsed
from events.combat.turns import FightEnded, InitiativeRolled, RoundBegan
from events.conditions.effects import STUN_LEVELS
from events.conditions.health import (
    DamageTaken,
    DyingChanged,
    Healed,
    HealthChanged,
    PenaltyEnded,
    PenaltyImposed,
)
from events.conditions.marks import MarkActed, MarkEnded, MarkPlaced, Reminded
from events.conditions.recovery import Rested
from events.conditions.stun import (
    OfferClosed,
    OfferOpened,
    ResistanceChecked,
    StunApplied,
    StunChanged,
    StunCleared,
)
from events.setup.combatants import CombatantAdded, FiguresChanged
from events.setup.rolling import DiceRolled
from events.text import listed
from projections.narration.context import Context
from projections.narration.criticals import without_wounds_to_the_dead
from projections.narration.order import in_telling_order
from projections.narration.sentences import tell
from projections.narration.topics.conditions import health_words

Teller = Callable[[Event], str]

_ON_ITS_OWN_LINE = (RollEvent, CombatantAdded, Advised, Overridden, Reminded)
_BEGINS_A_LINE = (*_ON_ITS_OWN_LINE, FiguresChanged, HarmLanded, Rested, RoundBegan)


def story(
    rulebook: Rulebook,
    events: tuple[Event, ...],
    teller: Teller | None = None,
    *,
    state: State | None = None,
    in_full: bool = False,
    rolls: bool = True,
    forced: bool = False,
) -> list[str]:
    """`state` is the one after the events.

    `in_full` tells even what goes without saying, such as the activity that an attack cost. Without
    `rolls`, only what came of them is told, and the checks that marks have `forced` if those are wanted.
    """
    context = Context(events, state)
    lines: list[str] = []
    previous: Event | None = None
    alike: list[str] = []  # those of whom the last sentence tells the same of a mark
    for event in in_telling_order(without_wounds_to_the_dead(events, in_full=in_full)):
        if isinstance(event, RollEvent) and not (rolls or (forced and isinstance(event, CheckForced))):
            continue
        if not in_full and _goes_without_saying(event, context):
            continue
        if not (text := teller(event) if teller else tell(rulebook, event, context)):
            continue
        name = event.name if isinstance(event, MarkPlaced | MarkEnded) else ""
        rest = text.removeprefix(f"{name} is ")
        if name and alike and lines[-1].endswith(said := _of_all(alike, rest)):
            alike.append(name)
            lines[-1] = lines[-1].removesuffix(said) + _of_all(alike, rest)
            continue
        alike = [name] if name else []
        if isinstance(event, HealthChanged) and _follows_hit_points(previous, event, lines):
            lines[-1] = f"{lines[-1][:-1]}, {health_words(event)}."
        elif isinstance(previous, DiceRolled) and isinstance(event, CombatantAdded):
            lines[-1] = f"{text} {lines[-1]}"
        elif (
            not lines or _stands_apart(previous) or _stands_apart(event) or isinstance(event, _BEGINS_A_LINE)
        ):
            lines.append(text)
        else:
            lines[-1] += f" {text}"
        previous = event
    return lines


def _of_all(names: list[str], rest: str) -> str:
    return f"{listed(names)} {'are' if names[1:] else 'is'} {rest}"


def _stands_apart(event: Event | None) -> bool:
    return isinstance(event, _ON_ITS_OWN_LINE) or (isinstance(event, CriticalScored) and bool(event.face))


def _follows_hit_points(previous: Event | None, event: HealthChanged, lines: list[str]) -> bool:
    return isinstance(previous, DamageTaken | Healed) and previous.name == event.name and "→" in lines[-1]


def _goes_without_saying(event: Event, step: Context) -> bool:
    """Whether the rest of its step already tells the table as much, or takes it back at once."""
    match event:
        case ActivitySpent():
            return any(
                isinstance(other, RollEvent | FinishingBlowStruck | AbilityUsed) for other in step.events
            )
        case PoolSpent() | ShieldUsed() | WeaponEmptied() | InitiativeRolled(shared=True):
            return True
        case MarkActed():
            return any(
                (roll.owner, roll.purpose) == (event.name, event.mark) for roll in step.every(DiceRolled)
            )
        case DyingChanged() if event.line:
            return step.after(event).dies(event.name)
        case MarkEnded():
            return step.is_dead(event.name) and bool(step.every(FightEnded))
        case PoolChanged(pool=0) if step.every(FightEnded):
            return True
        case OfferOpened():
            return OfferClosed(event.name) in step.after(event).events
        case PenaltyEnded():
            return any(_renews(other, event) for other in step.after(event).events[:1])
        case StunChanged(state=state) if state in (*STUN_LEVELS, "resisting"):
            return any(_brings_about(other, event) for other in step.events) or step.dies(event.name)
        case (
            FootingChanged()
            | PoolChanged()
            | StunChanged()
            | StunCleared()
            | TaskEnded()
            | DyingChanged(rounds=0)
        ):
            return step.dies(event.name)
    return False


def _renews(event: Event, ended: PenaltyEnded) -> bool:
    return isinstance(event, PenaltyImposed) and (event.name, event.cause) == (ended.name, ended.cause)


def _brings_about(event: Event, change: StunChanged) -> bool:
    if isinstance(event, StunApplied):
        return (event.name, event.level) == (change.name, change.state)
    return isinstance(event, ResistanceChecked)
