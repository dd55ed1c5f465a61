"""The table's own rules at a glance: what `fightlog rules` prints, and what Settings lists."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct

from core.basics import figures, options
from core.basics.field.ways import LINKS
from core.basics.weapons import weapons
from core.engine.book import Rulebook
from core.engine.options import Number
from core.engine.state import State
from core.machines.health import LEVELS
from core.machines.stun import STUN_EFFECTS
from core.rules.actions.acting import PACE_COSTS, PACE_PENALTIES
from core.rules.actions.checks import DEGREES
from core.rules.attack.damage import HIT_AT, MIGHTY_AT, NEAR_MISS_AT
from core.rules.conditions.stun import FOES_BONUS
from events.conditions.effects import STUN_LEVELS
from events.setup.equipment import SEVERITIES, Weapon
from events.text import counted, number, signed
from projections.narration.topics import marks

_COST = "the activity for "
# The tables show these, so the list of the rest leaves them out.
_IN_THE_TABLES: set[object] = {
    *(HIT_AT, MIGHTY_AT, NEAR_MISS_AT, options.PARTIAL, options.SEVERITIES, *DEGREES.values()),
    *(*figures.HEALTH_BEGINS_AT.values(), figures.DYING_UNDER, figures.HEALTH_PENALTY, figures.DOWN_STEPS),
    *(option for both in FOES_BONUS.values() for option in both),
    *(*PACE_COSTS.values(), *PACE_PENALTIES.values(), *LINKS.values()),
}


class OptionShown(Struct, frozen=True):
    key: str
    topic: str
    meaning: str
    value: str
    default: str
    changed: bool
    in_play: bool  # false while its module is off
    follows: str | None  # the option whose value is its default
    choices: list[str]
    low: int | None
    high: int | None


class SheetTable(Struct, frozen=True):
    title: str
    heads: list[str]  # none for a list of values and their meanings
    rows: list[list[str]]


class RulesSheet(Struct, frozen=True):
    options: list[OptionShown]
    changed: list[str]  # keys
    weapons: list[Weapon]
    tables: list[SheetTable]


def options_shown(rulebook: Rulebook, state: State) -> list[OptionShown]:
    off = {each.topic: each.switch for each in rulebook.modules if not each.switch.of(state)}
    return [
        OptionShown(
            each.key,
            each.topic,
            each.help,
            each.text(state),
            each.usual_text(state),
            each.is_changed(state),
            off.get(each.topic, each) is each,
            each.follows.key if each.follows else None,
            list(each.choices),
            each.low if isinstance(each, Number) else None,
            each.high if isinstance(each, Number) else None,
        )
        for each in rulebook.options.values()
    ]


def rules_sheet(rulebook: Rulebook, state: State) -> RulesSheet:
    """The seed is left out, since it foretells the dice and the sheet is for handing round."""
    shown = [each for each in options_shown(rulebook, state) if each.key != options.SEED.key]
    changed = [each for each in shown if each.changed and each.in_play]
    rest = [each for each in shown if each.in_play and rulebook.options[each.key] not in _IN_THE_TABLES]
    costs = [each for each in rest if each.meaning.startswith(_COST)]
    rest = [each for each in rest if each.value and each not in costs]
    tables = [
        SheetTable(
            "Changed at this table",
            ["Option", "Here", "Usually", "Meaning"],
            [[each.key, _typed(each.value), _typed(each.default), each.meaning] for each in changed],
        ),
        SheetTable("An attack", ["Total", "Result"], _attack(state)),
        SheetTable("Criticals", ["Damage", "Severity"], _severities(state)),
        SheetTable("Levels of stun", ["Level", "May", "Foes in melee", "From afar"], list(_stun(state))),
        SheetTable("Levels of health", ["Health", "Hit points left", "Penalty"], list(_health(state))),
        SheetTable("Costs", ["Activity", "For"], _costs(costs)),
        SheetTable("Paces", ["Pace", "Activity", "Links", "Acting"], list(_paces(state))),
        SheetTable("Maneuvers", ["Total", "Result"], _maneuvers(state)),
        SheetTable("Weapons", ["Weapon", "Is"], _weapons(state)),
        *(
            SheetTable(topic, [], [[_typed(each.value), each.meaning] for each in some])
            for topic, some in groupby(rest, lambda each: each.topic)
        ),
    ]
    keys, filled = [each.key for each in changed], [each for each in tables if each.rows]
    return RulesSheet(shown, keys, list(weapons(state).values()), filled)


def weapon_in_words(weapon: Weapon) -> str:
    parts = {
        f"{signed(weapon.bonus)} OB": weapon.bonus,
        f"{weapon.load} to load": weapon.load,
        f"fumbles on {weapon.fumble}": weapon.fumble,
        "reach": weapon.reach,
        "magic": weapon.magic,
        marks.inflicting(weapon): weapon.inflicts,
    }
    return ", ".join(
        [weapon.attack, counted(weapon.hands, "hand"), weapon.critical, *filter(parts.get, parts)]
    )


def _typed(value: str) -> str:
    return value.replace("-", "−", 1) if value.startswith("-") else value or "not set"


def _bands(lowest: str, *bands: tuple[int, str]) -> list[list[str]]:
    """Rows for results that each begin at a number. One that the next has squeezed out is left out."""
    rows = [[f"up to {number(bands[0][0] - 1)}", lowest]]
    for (start, result), (end, _) in pairwise(bands):
        rows += [[f"{number(start)} to {number(end - 1)}", result]] if start < end else []
    return [*rows, [f"{number(bands[-1][0])} or more", bands[-1][1]]]


def _attack(state: State) -> list[list[str]]:
    near = {"off-balance": "the target is off balance", "prone": "the target falls", "none": "no effect"}
    return _bands(
        "a miss",
        (NEAR_MISS_AT.of(state), f"a near miss: {near[options.PARTIAL.of(state)]}"),
        (HIT_AT.of(state), f"a hit, for the total less {HIT_AT.of(state) - 1}"),
        (MIGHTY_AT.of(state), "a mighty blow"),
    )


def _severities(state: State) -> list[list[str]]:
    return _bands("none", *zip(options.SEVERITIES.of(state), SEVERITIES, strict=True))


def _maneuvers(state: State) -> list[list[str]]:
    return _bands("absolute failure", *((least.of(state), degree) for degree, least in DEGREES.items()))


def _stun(state: State) -> Iterator[list[str]]:
    for level in STUN_LEVELS:
        effects = STUN_EFFECTS[level]
        may = "parry" if effects.may_parry else "nothing"
        may += ", but less well" if effects.parries_worse else ", and falls" if effects.falls else ""
        yield [level, may, *(signed(each.of(state)) for each in FOES_BONUS[level])]


def _health(state: State) -> Iterator[list[str]]:
    begins = figures.HEALTH_BEGINS_AT
    yield [LEVELS[0], f"over {number(begins['hurt'].of(state))}%", "0"]
    for level, at in begins.items():
        yield [level, f"{number(at.of(state))}% or less", number(figures.health_penalties(state)[level])]
    if (death := options.DEATH.of(state)) != "never":
        yield ["dead" if death == "hits" else "dying", f"under {number(figures.DYING_UNDER.of(state))}%", ""]


def _costs(costs: list[OptionShown]) -> list[list[str]]:
    by_cost = defaultdict(list)
    for each in costs:
        by_cost[int(each.value)].append(each.meaning.removeprefix(_COST))
    return [[str(cost), "; ".join(actions)] for cost, actions in sorted(by_cost.items())]


def _paces(state: State) -> Iterator[list[str]]:
    for pace, cost in PACE_COSTS.items():
        acting = number(-PACE_PENALTIES[pace].of(state)) if pace in PACE_PENALTIES else "not possible"
        yield [pace, str(cost.of(state)), str(LINKS[pace].of(state)), acting]


def _weapons(state: State) -> list[list[str]]:
    return [
        [name, weapon_in_words(each) + (", by its own table" if name in state.attack_tables else "")]
        for name, each in weapons(state).items()
    ]
