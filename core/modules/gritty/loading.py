"""The load and long load traits: what a melee attack does to someone with a missile weapon."""

from core.blow import Blow
from core.extension import AFTER, BEFORE, BLOW
from core.modules.gritty.common import GRITTY, Marked, has_mark
from core.modules.gritty.traits import traits_of
from core.rules import tasks
from core.rules.acting import would_act
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant
from events.activity import ActivitySpent, Load, WeaponEmptied, WeaponLoaded
from events.base import Command


@BEFORE.add(GRITTY)
def _no_long_load_in_melee(ruling: Ruling, command: Command) -> None:
    state = ruling.state
    who = would_act(state, command) if isinstance(command, Load) and state.round else None
    if who and "long-load" in traits_of(state, who.weapon):
        if has_mark(state, who, "beset"):
            ruling.forbid(who, f"{who.name} was attacked in melee this round, which spoils a long load.")
        if who.activity < FULL_ACTIVITY:
            ruling.forbid(who, f"A long load takes a whole action, and {who.name} has {who.activity} left.")


@BLOW.add(GRITTY)
def _shoot_or_spoil(ruling: Ruling, blow: Blow) -> None:
    state, who, weapon = ruling.state, blow.attacker, blow.weapon.name
    traits = traits_of(state, weapon)
    if "long-load" in traits and weapon in who.empty:
        ruling.forbid(
            who, f"{who.name}'s {weapon} is empty, and a long load takes a whole action.", "Use `load`"
        )
    unready = weapon in who.empty or has_mark(state, who, "loaded")
    if "load" in traits and unready and has_mark(state, who, "beset"):
        ruling.forbid(
            who, f"{who.name} was attacked in melee, and the {weapon} was not loaded before this round."
        )
    if not blow.ranged and state.round:
        _beset(ruling, blow.target)


def _beset(ruling: Ruling, who: Combatant) -> None:
    state = ruling.state
    ruling.emit(Marked(who.name, "beset"))
    if "long-load" not in traits_of(state, who.weapon):
        return
    if who.task and who.task.what == "load":
        tasks.cancel(ruling, who)
    elif has_mark(state, who, "loaded") and who.weapon not in who.empty:
        ruling.emit(WeaponEmptied(who.name, who.weapon))


@AFTER.add(GRITTY)
def _note_the_loading(ruling: Ruling) -> None:
    state = ruling.state
    for event in tuple(ruling.events) if state.round else ():
        if isinstance(event, WeaponLoaded):
            who = state.combatants[event.name]
            ruling.emit(Marked(who.name, "loaded"))
            if (
                isinstance(ruling.command, Load)
                and who.activity
                and "long-load" in traits_of(state, event.weapon)
            ):
                ruling.emit(ActivitySpent(who.name, who.activity, "long load"))
