"""What the program does without a fight: armour prices, built-in tables, the schema, and writing a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from core import critical_tables
from core.engine.state import State
from core.modules.armoury import pricing
from core.modules.armoury.catalogue import CATALOGUE, outfit
from core.modules.armoury.pricing import INVULNERABLE, NO_SAVE, Kind, Piece, Price, price
from core.rulebook import STANDARD
from events.errors import Refusal
from events.storage.files.drafts import drafted
from replay.transfer import jsonl

__all__ = [
    "INVULNERABLE",
    "NO_SAVE",
    "Price",
    "armour_catalogue",
    "built_in_table",
    "export_schema",
    "on_wfrp_scale",
    "price_armour",
    "write_file",
]

_JOURNAL_START = bytes.fromhex("d9d505f920a163d7")  # SQLite's mark on one that it must roll back
_LOWEST_WFRP_TOUGHNESS = 20  # from here up, a Toughness is taken to be on WFRP's scale of tens


def armour_catalogue() -> list[Price]:
    return [price(State(), [piece]) for piece in CATALOGUE.values()]


def price_armour(
    names: Iterable[str] = (),
    *,
    save: int = NO_SAVE,
    move: float = 0,
    limited: bool = False,
    field: bool = False,
    drawback: bool = False,
    always: int = 0,
    rare: bool = False,
    natural: int = 0,
    toughness: int | None = None,
) -> Price | None:
    """Price pieces from the catalogue, plus one of your own if it has a `save`. None if there are none."""
    kind: Kind = "field" if field else "worn"
    own = Piece("your own", save, move, limited, always, rare, drawback, kind)
    pieces = outfit((name.lower().replace(" ", "-") for name in names), own, natural)
    if toughness and toughness >= _LOWEST_WFRP_TOUGHNESS:
        toughness //= 10
    return price(State(), pieces, toughness) if pieces else None


def on_wfrp_scale(level: int) -> int:
    """The least Intelligence that understands armour of this level, by the usual rules."""
    return pricing.on_wfrp_scale(State(), level)


def built_in_table(name: str) -> str:
    """The CSV text of the slash, puncture or crush critical table."""
    return critical_tables.source(name)


def export_schema() -> dict[str, Any]:
    """The JSON Schema of a line of a jsonl export."""
    return jsonl.schema(STANDARD)


def write_file(path: str, pieces: Iterable[str], *, overwrite: bool) -> None:
    """Write UTF-8 text. The file appears complete or not at all, and never replaces a fight."""
    _require_replaceable(Path(path), overwrite=overwrite)
    with drafted(path, overwrite=overwrite) as draft, Path(draft).open("wb") as file:
        file.writelines(piece.encode(errors="replace") for piece in pieces)


def _require_replaceable(path: Path, *, overwrite: bool) -> None:
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(15)
    if start == b"SQLite format 3":
        raise Refusal(f"{path} is a fight file or another database, and is never replaced. Rename OUT.")
    if start.startswith(_JOURNAL_START):
        raise Refusal(f"{path} is the journal of a fight, and is never replaced. Rename OUT.")
    if not overwrite:
        raise Refusal(f"{path} already exists. Choose another name, or add --force to replace it.")
