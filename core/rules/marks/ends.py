"""When and why a mark, a timed penalty or a critical's bonus ends."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.basics.marks import borne, change, is_of_a_mark, place_of
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from core.hooks import (
    ACTIVATION_BEGINS,
    ACTIVATION_ENDS,
    FIGHTING_STOPS,
    HIT_POINTS_LOST,
    OTHERS_RETIRE,
    REST,
    ROUND_ENDS,
    TURN_COMES,
)
from core.rules.conditions import health
from events.base import Event, RollEvent, TurnPass
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.criticals import BonusChanged
from events.combat.turns import End, FightEnded, Left, TurnReached
from events.conditions.health import HealthChanged, PenaltiesTicked, PenaltyEnded
from events.conditions.marks import Ending, Mark, MarkCounted, MarkEnded, MarkPlaced
from events.conditions.recovery import Rest
from events.conditions.stun import StunChanged
from events.dice import Term

RULE = Rule("ends of marks")


@RULE.folds(MarkCounted)
def _counted(state: State, event: MarkCounted) -> None:
    who = state.combatants[event.name]
    change(who, event.mark, rounds=event.rounds, days=event.days)
    if who.marks[place_of(who, event.mark)].source:
        change(who, event.mark, uncounted=(state.fight, state.round))


@RULE.folds(MarkEnded)
def _ended(state: State, event: MarkEnded) -> None:
    who = state.combatants[event.name]
    who.marks = spliced(who.marks, place_of(who, event.mark))
    who.traits = tuple(name for name in who.traits if name != event.mark)


def end(decision: Decision, who: Combatant, mark: Mark, why: Ending = "", *, replaced: bool = False) -> None:
    """The caller judges a collapse anew, once it has ended all that it means to."""
    if mark is who.opening:
        decision.emit(BonusChanged(who.name, 0))
    elif any(mark is each for each in who.timed):
        decision.emit(PenaltyEnded(who.name, who.timed.index(mark), mark.name))
    else:
        source = mark.source if why in ("source-falls", "source-turn") and not mark.secret_source else ""
        decision.emit(MarkEnded(who.name, mark.name, mark.secret, replaced, why, source))


def end_all(decision: Decision, who: Combatant, marks: Iterable[Mark], why: Ending = "") -> None:
    if ending := list(marks):
        for mark in ending:
            end(decision, who, mark, why)
        health.update_levels(decision, who)


# Clocks. One with a source counts that one's turns as they begin. Any other counts its bearer's as they end.


def is_under_way(decision: Decision, who: Combatant) -> bool:
    """The last to act is still the active one as the round ends, though its activation is over."""
    if who.in_later_turn:
        return False
    if who.delayed:
        return True
    if isinstance(decision.command, (End, TurnPass)):
        return any(isinstance(each, TurnReached) and each.name == who.name for each in decision.events)
    return who.name == decision.state.active


def with_clock_set(decision: Decision, who: Combatant, mark: Mark) -> Mark:
    """A turn that has already begun in this round is not counted."""
    state = decision.state
    if source := state.combatants.get(mark.source):
        has_begun = bool(source.activated) or source.name in state.order[: state.place + 1]
    else:
        has_begun = is_under_way(decision, who)
    return replace(mark, uncounted=(state.fight, state.round)) if mark.rounds and has_begun else mark


def _outlasting(
    decision: Decision, who: Combatant, marks: Sequence[Mark], rounds: int, days: int = 0
) -> Iterator[Mark]:
    """Ends those whose time is up, and gives the others that the time is to be taken from."""
    now = decision.state.fight, decision.state.round
    for mark in marks:
        counts_rounds, counts_days = rounds and mark.rounds and mark.uncounted != now, days and mark.days
        if counts_rounds and mark.rounds <= rounds:
            end(decision, who, mark, "source-turn" if mark.source else "")
        elif counts_days and mark.days <= days:
            end(decision, who, mark)
        elif counts_rounds or counts_days:
            yield mark


def _count_down(
    decision: Decision, who: Combatant, marks: Sequence[Mark], rounds: int, days: int = 0
) -> None:
    count = len(who.marks)
    for mark in _outlasting(decision, who, marks, rounds, days):
        left = mark.rounds and mark.rounds - rounds, mark.days and mark.days - days
        decision.emit(MarkCounted(who.name, mark.name, mark.secret, *left))
    if len(who.marks) < count:
        health.update_levels(decision, who)


@RULE.on(ACTIVATION_ENDS, order=20)
def _count_the_bearers_turn(decision: Decision, who: Combatant) -> None:
    if who.timed:
        if list(_outlasting(decision, who, who.timed, 1)):
            decision.emit(PenaltiesTicked(who.name))
        health.update_levels(decision, who)
    if who.marks:
        _count_down(decision, who, [mark for mark in who.marks if not mark.source], 1)


def _count_turns_of(decision: Decision, sources: Container[str]) -> None:
    """Each mark counts down once a round at most, however often its source is named."""
    for who in decision.state.combatants.values():
        if who.marks:
            _count_down(decision, who, [mark for mark in who.marks if mark.source in sources], 1)


@RULE.on(TURN_COMES, order=10)
def _count_turns_passed_over(decision: Decision, index: int) -> None:
    state = decision.state
    if state.has_triggers and (passed := state.order[state.place + 1 : index]):
        _count_turns_of(decision, passed)


# After hit points, at 7, so that a source's own mark acts as often as others'.
@RULE.on(ACTIVATION_BEGINS, order=8)
def _count_the_sources_turn(decision: Decision, who: Combatant) -> None:
    if decision.state.has_triggers:
        _count_turns_of(decision, (who.name,))
        end_all(decision, who, (mark for mark in who.marks if "turn" in mark.until), "turn")


@RULE.on(ROUND_ENDS, order=5)  # before blows land, at 10, and give marks that have all their rounds to come
def _count_turns_that_never_came(decision: Decision) -> None:
    if decision.state.has_triggers and not isinstance(decision.command, End):
        _count_turns_of(decision, decision.state.combatants)


@RULE.on(REST, order=27)
def _count_the_days(decision: Decision, who: Combatant, rest: Rest) -> None:
    _count_down(decision, who, who.marks, 0, rest.days)


@RULE.on(FIGHTING_STOPS, order=40)  # before health is judged, at 50
def _end_what_is_passing(decision: Decision, who: Combatant) -> None:
    for mark in (*who.timed, *who.marks):
        if not mark.lasting:
            end(decision, who, mark)


@RULE.after(FightEnded, order=150)
def _end_those_of_the_dead(decision: Decision, event: FightEnded) -> None:
    for who in decision.state.combatants.values():
        for mark in who.marks:
            if not mark.lasting:
                end(decision, who, mark)


# `until=`.


@RULE.on(HIT_POINTS_LOST, order=90)  # once wards have taken their share
def _end_as_hurt(decision: Decision, who: Combatant, amount: int) -> int:
    for mark in who.marks if amount else ():
        if "hurt" in mark.until:
            end(decision, who, mark, "hurt")
    return amount


def use_up(decision: Decision, terms: Iterable[Term]) -> None:
    """End whatever has counted on a roll, and was for one only."""
    for term in terms if decision.state.has_triggers else ():
        who = decision.state.combatants.get(term.who) if is_of_a_mark(term) else None
        if who and (mark := borne(who, term.note)) and "used" in mark.until:
            end_all(decision, who, [mark], "used")


@RULE.trigger(RollEvent, order=2)
def _use_up_after_a_roll(decision: Decision, events: Sequence[Event]) -> None:
    for event in events:
        # An attack does that itself, before it gives anything new.
        if isinstance(event, RollEvent) and not isinstance(event, AttackResolved | ZoneAttacked):
            use_up(decision, event.sum.terms)


def _end_those_from(decision: Decision, who: Combatant, fallen: Container[str]) -> None:
    if bound := [mark for mark in who.marks if "source-falls" in mark.until and mark.source in fallen]:
        for mark in bound:
            end(decision, who, mark, "source-falls")
            if going_on := _from_another_source(decision.state, mark, fallen):
                decision.emit(MarkPlaced(who.name, with_clock_set(decision, who, going_on)))
        health.update_levels(decision, who)


def _from_another_source(state: State, mark: Mark, fallen: Container[str]) -> Mark | None:
    """One who gave it earlier and still stands, or another of a mob that was met as one."""
    everyone = state.combatants.values()
    givers = dict(mark.earlier) | {state.combatants[mark.source].serial: mark.secret_source}
    mobs = {each.together for each in everyone if each.together and each.serial in givers}
    for each in (each for each in everyone if not (each.name in fallen or each.has_fallen)):
        if each.serial in givers:
            return replace(mark, source=each.name, secret_source=givers[each.serial])
        for cause in each.marks if each.together in mobs and not each.sheet.hidden else ():
            if (cause.inflicts, cause.on) == (mark.name, "meeting"):
                return replace(mark, source=each.name, secret_source=cause.secret)
    return None


@RULE.trigger(HealthChanged, StunChanged, Left, MarkPlaced, order=3)
def _end_as_sources_fall(decision: Decision, events: Sequence[Event]) -> None:
    everyone = decision.state.combatants.values()
    fallen = {who.name for who in everyone if who.has_fallen}
    for who in everyone if fallen else ():
        _end_those_from(decision, who, fallen)


RULE.on(OTHERS_RETIRE, order=5)(_end_those_from)
