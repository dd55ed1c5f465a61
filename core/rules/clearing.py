"""The GM takes a condition away."""

from collections.abc import Callable

from core.machines import STUN_EFFECTS
from core.registry import decides
from core.rules import health, injuries, penalties, stun, tasks
from core.ruling import Ruling
from core.state import Combatant
from events.errors import Refusal
from events.health import Clear


def _injuries(ruling: Ruling, who: Combatant) -> None:
    for number in range(len(who.injuries), 0, -1):
        injuries.remove(ruling, who, number)


def _infection(ruling: Ruling, who: Combatant) -> None:
    for number in range(1, len(who.injuries) + 1):
        injuries.change(ruling, who, number, "disinfected", infected=False)


def _prone(ruling: Ruling, who: Combatant) -> None:
    health.settle(ruling, who)
    if not (who.collapsed or STUN_EFFECTS[who.stun].falls):
        stun.set_footing(ruling, who, prone=False)


_CLEARERS: dict[str, Callable[[Ruling, Combatant], None]] = {
    "stun": stun.clear,
    "bleed": lambda ruling, who: health.change_bleeding(ruling, who, -who.bleed),
    "injuries": _injuries,
    "penalties": lambda ruling, who: penalties.end(ruling, who, who.timed),
    "dying": lambda ruling, who: health.set_dying(ruling, who, 0),
    "infection": _infection,
    "prone": _prone,
    "pool": lambda ruling, who: stun.set_pool(ruling, who, 0, "cleared"),
}


@decides(Clear)
def clear(ruling: Ruling, command: Clear) -> None:
    who = ruling.state.living(command.name)
    if command.injury is not None:
        _clear_one_injury(ruling, who, command)
    elif command.what is None:
        raise Refusal(f"Say what to clear: {', '.join(_CLEARERS)}, all, or `injury=1`.")
    else:
        conditions = (
            [what for what in _CLEARERS if what != "pool"] if command.what == "all" else [command.what]
        )
        for what in conditions:
            _CLEARERS[what](ruling, who)
    if not ruling.events:
        ruling.advise(f"{who.name} has nothing of that kind to clear.")
    health.settle(ruling, who)
    tasks.work_on(ruling, who)
    if who.collapsed and command.what in ("stun", "all"):
        ruling.advise(f"{who.name} stays collapsed until healed, or until the penalties ease.")


def _clear_one_injury(ruling: Ruling, who: Combatant, command: Clear) -> None:
    number, _ = injuries.chosen(who, command.injury)
    if command.what == "infection":
        injuries.change(ruling, who, number, "disinfected", infected=False)
    elif command.what in (None, "injuries"):
        injuries.remove(ruling, who, number)
    else:
        raise Refusal(f"`injury=` does not go with {command.what}. Clear them one at a time.")
