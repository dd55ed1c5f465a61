"""From an attack's total to its result, damage and criticals: by the margin, or by a loaded table."""

from bisect import bisect_right
from typing import NamedTuple

from core.blow import Blow
from core.figures import ARMOUR_A_TIER, armour_tier, total
from core.options import option, severity_thresholds
from core.rules.checks import ABSOLUTE_FROM, PARTIAL_FROM, SUCCESS_FROM
from core.rules.tables import CELL_SEVERITIES
from core.state import Combatant, State
from events.attacks import Result
from events.dice import Sum, Term
from events.errors import Refusal
from events.tables import SEVERITIES, AttackTable, Cell

_MIDDLE_TYPES = (2, 7, 12, 17)  # of each tier's share of the twenty armour types


class Critical(NamedTuple):
    kind: str
    steps: tuple[Term, ...]

    @property
    def severity(self) -> str:
        return SEVERITIES[total(self.steps) - 1]


class Outcome(NamedTuple):
    result: Result
    damage: int = 0
    terms: tuple[Term, ...] = ()
    criticals: tuple[Critical, ...] = ()


def assess(state: State, blow: Blow, roll: Sum) -> Outcome:
    first_face = roll.faces[0] if roll.faces else max(roll.roll, 1)
    if first_face <= blow.weapon.fumble:
        return Outcome("fumble")
    table = state.attack_tables.get(blow.weapon.name)
    return _by_table(table, blow, roll) if table else _by_margin(state, blow, roll)


def _no_hit(roll: Sum) -> Outcome:
    return Outcome("partial" if PARTIAL_FROM <= roll.total < SUCCESS_FROM else "miss")


def _by_margin(state: State, blow: Blow, roll: Sum) -> Outcome:
    if roll.total < SUCCESS_FROM:
        return _no_hit(roll)
    target, armour = blow.target, option(state, "armour")
    blow.damage_terms.append(Term("margin", roll.total - 100))
    if armour == "damage":
        stopped = ARMOUR_A_TIER * armour_tier(target)
        blow.damage_terms.append(Term("armour", -stopped, target.name, target.figures.armour))
    elif armour == "severity":
        blow.severity_terms.append(
            Term("armour-severity", -armour_tier(target), target.name, target.figures.armour)
        )
    damage = max(0, total(blow.damage_terms))
    steps = bisect_right(severity_thresholds(option(state, "severities")), damage)
    return _hit(blow, roll, blow.weapon.critical, [Term("severity", steps, note=f"{damage} damage")])


def _by_table(table: AttackTable, blow: Blow, roll: Sum) -> Outcome:
    column = _column(table, blow.target)
    capped = min(roll.total, table.rows[-1].high)
    cell = next((row.cells[column - 1] for row in table.rows if row.low <= capped <= row.high), Cell())
    if cell.fumble:
        return Outcome("fumble")
    if not (cell.hits or cell.severity):
        return _no_hit(roll)
    blow.damage_terms.append(Term("table", cell.hits, note=f"{capped} against type {column}"))
    steps = CELL_SEVERITIES.index(cell.severity)
    parts = (min(steps, len(SEVERITIES)), steps - len(SEVERITIES))  # past E: an E and a further critical
    earned = [Term("severity", part, note=f"the table's {cell.severity}") for part in parts]
    return _hit(blow, roll, cell.critical or blow.weapon.critical, earned)


def _column(table: AttackTable, target: Combatant) -> int:
    columns = len(table.rows[0].cells)
    if target.sheet.at is None:
        return -(-_MIDDLE_TYPES[armour_tier(target)] * columns // 20)
    if target.sheet.at > columns:
        cause = (
            f"{target.name} has armour type {target.sheet.at}, but the {table.weapon} table has {columns}."
        )
        raise Refusal(f"{cause} Change `at=` with `edit`.")
    return target.sheet.at


def _hit(blow: Blow, roll: Sum, kind: str, earned: list[Term]) -> Outcome:
    lowering = [term for term in blow.severity_terms if term.value]
    criticals = [Critical(kind, (term, *lowering)) for term in earned if term.value > 0]
    criticals = [critical for critical in criticals if total(critical.steps) > 0]
    if roll.total >= ABSOLUTE_FROM:
        criticals = criticals[:1] + criticals
    terms = tuple(term for term in blow.damage_terms if term.value)
    return Outcome("hit", max(0, total(terms)), terms, tuple(criticals))
