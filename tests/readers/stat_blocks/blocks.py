"""One stat block, in parts that a test lays out in its own way."""

from events.setup.combatants import Sheet
from fightlog.readers.rosters.reader import read_roster

HEADINGS = ["M", "WS", "BS", "S", "T", "I", "Ag", "Dex", "Int", "WP", "Fel", "W"]
FIGURES = ["4", "43", "31", "36", "38", "29", "34", "27", "26", "32", "25", "13"]
SCORES = {"ws": 43, "bs": 31, "s": 36, "t": 38, "i": 29, "ag": 34, "dex": 27, "intelligence": 26}
SCORES |= {"wp": 32, "fel": 25, "wounds": 13}
EELER = Sheet(**SCORES, dodge=44, melee=53, weapon="mace", armour="medium", shield=20)
ROWS = f"{' '.join(HEADINGS)}\n{' '.join(FIGURES)}\n"
LISTS = "Skills: Dodge 44, Melee (Basic) 53\nTraits: Armour 2\nTrappings: Club, Shield\n"
PAIRS = list(zip(HEADINGS, FIGURES, strict=True))


def read(text, source="paste"):
    return read_roster(text.encode(), source)


def one(text, source="paste"):
    (combatant,) = read(text, source).combatants
    return combatant


def with_lists(lists):
    return one(f"Eeler\n{ROWS}{lists}")


def table(rule="---", mark="{}", headings=HEADINGS, figures=FIGURES):
    rows = [
        map(mark.format, headings),
        *([[rule] * len(headings)] if rule else []),
        map(mark.format, figures),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)
