"""Marks that are given to others: by a wound, by meeting a foe, or by an ability. Each may be resisted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from core.basics import marks, skills
from core.basics.blow import Blow
from core.basics.options import are_allies
from core.basics.weapons import in_hand
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.marks import ends, giving, presets, saves
from events.base import Event
from events.combat.activity import WeaponWielded
from events.combat.checks import CheckForced
from events.combat.turns import FightEnded, FightStarted, Joined
from events.conditions.health import HealthChanged
from events.conditions.marks import Mark, MarkPlaced, Met, Occasion
from events.conditions.stun import StunChanged
from events.references import OwnedDie
from events.setup.combatants import SheetEdited
from events.setup.equipment import Weapon, WeaponDefined
from events.text import slug

MOST_MEETINGS = 1000  # in one entry

RULE = Rule("inflicted marks")
TOO_MANY_MEETINGS = RULE.message(
    "too-many-meetings",
    "That would force more than {most} checks at once.",
    "Add a mob `together`, so that it is met as one.",
)


class Infliction(NamedTuple):
    mark: str
    resist: str  # the skill, unless it can't be resisted
    vs: int | None
    is_secret: bool = False  # what inflicts it is, so the players are not told who does


@RULE.folds(Met)
def _met(state: State, event: Met) -> None:
    state.combatants[event.name].faced += ((state.combatants[event.source].serial, event.mark),)


@RULE.clears(FightEnded)
def _meetings(who: Combatant) -> None:
    who.faced = ()


def resists(
    decision: Decision, who: Combatant, source: Combatant, what: Infliction, *, is_implied: bool = True
) -> bool:
    """A source that `is_implied` by the command is no part of the die, which so outlasts a new actor."""
    if not what.resist:
        return False
    die = OwnedDie(who.name, 0, what.resist, slug(what.mark), "" if is_implied else source.name)
    check = saves.force(decision, who, what.resist, what.vs, die, source.name)
    preset = presets.called(decision.state, what.mark)
    is_secret = bool(preset and preset.keys.secret)
    title = skills.title(what.resist)
    decision.emit(
        CheckForced(who.name, check, title, what.mark, source.name, False, is_secret, what.is_secret)
    )
    ends.use_up(decision, check.terms)
    return check.succeeded


def _mark_of(decision: Decision, who: Combatant, source: Combatant, what: Infliction) -> Mark:
    return replace(giving.made(decision, what.mark, who, source.name), secret_source=what.is_secret)


def _inflictions(causes: Sequence[Mark | Weapon], occasion: Occasion) -> list[Infliction]:
    """Each mark once, by the first cause that gives it."""
    found: dict[str, Infliction] = {}
    for each in causes:
        if each.inflicts and each.on == occasion:
            is_secret = isinstance(each, Mark) and each.secret
            found.setdefault(each.inflicts, Infliction(each.inflicts, each.resist, each.vs, is_secret))
    return list(found.values())


# On a wound.


def of_a_blow(decision: Decision, blow: Blow) -> list[Infliction]:
    """What it would inflict if it hurt. A check may be typed for that, and is no slip if it does not."""
    borne = (
        mark for mark in blow.attacker.marks if marks.counts_with(mark, blow.weapon, blow.command.charge)
    )
    found = _inflictions([blow.weapon, *borne], "wound")
    for slot in blow.command.rolls if found else ():
        die = OwnedDie.in_slot(slot, decision.state.combatants, bare=False)
        if die and any(
            die.test.partition(".")[0].casefold() in skills.spellings(each.resist) for each in found
        ):
            decision.dice.may_go_unused(slot)
    return found


def unresisted(decision: Decision, blow: Blow, inflictions: Sequence[Infliction]) -> tuple[Mark, ...]:
    who, source = blow.target, blow.attacker
    failed = (each for each in inflictions if not resists(decision, who, source, each))
    return tuple(_mark_of(decision, who, source, each) for each in failed)


# On meeting.


def _meetings_due(state: State) -> Iterator[tuple[Combatant, Combatant, Infliction]]:
    """Each victim, source and infliction. The hidden are not met, and a mob added `together` is met once."""
    present = [who for who in state.combatants.values() if not who.has_fallen]
    for source in present:
        if source.sheet.hidden or not (
            found := _inflictions([in_hand(state, source), *source.marks], "meeting")
        ):
            continue
        band = [each for each in state.combatants.values() if each.together == source.together != ""] or [
            source
        ]
        for who in (each for each in present if not are_allies(state, each, source)):
            for what in found:
                if all((each.serial, what.mark) not in who.faced for each in band):
                    yield who, source, what


@RULE.trigger(
    FightStarted,
    Joined,
    SheetEdited,
    MarkPlaced,
    WeaponWielded,
    WeaponDefined,
    StunChanged,
    HealthChanged,
    order=5,
)
def _meet(decision: Decision, events: Sequence[Event]) -> None:
    if not decision.state.round:
        return
    for count, (who, source, what) in enumerate(_meetings_due(decision.state)):
        if count == MOST_MEETINGS:
            raise TOO_MANY_MEETINGS(most=MOST_MEETINGS)
        decision.emit(Met(who.name, source.name, what.mark))
        if not resists(decision, who, source, what, is_implied=False):
            giving.give(decision, who, _mark_of(decision, who, source, what))
