"""A scene with no fight behind it."""

from core.rulebook import STANDARD
from events.combat.abilities import Ability
from events.errors import Refusal
from events.setup.combatants import Sheet
from events.setup.encounters import Encounter, Prepared
from fightlog.language.grammar import commands
from fightlog.language.reader import read

NAMES = ("Aldric", "Brynn", "Grub", "Goblin1", "Goblin2", "Goblin10", "Nob", "Big Orc", "Shield", "O'Brien")


class Stage:
    rulebook = STANDARD
    shows_history = True

    def __init__(self, names=NAMES, standing=None):
        self._names = names
        self._standing = standing

    def verbs(self):
        return commands(STANDARD)

    def names(self):
        return self._names

    def weapons(self, *, handless=False):
        return ("unarmed",) if handless else ("sword", "dagger", "spear", "bow", "crossbow", "heavy-crossbow")

    def sides(self):
        return {
            "goblins": [name for name in self._names if name.startswith("Goblin")],
            "heroes": ["Aldric", "Brynn"],
        }

    def skills(self):
        return ("lore-magic",)

    def marks(self):
        return ("Poisoned",)

    def presets(self):
        return ("Poisoned", "Undead")

    def abilities(self):
        return {
            "bless": Ability("bless", gives="Blessed"),
            "mend": Ability("mend", heal=5),
            "dart": Ability("dart", attack="crush"),
        }

    def encounters(self):
        return {"ford": Encounter("ford", (Prepared("Orc", Sheet(hp=9), 2), Prepared("Goblin", Sheet(hp=9))))}

    def zones(self):
        return ("road", "wall", "North Gate", "off")

    def preparing(self, encounter):
        return self

    def having(self, arrivals):
        return Stage(
            (*self._names, *(name for each in arrivals for name in each.newcomers())), self._standing
        )

    def require_step(self, entry):
        pass

    def require_entry(self, entry):
        return entry

    def entry_of(self, passage):
        return passage + 3

    def last_line(self):
        return [5]

    def is_dropped(self, entry):
        return False

    def before(self, entry):
        self.command(entry)
        return self

    def command(self, entry):
        if entry != 5:
            raise Refusal(f"There is no entry {entry}.")
        return self._standing


def with_entry_five(line):
    return Stage(standing=read(line, Stage()))
