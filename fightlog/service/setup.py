"""Setting a fight up from elsewhere: a roster, another file's settings, a party and its wounds."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from msgspec.structs import replace

from core.basics.options import in_party
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.state import Combatant, State
from core.rules.setup.combatants import first_free
from events.base import Command, Setting
from events.errors import Refusal
from events.setup.combatants import Add, Carried
from events.setup.equipment import LoadTable
from events.setup.settings import SetOption
from fightlog.language.names import resolve
from fightlog.language.newcomers import refuse_look_alikes
from fightlog.readers.rosters.model import Roster, RosterCombatant
from fightlog.readers.rosters.selection import add_command
from fightlog.readers.rosters.selection import select_combatants as select_combatants
from fightlog.results import Reply, RosterPreview
from fightlog.service.board import current_scene
from fightlog.service.commands import apply, require_seen
from projections.board.status import status_of
from replay.timeline.timeline import Timeline


def read_roster(timeline: Timeline, data: bytes, source: str) -> Roster:
    from fightlog.readers.rosters import (
        reader,  # with the libraries for every format, so it is slow to import
    )

    return reader.read_roster(data, source, current_scene(timeline).weapons())


def read_table(
    data: bytes, source: str, *, weapon: str, critical: str, sheet: str
) -> tuple[LoadTable, list[str]]:
    from fightlog.readers.tables.reader import read_attack_table, read_critical_table

    if bool(weapon) == bool(critical):
        raise Refusal("Name either the weapon or the critical table that it is for.")
    read = read_attack_table if weapon else read_critical_table
    table, notes = read(data, source, weapon or critical, sheet)
    return LoadTable(table, PurePath(source).name), list(notes)


def preview(timeline: Timeline, combatants: Iterable[RosterCombatant]) -> list[RosterPreview]:
    return _previews(timeline.rulebook, timeline.head().state, combatants)


def _previews(rulebook: Rulebook, state: State, combatants: Iterable[RosterCombatant]) -> list[RosterPreview]:
    # Each is added to a fight with nobody in it, so that a name already in use is no obstacle.
    empty = replace(state, combatants={}, round=0, active="", order=(), next_order=())
    previews = []
    for combatant in combatants:
        command = replace(add_command(combatant), count=None)
        after = rulebook.decide(empty, command, Dice(command, "")).state
        previews.append(
            RosterPreview(combatant, status_of(rulebook, after, after.combatants[combatant.name]))
        )
    return previews


def add_from_rosters(
    timeline: Timeline, combatants: Sequence[RosterCombatant], *, dry_run: bool, seen: int | None
) -> list[tuple[Reply, RosterPreview]]:
    with timeline.store.writing(keep=not dry_run):
        head = timeline.head()
        require_seen(timeline, head.number, seen)
        additions = [_addition(head.state, each) for each in combatants]
        refuse_look_alikes((name for each in additions for name in each.names()), head.state.combatants)
        replies = apply(timeline, additions, dry_run=dry_run, tied=True)
        return list(zip(replies, _previews(timeline.rulebook, head.state, combatants), strict=True))


def _addition(state: State, combatant: RosterCombatant) -> Add:
    """A group is numbered on from those already there: after Rat1 and Rat2 comes Rat3."""
    command = add_command(combatant)
    return replace(command, first=first_free(state.combatants, command.name)) if command.count else command


def settings(timeline: Timeline) -> Iterator[Command]:
    """The seed is left out, or the new fight would roll the same dice again."""
    for step in timeline.steps(timeline.head().number):
        command = step.command
        if not isinstance(command, Setting) or step.dropped or step.conflict:
            continue
        if not isinstance(command, SetOption):
            yield command
        elif kept := {key: value for key, value in command.settings.items() if key != "seed"}:
            yield SetOption(kept)


def party(timeline: Timeline, names: Sequence[str]) -> list[Add]:
    state = timeline.head().state
    named = dict.fromkeys(resolve(name, state.combatants, "combatant") for name in names)
    chosen = [state.living(name) for name in named] or [
        who for who in state.combatants.values() if who.alive and in_party(state, who)
    ]
    if not chosen:
        raise Refusal("Nobody living is on the players' side (heroes, party or players). Name who to carry.")
    return [_carried(who, timeline.rulebook.carried(who)) for who in chosen]


def _carried(who: Combatant, wounds: Carried) -> Add:
    return Add(
        who.name, replace(who.sheet, weapon=who.weapon), carried=None if wounds == Carried() else wounds
    )
