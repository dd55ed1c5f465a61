"""Bringing prepared encounters on, and changing them. `add` prepares them."""

from typing import Any

from msgspec.structs import replace

from core.engine.decision import Decision
from core.engine.rule import Rule
from core.engine.state import State, spliced
from core.rules.field import placing, zones
from core.rules.marks import giving
from core.rules.setup.combatants import ALREADY_PREPARED, add, prepare, zone_for
from core.rules.setup.editing import changed, without
from events.conditions.marks import Mark
from events.setup.combatants import Add, Carried
from events.setup.encounters import (
    Bring,
    CombatantPrepared,
    Discard,
    Encounter,
    EncounterDiscarded,
    EncounterRenamed,
    Premark,
    Prepared,
    Revise,
)
from events.text import listed, slug

# What can be taken away from a kind, besides the keys of its sheet, and what it then is.
_OF_A_KIND: dict[str, Any] = {"count": None, "together": False, "zone": ""}

RULE = Rule("encounters", "Set-up and turns")
NO_ENCOUNTER = RULE.message(
    "no-encounter", "There is no encounter {encounter:quoted}.", "`add NAME … encounter=…` prepares one."
)
NOT_IN_THE_ENCOUNTER = RULE.message("not-in-the-encounter", "The encounter {encounter} has no {name}.")
NO_REVISION = RULE.message("no-revision", "Say what to change.", "For example: `revise ford Goblin count=6`")
WHICH_KIND = RULE.message("which-kind", "Say which kind of combatant in {encounter} is to change.")
ENCOUNTER_TAKEN = RULE.message(
    "encounter-taken", "There is already an encounter called {encounter}.", "Choose another name."
)
ZONE_GONE = RULE.message("zone-gone", "There is no zone {zone} any more, so they are not placed.")
BRING_IS_A_LINE = RULE.message(
    "bring-is-a-line",
    "A whole encounter may be several entries, and this is one.",
    "Say who comes, as in `bring ford Goblin count=2`.",
)


@RULE.folds(CombatantPrepared)
def _prepared(state: State, event: CombatantPrepared) -> None:
    key, new = event.encounter.casefold(), event.prepared
    encounter = state.encounters.get(key, Encounter(event.encounter))
    members, old = encounter.members, encounter.member(new.name)
    members = spliced(members, members.index(old), new) if old else (*members, new)
    state.encounters = state.encounters | {key: replace(encounter, members=members)}


@RULE.folds(EncounterDiscarded)
def _discarded(state: State, event: EncounterDiscarded) -> None:
    key, state.encounters = event.encounter.casefold(), dict(state.encounters)
    encounter = state.encounters[key]
    rest = tuple(each for each in encounter.members if event.only not in ("", each.name))
    if rest or (event.only and encounter.zones):
        state.encounters[key] = replace(encounter, members=rest)
    else:
        del state.encounters[key]


@RULE.folds(EncounterRenamed)
def _renamed(state: State, event: EncounterRenamed) -> None:
    old = state.encounters[event.encounter.casefold()]
    renamed = (replace(each, name=event.new) if each is old else each for each in state.encounters.values())
    state.encounters = {each.name.casefold(): each for each in renamed}
    state.zones = {
        name: replace(zone, encounter=event.new) if zone.encounter == old.name else zone
        for name, zone in state.zones.items()
    }


def _encounter(state: State, name: str) -> Encounter:
    if not (encounter := state.encounters.get(name.casefold())):
        raise NO_ENCOUNTER(encounter=name)
    return encounter


def _member(encounter: Encounter, name: str) -> Prepared:
    if not (member := encounter.member(name)):
        has = listed(each.name for each in encounter.members) or "only zones"
        raise NOT_IN_THE_ENCOUNTER(f"It has {has}.", encounter=encounter.name, name=name)
    return member


@RULE.decides(Bring)
def bring(decision: Decision, command: Bring) -> None:
    encounter = _encounter(decision.state, command.encounter)
    if not (command.name or encounter.members):
        _set_the_scene(decision, encounter)
        return
    if not command.is_settled():
        raise BRING_IS_A_LINE()
    member, names = _member(encounter, command.name), _set_the_scene(decision, encounter)
    zone = command.zone or member.zone
    zone = names.get(zone, zone)
    if zone and not command.zone and zone not in decision.state.zones:
        decision.advise(ZONE_GONE.say(zone=zone))
        zone = ""
    count = command.count if command.is_numbered() else None
    addition = Add(
        command.called or command.name,
        changed(member.sheet, command.sheet),
        count,
        command.before,
        command.after,
        member.carried,
        command.first or 1,
        member.together and bool(count),
        command.initiative,
        zone=zone,
    )
    add(decision, addition)


def _set_the_scene(decision: Decision, encounter: Encounter) -> dict[str, str]:
    names = zones.bring_on(decision, encounter) if encounter.zones else {}
    if entrance := next((zone.name for zone in encounter.zones if zone.party), ""):
        placing.put_the_party(decision, names[entrance], names.values())
    return names


@RULE.decides(Revise)
def revise(decision: Decision, command: Revise) -> None:
    encounter = _encounter(decision.state, command.encounter)
    old = _member(encounter, command.name) if command.name else None
    if command == Revise(command.encounter, command.name):
        raise NO_REVISION()
    if not old:
        _rename(decision, encounter, command)
        return
    own = {key: plain for key, plain in _OF_A_KIND.items() if key in command.without}
    kept = replace(
        old, **own, sheet=without(old.sheet, [k for k in command.without if k not in own], old.name)
    )
    new = replace(
        kept,
        name=command.called or old.name,
        sheet=changed(kept.sheet, command.sheet),
        count=command.count or kept.count,
        together=kept.together if command.together is None else command.together,
        zone=zone_for(decision.state, encounter.name, command.zone) if command.zone else kept.zone,
    )
    if (namesake := encounter.member(new.name)) and namesake is not old:
        raise ALREADY_PREPARED("Choose another name.", encounter=encounter.name, name=namesake.name)
    prepare(decision, encounter.name, new)
    if not namesake:
        decision.emit(EncounterDiscarded(encounter.name, old.name))


def _rename(decision: Decision, encounter: Encounter, command: Revise) -> None:
    if command != Revise(command.encounter, called=command.called):
        raise WHICH_KIND(encounter=encounter.name)
    name = zones.encounter_named(decision.state, command.called)
    if name != encounter.name and name.casefold() in decision.state.encounters:
        raise ENCOUNTER_TAKEN(encounter=name)
    decision.emit(EncounterRenamed(encounter.name, command.called))


@RULE.decides(Discard)
def discard(decision: Decision, command: Discard) -> None:
    encounter = _encounter(decision.state, command.encounter)
    if not command.mark:
        decision.emit(
            EncounterDiscarded(encounter.name, command.name and _member(encounter, command.name).name)
        )
        return
    member = _member(encounter, command.name)
    if (unmarked := _remarked(member, command.mark)) == member:
        raise giving.NO_SUCH_MARK(name=member.name, mark=command.mark)
    prepare(decision, encounter.name, unmarked)


@RULE.decides(Premark)
def premark(decision: Decision, command: Premark) -> None:
    encounter = _encounter(decision.state, command.encounter)
    mark = giving.prepared(decision.state, command.mark, command.keys)
    prepare(decision, encounter.name, _remarked(_member(encounter, command.name), mark.name, mark))


def _remarked(member: Prepared, name: str, *new: Mark) -> Prepared:
    """Without its mark of that name, or with another in its place."""
    carried = member.carried or Carried()
    carried = replace(
        carried, marks=(*(mark for mark in carried.marks if slug(mark.name) != slug(name)), *new)
    )
    return replace(member, carried=None if carried == Carried() else carried)
