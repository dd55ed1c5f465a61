"""The load and long load traits: what a melee attack does to someone with a missile weapon."""

from core.basics.blow import Blow
from core.engine.decision import Decision
from core.engine.extension import AFTER, BEFORE, BLOW
from core.engine.state import FULL_ACTIVITY, Combatant
from core.modules.gritty.common import GRITTY, Remembered, happened_this_round
from core.modules.gritty.traits import traits_of
from core.rules.actions.acting import would_act
from core.rules.conditions import tasks
from events.base import Command
from events.combat.activity import ActivitySpent, Load, WeaponEmptied, WeaponLoaded


@BEFORE.add(GRITTY)
def _no_long_load_in_melee(decision: Decision, command: Command) -> None:
    state = decision.state
    who = would_act(state, command) if isinstance(command, Load) and state.round else None
    if who and "long-load" in traits_of(state, who.weapon):
        if happened_this_round(state, who, "beset"):
            decision.forbid(who, f"{who.name} was attacked in melee this round, which spoils a long load.")
        if who.activity < FULL_ACTIVITY:
            decision.forbid(who, f"A long load takes a whole action, and {who.name} has {who.activity} left.")


@BLOW.add(GRITTY)
def _shoot_or_spoil(decision: Decision, blow: Blow) -> None:
    state, who, weapon = decision.state, blow.attacker, blow.weapon.name
    traits = traits_of(state, weapon)
    if "long-load" in traits and weapon in who.empty:
        decision.forbid(
            who, f"{who.name}'s {weapon} is empty, and a long load takes a whole action.", "Use `load`"
        )
    unready = weapon in who.empty or happened_this_round(state, who, "loaded")
    if "load" in traits and unready and happened_this_round(state, who, "beset"):
        decision.forbid(
            who, f"{who.name} was attacked in melee, and the {weapon} was not loaded before this round."
        )
    if not blow.ranged and state.round:
        _beset(decision, blow.target)


def _beset(decision: Decision, who: Combatant) -> None:
    state = decision.state
    decision.emit(Remembered(who.name, "beset"))
    if "long-load" not in traits_of(state, who.weapon):
        return
    if who.task and who.task.what == "load":
        tasks.cancel(decision, who)
    elif happened_this_round(state, who, "loaded") and who.weapon not in who.empty:
        decision.emit(WeaponEmptied(who.name, who.weapon))


@AFTER.add(GRITTY)
def _note_the_loading(decision: Decision) -> None:
    state = decision.state
    for event in tuple(decision.events) if state.round else ():
        if isinstance(event, WeaponLoaded):
            who = state.combatants[event.name]
            decision.emit(Remembered(who.name, "loaded"))
            if (
                isinstance(decision.command, Load)
                and who.activity
                and "long-load" in traits_of(state, event.weapon)
            ):
                decision.emit(ActivitySpent(who.name, who.activity, "long load"))
