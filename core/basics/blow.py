"""One attack as it is worked out: each stage reads this, and adds its part."""

from typing import NamedTuple

from core.basics.figures import armour_tier, db_terms, total
from core.engine.state import Combatant, State
from events.base import Event
from events.combat.attacks import Attack, Result
from events.dice import Term
from events.setup.combatants import ARMOURS
from events.setup.equipment import SEVERITIES, Weapon


class Blow:
    def __init__(self, command: Attack, attacker: Combatant, target: Combatant, weapon: Weapon) -> None:
        self.command = command
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.counter = False  # the free counter-attack, which meets no pool, shield or reaction
        self.free = False  # it costs no activity
        self.terms: list[Term] = []  # of the total
        self.damage_terms: list[Term] = []
        self.severity_terms: list[Term] = []  # steps off each critical
        self.takes_effects = True  # those that the GM typed from a book
        self.earns_counter = False
        self.least_margin = 0  # above 0, the blow can't miss
        self.mighty = False  # it counts as a total of 176 or more
        self.own_armour = armour_tier(target)
        self.armour_shift = 0  # in tiers
        self.ignores_armour = False
        self.ignores_armour_if_mighty = False
        self.further_armour_steps: list[Term] = []  # what a module's armour takes off each critical
        self.further_db: list[Term] = []  # what a module adds to the target's DB
        # Whether the target's shield could serve as armour. A rule that counts it so turns this off.
        self.shield_covers = not (command.flank or command.rear or command.shield)
        self.tags: set[str] = set()  # what one of a rule's hooks leaves for a later one

    @property
    def ranged(self) -> bool:
        return self.weapon.attack != "melee"

    @property
    def area(self) -> bool:
        return self.command.area or self.command.also

    @property
    def armour(self) -> int:
        """The tier that counts against this blow."""
        return (
            0 if self.ignores_armour else max(0, min(self.own_armour + self.armour_shift, len(ARMOURS) - 1))
        )

    def db_terms(self, state: State) -> list[Term]:
        """The target's DB against this blow. An attack table already allows for the sheet's armour."""
        armour = 0 if self.weapon.name in state.attack_tables else self.armour
        return [*db_terms(state, self.target, armour), *self.further_db]


class Critical(NamedTuple):
    kind: str
    steps: tuple[Term, ...]

    @property
    def severity(self) -> str:
        return SEVERITIES[total(self.steps) - 1]


class Outcome(NamedTuple):
    result: Result
    damage: int = 0
    terms: tuple[Term, ...] = ()
    criticals: tuple[Critical, ...] = ()
    mighty: bool = False
    aftermath: tuple[Event, ...] = ()  # recorded right after the attack itself
    cancelled: tuple[Term, ...] = ()  # see `AttackResolved`
