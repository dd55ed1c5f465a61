"""The critical tables that come with Fightlog: CSV files that a GM can copy, edit and load."""

import csv
from functools import cache

from core.notation import read_cell
from events.errors import Refusal
from events.setup.equipment import SEVERITIES, CriticalRow, CriticalTable
from events.text import quote_input, suggestion

BUILT_IN = ("slash", "puncture", "crush")


def source(name: str) -> str:
    """The text of a built-in table's file."""
    from importlib.resources import files

    if name not in BUILT_IN:
        raise Refusal(
            f"There is no built-in critical table {quote_input(name)}. {suggestion(name, BUILT_IN)}"
        )
    return files(__name__).joinpath(f"{name}.csv").read_text(encoding="utf-8")


@cache
def built_in(name: str) -> CriticalTable:
    """A built-in table, with its rows in order of severity and then of roll."""
    bands = list(csv.DictReader(source(name).splitlines()))
    rows = (
        CriticalRow(severity, *_faces(band["Roll"]), read_cell(band[severity]))
        for severity in SEVERITIES
        for band in bands
    )
    return CriticalTable(name, tuple(rows))


def _faces(roll: str) -> tuple[int, int]:
    low, _, high = roll.partition("-")
    return int(low), int(high or low)
