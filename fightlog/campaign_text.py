"""The lists of fights and encounters, and the statistics, as text for a terminal."""

from collections.abc import Sequence

from events.setup.encounters import Encounter
from events.text import counted
from fightlog.display import columns
from projections.campaign import labels
from projections.campaign.fights import FightRecord
from projections.campaign.totals import Stats
from projections.narration.topics.encounters import how_many, particulars
from projections.narration.topics.field import described

_NO_FIGHT = "No fight has begun in this file."


def fights_as_text(fights: Sequence[FightRecord]) -> str:
    rows = [
        (
            str(each.fight),
            each.name,
            str(each.rounds),
            f"{each.first}–{each.last}",
            labels.result(each),
            labels.fallen(each),
        )
        for each in fights
    ]
    heading = ("Fight", "Name", "Rounds", "Entries", "Result", "Fell")
    return "\n".join(columns([heading, *rows], first_right=True)) if rows else _NO_FIGHT


def stats_as_text(stats: Stats) -> str:
    parts = [
        [
            f"{labels.fight_name(each.fight, each.name)}. {labels.summary(each)}",
            *columns(labels.table(each.combatants), indent=2),
        ]
        for each in stats.fights
    ]
    if stats.totals and stats.fights[1:]:
        title = f"Totals over {counted(len(stats.fights), 'fight')}"
        parts.append([title, *columns(labels.table(stats.totals, totals=True), indent=2)])
    return "\n\n".join(map("\n".join, parts)) or "There is no fight to count."


def encounters_as_text(encounters: Sequence[Encounter]) -> str:
    parts = [
        [
            each.name,
            *columns(((how_many(one), ", ".join(particulars(one))) for one in each.members), indent=2),
            *(f"  Zone {described(zone, is_prepared=True)}" for zone in each.zones),
        ]
        for each in encounters
    ]
    return (
        "\n".join(map("\n".join, parts))
        or "No encounter is prepared. `add NAME … encounter=ford` begins one."
    )
