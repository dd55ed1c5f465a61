"""The commands that set a fight up from other files."""

from pathlib import Path
from typing import Annotated

import typer

from events.base import Command
from events.errors import Refusal
from events.setup.encounters import CombatantPrepared
from events.text import a_few, counted, listed, number
from fightlog import bestiary
from fightlog.cli.files import (
    DryRun,
    Encoding,
    File,
    NewFile,
    Output,
    Overwrite,
    open_existing,
    read_input,
    with_wildcards,
    write_output,
)
from fightlog.cli.output import NOTHING_WRITTEN
from fightlog.fight import Fight
from fightlog.fight_file import FightFile
from fightlog.readers.formats.files import is_database
from fightlog.readers.rosters.model import Roster, pack_refusal
from fightlog.setup.rosters import RosterPreview
from fightlog.terminal.output import say, show_board
from fightlog.terminal.streams import mark_saved

_MOST_NAMED = 4
# What the folder of a Foundry pack holds, and that of all a module's packs, of a module, or of a world.
_IN_A_PACK = ("CURRENT", "*.ldb", "*/CURRENT", "packs/*/CURRENT", "data/actors/CURRENT")
_PRESETS_COMMENT = """\
# The presets that come with Fightlog. `fightlog help mark` explains their keys.
# Edit this file, and load it with `fightlog run FILE SCRIPT`.
"""


def roster(
    file: File,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE…", help="Files, - for standard input, `party`, `bestiary` or `library`."
        ),
    ],
    picks: Annotated[
        list[str] | None, typer.Option("--pick", metavar="NAME[:COUNT]", help="Only these; may be repeated.")
    ] = None,
    side: Annotated[str, typer.Option(help="Put them all on this side.")] = "",
    hidden: Annotated[bool, typer.Option("--hidden", help="Keep them from the players.")] = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Leave out the wounds that a file records.")] = False,
    talents: Annotated[
        bool, typer.Option("--talents", help="Give talents and traits the figures of their presets.")
    ] = False,
    encounter: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only prepare them, for this encounter. From a fight, copy it."),
    ] = None,
    encoding: Encoding = "",
    dry_run: DryRun = False,
) -> None:
    """Add combatants from spreadsheets, TOML, JSON, stat blocks, Foundry actors or another fight."""
    if encounter is not None and not encounter.strip():
        raise typer.BadParameter("Give the encounter's name.", param_hint="--encounter")
    inputs = [
        _roster_input(source, encounter or "", encoding, bool(picks)) for source in with_wildcards(sources)
    ]

    def add(fight: Fight) -> list[str]:
        rosters = [fight.setup().rosters.read(*each) if isinstance(each, tuple) else each for each in inputs]
        added = fight.setup().rosters.add(
            rosters,
            picks or (),
            side=side,
            hidden=hidden,
            fresh=fresh,
            talents=talents,
            encounter=encounter or "",
            dry_run=dry_run,
        )
        lines = []
        for each in rosters:
            lines += [f"{each.source}: read as {each.kind}.", *(f"  ! {note}" for note in each.notes)]
        for reply, preview in added:
            lines += [f"{reply.number:>2}  {_summary(preview)}"]
            lines += [f"    {line}" for line in _abilities(preview)]
            lines += [f"    ! {note}" for note in preview.combatant.notes]
        lines += _unused_presets([preview for _, preview in added])
        total = counted(sum(preview.combatant.count for _, preview in added), "combatant")
        events = (event for reply, _ in added for event in reply.events)
        names = listed(
            dict.fromkeys(each.encounter for each in events if isinstance(each, CombatantPrepared))
        )
        done = f"Prepared {total} for {names}." if names else f"Added {total}."
        if dry_run and any(reply.fresh for reply, _ in added):
            lines.append("The hit points that were rolled are samples, which the engine will roll afresh.")
        return [*lines, f"Read {total}. {NOTHING_WRITTEN}" if dry_run else done]

    report = FightFile(file).use(add, dry_run=dry_run)
    if not dry_run:
        mark_saved()
    say("\n".join(report))


def _roster_input(source: str, encounter: str, encoding: str, picks: bool) -> tuple[bytes, str] | Roster:
    if _is_the_library(source):
        with Fight.in_memory() as fight:
            return fight.setup().library.roster(encounter, kinds=picks)
    if source in bestiary.BUILT_IN and not Path(source).is_file():
        return bestiary.source(source), source
    if Path(source).is_dir() and any(any(Path(source).glob(each)) for each in _IN_A_PACK):
        raise pack_refusal(source)
    if source != "-" and is_database(Path(source)):
        with open_existing(source) as other:
            return other.setup().rosters.of_encounters(encounter)
    return read_input(source, encoding)


def _is_the_library(source: str) -> bool:
    return source == "library" and not Path(source).is_file()


def _summary(preview: RosterPreview) -> str:
    count, who = preview.combatant.count, preview.figures
    name = who.name + (f" ×{count}" if count > 1 else "") + (f" ({who.side})" if who.side else "")
    hp = str(who.max_hp) if who.hp == who.max_hp else f"{number(who.hp)}/{who.max_hp}"
    parts = [
        f"{name}: {preview.combatant.hit_dice or f'{hp} hp'}",
        f"OB {number(who.ob)} ({who.weapon})",
        f"DB {number(who.db)}",
    ]
    if (attacks := preview.combatant.sheet.attacks or 1) > 1:
        parts.append(f"{attacks} attacks")
    if who.armour != "none":
        parts.append(f"armour {who.armour}")
    if who.shield:
        parts.append(f"shield {who.shield}")
    return ", ".join(parts)


def _abilities(preview: RosterPreview) -> list[str]:
    lists = {
        "talents and traits": [mark.name for mark in preview.combatant.marks],
        "spells": list(preview.combatant.sheet.knows or ()),
    }
    return [f"{title}: {', '.join(names)}" for title, names in lists.items() if names]


def _unused_presets(previews: list[RosterPreview]) -> list[str]:
    names = list(dict.fromkeys(name for each in previews for name in each.combatant.unused_presets))
    return [f"! --talents would apply the presets for {a_few(names, _MOST_NAMED)}."] if names else []


def presets(output: Output = "", overwrite: Overwrite = False) -> None:
    """Write out the built-in presets of marks, talents and traits as a script, for editing."""
    with Fight.in_memory() as fight:
        write_output([_PRESETS_COMMENT, fight.screen().help("presets"), "\n"], output, overwrite=overwrite)


def new(
    file: NewFile,
    like: Annotated[
        str, typer.Option(metavar="FILE|library", help="Take its options, weapons and tables.")
    ] = "",
) -> None:
    """Begin a fight file, with your usual options, weapons and tables."""
    commands: list[Command] = []
    if _is_the_library(like):
        with Fight.in_memory() as fight:
            commands = fight.setup().library.rules()
    elif like:
        with open_existing(like) as usual:
            commands = list(usual.settings())
    _create(file, commands)


def carry(
    file: File,
    new: NewFile,
    names: Annotated[list[str] | None, typer.Argument(help="Who; otherwise the living party.")] = None,
) -> None:
    """Carry a party, wounds and all, into a new file with the same options, weapons and tables."""
    with open_existing(file) as old:
        commands = [*old.settings(), *old.party(names or ())]
        still_fighting = bool(old.status().round)
    _create(new, commands)
    if still_fighting:
        say(f"The fight in {file} has not ended. Stun, pools and timed penalties stayed behind.")


def _create(path: str, commands: list[Command]) -> None:
    with Fight.creating(path) as fight:
        try:
            replies = fight.apply(commands)
        except Refusal as refusal:
            raise Refusal(f"{path} was not made. {refusal}") from None
        board = fight.status()
    mark_saved()
    say("\n".join([*(reply.text for reply in replies), f"Made {path}."]))
    if board.combatants:
        show_board(board)
