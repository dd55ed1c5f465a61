"""Who may act, and paying for it: turn, stun, activity, haste and pace."""

from msgspec.structs import replace

from core.basics import marks
from core.basics.dying import is_lingering
from core.engine.decision import Decision
from core.engine.messages import RuleRefusal, refuse
from core.engine.options import Number
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.machines.stun import STUN_EFFECTS
from core.rules.conditions import stun
from events.base import Action, Event
from events.combat.activity import PACES, Abandon, ActionReadied, ActivitySpent, Deed, Interrupted, Move, Pace
from events.combat.attacks import Attack
from events.combat.checks import Check, Orient
from events.combat.criticals import Choose
from events.combat.turns import ActivationBegan, FightEnded, FightStarted, RoundBegan
from events.conditions.health import DyingChanged
from events.conditions.stun import Resist
from events.dice import Term
from events.setup.equipment import AttackKind

_FREE_OF_EFFORT = (Abandon, Choose, Orient, Resist)

RULE = Rule("acting", topic="Activity")


def _cost(key: str, default: int | Number, what: str, low: int = 0, high: int = FULL_ACTIVITY) -> Number:
    return RULE.number(f"cost-{key}", default, f"the activity for {what}", low, high)


_LEAST_FOR_AN_ATTACK = 10  # a sheet may have ten attacks, and a free one could be made for ever
_MELEE = _cost("melee", 100, "a melee attack", _LEAST_FOR_AN_ATTACK)
_RANGED = _cost("ranged", 75, "a ranged attack", _LEAST_FOR_AN_ATTACK)
ATTACK_COSTS: dict[AttackKind, Number] = {
    "melee": _MELEE,
    "ranged": _RANGED,
    "thrown": _cost("thrown", _MELEE, "a thrown attack", _LEAST_FOR_AN_ATTACK),
    "spell": _cost("spell", _RANGED, "a spell, or an ability with no cost of its own", _LEAST_FOR_AN_ATTACK),
}
COSTS: dict[Deed, Number] = {
    "attack": _MELEE,
    "ranged-attack": _RANGED,
    "spell": ATTACK_COSTS["spell"],
    "reaction": _cost("reaction", 100, "a dodge, block or deflection", 1),
    "perception": _cost("perception", 50, "looking around", high=999),
    "mount": _cost("mount", 100, "mounting", high=999),
    "dismount": _cost("dismount", 50, "dismounting", high=999),
    "draw": _cost("draw", 25, "drawing a weapon"),
    "shift": _cost("shift", 25, "shifting hands"),
    "sheathe": _cost("sheathe", 50, "sheathing a weapon"),
    "pick-up": _cost("pick-up", 75, "picking something up"),
    "drop": _cost("drop", 0, "dropping something"),
    "lock": _cost("lock", 500, "picking a lock", high=999),
    "trap": _cost("trap", 500, "disarming a trap", high=999),
    "eat": _cost("eat", 50, "eating", high=999),
    "drink": _cost("drink", 50, "drinking", high=999),
    "power": _cost("power", 200, "reloading a power supply", high=999),
    "static": _cost("static", 200, "any other static action", high=999),
}
PACE_COSTS: dict[Pace, Number] = {
    pace: _cost(pace, cost, f"a {pace}", 1) for pace, cost in zip(PACES, (25, 50, 75, 100), strict=True)
}
RULE.rising("a faster pace costs more", *PACE_COSTS.values())
PACE_PENALTIES = {
    pace: RULE.number(f"{pace}-penalty", PACE_COSTS[pace], f"the penalty for acting at a {pace}")
    for pace in PACES[:-1]
}
HASTE_LEAST = RULE.number("haste-least", 50, "the least % of its cost that a hastened action pays", 1, 100)
HASTE_PENALTY = RULE.number("haste-penalty", 100, "the % of the activity saved that comes off the roll")

NO_FIGHT = RULE.message("no-fight", "No fight is under way.", "Begin one with `start`.")
NO_ACTOR = RULE.message(
    "no-actor", "It is nobody's turn.", "Name who acts, as in `NAME: {verb} …`, or `start` a fight."
)
HAS_LEFT = RULE.message(
    "has-left", "{name} has left the fight.", "Bring them back with `join`", forcible=True
)
OTHERS_TURN = RULE.message("others-turn", "It is {active}'s turn, not {name}'s.", forcible=True)
NOBODYS_TURN = RULE.message("nobodys-turn", "It is nobody's turn, not {name}'s.", forcible=True)
MAY_ONLY_PARRY = RULE.message("may-only-parry", "{name} may only parry ({stun}).", forcible=True)
HELPLESS = RULE.message("helpless", "{name} can do nothing ({stun}).", forcible=True)
SENSELESS = RULE.message("senseless", "{name} is {stun}, and can't try that.", forcible=True, since=3)
DISORIENTED = RULE.message(
    "disoriented", "{name} is disoriented, and has no actions this round.", forcible=True
)
NOTHING_TO_INTERRUPT = RULE.message(
    "nothing-to-interrupt",
    "An interrupt comes in someone else's turn.",
    "Name who makes it, as in `NAME: interrupt …`.",
)
NOT_READIED = RULE.message(
    "not-readied", "{name} has no action readied.", "Use `ready` in their own turn", forcible=True
)
SHORT_OF_ACTIVITY = RULE.message(
    "short-of-activity",
    "{name} has {activity} activity left, and needs {cost} ({label}).",
    "Pass the turn with `next`",
    forcible=True,
)
BAD_HASTE = RULE.message("bad-haste", "With haste this costs from {least} to {normal} activity, not {cost}.")
PRONE = RULE.message("prone", "{name} is prone, and can't move.", "They must `stand` first.")
ROOTED = RULE.message("rooted", "{name} can't move ({mark}).", "`unmark` sets them free.")
SPRINTING = RULE.message("sprinting", "Nothing is done at a sprint.", "Choose walk, jog or run.")


@RULE.folds(ActivitySpent)
def _spent(state: State, event: ActivitySpent) -> None:
    state.combatants[event.name].activity -= event.amount


@RULE.folds(ActionReadied)
def _readied(state: State, event: ActionReadied) -> None:
    state.combatants[event.name].readied = event.trigger


@RULE.folds(Interrupted)
def _interrupted(state: State, event: Interrupted) -> None:
    state.combatants[event.name].readied = ""


@RULE.clears(RoundBegan, FightEnded)
def _activity(who: Combatant) -> None:
    who.activity = FULL_ACTIVITY


@RULE.clears(FightStarted, ActivationBegan, FightEnded)
def _readied_action(who: Combatant) -> None:
    who.readied = ""


@RULE.clears(DyingChanged)
def _readied_by_the_lingering(who: Combatant) -> None:
    """No activation of theirs begins, to end it."""
    if is_lingering(who):
        who.readied = ""


# Why not. Deciders enforce these, and queries report them, so each returns a refusal and raises none.


def no_fight(state: State) -> RuleRefusal | None:
    return None if state.round else NO_FIGHT()


def out_of_turn(
    state: State, who: Combatant, command: Action, *, any_turn: bool = False
) -> RuleRefusal | None:
    if command.interrupt:
        if state.active in ("", who.name):
            return NOTHING_TO_INTERRUPT()
        return NOT_READIED(name=who.name) if who.left or not who.readied else None
    if any_turn or not state.round:
        return None
    if who.left:
        return HAS_LEFT(name=who.name)
    if who.name == state.active:
        return None
    advice = "Put `interrupt` before the verb" if who.readied else "Pass the turn with `next`"
    if not state.active:
        return NOBODYS_TURN(advice, name=who.name)
    return OTHERS_TURN(advice, name=who.name, active=state.active)


def unable(who: Combatant, *, parrying: bool = False) -> RuleRefusal | None:
    if who.stun == "none" and not who.disoriented:
        return None
    advice = "Try `resist`" if who.offer else ""
    effects = STUN_EFFECTS[who.stun]
    if not (effects.may_parry if parrying else effects.may_act):
        message = MAY_ONLY_PARRY if effects.may_parry else HELPLESS
        return message(advice, name=who.name, stun="collapsed" if who.collapsed else who.stun)
    return DISORIENTED(advice, name=who.name) if who.disoriented else None


def is_senseless(who: Combatant) -> bool:
    """Worse than stunned: it notices nothing, and makes no roll but to resist."""
    return who.collapsed or who.stun == "unconscious"


def senseless(who: Combatant) -> RuleRefusal | None:
    if not is_senseless(who):
        return None
    advice = "Try `resist`" if who.offer and not who.collapsed else ""
    return SENSELESS(advice, name=who.name, stun="collapsed" if who.collapsed else who.stun)


def cannot_afford(who: Combatant, cost: int, what: str, advice: str = "") -> RuleRefusal | None:
    if cost <= who.activity:
        return None
    return SHORT_OF_ACTIVITY(advice, name=who.name, activity=who.activity, cost=cost, label=what)


def bad_haste(state: State, normal: int, cost: int | None) -> RuleRefusal | None:
    if cost is None or least_cost(state, normal) <= cost <= normal:
        return None
    return BAD_HASTE(least=least_cost(state, normal), normal=normal, cost=cost)


def cannot_move(who: Combatant) -> RuleRefusal | None:
    if who.prone:
        return PRONE(name=who.name)
    mark = marks.making(who, "rooted") if who.marks else None
    return ROOTED(name=who.name, mark=mark.name) if mark else None


def bad_pace(who: Combatant, pace: Pace | None) -> RuleRefusal | None:
    if pace is None:
        return None
    return SPRINTING() if pace == "sprint" else cannot_move(who)


def may_interrupt(state: State, who: Combatant) -> bool:
    return bool(who.readied) and state.active not in ("", who.name)


def possible(
    state: State,
    who: Combatant,
    command: Action,
    why_not: RuleRefusal | None = None,
    *,
    cost: int = 0,
    needs_fight: bool = False,
    parrying: bool = False,
    any_turn: bool = False,
) -> PossibleAction:
    """An action that is taken with `acting` and `pay`. `why_not` is the verb's own obstacle."""
    command = replace(command, actor=who.name, interrupt=not any_turn and may_interrupt(state, who))
    cost = cost if state.round else 0
    obstacle = (
        (no_fight(state) if needs_fight else None)
        or out_of_turn(state, who, command, any_turn=any_turn)
        or unable(who, parrying=parrying)
        or why_not
        or cannot_afford(who, cost, command.verb())
    )
    return PossibleAction(command, obstacle, cost)


def others(state: State, who: Combatant) -> list[Combatant]:
    """Whom it might aim an action at."""
    return [other for other in state.survivors() if other is not who]


# Taking an action.


def actor_of(decision: Decision, command: Action) -> Combatant:
    """Whoever is named, or else active. It need not be their turn."""
    name = command.actor or decision.state.active
    if not name:
        raise NO_ACTOR(verb=command.verb())
    if decision.command is not command or not command.actor:
        decision.remember(actor=name)
    return decision.state.living(name)


def conscious_actor(decision: Decision, command: Action) -> Combatant:
    """For a free roll, which even the stunned may make."""
    who = actor_of(decision, command)
    decision.enforce(who, senseless(who))
    return who


def acting(
    decision: Decision, command: Action, *, parrying: bool = False, any_turn: bool = False
) -> Combatant:
    """The actor, provided that it may act now. Acting closes its offer to resist."""
    who = actor_of(decision, command)
    if refusal := out_of_turn(decision.state, who, command, any_turn=any_turn):
        decision.enforce(who, refusal)
    if command.interrupt:
        decision.emit(Interrupted(who.name, decision.state.active))
    if refusal := unable(who, parrying=parrying):
        decision.enforce(who, refusal)
    if who.offer or who.task:
        stun.close_offer(decision, who)
    return who


def payment(
    state: State, who: Combatant, cost: int, what: str, normal: int = 0
) -> tuple[RuleRefusal | Event, ...]:
    """Its requirements. `normal` is the usual cost of an action that can be hastened."""
    if not state.round:  # outside a fight, nobody counts activity
        return ()
    if not (refusal := cannot_afford(who, cost, what)):
        return (ActivitySpent(who.name, cost, what),)
    advised = with_haste(state, refusal, who, normal) if normal else refusal
    return advised, ActivitySpent(who.name, who.activity, what)


def pay(decision: Decision, who: Combatant, cost: int, what: str, normal: int = 0) -> None:
    decision.meet(who, payment(decision.state, who, cost, what, normal))


def least_cost(state: State, normal: int) -> int:
    return HASTE_LEAST.share(state, normal, round_up=True)


def haste_term(state: State, normal: int, cost: int) -> Term:
    return Term("haste", -HASTE_PENALTY.share(state, normal - cost))


def hastened(state: State, normal: int, cost: int | None) -> int:
    refuse(bad_haste(state, normal, cost))
    return cost or normal


def with_haste(
    state: State, refusal: RuleRefusal, who: Combatant, normal: int, field: str = "cost"
) -> RuleRefusal:
    """The refusal, advising haste if the activity that is left would do for that."""
    if who.activity < least_cost(state, normal):
        return refusal
    advice = f"Hasten it with `{field.replace('_', '-')}={who.activity}`"
    return refusal.advising(advice).offering("Hasten", **{field: who.activity})


def pace_terms(state: State, who: Combatant, pace: Pace | None) -> list[Term]:
    refuse(bad_pace(who, pace))
    return [Term("pace", -PACE_PENALTIES[pace].of(state), note=pace)] if pace else []


# For rules that hinder some kinds of action.


def takes_effort(command: Action) -> bool:
    """False for resisting, a free check and the like, which even someone who can't act may do."""
    if isinstance(command, Check):
        return bool(command.action or command.pace)
    return not isinstance(command, _FREE_OF_EFFORT)


def moves(command: Action) -> bool:
    if isinstance(command, Attack):
        return bool(command.pace or command.charge)
    return isinstance(command, Move) or (isinstance(command, Check) and bool(command.pace))
