"""What is typed for the twins: in the open to both, or in secret to one."""

import re

from tests.secrecy.results import (
    ITS_OTHER_NAME,
    LURKER,
    MASKED,
    SECRET_MARK,
    SECRET_SPELL,
    SECRET_WEAPON,
    STALKER,
)
from tests.simulation.gm import RandomGM

SECRETS = (
    *["add {new} hidden side={side} hp=60 ob=50 ag={number}"] * 3,
    *("note ambush", "insert {entry} note ambush", "insert {entry} add {new} hidden hp=60"),
    *("damage {foe} 1", "edit {foe} db={number}", "{foe}: parry 1 force", "fix {foe_added} dodge={number}"),
    *("fix {foe_added} wounds={wounds}", "insert {entry} damage {foe} 1", "{foe}: check endurance"),
    *(
        "{lurker}: sneak {hero} force",
        "{foe}: attack {lurker} force",
        "{foe}: grapple {lurker} total=150 force",
    ),
    *['{lurker}: ready "a noise" force; {lurker}: interrupt move force'] * 3,
    *("edit {lurker} hidden", "edit {foe} hidden=off", "kill {lurker}", "leave {lurker}"),
    *['mark {hero} Hex secret rolls=+1 ob=+1 db=+1 remind="it itches" rounds=1d6'] * 3,
    *(
        "mark {hero} Doom secret rolls=+1 days=9",
        "mark {foe} Plot secret lasting ob=+1",
        "unmark {hero} Doom",
    ),
    *("mark {foe} Glamour secret ward=1", "insert {entry} mark {hero} Doom secret rolls=+1 lasting"),
    *("preset Trap rolls=-10", 'roll 2d10 "for the ambush"', "edit {foe} fate=3 skill.lore={number}"),
    *("rename {lurker} {new}", "mark {lurker} Poisoned", "edit {lurker} alias=Figure"),
    *("add {new} side=foes hp=60 encounter=ambush", "revise ambush {lurker} hp=9", "discard ambush"),
    *("add {new} hidden hp=60 encounter=trap; bring trap; discard trap", "retire {lurker}"),
    *[f"weapon {SECRET_SPELL} attack=spell; edit {{lurker}} skill.magick=60"] * 2,
    f"weapon {SECRET_WEAPON} bonus=20; add {{new}} hidden hp=60 weapon={SECRET_WEAPON}",
    f"weapon {SECRET_WEAPON} hands=0; add {{new}} hp=60 weapon={SECRET_WEAPON} encounter={SECRET_WEAPON}s",
    *[f"preset {SECRET_MARK} db=+1 secret; mark {{hero}} {SECRET_MARK}; drop {{coming}}"] * 2,
    *("drop {secret}", "fix {secret} note trap", "note trap; undo", "note trap; undo; redo"),
    "; ".join(["note filler"] * 55),  # more than lie between two snapshots
)
OPENLY = (
    "{hero}: check endurance; reroll {coming}",
    *["next"] * 10,
    "weapon spark attack=spell; {hero}: attack {foe} with=spark total={total} force",
    f"{STALKER}: attack {{hero}} total=120 force",
    f"{STALKER}: grapple {{hero}} total=150 force",
    *[f"{{hero}}: attack {STALKER} total={{total}} mod=-30 effect=hits:1 force"] * 2,
    f"{{hero}}: sneak {STALKER} trusted force",
    *("edit {foe} hidden", "edit {foe} hidden=off"),
    *(f"{MASKED}: attack {{hero}} total={{total}} force", f"{{hero}}: grapple {MASKED} total=150 force"),
    *(
        "heroes: check cool vs=75 total={total}",
        "mark foes Frightened",
        "attack foes area total={total} force",
    ),
    *("foes: attack heroes total={total} crit=50,50", "next standing"),
    *(
        "end; rest days=2; start",
        "option initiative={initiative}",
        "{hero}: attack {foe} total={total} force",
    ),
)
# The random GM has these verbs too, but seldom with what they need first.
_SELDOM_LEGAL = (
    "injure {foe} 30; {name}: aid {same} injury=1 force; aggravate {same} injury=1; ease {same} 5 injury=1",
    "leave {foe}; join {same}",
    "add Elk side=foes hp=50 encounter=wood; revise wood Elk count=2; bring wood; discard wood",
    "bleed {foe} 2; staunch {same} force",
    "prone force; stand force",
    "wield crossbow force; attack {foe} force; load force",
    "end; temper {foe}; stress {same} roll=10; breather",
)


class OpenGM(RandomGM):
    """It favours the verbs that are still `wanted`, and each name contains the stalker's other name."""

    def __init__(self, seed, wanted):
        super().__init__(seed, modules=True)
        self._wanted = wanted

    def _new(self):
        return f"{ITS_OTHER_NAME}-{super()._new()}"

    def lines(self, fight):
        """One line, or a few that go together."""
        kinds = sorted({*self._templates, *_SELDOM_LEGAL})
        rare = [kind for kind in kinds if self._wanted & set(re.findall(r"\w+", kind))]
        if rare and self.random.random() < 0.5:
            self._plan = self.random.choice(rare).split(";")
        yield self.line(fight)
        while self._plan:
            yield self.line(fight)


class LurkersGM(RandomGM):
    """Its lines name only the lurkers."""

    def line(self, fight):
        self._lurkers = names(fight, "lurker")
        return super().line(fight)

    def _fill(self, hole, *context):
        if hole in ("name", "foe", "same", "active"):
            return self.random.choice(self._lurkers)
        return super()._fill(hole, *context)


def state_of(fight):
    return fight._timeline.head().state


def names(fight, kind):
    def kind_of(who):
        if who.name.startswith(LURKER):
            return "lurker"
        return "hero" if who.sheet.side == "heroes" else "foe"

    return [who.name for who in state_of(fight).survivors() if kind_of(who) == kind] or ["nobody"]
