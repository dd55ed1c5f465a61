"""Renaming or removing combatants throughout a state, by the types of its fields."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from core.engine.state import Combatant, RuleState, State
from events.references import RefersTo, annotations, rewrite


def rename_in(state: State, names: Mapping[str, str], kept: Mapping[str, RuleState[Any]]) -> None:
    """`kept` are the states that rules keep for themselves. The combatants are replaced by copies."""

    def new(name: str) -> str:
        return names.get(name, name)

    for field, value in asdict(rewrite(state, RefersTo.COMBATANT, new)).items():
        setattr(state, field, value)
    _rewrite_kept(state, kept, new)
    for who in state.combatants.values():
        if who.task and who.task.has_patient:
            who.task = replace(who.task, target=new(who.task.target))


def same_combatants(before: State, after: State) -> list[tuple[str, str]]:
    """The name before and the name after, of each who is in both of two states of one fight."""
    names = {who.serial: name for name, who in after.combatants.items()}
    return [(name, names[who.serial]) for name, who in before.combatants.items() if who.serial in names]


def remove_from(state: State, name: str, kept: Mapping[str, RuleState[Any]]) -> None:
    """Whatever still names it then names nobody, and so never a later bearer of the name."""
    del state.combatants[name]
    state.order, state.next_order = (
        tuple(each for each in order if each != name) for order in (state.order, state.next_order)
    )
    named = [field for field, notes in annotations(Combatant).items() if RefersTo.COMBATANT in notes]
    for who in state.combatants.values():
        for field in named:
            if getattr(who, field) == name:
                setattr(who, field, "")
        who.engaged = tuple(each for each in who.engaged if each != name)
        who.marks, who.area_spent = (
            tuple(replace(mark, source="") if mark.source == name else mark for mark in marks)
            for marks in (who.marks, who.area_spent)
        )
    _rewrite_kept(state, kept, lambda each: "" if each == name else each)


def _rewrite_kept(state: State, kept: Mapping[str, RuleState[Any]], new: Callable[[str], str]) -> None:
    holders: list[State | Combatant] = [state, *state.combatants.values()]
    for holder in holders:
        for key in holder.rule_state:
            was = kept[key].of(holder)
            if (now := rewrite(was, RefersTo.COMBATANT, new)) != was:
                kept[key].change(holder, **asdict(now))
