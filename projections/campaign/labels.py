"""A fight's record and figures in words, the same for the terminal and the report."""

from collections.abc import Sequence

from events.text import a_few, counted, signed
from projections.campaign.fights import FightRecord
from projections.campaign.totals import Figures


def fight_name(fight: int, title: str) -> str:
    return f"Fight {fight}: {title}" if title else f"Fight {fight}"


def chapter_name(fight: int, title: str | None) -> str:
    """`title` is None if that fight has not begun."""
    if title is not None:
        return fight_name(fight, title)
    return f"Before fight {fight}" if fight > 1 else "Before the fight"


def result(record: FightRecord) -> str:
    return f"won by {record.won}" if record.won else "undecided" if record.ended else "under way"


def fallen(record: FightRecord) -> str:
    down = [name for name in record.fell if name not in record.died and name not in record.dying]
    kinds = {"dead": record.died, "dying": record.dying, "down": down}
    return "; ".join(f"{a_few(names)} {kind}" for kind, names in kinds.items() if names)


def summary(record: FightRecord) -> str:
    return f"{counted(record.rounds, 'round')}, {result(record)}. {fallen(record) or 'Nobody fell'}."


def table(rows: Sequence[Figures], *, totals: bool = False, for_players: bool = False) -> list[list[str]]:
    """Its first row has the headings. What the party deals, and its criticals, tell of a foe's figures."""
    columns = {
        "Name": [each.name for each in rows],
        "Fights": [str(each.fights) for each in rows] if totals else None,
        "Falls": [str(each.falls) for each in rows] if totals else None,
        "Damage dealt": None if for_players else [str(each.dealt) for each in rows],
        "Damage taken": [str(each.taken) for each in rows],
        "Hit rate": [
            f"{each.hits / each.attacks:.0%} ({each.hits} of {each.attacks})" if each.attacks else "–"
            for each in rows
        ],
        "Criticals": None if for_players else [str(each.criticals) for each in rows],
        "Rounds stunned": [str(each.rounds_stunned) for each in rows],
        "Luck": [
            "–" if each.luck is None else f"{signed(round(each.luck))} over {each.rolls}" for each in rows
        ],
    }
    kept = [[heading, *cells] for heading, cells in columns.items() if cells is not None]
    return [list(row) for row in zip(*kept, strict=True)]
