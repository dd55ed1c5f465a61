"""Fights, rounds and activations. What happens as each begins or ends is for the other rules' hooks."""

from collections.abc import Sequence

from core.basics.options import in_party
from core.engine.decision import Decision
from core.engine.messages import refuse
from core.engine.rule import Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import (
    ACTIVATION_BEGINS,
    ACTIVATION_ENDS,
    FIGHT_ENDS,
    FIGHTING_STOPS,
    ROUND_BEGINS,
    ROUND_ENDS,
    TIME_HAS_PASSED,
    TURN_COMES,
    TURN_PASSES,
)
from core.rules.actions.acting import no_fight
from core.rules.conditions import stun, tasks
from core.rules.turns import initiative
from events.combat.turns import (
    ActivationBegan,
    ActivationResumed,
    End,
    FightEnded,
    FightStarted,
    Joined,
    LaterTurnBegan,
    Next,
    RoundBegan,
    Start,
)
from events.conditions.health import FateSpent

RULE = Rule("rounds", "Set-up and turns")
ALREADY_FIGHTING = RULE.message(
    "already-fighting", "A fight is already under way.", "`end` it first, or change the order with `order`."
)
NOBODY_TO_FIGHT = RULE.message(
    "nobody-to-fight", "There is nobody to fight.", "Bring combatants in with `add`."
)
PASSES_ARE_A_LINE = RULE.message(
    "standing-is-a-line",
    "Passing several turns may be several entries, and this is one.",
    "Use a plain `next`.",
)
ENCOUNTER_IS_A_LINE = RULE.message(
    "encounter-is-a-line",
    "Starting with an encounter is several entries, and this is one.",
    "`insert` a `bring` before the `start`.",
)
RETIRE_IS_A_LINE = RULE.message(
    "retire-is-a-line",
    "Ending and retiring are two entries, and this is one.",
    "Put `retire others` after the `end`.",
)
NOBODY_LEFT = RULE.message("nobody-left", "Nobody is left to take a turn.", "`end` the fight.")


@RULE.folds(FightStarted)
def _fight_started(state: State, event: FightStarted) -> None:
    state.fight, state.title, state.title_is_secret = event.fight, event.title, event.secret
    for who in state.combatants.values():  # a living hero who has left stays on the board
        who.bygone = not who.alive or (who.left and not in_party(state, who))


@RULE.clears(Joined, FateSpent)
def _back_on_the_board(who: Combatant) -> None:
    who.bygone = False


@RULE.folds(RoundBegan)
def _round_began(state: State, event: RoundBegan) -> None:
    state.round, state.order = event.round, state.known(event.order)
    state.active, state.nth, state.order_given = "", 0, False


@RULE.folds(ActivationBegan)
def _activation_began(state: State, event: ActivationBegan) -> None:
    state.active, state.nth = event.name, event.nth
    state.combatants[event.name].activated = event.nth + 1


@RULE.folds(LaterTurnBegan)
def _later_turn_began(state: State, event: LaterTurnBegan) -> None:
    state.active, state.nth = event.name, event.nth
    who = state.combatants[event.name]
    who.activated, who.in_later_turn, who.activity = event.nth + 1, True, FULL_ACTIVITY


@RULE.folds(ActivationResumed)
def _activation_resumed(state: State, event: ActivationResumed) -> None:
    state.active, state.nth = event.name, event.nth
    state.combatants[event.name].delayed = ""


@RULE.folds(FightEnded)
def _fight_ended(state: State, event: FightEnded) -> None:
    state.round, state.active, state.nth = 0, "", 0
    state.order, state.next_order, state.order_given = (), (), False


@RULE.clears(RoundBegan, FightEnded)
def _activations(who: Combatant) -> None:
    who.activated, who.in_later_turn, who.delayed = 0, False, ""


@RULE.decides(Start)
def start(decision: Decision, command: Start) -> None:
    state = decision.state
    if state.round:
        raise ALREADY_FIGHTING()
    if command.encounter:
        raise ENCOUNTER_IS_A_LINE()
    initiative.require_an_order(state, command.names)
    for name in command.names:
        if state.combatants[name].left:
            decision.emit(Joined(name))
    if state.fight:
        decision.run_hooks(TIME_HAS_PASSED, (w for w in state.survivors() if w.name not in command.names))
    present = [name for name, who in state.combatants.items() if initiative.takes_part(who)]
    if not present:
        raise NOBODY_TO_FIGHT()
    decision.run_hooks(TURN_PASSES, state.combatants.values())
    is_secret = bool(command.label) and not command.title
    decision.emit(FightStarted(state.fight + 1, command.title or command.label, is_secret))
    if command.names:
        initiative.give_order(decision, command.names, present)
    else:
        initiative.roll_initiative(decision)
    _begin_round(decision)


@RULE.decides(Next)
def pass_turn(decision: Decision, command: Next) -> None:
    state = decision.state
    if refusal := no_fight(state):
        raise refusal
    if command.standing or command.until:
        raise PASSES_ARE_A_LINE()
    everyone, active = state.combatants.values(), state.combatants.get(state.active)
    if not ((active and initiative.takes_part(active)) or any(map(initiative.takes_part, everyone))):
        raise NOBODY_LEFT()
    decision.run_hooks(TURN_PASSES, everyone)
    if active and active.alive and not active.in_later_turn:
        for hook in decision.hooks(ACTIVATION_ENDS):
            hook(decision, active)
    if (following := first_waiting(state, state.place + 1)) is not None:
        give_turn(decision, following)
    else:
        _end_round(decision)
        decision.dice.stay_in_round(state.round)
        _begin_round(decision, command.order)
    decision.remember(round=state.round, reached=state.active, nth=state.nth)


@RULE.decides(End)
def end(decision: Decision, command: End) -> None:
    state = decision.state
    refuse(no_fight(state))
    if command.retire:
        raise RETIRE_IS_A_LINE()
    _end_round(decision)
    decision.run_hooks(TURN_PASSES, state.combatants.values())
    decision.run_hooks(FIGHTING_STOPS, state.survivors())
    decision.emit(FightEnded())
    decision.run_hooks(FIGHT_ENDS, state.survivors())


def first_waiting(state: State, start: int) -> int | None:
    """From this index of the order on, the first place whose holder has a turn to take or to go on with."""
    order = state.order
    for index in range(start, len(order)):
        who = state.combatants[order[index]]
        if initiative.takes_turns(who) and (
            who.delayed or not who.activated or who.activated <= order[:index].count(who.name)
        ):
            return index
    return None


def _begin_round(decision: Decision, kept_order: Sequence[str] = ()) -> None:
    state = decision.state
    decision.emit(RoundBegan(state.round + 1, initiative.order_for_round(decision, kept_order)))
    decision.run_hooks(ROUND_BEGINS, state.combatants.values())
    if (first := first_waiting(state, 0)) is not None:
        give_turn(decision, first)


def _end_round(decision: Decision) -> None:
    for hook in decision.hooks(ROUND_ENDS):
        hook(decision)


def give_turn(decision: Decision, index: int) -> None:
    order = decision.state.order
    who, nth = decision.state.combatants[order[index]], order[:index].count(order[index])
    for comes in decision.hooks(TURN_COMES):
        comes(decision, index)
    if delayed := who.delayed:
        decision.emit(ActivationResumed(who.name, nth))
        if delayed == "with an offer" and stun.is_in_effect(who):
            stun.open_offer(decision, who)
    elif who.activated:
        decision.emit(LaterTurnBegan(who.name, nth))
        tasks.work_on(decision, who)
    else:
        decision.emit(ActivationBegan(who.name, nth))
        for hook in decision.hooks(ACTIVATION_BEGINS):
            hook(decision, who)
