"""Why an entry came out as it did. The terms are read from the log, and never worked out again."""

from collections.abc import Iterable

from core.engine.book import Rulebook
from core.engine.state import State
from core.rules.actions.checks import ABSOLUTE_FROM, PARTIAL_FROM, SUCCESS_FROM
from events.base import Event, RollEvent
from events.combat.attacks import AttackResolved
from events.combat.checks import SkillChecked
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.stun import ResistanceChecked
from events.dice import Roll
from events.entry import Step
from events.text import number
from projections.explanations.explanation import Explanation, Row, Section, term_rows
from projections.explanations.provenance import Provenance
from projections.narration.sentences import tell, verdict
from projections.narration.story import story
from projections.narration.wording import faces
from projections.passages import notes_on

_DEGREES = {1: "failure", PARTIAL_FROM: "partial success", SUCCESS_FROM: "success"}
_DEGREES[ABSOLUTE_FROM] = "absolute success"


def explain(
    rulebook: Rulebook, earlier: Iterable[Step], step: Step, command: str, after: State
) -> Explanation:
    provenance = Provenance()
    for before in earlier:
        for event in before.events:
            provenance.follow(before.number, event)
    sections = []
    for event in step.events:
        sections += _sections(rulebook, event, step, provenance)
        provenance.follow(step.number, event)
    if lines := story(rulebook, step.events, state=after, in_full=True, rolls=False):
        sections.append(Section("What came of it", remarks=lines))
    explained = {event.sum.slot for event in step.events if isinstance(event, RollEvent)} | {"crit"}
    if others := [_die(roll, roll.slot) for roll in step.dice if roll.slot not in explained]:
        sections.append(Section("Other dice", others))
    if step.spare:
        sections.append(Section("Dice kept aside", [_die(roll, roll.slot) for roll in step.spare]))
    return Explanation(f"Entry {step.number}: {command}", notes_on(rulebook, step), sections)


def _sections(rulebook: Rulebook, event: Event, step: Step, provenance: Provenance) -> list[Section]:
    if isinstance(event, CriticalScored):
        return [_critical(rulebook, event, step, provenance)]
    if not isinstance(event, RollEvent):
        return []
    total = event.sum
    roll = next((roll for roll in step.dice if roll.slot == total.slot), None)
    rows = [Row(number(total.roll), f"roll {faces(total)}", rule=who_rolled(roll) if roll else "")]
    rows += term_rows(rulebook, total.terms, provenance.sources(total.terms, event.name))
    rows.append(
        Row(f"= {number(total.total)}", "" if isinstance(event, InitiativeRolled) else verdict(event))
    )
    sections = [Section(tell(rulebook, event).partition(": ")[0], rows, nearness(event))]
    if isinstance(event, AttackResolved) and event.result == "hit":
        rows = term_rows(rulebook, event.damage_terms, provenance.sources(event.damage_terms, event.name))
        sections.append(Section("Damage", [*rows, Row(f"= {event.damage}", "hit points")]))
    return sections


def _critical(rulebook: Rulebook, event: CriticalScored, step: Step, provenance: Provenance) -> Section:
    rows = term_rows(rulebook, event.steps, provenance.sources(event.steps, event.name))
    rows.append(Row(f"= {event.severity}", "severity"))
    if event.face is not None:
        rollers = " ".join(who_rolled(roll) for roll in step.dice if roll.slot == "crit")
        table = provenance.critical_table(event.critical)
        rows.append(Row(str(event.face), f"on the {event.critical} table", table, rollers))
    return Section("Critical", rows)


def _die(roll: Roll, name: str) -> Row:
    return Row(",".join(map(str, roll.faces)), f"d{roll.sides} ({name})", rule=who_rolled(roll))


def who_rolled(roll: Roll) -> str:
    engine = "by the engine, for a correction" if roll.late else "by the engine"
    if roll.total is not None:
        return "Typed from the table as a total."
    if roll.typed == len(roll.faces):
        return "Rolled at the table."
    typed = ",".join(map(str, roll.faces[: roll.typed]))
    return f"{typed} rolled at the table, and the rest {engine}." if typed else f"Rolled {engine}."


def nearness(event: RollEvent) -> list[str]:
    total, needed = event.sum.total, event.sum.needed
    if isinstance(event, SkillChecked) and event.degree:
        return _nearest_degrees(total)
    if isinstance(event, AttackResolved) and (
        event.result == "fumble" or (event.result == "hit" and total <= 100)
    ):
        return [
            "The first face is in the fumble range." if event.result == "fumble" else "It could not miss."
        ]
    if needed is None:
        return []
    won, lost = "succeeded", "failed"
    if isinstance(event, AttackResolved):
        won, lost = "hit", "missed"
    elif isinstance(event, ResistanceChecked):
        won = "resisted"
    if total >= needed:
        return [f"It needed {needed}: {total - needed + 1} less would have {lost}."]
    return [f"It needed {needed}: {needed - total} more would have {won}."]


def _nearest_degrees(total: int) -> list[str]:
    above = [(start, degree) for start, degree in _DEGREES.items() if start > total]
    below = [start for start in _DEGREES if start <= total]
    remarks = [f"{start - total} more would have made it: {degree}." for start, degree in above[:1]]
    return remarks + [f"{total - start + 1} less would have been a degree worse." for start in below[-1:]]
