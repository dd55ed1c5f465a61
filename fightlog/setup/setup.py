"""`Fight.setup()`: what a fight is set up from, and what another can take from it."""

from collections.abc import Iterable, Iterator, Sequence

from core.basics.figures import sheet_as_armed
from core.basics.options import is_friend
from core.engine.state import Combatant, State
from events.base import Command, Setting
from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.setup.encounters import Encounter
from events.setup.settings import SetOption
from fightlog.commands.pipeline import apply
from fightlog.language.naming.names import resolve
from fightlog.results import Reply, TablesLoaded
from fightlog.setup import tables
from fightlog.setup.equipment import Equipment, equipment
from fightlog.setup.rosters import Rosters
from replay.timeline.timeline import Timeline


class Setup:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.rosters = Rosters(timeline)

    def load_tables(
        self,
        files: Sequence[tuple[bytes, str]],
        *,
        weapon: str = "",
        critical: str = "",
        sheet: str = "",
        encoding: str = "",
        dry_run: bool = False,
        seen: int | None = None,
    ) -> TablesLoaded:
        """Load the tables in these files, each given as its bytes and name, all or nothing.

        Without `weapon` or `critical`, each is named for its file or sheet, and unknown weapons are defined.
        """
        names = {"weapon": weapon, "critical": critical, "sheet": sheet, "encoding": encoding}
        return tables.load(self._timeline, files, **names, dry_run=dry_run, seen=seen)

    def equipment(self) -> Equipment:
        """The weapons, presets and loaded tables."""
        return equipment(self._timeline)

    def encounters(self) -> list[Encounter]:
        """Those that are prepared."""
        return list(self._timeline.head().state.encounters.values())

    def settings(self) -> Iterator[Command]:
        """The commands that give another fight these options, weapons and tables.

        The seed is left out, or the new fight would roll the same dice again.
        """
        for step in self._timeline.steps(self._timeline.head().number):
            command = step.command
            if not isinstance(command, Setting) or step.dropped or step.conflict:
                continue
            if not isinstance(command, SetOption):
                yield command
            elif kept := {key: value for key, value in command.settings.items() if key != "seed"}:
                yield SetOption(kept)

    def party(self, names: Sequence[str] = ()) -> list[Add]:
        """The commands that add those named, or else the living party, to another fight, wounds and all."""
        state = self._timeline.head().state
        named = dict.fromkeys(resolve(name, state.combatants, "combatant") for name in names)
        chosen = [state.living(name) for name in named] or [
            who for who in state.combatants.values() if who.alive and is_friend(state, who)
        ]
        if not chosen:
            raise Refusal(
                "Nobody living is on the players' side (heroes, party or players). Name who to carry."
            )
        return [_carried(state, who, self._timeline.rulebook.carried(who)) for who in chosen]

    def apply(self, commands: Iterable[Command]) -> list[Reply]:
        """Carry out commands such as those from `settings` and `party`, all or nothing."""
        return apply(self._timeline, commands)


def _carried(state: State, who: Combatant, wounds: Carried) -> Add:
    return Add(who.name, sheet_as_armed(state, who), carried=None if wounds == Carried() else wounds)
