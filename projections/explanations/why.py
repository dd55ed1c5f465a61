"""Why an entry came out as it did. The terms are read from the log, and never worked out again."""

from itertools import takewhile

from msgspec.structs import replace

from core.basics.figures import injury_name
from core.engine.book import Rulebook
from core.engine.state import State
from core.rules.actions.checks import DEGREES
from events.base import Event, RollEvent
from events.combat.attacks import AttackResolved, ZoneAttacked
from events.combat.checks import SkillChecked
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.conditions.marks import EffectSkipped, MarkActed, WardStruck
from events.conditions.recovery import RecoveryChecked
from events.conditions.stun import ResistanceChecked
from events.dice import ENGINE_ROLLS, Roll
from events.entry import Step
from events.setup.equipment import SEVERITIES
from events.text import listed, number
from projections.explanations.explanation import Explanation, Row, Section, term_rows, total_row
from projections.explanations.house_rules import behind_a_step
from projections.explanations.positions import on_the_field
from projections.explanations.provenance import Provenance
from projections.narration.criticals import too_late
from projections.narration.sentences import tell, verdict
from projections.narration.story import story
from projections.narration.wording import faces, with_injuries_summed
from projections.passages import notes_on


def explain(
    rulebook: Rulebook, provenance: Provenance, step: Step, command: str, *, brief: bool = False
) -> Explanation:
    """`provenance` has followed the fight up to the step. If it is `brief`, many injuries are one row."""
    sections: list[Section] = []
    marks: list[Row] = []
    house_rules = [] if brief else behind_a_step(rulebook, provenance, step)
    for event in step.events:
        sections += _sections(rulebook, event, step, provenance, brief=brief)
        if isinstance(event, MarkActed | WardStruck | EffectSkipped):
            marks.append(Row("", event.mark, provenance.mark(event.name, event.mark), tell(rulebook, event)))
        provenance.follow(step.number, event)
    if marks:
        sections.append(Section("Marks at work", marks))
    sections += house_rules
    if lines := story(rulebook, step.events, state=provenance.state, in_full=True, rolls=False):
        sections.append(Section("What came of it", remarks=lines))
    explained = {event.sum.slot for event in step.events if isinstance(event, RollEvent)}
    if others := [_die(roll) for roll in step.dice if not (roll.slot in explained or _is_a_criticals(roll))]:
        sections.append(Section("Other dice", others))
    if spare := [row for roll in step.spare if (row := _spare_die(roll, step))]:
        sections.append(Section("Dice kept aside", spare, is_aside=True))
    return Explanation(f"Entry {step.number}: {command}", notes_on(rulebook, step), sections)


def _sections(
    rulebook: Rulebook, event: Event, step: Step, provenance: Provenance, *, brief: bool
) -> list[Section]:
    if isinstance(event, CriticalScored):
        return [_critical(rulebook, event, step, provenance)]
    if not isinstance(event, RollEvent):
        return []
    total = replace(event.sum, terms=tuple(with_injuries_summed(event.sum.terms))) if brief else event.sum
    roll = next((roll for roll in step.dice if roll.slot == total.slot), None)
    rows = [Row(number(total.roll), f"roll {faces(total)}", rule=who_rolled(roll) if roll else "")]
    if not roll and isinstance(event, AttackResolved):
        rows[0] = replace(
            rows[0], entries=provenance.area_roll(event.name), rule="The area attack's one roll."
        )
    rows += term_rows(rulebook, total.terms, provenance.sources(total.terms))
    if isinstance(event, RecoveryChecked):
        injury, entry = provenance.injury(event.name, event.number)
        label = injury_name(injury)
        rows[1:] = [
            replace(row, label=label, entries=(entry,)) if term.rule == "original" else row
            for row, term in zip(rows[1:], total.terms, strict=True)
        ]
    rows.append(
        total_row(
            number(total.total), "" if isinstance(event, InitiativeRolled | ZoneAttacked) else verdict(event)
        )
    )
    sections = [Section(tell(rulebook, event).partition(": ")[0], rows, nearness(provenance.state, event))]
    if isinstance(event, AttackResolved) and (event.result == "hit" or event.damage_terms):
        rows = term_rows(rulebook, event.damage_terms, provenance.sources(event.damage_terms, event.weapon))
        sections.append(
            Section(
                "Damage", [*rows, total_row(str(event.damage), "hit points")], _cancelled(rulebook, event)
            )
        )
    if isinstance(event, AttackResolved):
        sections += on_the_field(event, provenance)
    return sections


def _critical(rulebook: Rulebook, event: CriticalScored, step: Step, provenance: Provenance) -> Section:
    rows = term_rows(rulebook, event.steps, provenance.sources(event.steps))
    rows.append(total_row(event.severity, "severity"))
    if event.face is not None:
        earlier = takewhile(lambda other: other is not event, step.events)
        place = sum(isinstance(other, CriticalScored) and other.target == event.target for other in earlier)
        own = (roll for roll in step.dice if _is_a_criticals(roll, event.target))
        rollers = " ".join(who_rolled(_one_face(roll, place)) for roll in own)
        table = provenance.critical_table(event.critical)
        rows.append(Row(str(event.face), f"on the {event.critical} table", table, rollers))
    if any(event is each for each in too_late(step.events)):
        return Section("Critical, to no effect", rows, [f"{event.target} was dead by then."], is_aside=True)
    return Section("Critical", rows)


def _is_a_criticals(roll: Roll, victim: str = "") -> bool:
    """In an attack on a zone, each victim has its own."""
    return roll.die.test == "crit" and victim in ("", roll.die.owner) if roll.die else roll.slot == "crit"


def _one_face(roll: Roll, place: int) -> Roll:
    return replace(roll, faces=roll.faces[place : place + 1], typed=int(place < roll.typed))


def _cancelled(rulebook: Rulebook, attack: AttackResolved) -> list[str]:
    if not attack.cancelled:
        return []
    earned, *causes = attack.cancelled
    what = f"{SEVERITIES[earned.value - 1]} critical {rulebook.label(earned)}"
    return [f"The {what} was cancelled by the {listed(map(rulebook.label, causes))}."]


def _die(roll: Roll) -> Row:
    return Row(",".join(map(str, roll.faces)), f"d{roll.sides} ({roll.slot})", rule=who_rolled(roll))


def _spare_die(roll: Roll, step: Step) -> Row | None:
    """Without the faces that are in use, or that were typed and have been corrected."""
    in_use = next((used.faces for used in step.dice if roll.is_for(used)), ())
    idle = (
        place
        for place, face in enumerate(roll.faces)
        if face not in (ENGINE_ROLLS, *in_use[place : place + 1])
    )
    if (first := next(idle, None)) is None:
        return None
    gone = roll.awaits and f"{roll.awaits.patient}'s injury from entry {roll.awaits.entry}"
    return _die(
        replace(roll, slot=gone or roll.slot, faces=roll.faces[first:], typed=max(0, roll.typed - first))
    )


def who_rolled(roll: Roll) -> str:
    engine = "by the engine, for a correction" if roll.late else "by the engine"
    if roll.total is not None:
        return "Typed from the table as a total."
    if roll.typed == len(roll.faces):
        return "Rolled at the table."
    typed = ",".join(map(str, roll.faces[: roll.typed]))
    return f"{typed} rolled at the table, and the rest {engine}." if typed else f"Rolled {engine}."


def nearness(state: State, event: RollEvent) -> list[str]:
    total, needed = event.sum.total, event.sum.needed
    if isinstance(event, SkillChecked) and event.degree:
        return _nearest_degrees(state, total)
    if isinstance(event, AttackResolved):
        if event.result == "fumble":
            return ["The first face is in the fumble range."]
        if event.result == "partial" and event.damage_terms:
            return ["The armour stopped it, so it glanced off."]
        if event.result == "hit" and needed is not None and total < needed:
            return ["It could not miss."]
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


def _nearest_degrees(state: State, total: int) -> list[str]:
    degrees = {least.of(state): degree for degree, least in DEGREES.items()}
    above = [(start, degree) for start, degree in degrees.items() if start > total]
    below = [start for start in degrees if start <= total]
    remarks = [f"{start - total} more would have made it: {degree}." for start, degree in above[:1]]
    return remarks + [f"{total - start + 1} less would have been a degree worse." for start in below[-1:]]
