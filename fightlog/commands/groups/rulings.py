"""The correction that a challenge asks for, read against the entry as it now stands."""

from core.rules.setup.challenges import still_open
from events.errors import Refusal
from events.history import Fix
from fightlog.language.limits import require_few_dice
from fightlog.language.naming.newcomers import require_distinct
from fightlog.language.reader import read
from fightlog.queries.board import current_scene
from replay.timeline.timeline import Timeline


def correction_asked(timeline: Timeline, challenge: int) -> Fix | None:
    """None if it asks for none, or for what is so already."""
    scene = current_scene(timeline)
    record = still_open(scene.state, challenge)
    if not record.change:
        return None
    fix = read(f"fix {record.against} {record.change}", scene)
    assert isinstance(fix, Fix)
    require_distinct(fix, scene)
    require_few_dice(fix)
    step = timeline.step(fix.entry, timeline.head().number)
    if step.dropped:  # a `fix` would put it back
        raise Refusal(f"Entry {fix.entry} has been dropped.")
    return None if fix.command == step.command else fix


def not_possible(challenge: int, refusal: Refusal) -> Refusal:
    return Refusal(
        f"The change asked for can't be made. {refusal}\n"
        f"Correct the entry yourself and type `uphold {challenge} unchanged`, or else overrule it."
    )
