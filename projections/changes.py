"""Before and after: which outcomes flip, and how each combatant stands."""

from collections.abc import Iterable

from msgspec import Struct

from core.engine.book import Rulebook
from core.engine.state import Combatant, State
from events.base import RollEvent
from events.combat.attacks import Attack
from events.combat.criticals import CriticalScored
from events.combat.turns import InitiativeRolled
from events.entry import Step
from events.text import number
from projections.board.labels import condition_labels, turn_name
from projections.board.status import status_of
from projections.narration.sentences import verdict
from projections.passages import conflict_reason


class Difference(Struct, frozen=True):
    subject: str
    before: str
    after: str
    entry: int = 0

    def __str__(self) -> str:
        return f"{self.subject}: {self.before} → {self.after}"


class Changes(Struct, frozen=True):
    outcomes: tuple[Difference, ...] = ()
    by_rules: tuple[Difference, ...] = ()  # outcomes that a newer rules version changes by itself
    combatants: tuple[Difference, ...] = ()
    flags: tuple[tuple[int, str], ...] = ()

    def lines(self) -> list[str]:
        lines = [f"Entry {flip.entry}, {flip}" for flip in self.outcomes]
        lines += [
            f"By newer rules, not this correction: entry {flip.entry}, {flip}" for flip in self.by_rules
        ]
        lines += map(str, self.combatants)
        return lines + [f"! Entry {entry}: {text}" for entry, text in self.flags]


def subject(step: Step) -> str:
    """What a step is about, in a few words."""
    command = step.command
    actor, target = (getattr(command, key, "") for key in ("actor", "target"))
    if command.verb() == Attack.verb():
        return f"{actor} attacks {target}"
    return " ".join(filter(None, (actor and f"{actor}'s", command.verb(), getattr(command, "name", target))))


def outcome(step: Step | None) -> str:
    """How it came out, in a few words."""
    if step is None or step.dropped:
        return "dropped" if step else "not there"
    if step.conflict:
        return "set aside"
    parts = []
    for event in step.events:
        if isinstance(event, CriticalScored):
            parts.append(f"{event.severity} critical")
        elif isinstance(event, RollEvent) and not isinstance(event, InitiativeRolled):
            parts.append(f"{number(event.sum.total)}, {verdict(event)}")
    return ", ".join(parts) or "done"


def flip(was: Step | None, now: Step | None) -> Difference | None:
    step = now or was
    before, after = outcome(was), outcome(now)
    if was and now and subject(was) != subject(now):
        before = f"{subject(was)}, {before}"
    return Difference(subject(step), before, after, step.number) if step and before != after else None


def of_correction(
    rulebook: Rulebook,
    replaced: Iterable[Step],
    revised: Iterable[Step],
    by_rules: Iterable[int],
    before: State,
    after: State,
) -> Changes:
    old, changed_by_rules = {step.number: step for step in replaced}, set(by_rules)
    pairs = [(old.get(step.number), step) for step in revised]
    flips = [flipped for was, now in pairs if (flipped := flip(was, now))]
    own = pairs[0][1].number
    return Changes(
        tuple(each for each in flips if each.entry == own or each.entry not in changed_by_rules),
        tuple(each for each in flips if each.entry != own and each.entry in changed_by_rules),
        between(rulebook, before, after),
        tuple((now.number, text) for was, now in pairs for text in _news(rulebook, was, now)),
    )


def _news(rulebook: Rulebook, was: Step | None, now: Step) -> list[str]:
    """What the GM has not yet been told about this step."""
    known_warnings = _warnings(rulebook, was) if was else []
    news = [warning for warning in _warnings(rulebook, now) if warning not in known_warnings]
    known = (*was.dice, *was.spare) if was else ()
    for roll in now.dice:
        if roll.late and roll not in known:
            news.append(f"The engine rolled new dice ({roll.slot}): {', '.join(map(str, roll.faces))}.")
    return news


def _warnings(rulebook: Rulebook, step: Step) -> list[str]:
    conflict = [f"Set aside as a conflict. {conflict_reason(rulebook, step)}"] if step.conflict else []
    return [rulebook.wording(flag.cause, flag.text) for flag in step.flags] + conflict


def between(rulebook: Rulebook, before: State, after: State) -> tuple[Difference, ...]:
    """Each combatant that stands differently, and the turn if it does."""
    found = []
    for name in {**before.combatants, **after.combatants}:
        old, new = before.combatants.get(name), after.combatants.get(name)
        if old != new or before.options != after.options:
            was, now = _facts(rulebook, before, old), _facts(rulebook, after, new)
            if was != now:
                found.append(Difference(name, _only_in(was, now), _only_in(now, was)))
    if (before.fight, before.round, before.active) != (after.fight, after.round, after.active):
        found.append(Difference("The turn", _turn(before), _turn(after)))
    return tuple(found)


def _turn(state: State) -> str:
    return turn_name(state.fight, state.round, state.active).replace(":", ",")


def _facts(rulebook: Rulebook, state: State, combatant: Combatant | None) -> list[str]:
    if combatant is None:
        return ["not there"]
    who = status_of(rulebook, state, combatant)
    figures = [f"OB {number(who.ob - who.penalty)}", f"DB {number(who.db)}", f"pool {who.pool}"]
    gear = [f"activity {who.activity}", who.weapon, f"armour {who.armour}"]
    conditions = [text for _, text in condition_labels(who)]
    return [f"{number(who.hp)}/{who.max_hp} hp", who.health, *conditions, *figures, *gear]


def _only_in(facts: list[str], others: list[str]) -> str:
    if others == ["not there"]:
        return facts[0]
    return ", ".join(fact for fact in facts if fact not in others) or "none of that"
