"""One attack as it is worked out: each stage reads this, and adds its part."""

from msgspec import Struct

from core.basics.field.position import Position
from core.basics.figures import db_terms, total
from core.engine.state import Combatant, State
from events.base import Event
from events.combat.attacks import Attack, Result
from events.dice import Term
from events.setup.combatants import ARMOURS
from events.setup.equipment import SEVERITIES, Weapon


class Blow(Struct, eq=False, gc=False):
    command: Attack
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    own_armour: int  # the target's tier
    # Whether the target's shield could serve as armour. A rule that counts it so turns this off.
    shield_covers: bool
    counter: bool  # the free counter-attack, which meets no pool, shield or reaction
    free: bool  # it costs no activity
    position: Position | None = None  # if both are placed; `command` then has what follows from it
    terms: list[Term] = []  # of the total
    damage_terms: list[Term] = []
    severity_terms: list[Term] = []  # steps off each critical
    ward: int = 0  # so much of the damage will not get through, and earns no critical
    takes_effects: bool = True  # those that the GM typed from a book
    earns_counter: bool = False
    least_margin: int = 0  # above 0, the blow can't miss
    mighty: bool = False  # it counts as a total of 176 or more
    armour_shift: int = 0  # in tiers
    ignores_armour: bool = False
    ignores_armour_if_mighty: bool = False
    further_armour_steps: list[Term] = []  # what a module's armour takes off each critical
    further_db: list[Term] = []  # what a module adds to the target's DB
    tags: set[str] = set()  # what one of a rule's hooks leaves for a later one

    @property
    def ranged(self) -> bool:
        return self.weapon.attack != "melee"

    @property
    def arc(self) -> str | None:
        """That a missile comes from."""
        if not self.ranged:
            return None
        return (self.command.arc or (self.position.arc if self.position else "")).casefold()

    @property
    def area(self) -> bool:
        return self.command.area or self.command.also

    @property
    def armour(self) -> int:
        """The tier that counts against this blow."""
        if self.ignores_armour:
            return 0
        shift = self.armour_shift
        return max(0, min(self.own_armour + shift, len(ARMOURS) - 1)) if shift else self.own_armour

    def db_terms(self, state: State) -> list[Term]:
        """The target's DB against this blow. An attack table already allows for the sheet's armour."""
        armour = 0 if self.weapon.name in state.attack_tables else self.armour
        return db_terms(state, self.target, armour, self.weapon) + self.further_db


class Critical(Struct, frozen=True, gc=False):
    kind: str
    steps: tuple[Term, ...]

    @property
    def severity(self) -> str:
        return SEVERITIES[total(self.steps) - 1]


class Outcome(Struct, frozen=True, gc=False):
    result: Result
    damage: int = 0
    terms: tuple[Term, ...] = ()
    criticals: tuple[Critical, ...] = ()
    mighty: bool = False
    aftermath: tuple[Event, ...] = ()  # recorded right after the attack itself
    cancelled: tuple[Term, ...] = ()  # see `AttackResolved`
