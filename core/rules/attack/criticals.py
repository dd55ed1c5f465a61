"""A critical's effects: from a table, from the GM's book, or by the attacker's choice."""

from collections.abc import Container, Iterator
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from core import critical_tables
from core.basics import options
from core.basics.blow import Blow, Critical
from core.basics.figures import total
from core.engine.decision import Decision, Hooks, Rules
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.hooks import CRITICALS_ROLLED, OTHERS_RETIRE, TURN_PASSES
from core.notation import read_effects
from core.rules.attack import harm
from core.rules.conditions import health, settling, stun
from core.rules.marks import penalties
from events.combat.attacks import Bombard, Harm
from events.combat.criticals import Choose, CriticalMove, CriticalScored, MovesChanged
from events.conditions.effects import Effects
from events.setup.combatants import ARMOURS
from events.setup.equipment import CriticalTable

_COVERED_FROM = ARMOURS.index("medium")

RULE = Rule("criticals", "Actions", topic="Damage and criticals")
CHOICE_DAMAGE = RULE.number("choice-damage", 5, "what the damage move adds, where criticals are by choice", 1)
CHOICE_HINDER = RULE.number("choice-hinder", 10, "the penalty from the hinder move", 1)

NO_TABLE = RULE.message(
    "no-critical-table",
    "No {kind} table is loaded, so the critical's effects are the GM's to give.",
    "Give them with `effect`.",
)
NO_MOVES = RULE.message(
    "no-moves",
    "There are no moves to choose.",
    "A critical earns them where criticals are by choice, as in `option criticals=choice`.",
)
TOO_MANY_MOVES = RULE.message("too-many-moves", "{name} has {moves} to choose, from damage, hinder and shed.")
NOTHING_TO_SHED = RULE.message(
    "nothing-to-shed", "{name} has no timed penalty to shed, and need not get up.", "Choose another move."
)
RULE.folds(CriticalScored)(settling.keep_open)


@RULE.folds(MovesChanged)
def _moves_changed(state: State, event: MovesChanged) -> None:
    who = state.combatants[event.name]
    who.moves, who.moves_target = event.moves, event.target


@RULE.on(OTHERS_RETIRE, order=30)
def _lose_the_victim(decision: Decision, who: Combatant, names: Container[str]) -> None:
    if who.moves and who.moves_target in names:
        decision.emit(MovesChanged(who.name))


@RULE.on(TURN_PASSES, order=30)
def _lose_the_moves(decision: Decision, who: Combatant) -> None:
    if who.moves:
        decision.emit(MovesChanged(who.name))


def table_for(state: State, kind: str) -> CriticalTable | None:
    if kind in state.critical_tables:
        return state.critical_tables[kind]
    return critical_tables.built_in(kind) if kind in critical_tables.BUILT_IN else None


def _look_up(state: State, blow: Blow, critical: Critical, face: int) -> Effects:
    table, severity = table_for(state, critical.kind), critical.severity
    for row in table.rows if table else ():
        if row.severity == severity and row.low <= face <= row.high:
            return _branch(row.effects, blow)
    raise LookupError(critical)


def _branch(cell: Effects, blow: Blow) -> Effects:
    if not cell.uncovered:
        return cell
    is_covered = blow.command.covered == "yes" if blow.command.covered else blow.own_armour >= _COVERED_FROM
    return replace(cell, uncovered=None) if is_covered else cell.uncovered


class RolledCritical(Struct, frozen=True, gc=False):
    critical: Critical
    face: int
    effects: Effects


def effects_given(blow: Blow) -> tuple[Effects, ...]:
    """What the GM typed from a book, in place of the tables' effects."""
    return (read_effects(blow.command.effect),) if blow.command.effect and blow.takes_effects else ()


def roll(
    hooks: Hooks, state: State, dice: Dice, blow: Blow, earned: tuple[Critical, ...]
) -> list[RolledCritical]:
    """Nothing, unless the effects of these criticals are to come from a table."""
    by_table = earned and not blow.command.effect and options.CRITICALS.of(state) == "tables"
    if not (by_table and table_for(state, earned[0].kind)):
        return []
    purpose = f"the {earned[0].severity} {earned[0].kind} critical"
    rolled = list(
        zip(earned, dice.plain("crit", purpose, 100, len(earned), surplus_allowed=True), strict=True)
    )
    for hook in hooks(CRITICALS_ROLLED):
        rolled = hook(state, dice, blow, rolled)
    return [
        RolledCritical(critical, face, _look_up(state, blow, critical, face)) for critical, face in rolled
    ]


def score(decision: Decision, blow: Blow, earned: tuple[Critical, ...]) -> tuple[Effects, ...]:
    """Record a hit's criticals, and give their effects."""
    attacker, target = blow.attacker.name, blow.target.name
    if earned and (rolled := roll(decision.hooks, decision.state, decision.dice, blow, earned)):
        effects: tuple[Effects, ...] = ()
        for each in rolled:
            kind, severity, steps = each.critical.kind, each.critical.severity, each.critical.steps
            decision.emit(CriticalScored(attacker, target, kind, severity, steps, each.face, each.effects))
            effects += (each.effects,)
        return effects
    for critical in earned:
        decision.emit(CriticalScored(attacker, target, critical.kind, critical.severity, critical.steps))
    if earned and not blow.command.effect:
        method = options.CRITICALS.of(decision.state)
        # Moves against someone hidden whom a blast has caught would tell its maker that they are there.
        is_unnoticed = isinstance(decision.command, Bombard) and blow.target.sheet.hidden
        if method == "choice" and not is_unnoticed:
            decision.emit(MovesChanged(attacker, target, sum(total(critical.steps) for critical in earned)))
        elif method == "tables":
            decision.advise(NO_TABLE.say(kind=earned[0].kind))
    return effects_given(blow)


@RULE.decides(Choose)
def choose(decision: Decision, command: Choose) -> None:
    who = _chooser(decision.state, command.actor)
    decision.remember(actor=who.name)
    if not 0 < len(command.moves) <= who.moves:
        raise TOO_MANY_MOVES(name=who.name, moves=who.moves)
    target, left = who.moves_target, who.moves - len(command.moves)
    decision.emit(MovesChanged(who.name, target if left else "", left))
    for _ in range(command.moves.count("shed")):
        _shed(decision, who)
    moves = {
        "damage": Effects(hits=CHOICE_DAMAGE.of(decision.state)),
        "hinder": Effects(penalties=((CHOICE_HINDER.of(decision.state), 1),)),
    }
    if effects := tuple(moves[move] for move in command.moves if move != "shed"):
        harm.inflict(decision, Harm(who.name, decision.state.living(target).name, effects=effects))


@RULE.enumerates(Choose)
def _choosing(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for move in get_args(CriticalMove):
        why_not: RuleRefusal | None = NO_MOVES()
        if who.moves:
            why_not = _nothing_to_shed(who) if move == "shed" else state.not_living(who.moves_target)
        yield PossibleAction(Choose((move,), actor=who.name), why_not, limit=who.moves)


def _chooser(state: State, name: str) -> Combatant:
    for who in state.combatants.values():
        if who.moves and who.alive and name in ("", who.name):
            return who
    raise NO_MOVES()


def _nothing_to_shed(who: Combatant) -> RuleRefusal | None:
    may_get_up = who.prone and who.stun in ("none", "resisting")
    return None if who.timed or may_get_up else NOTHING_TO_SHED(name=who.name)


def _shed(decision: Decision, who: Combatant) -> None:
    refuse(_nothing_to_shed(who))
    if who.timed:
        penalties.end_worst(decision, who)
        health.update_levels(decision, who)
    else:
        stun.set_footing(decision, who, prone=False)
