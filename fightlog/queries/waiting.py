"""What the file keeps of the seats, and of requests that wait.

It is outside the log, so no export or fork has it.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec import Struct

from core.engine.state import Combatant, State
from core.queries.actions import Defences
from events.base import TurnPass
from events.combat.attacks import Attack, Bombard
from events.dice import Faces
from events.entry import Entry
from events.history import Redo, Undo
from events.storage.codec import UNREADABLE
from events.storage.safety import is_revoked
from events.text import a_few, listed
from fightlog.queries import players
from fightlog.results import AskedCheck, Defence, Onset, Question
from projections.board.status import WaitingShown
from projections.players.sight import is_seen, is_unseen_turn
from replay.timeline.log import restored_by
from replay.timeline.timeline import Timeline

MOST_NAMED = 4  # of a mob


class SeatRecord(Struct):
    digest: str  # of its token, which is not kept
    name: str  # its character's, when it was given
    entry: int  # that added the character, which outlasts renaming and corrections
    place: int  # among those whom that entry added
    declined: str = ""  # its latest request that came to nothing, so that a second copy does too
    notices: list[str] = []  # of what its player has lost, until they dismiss them or act


class Pending(Struct):
    """A seat's request that waits for the GM, or the GM's that waits for a defence or a resistance check."""

    request: str
    lines: list[str]
    since: int  # the latest entry when it began to wait
    actor: str
    seat: str = ""  # the digest of the one that it came from
    wish: str = ""  # what that seat asks for, in words
    own_wish: str = ""  # the same, with the names that the players know
    outlasts_turns: bool = False  # it is no action, and so is as good in one turn as in another
    asked: dict[str, Defences] = {}
    answers: dict[str, Defence] = {}
    onset: Onset = Onset()
    allows_cover: bool | None = None
    why_not: str = ""  # the rules refuse it, for a reason that its player may not know
    has_lapsed: bool = False
    only_claims: bool = False  # it waits for a yes or no to its player's word, and for no other choice
    # The fight and round of a pass that has been made, and has reached someone hidden. The players can't be
    # shown that, so to them it still waits.
    made_in: tuple[int, int] | None = None
    line_hash: str = ""
    # Of a line that has stopped in the middle: for whom, and its answers so far.
    resisting: str = ""
    offer: int = 0  # the entry that opened theirs
    turn: tuple[int, int, int] | None = None
    dice: dict[str, Faces] = {}
    unresisted: dict[str, int] = {}
    covered: Literal["yes", "no"] | None = None
    # Of a line that forces checks on seated characters.
    checks: tuple[AskedCheck, ...] = ()
    rolled: dict[str, Faces] = {}

    def unrolled(self) -> list[AskedCheck]:
        return [check for check in self.checks if check.key not in self.rolled]

    def awaits_its_actors_check(self) -> bool:
        return any(check.name == self.actor for check in self.unrolled())

    def unanswered(self) -> dict[str, Defences]:
        return {name: held for name, held in self.asked.items() if name not in self.answers}

    def claim(self) -> Question | None:
        """The cover that its defenders ask for, once all have chosen and until the GM has ruled."""
        is_due = self.allows_cover is None and not (self.has_lapsed or self.unanswered())
        return question_of_cover(self.request, self.answers) if is_due else None


class Record(Struct):
    seats: list[SeatRecord] = []
    waiting: list[Pending] = []
    asks_first: bool = False  # a seat's action waits for the GM's tap
    cancelled_by: str = ""  # the id of the latest `undo` that only cancelled an attack, and so made no entry

    def waiting_for(self, request: str) -> Pending | None:
        return next((each for each in self.waiting if each.request == request), None)

    def drop(self, pending: Pending) -> None:
        """It comes to nothing, and so does a second copy from its seat."""
        self.waiting.remove(pending)
        for seat in self.seats:
            seat.declined = pending.request if seat.digest == pending.seat else seat.declined

    def stopped_for(self, state: State, who: Combatant) -> Pending | None:
        """As its player sees it: even if it has lapsed, since a secret may have done that."""
        stopped = (each for each in self.waiting if (each.resisting, each.turn) == (who.name, turn_of(state)))
        return next(stopped, None) if who.offer else None

    def checks_of(self, name: str) -> list[tuple[Pending, AskedCheck]]:
        """Those that this character has yet to roll, each with the request that waits for it."""
        return [(each, check) for each in self.live() for check in each.unrolled() if check.name == name]

    def live(self) -> list[Pending]:
        return [each for each in self.waiting if not each.has_lapsed]


def question_of_cover(request: str, defences: Mapping[str, Defence]) -> Question | None:
    if not (claims := [f"{name} claims cover {each.cover}" for name, each in defences.items() if each.cover]):
        return None
    return Question(
        "claim", f"{listed(claims)}. Allow it?", "y or n; Enter for yes", id=request, is_waiting=True
    )


def turn_of(state: State) -> tuple[int, int, int]:
    """By serial number, which a new name does not change."""
    return state.fight, state.round, state.combatants[state.active].serial if state.active else -1


def all_shown(state: State, record: Record) -> list[WaitingShown]:
    return [shown(state, each) for each in record.waiting if not each.made_in]


def shown(state: State, pending: Pending) -> WaitingShown:
    line, unanswered = "; ".join(pending.lines) if pending.seat else "", list(pending.unanswered())
    who = state.combatants.get(pending.resisting)
    resisting = who.name if who and who.offer else ""
    if line:
        what, now = f"{pending.actor} asks {pending.wish or f'for `{line}`.'}", ""
    elif pending.resisting:
        what, now = "The turn has stopped.", "It can go on."
    elif pending.checks:
        what, now = "Nothing is written until the checks are rolled.", "They have been."
    else:
        attackers = [each.name for each in pending.onset.attackers] or [pending.actor]
        targets = a_few(pending.onset.targets or list(pending.asked), 2 * MOST_NAMED)
        what = f"{a_few(attackers, MOST_NAMED)} attack{'' if attackers[1:] else 's'} {targets}."
        now = claim.text if (claim := pending.claim()) else "The defence is chosen."
    if pending.has_lapsed:
        now = f"The fight moved on, so it {'goes no further' if pending.resisting else 'was not made'}."
    elif pending.why_not:
        now = f"It can't be done: {pending.why_not}"
    elif unrolled := pending.unrolled():
        now = f"Waiting for {listed(f'{check.name} to roll {check.what}' for check in unrolled)}."
    elif unanswered or resisting:
        now = f"Waiting for {listed(unanswered) or f'{resisting} to resist'}."
    return WaitingShown(
        pending.request,
        pending.actor,
        line,
        list(pending.asked),
        unanswered,
        pending.has_lapsed,
        pending.why_not,
        resisting,
        f"{what} {now}".strip(),
        [check.name for check in pending.unrolled()],
    )


def read(timeline: Timeline) -> Record:
    """One that is damaged counts as empty: the seats must then be given again, and play goes on."""
    try:
        record = msgspec.json.decode(timeline.store.seating() or b"{}", type=Record)
    except UNREADABLE:
        return Record()
    if timeline.store.keeper:  # an older copy of the file may have been put back
        gone = {each.digest for each in record.seats if is_revoked(each.digest)}
        record.seats = [each for each in record.seats if each.digest not in gone]
        record.waiting = [each for each in record.waiting if each.seat not in gone]
    return up_to_date(timeline, record)


def up_to_date(timeline: Timeline, record: Record) -> Record:
    """Marks what the latest entries have made lapse."""
    record.waiting = [each for each in record.waiting if not each.made_in or _seems_unmade(timeline, each)]
    for each in record.live():
        later = () if each.made_in else timeline.log.entries(each.since + 1, timeline.head().number)
        end = next((entry for entry in later if _ends(timeline, entry, each)), None)
        if end and _brings_their_turn(timeline, end, each):
            each.since, each.why_not = end.number, ""
            return up_to_date(timeline, record)
        each.has_lapsed = bool(end)
        if end and each.resisting and isinstance(end.command, Undo):  # so there is nothing left to tell of
            record.waiting.remove(each)
    return record


def _brings_their_turn(timeline: Timeline, entry: Entry, waiting: Pending) -> bool:
    """During a hidden turn, the player who follows it may already be shown theirs, and act."""
    if not (waiting.seat and isinstance(entry.command, TurnPass)):
        return False
    before, after = timeline.at(entry.number - 1).state, timeline.at(entry.number).state
    return is_unseen_turn(before) and (after.round, after.active) == (before.round, waiting.actor)


def _seems_unmade(timeline: Timeline, waiting: Pending) -> bool:
    """A player who has a roll to make meanwhile must not be kept from it."""
    head = timeline.head()
    who = head.state.combatants.get(waiting.actor)
    if not (who and is_unseen_turn(head.state)) or who.offer or who.counter:
        return False
    shown = players.shown_state(timeline, head.number)
    active = shown.combatants.get(shown.active)
    return (shown.fight, shown.round) == waiting.made_in and bool(active and active.serial == who.serial)


def _ends(timeline: Timeline, entry: Entry, waiting: Pending) -> bool:
    """It was meant for one turn and one board. Its player sees it lapse, so a secret must not end it."""
    command = entry.command
    if entry.only_shows_dice:
        return False
    is_their_attack = isinstance(command, Attack | Bombard) and command.actor == waiting.actor
    if is_their_attack and not waiting.outlasts_turns:  # it was made in another way
        return True
    may_end = entry.is_history or isinstance(command, TurnPass) or command.fight_role or command.renaming()
    if waiting.resisting:  # it goes on from its own entries, and with those whom it named at first
        if isinstance(command, Undo | Redo) and (restored := restored_by(entry)):
            return restored.to < waiting.since
        return bool(may_end) or _regroups(
            timeline.at(entry.number - 1).state, timeline.at(entry.number).state
        )
    if not may_end:
        return False
    before, after = timeline.at(entry.number - 1).state, timeline.at(entry.number).state
    if not waiting.seat and (before.round, before.active) != (after.round, after.active):
        return True  # the GM's line may not say who attacks
    gone = before.combatants.keys() - after.combatants.keys()
    if any(name == waiting.actor or is_seen(before, name) for name in gone):
        return True  # its lines may have that name, which could now be read as someone else's
    return (entry.is_history or not waiting.outlasts_turns) and players.were_shown(timeline, entry.number)


def _regroups(before: State, after: State) -> bool:
    """Whether a group would now leave out someone whom it had."""
    return any(
        not (now := after.combatants.get(name))
        or now.sheet.side != who.sheet.side
        or (now.left and not who.left)
        or (now.sheet.hidden and not who.sheet.hidden)
        for name, who in before.combatants.items()
    )
