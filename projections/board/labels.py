"""A board's conditions in words, the same for the terminal, the pages and the exports."""

from typing import TypeVar

from events.text import counted, number, signed
from projections.board.status import CombatantStatus, InjuryStatus, Status, StunStatus
from projections.players import FoeStatus, PlayersStatus

Board = Status | PlayersStatus
Figure = CombatantStatus | FoeStatus
F = TypeVar("F", bound=Figure)

COLUMNS = ("Name", "Hit points", "Health", "OB", "DB", "Pool", "Activity", "State")
# The bar of a foe, whose hit points the players don't know.
_SHARES = {"healthy": 1.0, "hurt": 0.75, "wounded": 0.5, "grave": 0.25, "down": 0.0, "dead": 0.0}


def heading(board: Board) -> str:
    if not board.round:
        return "Between fights" if board.fight else "Before the fight"
    return round_name(board.fight, board.round) + (f": {board.active}'s turn" if board.active else "")


def round_name(fight: int, round_number: int) -> str:
    return f"Fight {fight}, round {round_number}" if fight > 1 else f"Round {round_number}"


def in_turn_order(combatants: list[F], order: list[str]) -> list[F]:
    place = {name: index for index, name in enumerate(order)}
    return sorted(combatants, key=lambda who: place.get(who.name, len(place)))


def stun_text(stun: StunStatus) -> str:
    held = ["collapsed"] * stun.collapsed + [f"{level} {rounds}" for level, rounds in stun.rounds.items()]
    return ", ".join(held) + (f" ({'awake' if stun.collapsed else 'resisted'})" if stun.resisted else "")


def injury_text(injury: InjuryStatus) -> str:
    days = counted(injury.days_left, "day") if injury.days_left is not None else ""
    details = ", ".join(filter(None, (injury.treatment, injury.condition, days)))
    return f"{injury.location or 'injury'} {signed(injury.penalty)} ({details})"


def condition_labels(who: Figure) -> list[tuple[str, str]]:
    """Each condition's kind and its words, the most pressing first."""
    if who.health == "dead":
        return []
    if isinstance(who, FoeStatus):
        found = [("stun", who.stun * (who.stun != "none")), ("bleed", "bleeding" * who.bleeding)]
    else:
        found = [
            ("danger", f"dies in {counted(who.dying, 'round')}" * bool(who.dying)),
            ("stun", stun_text(who.stun)),
            ("offer", "may resist" * who.stun.may_resist),
            ("bleed", f"bleeding {who.bleed}" * bool(who.bleed)),
            *(("injury", injury_text(injury)) for injury in who.injuries),
            *(("other", condition) for condition in who.conditions),
            ("other", "hidden" * who.hidden),
        ]
    found += [("other", "prone" * who.prone), ("other", "has left" * who.left)]
    return [(kind, text) for kind, text in found if text]


def share_left(who: Figure) -> float:
    if isinstance(who, FoeStatus) or who.health == "dead":
        return _SHARES[who.health]
    return round(max(0, who.hp) / who.max_hp, 3)


def cells(who: Figure) -> list[str]:
    """A combatant as a row under COLUMNS."""
    state = ", ".join(text for _, text in condition_labels(who))
    if isinstance(who, FoeStatus):
        return [who.name, "", who.health, "", "", "", "", state]
    figures = [number(value) * (who.health != "dead") for value in (who.ob, who.db, who.pool, who.activity)]
    return [who.name, f"{number(who.hp)}/{who.max_hp}", who.health, *figures, state]
