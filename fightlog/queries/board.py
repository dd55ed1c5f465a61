"""The fight as it stands after an entry. `fightlog status` loads little but this, to start quickly."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.state import State
from core.rules.abilities import knowledge
from core.rules.field.zones import open_to
from core.rules.marks import presets
from core.rules.turns.initiative import takes_part
from events.base import Command
from events.combat.abilities import Ability
from events.entry import Step
from events.errors import NotAllowed
from events.setup.encounters import Bring, Encounter
from events.setup.equipment import Weapon
from events.storage.store import Store
from fightlog import diagnostics
from projections.board.status import PlayersStatus, Status, board
from replay.timeline.snapshots import Snapshot, StoredSnapshots
from replay.timeline.timeline import Position, Timeline


class Head(Struct, frozen=True):
    """The latest entry. Its hash also differs if the file was replaced by another of the same length."""

    number: int
    hash: str


def open_timeline(store: Store, rulebook: Rulebook) -> Timeline:
    diagnostics.log("opened", file=store.name, format=store.header.format)
    return Timeline(store, rulebook, _LoggedSnapshots(store))


class _LoggedSnapshots(StoredSnapshots):
    """Logs each corrupt snapshot once. `replay` passes over them in silence, having no logger."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._file = store.name

    def latest(self, first: int, last: int) -> Snapshot | None:
        known = set(self.bad)
        snapshot = super().latest(first, last)
        for number in sorted(self.bad - known):
            diagnostics.log("snapshot_rejected", file=self._file, snapshot=number)
        return snapshot


def position_at(timeline: Timeline, at: int | None) -> Position:
    """The fight right after entry `at`, or else now."""
    return timeline.head() if at is None else timeline.after(at)


def status(timeline: Timeline, at: int | None, *, everyone: bool = True) -> Status:
    position = _logged_position(timeline, at)
    found = board(timeline.rulebook, position.number, position.state, position.conflicts, everyone=everyone)
    if at is not None or not timeline.store.seating():
        return found
    from fightlog.queries import waiting

    return replace(found, waiting=waiting.all_shown(position.state, waiting.read(timeline)))


def players_status(
    timeline: Timeline, at: int | None, *, everyone: bool = True, count: Callable[[int], int] | None = None
) -> PlayersStatus:
    """`count` gives the number of their passages. That of the entry would count the secret ones."""
    from projections.players.board import players_board
    from projections.players.sight import is_unseen_turn

    position = _logged_position(timeline, at)
    state = position.state
    if is_unseen_turn(state):
        from fightlog.queries.players import shown_state

        state = shown_state(timeline, position.number)
    return players_board(timeline.rulebook, count(position.number) if count else 0, state, everyone=everyone)


def _logged_position(timeline: Timeline, at: int | None) -> Position:
    position = position_at(timeline, at)
    diagnostics.log("folded", file=timeline.store.name, entry=position.number, entries_walked=position.cost)
    return position


class FightScene:
    """What the command language needs to know of a fight. It implements `language.grammar.Scene`."""

    shows_history = True

    def __init__(self, timeline: Timeline, at: int, state: State) -> None:
        self.rulebook = timeline.rulebook
        self.state = state
        self._timeline = timeline
        self._at = at
        self._cuts: dict[int, tuple[State, Step]] = {}
        self._coming: dict[str, str | None] = {}  # those whom the line itself brings on, and their sides

    def verbs(self) -> Mapping[str, type[Command]]:
        from fightlog.language.grammar import commands

        off = {command for command, verb in self.rulebook.verbs.items() if not verb.is_in_play(self.state)}
        return {verb: command for verb, command in commands(self.rulebook).items() if command not in off}

    def names(self) -> Sequence[str]:
        return [*self.state.combatants, *self._coming]

    def weapons(self, *, handless: bool = False) -> Sequence[str]:
        return [name for name, weapon in weapons(self.state).items() if not (handless and weapon.hands)]

    def sides(self) -> Mapping[str, Sequence[str]]:
        sides: dict[str, list[str]] = {}
        here = {who.name: who.sheet.side for who in self.state.combatants.values()}
        for name, side in (here | self._coming).items():
            if side:
                sides.setdefault(side, []).append(name)
        return sides

    def skills(self) -> Sequence[str]:
        sheets = [who.sheet for who in self.state.combatants.values()]
        sheets += (kind.sheet for encounter in self.state.encounters.values() for kind in encounter.members)
        initiative = ["initiative"] if any(sheet.i is not None for sheet in sheets) else []
        return [*dict.fromkeys(skill for sheet in sheets for skill in sheet.skills or ()), *initiative]

    def marks(self) -> Sequence[str]:
        return list(dict.fromkeys(mark.name for who in self.state.combatants.values() for mark in who.marks))

    def presets(self) -> Sequence[str]:
        return [preset.name for preset in presets.in_play(self.state).values()]

    def abilities(self) -> Mapping[str, Ability | Weapon]:
        names = (*knowledge.abilities(self.state), *weapons(self.state))
        return {name: each for name in names if (each := knowledge.ability_or_weapon(self.state, name))}

    def encounters(self) -> Mapping[str, Encounter]:
        return {each.name: each for each in self.state.encounters.values()}

    def zones(self) -> Sequence[str]:
        return list(self.state.zones)

    def preparing(self, encounter: str) -> "FightScene":
        scene = copy(self)
        scene.state = replace(self.state, zones=open_to(self.state, encounter))
        return scene

    def having(self, arrivals: Sequence[Bring]) -> "FightScene":
        """A Troll who is dead or gone makes way, so that `Troll` stands for the Troll2 who comes on."""
        scene = FightScene(self._timeline, self._at, self.state.copy())
        for each in arrivals:
            member = self.encounters()[each.encounter].member(each.name)
            scene._coming |= dict.fromkeys(each.newcomers(), member.sheet.side if member else None)
            if (namesake := self.state.combatants.get(each.name)) and not takes_part(namesake):
                del scene.state.combatants[each.name]
        return scene

    def require_entry(self, entry: int) -> int:
        self._require_history()
        return self._timeline.require(entry, lowest=1)

    def entry_of(self, passage: int) -> int:
        from fightlog.queries.numbering import players_log

        return players_log(self._timeline).passage(passage).entry if self.shows_history else passage

    def last_line(self) -> list[int]:
        from fightlog.queries.numbering import last_line

        self._require_history()
        return last_line(self._timeline, self._at)

    def _require_history(self) -> None:
        if not self.shows_history:
            raise NotAllowed("Only the GM can name several entries.")

    def require_step(self, entry: int) -> None:
        self._cut(entry)

    def before(self, entry: int) -> "FightScene":
        return FightScene(self._timeline, self._at, self._cut(entry)[0])

    def command(self, entry: int) -> Command:
        return self._cut(entry)[1].command

    def is_dropped(self, entry: int) -> bool:
        return self._cut(entry)[1].dropped

    def _cut(self, entry: int) -> tuple[State, Step]:
        if entry not in self._cuts:
            self._cuts[entry] = self._timeline.cut(self._at, entry)[:2]
        return self._cuts[entry]


def current_scene(timeline: Timeline) -> FightScene:
    head = timeline.head()
    return FightScene(timeline, head.number, head.state)
