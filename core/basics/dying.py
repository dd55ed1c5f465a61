"""The two ways of dying: of a critical, and of hit points under the line, which is lingering.

Each has its own count of rounds, since healing ends only the second. `Combatant.dying` is the sooner.
"""

from msgspec import Struct

from core.basics import options
from core.basics.figures import DYING_UNDER
from core.engine.decision import Decision
from core.engine.state import Combatant, RuleState, State
from events.conditions.health import DyingChanged


class RoundsLeft(Struct, frozen=True):
    """0 is not dying in that way."""

    of_hits: int = 0
    of_a_critical: int = 0


LINGERING = RuleState("lingering", RoundsLeft, carried=True)  # the health rule keeps it while it lasts


def fold(state: State, event: DyingChanged) -> None:
    who = state.combatants[event.name]
    who.dying = event.rounds
    if event.of_hits:
        LINGERING.change(who, of_hits=event.of_hits, of_a_critical=event.of_a_critical)
    else:
        who.rule_state = {key: kept for key, kept in who.rule_state.items() if key != LINGERING.key}


def is_lingering(who: Combatant) -> bool:
    return who.dying > 0 and LINGERING.of(who).of_hits > 0


def line_of(state: State, who: Combatant) -> int:
    """The fewest hit points with which it is not dying."""
    return min(-1, DYING_UNDER.share(state, who.figures.max_hp, round_up=True))


def is_under_the_line(state: State, who: Combatant) -> bool:
    return who.hp < line_of(state, who)


def is_left_to_die(state: State, who: Combatant) -> bool:
    """A lingering foe of the party, whom nobody is expected to help."""
    if not is_lingering(who) or options.is_friend(state, who):
        return False
    return any(options.in_party(state, other) for other in state.combatants.values())


def rounds_left(who: Combatant) -> RoundsLeft:
    return LINGERING.of(who) if is_lingering(who) else RoundsLeft(of_a_critical=who.dying)


def set_rounds(decision: Decision, who: Combatant, *, of_hits: int, of_a_critical: int) -> None:
    was = rounds_left(who)
    if was == RoundsLeft(of_hits, of_a_critical):
        return
    if of_hits:
        sooner = min(of_hits, of_a_critical or of_hits)
        line = 0 if was.of_hits else line_of(decision.state, who)
        decision.emit(DyingChanged(who.name, sooner, of_hits, of_a_critical, line))
    else:
        decision.emit(DyingChanged(who.name, of_a_critical))


def wound_mortally(decision: Decision, who: Combatant, rounds: int) -> None:
    """Of two criticals, the sooner counts."""
    left = rounds_left(who)
    set_rounds(decision, who, of_hits=left.of_hits, of_a_critical=min(rounds, left.of_a_critical or rounds))


def set_lingering(decision: Decision, who: Combatant, rounds: int) -> None:
    set_rounds(decision, who, of_hits=rounds, of_a_critical=rounds_left(who).of_a_critical)


def stop(decision: Decision, who: Combatant) -> None:
    """Someone who is still under the line is then stable, until the next loss of hit points."""
    set_rounds(decision, who, of_hits=0, of_a_critical=0)
