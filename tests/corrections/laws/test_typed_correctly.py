"""With all dice typed, the corrected fight equals the fight typed correctly from the start."""

from msgspec.structs import replace

from events.base import TurnPass
from fightlog import Fight
from fightlog.language.writer import write
from tests.corrections.laws.campaigns import Standing, campaign, over_every_verb
from tests.corrections.laws.laws import refusal_of


def typed_afresh(fight):
    """A new file, which knows nothing of any correction, with a line for each of the fight's commands."""
    again = Fight.in_memory()
    again.run("".join(fight.export("script")))
    return again


def unnumbered(state):
    """Its challenges name entries, which have other numbers in another file."""
    return replace(state, challenges=tuple(replace(each, entry=0, against=0) for each in state.challenges))


def turns(standing):
    """When each command but the passes was played."""
    return {
        step.number: (state.fight, state.round, state.active)
        for step, state in standing.moments()
        if not isinstance(step.command, TurnPass)
    }


def could_have_been_played(trial):
    """Whether the table would have typed the same later commands at the same moments, despite the mistake."""
    others = [step for step in trial.after.steps.values() if step.number != trial.number]
    right, wrong = turns(trial.before), turns(trial.after)
    own = trial.after.steps[trial.number]
    if isinstance(own.command, TurnPass) and any(step.played == () for step in others):
        return False  # this `next` has only taken a later one's place
    typed = {number for number, step in trial.after.steps.items() if not (step.dropped or step.played == ())}
    if any(each.against not in typed for each in trial.after.state.challenges):
        return False  # nobody challenges a line that was never typed
    return (
        not any(step.conflict or step.flags or step.memory.injuries.get("rolls") for step in others)
        and all(right[number] == wrong[number] for number in right.keys() & wrong.keys() - {trial.number})
        and (trial.before.state.round, trial.before.state.active)
        == (trial.after.state.round, trial.after.state.active)
    )


def putting_right(trial):
    """The correction for the mistaken fight when that is typed afresh, where entries have other numbers."""
    entry = 1
    for step in trial.after.steps.values():
        if step.number == trial.number:
            break
        entry += 0 if step.dropped else 1 if step.played is None else len(step.played)
    if trial.number not in trial.before.steps:
        return f"drop {entry}"
    return f"{'insert' if step.dropped else 'fix'} {entry} {write(trial.before.steps[trial.number].command)}"


def with_all_dice_typed(seed, wanted):
    played, gm = campaign(seed, corrections=0, wanted=wanted)
    return typed_afresh(played), gm


def test_the_corrected_fight_equals_the_fight_typed_correctly_from_the_start():
    """One line is mistyped, forgotten or typed needlessly. Play goes on, and then the line is put right.

    The trial's correction is the mistake, so the fight before it is the right one.
    """
    mattered = []

    def is_put_right(mistaken, trial):
        if not could_have_been_played(trial):
            return False
        with typed_afresh(mistaken) as fight:
            # The engine rolls only if a die is needed that the mistaken fight had no use for.
            if refusal_of(fight, putting_right(trial)) or (now := Standing.of(fight)).draws:
                return False
        assert unnumbered(now.state) == unnumbered(trial.before.state)
        mattered.append(trial.before.state != trial.after.state)
        return True

    over_every_verb(is_put_right, 20, with_all_dice_typed)
    assert sum(mattered) > len(mattered) / 4
