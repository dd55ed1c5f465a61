"""One character's story: each injury and mark, the blow that caused it, and what became of it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field

from core.basics.figures import injury_name, injury_penalty
from core.engine.state import Combatant, State
from events.amounts import is_loss
from events.base import CombatantEvent, Event
from events.combat.abilities import AbilityUsed
from events.combat.attacks import HarmLanded
from events.combat.checks import CheckForced, SkillChecked
from events.conditions.health import DyingChanged, FateSpent, HealthChanged
from events.conditions.marks import Mark, MarkEnded, MarkPlaced
from events.conditions.recovery import Injured, Injury, InjuryChanged, InjuryHealed
from events.setup.combatants import WoundsCarried
from events.text import counted, entries_named, listed, number, sentence, signed, slug
from projections.board.status import days_to_heal
from projections.campaign.blows import Hits, ailment
from projections.campaign.following import with_serial
from projections.campaign.labels import fight_name
from projections.explanations.explanation import Explanation, Row, Section
from projections.narration.topics.marks import in_words
from projections.passages import Audience, Moment
from projections.players.sight import UNSEEN

_FROM_THE_START = "There from the start"
_GMS_WORD = "The GM's word"
_CHANGES = {"rested": "mended with rest", "named": "given a condition"}


@dataclass
class _Thread:
    """One injury, mark or fall."""

    value: str
    label: str
    entry: int
    cause: str
    fate: dict[str, list[int]] = field(default_factory=dict)  # what became of it, with the entries
    now: str = ""


class _Story:
    def __init__(self, audience: Audience, serial: int) -> None:
        self._audience, self._serial = audience, serial
        self._hits = Hits(audience)
        self._chapters: dict[str, list[_Thread]] = {}
        self._injuries: list[_Thread] = []
        self._marks: dict[str, _Thread] = {}
        self._names: list[str] = []
        self._fights: set[int] = set()
        self._who: Combatant | None = None
        self._options: dict[str, str] = {}
        self._span = [0, 0]  # the entries that added and retired it
        self._landed_by = ""
        self._fall: _Thread | None = None
        self._dying: _Thread | None = None
        self._was_dying = False

    def add(self, moment: Moment) -> None:
        state, entry = moment.state, moment.step.number
        if self._span[1] or state.added <= self._serial:
            return
        if not (who := with_serial(state, self._serial, self._who.name if self._who else "")):
            self._span[1] = entry
            return
        self._hits.add(moment)
        if not self._audience.knows(state, who.name):
            return
        self._span[0] = self._span[0] or entry
        self._names += [] if self._names[-1:] == [who.name] else [who.name]
        self._fights |= {moment.fight} if moment.round and not who.bygone else set()
        self._was_dying = bool(self._who and self._who.dying)
        self._who, self._options, self._landed_by = copy(who), state.options, ""
        own = (
            event
            for event in moment.step.events
            if isinstance(event, CombatantEvent) and event.name == who.name
        )
        # A fall is told after the wounds of the same blow.
        for event in sorted(own, key=lambda each: isinstance(each, HealthChanged)):
            self._follow(moment, event)
            self._follow_falls(moment, event)

    def _follow(self, moment: Moment, event: Event) -> None:
        entry = moment.step.number
        match event:
            case HarmLanded():
                self._landed_by = event.attacker if self._audience.sees(moment.state, event.attacker) else ""
            case WoundsCarried():
                self._injuries += [
                    self._injury(moment, each, _FROM_THE_START) for each in event.carried.injuries
                ]
                for mark in event.carried.marks:
                    self._mark(moment, mark, _FROM_THE_START)
            case Injured():
                self._injuries.append(self._injury(moment, event.injury, self._cause(moment)))
            case InjuryChanged() if thread := self._numbered(event.number):
                how = (
                    "found to be permanent" if event.how == "rested" and event.injury.permanent else event.how
                )
                thread.fate.setdefault(_CHANGES.get(how, how), []).append(entry)
            case InjuryHealed() if thread := self._numbered(event.number):
                self._injuries.pop(event.number - 1).fate["healed"] = [entry]
                if thread.fate.get(_CHANGES["rested"]) == [entry]:
                    del thread.fate[_CHANGES["rested"]]
            case MarkPlaced():
                self._mark(moment, event.mark, self._cause_of_a_mark(moment, event))
            case MarkEnded() if thread := self._marks.pop(slug(event.mark), None):
                thread.fate["replaced" if event.replaced else "ended"] = [entry]

    def _follow_falls(self, moment: Moment, event: Event) -> None:
        match event:
            case HealthChanged(health="down" | "dead") if not event.by_fate:
                self._fall = self._begin(moment, "", event.health, self._cause_of_a_fall(moment, event))
            case HealthChanged() if self._fall and event.health not in ("down", "dead"):
                self._fall.fate["up again"], self._fall = [moment.step.number], None
            case DyingChanged() if event.rounds and not self._was_dying:
                self._was_dying = True
                cause = ailment(moment.step.events, event.name) if event.line else ""
                self._dying = self._begin(moment, "", "dying", cause or self._cause(moment))
            case DyingChanged(rounds=0) if (
                self._dying and HealthChanged(event.name, "dead") not in moment.step.events
            ):
                self._dying.fate["out of danger"], self._dying = [moment.step.number], None
            case FateSpent():
                self._begin(moment, "", "saved", f"A Fate point ({event.left} left)")

    def _cause_of_a_mark(self, moment: Moment, event: MarkPlaced) -> str:
        source, command, events = event.mark.source, moment.step.command, moment.step.events
        uses = (each for each in events if isinstance(each, AbilityUsed) and each.name == source)
        if (use := next(uses, None)) and self._audience.knows(moment.state, source):
            return f"{source}'s {use.ability}"
        if source and not (self._landed_by or command.attack_role == "attack"):
            return f"From {source}"
        is_checked = any(isinstance(e, CheckForced | SkillChecked) and e.name == event.name for e in events)
        if is_checked and command.attack_role != "attack":
            return "A failed check"
        return self._cause(moment) if source or _harms(event.mark) else _GMS_WORD

    def _cause_of_a_fall(self, moment: Moment, event: HealthChanged) -> str:
        if found := ailment(moment.step.events, event.name):
            return found
        runs_out = self._was_dying and event.health == "dead"
        return self._cause(moment, "The mortal wound" if runs_out else "No blow")

    def _numbered(self, number: int) -> _Thread | None:
        """The players may not have seen all its injuries come, and then the numbers are no guide."""
        return self._injuries[number - 1] if number <= len(self._injuries) else None

    def _cause(self, moment: Moment, otherwise: str = _GMS_WORD) -> str:
        if not (hit := self._hits.latest_on(self._serial, self._landed_by)):
            return otherwise
        details = [*dict.fromkeys(f"{each.severity} {each.critical} critical" for each in hit.criticals)]
        if hit.entry != moment.step.number and not self._audience.is_players:
            details.append(f"entry {hit.entry}")
        weapon = None if self._audience.is_players else hit.weapon
        what = weapon.name if weapon and (weapon.hands or weapon.attack == "spell") else "blow"
        blow = f"A blow from {UNSEEN}" if hit.attacker == UNSEEN else f"{hit.attacker}'s {what}"
        return blow + (f" ({', '.join(details)})" if details else "")

    def _begin(self, moment: Moment, value: str, label: str, cause: str) -> _Thread:
        chapter = fight_name(moment.fight, moment.state.title) if moment.round else moment.chapter
        when = f", in round {moment.round}" if moment.round and cause != _FROM_THE_START else ""
        thread = _Thread(value, label, moment.step.number, cause + when)
        self._chapters.setdefault(chapter, []).append(thread)
        return thread

    def _injury(self, moment: Moment, injury: Injury, cause: str) -> _Thread:
        thread = self._begin(moment, signed(-injury.original), injury_name(injury), cause)
        thread.cause += f": {injury.description}" if injury.description else ""
        return thread

    def _mark(self, moment: Moment, mark: Mark, cause: str) -> None:
        thread = self._marks[slug(mark.name)] = self._begin(moment, "", mark.name, cause)
        thread.cause += f": {words}" if (words := in_words(mark)) else ""

    def explanation(self) -> Explanation | None:
        if not (who := self._who):
            return None
        for thread, injury in zip(self._injuries, who.injuries, strict=False):
            days = who.alive and days_to_heal(State(options=self._options), who, injury)
            thread.now = f"Now {signed(-injury_penalty(injury))}" + (
                f", {counted(days, 'day')} of rest to go" if days else ""
            )
        for mark in who.marks:
            if slug(mark.name) in self._marks:
                self._marks[slug(mark.name)].now = "Still borne"
        sections = [
            Section(title, list(map(self._row, threads))) for title, threads in self._chapters.items()
        ]
        heading = f"{who.name}: {number(who.hp)}/{who.figures.max_hp} hit points, {who.health}"
        return Explanation(
            f"{heading}{', retired' if self._span[1] else ''}. {counted(len(self._fights), 'fight')}.",
            self._notes() + ([] if sections else ["No injury or mark so far."]),
            sections,
        )

    def _notes(self) -> list[str]:
        added, retired = self._span
        notes = [f"Once called {listed(self._names[:-1])}."] if self._names[1:] else []
        if not self._audience.is_players:
            notes.append(
                f"Added by entry {added}" + (f", and retired by entry {retired}." if retired else ".")
            )
        return notes

    def _row(self, thread: _Thread) -> Row:
        is_cited = not self._audience.is_players
        fate = ", ".join(
            f"{what} ({entries_named(entries)})" if is_cited else what
            for what, entries in thread.fate.items()
        )
        told = " ".join(
            sentence(part[:1].upper() + part[1:]) for part in (thread.cause, fate, thread.now) if part
        )
        return Row(thread.value, thread.label, (thread.entry,) if is_cited else (), told)


def _harms(mark: Mark) -> bool:
    return any(map(is_loss, (mark.rolls, mark.ob, mark.db, mark.damage, mark.hp)))


def story_of(audience: Audience, moments: Iterable[Moment], serial: int) -> Explanation | None:
    """None if the audience never knew this combatant's figures."""
    story = _Story(audience, serial)
    for moment in moments:
        story.add(moment)
    return story.explanation()
