"""The load and long load traits: what a melee attack does to someone with a missile weapon."""

from collections.abc import Iterator

from core.basics.blow import Blow
from core.engine.decision import ACTION_DECLARED, Decision, Requirements
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import ATTACK_DECLARED
from core.modules.gritty.round_flags import RoundFlagSet, happened_this_round
from core.modules.gritty.traits import traits_of
from core.rules.conditions import tasks
from events.base import Action
from events.combat.activity import ActivitySpent, Load, WeaponEmptied, WeaponLoaded

RULE = Rule("loading")
LONG_LOAD_SPOILT = RULE.message(
    "long-load-spoilt", "{name} was attacked in melee this round, which spoils a long load.", forcible=True
)
LONG_LOAD_NEEDS_A_ROUND = RULE.message(
    "long-load-needs-a-round",
    "A long load takes a whole action, and {name} has {activity} left.",
    forcible=True,
)
LONG_LOAD_FIRST = RULE.message(
    "long-load-first",
    "{name}'s {weapon} is empty, and a long load takes a whole action.",
    "Use `load`",
    forcible=True,
)
LOADED_TOO_LATE = RULE.message(
    "loaded-too-late",
    "{name} was attacked in melee, and the {weapon} was not loaded before this round.",
    forcible=True,
)


@RULE.on(ACTION_DECLARED, order=40)
def _no_long_load_in_melee(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    if isinstance(command, Load) and state.round and "long-load" in traits_of(state, who.weapon):
        if happened_this_round(state, who, "beset"):
            yield LONG_LOAD_SPOILT(name=who.name)
        if who.activity < FULL_ACTIVITY:
            yield LONG_LOAD_NEEDS_A_ROUND(name=who.name, activity=who.activity)


@RULE.on(ATTACK_DECLARED, order=70)
def _shoot_or_spoil(state: State, blow: Blow) -> Requirements:
    who, weapon = blow.attacker, blow.weapon.name
    traits = traits_of(state, weapon)
    if "long-load" in traits and weapon in who.empty:
        yield LONG_LOAD_FIRST(name=who.name, weapon=weapon)
    unready = weapon in who.empty or happened_this_round(state, who, "loaded")
    if "load" in traits and unready and happened_this_round(state, who, "beset"):
        yield LOADED_TOO_LATE(name=who.name, weapon=weapon)
    if not blow.ranged and state.round:
        yield from _attacked_in_melee(state, blow.target)


def _attacked_in_melee(state: State, who: Combatant) -> Requirements:
    yield RoundFlagSet(who.name, "beset")
    if "long-load" not in traits_of(state, who.weapon):
        return
    if who.task and who.task.what == "load":
        yield from tasks.cancellation(who)
    elif happened_this_round(state, who, "loaded") and who.weapon not in who.empty:
        yield WeaponEmptied(who.name, who.weapon)


@RULE.after(WeaponLoaded, order=80)
def _note_the_loading(decision: Decision, event: WeaponLoaded) -> None:
    state, who = decision.state, decision.state.combatants[event.name]
    if not state.round:
        return
    decision.emit(RoundFlagSet(who.name, "loaded"))
    if isinstance(decision.command, Load) and who.activity and "long-load" in traits_of(state, event.weapon):
        decision.emit(ActivitySpent(who.name, who.activity, "long load"))
