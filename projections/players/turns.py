"""The steps of a fight, with the turns of the hidden taken out.

    the GM        next: Ann's turn ends, Lurker's begins ── Lurker moves ── next: Bob's turn begins
    the players                                                             Ann's turn ends, Bob's begins

A pass that reaches someone hidden is held back, and joined to the pass that reaches someone in sight. Until
then the players see the fight as it was. If something that they would notice happens in between, such as an
attack from hiding, the pass is shown first, and the turn seems to stay with someone in sight.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from core.engine.book import Rulebook
from core.engine.renaming import same_combatants
from core.engine.state import State
from core.rules.turns.initiative import takes_turns
from events.combat.turns import RoundBegan, TurnReached
from events.entry import Step
from projections.players.board import players_board
from projections.players.disguise import aliases, disguised_state, disguised_step, new_names
from projections.players.perception import perceived
from projections.players.sentences import Teller
from projections.players.sight import is_seen, is_unseen_turn, retires_anyone


class Happening(NamedTuple):
    """A step, or several passes as one."""

    step: Step
    before: State
    after: State
    shown: State  # `after`, with the turn where it seems to be
    aliases: Mapping[str, str]  # which the step and the states have in place of these names


def passes_the_turn(step: Step) -> bool:
    return any(isinstance(event, TurnReached | RoundBegan) for event in step.events)


def happenings(rulebook: Rulebook, steps: Iterable[Step], state: State) -> Iterator[Happening]:
    """If `state` is in a hidden turn, they begin after it, since what is shown depends on how it began."""
    folded = _folded(rulebook, steps, state)
    shown = disguised_state(rulebook, state)
    if is_unseen_turn(state):
        shown = next((after for _, _, after, _ in folded if not is_unseen_turn(after)), shown)
    held: Step | None = None
    for step, before, after, names in folded:
        if passes_the_turn(step):
            held = replace(step, events=(*held.events, *step.events)) if held else step
            # With nobody in sight to wait for, it is held only until the next round.
            is_new_round = any(isinstance(event, RoundBegan) for event in step.events)
            if is_unseen_turn(after) and (_first_in_sight(after) or not is_new_round):
                continue
            ready = [(held, after)]
        elif not held:
            ready = [(step, after)]
        elif _is_noticed(rulebook, step, before, after):
            ready = [(held, before), (step, after)]
        else:
            continue
        held = None
        for each, reached in ready:
            was, shown = shown, _with_a_turn_in_sight(reached, shown)
            yield Happening(each, was, reached, shown, names)


def _folded(
    rulebook: Rulebook, steps: Iterable[Step], state: State
) -> Iterator[tuple[Step, State, State, Mapping[str, str]]]:
    """Each step and the states around it, all in disguise, and the aliases."""
    after, live = disguised_state(rulebook, state), state.copy()
    for step in steps:
        earlier = aliases(state) if retires_anyone(step) else None
        state = _kept(rulebook.evolve_stored(live, step.events, step.corrected_by or step.number), state)
        before, after = after, disguised_state(rulebook, state)
        names = earlier or ({} if after.combatants is state.combatants else aliases(state))
        step = disguised_step(step, names)
        if renamed := tuple(new_names(before, after)):
            step = replace(step, events=(*renamed, *step.events))
        yield step, before, after, names


def _kept(live: State, last: State) -> State:
    """A copy, which shares with the last one those who have not changed. Copying a crowd is slow."""
    state, known = copy(live), last.combatants.get
    state.combatants = {
        name: was if (was := known(name)) is not None and was == who else copy(who)
        for name, who in live.combatants.items()
    }
    return state


def _is_noticed(rulebook: Rulebook, step: Step, before: State, after: State) -> bool:
    if any(map(Teller(rulebook, after), perceived(rulebook, step, before, after))):
        return True
    return players_board(rulebook, 0, before) != players_board(rulebook, 0, after)


def _first_in_sight(state: State) -> str:
    in_sight = (name for name in state.order if is_seen(state, name))
    return next((name for name in in_sight if takes_turns(state.combatants[name])), "")


def _with_a_turn_in_sight(state: State, shown: State) -> State:
    """It is nobody's turn only if nobody is left in sight, or if the players saw its owner vanish."""
    if not is_unseen_turn(state):
        return state
    state = copy(state)
    if (state.fight, state.round) != (shown.fight, shown.round):
        state.active, state.nth = _first_in_sight(state), 0
    else:
        active = dict(same_combatants(shown, state)).get(shown.active, "")  # as now called
        state.active, state.nth = (active, shown.nth) if is_seen(state, active) else ("", 0)
    return state
