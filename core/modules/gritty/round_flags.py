"""What has happened to a combatant in this round, for the rules that must remember it."""

from typing import ClassVar, Literal

from msgspec import Struct

from core.engine.rule import Rule
from core.engine.state import Combatant, State
from events.base import CombatantEvent, Visibility

RoundFlag = Literal["struck", "beset", "loaded", "failed", "spotted"]

RULE = Rule("round flags")


class RoundFlags(Struct, frozen=True):
    latest: dict[RoundFlag, tuple[int, int]] = {}  # the fight and round


_FLAGS = RULE.keeps("gritty-round-flags", RoundFlags)


class RoundFlagSet(CombatantEvent, tag="marked", frozen=True):
    """Something that a rule must remember for the rest of the round."""

    visibility: ClassVar[Visibility] = "gm"

    mark: RoundFlag
    holds: bool = True

    def tell(self) -> str:
        return ""  # it is bookkeeping


@RULE.folds(RoundFlagSet)
def _set(state: State, event: RoundFlagSet) -> None:
    who = state.combatants[event.name]
    others = {what: when for what, when in _FLAGS.of(who).latest.items() if what != event.mark}
    _FLAGS.change(who, latest=others | ({event.mark: (state.fight, state.round)} if event.holds else {}))


def happened_this_round(state: State, who: Combatant, what: RoundFlag) -> bool:
    return _FLAGS.of(who).latest.get(what) == (state.fight, state.round)
