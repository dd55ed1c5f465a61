"""Medical kits: stabilise, cure or heal."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from core.basics.blow import Blow
from core.engine.decision import Decision
from core.engine.extension import AFTER, BEFORE, BLOW, CONDITIONS, RuleState
from core.engine.registry import decides, folds
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.machines import STUN_EFFECTS
from core.modules.gritty.common import A_STAMINA, GRITTY, make_test, require_no_defence
from core.modules.gritty.sheets import GRIT, Grit, GritSet
from core.rules.actions.acting import acting, moves, pay, would_act
from core.rules.actions.checks import roll_modifiers, skill_term
from core.rules.conditions import health, penalties, stun
from events import syntax
from events.base import Action, CombatantEvent, Command, ExemptKey, InvokeKey, ModKey, RollKey, TotalKey
from events.conditions.recovery import Rested
from events.dice import Term
from events.errors import Refusal
from events.text import counted

Use = Literal["stabilise", "cure", "heal"]


class Bedridden(Struct, frozen=True, omit_defaults=True):
    hours: int = 0  # unconscious
    days: int = 0  # immobile


_BEDRIDDEN = RuleState("gritty-bedridden", Bedridden, lasting=True)


class Kit(Action, tag="kit", frozen=True):
    """Gritty: use up a medical kit, in a round and with a Medicine check. `roll.d6=` gives the small dice.

    kit Aldric heal roll=80 roll.d6=4
    """

    target: Annotated[str, syntax.name("the patient")]
    use: Annotated[Use, syntax.choice("what for", get_args(Use), positional=True)]
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class LaidUp(CombatantEvent, tag="laid-up", frozen=True):
    hours: int
    days: int

    def tell(self) -> str:
        return f"{self.name} is {_described(Bedridden(self.hours, self.days)) or 'up and about'}."


@folds(LaidUp)
def _laid_up(state: State, event: LaidUp) -> None:
    _BEDRIDDEN.change(state.combatants[event.name], hours=event.hours, days=event.days)


def _described(left: Bedridden) -> str:
    parts = (("out", left.hours, "hour"), ("immobile", left.days, "day"))
    return " and ".join(f"{how} for {counted(count, unit)}" for how, count, unit in parts if count)


@decides(Kit)
def kit(decision: Decision, command: Kit) -> None:
    GRITTY.require(decision.state)
    who, patient = acting(decision, command), decision.state.living(command.target)
    if not (kits := GRIT.of(who).kits):
        raise Refusal(f"{who.name} has no medical kit. `grit NAME kits=1` gives one.")
    needs = {
        "stabilise": patient.dying or patient.hp <= 0,
        "cure": stun.is_in_effect(patient) or patient.timed,
        "heal": patient.hp < patient.figures.max_hp,
    }
    if not needs[command.use]:
        raise Refusal(f"{patient.name} has nothing to {command.use}, so the kit would be wasted.")
    pay(decision, who, FULL_ACTIVITY, "kit")
    check = make_test(
        decision,
        who,
        "Medicine check",
        [skill_term(who, "medicine"), *roll_modifiers(decision, who, command)],
    )
    decision.emit(GritSet(who.name, Grit(kits=kits - 1)))
    if check.succeeded:
        {"stabilise": _stabilise, "cure": _cure, "heal": _heal}[command.use](decision, patient)


def _stabilise(decision: Decision, patient: Combatant) -> None:
    health.set_dying(decision, patient, 0)
    health.change_bleeding(decision, patient, -patient.bleed)
    decision.emit(
        LaidUp(patient.name, *decision.dice.plain("d6", "the hours out and the days immobile", 6, 2))
    )


def _cure(decision: Decision, patient: Combatant) -> None:
    if stun.is_in_effect(patient):
        stun.open_offer(decision, patient)
    else:
        penalties.end_worst(decision, patient)
        health.update_health(decision, patient)


def _heal(decision: Decision, patient: Combatant) -> None:
    health.restore(decision, patient, A_STAMINA * (decision.dice.plain("d6", "the healing", 6)[0] + 3))


@BEFORE.add(GRITTY)
def _keep_in_bed(decision: Decision, command: Command) -> None:
    if who := would_act(decision.state, command):
        left = _BEDRIDDEN.of(who)
        if left.hours or (left.days and moves(command)):
            decision.forbid(who, f"{who.name} is {_described(left)}.", "Let them `rest`")


@BLOW.add(GRITTY)
def _strike_the_sleeper(decision: Decision, blow: Blow) -> None:
    target = blow.target
    if _BEDRIDDEN.of(target).hours:
        require_no_defence(blow, f"{target.name} is out cold.")
        out, now = STUN_EFFECTS["unconscious"], STUN_EFFECTS[target.stun]
        more = out.ranged_bonus - now.ranged_bonus if blow.ranged else out.melee_bonus - now.melee_bonus
        blow.terms.append(Term("stun", more, target.name, "out cold"))


@AFTER.add(GRITTY)
def _let_time_pass(decision: Decision) -> None:
    for event in tuple(decision.events):
        if isinstance(event, Rested) and (days := _BEDRIDDEN.of(decision.state.combatants[event.name]).days):
            decision.emit(LaidUp(event.name, 0, max(0, days - event.days)))


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [text] if (text := _described(_BEDRIDDEN.of(who))) else []
