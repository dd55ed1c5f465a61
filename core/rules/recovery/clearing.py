"""The GM takes a condition away."""

from collections.abc import Callable

from core.engine.decision import Decision
from core.engine.registry import decides
from core.engine.state import Combatant
from core.machines import STUN_EFFECTS
from core.rules.conditions import health, injuries, penalties, stun, tasks
from events.conditions.health import Clear
from events.errors import Refusal


def _injuries(decision: Decision, who: Combatant) -> None:
    for number in range(len(who.injuries), 0, -1):
        injuries.remove(decision, who, number)


def _infection(decision: Decision, who: Combatant) -> None:
    for number in range(1, len(who.injuries) + 1):
        injuries.change(decision, who, number, "disinfected", infected=False)


def _prone(decision: Decision, who: Combatant) -> None:
    health.update_health(decision, who)
    if not (who.collapsed or STUN_EFFECTS[who.stun].falls):
        stun.set_footing(decision, who, prone=False)


_CLEARERS: dict[str, Callable[[Decision, Combatant], None]] = {
    "stun": stun.clear,
    "bleed": lambda decision, who: health.change_bleeding(decision, who, -who.bleed),
    "injuries": _injuries,
    "penalties": lambda decision, who: penalties.end(decision, who, who.timed),
    "dying": lambda decision, who: health.set_dying(decision, who, 0),
    "infection": _infection,
    "prone": _prone,
    "pool": lambda decision, who: stun.set_pool(decision, who, 0, "cleared"),
}


@decides(Clear)
def clear(decision: Decision, command: Clear) -> None:
    who = decision.state.living(command.name)
    if command.injury is not None:
        _clear_one_injury(decision, who, command)
    elif command.what is None:
        raise Refusal(f"Say what to clear: {', '.join(_CLEARERS)}, all, or `injury=1`.")
    else:
        conditions = (
            [what for what in _CLEARERS if what != "pool"] if command.what == "all" else [command.what]
        )
        for what in conditions:
            _CLEARERS[what](decision, who)
    if not decision.events:
        decision.advise(f"{who.name} has nothing of that kind to clear.")
    health.update_health(decision, who)
    tasks.work_on(decision, who)
    if who.collapsed and command.what in ("stun", "all"):
        decision.advise(f"{who.name} stays collapsed until healed, or until the penalties ease.")


def _clear_one_injury(decision: Decision, who: Combatant, command: Clear) -> None:
    number, _ = injuries.chosen(who, command.injury)
    if command.what == "infection":
        injuries.change(decision, who, number, "disinfected", infected=False)
    elif command.what in (None, "injuries"):
        injuries.remove(decision, who, number)
    else:
        raise Refusal(f"`injury=` does not go with {command.what}. Clear them one at a time.")
