"""Injuries: taking them, aggravating them, and the GM's word on them."""

from typing import Any

from msgspec.structs import replace

from core.registry import decides, folds
from core.rules import health
from core.ruling import Ruling
from core.state import Combatant, State
from events.errors import Refusal
from events.recovery import (
    Aggravate,
    Ease,
    Injure,
    Injured,
    Injury,
    InjuryChange,
    InjuryChanged,
    InjuryHealed,
    NameCondition,
)


@folds(Injured)
def _injured(state: State, event: Injured) -> None:
    state.combatants[event.name].injuries += (event.injury,)


@folds(InjuryChanged)
def _changed(state: State, event: InjuryChanged) -> None:
    who = state.combatants[event.name]
    who.injuries = (*who.injuries[: event.number - 1], event.injury, *who.injuries[event.number :])


@folds(InjuryHealed)
def _healed(state: State, event: InjuryHealed) -> None:
    who = state.combatants[event.name]
    who.injuries = who.injuries[: event.number - 1] + who.injuries[event.number :]


def chosen(who: Combatant, number: int | None) -> tuple[int, Injury]:
    held = len(who.injuries)
    if not held:
        raise Refusal(f"{who.name} has no injury.")
    if (number is None and held > 1) or (number or 1) > held:
        raise Refusal(f"Say which of {who.name}'s injuries, with `injury=` from 1 to {held}.")
    return number or 1, who.injuries[(number or 1) - 1]


def change(ruling: Ruling, who: Combatant, number: int, how: InjuryChange, **changes: Any) -> None:
    injury = replace(who.injuries[number - 1], **changes)
    if injury != who.injuries[number - 1]:
        ruling.emit(InjuryChanged(who.name, number, injury, how))


def remove(ruling: Ruling, who: Combatant, number: int) -> None:
    ruling.emit(InjuryHealed(who.name, number, who.injuries[number - 1].location))


def injure(ruling: Ruling, who: Combatant, injury: Injury) -> None:
    for number, earlier in enumerate(who.injuries, 1):
        if injury.location and earlier.location.casefold() == injury.location.casefold():
            change(ruling, who, number, "aggravated", relief=0)
    ruling.emit(Injured(who.name, injury))


@decides(Injure)
def injure_by_word(ruling: Ruling, command: Injure) -> None:
    who, penalty = ruling.state.living(command.name), command.penalty
    injure(ruling, who, Injury(penalty, penalty, command.at, command.description, severed=command.severed))
    health.settle(ruling, who)


@decides(Aggravate)
def aggravate(ruling: Ruling, command: Aggravate) -> None:
    who = ruling.state.living(command.name)
    number, injury = chosen(who, command.injury)
    if not injury.relief:
        ruling.advise(f"{who.name}'s injury {number} has no relief from first aid to lose.")
    change(ruling, who, number, "aggravated", relief=0)
    health.settle(ruling, who)


@decides(Ease)
def ease(ruling: Ruling, command: Ease) -> None:
    who = ruling.state.living(command.name)
    number, injury = chosen(who, command.injury)
    untreated = max(0, injury.untreated - command.amount)
    if untreated or injury.severed:  # the limb is still gone, however good the prosthetic
        change(ruling, who, number, "eased", untreated=untreated)
    else:
        remove(ruling, who, number)
    health.settle(ruling, who)


@decides(NameCondition)
def name_condition(ruling: Ruling, command: NameCondition) -> None:
    who = ruling.state.living(command.name)
    number, injury = chosen(who, command.injury)
    if not injury.permanent:
        raise Refusal(f"{who.name}'s injury {number} is not permanent, so it applies to every roll.")
    change(ruling, who, number, "named", condition=command.condition)
