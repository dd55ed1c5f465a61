"""The GM's word on what a critical's prose does.

No reader understands every sentence of every table. So a critical that was rolled on a loaded table stays
open until the next round is over, and `settle` adds what its words call for. That names the cell, so a
correction that takes the critical away also sets aside what was settled for it.
"""

from functools import cache
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from core import critical_tables
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant, State, spliced
from events import syntax
from events.base import AttackRole, CombatantEvent, Command, Visibility
from events.combat.criticals import CriticalScored
from events.combat.turns import FightStarted, RoundBegan
from events.conditions.effects import Effects
from events.references import Name

KNOCKED_OUT = 99  # rounds, where no time is given: longer than a fight, whose end clears it


class OpenCritical(Struct, frozen=True, omit_defaults=True):
    table: str
    severity: str
    face: int
    effects: Effects
    turn: int = 0  # its place in the round's order, so that the latest can be shown first
    is_of_last_round: bool = False

    @property
    def cell(self) -> str:
        return f"{self.severity}{self.face}"


class Unsettled(Struct, frozen=True):
    criticals: tuple[OpenCritical, ...] = ()


RULE = Rule("settling criticals")
UNSETTLED = RULE.keeps("unsettled", Unsettled)
NOT_OPEN = RULE.message("no-open-critical", "{name} has no such critical to settle.")


class Settle(Command, tag="settle", frozen=True):
    """Add what the words of a critical from your own table call for, or else none.

    settle Grub dead
    settle Grub "injury:20 bleed:1" critical=D85
    """

    attack_role: ClassVar[AttackRole] = "aside"

    name: Annotated[Name, syntax.name("who suffered it")]
    effects: Annotated[str, syntax.text("the further effects, such as stunned:2 bleed:1")] = "none"
    critical: Annotated[str, syntax.label("its severity and roll, if it is not the latest")] = ""


class CriticalSettled(CombatantEvent, tag="critical-settled", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    cell: str
    adds: bool = False

    def tell(self) -> str:
        return f"The critical {self.cell} on {self.name} does {'more' if self.adds else 'no more'}."


def keep_open(state: State, event: CriticalScored) -> None:
    if event.critical in state.critical_tables and event.face and event.effects:
        who = state.combatants[event.target]
        opened = OpenCritical(event.critical, event.severity, event.face, event.effects, state.place)
        UNSETTLED.change(who, criticals=(*UNSETTLED.of(who).criticals, opened))


def to_be_read(who: Combatant) -> list[OpenCritical]:
    return [each for each in UNSETTLED.of(who).criticals if who.alive and has_words_to_read(each.effects)]


def has_words_to_read(cell: Effects) -> bool:
    """Whether they may mean more than is applied. The words of our own tables never do."""
    return not cell.dead and bool(cell.doubt or (cell.text and cell.text not in _our_words()))


@cache
def _our_words() -> frozenset[str]:
    tables = map(critical_tables.built_in, critical_tables.BUILT_IN)
    return frozenset(row.effects.text for table in tables for row in table.rows)


def close(decision: Decision, command: Settle, *, adds: bool) -> OpenCritical | None:
    """The critical that is settled. To add nothing to one that a correction took away is no conflict."""
    who = decision.state.named(command.name)
    named = [each for each in UNSETTLED.of(who).criticals if command.critical.upper() in ("", each.cell)]
    if not named:
        if adds or not command.critical:
            raise NOT_OPEN(name=who.name)
        return None
    decision.remember(critical=named[-1].cell)
    decision.emit(CriticalSettled(who.name, named[-1].cell, adds))
    return named[-1]


@RULE.folds(CriticalSettled)
def _settled(state: State, event: CriticalSettled) -> None:
    who = state.combatants[event.name]
    criticals = UNSETTLED.of(who).criticals
    latest = max((at for at, each in enumerate(criticals) if each.cell == event.cell), default=-1)
    UNSETTLED.change(who, criticals=spliced(criticals, latest))


@RULE.clears(RoundBegan)
def _age(who: Combatant) -> None:
    if UNSETTLED.key in who.rule_state:
        fresh = (each for each in UNSETTLED.of(who).criticals if not each.is_of_last_round)
        UNSETTLED.change(who, criticals=tuple(replace(each, is_of_last_round=True) for each in fresh))


@RULE.clears(FightStarted)
def _forget(who: Combatant) -> None:
    if UNSETTLED.key in who.rule_state:
        UNSETTLED.change(who, criticals=())
