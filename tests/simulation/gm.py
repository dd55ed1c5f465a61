"""The one generator of random fights: a GM who types plausible lines with every verb, and corrects them.

Many lines are refused, and that is part of the test.
"""

import random
import re
from contextlib import suppress
from functools import cache

from core import critical_tables
from core.basics.weapons import weapons
from core.engine.options import Number
from core.modules.armoury.catalogue import CATALOGUE
from core.rulebook import STANDARD
from events.setup.equipment import AttackRow, AttackTable, Cell, LoadTable
from fightlog import Refusal
from fightlog.commands.request import PROMPT, SCREEN, Request, answered
from fightlog.language.writer import write
from fightlog.readers.tables.reader import CRITICAL, read_table
from fightlog.results import Defence, Question, Waiting
from tests.simulation.lines import BASE, FIELD, MODULES
from tests.simulation.mistakes import mistyped
from tests.support import new_fight, state_of, timeline_of

_ATTACK_TABLE = AttackTable(
    "mace",
    tuple(
        AttackRow(
            low,
            low + 29,
            tuple(Cell(max(0, low - 60 - at) // 3, "ABCF"[low // 40] * (low > 80)) for at in range(20)),
        )
        for low in range(1, 150, 30)
    ),
)
_CRITICALS = """Roll,A,B,C,D,E
1-40,{0},{0},{0},{0},{0}
41-60,A nick. stuned:2,+2H,Foe will die. +3H,+4H ∑,+5H 2∑
61-100,+1H,{0},+3H ∫,Ow. +4H (-10),If no helm foe dies in 6 rounds. +5H
""".format("A knock. with helmet: +2H w/o helmet: +6H ∑")
_OWN_CRITICALS = read_table(CRITICAL, _CRITICALS.encode(), "own.csv", "slash").table
_MARKS = (
    *("Frightened", "Poisoned", "Regenerate", "Painless", "Swarm", "Hexed", '"Strike Mighty Blow"'),
    *("Blessed ob=+10 db=+5 rounds=2", "Cursed rolls=-40 secret", "Feverish hp=-2 days=15"),
)
_STRIKES = ("penetrate", "sunder", "grapple", "intercept", "impale")


@cache
def _weighted(table):
    rows = [line.split(" ", 1) for line in table.splitlines() if line]
    return [row for weight, row in rows for _ in range(int(weight))]


@cache
def _words_by_row(table):
    rows = (line.split(" ", 1)[1] for line in table.splitlines() if line)
    return {row: set(re.findall(r"(?:^|[:;] |[{|])([a-z]+)(?![a-z=]|}:)", row)) for row in rows}


class RandomGM:
    def __init__(
        self,
        seed,
        *,
        modules=False,
        more="",
        only="",
        wanted=frozenset(),
        holes=None,
        prefix="F",
        fair=False,
        field=False,
    ):
        """`more` is a further table of lines, and `only` one in place of all others.

        It favours the verbs that are in the set `wanted` at the time. `holes` has a suite's own, each as a
        function from the state to what may fill it. Each new name begins with `prefix`. With `fair` dice
        the fight has no seed. With a `field`, it begins on one and types FIELD too.
        """
        self.random = random.Random(seed)
        self._table = only or BASE + MODULES * modules + more + FIELD * 2 * field
        self._wanted, self._holes, self._prefix = wanted, holes or {}, prefix
        self._added = self._row_began = 0
        self._plan = []
        self._foe = "nobody"
        self._fight = self._state = None
        dice = "flank=15" if fair else f"seed={seed}"
        self.opening = f"option {dice} {'gritty=on armoury=on' * modules}\n"
        self.opening += "\n".join(f"add {self._new()} {self._sheet()}" for _ in range(4))
        if field:
            self.opening += f"\nfield {self.random.choice(['open', 'doorway', 'bridge', 'ambush'])}"
        self.opening += "\nstart"

    def begin(self, fight=None):
        """A fight that has just started, with four combatants."""
        fight = fight or new_fight()
        fight.run(self.opening)
        return fight

    def play(self, fight, *, lines=None, entries=None, history=0.0):
        """Types so many lines, or up to so many entries. Gives each that is accepted, with its reply."""
        typed = 0
        while typed != lines and not (entries and fight.head().number >= entries):
            line, typed = self.line(fight, history), typed + 1
            with suppress(Refusal):
                yield line, fight.do(line)

    def line(self, fight, history=0.0):
        """`history` is the share of lines that undo or correct."""
        if history and self.random.random() < history:
            return self.history_line(fight)
        if not self._plan:
            self._plan_a_row(fight, self._table)
        self._fight, self._state = fight, state_of(fight)
        template = self._plan.pop(0).strip()
        if template == "either-or table":
            return write(LoadTable(_OWN_CRITICALS))
        if template == "table":
            tables = [_ATTACK_TABLE, critical_tables.built_in("crush"), _OWN_CRITICALS, _OWN_CRITICALS]
            return write(LoadTable(self.random.choice(tables)))
        pieces = template.replace("}", "{").split("{")
        return "".join(self._fill(piece) if index % 2 else piece for index, piece in enumerate(pieces))

    def row(self, fight, table=""):
        """Lines that go together, of this table or its own. Each is made only when it is asked for."""
        self._plan_a_row(fight, table or self._table)
        while self._plan:
            yield self.line(fight)

    def _plan_a_row(self, fight, table):
        rare = self._wanted and [row for row, words in _words_by_row(table).items() if words & self._wanted]
        rows = rare if rare and self.random.random() < 0.8 else _weighted(table)
        self._plan, self._row_began = self.random.choice(rows).split(";"), fight.head().number + 1

    def history_line(self, fight):
        last = fight.head().number
        entry = max(1, last - int(self.random.expovariate(1 / 12)))
        change = self.random.choice(
            ["shield", "-shield", self._roll(), "mod=+30", "hp=30", "pool=10", "force", "covered=yes"]
        )
        return self.random.choice(
            [
                *("undo", "undo", f"undo {self.random.randint(2, 6)}", "redo", "redo 2"),
                *(f"rewind {entry}", f"rewind {entry} keep", f"drop {entry}", f"reroll {entry}"),
                *(f"fix {entry} {change}", f"fix {entry} {self._roll()}", f"fix {entry} {self.line(fight)}"),
                f"insert {entry} {self.line(fight)}",
            ]
        )

    def correction(self, fight, step):
        """A line that corrects this step, and its reverse as a GM would type it. A reroll has none."""
        choice, number, last = self.random.choice, step.number, fight.head().number
        restore, take_out = f"fix {number} {write(step.command)}", f"drop {last + 1}"
        names = list(timeline_of(fight).cut(last, number)[0].combatants)
        return choice(
            [
                *[(f"fix {number} {mistyped(self.random, step.command, names)}", restore)] * 6,
                (f"fix {number} {self.line(fight)}", restore),
                (f"drop {number}", restore),
                *[(f"insert {number} {self.line(fight)}", take_out)] * 2,
                (f"insert {number} injure {choice(names or [''])} 30 at=hand", take_out),
                (f"insert {number} kill {choice(names or [''])}", take_out),
                (f"reroll {number}", ""),
            ]
        )

    def send(self, fight, line):
        """As the prompt or the screen would. Gives each outcome, and then answers it. Raises Refusal."""
        sender = self.random.choice([PROMPT, SCREEN])
        request = Request([line], sender, id=f"{self.random.getrandbits(64):x}")
        while request:
            yield (outcome := fight.execute(request))
            question = outcome.question if isinstance(outcome, Waiting) else outcome
            if not isinstance(question, Question) or self.random.random() < 0.08:  # it is left unanswered
                return
            request = answered(question, self.answer(question), sender)

    def answer(self, question, *, typed=False):
        """Unless its dice are all `typed`, it leaves some to the engine."""
        faces = [str(self.random.randint(1, question.sides)) for _ in range(3)] + [""] * (not typed)
        cover = [] if typed else [dict.fromkeys(question.held, Defence(cover=10))]  # as a phone may claim
        answers = {
            "confirm": ["y", "y", "", "n"],
            "cover": ["y", "n", ""],
            "defence": ["", "", "n", "all", "s", "10", *cover],
            "claim": ["y", "n"],
            "check": [str(self.random.randint(6, 95)), "all", ""],
            "die": faces,
            "resist": [*faces, "95", "n"],
            "wait": ["y", "y", "y", ""],
        }
        return self.random.choice(answers[question.kind])

    def _fill(self, hole):
        choice = self.random.choice
        if "|" in hole:
            return choice(hole.split("|"))
        state = self._state
        if span := re.fullmatch(r"([0-9]+)\.\.([0-9]+)", hole):
            return str(self.random.randint(*map(int, span.groups())))
        if hole in self._holes:
            self._foe = choice(self._holes[hole](state) or ["nobody"])
            return str(self._foe)
        if hole == "same":
            return self._foe
        living = [name for name, who in state.combatants.items() if who.alive] or ["nobody"]
        if hole == "foe" and (self._foe not in living or self.random.random() < 0.6):
            self._foe = choice(living)
        if hole == "hurt":
            self._foe = choice([who.name for who in state.survivors() if who.injuries] or living)
        if hole == "opponent":
            own = state.combatants[state.active].sheet.side if state.active else "foes"
            self._foe = choice([who.name for who in state.survivors() if who.sheet.side != own] or living)
        injuries = len(state.combatants[self._foe].injuries) if self._foe in state.combatants else 0
        side = state.combatants[state.active].sheet.side if state.active else "foes"
        here = state.combatants[state.active].zone if state.active else ""
        fillers = {
            "hurt": lambda: self._foe,
            "injury": lambda: self.random.randint(1, max(1, injuries)),
            "unique": lambda: f"wound {self.random.getrandbits(32)}",
            "name": lambda: choice(living),
            "foe": lambda: self._foe,
            "offered": lambda: choice([who.name for who in state.survivors() if who.offer] or living),
            "allies": lambda: side,
            "opponents": lambda: "foes" if side == "heroes" else "heroes",
            "opponent": lambda: self._foe,
            "zone": lambda: choice(list(state.zones) or ["road"]),
            "near": lambda: choice([who.name for who in state.survivors() if who.zone == here] or living),
            "carried": lambda: '{\\"lost\\":7,\\"bleed\\":1}',
            "active": lambda: state.active or "nobody",
            "latest": lambda: self._fight.head().number,
            "first": lambda: self._row_began,
            "recent": lambda: max(1, self._fight.head().number - self.random.randint(0, 20)),
            "challenge": lambda: choice([each.entry for each in state.challenges[-2:]] or [1]),
            "new": self._new,
            "sheet": self._sheet,
            "roll": self._roll,
            "option": self._option,
            "house_rule": self._house_rule,
            "side": lambda: choice(["heroes", "foes"]),
            "group": lambda: choice(["heroes", "foes", "F*", f"{choice(living)},{choice(living)}"]),
            "encounter": lambda: choice(list(state.encounters) or ["none"]),
            "mark": lambda: choice(_MARKS),
            "small": lambda: self.random.randint(0, 9),
            "tens": lambda: self.random.randint(1, 4) * 10,
            "weapon": lambda: choice(list(weapons(state))),
            "strike": lambda: choice(_STRIKES),
            "piece": lambda: choice(list(CATALOGUE)),
            "change": lambda: choice(
                ["hp=90", "armour=heavy", "at=7", "hidden", "hidden=off", "shield=20", "t=45"]
            ),
            "manner": lambda: choice(
                [*[""] * 8, "flank", "rear", "charge", "cost=60", "pace=walk", "area", "also"]
            ),
            "defence": lambda: choice(
                [
                    *[""] * 8,
                    "pool=10",
                    "shield",
                    "dodge",
                    "block",
                    "deflect=99,90",
                    f"guard={choice(living)}:10",
                ]
            ),
        }
        return str(fillers[hole]())

    def _new(self):
        self._added += 1
        return f"{self._prefix}{self._added}x"

    def _sheet(self):
        number, choice = self.random.randint, self.random.choice
        weapons = ["sword", "sword", "mace", "spear", "maul", "bow", "crossbow", "heavy-crossbow"]
        return (
            f"side={choice(['heroes', 'foes'])} wounds={number(8, 30)} melee={number(30, 90)} bs=50 "
            f"t={number(20, 50)} dodge={number(20, 60)} int=50 {choice(['', 'shield=20'])} "
            f"{choice(['', 'armour=light', 'at=12'])} weapon={choice(weapons)}"
        )

    def _roll(self):
        if self.random.random() < 0.3:
            return ""
        faces = [self.random.choice([self.random.randint(1, 100), self.random.randint(60, 100)])]
        while faces[-1] >= 96 or (len(faces) == 1 and faces[0] <= 5):
            faces.append(self.random.randint(1, 100))
        return "roll=" + ",".join(map(str, faces))

    def _house_rule(self):
        """Within half of its default either way, so that fights stay fights."""
        idle = () if "gritty=on" in self.opening else [each.topic for each in STANDARD.modules]
        numbers = (each for each in STANDARD.options.values() if isinstance(each, Number))
        option = self.random.choice(
            sorted((each for each in numbers if each.topic not in idle), key=lambda each: each.key)
        )
        usual, spread = int(option.default), abs(int(option.default)) // 2 or 10
        low, high = max(option.low, usual - spread), min(option.high, usual + spread)
        return f"{option.key}={self.random.randint(low, high)}"

    def _option(self):
        keys = sorted(
            key
            for key, option in STANDARD.options.items()
            if option.choices and key not in ("gritty", "armoury")
        )
        option = STANDARD.options[self.random.choice(keys)]
        return f"{option.key}={self.random.choice(option.choices)}"
