"""What each phone shows, and what the GM screen shows of the seats."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import islice, pairwise

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.order import later_this_round
from events.challenges import Outcome
from fightlog.queries.board import players_status
from fightlog.queries.players import ON_THE_PAGE
from fightlog.queries.players_log import PlayersLog, Told, story_of
from fightlog.queries.waiting import Pending, Record, SeatRecord
from fightlog.results import AskedCheck, Question
from fightlog.screen.abilities import AbilityChoice, abilities_of
from fightlog.screen.turn import Turn, turn_of
from fightlog.screen.view import Chance, chances_of
from fightlog.seats.attacked import Attacked, attacked
from fightlog.seats.rights import OPEN_VERBS
from fightlog.seats.wishes import Wish, wishes_of
from projections.board.labels import folded_away, heading, round_name
from projections.board.rows import Row, rows
from projections.board.status import WaitingShown
from projections.explanations.needs import to_pass
from projections.passages import Passage
from projections.players.mobs import MobTurn
from projections.zones import ZoneStatus
from replay.timeline.timeline import Timeline

_RECEIPTS = 5
_CHALLENGES = 5


class Receipt(Struct, frozen=True):
    round: str
    hash: str


class ReceiptsChecked(Struct, frozen=True):
    file: str  # the same for every copy of one fight file, so that a phone can tell another's receipts
    missing: list[str]


class Table(Struct, frozen=True):
    """What every phone shows alike."""

    heading: str
    round: int
    active: str
    rows: list[Row]
    folded_away: str
    passages: list[Passage]
    receipts: list[Receipt]
    zones: list[ZoneStatus]
    mob_turns: list[MobTurn]
    next: str
    seen: str = ""  # stands for all of the above, so that only what they can see makes a request stale


class OwnCheck(Struct, frozen=True):
    id: str
    what: str
    needed: int
    about: str  # what the roll must be, by what its player knows


class OwnChallenge(Struct, frozen=True):
    step: int
    reason: str
    outcome: Outcome
    ruling: str


class Own(Struct, frozen=True):
    """What one seat's phone shows besides. It is empty while the seat has no character."""

    name: str = ""
    is_next: bool = False
    turn: Turn | None = None
    chances: list[Chance] = []
    attacked: Attacked | None = None
    waiting: str = ""  # its action that waits for the GM, in words
    wished: str = ""  # anything else that it has asked for
    notices: list[str] = []  # of what it has lost, and why
    has_defended: bool = False  # against an attack that is yet to be made
    challenges: list[OwnChallenge] = []
    is_awaited: bool = False  # the GM's line has stopped for this character to resist
    checks: list[OwnCheck] = []  # that a line forces on it
    abilities: list[AbilityChoice] = []
    wishes: list[Wish] = []


class Overview(Struct, frozen=True):
    seated: list[str]
    asks_first: bool
    waiting: list[WaitingShown]
    claims: list[Question]  # of those that wait only for a yes or no to their defenders' cover


def table_of(timeline: Timeline, log: PlayersLog, at: int) -> Table:
    board, told = players_status(timeline, at, everyone=False), log.after(at)
    passages, mob_turns = story_of(told, ON_THE_PAGE)
    table = Table(
        heading(board),
        board.round,
        board.active or "",
        rows(board),
        folded_away(board),
        passages,
        [],
        board.zones,
        mob_turns,
        board.next or "",
    )
    seen = sha256(msgspec.json.encode(table)).hexdigest()[:16]
    return replace(table, receipts=_receipts(timeline, told), seen=seen)


def _receipts(timeline: Timeline, told: Sequence[Told]) -> list[Receipt]:
    """The hash of each entry that ended a round, the latest last."""
    ends = (
        Receipt(round_name(before.fight, before.round), timeline.store.hash_of(after.entry).hex())
        for after, before in pairwise(reversed(told))
        if before.round and (before.fight, before.round) != (after.fight, after.round)
    )
    return list(islice(ends, _RECEIPTS))[::-1]


def check_id(waiting: Pending, check: AskedCheck) -> str:
    """Its key may name a secret source."""
    return sha256(f"{waiting.request} {check.key}".encode(errors="replace")).hexdigest()[:16]


def own_of(
    rulebook: Rulebook,
    log: PlayersLog,
    state: State,
    world: State,
    record: Record,
    seat: SeatRecord,
    true: Combatant,
) -> Own:
    names = {who.serial: name for name, who in world.combatants.items()}
    who = world.combatants[names[true.serial]]
    live = record.live()
    attacks = (
        attacked(rulebook, state, world, each, true) for each in live if true.name in each.unanswered()
    )
    checks = record.checks_of(true.name)
    unchecked = [each for each in live if all(each is not pending for pending, _ in checks)]
    asked = {
        each.outlasts_turns: each.own_wish or "to act." for each in unchecked if each.seat == seat.digest
    }
    return Own(
        who.name,
        next(later_this_round(world), "") == who.name,
        _turn(rulebook, world, who),
        chances_of(rulebook, world, who) if who.alive else [],
        next(attacks, None),
        asked.get(False, ""),
        asked.get(True, ""),
        seat.notices,
        any(true.name in each.answers and each.asked for each in unchecked),
        _challenges(log, state, true.name),
        bool(record.stopped_for(state, true)),
        [
            OwnCheck(
                check_id(each, one),
                one.what,
                one.needed,
                to_pass(rulebook, world, who, one.skill, one.needed),
            )
            for each, one in checks
        ],
        abilities_of(rulebook, world, who),
        wishes_of(rulebook, world, who),
    )


def _turn(rulebook: Rulebook, world: State, who: Combatant) -> Turn | None:
    if not (world.round and who.alive and (who.name == world.active or who.readied)):
        return None
    turn = turn_of(rulebook, world, who.name)
    return replace(turn, options=[each for each in turn.options if each.verb in OPEN_VERBS])


def _challenges(log: PlayersLog, state: State, name: str) -> list[OwnChallenge]:
    def step(entry: int) -> int:
        return next((each.passage.entry for each in reversed(log.latest()) if each.entry == entry), 0)

    own = [each for each in state.challenges if each.by == name][-_CHALLENGES:]
    return [OwnChallenge(step(each.against), each.reason, each.outcome, each.ruling) for each in own]
