"""`Fight.setup()`: what a fight is set up from."""

from collections.abc import Sequence

from events.errors import Refusal
from events.setup.encounters import Encounter
from events.text import quote_input
from fightlog.results import TablesLoaded
from fightlog.setup import tables
from fightlog.setup.equipment import Equipment, equipment
from fightlog.setup.excerpts import in_full, summary
from fightlog.setup.library import Library
from fightlog.setup.rosters import Rosters
from projections.rules_sheet import RulesSheet, rules_sheet
from replay.timeline.timeline import Timeline


class Setup:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.rosters = Rosters(timeline)
        self.library = Library(timeline)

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

    def table(self, kind: str, name: str) -> tuple[str, list[list[str]]]:
        """A loaded table's summary and rows. Its kind is "attack" or "critical"."""
        state = self._timeline.head().state
        if not (found := (state.attack_tables if kind == "attack" else state.critical_tables).get(name)):
            raise Refusal(f"No such table is loaded for {quote_input(name)}.")
        return summary(found), in_full(found)

    def rules(self) -> RulesSheet:
        """The table's summary sheet."""
        return rules_sheet(self._timeline.rulebook, self._timeline.head().state)

    def equipment(self) -> Equipment:
        """The options, weapons, presets and loaded tables."""
        return equipment(self._timeline)

    def encounters(self) -> list[Encounter]:
        """Those that are prepared."""
        return list(self._timeline.head().state.encounters.values())
