"""Lost limbs: a warning when someone does what needs two arms or two legs. The GM rules on it."""

import re

from core.basics.blow import Blow
from core.basics.weapons import known_weapon
from core.engine.decision import COMMAND_DECIDED, Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import ATTACK_NOTED
from events.base import Action, Advised, Event
from events.combat.activity import ActivitySpent, Move, WeaponWielded
from events.combat.attacks import Attack
from events.combat.checks import Check
from events.setup.equipment import Weapon

_ARM = r"\b(arm|forearm|hand|wrist|elbow|shoulder)s?\b"
_LEG = r"\b(leg|foot|feet|ankle|shin|knee|thigh)s?\b"
_MOVING = (Attack, Move, Check)

RULE = Rule("lost limbs")
TWO_HANDS = RULE.message("two-hands-one-arm", "{name} has lost an arm or hand, and the {weapon} takes two.")
SHIELD = RULE.message("shield-one-arm", "{name} has lost an arm or hand, and is using a shield.")
RUNNING = RULE.message("running-one-leg", "{name} has lost a leg or foot, and is running.")


def _lacks(who: Combatant, limb: str) -> bool:
    """A prosthetic that has eased all of the penalty serves as the limb."""
    lost = [injury for injury in who.injuries if injury.severed and injury.untreated]
    return bool(lost) and any(re.search(limb, injury.location.lower()) for injury in lost)


def _gripping(who: Combatant, weapon: Weapon) -> list[Event]:
    if weapon.hands == 2 and _lacks(who, _ARM):
        return [Advised(*TWO_HANDS.say(name=who.name, weapon=weapon.name))]
    return []


@RULE.on(ATTACK_NOTED, order=10)
def _warn_in_an_attack(state: State, blow: Blow) -> list[Event]:
    command, warnings = blow.command, _gripping(blow.attacker, blow.weapon) if blow.attacker.injuries else []
    if not (blow.target.injuries or command.screen):
        return warnings
    raises_shield = command.shield or (command.block is not None and not command.cover)
    for who in (blow.target if raises_shield else None, state.combatants.get(command.screen)):
        if who and _lacks(who, _ARM):
            warnings.append(Advised(*SHIELD.say(name=who.name)))
    return warnings


@RULE.after(WeaponWielded, order=130)
def _warn_on_wielding(decision: Decision, event: WeaponWielded) -> None:
    who = decision.state.combatants[event.name]
    decision.meet(who, _gripping(who, known_weapon(decision.state, event.weapon)))


@RULE.on(COMMAND_DECIDED, order=140)
def _warn_on_running(decision: Decision) -> None:
    command = decision.command
    if not (isinstance(command, Action) and isinstance(command, _MOVING)):  # the first is the quicker test
        return
    pace = _pace_paid_for(decision) if isinstance(command, Move) else command.pace
    runs = pace in ("run", "sprint") or (isinstance(command, Attack) and command.charge)
    if runs and _lacks(decision.state.combatants[command.actor], _LEG):
        decision.advise(RUNNING.say(name=command.actor))


def _pace_paid_for(decision: Decision) -> str:
    """The way to another zone sets it, and not the command."""
    return next(each.what for each in decision.events if isinstance(each, ActivitySpent))
