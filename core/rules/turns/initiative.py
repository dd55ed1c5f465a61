"""The order of activation: rolled, given, joined and left."""

from collections import Counter
from collections.abc import Sequence

from core.basics import options
from core.basics.dying import is_lingering
from core.basics.field.engagement import disengage
from core.engine.decision import Decision
from core.engine.dice import MAIN_ROLL
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.rules.actions.acting import no_fight
from events.combat.order import followed_by, places
from events.combat.turns import FightEnded, InitiativeRolled, Join, Joined, Leave, Left, Order, OrderSet
from events.dice import Faces, Sum, Term
from events.references import OwnedDie

RULE = Rule("initiative", "Set-up and turns", topic="Rounds")
DICE = RULE.number("initiative-dice", 2, "how many d10 are rolled for initiative", 1, 10)
AGILITY = RULE.number("initiative-agility", 10, "the % of Agility that is added to initiative")

NOT_IN_THE_LIST = RULE.message("nobody-for-the-list", "There is nobody called {name}.", "Leave the name out.")
NAMED_TWICE = RULE.message("named-twice", "{name} is named twice.", "Name each combatant once.")
BEFORE_AND_AFTER = RULE.message(
    "before-and-after", "A place is before someone or after someone.", "Give `before=` or `after=`, not both."
)
NOT_IN_THE_ORDER = RULE.message("not-in-the-order", "{name} is not in the order.", "Name someone who is.")
PLACED_AND_ROLLED = RULE.message("placed-and-rolled", "Give a place or roll initiative for one, not both.")
NO_SCORES = RULE.message(
    "no-scores",
    "The order was named and not rolled, so there is no initiative to beat.",
    "Give a place with `before=` or `after=`.",
)
NO_ORDER_GIVEN = RULE.message("no-order-given", "Name the combatants in their new order.")
NO_LEAVER = RULE.message("no-leaver", "Say who leaves.", "For example: `leave NAME`")
ALREADY_LEFT = RULE.message("already-left", "{name} has already left.", "`join` brings a combatant back.")
HAS_NOT_LEFT = RULE.message("has-not-left", "{name} has not left.", "`order` changes the order.")
STILL_THEIR_TURN = RULE.message(
    "still-their-turn", "It is still {name}'s turn.", "Pass it with `next` before moving them in the order."
)


@RULE.folds(InitiativeRolled)
def _rolled(state: State, event: InitiativeRolled) -> None:
    state.combatants[event.name].initiative = event.sum.total


@RULE.folds(OrderSet)
def _order_set(state: State, event: OrderSet) -> None:
    state.next_order, state.order_given = state.known(event.order), event.given
    if event.given:
        for who in state.combatants.values():
            who.initiative = None


@RULE.folds(Joined)
def _joined(state: State, event: Joined) -> None:
    state.combatants[event.name].left = False
    if state.round:
        state.order = event.reordered(state.order)
        state.next_order = event.reordered(state.next_order)


@RULE.folds(Left)
def _left(state: State, event: Left) -> None:
    who = state.combatants[event.name]
    who.left = True
    disengage(state, who)


@RULE.clears(FightEnded)
def _scores(who: Combatant) -> None:
    who.initiative = None


def takes_part(who: Combatant) -> bool:
    return who.health != "dead" and not who.left


def takes_turns(who: Combatant) -> bool:
    """The lingering are passed over, but keep their place in the order in case they are healed."""
    return takes_part(who) and not (who.dying and is_lingering(who))


def require_known(state: State, names: Sequence[str]) -> None:
    """Each of a command's `names` is a combatant, and stands there once."""
    for name in names:
        if name not in state.combatants:
            known = tuple(other for other in names if other != name)
            if not known:
                refuse(state.not_living(name))
            raise NOT_IN_THE_LIST(name=name).retry_with(names=known)
        if names.count(name) > 1:
            raise NAMED_TWICE(name=name)


def turns_of(state: State, name: str) -> int:
    return state.combatants[name].sheet.turns or 1


def require_an_order(state: State, names: Sequence[str]) -> None:
    """The same, but someone with several turns may stand there for each."""
    allowed = tuple(
        name
        for name, nth in places(names)
        if not nth or (name in state.combatants and nth < turns_of(state, name))
    )
    try:
        require_known(state, list(dict.fromkeys(names)))
    except RuleRefusal as refusal:
        known = refusal.retry_fields.get("names")
        raise refusal.retry_with(names=tuple(n for n in names if n in known)) if known else refusal from None
    if surplus := Counter(names) - Counter(allowed):
        name = next(iter(surplus))
        advice = f"Name each once for each of its turns; `edit NAME turns={names.count(name)}` gives more."
        raise NAMED_TWICE(advice, name=name).retry_with(names=allowed)


def _with_every_turn(state: State, names: Sequence[str]) -> tuple[str, ...]:
    """Each has as many places as it has turns. Those that nobody has placed go last."""
    several = {name: turns for name in names if (turns := state.combatants[name].sheet.turns)}
    if not several:
        return tuple(dict.fromkeys(names))
    kept = (name for name, nth in places(names) if nth < several.get(name, 1))
    wanted = (name for nth in range(max(several.values())) for name in several if nth < several[name])
    return followed_by(kept, wanted)


def _roll_scores(decision: Decision, rollers: Sequence[Combatant], shorthand: str = "") -> None:
    """Those who were added `together` share one roll, which may be typed for any of them."""
    dice, shared = decision.dice, dict[str, tuple[str, Faces]]()
    for who in rollers:
        first = who.together or who.name
        if not (is_shared := first in shared):
            band = (each.name for each in rollers if each.together == first) if who.together else ()
            slot = dice.slot_of(OwnedDie(next(filter(dice.given, band), first)), shorthand)
            shared[first] = (
                slot,
                dice.plain(slot, f"{who.name}'s initiative", sides=10, count=DICE.of(decision.state)),
            )
        slot, faces = shared[first]
        agility = Term("agility", AGILITY.share(decision.state, who.figures.agility), who.name)
        score = Sum(sum(faces), (agility,), sum(faces) + agility.value, faces=faces, slot=slot)
        decision.emit(InitiativeRolled(who.name, score, is_shared))


def _rank(who: Combatant) -> tuple[int, int]:
    return -(who.initiative or 0), -who.figures.agility


def roll_for_places(decision: Decision, names: Sequence[str], *, placed: bool) -> None:
    """Each latecomer goes before the first whom it beats. `placed` says that a place was named as well."""
    state, dice = decision.state, decision.dice
    if placed:
        raise PLACED_AND_ROLLED()
    if all(state.combatants[name].initiative is None for name in state.order):
        raise NO_SCORES().retry_with(initiative=False)
    is_free = dice.given(MAIN_ROLL) and not any(roll.slot == MAIN_ROLL for roll in dice.used)
    latecomers = [state.combatants[name] for name in names]
    _roll_scores(decision, latecomers, MAIN_ROLL if is_free else "")
    for who in latecomers:
        others = (state.combatants[name] for name in state.order if name != who.name)
        beaten = (each.name for each in others if each.initiative is not None and _rank(who) < _rank(each))
        decision.emit(Joined(who.name, next(beaten, ""), turns=turns_of(state, who.name)))


def roll_initiative(decision: Decision) -> None:
    present = [who for who in decision.state.combatants.values() if takes_part(who)]
    _roll_scores(decision, present)
    present.sort(key=_rank)
    decision.emit(OrderSet(_with_every_turn(decision.state, [who.name for who in present])))


def give_order(decision: Decision, names: Sequence[str], others: Sequence[str]) -> None:
    require_an_order(decision.state, names)
    decision.emit(OrderSet(_with_every_turn(decision.state, followed_by(names, others)), given=True))


def order_for_round(decision: Decision, kept: Sequence[str] = ()) -> tuple[str, ...]:
    """The coming round's order. `kept` is the one that it was played in, which a correction leaves alone."""
    state = decision.state
    rolled_anew = state.round and options.INITIATIVE.of(state) == "each-round" and not state.order_given
    if kept:
        return _with_every_turn(
            state, followed_by(filter(state.combatants.__contains__, kept), state.next_order)
        )
    if rolled_anew:
        roll_initiative(decision)
    return _with_every_turn(state, after_initiative_lost(state, state.next_order))


def after_initiative_lost(state: State, names: Sequence[str]) -> tuple[str, ...]:
    """Where the order was named and not rolled, whoever has lost initiative goes after those who have not."""
    if not any(state.combatants[name].initiative_lost for name in names):
        return tuple(names)
    order = [state.combatants[name] for name in dict.fromkeys(names)]
    scored = all(who.initiative is not None for who in order if takes_part(who))
    order.sort(key=lambda who: who.initiative_lost - ((who.initiative or 0) if scored else 0))
    firsts = (who.name for who in order)
    return tuple(name if nth else next(firsts) for name, nth in places(names))  # later turns stay put


def join_order(decision: Decision, name: str, before: str, after: str) -> None:
    order = decision.state.order
    if before and after:
        raise BEFORE_AND_AFTER()
    if (beside := before or after) and (beside not in order or beside == name):
        raise NOT_IN_THE_ORDER(name=beside).retry_with(before="", after="")
    nth = 0
    if after:
        later = list(places(order))[order.index(after) + 1 :]
        before, nth = next((place for place in later if place[0] != name), ("", 0))
    elif not before and name in order:
        before = name  # one who comes back keeps its place
    decision.emit(Joined(name, before, nth, turns_of(decision.state, name)))


@RULE.decides(Order)
def order(decision: Decision, command: Order) -> None:
    refuse(no_fight(decision.state))
    if not command.names:
        raise NO_ORDER_GIVEN()
    give_order(decision, command.names, decision.state.next_order)


@RULE.decides(Leave)
def leave(decision: Decision, command: Leave) -> None:
    if not command.names:
        raise NO_LEAVER()
    require_known(decision.state, command.names)
    for name in command.names:
        if decision.state.combatants[name].left:
            raise ALREADY_LEFT(name=name)
        decision.emit(Left(name))


@RULE.decides(Join)
def join(decision: Decision, command: Join) -> None:
    who = decision.state.living(command.name)
    if not who.left:
        raise HAS_NOT_LEFT(name=who.name)
    if who.name == decision.state.active and (command.before or command.after or command.initiative):
        raise STILL_THEIR_TURN(name=who.name)
    if command.initiative:
        refuse(no_fight(decision.state))
        roll_for_places(decision, [who.name], placed=bool(command.before or command.after))
    else:
        join_order(decision, who.name, command.before, command.after)
