"""Who notices first."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from core.basics.figures import standing_terms, total
from core.basics.options import PRESETS, is_friend
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import Combatant
from core.modules.gritty.luck import is_lucky
from core.modules.gritty.rolls import make_test
from core.modules.gritty.sheets import luck_of, sneak_term, spot_term
from core.rules.actions.acting import is_senseless
from core.rules.marks import giving
from events import syntax
from events.base import Command, Event, RollKey, Visibility
from events.dice import Sum
from events.references import Name

_SIDES = ("nobody", "players", "foes", "both")

RULE = Rule("noticing", "Rule modules")
ONE_SIDE_ONLY = RULE.message(
    "one-side-only", "That needs someone on the players' side (heroes, party or players), and a foe."
)


class Notice(Command, tag="notice", frozen=True):
    """Gritty: settle which side notices first, and mark the other Surprised.

    `roll.foes=` and `roll.luck=` are the other dice.

    notice watchful=both hiding=foes roll=55 roll.foes=40
    """

    watchful: Annotated[str, syntax.choice("who is on the watch", _SIDES)] = "nobody"
    hiding: Annotated[str, syntax.choice("who is hiding", _SIDES)] = "nobody"
    loud: Annotated[bool, syntax.flag("the foes are loud")] = False
    lucky: Annotated[Name, syntax.name("who tests Luck; the luckiest unless named", positional=False)] = ""
    roll: RollKey = ()


class Noticed(Event, tag="noticed", frozen=True):
    visibility: ClassVar[Visibility] = "gm"

    by_players: bool

    def tell(self) -> str:
        return f"The {'players' if self.by_players else 'foes'} notice first."


RULE.records(Noticed)


@RULE.decides(Notice)
def notice(decision: Decision, command: Notice) -> None:
    state = decision.state
    present = [who for who in state.combatants.values() if who.alive and not (who.left or is_senseless(who))]
    players = [who for who in present if is_friend(state, who)]
    foes = [who for who in present if not is_friend(state, who)]
    if not (players and foes):
        raise ONE_SIDE_ONLY()
    decision.emit(Noticed(players_first := _players_first(decision, command, players, foes)))
    if PRESETS.of(state) == "automatic":
        first, others = (players, foes) if players_first else (foes, players)
        for who in others:
            mark = giving.made(decision, "Surprised", who)
            is_unseen = all(each.sheet.hidden for each in first)  # the mark would say that someone is there
            giving.give(decision, who, replace(mark, secret=True) if is_unseen else mark)


def _players_first(
    decision: Decision, command: Notice, players: list[Combatant], foes: list[Combatant]
) -> bool:
    players_hide, foes_hide = (command.hiding in (side, "both") for side in ("players", "foes"))
    lucky = decision.state.living(command.lucky) if command.lucky else max(players, key=luck_of)
    if command.watchful == "nobody":
        return is_lucky(decision, lucky, "luck" if decision.dice.given("luck") else "roll")
    if command.watchful == "players":
        return command.loud or _best_try(decision, players, players_hide, "roll", opposed=False).succeeded
    if command.watchful == "foes" and not is_lucky(decision, lucky, "luck"):
        return False
    ours = _best_try(decision, players, players_hide, "roll", opposed=True)
    return ours.total >= _best_try(decision, foes, foes_hide, "foes", opposed=True).total


def _best_try(decision: Decision, side: list[Combatant], hiding: bool, slot: str, *, opposed: bool) -> Sum:
    skills = [spot_term(who) for who in side] + [sneak_term(who) for who in side if hiding]
    combatants = decision.state.combatants
    best = max(
        skills, key=lambda term: term.value + total(standing_terms(decision.state, combatants[term.who]))
    )
    who = combatants[best.who]
    return make_test(
        decision,
        who,
        f"{best.note} test",
        [best, *standing_terms(decision.state, who)],
        slot=slot,
        opposed=opposed,
    )
