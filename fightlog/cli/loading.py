"""The commands that set a fight up from other files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from events.base import Command
from events.errors import Refusal
from events.setup.weapons import LoadTable
from events.storage.store import Store
from events.text import counted, number
from fightlog import bestiary
from fightlog.cli.files import (
    DryRun,
    File,
    NewFile,
    Output,
    Overwrite,
    existing,
    read_input,
    working_on,
    write_output,
)
from fightlog.cli.playing import NOTHING_WRITTEN
from fightlog.fight import Fight
from fightlog.terminal.display import say, show_board

if TYPE_CHECKING:
    from fightlog.service.setup import Converted


def roster(
    file: File,
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SOURCE…", help="Files, - for standard input, `party` or `bestiary`."),
    ],
    picks: Annotated[
        list[str] | None, typer.Option("--pick", metavar="NAME[:COUNT]", help="Only these; may be repeated.")
    ] = None,
    side: Annotated[str, typer.Option(help="Put them all on this side.")] = "",
    hidden: Annotated[bool, typer.Option("--hidden", help="Keep them from the players.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Leave out the wounds that a file records.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Add combatants from spreadsheets, TOML, JSON, stat blocks or Foundry actors."""
    from fightlog.readers.picking import pick
    from fightlog.readers.roster import read_roster
    from fightlog.service import entries, setup

    inputs = [_roster_input(source) for source in sources]

    def add(fight: Fight) -> list[str]:
        scene = fight.scene()
        rosters = [read_roster(data, name, scene.weapons()) for data, name in inputs]
        recruits = pick(rosters, picks or (), side=side, hidden=hidden, fresh=fresh)
        replies = entries.enter_all(fight.timeline, setup.additions(scene.state, recruits), dry_run=dry_run)
        lines = []
        for each in rosters:
            lines += [f"{each.source}: read as {each.kind}.", *(f"  ! {note}" for note in each.notes)]
        for reply, converted in zip(replies, setup.preview(scene.state, recruits), strict=True):
            lines += [f"{reply.number:>2}  {_figures(converted)}"]
            lines += [f"    ! {note}" for note in converted.recruit.notes]
        added = counted(sum(recruit.count for recruit in recruits), "combatant")
        return [*lines, f"Read {added}. {NOTHING_WRITTEN}" if dry_run else f"Added {added}."]

    say("\n".join(working_on(file, add, dry_run=dry_run)))


def _roster_input(source: str) -> tuple[bytes, str]:
    if source in bestiary.BUILT_IN and not Path(source).is_file():
        return bestiary.source(source), source
    return read_input(source)


def _figures(converted: "Converted") -> str:
    recruit, who = converted
    name = who.name + f" ×{recruit.count}" * (recruit.count > 1) + f" ({who.side})" * bool(who.side)
    hp = str(who.max_hp) if who.hp == who.max_hp else f"{number(who.hp)}/{who.max_hp}"
    gear = [f"armour {who.armour}"] * (who.armour != "none") + [f"shield {who.shield}"] * bool(who.shield)
    return ", ".join(
        [f"{name}: {hp} hp", f"OB {number(who.ob)} ({who.weapon})", f"DB {number(who.db)}", *gear]
    )


def tables(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The fight file.")] = "",
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A spreadsheet or JSON file.")] = "",
    weapon: Annotated[str, typer.Option(help="Load it as this weapon's attack table.")] = "",
    critical: Annotated[str, typer.Option(help="Load it as this critical table.")] = "",
    sheet: Annotated[str, typer.Option(help="Which sheet of a workbook.")] = "",
    dry_run: DryRun = False,
    write: Annotated[str, typer.Option(help="Write out slash, puncture or crush, for editing.")] = "",
    output: Output = "",
    overwrite: Overwrite = False,
) -> None:
    """Load one of your own attack or critical tables, or write out a built-in one."""
    from core import critical_tables
    from fightlog.readers.tables import read_attack_table, read_critical_table
    from fightlog.service import entries

    if write and not (file or weapon or critical):
        write_output(["\ufeff" * bool(output), critical_tables.source(write)], output, overwrite=overwrite)
        return
    if write or not source or bool(weapon) == bool(critical):
        raise typer.BadParameter("Give FILE, SOURCE and either --weapon or --critical; or else just --write.")
    data, name = read_input(source)
    table, notes = (read_attack_table if weapon else read_critical_table)(
        data, name, weapon or critical, sheet
    )
    command = LoadTable(table, Path(name).name)
    replies = working_on(
        file, lambda fight: entries.enter_all(fight.timeline, [command], dry_run=dry_run), dry_run=dry_run
    )
    say("\n".join([replies[0].text, *(f"    ! {note}" for note in notes), *[NOTHING_WRITTEN] * dry_run]))


def new(
    file: NewFile,
    like: Annotated[str, typer.Option(metavar="FILE", help="Take its options, weapons and tables.")] = "",
) -> None:
    """Begin a fight file, with your usual options, weapons and tables."""
    from fightlog.service import setup

    commands: list[Command] = []
    if like:
        with existing(like) as usual:
            commands += setup.settings_of(usual.timeline)
    _begin(file, commands)


def carry(
    file: File,
    new: NewFile,
    names: Annotated[list[str] | None, typer.Argument(help="Who; otherwise the living party.")] = None,
) -> None:
    """Carry a party, wounds and all, into a new file with the same options, weapons and tables."""
    from fightlog.service import setup

    with existing(file) as old:
        state = old.scene().state
        commands = [*setup.settings_of(old.timeline), *setup.party_of(state, names or ())]
    _begin(new, commands)
    if state.round:
        say(f"The fight in {file} has not ended. Stun, pools and timed penalties stayed behind.")


def _begin(path: str, commands: list[Command]) -> None:
    from fightlog.service import entries

    with Store.building(path) as store:
        fight = Fight(store)
        try:
            replies = entries.enter_all(fight.timeline, commands)
        except Refusal as refusal:
            raise Refusal(f"{path} was not made. {refusal}") from None
        board = fight.status()
    say("\n".join([*(reply.text for reply in replies), f"Made {path}."]))
    if board.combatants:
        show_board(board)
