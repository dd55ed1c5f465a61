"""Attacks that wait for a seated defender, and going on with whatever waits.

No die is rolled until every defence is chosen, and one that the GM has typed is shown to nobody.
"""

import secrets
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import replace

from core.engine.dice import MAIN_ROLL, Dice, MissingDie
from core.engine.state import State
from core.queries.actions import Defences
from core.rules.actions.acting import COSTS
from events.base import TurnPass
from events.combat.attacks import Attack
from events.combat.defence import REACTIONS
from events.conditions.stun import Resist
from events.errors import Refusal, Stale
from fightlog.language.naming.groups import groups_in
from fightlog.language.values import read_faces, with_commas
from fightlog.language.writer import write
from fightlog.results import Defence, Question, Reply
from fightlog.service import dialogue
from fightlog.service.commands import read_line
from fightlog.service.groups.defenders import defenders
from fightlog.service.seats.reading import unfinished
from fightlog.service.seats.record import Record, Waiting
from fightlog.service.together import do_together
from projections.players.sight import is_known, is_unseen_turn
from replay.timeline.timeline import Timeline


def held_for_seats(
    timeline: Timeline, record: Record, pending: Question, request: str, seated: Collection[str]
) -> bool:
    """Whether the line is an attack on someone seated who has a defence to choose. It then waits for that."""
    if record.waiting_for(request):
        return True
    if not (found := dialogue.undefended_attack(timeline, pending)):
        return False
    state, attack = found
    asked = dict(defenders(timeline.rulebook, state, attack, reacting=seated))
    if not asked.keys() & seated or any(getattr(attack, each) is not None for each in REACTIONS):
        return False
    if any(each.asked and not each.has_lapsed for each in record.waiting):
        raise Refusal("An attack is waiting for its defender already. Answer in their place, or cancel it.")
    is_a_mobs = bool(groups_in(attack))
    actor = attack.actor if attack.actor in state.combatants else state.active
    lines = [*pending.first, pending.line]
    record.waiting = [each for each in record.waiting if not each.asked]
    record.waiting.append(
        Waiting(request or secrets.token_hex(), lines, pending.seen, actor, asked=asked, is_a_mobs=is_a_mobs)
    )
    return True


def still_waiting(timeline: Timeline, record: Record, request: str) -> Waiting:
    if not (waiting := record.waiting_for(request)) or waiting.made_in:
        raise Stale("That is no longer waiting, so nothing was done. Look at what has happened.")
    if waiting.has_lapsed:
        raise Refusal("The fight has moved on since, so that can only be dismissed.")
    return waiting


def require_possible(held: Defences, chosen: Defence) -> None:
    if not 0 <= chosen.pool <= held.pool:
        raise Refusal(f"There is {held.pool} pool to spend on this attack.")
    if (chosen.shield and not held.shield) or chosen.reaction not in (None, *held.reactions):
        raise Refusal("That can't be used against this attack.")
    if chosen.roll:  # faces that don't make one roll would stop the attack, with nobody left to mend them
        check = Resist(roll=read_faces(with_commas(chosen.roll)))
        try:
            Dice(check, seed="").open_ended(MAIN_ROLL, "the reaction")
        except MissingDie as missing:
            raise unfinished(missing) from None


def allow(timeline: Timeline, record: Record, waiting: Waiting) -> Reply | Question:
    """Of a seat's request. To ask the GM would show that a foe has a defence, so it uses all that it has."""
    return go_on(timeline, record, waiting, {}, in_full=True)


def go_on(
    timeline: Timeline,
    record: Record,
    waiting: Waiting,
    chosen: Mapping[str, Defence] | None,
    *,
    in_full: bool = False,
) -> Reply | Question:
    """`chosen` is the GM's answer for those who have given none. Without it, the GM is asked if need be."""
    *first, line = waiting.lines
    head = timeline.head()
    pending = Question(
        "die", "", "", line, head.number, first=tuple(first), every_die=True, waiting=waiting.request
    )
    with dialogue.before_the_line(timeline, pending) as before:
        command = read_line(timeline, before, line)
    is_a_seats_pass = bool(waiting.seat) and isinstance(command, TurnPass)
    if is_a_seats_pass and head.state.active != waiting.actor:
        raise Refusal(f"It is {head.state.active}'s turn, so {waiting.actor} can't pass it.")
    if isinstance(command, Attack):
        asked = dict(defenders(timeline.rulebook, before.state, command, reacting=waiting.asked))
        unanswered = {name: held for name, held in asked.items() if name not in waiting.answers}
        if unanswered and chosen is None:
            return dialogue.asking_defence(pending, unanswered, by_a_mob=waiting.is_a_mobs)
        everything = {name: Defence(held.pool, bool(held.shield)) for name, held in asked.items()}
        given = everything if in_full else {**(chosen or {}), **waiting.answers}
        answers = {name: _what_is_left(given[name], held) for name, held in asked.items() if name in given}
        if waiting.is_a_mobs:
            pending = replace(pending, defences=answers)
        else:
            activity = before.state.combatants[command.target].activity
            pending = replace(pending, line=write(defended(command, answers.get(command.target), activity)))
    if waiting.seat:  # its player has given the dice, or left them to the engine
        with timeline.store.writing():
            if is_a_seats_pass:
                _let_foes_resist(timeline, head.state)
            with timeline.made_by(waiting.actor):
                lines = [*first, pending.line]
                outcome: Reply | Question = do_together(timeline, lines, request=waiting.request)
    else:
        outcome = dialogue.attempt(timeline, pending, waiting.request)
    if is_a_seats_pass and is_unseen_turn(timeline.head().state):
        waiting.made_in = head.state.fight, head.state.round
    elif isinstance(outcome, Reply):
        record.waiting.remove(waiting)
    return outcome


def _let_foes_resist(timeline: Timeline, state: State) -> None:
    """With the engine's dice, or a player who is quick to pass the turn would take the offer away."""
    for who in state.survivors():
        if who.offer and not is_known(state, who.name):
            with suppress(Refusal):  # a module may forbid it
                do_together(timeline, [write(Resist(who.name))])


def _what_is_left(chosen: Defence, held: Defences) -> Defence:
    """The defender may have lost some of it since choosing."""
    reaction = chosen.reaction if chosen.reaction in held.reactions else None
    return Defence(min(chosen.pool, held.pool), chosen.shield and bool(held.shield), reaction, chosen.roll)


def defended(attack: Attack, chosen: Defence | None, activity: int) -> Attack:
    """A reaction is hastened if the defender's activity calls for that."""
    if not chosen:
        return attack
    attack = replace(attack, pool=chosen.pool, shield=chosen.shield)
    if not chosen.reaction:
        return attack
    faces = read_faces(with_commas(chosen.roll)) if chosen.roll else ()
    haste = activity if activity < COSTS["reaction"] else None
    return replace(attack, react_cost=haste, **{chosen.reaction: faces})
