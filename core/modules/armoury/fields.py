"""The stasis field, and the conversion field's flash."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from core.basics.blow import Blow, Outcome
from core.engine.decision import Decision
from core.engine.dice import Dice
from core.engine.extension import AFTER, BEFORE, BLOW, CONDITIONS, HIT, RuleState
from core.engine.registry import decides, folds, only_recorded
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.modules.armoury.wearing import ARMOURY, WORN
from core.rules.actions.acting import acting, pay, would_act
from core.rules.conditions import health, penalties
from core.rules.turns.initiative import require_fight
from events import syntax
from events.base import Action, CombatantEvent, Command
from events.combat.attacks import AttackResolved, Finish
from events.combat.turns import ActivationBegan, FightEnded
from events.errors import Refusal

BLINDED = 50
_BLINDS_FROM = 4


class Fields(Struct, frozen=True, omit_defaults=True):
    in_stasis: bool = False
    last_stasis: tuple[int, int] = (0, 0)  # the fight and round
    flashed: bool = False


FIELDS = RuleState("armoury-fields", Fields)


class Stasis(Action, tag="stasis", frozen=True):
    """Armoury: switch on a stasis field. Its wearer is immune and idle until its next turn.

    stasis
    """


class Flash(Command, tag="flash", frozen=True):
    """Armoury: after a conversion field is hit, name those whom its flash may blind.

    flash Aldric Grub Nob roll.Grub=5
    """

    name: Annotated[str, syntax.name("whose field was hit")]
    names: Annotated[tuple[str, ...], syntax.names("who saw it")]


class StasisSwitched(CombatantEvent, tag="stasis-switched", frozen=True):
    on: bool

    def tell(self) -> str:
        return f"{self.name} {'goes into' if self.on else 'comes out of'} stasis."

    def tell_players(self) -> str:
        return self.tell()


class FieldFlashed(CombatantEvent, tag="field-flashed", frozen=True):
    lit: bool

    def tell(self) -> str:
        return f"{self.name}'s field flashes. Name who sees it: `flash WEARER NAME…`." * self.lit


class FlashSeen(CombatantEvent, tag="flash-seen", frozen=True):
    face: int  # 0 behind a visor

    def tell(self) -> str:
        return (
            f"{self.name} rolls {self.face} against the flash." if self.face else f"{self.name} has a visor."
        )


only_recorded(FlashSeen)


@folds(StasisSwitched)
def _switched(state: State, event: StasisSwitched) -> None:
    who = state.combatants[event.name]
    when = (state.fight, state.round) if event.on else FIELDS.of(who).last_stasis
    FIELDS.change(who, in_stasis=event.on, last_stasis=when)


@folds(FieldFlashed)
def _flashed(state: State, event: FieldFlashed) -> None:
    FIELDS.change(state.combatants[event.name], flashed=event.lit)


@decides(Stasis)
def stasis(decision: Decision, command: Stasis) -> None:
    state = decision.state
    ARMOURY.require(state)
    require_fight(state)
    who = acting(decision, command)
    if "stasis-field" not in WORN.of(who).pieces:
        raise Refusal(f"{who.name} has no stasis field. Put one on with `wear NAME stasis-field`.")
    fight, last = FIELDS.of(who).last_stasis
    if fight == state.fight and last >= state.round - 1:
        raise Refusal(
            f"A stasis field never works two rounds running. It is ready again in round {last + 2}."
        )
    pay(decision, who, FULL_ACTIVITY, "stasis")
    decision.emit(StasisSwitched(who.name, on=True))


@decides(Flash)
def flash(decision: Decision, command: Flash) -> None:
    ARMOURY.require(decision.state)
    wearer = decision.state.named(command.name)
    if not FIELDS.of(wearer).flashed:
        raise Refusal(f"{wearer.name} has no conversion field that was hit in this turn.")
    decision.emit(FieldFlashed(wearer.name, lit=False))
    for who in map(decision.state.living, dict.fromkeys(command.names)):
        visored = "visor" in WORN.of(who).pieces
        face = 0 if visored else decision.dice.plain(who.name, f"the flash in {who.name}'s eyes", 6)[0]
        decision.emit(FlashSeen(who.name, face))
        if face >= _BLINDS_FROM:
            penalties.impose(decision, who, BLINDED, 1, "blinded")
            health.update_health(decision, who)


@BEFORE.add(ARMOURY)
def _keep_idle(decision: Decision, command: Command) -> None:
    if (who := would_act(decision.state, command)) and FIELDS.of(who).in_stasis:
        decision.forbid(who, f"{who.name} is in stasis until their next turn.")
    if isinstance(command, Finish) and FIELDS.of(decision.state.named(command.target)).in_stasis:
        raise Refusal(f"{command.target} is in stasis, where nothing can reach them.")


@BLOW.add(ARMOURY)
def _no_near_miss(decision: Decision, blow: Blow) -> None:
    if FIELDS.of(blow.target).in_stasis:
        blow.command = replace(blow.command, partial="none")


@HIT.add(ARMOURY)
def _stop_the_hit(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    return Outcome("stopped") if FIELDS.of(blow.target).in_stasis else hit


@AFTER.add(ARMOURY)
def _follow_the_fields(decision: Decision) -> None:
    combatants = decision.state.combatants
    for event in tuple(decision.events):
        if isinstance(event, AttackResolved) and event.result in ("hit", "stopped"):
            if "conversion-field" in WORN.of(combatants[event.target]).pieces:
                decision.emit(FieldFlashed(event.target, lit=True))
        elif isinstance(event, ActivationBegan | FightEnded):
            for who in combatants.values():
                if FIELDS.of(who).flashed:
                    decision.emit(FieldFlashed(who.name, lit=False))
                if FIELDS.of(who).in_stasis and getattr(event, "name", who.name) == who.name:
                    decision.emit(StasisSwitched(who.name, on=False))


@CONDITIONS.add(ARMOURY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return ["in stasis"] * FIELDS.of(who).in_stasis
