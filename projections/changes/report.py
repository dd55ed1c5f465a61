"""The shape of an answer to a correction, an undo or a rewind."""

from msgspec import Struct

from events.text import listed

# With more entries than this in which only figures changed, they are named together on one line.
_MOST_FIGURES_SHOWN = 6
NEW_DICE = "The engine rolled new dice"


class Difference(Struct, frozen=True):
    """One side is empty where something is only gained, or only lost."""

    subject: str
    before: str
    after: str
    entry: int = 0
    flips: bool = False  # a roll comes out another way, and not just at another figure

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.subject}: {self.before} → {self.after}"
        return f"{self.subject}: " + (f"now {self.after}" if self.after else f"no longer {self.before}")


class Changes(Struct, frozen=True):
    outcomes: tuple[Difference, ...] = ()
    by_rules: tuple[Difference, ...] = ()  # outcomes that a newer rules version changes by itself
    combatants: tuple[Difference, ...] = ()
    flags: tuple[tuple[int, str], ...] = ()
    figures: tuple[Difference, ...] = ()  # entries in which the same happens, but with other figures
    renamed: dict[str, str] = {}  # each old name, and the new one
    falls: tuple[Difference, ...] = ()  # who goes down or dies in another entry; the outcomes name these too
    causes: dict[int, str] = {}  # of the conflicts, each as its code
    sample: str = ""  # of a preview: which dice are only samples, and what hangs on them

    def lines(self) -> list[str]:
        """In full."""
        lines = [f"{old} is now called {new}." for old, new in self.renamed.items()]
        many = len(self.figures) > _MOST_FIGURES_SHOWN
        shown = sorted((*self.outcomes, *(() if many else self.figures)), key=lambda each: each.entry)
        lines += [f"Entry {each.entry}, {each}" for each in shown]
        if many:
            lines.append(
                f"Only figures change in entries {listed(str(each.entry) for each in self.figures)}."
            )
        lines += [
            f"By newer rules, not this correction: entry {flip.entry}, {flip}" for flip in self.by_rules
        ]
        lines += map(str, self.combatants)
        return lines + [f"! Entry {entry}: {text}" for entry, text in self.flags]
