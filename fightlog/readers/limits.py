"""How much a file may hold. Each limit is far above real use, and docs/rosters.md states them."""

from fightlog.readers.files import MEGABYTE

UNPACKED_BYTES = 50 * MEGABYTE
WORKBOOK_PARTS = 2_000
ROWS = 10_000
COLUMNS = 500
CELLS = 500_000
CELL_LETTERS = 32_767  # as in Excel
NESTING = 50
STAT_BLOCK_LINES = 100_000
NAME_LETTERS = 40
RECRUITS = 2_000
EXPORT_LINE_BYTES = 200 * MEGABYTE  # generous, since a correction holds every step that it changed
