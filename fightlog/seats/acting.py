"""Whether a seat's request may go ahead, or waits for the GM."""

from collections.abc import Sequence

from core.engine.state import State
from core.rules.attack.bombarding import victims
from events.base import Command, TurnPass
from events.challenges import Challenge
from events.combat.attacks import Attack, Bombard, Finish
from events.errors import Refusal
from fightlog.commands.choices.losses import has_a_chance
from fightlog.language.naming.groups import members_of
from fightlog.queries.waiting import Pending, Record
from projections.players.sight import is_known


def admit(
    record: Record, state: State, pending: Pending, commands: Sequence[Command], *, claims: bool
) -> bool:
    """Put it among what waits, and say whether it may go ahead at once."""
    last = commands[-1]
    if isinstance(last, Challenge):
        record.waiting.append(pending)
        return True
    # A wish that waits does not keep its player from acting, nor an action from wishing.
    alike = [
        each
        for each in record.waiting
        if (each.seat, each.outlasts_turns) == (pending.seat, pending.outlasts_turns)
    ]
    for own in (each for each in alike if not each.has_lapsed):
        if own.awaits_its_actors_check():
            raise Refusal("Your last action waits for your own check. Roll that first, or withdraw it.")
        raise Refusal("The GM has yet to answer your last request. Wait, or withdraw it.")
    record.waiting = [each for each in record.waiting if each not in alike]
    is_for_the_gm = record.asks_first or _needs_the_gm(record, state, pending.actor, last)
    pending.only_claims = claims and not is_for_the_gm
    if isinstance(last, TurnPass) and state.active != pending.actor:
        pending.why_not = f"It is {state.active}'s turn."
    record.waiting.append(pending)
    return not (is_for_the_gm or claims)


def _is_for_the_gm_to_place(state: State, actor: str, command: Attack | Finish) -> bool:
    """Where only some seem placed, the rest may be in a hidden zone, and an answer must not tell.

    And on the field, a blast that names its victims would pick them from among those who stand together.
    """
    zones = (state.zones.get(state.combatants[name].zone) for name in (actor, *members_of(command.target)))
    seem_placed = {bool(zone and not zone.hidden) for zone in zones}
    return len(seem_placed) > 1 or (True in seem_placed and isinstance(command, Attack) and command.area)


def _needs_the_gm(record: Record, state: State, actor: str, command: Command) -> bool:
    if isinstance(command, Bombard):
        return any(is_known(state, who.name) for who in victims(state, actor, command.zone))
    if isinstance(command, Attack | Finish) and _is_for_the_gm_to_place(state, actor, command):
        return True
    if not isinstance(command, TurnPass):
        aimed_at = members_of(command.target) if isinstance(command, Attack | Finish) else ()
        return any(is_known(state, name) for name in aimed_at)
    # To the players it may seem theirs while it is someone hidden's. And passing would end these.
    others = (who for who in state.survivors() if who.name != actor and has_a_chance(state, who))
    is_awaited = any(not each.outlasts_turns for each in record.live())
    return state.active != actor or is_awaited or any(is_known(state, who.name) for who in others)
