"""Healing and first aid."""

from collections.abc import Iterator

from core.basics import amounts, marks
from core.basics.conversion import WOUND_HP
from core.basics.field.position import not_beside
from core.basics.options import CHECK_VS
from core.engine.decision import Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import Combatant, State
from core.rules.actions.acting import acting, possible
from core.rules.actions.checks import degree, roll_modifiers
from core.rules.conditions import health, injuries
from events.conditions.health import Heal
from events.conditions.recovery import Aid, AidGiven
from events.dice import Sum, Term

RULE = Rule("healing", "The GM's word", topic="Recovery")
AID_VS = RULE.number("aid-vs", CHECK_VS, "the total that first aid needs")
AID_SHARE = RULE.number("aid-share", 50, "the % of its margin by which first aid eases an injury")

POINTS_AND_WOUNDS = RULE.message(
    "points-and-wounds", "Heal hit points or Wounds, not both.", "Leave out `wounds=`."
)
NO_AMOUNT = RULE.message(
    "no-healing-given", "Say how much.", "For example: `heal {name} 12`, or `heal {name} wounds=2`."
)
AID_IN_A_FIGHT = RULE.message(
    "aid-in-a-fight",
    "First aid takes ten minutes, so it comes after the fight.",
    "`end` the fight first",
    forcible=True,
)
SEALED = RULE.message("sealed", "Magic has sealed {name}'s injury {injury}, so first aid can do no more.")
ALREADY_TREATED = RULE.message(
    "already-treated",
    "{medic} has already tried first aid on {name}'s injury {injury}.",
    "Another medic may try.",
)
RULE.records(AidGiven)


@RULE.decides(Heal)
def heal(decision: Decision, command: Heal) -> None:
    who = decision.state.living(command.name)
    if command.amount and command.wounds:
        raise POINTS_AND_WOUNDS()
    if not (command.amount or command.wounds or command.magic):
        raise NO_AMOUNT(name=who.name)
    points = amounts.rolled(decision, command.amount, who.name, "healing")
    wounds = amounts.rolled(decision, command.wounds, who.name, "Wounds healed")
    health.restore(decision, who, points + WOUND_HP.of(decision.state) * wounds)
    if command.magic:
        for number in range(1, len(who.injuries) + 1):
            injuries.change(decision, who, number, "sealed", sealed=True, infected=False)


def _not_in_a_fight(state: State) -> RuleRefusal | None:
    return AID_IN_A_FIGHT() if state.round else None


def cannot_treat(medic: Combatant, patient: Combatant, number: int) -> RuleRefusal | None:
    injury = patient.injuries[number - 1]
    if injury.sealed:
        return SEALED(name=patient.name, injury=number)
    if medic.name in injury.medics:
        return ALREADY_TREATED(medic=medic.name, name=patient.name, injury=number)
    return None


def relief_from(state: State, check: Sum) -> int:
    return AID_SHARE.share(state, max(0, check.total - AID_VS.of(state)))


@RULE.decides(Aid, "Actions")
def aid(decision: Decision, command: Aid) -> None:
    medic = acting(decision, command, any_turn=True)
    decision.enforce(medic, _not_in_a_fight(decision.state))
    patient = decision.state.living(command.name)
    number, injury = injuries.chosen(patient, command.injury)
    refuse(cannot_treat(medic, patient, number))
    decision.enforce(medic, not_beside(medic, patient))
    terms = [
        Term("skill", medic.figures.medicine, medic.name, "Medicine"),
        *roll_modifiers(decision, medic, command),
        *marks.on_checks(medic, "medicine"),
    ]
    check = decision.roll(f"{medic.name}'s first aid", terms, AID_VS.of(decision.state))
    decision.emit(AidGiven(medic.name, check, patient.name, number))
    relief = injury.relief + relief_from(decision.state, check)
    injuries.change(decision, patient, number, "treated", relief=relief, medics=(*injury.medics, medic.name))
    if degree(decision.state, check.total) == "absolute failure":
        injuries.change(decision, patient, number, "infected", infected=True)
    health.update_levels(decision, patient)


@RULE.enumerates(Aid)
def _aiding(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for patient in state.survivors():
        for number in range(1, len(patient.injuries) + 1):
            why_not = _not_in_a_fight(state) or cannot_treat(who, patient, number) or not_beside(who, patient)
            yield possible(state, who, Aid(patient.name, number), why_not, any_turn=True)
