"""Which entry each of a combatant's figures and conditions came from."""

from collections import defaultdict
from collections.abc import Iterable

from core.basics.figures import injury_name
from events.base import CombatantEvent, Event
from events.combat.activity import WeaponWielded
from events.combat.criticals import BonusChanged
from events.combat.defence import ParryAllocated, PoolChanged
from events.conditions.health import HealthChanged, PenaltyEnded, PenaltyImposed
from events.conditions.recovery import Injured, InjuryChanged, InjuryHealed
from events.conditions.stun import StunApplied, StunChanged
from events.dice import Term
from events.setup.combatants import CombatantAdded, SheetEdited, WoundsCarried
from events.setup.equipment import AttackTable, TableLoaded, WeaponDefined
from events.setup.settings import OptionSet

# The fact behind each rule. A term of any other rule, if it names someone, comes from their sheet.
_FACTS = {
    "health": "health",
    "foe-health": "health",
    "given-up": "parry",
    "pool": "pool",
    "guard": "pool",
    "bonus": "bonus",
    "stun": "stun",
}
_OF_THIS_ENTRY = ("reaction", "block-severity")


class Provenance:
    """Give it each event in turn."""

    def __init__(self) -> None:
        self._facts: dict[tuple[str, str], tuple[int, ...]] = defaultdict(tuple)  # by owner and fact
        self._injuries: dict[str, list[tuple[str, tuple[int, ...]]]] = defaultdict(list)
        self._timed: dict[str, list[tuple[str, tuple[int, ...]]]] = defaultdict(list)
        self._levels: dict[tuple[str, str], int] = {}
        self._weapons: dict[str, str] = {}

    def follow(self, entry: int, event: Event) -> None:
        match event:
            case OptionSet():
                self._facts["", event.key] = (entry,)
            case TableLoaded(table=table):
                fact = (
                    f"table {table.weapon}"
                    if isinstance(table, AttackTable)
                    else f"critical {table.critical}"
                )
                self._facts["", fact] = (entry,)
            case WeaponDefined():
                self._facts["", f"weapon {event.weapon.name}"] = (entry,)
            case CombatantEvent():
                self._follow_figures(entry, event)
                self._follow_penalties(entry, event)
        for who, rule in event.term_sources():
            self._facts[who, rule] = (entry,)

    def _follow_figures(self, entry: int, event: CombatantEvent) -> None:
        facts, name = self._facts, event.name
        match event:
            case CombatantAdded() | WeaponWielded():
                facts[name, "weapon"], self._weapons[name] = (entry,), event.weapon
                facts[name, "sheet"] = facts[name, "sheet"] or (entry,)
            case SheetEdited():
                facts[name, "sheet"] += (entry,)
            case HealthChanged():
                facts[name, "health"] = (entry,)
            case ParryAllocated():
                facts[name, "parry"] = facts[name, "pool"] = (entry,)
            case PoolChanged():
                facts[name, "pool"] += (entry,)
            case BonusChanged():
                facts[name, "bonus"] = (*facts[name, "bonus"], entry) if event.bonus else ()
            case StunApplied():
                self._levels[name, event.level] = entry
            case StunChanged():
                facts[name, "stun"] = (self._levels.get((name, event.state), entry),)

    def _follow_penalties(self, entry: int, event: CombatantEvent) -> None:
        injuries, timed = self._injuries[event.name], self._timed[event.name]
        match event:
            case WoundsCarried():
                injuries += [(injury_name(injury), (entry,)) for injury in event.carried.injuries]
            case Injured():
                injuries.append((injury_name(event.injury), (entry,)))
            case InjuryChanged():
                name, entries = injuries[event.number - 1]
                injuries[event.number - 1] = (name, (entries[0], entry))
            case InjuryHealed():
                del injuries[event.number - 1]
            case PenaltyImposed():
                timed.append((event.cause, (entry,)))
            case PenaltyEnded():
                del timed[event.index]

    def critical_table(self, kind: str) -> tuple[int, ...]:
        return self._facts["", f"critical {kind}"]

    def sources(self, terms: Iterable[Term], roller: str) -> list[tuple[int, ...]]:
        """The entries behind each term. A term with none was given with the roll."""
        seen: dict[tuple[str, str, str], int] = defaultdict(int)
        found = []
        for term in terms:
            found.append(self._source(term, roller, seen[term.rule, term.who, term.note]))
            seen[term.rule, term.who, term.note] += 1
        return found

    def _source(self, term: Term, roller: str, alike_before: int) -> tuple[int, ...]:
        facts = self._facts
        if term.rule in ("injury", "timed"):
            held = (self._injuries if term.rule == "injury" else self._timed)[term.who]
            alike = [entries for name, entries in held if name == term.note]
            return alike[min(alike_before, len(alike) - 1)] if alike else ()
        if term.rule == "table":
            return facts["", f"table {self._weapons.get(roller)}"]
        if term.rule == "weapon":
            return facts["", f"weapon {term.note}"] + facts[term.who, "weapon"]
        if not term.who or term.rule in _OF_THIS_ENTRY:
            return facts["", term.rule]
        return facts[term.who, _FACTS.get(term.rule, term.rule)] or facts[term.who, "sheet"]
