"""The moments of the game that a rule can hook into, with `@RULE.on(POINT, order=…)`.

The rule that runs a moment calls whatever is hooked there, and names no other rule. docs/hooks.md lists
each point's hooks in their order.
"""

from collections.abc import Callable, Container, Iterable

from core.basics.blow import Blow, Critical, Outcome
from core.engine.decision import Decision, HookPoint, Requirements
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal
from core.engine.state import Combatant, State
from events.base import Command, Event
from events.conditions.marks import Immunity
from events.conditions.recovery import Rest
from events.dice import Term
from events.setup.equipment import Weapon

ForCombatant = HookPoint[Callable[[Decision, Combatant], None]]
CriticalFaces = list[tuple[Critical, int]]  # each with its face

# Time. A hook that takes a combatant is called for one after another, in the order that they were added.

# For each of the living whom `start` does not name, just before a fight that is not the first.
TIME_HAS_PASSED: ForCombatant = HookPoint("time has passed between fights")
# For everyone, the dead too, before the first activation.
ROUND_BEGINS: ForCombatant = HookPoint("a round begins")
# The turn is about to reach this index of the order, having passed over any who can't take it.
TURN_COMES: HookPoint[Callable[[Decision, int], None]] = HookPoint("the turn comes to a place")
ACTIVATION_BEGINS: ForCombatant = HookPoint("an activation begins")
# For everyone, as the turn passes or a fight starts or ends: chances that were not taken go.
TURN_PASSES: ForCombatant = HookPoint("the turn passes")
# Only if the active combatant is still alive.
ACTIVATION_ENDS: ForCombatant = HookPoint("an activation ends")
# Also when the fight ends in the middle of one.
ROUND_ENDS: HookPoint[Callable[[Decision], None]] = HookPoint("a round ends")
# For each of the living, as the fight ends and again after a rest: whatever lasts only in a fight goes.
FIGHTING_STOPS: ForCombatant = HookPoint("the fighting stops")
# For each of the living, once the fight is over.
FIGHT_ENDS: ForCombatant = HookPoint("the fight ends")
# For each who rests.
REST: HookPoint[Callable[[Decision, Combatant, Rest], None]] = HookPoint("a combatant rests")
# For each who stays, just before those with these names are retired: whatever it has to do with them ends.
OTHERS_RETIRE: HookPoint[Callable[[Decision, Combatant, Container[str]], None]] = HookPoint("others retire")

# An attack, in the order of its stages.

# On the field: whether the weapon has reach, given what the rules before have said.
REACH: HookPoint[Callable[[State, Weapon, bool], bool]] = HookPoint("a weapon's reach is judged")
# It may change the blow, and yields the attacker's obstacles and any events.
ATTACK_DECLARED: HookPoint[Callable[[State, Blow], Requirements]] = HookPoint("an attack is declared")
# What the GM should know of it. Unlike the points on either side, it can't stop the attack.
ATTACK_NOTED: HookPoint[Callable[[State, Blow], Iterable[Event]]] = HookPoint("an attack is noted")
# A reason why the target may not use some defences. It is to be retried without them.
DEFENCES_CHOSEN: HookPoint[Callable[[State, Blow], RuleRefusal | None]] = HookPoint("defences are chosen")
# What the target's armour or condition does to the blow. The board and the sheet ask it too.
TARGET_MEETS_BLOW: HookPoint[Callable[[State, Blow], None]] = HookPoint("the target meets the blow")
# A hit's damage terms, before they earn a critical. The last argument says whether the blow is mighty.
DAMAGE: HookPoint[Callable[[State, Blow, list[Term], bool], list[Term]]] = HookPoint("damage is added up")
# A hit is about to be recorded: it may make something else of it.
HIT: HookPoint[Callable[[State, Dice, Blow, Outcome], Outcome]] = HookPoint("a blow hits")
# Before the tables are read.
CRITICALS_ROLLED: HookPoint[Callable[[State, Dice, Blow, CriticalFaces], CriticalFaces]] = HookPoint(
    "criticals are rolled"
)

# Hit points are about to be lost: it gives how many still are.
HIT_POINTS_LOST: HookPoint[Callable[[Decision, Combatant, int], int]] = HookPoint("hit points are lost")
# Stun, bleeding or an injury is about to be suffered: it says whether that is skipped.
EFFECT_ARRIVES: HookPoint[Callable[[Decision, Combatant, Immunity], bool]] = HookPoint("an effect arrives")

# Further terms for a combatant's roll.
ROLL_TERMS: HookPoint[Callable[[State, Combatant, Command], list[Term]]] = HookPoint("a combatant rolls")
# Whether a rule keeps this combatant unconscious, as a third cause of collapse.
OUT_COLD: HookPoint[Callable[[State, Combatant], bool]] = HookPoint("a collapse is judged")
# Short labels for the board, such as "held by Grub".
CONDITIONS: HookPoint[Callable[[State, Combatant], list[str]]] = HookPoint("the board is drawn")


def is_skipped(decision: Decision, who: Combatant, effect: Immunity) -> bool:
    return any(hook(decision, who, effect) for hook in decision.hooks(EFFECT_ARRIVES))
