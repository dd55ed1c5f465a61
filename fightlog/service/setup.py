"""Setting a fight up from elsewhere: a roster's recruits, another file's settings, a party and its wounds."""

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
from fightlog.readers.picking import command_for
from fightlog.readers.picking import pick as pick
from fightlog.readers.recruits import Recruit, Roster
from fightlog.results import RecruitPreview, Reply
from fightlog.service.board import current_scene
from fightlog.service.commands import apply, require_seen
from projections.board.status import status_of
from replay.timeline.timeline import Timeline


def read_roster(timeline: Timeline, data: bytes, source: str) -> Roster:
    from fightlog.readers import roster  # with the libraries for every format, so it is slow to import

    return roster.read_roster(data, source, current_scene(timeline).weapons())


def read_table(
    data: bytes, source: str, *, weapon: str, critical: str, sheet: str
) -> tuple[LoadTable, list[str]]:
    from fightlog.readers.tables import read_attack_table, read_critical_table

    if bool(weapon) == bool(critical):
        raise Refusal("Name either the weapon or the critical table that it is for.")
    read = read_attack_table if weapon else read_critical_table
    table, notes = read(data, source, weapon or critical, sheet)
    return LoadTable(table, PurePath(source).name), list(notes)


def preview(timeline: Timeline, recruits: Iterable[Recruit]) -> list[RecruitPreview]:
    return _previews(timeline.rulebook, timeline.head().state, recruits)


def _previews(rulebook: Rulebook, state: State, recruits: Iterable[Recruit]) -> list[RecruitPreview]:
    # Each is added to a fight with nobody in it, so that a name already in use is no obstacle.
    empty = replace(state, combatants={}, round=0, active="", order=(), next_order=())
    previews = []
    for recruit in recruits:
        command = replace(command_for(recruit), count=None)
        after = rulebook.decide(empty, command, Dice(command, "")).state
        previews.append(RecruitPreview(recruit, status_of(rulebook, after, after.combatants[recruit.name])))
    return previews


def add_recruits(
    timeline: Timeline, recruits: Sequence[Recruit], *, dry_run: bool, seen: int | None
) -> list[tuple[Reply, RecruitPreview]]:
    with timeline.store.writing(keep=not dry_run):
        head = timeline.head()
        require_seen(timeline, head.number, seen)
        replies = apply(timeline, [_addition(head.state, each) for each in recruits], dry_run=dry_run)
        return list(zip(replies, _previews(timeline.rulebook, head.state, recruits), strict=True))


def _addition(state: State, recruit: Recruit) -> Add:
    """A group is numbered on from those already there: after Rat1 and Rat2 comes Rat3."""
    command = command_for(recruit)
    return replace(command, first=first_free(state, command.name)) if command.count else command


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
