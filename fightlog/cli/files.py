"""Opening, reading and writing the files that a command names."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from events.errors import Refusal
from events.storage.database import AlreadyThere, drafted, require_file
from events.storage.store import Store
from fightlog.fight import Fight
from fightlog.readers.files import MOST_BYTES, check_size, read_bytes
from fightlog.terminal.display import harmless

T = TypeVar("T")

File = Annotated[str, typer.Argument(metavar="FILE", help="The fight file.", show_default=False)]
NewFile = Annotated[str, typer.Argument(metavar="NEW", help="The file to make.", show_default=False)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")]
ForPlayers = Annotated[bool, typer.Option("--players", help="Show only what the players may know.")]
Output = Annotated[str, typer.Option("-o", "--output", metavar="OUT", help="Write to this file.")]
Overwrite = Annotated[bool, typer.Option("--force", "--overwrite", help="Replace OUT if it exists.")]


def existing(path: str) -> Fight:
    return Fight.open(path, create=False)


def working_on(path: str, work: Callable[[Fight], T], *, dry_run: bool = False) -> T:
    """A file that is not there yet appears only if the work succeeds."""
    require_file(path, create=True)
    if dry_run and not (Path(path).exists() and Path(path).stat().st_size):
        with Fight.in_memory() as fight:
            return work(fight)
    with suppress(AlreadyThere), Store.building(path) as store:
        return work(Fight(store))
    with Fight.open(path) as fight:
        return work(fight)


def read_input(source: str) -> tuple[bytes, str]:
    """A file's bytes, or standard input's for `-`, and what to call them."""
    if source != "-":
        return read_bytes(Path(source)), source
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    check_size(data, "Standard input")
    return data, "Standard input"


def write_output(pieces: Iterable[str], path: str, *, overwrite: bool) -> None:
    """To standard output without a path. A file appears whole or not at all."""
    if path in ("", "-"):
        on_screen = sys.stdout.isatty()
        for piece in pieces:
            sys.stdout.buffer.write((harmless(piece.replace("\r\n", "\n")) if on_screen else piece).encode())
        return
    _refuse_to_replace(Path(path), overwrite=overwrite)
    with drafted(path, overwrite=overwrite) as draft, Path(draft).open("wb") as file:
        file.writelines(piece.encode(errors="replace") for piece in pieces)


def _refuse_to_replace(path: Path, *, overwrite: bool) -> None:
    if not path.is_file():
        return
    with path.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            raise Refusal(f"{path} is a fight file or another database, and is never replaced. Rename OUT.")
    if not overwrite:
        raise Refusal(f"{path} already exists. Choose another name, or add --force to replace it.")
