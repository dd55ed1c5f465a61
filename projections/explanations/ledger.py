"""A figure's ledger: every change to it, and what it is made of now."""

from collections import deque
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from core.basics import figures
from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from core.queries.actions import standing_db, standing_db_terms, standing_ob, standing_ob_terms
from events.base import Event, Removal, Renaming
from events.conditions.health import DamageTaken
from events.conditions.marks import MarkActed
from events.dice import Term
from events.entry import Step
from events.setup.combatants import CombatantAdded
from events.text import number, signed
from projections.board.labels import stun_text
from projections.board.status import stun_of
from projections.explanations.explanation import Explanation, Row, Section, term_rows
from projections.explanations.house_rules import behind
from projections.explanations.provenance import Provenance
from projections.narration.context import Context
from projections.narration.sentences import tell

MOST_ROWS = 200
FIGURES: dict[str, Callable[[Rulebook, State, Combatant], int | str]] = {
    "hp": lambda rules, state, who: who.hp,
    "db": standing_db,
    "ob": standing_ob,
    "penalty": lambda rules, state, who: figures.standing_penalty(state, who),
    "pool": lambda rules, state, who: who.pool,
    "stun": lambda rules, state, who: stun_text(stun_of(who)) or "none",
    "bleed": lambda rules, state, who: who.bleed,
    "activity": lambda rules, state, who: who.activity,
}


def db_parts(rulebook: Rulebook, state: State, who: Combatant) -> list[Term]:
    """As the defender counts them."""
    return [
        replace(term, value=-term.value, rule="health" if term.rule == "foe-health" else term.rule)
        for term in standing_db_terms(rulebook, state, who)
        if term.value
    ]


_PARTS: dict[str, Callable[[Rulebook, State, Combatant], list[Term]]] = {
    "db": db_parts,
    "ob": standing_ob_terms,
    "penalty": lambda rules, state, who: [
        term for term in figures.standing_terms(state, who) if term.value < 0
    ],
}


def ledger(rulebook: Rulebook, steps: Iterable[Step], serial: int, figure: str) -> Explanation:
    """The combatant is known by its serial number, since its name may change, or have been another's."""
    provenance, measure = Provenance(rulebook), FIGURES[figure]
    state = provenance.state
    rows: deque[Row] = deque(maxlen=MOST_ROWS)
    value: int | str | None = None
    name, changes = "", 0
    for step in steps:
        for before, event in zip((None, *step.events), step.events, strict=False):
            provenance.follow(step.number, event)
            if isinstance(event, CombatantAdded | Renaming):
                called = event.new if isinstance(event, Renaming) else event.name
                name = called if state.combatants[called].serial == serial else name
            if isinstance(event, Removal) and event.name == name:
                return Explanation(
                    f"{name}'s {figure} was {as_text(value)}, until entry {step.number} retired it.",
                    [],
                    [_changes(rows, changes)],
                )
            if name and (now := measure(rulebook, state, state.combatants[name])) != value:
                told = tell(rulebook, event, Context(step.events, state))
                cause = f"{before.mark}." if isinstance(before, MarkActed) else _cause(event, told)
                rows.append(change_row(value, now, (step.number,), cause))
                value, changes = now, changes + 1
    sections = [_changes(rows, changes)]
    if figure in _PARTS:
        parts = [term for term in _PARTS[figure](rulebook, state, state.combatants[name]) if term.value]
        sections.insert(0, Section("It is made of", term_rows(rulebook, parts, provenance.sources(parts))))
        sections += behind(rulebook, provenance, lambda each: measure(rulebook, each, each.combatants[name]))
    return Explanation(
        f"{name}'s {figure} is {as_text(value)}.", [], [part for part in sections if part.rows]
    )


def _changes(rows: Iterable[Row], count: int) -> Section:
    earlier = [f"These are the latest {MOST_ROWS} of {count} changes."] if count > MOST_ROWS else []
    return Section("Its changes", list(rows), earlier)


def as_text(value: int | str | None) -> str:
    return number(value) if isinstance(value, int) else str(value)


def _cause(event: Event, told: str) -> str:
    if isinstance(event, DamageTaken):
        return f"{event.by}'s {event.cause}." if event.by else f"{(event.cause or 'damage').capitalize()}."
    return told or event.tag().replace("-", " ").capitalize() + "."


def change_row(was: int | str | None, now: int | str, entries: tuple[int, ...], cause: str) -> Row:
    change = signed(now - was) if isinstance(now, int) and isinstance(was, int) else ""
    return Row(change, f"→ {as_text(now)}", entries, cause)
