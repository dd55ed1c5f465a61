"""Medical kits: stabilise, cure or heal."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Struct

from core.basics import dying
from core.basics.field.position import not_beside
from core.engine.decision import ACTION_DECLARED, COMMAND_DECIDED, Decision, Rules
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import CONDITIONS, OUT_COLD, REST
from core.modules.gritty.module import HP_PER_STAMINA
from core.modules.gritty.rolls import make_test
from core.modules.gritty.sheets import GRIT, Grit, GritSet
from core.rules.actions.acting import acting, moves, pay, possible, takes_effort
from core.rules.actions.checks import roll_modifiers, skill_term
from core.rules.conditions import health, stun
from core.rules.marks import penalties
from events import syntax
from events.base import Action, CombatantEvent, ExemptKey, InvokeKey, ModKey, RollKey, TotalKey, Visibility
from events.combat.defence import Parry
from events.conditions.recovery import Rest
from events.references import Name
from events.text import counted

Use = Literal["stabilise", "cure", "heal"]

RULE = Rule("kits", "Rule modules")
COST = RULE.number("cost-kit", 100, "the activity for using a medical kit", 0, FULL_ACTIVITY)
HEALING = RULE.number("kit-healing", 3, "the Stamina that a kit heals, besides a d6", 0, 99)

NO_KIT = RULE.message("no-kit", "{name} has no medical kit.", "`grit NAME kits=1` gives one.")
KIT_NOT_NEEDED = RULE.message("kit-not-needed", "{name} has nothing to {use}, so the kit would be wasted.")
OUT_AND_IMMOBILE = RULE.message(
    "out-and-immobile",
    "{name} is out for {hours:hour} and immobile for {days:day}.",
    "Let them `rest`",
    forcible=True,
)
IMMOBILE = RULE.message("immobile", "{name} is immobile for {days:day}.", "Let them `rest`", forcible=True)


class Bedridden(Struct, frozen=True, omit_defaults=True):
    hours: int = 0  # unconscious
    days: int = 0  # immobile


_BEDRIDDEN = RULE.keeps("gritty-bedridden", Bedridden, carried=True)


class Kit(Action, tag="kit", frozen=True):
    """Gritty: use up a medical kit, with a Medicine check. `roll.d6=` gives the small dice.

    kit Aldric heal roll=80 roll.d6=4
    """

    is_for_a_friend: ClassVar[bool] = True

    target: Annotated[Name, syntax.name("the patient")]
    use: Annotated[Use, syntax.choice("what for", get_args(Use), positional=True)]
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class LaidUp(CombatantEvent, tag="laid-up", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    hours: int
    days: int

    def tell(self) -> str:
        return f"{self.name} is {_described(Bedridden(self.hours, self.days)) or 'up and about'}."


@RULE.folds(LaidUp)
def _laid_up(state: State, event: LaidUp) -> None:
    _BEDRIDDEN.change(state.combatants[event.name], hours=event.hours, days=event.days)


def _described(left: Bedridden) -> str:
    parts = (("out", left.hours, "hour"), ("immobile", left.days, "day"))
    return " and ".join(f"{how} for {counted(count, unit)}" for how, count, unit in parts if count)


def _cannot_use(who: Combatant, patient: Combatant, use: Use) -> RuleRefusal | None:
    if not GRIT.of(who).kits:
        return NO_KIT(name=who.name)
    needs = {
        "stabilise": patient.dying or patient.health == "down",
        "cure": (stun.is_in_effect(patient) or patient.timed) and not dying.is_lingering(patient),
        "heal": patient.hp < patient.figures.max_hp,
    }
    return None if needs[use] else KIT_NOT_NEEDED(name=patient.name, use=use)


@RULE.enumerates(Kit)
def _treating(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    for patient in state.survivors():
        for use in get_args(Use):
            why_not = _cannot_use(who, patient, use) or not_beside(who, patient)
            yield possible(state, who, Kit(patient.name, use), why_not, cost=COST.of(state))


@RULE.decides(Kit)
def kit(decision: Decision, command: Kit) -> None:
    who, patient = acting(decision, command), decision.state.living(command.target)
    refuse(_cannot_use(who, patient, command.use))
    decision.enforce(who, not_beside(who, patient))
    pay(decision, who, COST.of(decision.state), "kit")
    check = make_test(
        decision,
        who,
        "Medicine check",
        [skill_term(who, "medicine"), *roll_modifiers(decision, who, command)],
    )
    decision.emit(GritSet(who.name, Grit(kits=(GRIT.of(who).kits or 0) - 1)))
    if check.succeeded:
        {"stabilise": _stabilise, "cure": _cure, "heal": _heal}[command.use](decision, patient)


def _stabilise(decision: Decision, patient: Combatant) -> None:
    dying.stop(decision, patient)
    health.change_bleeding(decision, patient, -patient.bleed)
    decision.emit(
        LaidUp(patient.name, *decision.dice.plain("d6", "the hours out and the days immobile", 6, 2))
    )


def _cure(decision: Decision, patient: Combatant) -> None:
    if stun.is_in_effect(patient):
        stun.open_offer(decision, patient)
    else:
        penalties.end_worst(decision, patient)
        health.update_levels(decision, patient)


def _heal(decision: Decision, patient: Combatant) -> None:
    stamina = decision.dice.plain("d6", "the healing", 6)[0] + HEALING.of(decision.state)
    health.restore(decision, patient, HP_PER_STAMINA.of(decision.state) * stamina)


@RULE.on(ACTION_DECLARED, order=30)
def _keep_in_bed(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    left = _BEDRIDDEN.of(who)
    # This says for how long. A parry is refused for the collapse alone.
    if left.hours and takes_effort(command) and not isinstance(command, Parry):
        yield OUT_AND_IMMOBILE(name=who.name, hours=left.hours, days=left.days)
    elif left.days and moves(command):
        yield IMMOBILE(name=who.name, days=left.days)


@RULE.on(OUT_COLD, order=10)
def _is_out(state: State, who: Combatant) -> bool:
    return bool(_BEDRIDDEN.of(who).hours)


@RULE.on(COMMAND_DECIDED, order=45)  # before holds lapse, since a holder may be the patient
def _put_under(decision: Decision) -> None:
    """Whoever has hours to sleep collapses."""
    for who in decision.state.survivors():
        if not who.collapsed and _is_out(decision.state, who):
            health.update_levels(decision, who)


@RULE.on(REST, order=25)  # before those who are conscious get up
def _let_time_pass(decision: Decision, who: Combatant, rest: Rest) -> None:
    if days := _BEDRIDDEN.of(who).days:
        decision.emit(LaidUp(who.name, 0, max(0, days - rest.days)))


@RULE.on(CONDITIONS, order=50)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [text] if (text := _described(_BEDRIDDEN.of(who))) else []
