"""A board's conditions in words, the same for the terminal, the pages and the exports."""

from collections.abc import Sequence

from events.entry import Conflict
from events.text import a_few, counted, entries_named, number, signed
from projections.board.status import (
    MOST_CONFLICTS_SHOWN,
    CombatantStatus,
    FoeMark,
    FoeStatus,
    InjuryStatus,
    MarkStatus,
    PlayersStatus,
    Status,
    StunStatus,
)
from projections.narration.topics.marks import stacked
from projections.zones import zone_facts

Board = Status | PlayersStatus
BoardRow = CombatantStatus | FoeStatus

COLUMNS = ("Name", "Hit points", "Health", "OB", "DB", "Pool", "Activity", "State")
_MOST_TRAITS = 3
# The bar of a foe, whose hit points the players don't know.
_SHARES = {"healthy": 1.0, "hurt": 0.75, "wounded": 0.5, "grave": 0.25, "down": 0.0, "dead": 0.0}


def heading(board: Board) -> str:
    return turn_name(board.fight, board.round, board.active)


def turn_name(fight: int, round_number: int, active: str | None) -> str:
    if not round_number:
        return "Between fights" if fight else "Before the fight"
    return round_name(fight, round_number) + (f": {active}'s turn" if active else "")


def round_name(fight: int, round_number: int) -> str:
    return f"Fight {fight}, round {round_number}" if fight > 1 else f"Round {round_number}"


def on_show(board: Board, *, everyone: bool = False) -> list[BoardRow]:
    """In turn order, and without those who are folded away."""
    rows: list[BoardRow] = [who for who in board.combatants if everyone or not who.bygone]
    place = {name: index for index, name in enumerate(dict.fromkeys(board.order))}
    return sorted(rows, key=lambda who: place.get(who.name, len(place)))


def by_zone(board: Board, *, everyone: bool = False) -> list[tuple[str, str, list[BoardRow]]]:
    """Each zone's name, what it is like and who is there; and then any who are not placed."""
    there: dict[str | None, list[BoardRow]] = {zone.name: [] for zone in board.zones}
    for who in on_show(board, everyone=everyone):
        there.setdefault(who.zone, []).append(who)
    groups = [(zone.name, zone_facts(zone), there[zone.name]) for zone in board.zones]
    return groups + ([("Not placed" if groups else "", "", there[None])] if None in there else [])


def gear_text(who: BoardRow) -> str:
    """What it fights with, which the players don't get of a foe."""
    if isinstance(who, FoeStatus) or who.health == "dead":
        return ""
    weapon = f"{who.weapon} ×{who.attacks}" if who.attacks > 1 else who.weapon
    armour = "" if who.armour == "none" else f"{who.armour} armour"
    return ", ".join(filter(None, (weapon, armour, f"shield {who.shield}" if who.shield else "")))


def engagement_text(who: BoardRow) -> str:
    return f"engaged with {a_few(who.engaged)}" if who.zone and who.engaged else ""


def folded_away(board: Board) -> str:
    return f"{board.bygones} more died or left in earlier fights." if board.bygones else ""


def first_conflicts(board: Board) -> list[Conflict]:
    """A correction early in a campaign may leave hundreds, and settling the first often settles the rest."""
    return board.conflicts[:MOST_CONFLICTS_SHOWN]


def further_conflicts(board: Board) -> str:
    rest = [each.entry for each in board.conflicts[MOST_CONFLICTS_SHOWN:]]
    return f"{counted(len(rest), 'more conflict')}, at {entries_named(rest)}." if rest else ""


def stun_text(stun: StunStatus) -> str:
    held = ["collapsed"] if stun.collapsed else []
    held += [f"{level} {rounds}" for level, rounds in stun.rounds.items()]
    return ", ".join(held) + (f" ({'awake' if stun.collapsed else 'resisted'})" if stun.resisted else "")


def injury_text(injury: InjuryStatus) -> str:
    days = counted(injury.days_left, "day") if injury.days_left is not None else ""
    details = ", ".join(filter(None, (injury.treatment, injury.condition, days)))
    return f"{injury.location or 'injury'} {signed(injury.penalty)} ({details})"


def mark_text(mark: FoeMark) -> str:
    details = [f"from {mark.source}"] if mark.source else []
    details += [counted(mark.rounds, "round")] if mark.rounds else []
    if isinstance(mark, MarkStatus):
        details = [*mark.effects, *details, *mark.ends]
        details += [counted(mark.days, "day")] if mark.days else []
        details += ["secret"] if mark.secret else []
    name = stacked(mark.name, mark.stacks)
    return f"{name} ({', '.join(details)})" if details else name


def _is_a_trait(mark: FoeMark) -> bool:
    """One that is always there and works unnoticed, so that its name is enough."""
    is_watched = isinstance(mark, MarkStatus) and (
        mark.days or mark.secret or mark.rolls or mark.hp or mark.ward or mark.ends
    )
    return mark.lasting and not (mark.rounds or is_watched)


def _mark_labels(marks: Sequence[FoeMark]) -> list[tuple[str, str]]:
    """A hero may have twenty talents, so only a few are named: first those that do something."""
    traits = sorted(filter(_is_a_trait, marks), key=lambda m: not (isinstance(m, MarkStatus) and m.effects))
    named = traits if len(traits) <= _MOST_TRAITS + 1 else traits[:_MOST_TRAITS]
    return [
        *(("mark", mark_text(mark)) for mark in marks if not _is_a_trait(mark)),
        *(("trait", mark.name) for mark in named),
        ("trait", f"+{len(traits) - len(named)} more" if len(named) < len(traits) else ""),
    ]


def condition_labels(who: BoardRow) -> list[tuple[str, str]]:
    """Each condition's kind and its words, the most pressing first."""
    if who.health == "dead":
        return []
    if isinstance(who, FoeStatus):
        found = [
            ("danger", "dying" if who.lingering else ""),
            ("stun", "" if who.stun == "none" else who.stun),
            ("bleed", "bleeding" if who.bleeding else ""),
        ]
    else:
        found = [
            ("danger", f"dies in {counted(who.dying, 'round')}" if who.dying else ""),
            ("stun", stun_text(who.stun)),
            ("offer", "may resist" if who.stun.may_resist else ""),
            ("bleed", f"bleeding {who.bleed}" if who.bleed else ""),
            *(("injury", injury_text(injury)) for injury in who.injuries),
            *(("other", condition) for condition in who.conditions),
            ("other", "" if who.ammo is None else counted(who.ammo, "shot")),
            *(
                ("ability", f"{each.name} {each.uses} left")
                for each in who.abilities
                if each.uses is not None
            ),
            ("other", "hidden" if who.hidden else ""),
            ("other", f"seen as {who.alias}" if who.alias else ""),
        ]
    found += [("other", "prone" if who.prone else ""), ("other", "has left" if who.left else "")]
    found += _mark_labels(who.marks)
    return [(kind, text) for kind, text in found if text]


def share_left(who: BoardRow) -> float:
    if isinstance(who, FoeStatus) or who.health == "dead":
        return _SHARES[who.health]
    return round(max(0, who.hp) / who.max_hp, 3)


def cells(who: BoardRow) -> list[str]:
    """A combatant as a row under COLUMNS."""
    where = (f"in {who.zone}" if who.zone else "", engagement_text(who))
    state = ", ".join(filter(None, (*where, *(text for _, text in condition_labels(who)))))
    if isinstance(who, FoeStatus):
        return [who.name, "", who.health, "", "", "", "", state]
    figures = [
        "" if who.health == "dead" else number(value) for value in (who.ob, who.db, who.pool, who.activity)
    ]
    return [who.name, f"{number(who.hp)}/{who.max_hp}", who.health, *figures, state]
