"""Setting a fight up from elsewhere: a roster, another file's settings, a party and its wounds."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from msgspec.structs import asdict, replace

from core.basics import skills
from core.basics.figures import sheet_as_armed
from core.basics.options import is_friend
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.dice import Dice
from core.engine.state import Combatant, State
from core.rules.setup.combatants import first_free
from events.base import Command, Setting
from events.errors import Refusal
from events.setup.combatants import Add, Carried, CombatantAdded, Sheet
from events.setup.encounters import Prepared
from events.setup.equipment import DefineWeapon, LoadTable, Weapon
from events.setup.settings import SetOption
from events.text import quote_input, suggestion
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.encounters import encounter_called
from fightlog.language.naming.names import matching, resolve
from fightlog.language.naming.newcomers import is_one_more, refuse_look_alikes
from fightlog.readers.rosters.model import Roster, RosterCombatant, check_label
from fightlog.readers.rosters.selection import add_command
from fightlog.readers.rosters.selection import select_combatants as select_combatants
from fightlog.readers.rosters.spells import missing_spells
from fightlog.readers.rosters.talents import with_presets
from fightlog.results import Reply, RosterPreview
from fightlog.service.board import current_scene
from fightlog.service.commands import apply, require_seen, transaction
from projections.board.status import status_of
from replay.timeline.timeline import Timeline


def read_roster(timeline: Timeline, data: bytes, source: str) -> Roster:
    from fightlog.readers.rosters import (
        reader,  # with the libraries for every format, so it is slow to import
    )

    return reader.read_roster(data, source, current_scene(timeline).weapons())


def encounters_as_roster(timeline: Timeline, name: str) -> Roster:
    """The one with this name, or else all of them."""
    state, source = timeline.head().state, timeline.store.name
    known = current_scene(timeline).encounters()
    if not known:
        raise Refusal(f"{source} is a fight with no prepared encounter. `fightlog carry` takes its party.")
    if name and not matching(name, known):
        raise Refusal(f"{source} has no encounter {quote_input(name)}. {suggestion(name, known)}")
    chosen = [encounter_called(name, known)] if name else known.values()
    rows = (_as_row(state, each.name, member) for each in chosen for member in each.members)
    return Roster(source, "a fight's encounters", tuple(rows))


def _as_row(state: State, encounter: str, member: Prepared) -> RosterCombatant:
    """It brings the GM's own weapons that it needs: the one in its hand, and the spells that it can cast."""
    sheet, carried = member.sheet, member.carried or Carried()
    needed = (
        each
        for each in state.weapons.values()
        if each.name == sheet.weapon or (each.attack == "spell" and _casts(sheet, each))
    )
    given = Add(
        member.name, sheet, member.count, carried=carried, together=member.together, encounter=encounter
    )
    return RosterCombatant(
        member.name,
        sheet,
        member.count or 1,
        carried.lost,
        marks=carried.marks,
        spells=tuple(DefineWeapon(**asdict(each)) for each in needed),
        prepared=given,
    )


def _casts(sheet: Sheet, spell: Weapon) -> bool:
    return bool(skills.training(sheet, spell)) or skills.usual_skill(spell) in (sheet.skills or ())


def read_table(
    data: bytes, source: str, *, weapon: str, critical: str, sheet: str
) -> tuple[LoadTable, list[str]]:
    from fightlog.readers.tables.reader import read_attack_table, read_critical_table

    if bool(weapon) == bool(critical):
        raise Refusal("Name either the weapon or the critical table that it is for.")
    read = read_attack_table if weapon else read_critical_table
    table, notes = read(data, source, weapon or critical, sheet)
    return LoadTable(table, PurePath(source).name), list(notes)


def preview(
    timeline: Timeline, combatants: Iterable[RosterCombatant], *, talents: bool
) -> list[RosterPreview]:
    state = timeline.head().state
    fitted, _ = _fitted(state, combatants, talents=talents)
    return [_preview(timeline.rulebook, state, each, each.sheet) for each in fitted]


def _fitted(
    state: State, combatants: Iterable[RosterCombatant], *, talents: bool
) -> tuple[list[RosterCombatant], list[DefineWeapon]]:
    """The combatants under this fight's presets, and the spells of theirs that it lacks."""
    marked = [with_presets(each, state.presets, talents=talents) for each in combatants]
    return missing_spells(marked, weapons(state))


def _preview(rulebook: Rulebook, state: State, combatant: RosterCombatant, sheet: Sheet) -> RosterPreview:
    # It is added to a fight with nobody in it, so that a name already in use is no obstacle.
    empty = replace(state, combatants={}, round=0, active="", order=(), next_order=())
    command = replace(add_command(combatant), sheet=sheet, count=None, together=False, encounter="")
    after = rulebook.decide(empty, command, Dice(command, "")).state
    return RosterPreview(combatant, status_of(rulebook, after, after.combatants[combatant.name]))


def add_from_rosters(
    timeline: Timeline,
    combatants: Sequence[RosterCombatant],
    *,
    talents: bool,
    encounter: str,
    dry_run: bool,
    seen: int | None,
    as_mobs: bool,
) -> list[tuple[Reply, RosterPreview]]:
    with transaction(timeline, dry_run=dry_run):
        head = timeline.head()
        require_seen(timeline, head.number, seen)
        fitted, spells = _fitted(head.state, combatants, talents=talents)
        additions = [_addition(head.state, each, encounter, as_mobs) for each in fitted]
        refuse_look_alikes((name for each in additions for name in each.newcomers()), head.state.combatants)
        for addition in additions:
            require_few_dice(addition)
        # A spell that is in nobody's hand comes last, so that the rows' entries are numbered without a gap.
        held = [each for each in spells if any(row.sheet.weapon == each.name for row in fitted)]
        commands = [*held, *additions, *(each for each in spells if each not in held)]
        replies = apply(timeline, commands, dry_run=False, tied=True)[len(held) :]
        return [
            (
                replace(reply, written=not dry_run),
                _preview(timeline.rulebook, timeline.head().state, each, _as_rolled(reply) or each.sheet),
            )
            for reply, each in zip(replies, fitted, strict=False)
        ]


def _as_rolled(reply: Reply) -> Sheet | None:
    """The sheet of the first whom an entry added."""
    return next((event.sheet for event in reply.events if isinstance(event, CombatantAdded)), None)


def _addition(state: State, combatant: RosterCombatant, encounter: str, as_mobs: bool) -> Add:
    """A group is numbered on from those already there: after Rat1 and Rat2 comes Rat3."""
    command = add_command(combatant)
    if as_mobs and command.count:
        command = replace(command, together=True)
    elif as_mobs and not (command.encounter or encounter) and is_one_more(command.name, state.combatants):
        command = replace(command, count=1)
    if command.encounter or encounter:
        return replace(command, encounter=command.encounter or check_label(encounter, "The encounter's name"))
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
        who for who in state.combatants.values() if who.alive and is_friend(state, who)
    ]
    if not chosen:
        raise Refusal("Nobody living is on the players' side (heroes, party or players). Name who to carry.")
    return [_carried(state, who, timeline.rulebook.carried(who)) for who in chosen]


def _carried(state: State, who: Combatant, wounds: Carried) -> Add:
    return Add(who.name, sheet_as_armed(state, who), carried=None if wounds == Carried() else wounds)
