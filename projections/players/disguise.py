"""The fight as the players take it to be: with no secret mark or title, and aliases in place of names.

This comes before all else, so that no later stage holds a secret figure or a true name.
"""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from msgspec.structs import replace

from core.basics.figures import total
from core.basics.introductions import known_as
from core.basics.marks import SECRET_TERM
from core.engine.book import Rulebook
from core.engine.dice import MAIN_ROLL
from core.engine.renaming import rename_in, same_combatants
from core.engine.state import Combatant, State
from events.base import Event, Renaming, RollEvent
from events.combat.attacks import AttackResolved, HarmDeferred
from events.combat.checks import CheckForced
from events.combat.turns import FightStarted
from events.conditions.marks import Mark, MarkEnded, MarkPlaced
from events.dice import Sum, Term
from events.entry import Step
from events.references import RefersTo, rewrite
from events.setup.combatants import Renamed, WoundsCarried
from events.text import numbered_on
from projections.narration.wording import with_injuries_summed
from projections.players import field
from projections.players.sight import is_seen

_AS_MET = attrgetter("met")


class _VeiledSum(Sum, frozen=True):
    """A sum without its secret terms, which comes out as the whole one did. It is never stored."""

    outcome: bool = False

    @property
    def succeeded(self) -> bool:
        return self.outcome


def _is_disguised(who: Combatant) -> bool:
    return bool(who.sheet.alias or who.renumbered)


def aliases(state: State) -> dict[str, str]:
    """By true name. The rules number most clashes for good. This settles the rest, as with a true name."""
    everyone = state.combatants.values()
    if not (disguised := [who for who in everyone if _is_disguised(who) and not who.sheet.hidden]):
        return {}
    names: dict[str, str] = {}
    taken = {who.name for who in everyone if not (_is_disguised(who) or who.sheet.hidden)}
    for who in sorted(disguised, key=_AS_MET):
        names[who.name] = numbered_on(known_as(who), taken)
        taken.add(names[who.name])
    # The hidden give way, or an alias would show that they are there.
    return names | {
        name: f"{name}\0" for name in taken if name in state.combatants and not is_seen(state, name)
    }


def _in_the_open(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if not mark.secret)


def _as_they_know(state: State, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    return tuple(_without_its_secret_source(state, mark) for mark in marks if not mark.secret)


def _without_its_secret_source(state: State, mark: Mark) -> Mark:
    if not (mark.secret_source or (mark.source and not is_seen(state, mark.source))):
        return mark
    return replace(mark, source="", secret_source=False, uncounted=None)


def without_secret_sources(state: State, event: Event) -> Event:
    """They are not told that a mark has a source at all, if that is hidden or works by a secret mark."""
    match event:
        case MarkPlaced():
            return replace(event, mark=_without_its_secret_source(state, event.mark))
        case MarkEnded(why="source-falls" | "source-turn") if not is_seen(state, event.source):
            return replace(event, why="", source="")
        case HarmDeferred(harm=harm) if harm.marks:
            return replace(event, harm=replace(harm, marks=_as_they_know(state, harm.marks)))
        case CheckForced():
            source = event.source if is_seen(state, event.source) and not event.secret_source else ""
            mark, total = "" if event.secret_mark else event.mark, replace(event.sum, slot=MAIN_ROLL)
            return CheckForced(event.name, total, event.what, mark, source, event.is_save)
    return event


def disguised_state(rulebook: Rulebook, state: State) -> State:
    """Everyone is listed in the order in which they were first seen, and not in which they were added."""
    everyone = state.combatants.values()
    met = [who.met for who in everyone if who.met]
    may_have = [who for who in everyone if who.marks or who.renumbered or who.sheet.alias]
    has_secrets = any(_is_disguised(who) or who.marks != _as_they_know(state, who.marks) for who in may_have)
    if state.title_is_secret:  # as in most fights, so this alone must not cost a copy of everyone
        state = replace(state, title="", title_is_secret=False)
    hides_places = field.has_secrets(state)
    if not (has_secrets or hides_places or met != sorted(met)):
        return state
    names, state = aliases(state), state.copy()
    if hides_places:
        field.take_out_secrets(state)
    state.combatants = {who.name: who for who in sorted(state.combatants.values(), key=_AS_MET)}
    for who in state.combatants.values():
        who.marks, who.renumbered = who.marks and _as_they_know(state, who.marks), None
        if who.sheet.alias:
            who.sheet = replace(who.sheet, alias=None)
    if names:
        rename_in(state, names, rulebook.states)
    return state


def disguised_step(step: Step, names: Mapping[str, str]) -> Step:
    """`names` are the aliases after it. A new name is left out too: see `new_names`."""
    events = tuple(
        _without_secrets(event)
        for event in step.events
        if not (event.is_secret() or isinstance(event, Renaming))
    )
    step = replace(step, events=events)
    return rewrite(step, RefersTo.COMBATANT, lambda name: names.get(name, name)) if names else step


def new_names(before: State, after: State) -> Iterator[Renamed]:
    """Between two disguised states. A new alias and a new name look the same from the outside."""
    if list(before.combatants) == list(after.combatants):
        return
    for old, new in same_combatants(before, after):
        if old != new and is_seen(before, old) and is_seen(after, new):
            yield Renamed(old, new)


def _open_terms(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.rule != SECRET_TERM)


def _without_secrets(event: Event) -> Event:
    if isinstance(event, FightStarted) and event.secret:
        return FightStarted(event.fight)
    if isinstance(event, WoundsCarried):
        return replace(event, carried=replace(event.carried, marks=_in_the_open(event.carried.marks)))
    if isinstance(event, AttackResolved):
        event = replace(event, damage_terms=_open_terms(event.damage_terms))
    if (
        isinstance(event, RollEvent)
        and (terms := _open_terms(tuple(with_injuries_summed(event.sum.terms)))) != event.sum.terms
    ):
        whole = event.sum
        veiled = _VeiledSum(
            whole.roll, terms, whole.roll + total(terms), whole.needed, whole.faces, whole.slot
        )
        return replace(event, sum=replace(veiled, outcome=whole.succeeded))
    return event
