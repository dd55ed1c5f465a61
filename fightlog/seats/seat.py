"""One seat: all that its player can do and ask. Its numbers are those of the players' passages."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.engine.state import Combatant
from events.errors import NoSeat, NotAllowed, Refusal, Stale
from fightlog.commands.choices.losses import Says
from fightlog.commands.pipeline import Pipeline
from fightlog.commands.request import PROGRAM, SCREEN, Player, Request, Sender, whole_roll
from fightlog.commands.transactions import changing
from fightlog.display import board_as_text, explanation_as_text
from fightlog.language.forms.lines import line_of
from fightlog.language.forms.model import Filled, Form, VerbChoice
from fightlog.language.guidance.completion import Completion
from fightlog.language.guidance.help import help_text
from fightlog.language.naming.names import resolve
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from fightlog.queries import answers, waiting
from fightlog.queries.audit.for_players import players_audit
from fightlog.queries.board import players_status
from fightlog.queries.history import explanations
from fightlog.queries.holders import digest_of, seat_with
from fightlog.queries.players_log import PlayersLog
from fightlog.queries.waiting import Pending, Record, SeatRecord
from fightlog.results import ActionChoice, Answers, Defence, Reply, SeatReply, passage_text
from fightlog.screen.forms import verb_choices
from fightlog.seats import acting, asking, reading, views
from fightlog.seats.attacked import attack_id
from fightlog.seats.claims import is_a_claim
from fightlog.seats.rights import OPEN_QUERIES, OPEN_VERBS, SEATS_VERBS
from fightlog.seats.scene import SeatScene
from fightlog.seats.wishes import ASKED_VERBS, in_words
from projections.audit.doubts import PlayersAudit
from projections.board.status import PlayersStatus
from projections.campaign.for_players import explain_moment
from projections.explanations.character_sheet import character_sheet
from projections.explanations.explanation import Explanation
from projections.passages import Passage

_LOG_LENGTH = 12
_NO_CHARACTER = "This seat's character is not with the party just now. Ask the GM."


class Seat:
    def __init__(self, pipeline: Pipeline, log: PlayersLog, digest: str) -> None:
        """Raises NoSeat."""
        self.id = digest
        self._pipeline, self._timeline, self._log = pipeline, pipeline.timeline, log
        self._record(waiting.read(self._timeline))

    def _record(self, record: Record) -> SeatRecord:
        if not (seat := seat_with(record, self.id)):
            raise NoSeat("That is no seat's token. Ask the GM for a new link.")
        return seat

    def _character(self) -> Combatant:
        seat = self._record(waiting.read(self._timeline))
        if not (who := self._pipeline.holders.characters([seat]).get(self.id)):
            raise NotAllowed(_NO_CHARACTER)
        return who

    def _scene(self) -> tuple[SeatScene, str]:
        """With the name that the character has there."""
        scene, serial = SeatScene(self._timeline, self._log), self._character().serial
        if not (name := next((n for n, who in scene.state.combatants.items() if who.serial == serial), "")):
            raise NotAllowed(_NO_CHARACTER)
        return scene, name

    # Acting

    def do(
        self, line: str, *, first: Sequence[str] = (), seen: int | str | None = None, request: str = ""
    ) -> SeatReply:
        """`seen` is the number of their latest passage, or the `seen` of a phone's view."""
        if line.strip().lower() == "withdraw":
            self.withdraw()
            return SeatReply(len(self._log.latest()), "Nothing of yours is waiting now.")
        if line.strip().lower() == "dismiss":
            self._dismiss_notices()
            return SeatReply(len(self._log.latest()), "")
        if answers.is_query(self._timeline.rulebook, line):
            return SeatReply(len(self._log.latest()), self._answer(line))
        self._log.latest()  # which can take long, and so is done before the file is locked
        # The id that is stored can't be made to match another sender's, and it hides the token.
        own = digest_of(self.id + (request or secrets.token_hex()))[:32]
        sender = Sender(is_at_the_table=True, player=Player(self._require_seen, self._admit))
        outcome = self._pipeline.execute(Request([*first, line], sender, seen, own))
        told = self._log.latest()
        if (pending := waiting.read(self._timeline).waiting_for(own)) or not isinstance(outcome, Reply):
            is_own_roll = pending and pending.awaits_its_actors_check()
            return SeatReply(
                len(told), f"That is waiting for {'your roll' if is_own_roll else 'the GM'}.", waiting=True
            )
        made = outcome.entries or (outcome.number,)
        lines = (each for one in told if one.entry in made for each in one.passage.lines)
        return SeatReply(len(told), "\n".join(lines) or "Done.", written=True)

    def _require_seen(self, seen: int | str) -> None:
        if seen not in (len(self._log.latest()), self.seen()):
            raise Stale("The fight has moved on, so nothing was done. Look, and try again.")

    def _admit(self, record: Record, request: Request) -> tuple[Pending, bool]:
        (scene, name), head = self._scene(), self._timeline.head()
        typed, overridden = reading.tried(scene, name, request.texts())
        commands = [reading.in_true_terms(each, scene.state, head.state, self._log) for each in typed]
        who, arms = scene.state.combatants[name], self._log.arms()
        claims = any(is_a_claim(scene.state, who, arms, each) for each in typed)
        actor = self._character().name
        pending = Pending(request.id, list(map(write, commands)), head.number, actor, self.id)
        pending.wish, pending.own_wish = in_words(commands, actor, overridden), in_words(typed, name)
        pending.line_hash, pending.outlasts_turns = request.line_hash, typed[0].verb() in ASKED_VERBS
        self._record(record).notices = []
        return pending, acting.admit(record, head.state, pending, commands, claims=claims)

    def withdraw(self) -> None:
        """Take back what waits for the GM."""
        with changing(self._timeline) as record:
            says = Says(self._timeline, self._pipeline.holders, record)
            for each in [each for each in record.waiting if each.seat == self.id]:
                record.drop(each)
            says.tell(record, by=self.id)

    def _dismiss_notices(self) -> None:
        with changing(self._timeline) as record:
            self._record(record).notices = []

    def defend(self, attack: str, chosen: Defence) -> None:
        """Only the first answer counts."""
        with self._timeline.store.writing():
            with changing(self._timeline) as record:
                name = self._character().name
                live = (each for each in record.live() if name in each.asked)
                if not (found := next((each for each in live if attack_id(each) == attack), None)):
                    raise Stale("That attack is no longer waiting. Look at what has happened.")
                reading.require_possible(self._timeline.head().state, held := found.asked[name], chosen)
                if chosen.cover and found.onset.is_on_a_zone:
                    raise Refusal("Against an attack on a whole zone, all have the zone's cover.")
                shield = chosen.shield or bool(chosen.pool and held.pool_needs_shield)
                found.answers.setdefault(name, replace(chosen, shield=shield))
                self._record(record).notices = []
            if not found.unanswered():
                self._send_on(found)

    def roll_check(self, check: str, roll: str = "") -> None:
        """Answer one that a line has forced. A blank roll is left to the engine."""
        with self._timeline.store.writing():
            with changing(self._timeline) as record:
                asked = record.checks_of(self._character().name)
                if not (found := next((pair for pair in asked if views.check_id(*pair) == check), None)):
                    raise Stale("That check is no longer waiting. Look at what has happened.")
                pending = found[0]
                pending.rolled = pending.rolled | {found[1].key: whole_roll(roll, found[1].opens)}
            if not pending.unrolled():
                self._send_on(pending)

    def forgo_resisting(self) -> None:
        """Let a line that has stopped for this character go on without the check."""
        with self._timeline.store.writing():
            who, state = self._character(), self._timeline.head().state
            if not (found := waiting.read(self._timeline).stopped_for(state, who)):
                raise Stale("Nothing is waiting for you to resist. Look at what has happened.")
            self._send_on(found, Answers(unresisted={who.name: found.offer}))
            self._dismiss_notices()  # it was their own choice

    def _send_on(self, pending: Pending, given: Answers | None = None) -> None:
        """Whatever the GM's line then needs or meets is left for the GM."""
        with suppress(Refusal):
            self._pipeline.execute(
                Request(
                    (),
                    PROGRAM if pending.seat else SCREEN,
                    None,
                    pending.request,
                    given or Answers(),
                    resumes=True,
                )
            )

    # Asking

    def _answer(self, line: str) -> str:
        scene, name = self._scene()
        if not isinstance(query := read(line, scene), Query):
            return ""
        if query.verb not in OPEN_QUERIES:
            raise NotAllowed(f"Only the GM can use `{query.verb}`.")
        if query.verb == "status":
            return board_as_text(self.status())
        if query.verb == "log":
            return "\n".join(map(passage_text, self.log()[-_LOG_LENGTH:]))
        if query.verb == "odds":
            return asking.odds(scene, name, query.rest).text
        if query.verb == "help":
            return help_text(scene, query.rest) if query.rest else ", ".join(sorted(SEATS_VERBS))
        return explanation_as_text(self.sheet() if query.verb == "sheet" else self.explain(query.rest))

    def status(self) -> PlayersStatus:
        return replace(players_status(self._timeline, None), entry=len(self._log.latest()))

    def seen(self) -> str:
        """It changes with anything that the players can see, an undo included."""
        return views.table_of(self._timeline, self._log, self._timeline.head().number).seen

    def log(self, since: int = 0) -> list[Passage]:
        return [each.passage for each in self._log.latest()[since:]]

    def explain(self, question: str) -> Explanation:
        step = question.strip() or str(len(self._log.latest()))
        if not re.fullmatch("[0-9]{1,9}", step):
            return explanations.explain(self._timeline, step, self._log)
        return explain_moment(self._log.audience, next(self._log.moments(int(step), int(step))))

    def audit(self) -> PlayersAudit:
        return players_audit(self._timeline)

    def check_receipts(self, hashes: Sequence[str]) -> views.ReceiptsChecked:
        store = self._timeline.store
        found = store.which_of([bytes.fromhex(each) for each in hashes])
        missing = [each for each in hashes if bytes.fromhex(each) not in found]
        return views.ReceiptsChecked(digest_of(store.hash_of(0).hex()), missing)

    def sheet(self) -> Explanation:
        scene, name = self._scene()
        return character_sheet(scene.rulebook, scene.state, scene.state.combatants[name])

    def actions(self, typed: str) -> list[ActionChoice]:
        scene, name = self._scene()
        if resolve(typed, scene.names(), "combatant") != name:
            raise NotAllowed(f"This seat acts only for {name}.")
        return asking.actions(scene, name)

    def odds(self, line: str) -> asking.SeatOdds:
        return asking.odds(*self._scene(), line)

    def complete(self, text: str) -> list[Completion]:
        return asking.completions(self._scene()[0], text)

    def verbs(self, find: str = "") -> list[VerbChoice]:
        return [
            each
            for each in verb_choices(SeatScene(self._timeline, self._log), find)
            if each.verb in OPEN_VERBS
        ]

    def form(self, verb: str) -> Form:
        return asking.form(self._scene()[0], verb)

    def line(self, filled: Filled) -> str:
        return line_of(self._timeline.rulebook, filled)

    def playback(self, *, step: int | None = None, chapter: int | None = None) -> asking.SeatReplay:
        return asking.replay(self._log, step=step, chapter=chapter)
