"""Calling combatants something else throughout a state, by the types of its fields."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from core.engine.state import Combatant, RuleState, State
from events.references import RefersTo, rewrite


def rename_in(state: State, names: Mapping[str, str], kept: Mapping[str, RuleState[Any]]) -> None:
    """`kept` are the states that rules keep for themselves. The combatants are replaced by copies."""

    def new(name: str) -> str:
        return names.get(name, name)

    for field, value in asdict(rewrite(state, RefersTo.COMBATANT, new)).items():
        setattr(state, field, value)
    holders: list[State | Combatant] = [state, *state.combatants.values()]
    for holder in holders:
        for key in holder.rule_state:
            was = kept[key].of(holder)
            if (now := rewrite(was, RefersTo.COMBATANT, new)) != was:
                kept[key].change(holder, **asdict(now))
    for who in state.combatants.values():
        if who.task and who.task.has_patient:
            who.task = replace(who.task, target=new(who.task.target))
