"""`Fight.seating()`: the GM's side of the seats, and of what waits."""

from hashlib import sha256

from events.errors import Refusal
from events.text import quote_input
from fightlog.commands.choices.losses import Says
from fightlog.commands.pipeline import Pipeline, done
from fightlog.commands.replies import reply_again
from fightlog.commands.request import SCREEN, Request, Sender
from fightlog.commands.transactions import changing
from fightlog.language.naming.names import exactly, resolve
from fightlog.queries import waiting
from fightlog.queries.holders import digest_of
from fightlog.queries.players_log import PlayersLog
from fightlog.results import ActionChoice, Question, Reply, Waiting
from fightlog.seats import asking, views
from fightlog.seats.scene import SeatScene, world_at
from fightlog.seats.seat import Seat
from projections.board.status import WaitingShown
from projections.explanations.needs import to_resist
from projections.players.sight import is_known


class Seating:
    def __init__(self, pipeline: Pipeline, log: PlayersLog) -> None:
        self._pipeline, self._log = pipeline, log
        self._timeline, self._holders = pipeline.timeline, pipeline.holders

    def give(self, name: str) -> tuple[str, str]:
        """The character's name, and a token in place of any earlier one."""
        with changing(self._timeline) as kept:
            return self._holders.give(kept, name)

    def revoke(self, typed: str) -> str:
        with changing(self._timeline) as kept:
            if not (name := exactly(typed, self._holders.names(kept).values())):
                raise Refusal(f"Nobody called {quote_input(typed)} has a seat.")
            self._holders.revoke(kept, name)
            return name

    def ask_first(self, asks: bool) -> None:
        """Whether a seat's action waits for the GM's tap."""
        with changing(self._timeline) as kept:
            kept.asks_first = asks

    def seat(self, token: str) -> Seat:
        """Raises NoSeat."""
        self._timeline.store.head()  # which takes the file as it is now
        return Seat(self._pipeline, self._log, digest_of(token))

    def actions(self, typed: str) -> list[ActionChoice]:
        scene = SeatScene(self._timeline, self._log)
        if not is_known(scene.state, name := resolve(typed, scene.names(), "combatant")):
            raise Refusal("The players are told this only of their own characters.")
        return asking.actions(scene, name)

    def stamp(self) -> str:
        """It changes whenever the seats do, or what is waiting."""
        return sha256(self._timeline.store.seating()).hexdigest()[:16]

    def overview(self) -> views.Overview:
        kept = waiting.read(self._timeline)
        shown = waiting.all_shown(self._timeline.head().state, kept)
        claims = [claim for each in kept.waiting if (claim := each.claim())]
        return views.Overview(list(self._holders.names(kept).values()), kept.asks_first, shown, claims)

    def waiting(self) -> list[WaitingShown]:
        return self.overview().waiting

    def phones(self) -> tuple[views.Table, dict[str, views.Own]]:
        """What they all show, and each seat's own part by its id."""
        timeline, log = self._timeline, self._log
        # Both are of one entry, whatever is written meanwhile. Or else a button's `seen` would be stale.
        kept, head = waiting.read(timeline), timeline.head()
        table, world = views.table_of(timeline, log, head.number), world_at(timeline, log, head)
        shown = {who.serial for who in world.combatants.values()}
        characters = self._holders.characters(kept.seats)
        return table, {
            seat.digest: views.own_of(timeline.rulebook, log, head.state, world, kept, seat, who)
            if (who := characters.get(seat.digest)) and who.serial in shown
            else views.Own()
            for seat in kept.seats
        }

    def go_on(self, request: str, sender: Sender = SCREEN) -> Reply | Question | Waiting:
        """Carry out what waits, or else ask the GM what it still needs, even in a player's place."""
        outcome = self._pipeline.execute(Request((), sender, id=request, resumes=True))
        return outcome.question if isinstance(outcome, Waiting) and outcome.question else outcome

    def offer_to_resist(self, name: str) -> Question:
        """For the GM to be asked about an offer that has opened, while no line waits for it."""
        needs = to_resist(self._timeline.rulebook, self._timeline.head().state, name)
        hint = "Enter lets the engine roll, n for not now"
        return Question("resist", f"Roll for {name} to resist", hint, name=name, needs=needs)

    def so_far(self, request: str) -> Reply | None:
        """What a line that had to wait has come to, since a player's answer may have sent it on."""
        made = self._pipeline.repeats.entries_of(request)
        return reply_again(self._timeline, made) if made else None

    def allow(self, request: str) -> Reply:
        """Carry out a seat's request with no questions, just as if it had not had to wait.

        If it forces a check on a seated character, it is not written until that is rolled.
        """
        outcome = self._pipeline.execute(Request((), id=request, resumes=True))
        return (
            Reply(self._timeline.head().number, "", [outcome.text])
            if isinstance(outcome, Waiting)
            else done(outcome)
        )

    def dismiss(self, request: str) -> None:
        with changing(self._timeline) as kept:
            if found := kept.waiting_for(request):
                says = Says(self._timeline, self._holders, kept)
                kept.drop(found)
                says.tell(kept)
