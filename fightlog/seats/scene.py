"""The fight as a seat's lines are read against it."""

from collections.abc import Mapping
from typing import NoReturn

from core.engine.state import State
from events.combat.abilities import Ability
from events.errors import NotAllowed
from events.setup.equipment import Weapon
from fightlog.queries.board import FightScene
from fightlog.queries.players import shown_state
from fightlog.queries.players_log import PlayersLog
from projections.players.known.world import known_world
from projections.players.sight import is_unseen_turn
from replay.timeline.timeline import Position, Timeline


def world_at(timeline: Timeline, log: PlayersLog, head: Position) -> State:
    shown = shown_state(timeline, head.number) if is_unseen_turn(head.state) else head.state
    return known_world(timeline.rulebook, shown, log.arms())


class SeatScene(FightScene):
    """It knows only the players' world, and numbers the steps as they do."""

    shows_history = False

    def __init__(self, timeline: Timeline, log: PlayersLog) -> None:
        super().__init__(timeline, 0, world_at(timeline, log, timeline.head()))
        self._log = log

    def abilities(self) -> Mapping[str, Ability | Weapon]:
        """Only those that one of the party knows."""
        known = {name for who in self.state.combatants.values() for name in who.sheet.knows or ()}
        every = super().abilities().items()
        return {name: each for name, each in every if name in known or isinstance(each, Weapon)}

    def require_step(self, entry: int) -> None:
        self._log.passage(entry)

    def _cut(self, entry: int) -> NoReturn:
        raise NotAllowed("Only the GM can correct an entry. `challenge` asks for that.")
