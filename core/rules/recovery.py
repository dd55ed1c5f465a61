"""Getting better: healing, first aid and rest."""

from core.conversion import HP_A_WOUND
from core.figures import last_tenth, toughness_bonus
from core.registry import decides, only_recorded
from core.rules import health, injuries
from core.rules.acting import acting
from core.rules.checks import CHECK_AGAINST, hindrances
from core.rules.initiative import require_known
from core.ruling import Ruling
from core.state import Combatant
from events.dice import Term
from events.errors import Refusal
from events.health import Heal
from events.recovery import Aid, AidGiven, Place, RecoveryChecked, Rest, Rested

RECOVERY_AGAINST: dict[Place, int] = {"hospital": 50, "wilds": 75, "dirty": 100}

only_recorded(AidGiven, Rested, RecoveryChecked)


@decides(Heal)
def heal(ruling: Ruling, command: Heal) -> None:
    who = ruling.state.living(command.name)
    if command.amount and command.wounds:
        raise Refusal("Heal hit points or `wounds=`, not both.")
    if not (command.amount or command.wounds or command.magic):
        raise Refusal(f"Say how much, as in `heal {who.name} 12` or `heal {who.name} wounds=2`.")
    health.restore(ruling, who, command.amount + HP_A_WOUND * command.wounds)
    if command.magic:
        for number in range(1, len(who.injuries) + 1):
            injuries.change(ruling, who, number, "sealed", sealed=True, infected=False)


@decides(Aid)
def aid(ruling: Ruling, command: Aid) -> None:
    medic = acting(ruling, command, any_turn=True)
    if ruling.state.round:
        ruling.forbid(medic, "First aid takes ten minutes, so it comes after the fight.", "Type `end` first")
    patient = ruling.state.living(command.name)
    number, injury = injuries.chosen(patient, command.injury)
    if injury.sealed:
        raise Refusal(f"Magic has sealed {patient.name}'s injury {number}, so first aid can do no more.")
    if medic.name in injury.medics:
        raise Refusal(
            f"{medic.name} has already treated {patient.name}'s injury {number}. Another medic may try."
        )
    terms = [
        Term("skill", medic.figures.medicine, medic.name, "Medicine"),
        *hindrances(ruling, medic, command),
    ]
    check = ruling.reckon(f"{medic.name}'s first aid", terms, CHECK_AGAINST)
    ruling.emit(AidGiven(medic.name, check, patient.name, number))
    relief = injury.relief + max(0, check.total - CHECK_AGAINST) // 2
    injuries.change(ruling, patient, number, "treated", relief=relief, medics=(*injury.medics, medic.name))
    if check.total <= 0:
        injuries.change(ruling, patient, number, "infected", infected=True)
    health.settle(ruling, patient)


@decides(Rest)
def rest(ruling: Ruling, command: Rest) -> None:
    state = ruling.state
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
            ruling.advise(
                f"{who.name} is dying, and rest won't help. Rule on it with `clear NAME dying` or `kill`."
            )
        else:
            _rest(ruling, who, command)


def _rest(ruling: Ruling, who: Combatant, command: Rest) -> None:
    ruling.emit(Rested(who.name, command.days, command.place))
    points = toughness_bonus(who) * command.days
    for number, injury in enumerate(who.injuries, 1):
        if points and not (injury.severed or injury.permanent):
            _mend(ruling, who, number, points, command.place)
    for number in range(len(who.injuries), 0, -1):
        if not (who.injuries[number - 1].untreated or who.injuries[number - 1].severed):
            injuries.remove(ruling, who, number)
    if who.hp < who.figures.max_hp:
        health.restore(ruling, who, HP_A_WOUND * points)
    health.catch_breath(ruling, who)
    if who.bleed:
        ruling.advise(f"{who.name} is still bleeding. Stop it with `staunch`, or `clear NAME bleed`.")


def _mend(ruling: Ruling, who: Combatant, number: int, points: int, place: Place) -> None:
    injury = who.injuries[number - 1]
    untreated = max(0, injury.untreated - points)
    if injury.tested or untreated > last_tenth(injury):
        injuries.change(ruling, who, number, "rested", untreated=untreated)
        return
    terms = [
        Term("skill", who.figures.endurance, who.name, "Endurance"),
        Term("original", -injury.original, who.name),
    ]
    purpose = f"{who.name}'s recovery from injury {number}"
    check = ruling.reckon(purpose, terms, RECOVERY_AGAINST[place], slot=_slot(ruling, f"{who.name}.{number}"))
    ruling.emit(RecoveryChecked(who.name, check, number))
    if not check.succeeded:
        untreated = min(last_tenth(injury), injury.untreated)
    injuries.change(
        ruling, who, number, "rested", untreated=untreated, tested=True, permanent=not check.succeeded
    )


def _slot(ruling: Ruling, own: str) -> str:
    """A plain `roll=` serves the first recovery roll that has no die of its own."""
    dice = ruling.dice
    plain_is_free = dice.given("roll") and all(roll.slot != "roll" for roll in dice.used)
    return "roll" if plain_is_free and not dice.given(own) else own
