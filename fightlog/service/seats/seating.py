"""The GM's side of the seats."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from msgspec.structs import replace

from events.challenges import Challenge
from events.errors import Refusal
from events.history import Undo
from events.text import quote_input
from fightlog.language.grammar import verb_of
from fightlog.language.naming.names import exactly, resolve
from fightlog.results import ActionChoice, Defence, Question, Reply, WaitingShown
from fightlog.service import commands, dialogue
from fightlog.service.looking_back.players_log import PlayersLog
from fightlog.service.seats import asking, record, views, waiting
from fightlog.service.seats.holders import Holders, digest_of
from fightlog.service.seats.scene import SeatScene, world_now
from fightlog.service.seats.seat import Seat
from projections.players.sight import is_known
from replay.timeline.timeline import Timeline


class Seating:
    def __init__(self, timeline: Timeline, log: PlayersLog) -> None:
        self._timeline, self._log, self._holders = timeline, log, Holders(timeline)

    def give(self, name: str) -> tuple[str, str]:
        """The character's name, and a token in place of any earlier one."""
        with record.changing(self._timeline) as kept:
            return self._holders.give(kept, name)

    def revoke(self, typed: str) -> str:
        with record.changing(self._timeline) as kept:
            if not (name := exactly(typed, self._holders.names(kept).values())):
                raise Refusal(f"Nobody called {quote_input(typed)} has a seat.")
            self._holders.revoke(kept, name)
            return name

    def ask_first(self, asks: bool) -> None:
        """Whether a seat's action waits for the GM's tap."""
        with record.changing(self._timeline) as kept:
            kept.asks_first = asks

    def seat(self, token: str) -> Seat:
        """Raises NoSeat."""
        self._timeline.store.head()  # which takes the file as it is now
        return Seat(self._timeline, self._log, self._holders, digest_of(token))

    def actions(self, typed: str) -> list[ActionChoice]:
        scene = SeatScene(self._timeline, self._log)
        if not is_known(scene.state, name := resolve(typed, scene.names(), "combatant")):
            raise Refusal("The players are told this only of their own characters.")
        return asking.actions(scene, name)

    def stamp(self) -> str:
        """It changes whenever the seats do, or what is waiting."""
        return sha256(self._timeline.store.seating()).hexdigest()[:16]

    def overview(self) -> views.Overview:
        kept = record.read(self._timeline)
        shown = [views.shown(each) for each in kept.waiting if not each.made_in]
        return views.Overview(list(self._holders.names(kept).values()), kept.asks_first, shown)

    def waiting(self) -> list[WaitingShown]:
        return self.overview().waiting

    def phones(self) -> tuple[views.Table, dict[str, views.Own]]:
        """What they all show, and each seat's own part by its id."""
        timeline, log = self._timeline, self._log
        table, kept, world = views.table_of(timeline, log), record.read(timeline), world_now(timeline, log)
        shown = {who.serial for who in world.combatants.values()}
        state, characters = timeline.head().state, self._holders.characters(kept.seats)
        return table, {
            seat.digest: views.own_of(timeline.rulebook, log, state, world, kept, seat, who)
            if (who := characters.get(seat.digest)) and who.serial in shown
            else views.Own()
            for seat in kept.seats
        }

    def submit(self, line: str, *, first: Sequence[str], seen: int, request: str) -> Reply | Question | None:
        """Like `Fight.submit`, but None if it is an attack that now waits for a seated defender."""
        timeline = self._timeline
        is_undo = verb_of(timeline.rulebook, line.strip().lower()) == Undo.verb()
        seen = seen if is_undo else self._past_challenges(seen)
        if record.read(timeline).seats:
            with record.changing(timeline) as kept:
                is_current = commands.is_current(timeline, timeline.head().number, seen)
                seen = timeline.head().number if is_current else seen
                attack = next((each for each in kept.waiting if each.asked and not each.has_lapsed), None)
                if is_current and is_undo and attack:  # it is the GM's latest action, though it is no entry
                    kept.waiting.remove(attack)
                    return Reply(seen, "", [f"Cancelled {attack.actor}'s attack, which was still waiting."])
                seated = {who.name for who in self._holders.characters(kept.seats).values()}
                pending = Question("defence", "", "", line, seen, first=tuple(first))
                if is_current and waiting.held_for_seats(timeline, kept, pending, request, seated):
                    return None
        return dialogue.submit(timeline, line, seen=seen, request=request, first=first, every_die=True)

    def _past_challenges(self, seen: int) -> int:
        """A challenge changes nothing, so one that comes in under the GM's hands makes nothing stale."""
        head = self._timeline.head().number
        if not 0 <= seen < head:
            return seen
        later = self._timeline.log.entries(seen + 1, head)
        idle = (each.only_shows_dice or (each.seat and isinstance(each.command, Challenge)) for each in later)
        return head if all(idle) else seen

    def go_on(self, request: str) -> Reply | Question:
        """Carry out what waits, or else ask what it still needs."""
        with record.changing(self._timeline) as kept:
            found = waiting.still_waiting(self._timeline, kept, request)
            if found.only_claims:
                return waiting.allow(self._timeline, kept, found)
            return waiting.go_on(self._timeline, kept, found, None)

    def allow(self, request: str) -> Reply:
        """Carry out a seat's request with no questions, just as if it had not had to wait."""
        with record.changing(self._timeline) as kept:
            found = waiting.still_waiting(self._timeline, kept, request)
            if not (found.seat and isinstance(reply := waiting.allow(self._timeline, kept, found), Reply)):
                raise Refusal("That is the GM's own attack. Go on with it on the GM screen.")
            return reply

    def answer(
        self, question: Question, given: str | Mapping[str, Defence], request: str = ""
    ) -> Reply | Question | None:
        """Of a question from `submit` or `go_on`. A defender's own answer counts, if it came first."""
        timeline, question = self._timeline, replace(question, seen=self._past_challenges(question.seen))
        if not question.waiting:
            return dialogue.answer(timeline, question, given, request=request)
        with record.changing(timeline) as kept:
            found = waiting.still_waiting(timeline, kept, question.waiting)
            if question.kind == "defence":
                return waiting.go_on(timeline, kept, found, {} if isinstance(given, str) else given)
            outcome = dialogue.answer(timeline, question, given, request=found.request)
            if isinstance(outcome, Reply):
                kept.waiting.remove(found)
            return outcome

    def dismiss(self, request: str) -> None:
        with record.changing(self._timeline) as kept:
            if found := kept.waiting_for(request):
                kept.waiting.remove(found)
                for seat in kept.seats:
                    seat.declined = request if seat.digest == found.seat else seat.declined
