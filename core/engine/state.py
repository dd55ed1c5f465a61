"""What the events add up to.

Only folds assign to these fields, and each value is replaced, never changed in place: that is what
makes `State.copy` both cheap and safe.
"""

from copy import copy

from msgspec import Struct, field

from events.combat.activity import Task
from events.combat.attacks import Harm
from events.conditions.effects import STUN_LEVELS, StunLevel
from events.conditions.health import Health
from events.conditions.recovery import Injury
from events.conditions.stun import StunState
from events.errors import Refusal
from events.setup.combatants import Figures, Sheet
from events.setup.weapons import AttackTable, CriticalTable, Weapon
from events.text import quote_input, suggestion

FULL_ACTIVITY = 100


class Timed(Struct, frozen=True):
    amount: int
    rounds: int
    cause: str


class Offer(Struct, frozen=True):
    """A chance to resist, with the pool and footing that a success gives back."""

    pool: int
    prone: bool


class Combatant(Struct, omit_defaults=True):
    name: str
    sheet: Sheet
    figures: Figures
    weapon: str
    hp: int
    health: Health = "healthy"
    bleed: int = 0
    dying: int = 0
    injuries: tuple[Injury, ...] = ()
    timed: tuple[Timed, ...] = ()
    stun: StunState = "none"
    stun_rounds: dict[StunLevel, int] = field(default_factory=dict)
    offer: Offer | None = None
    prone: bool = False
    left: bool = False
    empty: tuple[str, ...] = ()  # weapons that need loading
    bonus: int = 0
    last_attacker: str = ""
    initiative: int | None = None
    task: Task | None = None
    owed: int = 0
    # Until the next round.
    activity: int = FULL_ACTIVITY
    paid: int = 0  # towards the task
    activated: bool = False
    shield_use: str = ""
    shield_arc: str = ""
    disoriented: bool = False
    initiative_lost: int = 0
    # Until its next activation.
    pool: int = 0
    given_up: int = 0
    attacked: bool = False
    area_attack: bool = False
    charged: bool = False
    readied: str = ""
    # Until the turn passes.
    counter: str = ""
    moves: int = 0
    moves_target: str = ""
    # What each rule module keeps about it, as JSON that only that module reads.
    pockets: dict[str, str] = field(default_factory=dict)

    @property
    def alive(self) -> bool:
        return self.health != "dead"

    @property
    def collapsed(self) -> bool:
        return self.stun in ("collapsed", "woken")

    @property
    def worst_counted(self) -> StunLevel | None:
        return max(self.stun_rounds, key=STUN_LEVELS.index, default=None)


class State(Struct, omit_defaults=True):
    combatants: dict[str, Combatant] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)  # the GM's own
    attack_tables: dict[str, AttackTable] = field(default_factory=dict)
    critical_tables: dict[str, CriticalTable] = field(default_factory=dict)
    fight: int = 0  # how many have started
    round: int = 0  # 0 outside a fight
    active: str = ""
    order: tuple[str, ...] = ()  # this round's
    next_order: tuple[str, ...] = ()
    order_given: bool = False  # the GM has named the next round's order
    deferred: tuple[Harm, ...] = ()
    pockets: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "State":
        twin = copy(self)
        twin.combatants = {name: who.__copy__() for name, who in self.combatants.items()}  # type: ignore[attr-defined]
        return twin

    def named(self, name: str) -> Combatant:
        if name not in self.combatants:
            raise Refusal(
                f"There is nobody called {quote_input(name)}. {suggestion(name, self.combatants)}".strip()
            )
        return self.combatants[name]

    def living(self, name: str) -> Combatant:
        who = self.named(name)
        if not who.alive:
            raise Refusal(f"{name} is dead. If that was a mistake, `undo` or `fix` the entry that did it.")
        return who
