"""Medical kits: stabilise, cure or heal."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from core.blow import Blow
from core.extension import AFTER, BEFORE, BLOW, CONDITIONS, Pocket
from core.machines import STUN_EFFECTS
from core.modules.gritty.common import A_STAMINA, GRITTY, make_test, require_no_defence
from core.modules.gritty.sheets import GRIT, Grit, GritSet
from core.numerals import counted
from core.registry import decides, folds
from core.rules import health, penalties, stun
from core.rules.acting import acting, moves, pay, would_act
from core.rules.checks import hindrances, skill_term
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from events import words
from events.base import Action, Command, ExemptKey, InvokeKey, ModKey, Personal, RollKey, TotalKey
from events.dice import Term
from events.errors import Refusal
from events.recovery import Rested

Use = Literal["stabilise", "cure", "heal"]


class Bedridden(Struct, frozen=True, omit_defaults=True):
    hours: int = 0  # unconscious
    days: int = 0  # immobile


_BEDRIDDEN = Pocket("gritty-bedridden", Bedridden, lasting=True)


class Kit(Action, tag="kit", frozen=True):
    """Gritty: use up a medical kit, in a round and with a Medicine check. `roll.d6=` gives the small dice.

    kit Aldric heal roll=80 roll.d6=4
    """

    target: Annotated[str, words.name("the patient")]
    use: Annotated[Use, words.choice("what for", get_args(Use), positional=True)]
    roll: RollKey = ()
    total: TotalKey = None
    mod: ModKey = 0
    exempt: ExemptKey = ()
    invoke: InvokeKey = ()


class LaidUp(Personal, tag="laid-up", frozen=True):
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
def kit(ruling: Ruling, command: Kit) -> None:
    GRITTY.require(ruling.state)
    who, patient = acting(ruling, command), ruling.state.living(command.target)
    if not (kits := GRIT.of(who).kits):
        raise Refusal(f"{who.name} has no medical kit. `grit NAME kits=1` gives one.")
    needs = {
        "stabilise": patient.dying or patient.hp <= 0,
        "cure": stun.is_in_effect(patient) or patient.timed,
        "heal": patient.hp < patient.figures.max_hp,
    }
    if not needs[command.use]:
        raise Refusal(f"{patient.name} has nothing to {command.use}, so the kit would be wasted.")
    pay(ruling, who, FULL_ACTIVITY, "kit")
    check = make_test(
        ruling, who, "Medicine check", [skill_term(who, "medicine"), *hindrances(ruling, who, command)]
    )
    ruling.emit(GritSet(who.name, Grit(kits=kits - 1)))
    if check.succeeded:
        {"stabilise": _stabilise, "cure": _cure, "heal": _heal}[command.use](ruling, patient)


def _stabilise(ruling: Ruling, patient: Combatant) -> None:
    health.set_dying(ruling, patient, 0)
    health.change_bleeding(ruling, patient, -patient.bleed)
    ruling.emit(LaidUp(patient.name, *ruling.dice.plain("d6", "the hours out and the days immobile", 6, 2)))


def _cure(ruling: Ruling, patient: Combatant) -> None:
    if stun.is_in_effect(patient):
        stun.open_offer(ruling, patient)
    else:
        penalties.end_worst(ruling, patient)
        health.settle(ruling, patient)


def _heal(ruling: Ruling, patient: Combatant) -> None:
    health.restore(ruling, patient, A_STAMINA * (ruling.dice.plain("d6", "the healing", 6)[0] + 3))


@BEFORE.add(GRITTY)
def _keep_in_bed(ruling: Ruling, command: Command) -> None:
    if who := would_act(ruling.state, command):
        left = _BEDRIDDEN.of(who)
        if left.hours or (left.days and moves(command)):
            ruling.forbid(who, f"{who.name} is {_described(left)}.", "Let them `rest`")


@BLOW.add(GRITTY)
def _strike_the_sleeper(ruling: Ruling, blow: Blow) -> None:
    target = blow.target
    if _BEDRIDDEN.of(target).hours:
        require_no_defence(blow, f"{target.name} is out cold.")
        out, now = STUN_EFFECTS["unconscious"], STUN_EFFECTS[target.stun]
        more = out.ranged_bonus - now.ranged_bonus if blow.ranged else out.melee_bonus - now.melee_bonus
        blow.terms.append(Term("stun", more, target.name, "out cold"))


@AFTER.add(GRITTY)
def _let_time_pass(ruling: Ruling) -> None:
    for event in tuple(ruling.events):
        if isinstance(event, Rested) and (days := _BEDRIDDEN.of(ruling.state.combatants[event.name]).days):
            ruling.emit(LaidUp(event.name, 0, max(0, days - event.days)))


@CONDITIONS.add(GRITTY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return [text] if (text := _described(_BEDRIDDEN.of(who))) else []
