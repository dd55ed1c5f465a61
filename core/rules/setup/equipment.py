"""The GM's own weapons and tables."""

from itertools import pairwise

from msgspec.structs import asdict, replace

from core.basics.weapons import known_weapon, weapons
from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State
from core.rules.marks import presets
from events.base import given_fields
from events.setup.equipment import (
    CELL_SEVERITIES,
    SEVERITIES,
    AttackTable,
    CriticalTable,
    DefineWeapon,
    LoadTable,
    RemoveTable,
    TableKind,
    TableLoaded,
    TableRemoved,
    Weapon,
    WeaponDefined,
)
from events.text import slug, suggestion

RULE = Rule("own weapons and tables", "Set-up and turns")
NO_TABLE_GIVEN = RULE.message(
    "no-table-given", "There is no table here.", "Load one with `fightlog tables FILE SOURCE`."
)
BAD_TABLE = RULE.message(
    "bad-table",
    "The table has a gap, an overlap or a bad cell.",
    "Load it with `fightlog tables` to see where.",
)
NO_SUCH_TABLE = RULE.message("no-such-table", "No such table is loaded for {name:quoted}.")
WHICH_TABLE = RULE.message(
    "which-table", "An attack table and a critical table are both called {name}.", "Say which kind."
)


@RULE.folds(WeaponDefined)
def _weapon_defined(state: State, event: WeaponDefined) -> None:
    state.weapons = state.weapons | {event.weapon.name: event.weapon}
    state.has_triggers |= bool(event.weapon.inflicts)


@RULE.folds(TableLoaded)
def _table_loaded(state: State, event: TableLoaded) -> None:
    if isinstance(event.table, AttackTable):
        state.attack_tables = state.attack_tables | {event.table.weapon: event.table}
    else:
        state.critical_tables = state.critical_tables | {event.table.critical: event.table}


@RULE.folds(TableRemoved)
def _table_removed(state: State, event: TableRemoved) -> None:
    if event.kind == "attack":
        state.attack_tables = {
            name: each for name, each in state.attack_tables.items() if name != event.table
        }
    else:
        state.critical_tables = {
            name: each for name, each in state.critical_tables.items() if name != event.table
        }


def loaded_tables(state: State) -> dict[tuple[TableKind, str], AttackTable | CriticalTable]:
    return {
        **{("attack", name): each for name, each in state.attack_tables.items()},
        **{("critical", name): each for name, each in state.critical_tables.items()},
    }


@RULE.decides(RemoveTable)
def remove_table(decision: Decision, command: RemoveTable) -> None:
    name, loaded = command.name.lower(), loaded_tables(decision.state)
    kinds = [kind for kind, own in loaded if own == name and command.kind in (None, kind)]
    if not kinds:
        raise NO_SUCH_TABLE(suggestion(name, [own for _, own in loaded if own != name]), name=name)
    if kinds[1:]:
        raise WHICH_TABLE(name=name)
    decision.remember(kind=kinds[0])
    decision.emit(TableRemoved(kinds[0], name))


@RULE.decides(DefineWeapon)
def define_weapon(decision: Decision, command: DefineWeapon) -> None:
    name = command.name.lower()
    changes = {key: value for key, value in given_fields(command).items() if key in Weapon.__struct_fields__}
    plain = asdict(Weapon(name))
    removed = {key: plain[key] for key in command.without if key in plain}
    removed |= {"inflicts": "none"} if "inflicts" in removed else {"vs": None} if "resist" in removed else {}
    weapon = replace(weapons(decision.state).get(name, Weapon(name)), **removed | changes)
    if name not in weapons(decision.state) and command.attack == "spell" and command.hands is None:
        weapon = replace(weapon, hands=0)
    spelt = replace(weapon, name=name, critical=weapon.critical.lower(), skill=slug(weapon.skill))
    decision.emit(WeaponDefined(_with_its_mark(decision.state, spelt, command)))


def _with_its_mark(state: State, weapon: Weapon, command: DefineWeapon) -> Weapon:
    if weapon.inflicts.lower() == "none":
        return replace(weapon, inflicts="", on="wound", resist="", vs=None)
    presets.require_together("on", command.on, inflicts=weapon.inflicts)
    presets.require_together("resist", command.resist, inflicts=weapon.inflicts)
    presets.require_together("vs", command.vs, resist=weapon.resist)
    return replace(weapon, inflicts=weapon.inflicts and presets.known(state, weapon.inflicts).name)


@RULE.decides(LoadTable)
def load_table(decision: Decision, command: LoadTable) -> None:
    table = command.table
    if table is None:
        raise NO_TABLE_GIVEN()
    if isinstance(table, AttackTable):
        known_weapon(decision.state, table.weapon)
    if not (_covers_every_total(table) if isinstance(table, AttackTable) else _covers_every_face(table)):
        raise BAD_TABLE()
    decision.emit(TableLoaded(table))


def _covers_every_total(table: AttackTable) -> bool:
    widths = {len(row.cells) for row in table.rows}
    return (
        len(widths) == 1
        and 0 not in widths
        and all(row.low <= row.high for row in table.rows)
        and all(lower.high + 1 == upper.low for lower, upper in pairwise(table.rows))
        and all(
            cell.hits >= 0 and cell.severity in CELL_SEVERITIES for row in table.rows for cell in row.cells
        )
    )


def _covers_every_face(table: CriticalTable) -> bool:
    return all(
        sum(row.low <= face <= row.high for row in table.rows if row.severity == severity) == 1
        for severity in SEVERITIES
        for face in range(1, 101)
    )
