"""The GM takes a condition away."""

from collections.abc import Callable

from core.basics import dying
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant
from core.machines.stun import STUN_EFFECTS
from core.rules.conditions import health, injuries, stun, tasks
from core.rules.marks import penalties
from events.conditions.health import Clear

RULE = Rule("clearing", "The GM's word")
NOTHING_NAMED = RULE.message(
    "no-condition-named",
    "Say what to clear: {conditions:, }, all, or an injury.",
    "Choose an injury with `injury=1`.",
)
NOTHING_TO_CLEAR = RULE.message("nothing-to-clear", "{name} has nothing of that kind to clear.")
STAYS_COLLAPSED = RULE.message("stays-collapsed", "{name} stays collapsed for as long as its cause lasts.")
STAYS_PRONE = RULE.message("stays-prone", "{name} is in no state to get up, and stays prone.")
INJURY_WITH_CONDITION = RULE.message(
    "injury-with-condition",
    "An injury is not cleared together with {condition}.",
    "Clear them one at a time.",
)


def _injuries(decision: Decision, who: Combatant) -> None:
    for number in range(len(who.injuries), 0, -1):
        injuries.remove(decision, who, number)


def _infection(decision: Decision, who: Combatant) -> None:
    for number in range(1, len(who.injuries) + 1):
        injuries.change(decision, who, number, "disinfected", infected=False)


def _prone(decision: Decision, who: Combatant) -> None:
    health.update_levels(decision, who)
    if not (who.collapsed or STUN_EFFECTS[who.stun].falls):
        stun.set_footing(decision, who, prone=False)
    elif who.prone:
        decision.advise(STAYS_PRONE.say(name=who.name))


_CLEARERS: dict[str, Callable[[Decision, Combatant], None]] = {
    "stun": stun.clear,
    "bleed": lambda decision, who: health.change_bleeding(decision, who, -who.bleed),
    "injuries": _injuries,
    "penalties": penalties.end_all,
    "dying": dying.stop,
    "infection": _infection,
    "prone": _prone,
    "pool": lambda decision, who: stun.set_pool(decision, who, 0, "cleared"),
}


@RULE.decides(Clear)
def clear(decision: Decision, command: Clear) -> None:
    who = decision.state.living(command.name)
    if command.injury is not None:
        _clear_one_injury(decision, who, command)
    elif command.what is None:
        raise NOTHING_NAMED(conditions=tuple(_CLEARERS))
    else:
        conditions = (
            [what for what in _CLEARERS if what != "pool"] if command.what == "all" else [command.what]
        )
        for what in conditions:
            _CLEARERS[what](decision, who)
    about_stun = command.what in ("stun", "all")
    if not (decision.events or (who.collapsed and about_stun)):
        decision.advise(NOTHING_TO_CLEAR.say(name=who.name))
    health.update_levels(decision, who)
    tasks.work_on(decision, who)
    if who.collapsed and about_stun:
        decision.advise(STAYS_COLLAPSED.say(name=who.name))


def _clear_one_injury(decision: Decision, who: Combatant, command: Clear) -> None:
    number, _ = injuries.chosen(who, command.injury)
    if command.what == "infection":
        injuries.change(decision, who, number, "disinfected", infected=False)
    elif command.what in (None, "injuries"):
        injuries.remove(decision, who, number)
    else:
        raise INJURY_WITH_CONDITION(condition=command.what)
