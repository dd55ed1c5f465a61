"""Opening, reading and writing the files that a command names."""

import glob
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from events.errors import Refusal
from events.text import printable
from fightlog import standalone
from fightlog.display import sanitised
from fightlog.fight import Fight, held
from fightlog.queries.history.evenings import Evening, Which
from fightlog.readers.formats.files import LOCK_FILE, check_size, read_bytes
from fightlog.readers.formats.text import as_utf8
from fightlog.readers.limits import FILE_BYTES

File = Annotated[str, typer.Argument(metavar="FILE", help="The fight file.", show_default=False)]
NewFile = Annotated[str, typer.Argument(metavar="NEW", help="The file to make.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")]
ForPlayers = Annotated[bool, typer.Option("--players", help="Show only what the players may know.")]
WhichFight = Annotated[
    str | None, typer.Option("--fight", metavar="N|NAME|last|2-3", help="Only this fight, or these.")
]
Since = Annotated[str, typer.Option("--since", metavar="N|pN", help="Only what came after this entry.")]
Tonight = Annotated[bool, typer.Option("--tonight", help="Only what came after the last break of six hours.")]
Who = Annotated[str, typer.Option("--who", metavar="NAME", help="Only this combatant.")]
Encoding = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="The text's encoding, such as mac-roman.")
]
Output = Annotated[str, typer.Option("-o", "--output", metavar="OUT", help="Write to this file.")]
Overwrite = Annotated[bool, typer.Option("--force", "--overwrite", help="Replace OUT if it exists.")]


def part_of(which: str | None, since: str, *, tonight: bool) -> Which:
    if (which is not None) + bool(since) + tonight > 1:
        raise typer.BadParameter("Give only one of --fight, --since and --tonight.")
    return Evening(since) if since or tonight else which


def an_entry(typed: str) -> str:
    """Only its shape is checked here, since which entry a passage is takes the fight."""
    if not re.fullmatch("[pP-]?[0-9]+", typed):
        raise typer.BadParameter("Give an entry's number, or the players' passage as in p12.")
    return typed


@contextmanager
def open_existing(path: str) -> Iterator[Fight]:
    with Fight.open(path, create=False) as fight, held(fight):
        yield fight


def with_wildcards(sources: Iterable[str]) -> list[str]:
    """The files that `*` and `?` stand for, since the shells of Windows leave that to the program.

    Typer could do it, but to every argument: `attack Goblin* area` would then depend on the folder's files.
    """
    names = []
    for source in sources:
        if {"*", "?"}.isdisjoint(source) or Path(source).exists():
            names.append(source)
            continue
        found = glob.glob(source.replace("[", "[[]"))  # noqa: PTH207, as the path may be absolute
        if not (matches := [each for each in found if not Path(each).name.startswith(LOCK_FILE)]):
            raise Refusal(f"No file matches {printable(source)}. Check its name and folder.")
        names += sorted(matches)
    return names


def read_input(source: str, encoding: str = "") -> tuple[bytes, str]:
    """A file's bytes, or standard input's for `-`, and what to call them. `encoding` is turned to UTF-8."""
    if source == "-":
        data, source = sys.stdin.buffer.read(FILE_BYTES + 1), "Standard input"
        check_size(data, source)
    else:
        data = read_bytes(Path(source))
    return as_utf8(data, printable(source), encoding), source


def write_output(pieces: Iterable[str], path: str, *, overwrite: bool) -> None:
    """Write to a file, or to standard output if the path is empty or `-`."""
    if path in ("", "-"):
        on_screen = sys.stdout.isatty()
        for piece in pieces:
            sys.stdout.buffer.write((sanitised(piece.replace("\r\n", "\n")) if on_screen else piece).encode())
    else:
        standalone.write_file(path, pieces, overwrite=overwrite)
