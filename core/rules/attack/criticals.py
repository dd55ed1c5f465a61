"""A critical's effects: from a table, from the GM's book, or by the attacker's choice."""

from core import critical_tables
from core.basics.blow import Blow, Critical
from core.basics.figures import total
from core.basics.options import option
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import CRITICALS
from core.engine.registry import decides, folds, only_recorded
from core.engine.state import Combatant, State
from core.rules.attack import harm
from core.rules.conditions import health, penalties, stun
from events.combat.attacks import Harm
from events.combat.criticals import BonusChanged, Choose, CriticalScored, MovesChanged
from events.conditions.effects import Effects
from events.errors import Refusal
from events.setup.weapons import CriticalTable

_MOVES = {"damage": Effects(hits=5), "hinder": Effects(penalties=((10, 1),))}

only_recorded(CriticalScored)


@folds(MovesChanged)
def _moves_changed(state: State, event: MovesChanged) -> None:
    who = state.combatants[event.name]
    who.moves, who.moves_target = event.moves, event.target


@folds(BonusChanged)
def _bonus_changed(state: State, event: BonusChanged) -> None:
    state.combatants[event.name].bonus = event.bonus


def table_for(state: State, kind: str) -> CriticalTable | None:
    if kind in state.critical_tables:
        return state.critical_tables[kind]
    return critical_tables.built_in(kind) if kind in critical_tables.BUILT_IN else None


def _look_up(state: State, critical: Critical, face: int) -> Effects:
    table, severity = table_for(state, critical.kind), critical.severity
    assert table is not None
    return next(row.effects for row in table.rows if row.severity == severity and row.low <= face <= row.high)


def score(
    decision: Decision, blow: Blow, earned: tuple[Critical, ...], typed: Effects | None
) -> tuple[Effects, ...]:
    """Record a hit's criticals, and give their effects."""
    attacker, target = blow.attacker.name, blow.target.name
    if typed is None and by_table(decision.state, earned):
        rolled = roll_on_tables(decision.state, decision.dice, blow, earned)
        for critical, face, effects in rolled:
            kind, severity = critical.kind, critical.severity
            decision.emit(CriticalScored(attacker, target, kind, severity, critical.steps, face, effects))
        return tuple(effects for _, _, effects in rolled)
    for critical in earned:
        decision.emit(CriticalScored(attacker, target, critical.kind, critical.severity, critical.steps))
    way = option(decision.state, "criticals") if earned and typed is None else ""
    if way == "choice":
        decision.emit(MovesChanged(attacker, target, sum(total(critical.steps) for critical in earned)))
    elif way == "tables":
        decision.advise(f"No {earned[0].kind} table is loaded. Type the effects with `effect`.")
    return () if typed is None else (typed,)


def by_table(state: State, earned: tuple[Critical, ...]) -> bool:
    return bool(earned and option(state, "criticals") == "tables" and table_for(state, earned[0].kind))


def roll_on_tables(
    state: State, dice: Dice, blow: Blow, earned: tuple[Critical, ...]
) -> list[tuple[Critical, int, Effects]]:
    purpose = f"the {earned[0].severity} {earned[0].kind} critical"
    rolled = list(
        zip(earned, dice.plain("crit", purpose, 100, len(earned), surplus_allowed=True), strict=True)
    )
    for hook in CRITICALS.hooks(state):
        rolled = hook(state, dice, blow, rolled)
    return [(critical, face, _look_up(state, critical, face)) for critical, face in rolled]


@decides(Choose)
def choose(decision: Decision, command: Choose) -> None:
    who = _chooser(decision.state, command.actor)
    decision.remember(actor=who.name)
    if not 0 < len(command.moves) <= who.moves:
        raise Refusal(f"{who.name} has {who.moves} to choose, from damage, hinder and shed.")
    target, left = who.moves_target, who.moves - len(command.moves)
    decision.emit(MovesChanged(who.name, target if left else "", left))
    for _ in range(command.moves.count("shed")):
        _shed(decision, who)
    if effects := tuple(_MOVES[move] for move in command.moves if move != "shed"):
        harm.inflict(decision, Harm(who.name, decision.state.living(target).name, effects=effects))


def _chooser(state: State, name: str) -> Combatant:
    for who in state.combatants.values():
        if who.moves and who.alive and name in ("", who.name):
            return who
    raise Refusal("There are no moves to choose. A critical earns them, under `option criticals=choice`.")


def _shed(decision: Decision, who: Combatant) -> None:
    if who.timed:
        penalties.end_worst(decision, who)
        health.update_health(decision, who)
    elif who.prone and who.stun in ("none", "resisting"):
        stun.set_footing(decision, who, prone=False)
    else:
        raise Refusal(f"{who.name} has no timed penalty to shed, and need not get up. Choose another move.")
