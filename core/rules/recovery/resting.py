"""Rest between fights, and how injuries mend during it."""

from core.basics.figures import last_part, toughness_bonus
from core.engine.decision import Decision
from core.engine.options import Number
from core.engine.rule import Rule
from core.engine.state import Combatant, State
from core.hooks import FIGHTING_STOPS, REST
from core.rules.conditions import health, injuries
from core.rules.turns.initiative import require_known
from events.conditions.recovery import Place, RecoveryChecked, Rest, Rested
from events.dice import Term
from events.references import OwnedDie

RULE = Rule("resting", "The GM's word", topic="Recovery")
REST_INJURY = RULE.number("rest-injury", 100, "the % of the Toughness Bonus that a day mends of each injury")
RECOVERY_AGAINST: dict[Place, Number] = {
    "hospital": RULE.number("recovery-hospital", 50, "the total that a recovery roll needs in a hospital"),
    "wilds": RULE.number("recovery-wilds", 75, "the total that a recovery roll needs in the wilds"),
    "dirty": RULE.number("recovery-dirty", 100, "the total that a recovery roll needs in dirt"),
}

REST_IN_A_FIGHT = RULE.message("rest-in-a-fight", "Nobody rests in a fight.", "`end` the fight first.")
NOBODY_TO_REST = RULE.message("nobody-to-rest", "There is nobody to rest.")
DIES_AT_REST = RULE.message("dies-at-rest", "{name} was dying, and does not outlive the rest.")
RULE.records(Rested, RecoveryChecked)


@RULE.decides(Rest)
def rest(decision: Decision, command: Rest) -> None:
    state = decision.state
    if state.round:
        raise REST_IN_A_FIGHT()
    require_known(state, command.names)
    resting = [state.living(name) for name in command.names] or state.survivors()
    if not resting:
        raise NOBODY_TO_REST()
    for who in resting:
        if who.dying:
            decision.advise(DIES_AT_REST.say(name=who.name))
            health.die(decision, who)
            continue
        decision.emit(Rested(who.name, command.days, command.place))
        for hook in decision.hooks(REST):
            hook(decision, who, command)


def mended_in_a_day(state: State, who: Combatant) -> int:
    return REST_INJURY.share(state, toughness_bonus(who), round_up=True)


@RULE.on(REST, order=10)
def _mend_injuries(decision: Decision, who: Combatant, rest: Rest) -> None:
    points = mended_in_a_day(decision.state, who) * rest.days
    for number, injury in enumerate(who.injuries, 1):
        if injury.severed:
            injuries.change(decision, who, number, "rested", relief=0)
        elif points and not injury.permanent:
            _mend(decision, who, number, points, rest.place)
    for number in range(len(who.injuries), 0, -1):
        if not (who.injuries[number - 1].untreated or who.injuries[number - 1].severed):
            injuries.remove(decision, who, number)


@RULE.on(REST, order=30)
def _stop_fighting(decision: Decision, who: Combatant, rest: Rest) -> None:
    decision.run_hooks(FIGHTING_STOPS, [who])


def _mend(decision: Decision, who: Combatant, number: int, points: int, place: Place) -> None:
    injury = who.injuries[number - 1]
    untreated = max(0, injury.untreated - points)
    if injury.tested or untreated > last_part(injury):
        injuries.change(decision, who, number, "rested", untreated=untreated)
        return
    terms = [
        Term("skill", who.figures.endurance, who.name, "Endurance"),
        Term("original", -injury.original, who.name),
    ]
    purpose = f"{who.name}'s recovery from injury {number}"
    slot = decision.dice.slot_of(OwnedDie(who.name, number), "roll" if decision.dice.given("roll") else "")
    check = decision.roll(purpose, terms, RECOVERY_AGAINST[place].of(decision.state), slot=slot)
    decision.emit(RecoveryChecked(who.name, check, number))
    if not check.succeeded:
        untreated = min(last_part(injury), injury.untreated)
    injuries.change(
        decision, who, number, "rested", untreated=untreated, tested=True, permanent=not check.succeeded
    )
