"""Requests that wait in the file: a player's for the GM, and the GM's for a defence or a player's check.

No die is rolled until every defence is chosen, and one that the GM has typed is shown to nobody.
"""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from core.engine.messages import RuleRefusal
from events.base import Command, RollEvent, TurnPass
from events.conditions.stun import Resist, ResistanceChecked
from events.errors import Refusal, Stale
from events.history import Undo
from fightlog.commands.line import Line
from fightlog.commands.reading import read
from fightlog.commands.request import Request, Sender
from fightlog.language.grammar import verb_of
from fightlog.queries.waiting import Pending, Record, shown, turn_of
from fightlog.results import Outcome, Question, Reply, Waiting
from projections.players.sight import is_known, is_unseen_turn
from replay.timeline.timeline import Position, Timeline


def admit(record: Record, request: Request) -> tuple[Pending | None, bool]:
    """What waits under the request's id, or what a seat's request becomes; and whether it may go ahead."""
    if player := request.sender.player:
        return player.admit(record, request)
    pending = record.waiting_for(request.id)
    if not (pending or request.resumes):
        return None, True
    if not pending or pending.made_in:
        raise Stale("That is no longer waiting, so nothing was done. Look at what has happened.")
    if pending.has_lapsed:
        raise Refusal("The fight has moved on since, so that can only be dismissed.")
    if not (pending.seat or request.sender.questions):
        raise Refusal("That is the GM's own attack. Go on with it on the GM screen.")
    return pending, True


def resumed(pending: Pending, request: Request) -> Request:
    """The request that waits, with all its answers. A defender's own counts, if it came first."""
    given, sender = request.answers, request.sender
    if pending.seat:  # its player has given the dice, or left them to the engine
        asked = sender.questions & ({"wait"} if pending.only_claims else {"wait", "defence"})
        sender = Sender(asked, is_at_the_table=True, seat=pending.actor)
    answers = replace(
        given,
        defences=given.defences | pending.answers,
        dice=pending.dice | given.dice,
        unresisted=pending.unresisted | given.unresisted,
        covered=given.covered or pending.covered,
        checks=given.checks | pending.rolled,
        allows_cover=given.allows_cover if pending.allows_cover is None else pending.allows_cover,
    )
    return Request(
        pending.lines, sender, None, pending.request, answers, resumes=True, first_hash=pending.line_hash
    )


def cancelled_by_undo(timeline: Timeline, record: Record, request: Request) -> Reply | None:
    """An attack that waits for its defenders is the GM's latest action, though it is no entry."""
    verbs = (verb_of(timeline.rulebook, text.strip().lower()) for text in request.texts())
    if not (request.sender.questions and list(verbs) == [Undo.verb()]):
        return None
    what = "line" if any(map(_only_checks, record.live())) else "attack"
    if not (request.id and request.id == record.cancelled_by):  # a second copy must not undo an entry
        if not (attack := next((each for each in record.live() if each.asked or _only_checks(each)), None)):
            return None
        record.waiting.remove(attack)
        record.cancelled_by = request.id
    return Reply(timeline.head().number, "", [f"Cancelled the {what} that was still waiting."])


def _only_checks(pending: Pending) -> bool:
    """Whether it is a line of the GM's that has written nothing, and waits for a player's check."""
    return bool(pending.checks) and not (pending.seat or pending.resisting)


def keep(
    head: Position, record: Record, request: Request, pending: Pending | None, question: Question
) -> Pending | None:
    """A question that a player can answer too waits in the file, and so does a line that has stopped."""
    if question.is_waiting and not pending:
        if question.held and any(each.asked for each in record.live()):
            raise Refusal(
                "An attack is waiting for its defender already. Answer in their place, or cancel it."
            )
        if question.checks and any(_only_checks(each) for each in record.live()):
            raise Refusal(
                "A line is waiting for a player's check already. Roll in their place, or cancel it."
            )
        pending = Pending(request.id, list(request.texts()), head.number, question.name, asked=question.held)
        pending.onset, pending.line_hash = question.onset, request.line_hash
        record.waiting = [*(each for each in record.waiting if each.seat or not each.has_lapsed), pending]
    if pending and (question.checks or not pending.seat):
        pending.answers, pending.rolled = request.answers.defences, request.answers.checks
        pending.allows_cover = request.answers.allows_cover
    if pending and question.checks:
        pending.checks, pending.dice, pending.covered = (
            question.checks,
            request.answers.dice,
            request.answers.covered,
        )
    if pending and question.kind == "resist":
        pending.actor, pending.since, pending.asked = head.state.active, head.number, {}
        pending.resisting, pending.offer, pending.turn = question.name, question.entry, turn_of(head.state)
        pending.dice, pending.unresisted = request.answers.dice, request.answers.unresisted
    return pending


def asked(
    timeline: Timeline, request: Request, pending: Pending | None, question: Question, seated: Collection[str]
) -> Question | Waiting:
    """The question, with the request that is to be sent again. It is `Waiting` if a phone has it too."""
    question = replace(
        question,
        lines=request.texts(),
        # Others may act while a player chooses a defence. What waits lapses if that changes it.
        seen=None if pending and (question.held or question.checks) else timeline.head().number,
        id=request.id,
        answers=request.answers,
        is_waiting=bool(pending),
    )
    of_whom = [question.name] if question.kind == "resist" else question.held
    if pending and (question.checks or (not pending.seat and any(name in seated for name in of_whom))):
        return outcome(timeline, pending, question)
    return question


def outcome(timeline: Timeline, pending: Pending, question: Question | None = None) -> Waiting:
    so_far = question.so_far if question else ()
    return Waiting(pending.request, shown(timeline.head().state, pending).text, so_far, question)


def refused(timeline: Timeline, pending: Pending, refusal: Refusal) -> Waiting:
    """It is left for the GM, with the reason."""
    pending.why_not = refusal.reason.text if isinstance(refusal, RuleRefusal) else str(refusal)
    return outcome(timeline, pending)


def before_a_seats_pass(timeline: Timeline, pending: Pending | None) -> Iterator[Command]:
    """Foes resist with the engine's dice, or a player who is quick to pass would take their offers away."""
    head = timeline.head()
    if not (pending and pending.seat and isinstance(read(timeline, head, pending.lines[-1]), TurnPass)):
        return
    if head.state.active != pending.actor:
        raise Refusal(f"It is {head.state.active}'s turn, so {pending.actor} can't pass it.")
    yield from (
        Resist(who.name) for who in head.state.survivors() if who.offer and not is_known(head.state, who.name)
    )


def finish(record: Record, pending: Pending | None, line: Line) -> None:
    """To its player, a pass that has reached someone hidden must seem still to wait."""
    if not pending:
        return
    if pending.seat and isinstance(line.entries[0].command, TurnPass) and is_unseen_turn(line.state):
        pending.made_in = line.before.state.fight, line.before.state.round
    else:
        record.waiting.remove(pending)


def stopped_until(record: Record, reply: Reply) -> Pending | None:
    """The line that had stopped for the resistance check that this reply tells of."""
    check = next((event for event in reply.events if isinstance(event, RollEvent)), None)
    if reply.entries or not isinstance(check, ResistanceChecked):
        return None
    return next((each for each in record.live() if each.resisting == check.name), None)


def after_a_check(check: Reply, rest: Outcome) -> Outcome:
    """What came of the rest of the line, with the check that let it go on told first."""
    told = check.text.splitlines()
    if isinstance(rest, Reply):
        entries = (check.number, *(rest.entries or [rest.number] * rest.written))
        events, dice = check.events + rest.events, check.dice + rest.dice
        lines = told + rest.text.splitlines()
        whole = replace(rest, lines=lines, written=True, events=events, dice=dice, entries=entries)
        parts = check, rest
        return replace(whole, command=rest.command or check.command).told_by(
            lambda: "\n".join(filter(None, (each.players_text for each in parts)))
        )
    so_far = (*told, *rest.so_far)
    if isinstance(rest, Waiting) and rest.question:
        rest = replace(rest, question=replace(rest.question, so_far=so_far))
    return replace(rest, so_far=so_far)
