"""How much a file may hold. Each limit is far above real use, and the manual states them."""

from events.errors import Refusal

MEGABYTE = 1_000_000

FILE_BYTES = 20 * MEGABYTE
UNPACKED_BYTES = 50 * MEGABYTE  # of a workbook, which is a zip archive
WORKBOOK_PARTS = 2_000
TABLES = 200  # loaded at once
ROWS = 10_000
COLUMNS = 500
CELLS = 500_000
CELL_CHARACTERS = 32_767  # as in Excel
CRITICAL_SENTENCES = 40  # in one cell; a longer one is kept as prose
NESTING = 50  # levels of JSON or TOML
STAT_BLOCK_LINES = 100_000
STAT_BLOCK_CHARACTERS = 2_000_000  # more than a whole rulebook
MARKDOWN_MARKS = 50_000  # asterisks, brackets and the like, on which the parser spends its time
MARKDOWN_CHARACTERS = 500_000  # in the lines that have such marks
FRONT_MATTER_CHARACTERS = 20_000
NAME_CHARACTERS = 40
COMBATANTS = 2_000
ITEMS = 50_000  # skills, talents, gear and the like, of all the combatants in a file
SKILLS = 200  # of one combatant
LABELS = 80  # its talents and traits, which must leave room for other marks
SPELLS = 20
EXPORT_LINE_BYTES = 200 * MEGABYTE  # generous, since a correction holds every step that it changed


def check(source: str, found: int, limit: int, what: str) -> None:
    if found > limit:
        raise Refusal(f"{source} is past the limit of {limit:,} {what}. Give only the part that you need.")
