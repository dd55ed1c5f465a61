"""The history of one mark on one combatant: who gave it, and when and why it ends or ended."""

from collections import deque
from collections.abc import Iterable, Iterator

from core.basics.marks import borne
from core.engine.state import Combatant, State
from events.base import CombatantEvent, Event
from events.combat.abilities import AbilityUsed
from events.combat.checks import CheckForced
from events.combat.turns import FightEnded, TurnReached
from events.conditions.marks import Mark, MarkEnded, MarkPlaced, MarkUnstacked, RemoveMark, WardStruck
from events.conditions.recovery import Rested
from events.entry import Step
from events.setup.combatants import WoundsCarried
from events.text import counted, sentence, slug
from projections.campaign.following import with_serial
from projections.explanations.explanation import Explanation, Row, Section
from projections.explanations.ledger import MOST_ROWS
from projections.narration.sentences import tell
from projections.narration.topics import marks as words
from projections.passages import Audience, Moment


def history_of(audience: Audience, moments: Iterable[Moment], serial: int, typed: str) -> Explanation | None:
    """None if the audience knows of no such mark on that combatant. A few of its letters will do."""
    found: dict[str, deque[Row]] = {}  # by the mark's name
    once_borne: set[str] = set()
    last: tuple[State, Combatant] | None = None
    for moment in moments:
        state = moment.state
        if not (who := with_serial(state, serial, last[1].name if last else "")):
            continue
        last = (state, who) if audience.knows(state, who.name) else None
        once_borne.update(slug(mark.name) for mark in (who.marks if last else ()))
        for name, told in _news(audience, moment, who.name) if last else ():
            when = f"round {moment.round}" if moment.round else ""
            found.setdefault(slug(name), deque(maxlen=MOST_ROWS)).append(
                Row(name, when, (moment.step.number,), told)
            )
    keys = [slug(typed)] if slug(typed) in found else [key for key in found if key.startswith(slug(typed))]
    if len(keys) != 1 or not last:
        return None
    (state, who), rows = last, list(found[keys[0]])
    history = Section("Its history", [Row("", row.label, row.entries, row.rule) for row in rows])
    if not (mark := borne(who, keys[0])):
        when = "no longer" if keys[0] in once_borne else "not"
        return Explanation(f"{who.name} is {when} marked {rows[-1].value}.", [], [history])
    heading = f"{words.marked(MarkPlaced(who.name, mark))}."
    ends = Section(
        "It lasts",
        remarks=[sentence(each[0].upper() + each[1:]) for each in _ends(audience, state, who, mark)],
    )
    return Explanation(heading, [], [ends, history])


def _news(audience: Audience, moment: Moment, bearer: str) -> Iterator[tuple[str, str]]:
    """Each mark of the bearer's that the step gave, tested, changed or ended, and the words for that."""
    step = moment.step
    used = [e for e in step.events if isinstance(e, AbilityUsed) and audience.knows(moment.state, e.name)]
    for event in step.events:
        if not (isinstance(event, CombatantEvent) and event.name == bearer):
            continue
        if isinstance(event, MarkPlaced):
            yield (
                event.mark.name,
                " ".join([*(f"{e.name} uses {e.ability}." for e in used), tell(audience.rulebook, event)]),
            )
        elif isinstance(event, WoundsCarried):
            yield from ((mark.name, f"{bearer} came with it.") for mark in event.carried.marks)
        elif isinstance(event, MarkEnded) and not event.replaced:
            why = words.why_it_ended(event) or _plain_reason(step, event)
            yield event.mark, f"It ended: {why}." if why else "It ended."
        elif isinstance(event, CheckForced | MarkUnstacked | WardStruck) and event.mark:
            yield event.mark, tell(audience.rulebook, event)


def _plain_reason(step: Step, ended: MarkEnded) -> str:
    """One that the rest of its step shows, and so is not recorded."""

    def has(kind: type[Event]) -> bool:
        return any(isinstance(each, kind) for each in step.events)

    is_spent = any(
        isinstance(e, WardStruck) and (e.name, e.mark, e.left) == (ended.name, ended.mark, 0)
        for e in step.events
    )
    reasons = {
        "its ward was used up": is_spent,
        "the GM took it away": isinstance(step.command, RemoveMark),
        "the fight was over": has(FightEnded),
        "a rest took it away": has(Rested),
        "its time was up": has(TurnReached),
    }
    return next(filter(reasons.get, reasons), "")


def _ends(audience: Audience, state: State, who: Combatant, mark: Mark) -> Iterator[str]:
    if mark.rounds and audience.is_players and not mark.source:  # a secret one's turns may be what count
        yield f"for {counted(mark.rounds, 'more round')}"
    elif mark.rounds:
        yield _last_turn(state, who, mark)
    yield from words.ends_of(mark)
    if mark.ward:
        yield f"until its ward has taken {mark.ward} more"
    if mark.days:
        yield f"for {counted(mark.days, 'more day')} of rest"
    yield "at most until the GM takes it away" if mark.lasting else "at most until the fight ends"


def _last_turn(state: State, who: Combatant, mark: Mark) -> str:
    is_uncounted = mark.uncounted == (state.fight, state.round)
    if mark.source:
        turn, is_past = f"until {mark.source}'s turn begins", is_uncounted
    else:
        is_over = bool(who.activated) and not who.delayed and (state.active != who.name or who.in_later_turn)
        turn, is_past = f"until {who.name}'s turn ends", is_uncounted or is_over
    if not state.round:
        return f"{turn} in round {mark.rounds} of the next fight"
    return f"{turn} in round {state.round + mark.rounds - (not is_past)}"
