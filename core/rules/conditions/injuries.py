"""Injuries: taking them, aggravating them, and the GM's word on them."""

from typing import Any

from msgspec.structs import replace

from core.engine.decision import Decision
from core.engine.messages import RuleRefusal
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from core.hooks import is_skipped
from core.rules.conditions import health
from events.conditions.recovery import (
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
from events.setup.combatants import Carried

# `condition` is about an injury, but it is also the first word that people try for a mark.
MARK_ADVICE = "For a blessing, poison or other condition, use `mark`: `mark NAME Poisoned hp=-3 rounds=3`."

RULE = Rule("injuries", "The GM's word", topic="Recovery")
LAST_PART = RULE.number("last-part", 10, "the % of a new injury that heals only on a recovery roll", 1, 100)

NO_INJURY = RULE.message("no-injury", "{name} has no injury.")
WHICH_INJURY = RULE.message(
    "which-injury", "Say which of {name}'s injuries, from 1 to {count}.", "Choose it with `injury=`."
)
NO_RELIEF = RULE.message("no-relief", "{name}'s injury {injury} has no relief from first aid to lose.")
NOT_PERMANENT = RULE.message(
    "not-permanent", "{name}'s injury {injury} is not permanent, so it applies to every roll."
)


@RULE.folds(Injured)
def _injured(state: State, event: Injured) -> None:
    state.combatants[event.name].injuries += (event.injury,)


@RULE.folds(InjuryChanged)
def _changed(state: State, event: InjuryChanged) -> None:
    who = state.combatants[event.name]
    who.injuries = spliced(who.injuries, event.number - 1, event.injury)


@RULE.folds(InjuryHealed)
def _healed(state: State, event: InjuryHealed) -> None:
    who = state.combatants[event.name]
    who.injuries = spliced(who.injuries, event.number - 1)


@RULE.carries
def _injuries(who: Combatant, carried: Carried) -> Carried:
    return replace(carried, injuries=who.injuries)


def chosen(who: Combatant, number: int | None) -> tuple[int, Injury]:
    held = len(who.injuries)
    if not held:
        raise NO_INJURY(name=who.name)
    if (number is None and held > 1) or (number or 1) > held:
        raise WHICH_INJURY(name=who.name, count=held)
    return number or 1, who.injuries[(number or 1) - 1]


def change(decision: Decision, who: Combatant, number: int, how: InjuryChange, **changes: Any) -> None:
    injury = replace(who.injuries[number - 1], **changes)
    if injury != who.injuries[number - 1]:
        decision.emit(InjuryChanged(who.name, number, injury, how))


def remove(decision: Decision, who: Combatant, number: int) -> None:
    decision.emit(InjuryHealed(who.name, number, who.injuries[number - 1].location))


def injure(decision: Decision, who: Combatant, injury: Injury) -> None:
    if is_skipped(decision, who, "injury"):
        return
    for number, earlier in enumerate(who.injuries, 1):
        if injury.location and earlier.location.casefold() == injury.location.casefold():
            change(decision, who, number, "aggravated", relief=0)
    decision.emit(Injured(who.name, replace(injury, last_part=LAST_PART.of(decision.state))))


@RULE.decides(Injure)
def injure_as_told(decision: Decision, command: Injure) -> None:
    who, penalty = decision.state.living(command.name), command.penalty
    injure(decision, who, Injury(penalty, penalty, command.at, command.description, severed=command.severed))
    health.update_levels(decision, who)


@RULE.decides(Aggravate)
def aggravate(decision: Decision, command: Aggravate) -> None:
    who = decision.state.living(command.name)
    number, injury = chosen(who, command.injury)
    if not injury.relief:
        decision.advise(NO_RELIEF.say(name=who.name, injury=number))
    change(decision, who, number, "aggravated", relief=0)
    health.update_levels(decision, who)


@RULE.decides(Ease)
def ease(decision: Decision, command: Ease) -> None:
    who = decision.state.living(command.name)
    number, injury = chosen(who, command.injury)
    untreated = max(0, injury.untreated - command.amount)
    if untreated or injury.severed:  # the limb is still gone, however good the prosthetic
        change(decision, who, number, "eased", untreated=untreated)
    else:
        remove(decision, who, number)
    health.update_levels(decision, who)


@RULE.decides(NameCondition)
def name_condition(decision: Decision, command: NameCondition) -> None:
    who = decision.state.living(command.name)
    try:
        number, injury = chosen(who, command.injury)
    except RuleRefusal as refusal:
        raise refusal.advising(MARK_ADVICE) from None
    if not injury.permanent:
        raise NOT_PERMANENT(MARK_ADVICE, name=who.name, injury=number)
    change(decision, who, number, "named", condition=command.condition)
