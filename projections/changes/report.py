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
    words: str = ""  # where the two sides would make no sentence

    def __str__(self) -> str:
        if self.words:
            return f"{self.subject}: {self.words}"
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
    winners: tuple[Difference, ...] = ()  # of each fight that is won by someone else
    fights: dict[int, int] = {}  # of each entry, if they are not all of one fight
    extent: str = ""  # of a rewind: how much goes

    def named(self, entry: int) -> str:
        return f"Entry {entry}" + (f" (fight {fight})" if (fight := self.fights.get(entry)) else "")

    def by_entry(self, *differences: Difference) -> list[str]:
        in_order = sorted(differences, key=lambda each: each.entry)
        return [f"{self.named(each.entry)}, {each}" for each in in_order]

    def headlines(self) -> list[str]:
        return [*filter(None, [self.extent]), *map(str, self.winners)]

    def new_names(self) -> list[str]:
        return [f"{old} is now called {new}." for old, new in self.renamed.items()]

    def lines(self) -> list[str]:
        """In full."""
        many = len(self.figures) > _MOST_FIGURES_SHOWN
        lines = self.new_names() + self.headlines()
        lines += self.by_entry(*self.outcomes, *(() if many else self.figures))
        if many:
            lines.append(
                f"Only figures change in entries {listed(str(each.entry) for each in self.figures)}."
            )
        lines += [*self.by_newer_rules(), *map(str, self.combatants)]
        return lines + [f"! {self.named(entry)}: {text}" for entry, text in self.flags]

    def by_newer_rules(self) -> list[str]:
        return [f"By newer rules, not this correction: entry {each.entry}, {each}" for each in self.by_rules]
