"""Spending a Fate point to live."""

from msgspec.structs import replace

from core.basics import dying
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import FIGHTING_STOPS
from core.rules.conditions import health
from core.rules.turns.initiative import join_order
from events.conditions.health import Fate, FateSpent

RULE = Rule("fate", "The GM's word")
NO_FATE = RULE.message("no-fate", "{name} has no Fate point.", "A sheet gets them with `edit NAME fate=1`.")
NOT_DOOMED = RULE.message("not-doomed", "{name} is neither dead nor dying, and keeps the Fate point.")


@RULE.folds(FateSpent)
def _spent(state: State, event: FateSpent) -> None:
    who = state.combatants[event.name]
    who.sheet, who.hp = replace(who.sheet, fate=event.left), 0


@RULE.decides(Fate)
def spend_fate(decision: Decision, command: Fate) -> None:
    state, who = decision.state, decision.state.named(command.name)
    if who.alive and not who.dying:
        raise NOT_DOOMED(name=who.name)
    if not who.sheet.fate:
        raise NO_FATE(name=who.name)
    decision.emit(FateSpent(who.name, who.sheet.fate - 1))
    if not who.alive:
        decision.emit(health.health_changed(state, who, "down", by_fate=True))
    dying.stop(decision, who)
    health.change_bleeding(decision, who, -who.bleed)
    health.update_levels(decision, who)
    if not state.round:  # the end of the fight passed the dead by
        decision.run_hooks(FIGHTING_STOPS, [who])
    elif not who.left and not (who.name in state.order and who.name in state.next_order):
        join_order(decision, who.name, "", "")
