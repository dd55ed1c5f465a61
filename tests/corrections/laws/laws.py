"""The laws of corrections, each as a check of one correction. docs/disputes.md states them."""

import re

from msgspec.structs import replace

from core.engine.dice import typed_dice
from core.rulebook import STANDARD
from events.base import Ordering, TurnPass
from events.combat.order import places
from events.facts import same_facts
from events.references import RefersTo, named_injury, names_in, rewrite
from fightlog import Refusal
from fightlog.language.writer import write
from projections.changes.summary import is_long
from projections.narration.story import story
from tests.corrections.laws.campaigns import Standing


def _line(step):
    """An injury that is not there has no number, so a field that waits for one shows the last that it had."""
    blank = {
        field: {} if field == "rolls" else None if field == "injury" else () for field in step.memory.injuries
    }
    return write(replace(step.command, **blank)), sorted(blank)


def as_played(standing, *, flags=True):
    """All that can be seen of the fight."""
    return standing.state, [
        (
            (step.number, _line(step), step.events, step.cause, step.dropped),
            [(roll.slot, roll.faces, roll.typed, roll.total, roll.late) for roll in step.dice],
            step.played and list(map(write, step.played)),
            [flag for flag in step.flags if flags or flag.kind != "follow-up"],
        )
        for step in standing.steps.values()
    ]


def assert_restored(fight, trial):
    now, inserted = Standing.of(fight), trial.number not in trial.before.steps
    assert not engine_faces(trial.before) - engine_faces(now)
    if inserted:
        assert now.steps.pop(trial.number).dropped
    # A warning on a step goes when the GM makes another kind of command of it.
    flags = inserted or type(trial.before.steps[trial.number].command) is type(
        trial.after.steps[trial.number].command
    )
    (state, steps), (old_state, old_steps) = (as_played(each, flags=flags) for each in (now, trial.before))
    for step, old in zip(steps, old_steps, strict=True):
        assert step == old
    assert state == old_state


def undo_restores(fight, trial):
    fight.do("undo")
    assert Standing.of(fight) == trial.before
    fight.do("redo")


def taking_back_restores(fight, trial):
    """False if the correction changed nothing, so that there was nothing to take back."""
    if refusal_of(fight, f"drop {trial.reply.number}"):
        was, now = (each.steps[trial.number] for each in (trial.before, trial.after))
        assert (write(was.command), was.dropped) == (write(now.command), now.dropped)
        return False
    assert_restored(fight, trial)
    fight.do("undo")
    return True


def the_reverse_restores(fight, trial):
    """False if no line reverses it. What the GM types must be legal, and can't be a dropped step."""
    was = trial.before.steps.get(trial.number)
    if not trial.reverse or (was and (was.dropped or was.conflict)):
        return False
    if was and was.memory.injuries.keys() - trial.after.steps[trial.number].memory.injuries.keys() - {
        "rolls"
    }:
        return False  # no number that can be typed means an injury that is not there
    if refusal := refusal_of(fight, trial.reverse):
        # Typed afresh, a part that the step had gone ahead without is refused, and so is a played order.
        assert "order of round" in refusal or (
            was and (was.flags or was.played == () or _has_idle_dice(was))
        ), refusal
        return False
    assert_restored(fight, trial)
    fight.do("undo")
    return True


def refusal_of(fight, line):
    try:
        fight.do(line)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _has_idle_dice(step):
    used = {roll.slot.casefold(): roll.faces[: roll.typed] for roll in step.dice}
    typed = typed_dice(step.command).items()
    return any(used.get(slot.casefold()) != tuple(filter(None, faces)) for slot, faces in typed)


def _new_names(trial):
    """By step: the corrected names that hold there. Each holds until that combatant is renamed or retired."""
    found, names, is_later = {}, {}, False
    for number, step in trial.after.steps.items():
        if number == trial.number:  # only a corrected `add` changes a name in its own step
            found[number] = trial.names if step.command.newcomers() else {}
            names, is_later = trial.names, True
            continue
        was = trial.before.steps[number]
        added, retired = (
            {e.name for e in was.events if e.tag() == tag} for tag in ("combatant-added", "retired")
        )
        found[number] = {old: new for old, new in names.items() if old not in added}
        names = {old: new for old, new in found[number].items() if old not in retired}
        if is_later and was.command.verb() == "rename" and not was.dropped:
            names = {old: new for old, new in names.items() if old != was.command.name}
    return found


def engine_faces(standing, names=None):
    """Each face that the engine has rolled, with what it is for: a step or a round, and a die of that."""
    found = set()
    for step in standing.steps.values():
        begun = [event.round for event in step.events if event.tag() == "round-began"]
        usual = (begun[-1] if begun else getattr(step.command, "round", 0)) * isinstance(
            step.command, Ordering
        )
        for roll in step.rolls:
            round_number = roll.round or usual * (roll in step.dice)
            scope = ("round", round_number) if round_number else ("step", step.number)
            owner = roll.die and (names[step.number] if names else {}).get(roll.die.owner, roll.die.owner)
            die = (owner, bool(roll.die.injury), roll.die.test) if roll.die else roll.slot
            found |= {(scope, die, roll.sides, *face) for face in roll.engine_faces.items()}
    return found


def dice_stay(trial):
    """None is lost. A die that was lent would show as a new one that the engine did not roll."""
    before, after = engine_faces(trial.before, _new_names(trial)), engine_faces(trial.after)
    if not trial.line.startswith("reroll"):
        assert not before - after
        assert len(after - before) <= trial.after.draws - trial.before.draws
    recoveries = [_recovery_rolls(each) for each in (trial.before, trial.after)]
    for key in recoveries[0].keys() & recoveries[1].keys():
        assert key[0] == trial.number or recoveries[0][key] == recoveries[1][key]


def _unique(injury):
    """The random GM gives many injuries a description that no other has."""
    return injury.description if injury.description.startswith("wound ") else None


def _recovery_rolls(standing):
    return {
        (step.number, state.combatants[event.name].serial, wound): event.sum.faces
        for step, state in standing.moments()
        for event in step.events
        if event.tag() == "recovery-checked"
        if (wound := _unique(state.combatants[event.name].injuries[event.number - 1]))
    }


def _wounds_named(standing):
    """For each step in force, the injury that it treats and those that it exempts or invokes."""
    found = {}
    for step, state in standing.moments():
        command = step.played[-1] if step.played else step.command
        if step.conflict or step.dropped:
            continue
        named = [(command.subject(), n) for key in ("exempt", "invoke") for n in getattr(command, key, ())]
        named += [(treated.patient, treated.number or 1)] if (treated := named_injury(command)) else []
        found[step.number] = {
            _unique(each) for name, n in named for each in state.combatants[name].injuries[n - 1 : n]
        }
    return found


def _zone_renamed(trial):
    """The old and the new name, if the correction has given a zone another."""
    was, now = (each.steps.get(trial.number) for each in (trial.before, trial.after))
    both = was and now and was.command.verb() == now.command.verb() == "zone"
    return {was.command.name: now.command.name} if both else {}


def _but_for_numbers(command, names, zones=None):
    """A command without the references that may be followed, but with as many of each."""
    command = rewrite(command, RefersTo.COMBATANT, lambda name: names.get(name, name))
    command = rewrite(command, RefersTo.ZONE, lambda zone: (zones or {}).get(zone, zone))
    counts = {key: len(getattr(command, key)) for key in ("exempt", "invoke") if hasattr(command, key)}
    counts |= {"injury": bool(command.injury)} if hasattr(command, "injury") else {}
    if command.verb() in ("bring", "revise", "premark", "discard"):  # whom they bring on must stay the same
        counts |= {"encounter": "", "name": command.newcomers()} | (
            {"called": ""} if command.newcomers() else {}
        )
    counts |= {"reached": ""} if isinstance(command, TurnPass) else {}
    return replace(command, rolls=list(command.rolls.values()), **counts)


def commands_keep_their_meaning(trial):
    before, after = _wounds_named(trial.before), _wounds_named(trial.after)
    names, zones = _new_names(trial), _zone_renamed(trial)
    for number, was in trial.before.steps.items():
        now = trial.after.steps[number]
        if number == trial.number:
            continue
        assert _but_for_numbers(was.command, names[number], zones) == _but_for_numbers(now.command, {}, zones)
        assert was.dropped == now.dropped
        if number in before and number in after and not _recasts_a_wound(trial):
            flagged = [any(flag.kind == "defence" for flag in step.flags) for step in (was, now)]
            assert after[number] <= before[number] or flagged[0]
            assert before[number] <= after[number] or flagged[1]


def _whom_each_step_names(standing):
    """For each step in force: by name, the entry that added the combatant who then had it."""
    found, added = {}, []
    for step, state in standing.moments():
        if not (step.conflict or step.dropped):
            here = state.combatants
            found[step.number] = {
                name: added[here[name].serial] for name in names_in(step.command) if name in here
            }
        added += [step.number for event in step.events if event.tag() == "combatant-added"]
    return found


def namesakes_stay_apart(trial):
    """A command for someone who took a retired name never falls on the one who had it before."""
    before, after = (_whom_each_step_names(each) for each in (trial.before, trial.after))
    retired = {}  # by name, the entries that added those who have been retired so far
    added = []
    for step, state in trial.before.moments():
        if step.number != trial.number:
            for name, adder in after.get(step.number, {}).items():
                assert adder == before.get(step.number, {}).get(name, adder) or adder not in retired.get(
                    name, ()
                )
        added += [step.number for event in step.events if event.tag() == "combatant-added"]
        for name in (event.name for event in step.events if event.tag() == "retired"):
            retired.setdefault(name, set()).add(added[state.combatants[name].serial])


def _recasts_a_wound(trial):
    """Whether the correction makes another injury of the one that its step gives."""
    commands = [
        each.steps[trial.number].command for each in (trial.before, trial.after) if trial.number in each.steps
    ]
    return len({getattr(command, "description", None) for command in commands}) > 1


def _rounds(standing):
    """The round that each `end` ends, and the order of each round in which a turn was passed."""
    ends, orders, begun, played = {}, {}, (), 0
    added = []  # in an order, each is known by the step that added it, since names change
    for step, state in standing.moments():
        if state.round and step.events and step.command.verb() == "end":
            ends[step.number] = max(state.round, played)
        if isinstance(step.command, TurnPass) and step.conflict:  # its round was played, and may come back
            played = max(played, step.command.round)
        played *= not (step.events and step.command.fight_role)
        if state.round and step.events and isinstance(step.command, TurnPass):
            orders.setdefault((state.fight, state.round), begun)
        for event in step.events:
            if event.tag() == "combatant-added":
                added.append((step.number, sum(number == step.number for number, _ in added)))
            elif event.tag() == "round-began":
                origins = {name: added[who.serial] for name, who in state.combatants.items()}
                begun = [(origins[name], nth) for name, nth in places(event.order)]
    return ends, orders


def rounds_stay(trial):
    """Unless the correction is itself of where a fight begins or ends, or is a `next` that was forgotten."""
    own = [each.steps[trial.number] for each in (trial.before, trial.after) if trial.number in each.steps]
    (old_ends, old_orders), (ends, orders) = _rounds(trial.before), _rounds(trial.after)
    starts = [
        [step.number for step in each.steps.values() if step.events and step.command.fight_role]
        for each in (trial.before, trial.after)
    ]
    if starts[0] != starts[1]:
        return
    if not isinstance(own[-1].command, TurnPass):
        assert all(ends[number] <= last for number, last in old_ends.items())
    for key in old_orders.keys() & orders.keys():
        old = old_orders[key]
        assert [name for name in old if name in orders[key]] == [name for name in orders[key] if name in old]


def _comes_out_differently(was, now):
    """In a fact that is told of it. An event may record more, such as all of an edited sheet."""
    told = [set(story(STANDARD, step.events, in_full=True)) for step in (was, now)]
    differs = told[0] != told[1] and not same_facts(was.events, now.events)
    return differs or bool(was.conflict) != bool(now.conflict)


def changes_are_named(trial):
    in_full = trial.reply.changes.lines()
    assert is_long(trial.reply.changes) or set(in_full) <= set(trial.reply.lines)
    named = {int(n) for line in in_full for n in _entries_named(line)} | {trial.number}
    changed = {
        number
        for number, was in trial.before.steps.items()
        if _comes_out_differently(was, trial.after.steps[number])
    }
    if not trial.names:
        assert changed <= named
    elif (
        len(
            {
                tuple(who.serial for who in each.state.combatants.values())
                for each in (trial.before, trial.after)
            }
        )
        == 1
    ):
        assert not any("not there" in str(each) for each in trial.reply.changes.combatants)


def _entries_named(line):
    found = re.match(r"Entry ([0-9]+)|Only figures change in entries (.*)", line)
    return re.findall("[0-9]+", found[1] or found[2]) if found else []
