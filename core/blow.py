"""One attack as it is worked out: each stage reads this, and adds its part."""

from core.state import Combatant
from events.attacks import Attack
from events.dice import Term
from events.tables import Weapon


class Blow:
    def __init__(self, command: Attack, attacker: Combatant, target: Combatant, weapon: Weapon) -> None:
        self.command = command
        self.attacker = attacker
        self.target = target
        self.weapon = weapon
        self.counter = False  # the free counter-attack, which meets no pool, shield or reaction
        self.terms: list[Term] = []  # of the total
        self.damage_terms: list[Term] = []
        self.severity_terms: list[Term] = []  # steps off each critical
        self.earns_counter = False

    @property
    def ranged(self) -> bool:
        return self.weapon.attack != "melee"

    @property
    def area(self) -> bool:
        return self.command.area or self.command.also
