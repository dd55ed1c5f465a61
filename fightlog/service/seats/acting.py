"""Carrying out a seat's lines, at once or by leaving them for the GM."""

import secrets
from collections.abc import Sequence
from itertools import takewhile

from core.engine.messages import RuleRefusal
from core.engine.state import State
from events.base import Command, TurnPass
from events.challenges import Challenge
from events.combat.attacks import Attack, Finish
from events.errors import Refusal
from fightlog.language.writer import write
from fightlog.service.seats.holders import digest_of
from fightlog.service.seats.record import Record, SeatRecord, Waiting
from fightlog.service.seats.waiting import allow
from projections.players.sight import is_known
from replay.timeline.timeline import Timeline

REMEMBERED = 500  # entries, in which a request that is sent again is known


def request_of(seat: SeatRecord, sent: str) -> str:
    """The id that is stored. It can't be made to match another sender's, and it hides the token."""
    return digest_of(seat.digest + (sent or secrets.token_hex()))[:32]


def entries_of(timeline: Timeline, request: str) -> list[int]:
    """Those that this request has made already."""
    head = timeline.head().number
    first, wanted = max(1, head - REMEMBERED), f'"request":"{request}"'.encode()
    found = next((n for n, body in enumerate(timeline.log.bodies(first, head), first) if wanted in body), 0)
    if not found:
        return []
    tied = takewhile(lambda entry: entry.tied, timeline.log.entries(found + 1, head))
    return [found, *(entry.number for entry in tied)]


def act(
    timeline: Timeline,
    record: Record,
    seat: SeatRecord,
    actor: str,
    commands: Sequence[Command],
    request: str,
    as_typed: str,
    *,
    claims: bool,
) -> None:
    """What the true fight refuses is left for the GM too, since the reason is a secret."""
    state, last = timeline.head().state, commands[-1]
    is_a_challenge = isinstance(last, Challenge)
    if not is_a_challenge:
        if any(each.seat == seat.digest and not each.has_lapsed for each in record.waiting):
            raise Refusal("The GM has yet to answer your last action. Wait, or withdraw it.")
        record.waiting = [each for each in record.waiting if each.seat != seat.digest]
    waiting = Waiting(
        request, list(map(write, commands)), timeline.head().number, actor, seat.digest, as_typed
    )
    is_for_the_gm = record.asks_first or _needs_the_gm(record, state, actor, last)
    waiting.only_claims = claims and not is_for_the_gm
    record.waiting.append(waiting)
    if is_a_challenge or not (is_for_the_gm or claims):
        try:
            allow(timeline, record, waiting)
        except Refusal as refusal:
            waiting.why_not = refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal)
    elif isinstance(last, TurnPass) and state.active != actor:
        waiting.why_not = f"It is {state.active}'s turn."


def _needs_the_gm(record: Record, state: State, actor: str, command: Command) -> bool:
    if not isinstance(command, TurnPass):
        return isinstance(command, Attack | Finish) and is_known(state, command.target)
    # To the players it may seem theirs while it is someone hidden's. And passing would end these.
    offers = (who for who in state.survivors() if who.offer and who.name != actor)
    is_unfinished = any(not each.has_lapsed for each in record.waiting)
    return state.active != actor or is_unfinished or any(is_known(state, who.name) for who in offers)
