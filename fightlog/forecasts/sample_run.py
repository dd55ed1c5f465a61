"""Writing one run of a forecast as an ordinary fight: the file so far, then the run with its dice typed."""

import os

from core.engine.decision import Decision
from core.engine.dice import spelled_out
from core.forecast.situation import Situation
from core.rules.turns.initiative import takes_part
from events.base import Command
from events.combat.turns import End, Leave
from events.conditions.health import Kill
from events.errors import Refusal
from events.setup.settings import Note
from events.storage.failures import AlreadyThere
from events.storage.store import Store
from events.text import quote_input, suggestion
from fightlog.commands.pipeline import apply, do
from fightlog.forecasts.forecast import Forecasting
from fightlog.forecasts.forecaster import Forecaster
from projections.forecasts.chances import median
from replay.timeline.timeline import Timeline
from replay.transfer.copies import fill

_KINDS = ("worst", "median")


def require_showable(forecasting: Forecasting, which: str, path: str) -> None:
    """Asked before the runs are played, so that no wait is wasted."""
    if which not in _KINDS:
        raise Refusal(f"There is no run called {quote_input(which)}. {suggestion(which, _KINDS)}")
    if not path:
        raise Refusal("Name a new file for the run, with -o.")
    if os.path.lexists(path):
        raise AlreadyThere(path)
    if disputed := forecasting.starts.disputed:
        raise Refusal(f"That fight has ended. Say where the run begins, as with `--at {disputed}`.")


def write_run(
    timeline: Timeline, forecasting: Forecasting, forecaster: Forecaster, which: str, path: str
) -> None:
    """With a change, it is one of the changed runs."""
    plan, rulebook, at = forecasting.plan, timeline.rulebook, forecasting.starts.entry
    tallies = forecaster.tallies([plan], forecasting.stop)[0]
    tally, situation = (tallies.changed, plan.changed) if plan.changed else (tallies.plain, plan.situation)
    number = tally.examples[max(tally.endings) if which == "worst" else median(tally.endings)]
    played: list[Command] = []

    def record(decision: Decision) -> None:
        played.append(spelled_out(decision.command, decision.dice.used))

    (run := plan.run(rulebook, situation, number, record)).play()
    if lost := run.beyond_help():
        played += [Note("No help comes for the dying."), *map(Kill, lost)]
    with Store.building(path, timeline.store.body(0)) as store:
        fill(store, rulebook, timeline.log.bodies(1, at), at)
        copy = Timeline(store, rulebook)
        for line in forecasting.request.change:
            do(copy, line)
        note = Note(f"From here on, this is the {which} of a forecast's {tally.endings.total()} runs.")
        apply(copy, [note, *_clearing(copy, situation), *played, End()])


def _clearing(timeline: Timeline, situation: Situation) -> list[Command]:
    """Foes who are left from an earlier fight have no part in an encounter's."""
    everyone = timeline.head().state.combatants.values()
    others = (who.name for who in everyone if takes_part(who) and who.name not in situation.state.combatants)
    return [Leave(names)] if (names := tuple(others)) else []
