"""The stasis field, and the conversion field's flash."""

from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from core.basics.blow import Blow, Outcome
from core.basics.field.position import are_apart
from core.engine.decision import ACTION_DECLARED, Decision, Rules
from core.engine.dice import Dice
from core.engine.messages import RuleRefusal, refuse
from core.engine.rule import PossibleAction, Rule
from core.engine.state import FULL_ACTIVITY, Combatant, State
from core.hooks import CONDITIONS, HIT, TARGET_MEETS_BLOW
from core.modules.armoury.wearing import WORN
from core.rules.actions.acting import acting, no_fight, pay, possible, takes_effort
from core.rules.conditions import health
from core.rules.marks import penalties
from events import syntax
from events.base import Action, CombatantEvent, Command, Visibility
from events.combat.abilities import Use
from events.combat.attacks import AttackResolved, Finish
from events.combat.turns import ActivationBegan, FightEnded
from events.references import Name, OwnedDie

RULE = Rule("fields", "Rule modules")
BLINDED = RULE.number("flash-penalty", 50, "the penalty for being blinded by a field's flash", 1)
BLINDS_FROM = RULE.number("flash-at", 4, "the face of a d6 from which a flash blinds", 1, 6)
STASIS_COST = RULE.number("cost-stasis", 100, "the activity for going into stasis", 0, FULL_ACTIVITY)
STASIS_PAUSE = RULE.number("stasis-pause", 1, "the rounds that must pass between two uses of stasis", 0, 99)

NO_STASIS_FIELD = RULE.message(
    "no-stasis-field", "{name} has no stasis field.", "Put one on with `wear NAME stasis-field`."
)
STASIS_TOO_SOON = RULE.message(
    "stasis-too-soon", "A stasis field does not work again so soon.", "It is ready again in round {ready}."
)
NO_FLASH = RULE.message("no-flash", "{name} has no conversion field that was hit in this turn.")
TOO_FAR_FOR_A_FLASH = RULE.message("too-far-for-a-flash", "{name} is spared, since the flash is in {zone}.")
IN_STASIS = RULE.message("in-stasis", "{name} is in stasis until their next turn.", forcible=True)
OUT_OF_REACH = RULE.message("out-of-reach", "{name} is in stasis, where nothing can reach them.")


class Fields(Struct, frozen=True, omit_defaults=True):
    in_stasis: bool = False
    last_stasis: tuple[int, int] = (0, 0)  # the fight and round
    flashed: bool = False


FIELDS = RULE.keeps("armoury-fields", Fields)


class Stasis(Action, tag="stasis", frozen=True):
    """Armoury: switch on a stasis field. Its wearer is immune and idle until its next turn.

    stasis
    """


class Flash(Command, tag="flash", frozen=True):
    """Armoury: after a conversion field is hit, name those whom its flash may blind.

    flash Aldric Grub Nob roll.Grub=5
    """

    rolls_for_each: ClassVar[bool] = True

    name: Annotated[Name, syntax.name("whose field was hit")]
    names: Annotated[tuple[Name, ...], syntax.names("who saw it")]


class StasisSwitched(CombatantEvent, tag="stasis-switched", frozen=True):
    visibility: ClassVar[Visibility] = "everyone"

    on: bool

    def tell(self) -> str:
        return f"{self.name} {'goes into' if self.on else 'comes out of'} stasis."


class FieldFlashed(CombatantEvent, tag="field-flashed", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    lit: bool

    def tell(self) -> str:
        return f"{self.name}'s field flashes. Whoever sees it may be blinded." if self.lit else ""

    def glimpse(self) -> str:
        return f"{self.name}'s field flashes." if self.lit else ""


class FlashSeen(CombatantEvent, tag="flash-seen", frozen=True):
    visibility: ClassVar[Visibility] = "party"

    face: int  # 0 behind a visor

    def tell(self) -> str:
        return (
            f"{self.name} rolls {self.face} against the flash." if self.face else f"{self.name} has a visor."
        )


RULE.records(FlashSeen)


@RULE.folds(StasisSwitched)
def _switched(state: State, event: StasisSwitched) -> None:
    who = state.combatants[event.name]
    when = (state.fight, state.round) if event.on else FIELDS.of(who).last_stasis
    FIELDS.change(who, in_stasis=event.on, last_stasis=when)


@RULE.folds(FieldFlashed)
def _flashed(state: State, event: FieldFlashed) -> None:
    FIELDS.change(state.combatants[event.name], flashed=event.lit)


def _cannot_switch_on(state: State, who: Combatant) -> RuleRefusal | None:
    if "stasis-field" not in WORN.of(who).pieces:
        return NO_STASIS_FIELD(name=who.name)
    fight, last = FIELDS.of(who).last_stasis
    ready = last + STASIS_PAUSE.of(state) + 1
    return STASIS_TOO_SOON(ready=ready) if fight == state.fight and state.round < ready else None


@RULE.enumerates(Stasis)
def _switching_on(rules: Rules, state: State, who: Combatant) -> Iterator[PossibleAction]:
    yield possible(
        state, who, Stasis(), _cannot_switch_on(state, who), cost=STASIS_COST.of(state), needs_fight=True
    )


@RULE.decides(Stasis)
def stasis(decision: Decision, command: Stasis) -> None:
    refuse(no_fight(decision.state))
    who = acting(decision, command)
    refuse(_cannot_switch_on(decision.state, who))
    pay(decision, who, STASIS_COST.of(decision.state), "stasis")
    decision.emit(StasisSwitched(who.name, on=True))


@RULE.decides(Flash)
def flash(decision: Decision, command: Flash) -> None:
    wearer = decision.state.named(command.name)
    if not FIELDS.of(wearer).flashed:
        raise NO_FLASH(name=wearer.name)
    decision.emit(FieldFlashed(wearer.name, lit=False))
    for who in map(decision.state.living, dict.fromkeys(command.names)):
        if are_apart(who, wearer):
            decision.advise(TOO_FAR_FOR_A_FLASH.say(name=who.name, zone=wearer.zone))
            continue
        visored = "visor" in WORN.of(who).pieces
        slot = decision.dice.slot_of(OwnedDie(who.name))
        face = 0 if visored else decision.dice.plain(slot, f"the flash in {who.name}'s eyes", 6)[0]
        decision.emit(FlashSeen(who.name, face))
        if face >= BLINDS_FROM.of(decision.state):
            penalties.impose(decision, who, BLINDED.of(decision.state), 1, "blinded")
            health.update_levels(decision, who)


@RULE.on(ACTION_DECLARED, order=50)
def _keep_idle(state: State, who: Combatant, command: Action) -> Iterator[RuleRefusal]:
    if FIELDS.of(who).in_stasis and takes_effort(command):
        yield IN_STASIS(name=who.name)
    aimed_at = (
        (command.target,)
        if isinstance(command, Finish)
        else command.names
        if isinstance(command, Use)
        else ()
    )
    for name in aimed_at:
        if FIELDS.of(state.named(name)).in_stasis:
            yield OUT_OF_REACH(name=name)


@RULE.on(TARGET_MEETS_BLOW, order=40)
def _no_near_miss(state: State, blow: Blow) -> None:
    if FIELDS.of(blow.target).in_stasis:
        blow.command = replace(blow.command, partial="none")


@RULE.on(HIT, order=50)
def _stop_the_hit(state: State, dice: Dice, blow: Blow, hit: Outcome) -> Outcome:
    return Outcome("stopped") if FIELDS.of(blow.target).in_stasis else hit


@RULE.after(AttackResolved, order=100)
def _light_up(decision: Decision, event: AttackResolved) -> None:
    target = decision.state.combatants[event.target]
    if event.result in ("hit", "stopped") and "conversion-field" in WORN.of(target).pieces:
        decision.emit(FieldFlashed(target.name, lit=True))


@RULE.after(ActivationBegan, order=110)
def _die_down_for_the_turn(decision: Decision, event: ActivationBegan) -> None:
    _die_down(decision, [event.name])


@RULE.after(FightEnded, order=120)
def _die_down_for_good(decision: Decision, event: FightEnded) -> None:
    _die_down(decision, decision.state.combatants)


def _die_down(decision: Decision, leaving_stasis: Collection[str]) -> None:
    for who in decision.state.combatants.values():
        if FIELDS.of(who).flashed:
            decision.emit(FieldFlashed(who.name, lit=False))
        if FIELDS.of(who).in_stasis and who.name in leaving_stasis:
            decision.emit(StasisSwitched(who.name, on=False))


@RULE.on(CONDITIONS, order=90)
def _conditions(state: State, who: Combatant) -> list[str]:
    return ["in stasis"] if FIELDS.of(who).in_stasis else []
