"""One seat: all that its player can do and ask. Its numbers are those of the players' passages."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from core.engine.state import Combatant
from events.errors import NoSeat, NotAllowed, Refusal, Stale
from fightlog.display import board_as_text, explanation_as_text
from fightlog.language.forms.lines import line_of
from fightlog.language.forms.model import Filled, Form, VerbChoice
from fightlog.language.guidance.completion import Completion
from fightlog.language.naming.names import resolve
from fightlog.language.reader import Query, read
from fightlog.language.writer import write
from fightlog.results import ActionChoice, Defence, SeatReply, passage_text
from fightlog.service import queries
from fightlog.service.board import players_status
from fightlog.service.looking_back import explanations, following
from fightlog.service.looking_back.players_log import PlayersLog
from fightlog.service.seats import acting, asking, reading, record, views, waiting
from fightlog.service.seats.claims import is_a_claim
from fightlog.service.seats.holders import Holders, seat_with
from fightlog.service.seats.rights import OPEN_QUERIES, OPEN_VERBS
from fightlog.service.seats.scene import SeatScene
from fightlog.service.table import forms
from projections.board.status import PlayersStatus
from projections.campaign.for_players import explain_moment
from projections.explanations.character_sheet import character_sheet
from projections.explanations.explanation import Explanation
from projections.passages import Passage
from replay.timeline.timeline import Timeline

_LOG_LENGTH = 12
_NO_CHARACTER = "This seat's character is not with the party just now. Ask the GM."


class Seat:
    def __init__(self, timeline: Timeline, log: PlayersLog, holders: Holders, digest: str) -> None:
        """Raises NoSeat."""
        self.id = digest
        self._timeline, self._log, self._holders = timeline, log, holders
        self._record(record.read(timeline))

    def _record(self, kept: record.Record) -> record.SeatRecord:
        if not (seat := seat_with(kept, self.id)):
            raise NoSeat("That is no seat's token. Ask the GM for a new link.")
        return seat

    def _character(self) -> Combatant:
        if not (who := self._holders.characters([self._record(record.read(self._timeline))]).get(self.id)):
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
        timeline = self._timeline
        if line.strip().lower() == "withdraw":
            self.withdraw()
            return SeatReply(len(self._log.latest()), "Nothing of yours is waiting now.")
        if queries.is_query(timeline.rulebook, line):
            return SeatReply(len(self._log.latest()), self._answer(line))
        self._log.latest()  # which can take long, and so is done before the file is locked
        with record.changing(timeline) as kept:
            seat = self._record(kept)
            request = acting.request_of(seat, request)
            if request == seat.declined:
                raise NotAllowed("That was turned down or withdrawn.")
            if not (kept.waiting_for(request) or acting.entries_of(timeline, request)):
                self._require_seen(seen)
                scene, name = self._scene()
                typed, state = reading.tried(scene, name, [*first, line]), timeline.head().state
                commands = [reading.in_true_terms(each, scene.state, state, self._log) for each in typed]
                as_typed = "; ".join(map(write, typed))
                who, arms = scene.state.combatants[name], self._log.arms()
                claims = any(is_a_claim(scene.state, who, arms, each) for each in typed)
                actor = self._character().name
                acting.act(timeline, kept, seat, actor, commands, request, as_typed, claims=claims)
        told = self._log.latest()
        if kept.waiting_for(request):
            return SeatReply(len(told), "That is waiting for the GM.", waiting=True)
        made = acting.entries_of(timeline, request)
        lines = (
            each for one in told[-acting.REMEMBERED :] if one.entry in made for each in one.passage.lines
        )
        return SeatReply(len(told), "\n".join(lines) or "Done.", written=True)

    def _require_seen(self, seen: int | str | None) -> None:
        if seen is not None and seen not in (
            len(self._log.latest()),
            self.seen(),
        ):
            raise Stale("The fight has moved on, so nothing was done. Look, and try again.")

    def withdraw(self) -> None:
        """Take back what waits for the GM."""
        with record.changing(self._timeline) as kept:
            for each in [each for each in kept.waiting if each.seat == self.id]:
                kept.waiting.remove(each)
                self._record(kept).declined = each.request

    def defend(self, attack: str, chosen: Defence) -> None:
        """Only the first answer counts. What the attack then needs of the GM is left for the GM."""
        timeline = self._timeline
        with record.changing(timeline) as kept:
            name = self._character().name
            live = (each for each in kept.waiting if not each.has_lapsed and name in each.asked)
            if not (found := next((each for each in live if views.attack_id(each) == attack), None)):
                raise Stale("That attack is no longer waiting. Look at what has happened.")
            held = found.asked[name]
            waiting.require_possible(held, chosen)
            shield = chosen.shield or bool(chosen.pool and held.pool_needs_shield)
            found.answers.setdefault(name, replace(chosen, shield=shield))
            if not found.unanswered():
                with suppress(Refusal):
                    waiting.go_on(timeline, kept, found, {})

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
            return (
                queries.help_on(scene.rulebook, query.rest) if query.rest else ", ".join(sorted(OPEN_VERBS))
            )
        return explanation_as_text(self.sheet() if query.verb == "sheet" else self.explain(query.rest))

    def status(self) -> PlayersStatus:
        return replace(players_status(self._timeline, None), entry=len(self._log.latest()))

    def seen(self) -> str:
        """It changes with anything that the players can see, an undo included."""
        return views.table_of(self._timeline, self._log).seen

    def log(self, since: int = 0) -> list[Passage]:
        return [each.passage for each in self._log.latest()[since:]]

    def news(self, since: int | None) -> following.News:
        return following.of_passages(self._log, since)

    def explain(self, question: str) -> Explanation:
        step = question.strip() or str(len(self._log.latest()))
        if not re.fullmatch("[0-9]{1,9}", step):
            return explanations.explain(self._timeline, step, players=True)
        return explain_moment(self._log.audience, next(self._log.moments(int(step), int(step))))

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

    def verbs(self) -> list[VerbChoice]:
        return [each for each in forms.verbs(self._timeline) if each.verb in OPEN_VERBS]

    def form(self, verb: str) -> Form:
        return asking.form(self._scene()[0], verb)

    def line(self, filled: Filled) -> str:
        return line_of(self._timeline.rulebook, filled)

    def playback(self, *, step: int | None = None, chapter: int | None = None) -> asking.SeatReplay:
        return asking.replay(self._log, step=step, chapter=chapter)
