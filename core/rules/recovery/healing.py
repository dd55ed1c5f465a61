"""Getting better: healing, first aid and rest."""

from core.basics.conversion import HP_A_WOUND
from core.basics.figures import last_tenth, toughness_bonus
from core.engine.decision import Decision
from core.engine.registry import decides, only_recorded
from core.engine.state import Combatant
from core.rules.actions.acting import acting
from core.rules.actions.checks import CHECK_AGAINST, roll_modifiers
from core.rules.conditions import health, injuries
from core.rules.turns.initiative import require_known
from events.conditions.health import Heal
from events.conditions.recovery import Aid, AidGiven, Place, RecoveryChecked, Rest, Rested
from events.dice import Term
from events.errors import Refusal

RECOVERY_AGAINST: dict[Place, int] = {"hospital": 50, "wilds": 75, "dirty": 100}

only_recorded(AidGiven, Rested, RecoveryChecked)


@decides(Heal)
def heal(decision: Decision, command: Heal) -> None:
    who = decision.state.living(command.name)
    if command.amount and command.wounds:
        raise Refusal("Heal hit points or `wounds=`, not both.")
    if not (command.amount or command.wounds or command.magic):
        raise Refusal(f"Say how much, as in `heal {who.name} 12` or `heal {who.name} wounds=2`.")
    health.restore(decision, who, command.amount + HP_A_WOUND * command.wounds)
    if command.magic:
        for number in range(1, len(who.injuries) + 1):
            injuries.change(decision, who, number, "sealed", sealed=True, infected=False)


@decides(Aid)
def aid(decision: Decision, command: Aid) -> None:
    medic = acting(decision, command, any_turn=True)
    if decision.state.round:
        decision.forbid(
            medic, "First aid takes ten minutes, so it comes after the fight.", "Type `end` first"
        )
    patient = decision.state.living(command.name)
    number, injury = injuries.chosen(patient, command.injury)
    if injury.sealed:
        raise Refusal(f"Magic has sealed {patient.name}'s injury {number}, so first aid can do no more.")
    if medic.name in injury.medics:
        raise Refusal(
            f"{medic.name} has already treated {patient.name}'s injury {number}. Another medic may try."
        )
    terms = [
        Term("skill", medic.figures.medicine, medic.name, "Medicine"),
        *roll_modifiers(decision, medic, command),
    ]
    check = decision.roll(f"{medic.name}'s first aid", terms, CHECK_AGAINST)
    decision.emit(AidGiven(medic.name, check, patient.name, number))
    relief = injury.relief + max(0, check.total - CHECK_AGAINST) // 2
    injuries.change(decision, patient, number, "treated", relief=relief, medics=(*injury.medics, medic.name))
    if check.total <= 0:
        injuries.change(decision, patient, number, "infected", infected=True)
    health.update_health(decision, patient)


@decides(Rest)
def rest(decision: Decision, command: Rest) -> None:
    state = decision.state
    if state.round:
        raise Refusal("Nobody rests in a fight. Type `end` first.")
    require_known(state, command.names)
    resting = [state.living(name) for name in command.names] or [
        w for w in state.combatants.values() if w.alive
    ]
    if not resting:
        raise Refusal("There is nobody to rest.")
    for who in resting:
        if who.dying:
            decision.advise(
                f"{who.name} is dying, and rest won't help. Rule on it with `clear NAME dying` or `kill`."
            )
        else:
            _rest(decision, who, command)


def _rest(decision: Decision, who: Combatant, command: Rest) -> None:
    decision.emit(Rested(who.name, command.days, command.place))
    points = toughness_bonus(who) * command.days
    for number, injury in enumerate(who.injuries, 1):
        if points and not (injury.severed or injury.permanent):
            _mend(decision, who, number, points, command.place)
    for number in range(len(who.injuries), 0, -1):
        if not (who.injuries[number - 1].untreated or who.injuries[number - 1].severed):
            injuries.remove(decision, who, number)
    if who.hp < who.figures.max_hp:
        health.restore(decision, who, HP_A_WOUND * points)
    health.catch_breath(decision, who)
    if who.bleed:
        decision.advise(f"{who.name} is still bleeding. Stop it with `staunch`, or `clear NAME bleed`.")


def _mend(decision: Decision, who: Combatant, number: int, points: int, place: Place) -> None:
    injury = who.injuries[number - 1]
    untreated = max(0, injury.untreated - points)
    if injury.tested or untreated > last_tenth(injury):
        injuries.change(decision, who, number, "rested", untreated=untreated)
        return
    terms = [
        Term("skill", who.figures.endurance, who.name, "Endurance"),
        Term("original", -injury.original, who.name),
    ]
    purpose = f"{who.name}'s recovery from injury {number}"
    check = decision.roll(
        purpose, terms, RECOVERY_AGAINST[place], slot=_slot(decision, f"{who.name}.{number}")
    )
    decision.emit(RecoveryChecked(who.name, check, number))
    if not check.succeeded:
        untreated = min(last_tenth(injury), injury.untreated)
    injuries.change(
        decision, who, number, "rested", untreated=untreated, tested=True, permanent=not check.succeeded
    )


def _slot(decision: Decision, own: str) -> str:
    """A plain `roll=` serves the first recovery roll that has no die of its own."""
    dice = decision.dice
    plain_is_free = dice.given("roll") and all(roll.slot != "roll" for roll in dice.used)
    return "roll" if plain_is_free and not dice.given(own) else own
