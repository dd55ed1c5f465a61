"""Who failed, of several who rolled a check."""

from collections.abc import Iterable

from events.base import Event
from events.combat.checks import CheckForced, SkillChecked


def results_of_checks(events: Iterable[Event]) -> tuple[list[str], list[str]]:
    """Those who failed any, and those who failed none. As for `fail=`, a partial success is a failure.

    Both are empty where only one rolled.
    """
    failed: dict[str, bool] = {}
    for each in events:
        if isinstance(each, SkillChecked | CheckForced) and each.sum.needed is not None:
            failed[each.name] = failed.get(each.name) or not each.sum.succeeded
    if len(failed) < 2:
        return [], []
    return [name for name in failed if failed[name]], [name for name in failed if not failed[name]]
