"""Which entry each of a combatant's figures and conditions came from."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from core.basics.figures import injury_name, injury_penalty
from core.basics.marks import is_of_a_mark
from core.engine.book import DO_NOT_FIT, IMPOSSIBLE, Rulebook
from core.engine.state import Combatant, State
from events.base import CombatantEvent, Event, Removal, Renaming
from events.combat.activity import ActivitySpent, WeaponWielded
from events.combat.attacks import AttackResolved
from events.combat.criticals import BonusChanged
from events.combat.defence import ParryAllocated, PoolChanged, ShieldUsed
from events.conditions.health import HealthChanged, PenaltyEnded, PenaltyImposed
from events.conditions.marks import MarkPlaced, PresetDefined
from events.conditions.recovery import Injured, Injury, InjuryChanged, InjuryHealed
from events.conditions.stun import StunApplied, StunChanged
from events.dice import Term
from events.entry import Step
from events.errors import Damaged
from events.setup.combatants import CombatantAdded, SheetEdited, WoundsCarried
from events.setup.equipment import AttackTable, TableLoaded, TableRemoved, WeaponDefined
from events.setup.field import Moved, Placed, ZoneLaid
from events.setup.settings import OptionSet
from events.text import slug
from projections.explanations.sheets import keys_behind, values_by_key

# The fact behind each rule, where the two have different names.
_FACTS = {
    "foe-health": "health",
    "given-up": "parry",
    "guard": "pool",
    "reach": "weapon",
}
_OF_THIS_ENTRY = ("reaction", "block-severity")


class _Wound(NamedTuple):
    """The entries that gave an injury, that eased it for good, and that gave the relief that it now has."""

    cause: int
    eased: tuple[int, ...] = ()
    relieved: tuple[int, ...] = ()

    def changed(self, entry: int, old: Injury, new: Injury) -> "_Wound":
        eased = (*self.eased, entry) if new.untreated != old.untreated else self.eased
        helps = new.relief > old.relief and injury_penalty(new) != injury_penalty(old)
        relieved = (*self.relieved, entry) if helps else self.relieved
        return _Wound(self.cause, eased, relieved if new.relief else ())


class Sources(Struct, frozen=True):
    """What a `Provenance` has gathered besides its state, fit to be stored."""

    facts: list[tuple[tuple[str, str], tuple[int, ...]]] = []
    wounds: dict[str, list[_Wound]] = {}
    timed: dict[str, list[int]] = {}
    levels: list[tuple[tuple[str, str], int]] = []


class Provenance:
    """Give it each event in turn. It folds them into `state`."""

    def __init__(self, rulebook: Rulebook, state: State | None = None, known: Sources | None = None) -> None:
        """It begins with an empty fight, or else goes on from a state and the sources known for it."""
        known = known or Sources()
        self.state = state or State()
        self._rulebook = rulebook
        self._facts = defaultdict(tuple, known.facts)  # by owner and fact
        self._wounds = defaultdict(list, known.wounds)
        self._timed = defaultdict(list, known.timed)
        self._levels = dict(known.levels)

    def gathered(self) -> Sources:
        """The same for the same events, whatever has been asked meanwhile."""
        return Sources(
            sorted(fact for fact in self._facts.items() if fact[1]),
            {name: list(wounds) for name, wounds in self._wounds.items() if wounds},
            {name: list(entries) for name, entries in self._timed.items() if entries},
            sorted(self._levels.items()),
        )

    def follow_step(self, step: Step) -> None:
        for event in step.events:
            self.follow(step.number, event)

    def follow(self, entry: int, event: Event) -> None:
        try:
            self._note(entry, event)
        except IMPOSSIBLE:
            raise Damaged(entry, DO_NOT_FIT) from None
        self._rulebook.evolve_stored(self.state, (event,), entry)

    def _note(self, entry: int, event: Event) -> None:
        match event:
            case OptionSet() if self.state.options.get(event.key) != event.value:
                self._facts["", event.key] = (entry,)
            case TableLoaded() | TableRemoved():
                self._facts["", _table_fact(event)] = (entry,)
            case WeaponDefined():
                self._facts["", f"weapon {event.weapon.name}"] = (entry,)
            case PresetDefined():
                self._facts["", f"preset {slug(event.preset.name)}"] = (entry,)
            case ZoneLaid() if not (event.encounter or event.is_dragged):
                self._facts["", f"zone {event.zone.name}"] = (entry,)
            case Placed():
                moving = (name for name in event.names if self.state.combatants[name].zone != event.zone)
                self._facts |= {(name, "zone"): (entry,) for name in moving}
            case Renaming() if event.new != event.name:
                self._rename(event.name, event.new)
            case Removal():
                self._forget(event.name)
            case CombatantEvent():
                self._follow_figures(entry, event)
                self._follow_penalties(entry, event)
                self._follow_marks(entry, event)
                if self.state.zones:
                    self._follow_its_place(entry, event)
        for who, rule in event.term_sources():
            self._facts[who, rule] = (*(self._facts[who, rule] if event.adjusts_terms else ()), entry)

    def _rename(self, old: str, new: str) -> None:
        for owner, fact in [key for key in self._facts if key[0] == old]:
            self._facts[new, fact] = self._facts.pop((owner, fact))
        self._levels = {(new if who == old else who, level): n for (who, level), n in self._levels.items()}
        self._wounds[new], self._timed[new] = self._wounds.pop(old, []), self._timed.pop(old, [])

    def _forget(self, name: str) -> None:
        for key in [key for key in self._facts if key[0] == name]:
            del self._facts[key]
        self._levels = {key: entry for key, entry in self._levels.items() if key[0] != name}
        self._wounds.pop(name, None)
        self._timed.pop(name, None)

    def _follow_figures(self, entry: int, event: CombatantEvent) -> None:
        facts, name = self._facts, event.name
        match event:
            case CombatantAdded():
                facts[name, "weapon"] = facts[name, "sheet"] = (entry,)
            case WeaponWielded() if event.weapon != self.state.combatants[name].weapon:
                facts[name, "weapon"] = (entry,)
            case SheetEdited():
                old = values_by_key(self.state.combatants[name].sheet)
                changed = (key for key, value in values_by_key(event.sheet).items() if value != old.get(key))
                facts |= {(name, f"sheet {key}"): (entry,) for key in changed}
            case ActivitySpent(what="attack"):  # which a further target of an area attack costs none of
                facts[name, "attack"] = (entry,)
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

    def _follow_its_place(self, entry: int, event: CombatantEvent) -> None:
        everyone = self.state.combatants
        match event:
            case Moved():
                self._facts[event.name, "zone"] = (entry,)
            case ShieldUsed() if event.facing and not everyone[event.name].facing:
                self._facts[event.name, "facing"] = (entry,)
            case AttackResolved() if event.target not in everyone[event.name].engaged:
                self._facts[event.name, f"engaged {everyone[event.target].serial}"] = (entry,)

    def _follow_penalties(self, entry: int, event: CombatantEvent) -> None:
        wounds, timed = self._wounds[event.name], self._timed[event.name]
        match event:
            case WoundsCarried():
                wounds += [_Wound(entry)] * len(event.carried.injuries)
            case Injured():
                wounds.append(_Wound(entry))
            case InjuryChanged(number=number):
                old = self.state.combatants[event.name].injuries[number - 1]
                wounds[number - 1] = wounds[number - 1].changed(entry, old, event.injury)
            case InjuryHealed():
                del wounds[event.number - 1]
            case PenaltyImposed():
                timed.append(entry)
            case PenaltyEnded():
                del timed[event.index]

    def _follow_marks(self, entry: int, event: CombatantEvent) -> None:
        if isinstance(event, MarkPlaced):
            key, stacks = (event.name, f"mark {event.mark.name}"), event.mark.stacks
            earlier = self._facts[key if stacks > 1 else ("", f"preset {slug(event.mark.name)}")]
            self._facts[key] = (*earlier[-stacks:], entry)
        elif isinstance(event, WoundsCarried):
            self._facts |= {(event.name, f"mark {mark.name}"): (entry,) for mark in event.carried.marks}

    def injury(self, name: str, number: int) -> tuple[Injury, int]:
        """With the entry that gave it."""
        return self.state.combatants[name].injuries[number - 1], self._wounds[name][number - 1].cause

    def mark(self, name: str, mark: str) -> tuple[int, ...]:
        return self._facts[name, f"mark {mark}"]

    def option(self, key: str) -> tuple[int, ...]:
        return self._facts["", key]

    def place(self, name: str) -> tuple[int, ...]:
        return self._facts[name, "zone"]

    def zone(self, name: str) -> tuple[int, ...]:
        return self._facts["", f"zone {name}"]

    def facing(self, name: str) -> tuple[int, ...]:
        return self._facts[name, "facing"]

    def engagement(self, one: Combatant, other: Combatant) -> tuple[int, ...]:
        """The last attack between them that found them not yet engaged."""
        return max(self._facts[a.name, f"engaged {b.serial}"] for a, b in ((one, other), (other, one)))

    def area_roll(self, name: str) -> tuple[int, ...]:
        return self._facts[name, "attack"]

    def critical_table(self, kind: str) -> tuple[int, ...]:
        return self._facts["", f"critical {kind}"]

    def sources(self, terms: Iterable[Term], weapon: str = "") -> list[tuple[int, ...]]:
        """The entries behind each term. A term with none was given with the roll. `weapon` is an attack's."""
        seen: dict[Term, int] = defaultdict(int)
        found = []
        for term in terms:
            found.append(self._source(term, weapon, seen[term]))
            seen[term] += 1
        return found

    def _source(self, term: Term, weapon: str, alike_before: int) -> tuple[int, ...]:
        facts, who = self._facts, self.state.combatants.get(term.who)
        if term.rule == "table":
            return facts["", f"table {weapon}"]
        if not who or term.rule in _OF_THIS_ENTRY:
            return facts["", term.rule]
        if term.rule == "flank":
            return self.place(who.name)
        if term.rule == "cover":
            return tuple(sorted({*self.zone(who.zone), *self.place(who.name)}))
        if term.rule in ("injury", "timed"):
            alike = self._penalties_like(term, who)
            return alike[min(alike_before, len(alike) - 1)] if alike else ()
        if is_of_a_mark(term):
            return self.mark(who.name, term.note)
        if term.rule == "weapon":
            wielded = facts[who.name, "weapon"] if who.weapon == term.note else ()
            return facts["", f"weapon {term.note}"] + wielded
        if (
            known := facts[who.name, f"{term.rule} {term.note}"]
            or facts[who.name, _FACTS.get(term.rule, term.rule)]
        ):
            return known
        if (keys := keys_behind(term, self.state, who)) is None:
            return ()
        added = facts[who.name, "sheet"]
        return (
            tuple(sorted({*(entry for key in keys for entry in facts[who.name, f"sheet {key}"] or added)}))
            or added
        )

    def _penalties_like(self, term: Term, who: Combatant) -> list[tuple[int, ...]]:
        """A roll may leave some injuries out, so a term is matched by its name and its value."""
        if term.rule == "timed":
            timed = zip(who.timed, self._timed[who.name], strict=True)
            return [(entry,) for each, entry in timed if (each.name, each.rolls) == (term.note, term.value)]
        return [
            (wound.cause, *sorted((*wound.eased, *wound.relieved)))
            for injury, wound in zip(who.injuries, self._wounds[who.name], strict=True)
            if (injury_name(injury), -injury_penalty(injury)) == (term.note, term.value)
        ]


def _table_fact(event: TableLoaded | TableRemoved) -> str:
    if isinstance(event, TableRemoved):
        return f"{'table' if event.kind == 'attack' else 'critical'} {event.table}"
    table = event.table
    return f"table {table.weapon}" if isinstance(table, AttackTable) else f"critical {table.critical}"
