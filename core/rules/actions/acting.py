"""Who may act, and paying for it: turn, stun, activity, haste and pace."""

from core.engine.decision import Decision
from core.engine.registry import folds
from core.engine.state import Combatant, State
from core.machines import STUN_EFFECTS
from core.rules.conditions import stun
from events.base import Action, Command
from events.combat.activity import Abandon, ActionReadied, ActivitySpent, Deed, Interrupted, Move, Pace
from events.combat.checks import Check, Orient
from events.combat.criticals import Choose
from events.conditions.stun import Resist
from events.dice import Term
from events.errors import Refusal

COSTS: dict[Deed, int] = {
    "attack": 100,
    "ranged-attack": 75,
    "reaction": 100,
    "perception": 50,
    "mount": 100,
    "dismount": 50,
    "draw": 25,
    "shift": 25,
    "sheathe": 50,
    "pick-up": 75,
    "drop": 0,
    "lock": 500,
    "trap": 500,
    "eat": 50,
    "drink": 50,
    "power": 200,
    "static": 200,
}
PACE_COSTS: dict[Pace, int] = {"walk": 25, "jog": 50, "run": 75, "sprint": 100}
_UNBIDDEN = (Abandon, Choose, Orient, Resist)


@folds(ActivitySpent)
def _spent(state: State, event: ActivitySpent) -> None:
    state.combatants[event.name].activity -= event.amount


@folds(ActionReadied)
def _readied(state: State, event: ActionReadied) -> None:
    state.combatants[event.name].readied = event.trigger


@folds(Interrupted)
def _interrupted(state: State, event: Interrupted) -> None:
    state.combatants[event.name].readied = ""


def actor_of(decision: Decision, command: Action) -> Combatant:
    """Whoever is named, or else active. It need not be their turn."""
    name = command.actor or decision.state.active
    if not name:
        raise Refusal(f"It is nobody's turn. Name who acts (`NAME: {command.verb()} …`), or `start` a fight.")
    decision.remember(actor=name)
    return decision.state.living(name)


def would_act(state: State, command: Command) -> Combatant | None:
    """Whoever takes this action. Resisting, a free check and the like are not actions."""
    if not isinstance(command, Action) or isinstance(command, _UNBIDDEN):
        return None
    if isinstance(command, Check) and not (command.action or command.pace):
        return None
    return state.combatants.get(command.actor or state.active)


def moves(command: Command) -> bool:
    return isinstance(command, Move) or bool(
        getattr(command, "pace", None) or getattr(command, "charge", None)
    )


def acting(
    decision: Decision, command: Action, *, parrying: bool = False, any_turn: bool = False
) -> Combatant:
    """The actor, provided that it may act now. Acting closes its offer to resist."""
    who = actor_of(decision, command)
    if command.interrupt:
        _interrupt(decision, who)
    elif decision.state.round and not any_turn:
        _require_turn(decision, who)
    if cause := unable(who, parrying=parrying):
        decision.forbid(who, cause, "Try `resist`" if who.offer else "")
    stun.close_offer(decision, who)
    return who


def unable(who: Combatant, *, parrying: bool = False) -> str:
    """Why it can't act, if it can't."""
    effects = STUN_EFFECTS[who.stun]
    if not (effects.may_parry if parrying else effects.may_act):
        condition = "collapsed" if who.collapsed else who.stun
        may = "may only parry" if effects.may_parry else "can do nothing"
        return f"{who.name} {may} ({condition})."
    return f"{who.name} is disoriented, and has no actions this round." if who.disoriented else ""


def _require_turn(decision: Decision, who: Combatant) -> None:
    if who.left:
        decision.forbid(who, f"{who.name} has left the fight.", "Bring them back with `join`")
    elif who.name != decision.state.active:
        advice = "Put `interrupt` before the verb" if who.readied else "Pass the turn with `next`"
        decision.forbid(who, f"It is {decision.state.active or 'nobody'}'s turn, not {who.name}'s.", advice)


def _interrupt(decision: Decision, who: Combatant) -> None:
    if decision.state.active in ("", who.name):
        raise Refusal("An interrupt comes in someone else's turn. Name who makes it: `NAME: interrupt …`.")
    if who.left or not who.readied:
        decision.forbid(who, f"{who.name} has no action readied.", "Use `ready` in their own turn")
    decision.emit(Interrupted(who.name, decision.state.active))


def pay(decision: Decision, who: Combatant, cost: int, what: str, advice: str = "") -> None:
    """Outside a fight, nobody counts activity."""
    if not decision.state.round:
        return
    if cost > who.activity:
        decision.forbid(who, short_of(who, cost, what), advice or "Pass the turn with `next`")
    decision.emit(ActivitySpent(who.name, min(cost, who.activity), what))


def short_of(who: Combatant, cost: int, what: str) -> str:
    return f"{who.name} has {who.activity} activity left, and needs {cost} ({what})."


def least_cost(normal: int) -> int:
    return (normal + 1) // 2


def hastened(normal: int, cost: int | None) -> int:
    if cost is None:
        return normal
    if not least_cost(normal) <= cost <= normal:
        raise Refusal(f"With haste this costs from {least_cost(normal)} to {normal} activity, not {cost}.")
    return cost


def haste_advice(who: Combatant, normal: int, key: str = "cost") -> str:
    return f"Hasten it with `{key}={who.activity}`" if who.activity >= least_cost(normal) else ""


def require_standing(who: Combatant) -> None:
    if who.prone:
        raise Refusal(f"{who.name} is prone, and must `stand` before moving.")


def pace_terms(who: Combatant, pace: Pace | None) -> list[Term]:
    if pace is None:
        return []
    if pace == "sprint":
        raise Refusal("Nothing is done at a sprint. Choose walk, jog or run.")
    require_standing(who)
    return [Term("pace", -PACE_COSTS[pace], note=pace)]
