"""A player never loses a say in silence.

A say is whatever a phone is asking its player, or waits to hear from the GM. Those that are open before a
request are compared with those after it, so no rule needs to know of this. The GM is asked first, on the
strength of a trial with sample dice. Whoever sent the line, the phone is then told what has gone, and why.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from core.engine.state import Combatant, State
from events.base import Action, Command, TurnPass
from events.combat.attacks import Attack
from events.combat.criticals import Choose
from events.conditions.stun import OfferClosed, ResistanceChecked
from events.entry import Entry
from events.errors import Refusal
from fightlog.commands.request import Asked, Request
from fightlog.commands.transactions import transaction
from fightlog.queries import waiting
from fightlog.queries.holders import Holders
from fightlog.queries.waiting import Record
from fightlog.results import Answers
from projections.players.sight import is_seen
from replay.timeline.timeline import Timeline

_MOST_NOTICES = 3
_NO_ANSWERS = Answers()

Kind = Literal["resist", "counter", "choose", "defence", "cover", "check", "request"]
Cause = Literal["passed", "ended", "corrected", "changed", "cancelled", "declined", "answered"]

# For each kind: how it stands, for the GM; and what has gone, for the player.
_WORDS: dict[Kind, tuple[str, str]] = {
    "resist": ("{name} may still resist.", "You have lost a chance to resist."),
    "counter": ("{name} may still strike back.", "Your counter-attack has gone."),
    "choose": ("{name} has a critical's moves to choose.", "Your critical's moves have gone."),
    "defence": ("{name} is choosing a defence.", "You have no defence to choose any more."),
    "cover": ("{name} has asked you for cover.", "The cover that you asked for was not counted."),
    "check": ("{name} has yet to roll {what}.", "You no longer roll {what}."),
    "request": ("{name} asks {what}", "This was not done: you asked {what}"),
}
# None may tell more than the players see: a pass to someone hidden is only play going on.
_CAUSES: dict[Cause, str] = {
    "passed": "Play went on without waiting.",
    "ended": "The fight is over.",
    "corrected": "The GM took back or changed an earlier step.",
    "changed": "What has happened since has overtaken it.",
    "cancelled": "It was called off.",
    "declined": "The GM said no.",
    "answered": "The GM answered for you.",
}


class Say(NamedTuple):
    seat: str
    kind: Kind
    request: str = ""  # the id of what waits for it, if anything does
    key: str = ""  # of a check


class _About(NamedTuple):
    name: str
    for_the_gm: str = ""
    for_the_player: str = ""


def _open(timeline: Timeline, holders: Holders, record: Record) -> dict[Say, _About]:
    state, found = timeline.head().state, dict[Say, _About]()
    # Finding the seats' characters can take far longer than this.
    if not (
        record.waiting or any(who.offer or who.counter or who.moves for who in state.combatants.values())
    ):
        return found
    for seat, who in holders.characters(record.seats).items():
        found |= {Say(seat, kind): _About(who.name) for kind in _chances(state, who)}
        for each in record.live():
            if who.name in each.unanswered():
                found[Say(seat, "defence", each.request)] = _About(who.name)
            elif who.name in each.answers and each.answers[who.name].cover and each.allows_cover is None:
                found[Say(seat, "cover", each.request)] = _About(who.name)
            if each.seat == seat and not each.made_in:
                found[Say(seat, "request", each.request)] = _About(who.name, each.wish, each.own_wish)
        for each, check in record.checks_of(who.name):
            found[Say(seat, "check", each.request, check.key)] = _About(who.name, check.what, check.what)
    return found


def _chances(state: State, who: Combatant) -> list[Kind]:
    are_open: dict[Kind, object] = {
        "resist": who.offer,
        "counter": is_seen(state, who.counter) and state.combatants[who.counter].alive,
        "choose": who.moves and is_seen(state, who.moves_target),
    }
    return [kind for kind, is_open in are_open.items() if is_open and who.alive]


def has_a_chance(state: State, who: Combatant) -> bool:
    """Whether it has a roll or a choice to make, which the end of this turn would take away."""
    return bool(_chances(state, who))


class Says:
    """Those that are open now, to be compared with what is left later."""

    def __init__(self, timeline: Timeline, holders: Holders, record: Record) -> None:
        self._timeline, self._holders = timeline, holders
        self._open = _open(timeline, holders, record) if record.seats else {}
        self._since = timeline.head().number if self._open else 0

    def ask_first(self, request: Request, carry_out: Callable[[Request], object]) -> None:
        """Raises Asked if the request would overtake any but its own."""
        if not self._open or request.answers.goes_on:
            return
        silent = request._replace(sender=request.sender._replace(questions=frozenset(), dice=False))
        warnings = []
        with suppress(Refusal), transaction(self._timeline, dry_run=True):  # it is then refused in earnest
            carry_out(silent)
            warnings = list(self._warnings(request.id))
        if warnings:
            raise Asked(
                "wait",
                "This would take that away. Go on all the same?",
                "y or n; Enter waits",
                so_far=tuple(warnings),
            )

    def _warnings(self, own: str) -> Iterator[str]:
        """Only where waiting would help, and not on the strength of a sample die, such as one that kills."""
        passes = any(isinstance(each.command, TurnPass) for each in self._entries())
        is_the_gms_too = False
        for say, cause in self._lost(record := waiting.read(self._timeline)):
            is_anothers_request = say.request not in ("", own)
            is_a_chance_cut_short = not say.request and cause == "passed" and (passes or say.kind == "resist")
            if is_anothers_request or is_a_chance_cut_short:
                about = self._open[say]
                yield _WORDS[say.kind][0].format(name=about.name, what=about.for_the_gm)
                is_the_gms_too |= bool((pending := record.waiting_for(say.request)) and not pending.seat)
        if is_the_gms_too:
            yield "Your own action waits for that, and would not be carried out."

    def tell(self, record: Record, answers: Answers = _NO_ANSWERS, *, by: str = "") -> None:
        """Leave a notice on each phone that has lost one. `by` is a seat that gave up its own."""
        lost = list(self._lost(waiting.up_to_date(self._timeline, record))) if self._open else []
        for say, cause in lost:
            if say.seat == by or (say.kind == "cover" and answers.allows_cover):
                continue
            why = _CAUSES["declined" if say.kind == "cover" and answers.allows_cover is False else cause]
            gone = _WORDS[say.kind][1].format(what=self._open[say].for_the_player)
            for seat in (each for each in record.seats if each.digest == say.seat):
                seat.notices = [*seat.notices, f"{gone} {why}"][-_MOST_NOTICES:]
            if answers.goes_on and (pending := record.waiting_for(say.request)) and pending.has_lapsed:
                record.drop(pending)  # the GM has been told already

    def _entries(self) -> list[Entry]:
        return list(self._timeline.log.entries(self._since + 1, self._timeline.head().number))

    def _lost(self, record: Record) -> Iterator[tuple[Say, Cause]]:
        """Without those that their players have used, or been granted."""
        left, entries = _open(self._timeline, self._holders, record), self._entries()
        for say, about in self._open.items():
            # The blow or the pass that closes an offer may open another.
            is_closed = say.kind == "resist" and any(
                OfferClosed(about.name) in each.events for each in entries
            )
            if (is_closed or say not in left) and (cause := _cause(say, about.name, record, entries)):
                yield say, cause


def _cause(say: Say, name: str, record: Record, entries: Sequence[Entry]) -> Cause | None:
    if not say.request:
        if any(each.seat == name for each in entries):
            return None
        if any(_uses(each, say.kind, name) for each in entries):
            return "answered"
    elif not ((pending := record.waiting_for(say.request)) and pending.has_lapsed):
        if pending or any(each.request == say.request for each in entries):  # it has gone ahead
            return None if say.kind == "request" else "answered"
        return "declined" if say.kind == "request" else "cancelled"
    return _how_play_went_on(entries)


def _how_play_went_on(entries: Sequence[Entry]) -> Cause:
    commands: list[Command] = [each.command for each in entries]
    if any(each.is_history for each in entries):
        return "corrected"
    if any(each.fight_role == "ends" for each in commands):
        return "ended"
    return "passed" if any(isinstance(each, Action | TurnPass) for each in commands) else "changed"


def _uses(entry: Entry, kind: Kind, name: str) -> bool:
    command = entry.command
    if kind == "resist":
        return any(isinstance(each, ResistanceChecked) and each.name == name for each in entry.events)
    is_of_its_kind = isinstance(command, Choose) if kind == "choose" else isinstance(command, Attack)
    return is_of_its_kind and command.subject() == name
