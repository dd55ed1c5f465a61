"""The manual's tables of options, written into the pages that are named: `python -m tools.options PAGE…`."""

import re
import sys
from pathlib import Path

from core.rulebook import STANDARD
from fightlog.language.guidance.usage import option_values
from tools.reference import table

# A page asks for a topic's table with this comment. The table follows it directly.
TABLE = re.compile(r"<!-- options: (.+) -->\n(?:\|.*\n)*")


def _table(asked: re.Match[str]) -> str:
    options = (each for each in STANDARD.options.values() if each.topic == asked[1])
    rows = [(f"`{each.key}`", option_values(each), each.help) for each in options]
    return f"<!-- options: {asked[1]} -->\n{table(('Option', 'Default; others', 'Is'), rows)}\n"


def filled_in(page: str) -> str:
    return TABLE.sub(_table, page)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(filled_in(path.read_text("utf-8")), encoding="utf-8", newline="\n")
