"""The stasis field, and the conversion field's flash."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from core.blow import Blow, Outcome
from core.dice import Dice
from core.extension import AFTER, BEFORE, BLOW, CONDITIONS, HIT, Pocket
from core.modules.armoury.wearing import ARMOURY, WORN
from core.registry import decides, folds, only_recorded
from core.rules import health, penalties
from core.rules.acting import acting, pay, would_act
from core.rules.initiative import require_fight
from core.ruling import Ruling
from core.state import FULL_ACTIVITY, Combatant, State
from events import words
from events.attacks import AttackResolved, Finish
from events.base import Action, Command, Personal
from events.errors import Refusal
from events.turns import ActivationBegan, FightEnded

BLINDED = 50
_BLINDS_FROM = 4


class Fields(Struct, frozen=True, omit_defaults=True):
    in_stasis: bool = False
    last_stasis: tuple[int, int] = (0, 0)  # the fight and round
    flashed: bool = False


FIELDS = Pocket("armoury-fields", Fields)


class Stasis(Action, tag="stasis", frozen=True):
    """Armoury: switch on a stasis field. Its wearer is immune and idle until its next turn.

    stasis
    """


class Flash(Command, tag="flash", frozen=True):
    """Armoury: after a conversion field is hit, name those whom its flash may blind.

    flash Aldric Grub Nob roll.Grub=5
    """

    name: Annotated[str, words.name("whose field was hit")]
    names: Annotated[tuple[str, ...], words.names("who saw it")]


class StasisSwitched(Personal, tag="stasis-switched", frozen=True):
    on: bool

    def tell(self) -> str:
        return f"{self.name} {'goes into' if self.on else 'comes out of'} stasis."

    def tell_players(self) -> str:
        return self.tell()


class FieldFlashed(Personal, tag="field-flashed", frozen=True):
    lit: bool

    def tell(self) -> str:
        return f"{self.name}'s field flashes. Name who sees it: `flash WEARER NAME…`." * self.lit


class FlashSeen(Personal, tag="flash-seen", frozen=True):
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
def stasis(ruling: Ruling, command: Stasis) -> None:
    state = ruling.state
    ARMOURY.require(state)
    require_fight(state)
    who = acting(ruling, command)
    if "stasis-field" not in WORN.of(who).pieces:
        raise Refusal(f"{who.name} has no stasis field. Put one on with `wear NAME stasis-field`.")
    fight, last = FIELDS.of(who).last_stasis
    if fight == state.fight and last >= state.round - 1:
        raise Refusal(
            f"A stasis field never works two rounds running. It is ready again in round {last + 2}."
        )
    pay(ruling, who, FULL_ACTIVITY, "stasis")
    ruling.emit(StasisSwitched(who.name, on=True))


@decides(Flash)
def flash(ruling: Ruling, command: Flash) -> None:
    ARMOURY.require(ruling.state)
    wearer = ruling.state.named(command.name)
    if not FIELDS.of(wearer).flashed:
        raise Refusal(f"{wearer.name} has no conversion field that was hit in this turn.")
    ruling.emit(FieldFlashed(wearer.name, lit=False))
    for who in map(ruling.state.living, dict.fromkeys(command.names)):
        visored = "visor" in WORN.of(who).pieces
        face = 0 if visored else ruling.dice.plain(who.name, f"the flash in {who.name}'s eyes", 6)[0]
        ruling.emit(FlashSeen(who.name, face))
        if face >= _BLINDS_FROM:
            penalties.impose(ruling, who, BLINDED, 1, "blinded")
            health.settle(ruling, who)


@BEFORE.add(ARMOURY)
def _keep_idle(ruling: Ruling, command: Command) -> None:
    if (who := would_act(ruling.state, command)) and FIELDS.of(who).in_stasis:
        ruling.forbid(who, f"{who.name} is in stasis until their next turn.")
    if isinstance(command, Finish) and FIELDS.of(ruling.state.named(command.target)).in_stasis:
        raise Refusal(f"{command.target} is in stasis, where nothing can reach them.")


@BLOW.add(ARMOURY)
def _no_near_miss(ruling: Ruling, blow: Blow) -> None:
    if FIELDS.of(blow.target).in_stasis:
        blow.command = replace(blow.command, partial="none")


@HIT.add(ARMOURY)
def _stop_the_hit(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    return Outcome("stopped") if FIELDS.of(blow.target).in_stasis else hit


@AFTER.add(ARMOURY)
def _follow_the_fields(ruling: Ruling) -> None:
    combatants = ruling.state.combatants
    for event in tuple(ruling.events):
        if isinstance(event, AttackResolved) and event.result in ("hit", "stopped"):
            if "conversion-field" in WORN.of(combatants[event.target]).pieces:
                ruling.emit(FieldFlashed(event.target, lit=True))
        elif isinstance(event, ActivationBegan | FightEnded):
            for who in combatants.values():
                if FIELDS.of(who).flashed:
                    ruling.emit(FieldFlashed(who.name, lit=False))
                if FIELDS.of(who).in_stasis and getattr(event, "name", who.name) == who.name:
                    ruling.emit(StasisSwitched(who.name, on=False))


@CONDITIONS.add(ARMOURY)
def _conditions(state: State, who: Combatant) -> list[str]:
    return ["in stasis"] * FIELDS.of(who).in_stasis
