"""From an attack's total to its result, damage and criticals: by the margin, or by a loaded table."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Literal, get_args

from msgspec.structs import replace

from core.basics import options
from core.basics.blow import Blow, Critical, Outcome
from core.basics.figures import armour_tier, armour_worth, total
from core.basics.terms import USUAL_MISS
from core.engine.decision import Hooks
from core.engine.dice import Dice
from core.engine.options import Number, Option, one_of
from core.engine.rule import Rule
from core.engine.state import State
from core.hooks import DAMAGE, HIT
from events.dice import Sum, Term, term_value
from events.setup.combatants import ARMOURS
from events.setup.equipment import CELL_SEVERITIES, SEVERITIES, AttackTable, Cell

Glancing = Literal["none", "partial"]

_MIDDLE_TYPES = (2, 7, 12, 17)  # of each tier's share of the twenty armour types
_HIGHEST_TOTAL = attrgetter("high")
_PARTIAL, _MISS = Outcome("partial"), Outcome("miss")

RULE = Rule("damage", topic="Damage and criticals")
HIT_AT = RULE.option(Number("hit-at", 101, "the least total that hits, for 1 damage", 1, 200), "Attacks")
NEAR_MISS_AT = RULE.option(Number("partial-at", 76, "the least total that is a near miss", 1, 200), "Attacks")
MIGHTY_AT = RULE.option(Number("mighty-at", 176, "the least total that is a mighty blow", 1), "Attacks")
RULE.rising("a better total is no worse a blow", NEAR_MISS_AT, HIT_AT, MIGHTY_AT, may_tie=True)
MIGHTY_CRITICALS = RULE.number("mighty-criticals", 2, "how often a mighty blow rolls its critical", 1, 2)
GLANCING: Option[Glancing] = RULE.option(
    one_of("glancing", get_args(Glancing), "if partial, a hit that armour stops is a near miss")
)

NO_SUCH_COLUMN = RULE.message(
    "no-such-column",
    "{name} has armour type {type}, but the {weapon} table has {columns}.",
    "Change the armour type with `edit NAME at=N`.",
)


def assess(hooks: Hooks, state: State, dice: Dice, blow: Blow, roll: Sum) -> Outcome:
    """It changes nothing, so that the odds can try every roll on one blow."""
    first_face = roll.faces[0] if roll.faces else max(roll.roll, 1)
    if first_face <= blow.weapon.fumble and not blow.least_margin:
        return Outcome("fumble")
    reached = max(roll.total, HIT_AT.of(state) - 1 + blow.least_margin) if blow.least_margin else roll.total
    table = state.attack_tables.get(blow.weapon.name)
    outcome = (
        _by_table(hooks, state, table, blow, reached) if table else _by_margin(hooks, state, blow, reached)
    )
    for hook in hooks(HIT):
        if outcome.result != "hit":
            break
        outcome = hook(state, dice, blow, outcome)
    if not outcome.damage and outcome.terms and GLANCING.of(state) == "partial" and _glances(blow, outcome):
        return Outcome("partial", 0, outcome.terms, aftermath=outcome.aftermath)
    return outcome


def _glances(blow: Blow, hit: Outcome) -> bool:
    """Whether it is the target's armour that has left an ordinary blow no damage."""
    if hit.criticals or blow.command.damage is not None or hit.terms[0].rule not in ("margin", "table"):
        return False
    own = (term for term in hit.terms if term.who == blow.target.name)
    stopped = total(term for term in own if term.rule == "armour" or term in blow.damage_terms)
    return total(hit.terms) > stopped and stopped < 0


def _by_margin(hooks: Hooks, state: State, blow: Blow, reached: int) -> Outcome:
    if reached <= (miss := HIT_AT.of(state) - 1):
        return _PARTIAL if reached >= NEAR_MISS_AT.of(state) else _MISS
    way, target, tier = options.ARMOUR.of(state), blow.target.name, blow.armour
    stopped = Term("armour", -armour_worth(state, tier) if way == "damage" else 0, target, ARMOURS[tier])
    lowered = Term("armour-severity", -tier if way == "severity" else 0, target, ARMOURS[tier])
    margin = Term("margin", reached - miss, "", "" if miss == USUAL_MISS else str(miss))
    hit = _hit(hooks, state, blow, reached, [margin, stopped])
    lowering = _lowering(blow, hit, lowered)
    hit = _with_criticals(
        state, hit, blow.weapon.critical, [_severity(state, hit.damage - blow.ward)], lowering
    )
    if hit.criticals or hit.cancelled or blow.command.damage is not None:
        return hit
    protection = [term for term in hit.terms if term.who == target and term.value < 0]
    unprotected = _severity(state, total(hit.terms) - total(protection) - blow.ward)
    return replace(hit, cancelled=(unprotected, *protection)) if unprotected.value else hit


def _severity(state: State, damage: int) -> Term:
    return Term("severity", bisect_right(options.SEVERITIES.of(state), damage), "", f"{damage} damage")


def _by_table(hooks: Hooks, state: State, table: AttackTable, blow: Blow, reached: int) -> Outcome:
    column = _column(table, blow)
    capped = min(reached, table.rows[-1].high)
    row = table.rows[bisect_left(table.rows, capped, key=_HIGHEST_TOTAL)]
    cell = row.cells[column - 1] if row.low <= capped else Cell()
    if not blow.least_margin and (cell.fumble or not (cell.hits or cell.severity)):
        is_near = NEAR_MISS_AT.of(state) <= reached < HIT_AT.of(state)
        return Outcome("fumble") if cell.fumble else _PARTIAL if is_near else _MISS
    hit = _hit(
        hooks, state, blow, reached, [Term("table", cell.hits, note=f"{capped} against type {column}")]
    )
    if blow.ward and hit.damage:
        cell = _past_the_ward(table, column, capped, cell.hits * (hit.damage - blow.ward) // hit.damage)
    steps = CELL_SEVERITIES.index(cell.severity)
    parts = (min(steps, len(SEVERITIES)), steps - len(SEVERITIES))  # past E: an E and a further critical
    earned = [Term("severity", part, note=f"the table's {cell.severity}") for part in parts]
    return _with_criticals(state, hit, cell.critical or blow.weapon.critical, earned, _lowering(blow, hit))


def _past_the_ward(table: AttackTable, column: int, reached: int, hits: int) -> Cell:
    """The critical is that of the best lesser result which does no more than gets through."""
    cells = (row.cells[column - 1] for row in reversed(table.rows) if row.low <= reached)
    return next((cell for cell in cells if 0 < cell.hits <= hits), Cell())


def _column(table: AttackTable, blow: Blow) -> int:
    columns, target = len(table.rows[0].cells), blow.target
    if target.sheet.at is None or blow.armour != armour_tier(target):
        return -(-_MIDDLE_TYPES[blow.armour] * columns // 20)
    if target.sheet.at > columns:
        raise NO_SUCH_COLUMN(name=target.name, type=target.sheet.at, weapon=table.weapon, columns=columns)
    return target.sheet.at


def _hit(hooks: Hooks, state: State, blow: Blow, reached: int, terms: list[Term]) -> Outcome:
    mighty = blow.mighty or reached >= MIGHTY_AT.of(state)
    terms = terms + blow.damage_terms
    for hook in hooks(DAMAGE):
        terms = hook(state, blow, terms, mighty)
    if blow.command.damage is not None:
        terms = [*terms, Term("set-damage", blow.command.damage - total(terms))]
    return Outcome("hit", max(0, total(terms)), tuple(filter(term_value, terms)), (), mighty)


def _lowering(blow: Blow, hit: Outcome, *armour: Term) -> list[Term]:
    if hit.mighty and blow.ignores_armour_if_mighty:
        return blow.severity_terms
    return [*blow.severity_terms, *armour, *blow.further_armour_steps]


def _with_criticals(
    state: State, hit: Outcome, kind: str, earned: list[Term], lowering: list[Term]
) -> Outcome:
    steps_off, cancelled = tuple(filter(term_value, lowering)), hit.cancelled
    criticals: list[Critical] = []
    for term in earned:
        if term.value > 0 and total(steps := (term, *steps_off)) > 0:
            criticals.append(Critical(kind, steps))
        elif term.value > 0:
            cancelled = cancelled or (term, *steps_off)
    if not (criticals or cancelled):
        return hit
    scored = tuple(criticals[:1] * MIGHTY_CRITICALS.of(state) + criticals[1:] if hit.mighty else criticals)
    return Outcome("hit", hit.damage, hit.terms, scored, hit.mighty, (), cancelled)
